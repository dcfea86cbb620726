"""What a markbook reports, as plain data. Both today's code and bc47f7f run this."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl

FIXTURES = Path(__file__).parents[1] / "fixtures"


def markbook_report(book, lessons):
    workbook = openpyxl.load_workbook(io.BytesIO(book.as_file(".xlsx")))
    report = {
        "rows": book.rows(),
        "skill_rows": book.skill_rows(),
        "pooled": {lesson: book.pooled(lesson) for lesson in lessons},
        "groups": {
            lesson: {group.name: group.score for group in book.tally(lesson).groups} for lesson in lessons
        },
        "sheets": {sheet.title: list(sheet.values) for sheet in workbook},
    }
    return json.loads(json.dumps(report))


def pack(folder, commit):
    """Zip a folder into the fixtures. One file keeps the checkout's paths short."""
    with zipfile.ZipFile(FIXTURES / f"stored-by-{commit}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            assert str(folder).encode() not in file.read_bytes(), file
            name = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            archive.writestr(name, file.read_bytes(), zipfile.ZIP_DEFLATED)


def unpack(commit, folder):
    with zipfile.ZipFile(FIXTURES / f"stored-by-{commit}.zip") as archive:
        archive.extractall(folder)
    return json.loads((folder / "reported.json").read_bytes())
