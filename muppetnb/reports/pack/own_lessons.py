"""The teacher's own lessons in her pack. It lists where their files are, so it never has a stale copy."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.reports.classes import all_markbooks, last_used
from muppetnb.reports.markbook import Markbook
from muppetnb.storage import Store
from muppetnb.storage.files import read_text, write_atomically

OWN = "own-lessons"
LIST = f"{OWN}/files.txt"
_MAX_LIST_BYTES = 1_000_000


def _listed(pack: Path, added: Sequence[Path] = ()) -> list[Path]:
    """The files on the pack's list. One that is `added` takes the place of an earlier one of its name."""
    text = read_text(pack / LIST, _MAX_LIST_BYTES, Refusal) if (pack / LIST).exists() else ""
    files = [*(pack / line for line in text.splitlines() if line.strip()), *added]
    return list({file.stem: file.expanduser().resolve() for file in files}.values())


def add_to_list(pack: Path, added: Sequence[Path]) -> None:
    """A file near the pack is listed by its way from there, so that the two can be moved together."""
    paths = (os.path.relpath(f, pack) if f.is_relative_to(pack.parent) else f for f in _listed(pack, added))
    write_atomically(pack / LIST, "".join(f"{path}\n" for path in paths))


def lesson_files(pack: Path, added: Sequence[Path] = ()) -> list[Path]:
    """Those on the list, and those in the pack's own folder for lessons. It tells of any that has gone."""
    files = {file.stem: file for file in [*(pack / OWN).glob("*.md"), *_listed(pack, added)]}
    for file in [each for each in files.values() if not each.exists() and each not in added]:
        advice = tr(
            "If it has moved, add it again with --lesson. If not, take it out of {list}.", list=pack / LIST
        )
        print(tr("The lesson {file} is missing. {advice}", file=file, advice=advice), file=sys.stderr)
        del files[file.stem]
    return sorted(files.values(), key=lambda file: file.stem)


def pack_markbook(trust: bool = False) -> Markbook:
    """The markbook that was last open here, after every class has been given the pack's own lessons."""
    book = last_used(Store.here(), anywhere=True)
    for file in lesson_files(Path.cwd()):
        try:
            plan = own_lesson(file, trust)
            for each in reversed(
                all_markbooks(Store.here()) or [book]
            ):  # so that the latest stays the latest
                each.learn(plan)
        except Refusal as refusal:  # the other lessons' results are still wanted
            print(refusal, file=sys.stderr)
    return book
