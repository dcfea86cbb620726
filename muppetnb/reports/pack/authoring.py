"""Starting a lesson file, checking it, and writing what is made from it. Nobody's edits are overwritten."""

import re
import shlex
import unicodedata
from pathlib import Path

from muppetnb.course import find_plan
from muppetnb.course import plan as plan_of_course
from muppetnb.errors import Refusal
from muppetnb.language import tr, trn
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.folder import ZIP, is_zipped, zipped
from muppetnb.lessons.file.reader import for_pupils, id_in, is_reserved, plan_from
from muppetnb.lessons.file.translation import catalogue_file
from muppetnb.lessons.file.writer import with_head
from muppetnb.lessons.notebook import notebook_json
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.reports.pack.folder import refresh
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.storage import new_id
from muppetnb.storage.files import create_if_missing
from muppetnb.text import listed

STARTER = Path(__file__).parents[2] / "lessons/file/starter.md"


def start_lesson(name: Path) -> str:
    return _begin(name, STARTER.read_text(encoding="utf-8"))


def copy_lesson(number: int, name: Path) -> str:
    return _begin(name, first_text("", number))


def first_text(title: str, based_on: int | None = None) -> str:
    """What a new lesson holds: nothing, or all of one of the course's. With no title, it has that one's."""
    text = _source(plan_of_course(based_on)).text if based_on is not None else "+++\n+++\n"
    changes = {"number": None, "slug": None, "based_on": based_on} | ({"title": title} if title else {})
    return with_head(text, changes)


def create_lesson(file: Path, text: str) -> None:
    """Write a new file, with an id that follows from its name."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if taken := [each.name for each in (file, file.with_suffix(".py")) if each.exists()]:
            raise Refusal(tr("{file} is there already. Choose another name.", file=taken[0]))
        create_if_missing(file, with_head(text, {"id": _fresh_id(file)}).encode())
    except OSError as error:
        raise Refusal(tr("Can't write {file}: {reason}.", file=file, reason=error.strerror)) from None


def slug_of(words: str) -> str:
    letters = unicodedata.normalize("NFKD", words.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters[:50]))


def checked(file: Path, trust: bool) -> LessonPlan:
    """Refused for any fault, or if another file has its id: the two would share their pupils' answers."""
    plan = find_plan(file if file.exists() else _with_ending(file), trust)
    assert plan.source
    if faults := plan.all_faults:
        raise FaultyLesson(plan.source.path.name, faults)
    if not is_zipped(file) and (
        twins := [
            other.name
            for other in _files_with_id(plan.id, file.parent)
            if not other.samefile(plan.source.path)
        ]
    ):
        raise Refusal(
            tr(
                "{file} has the id {id!r}, and so has {others}. Change one.",
                file=plan.source.path.name,
                id=plan.id,
                others=listed(twins),
            )
        )
    return plan


def summary(plan: LessonPlan) -> str:
    if plan.pools:
        pooled = tr("The class pools {measure}.", measure=plan.measure.in_a_sentence)
    else:
        pooled = (
            tr("Goes are not pooled, since the experiment varies.")
            if plan.played
            else tr("There are no goes to pool.")
        )
    pages = trn("{n:,} page", "{n:,} pages", len(plan.pages))
    questions = trn("{n:,} question", "{n:,} questions", len({*plan.numbers.values()}))
    said = [tr("No faults. It has {pages} and {questions}.", pages=pages, questions=questions), pooled]
    if plan.variants:
        said += [
            trn("It was tried with {n:,} draw.", "It was tried with {n:,} draws.", len(plan.variants.tried))
        ]
    return " ".join(said)


def lesson_files(plan: LessonPlan) -> dict[str, bytes]:
    """Its text, its pictures and any Python file, by their names."""
    path, text, code, _, translations = _source(plan)
    files = {f"{plan.stem}.md" if is_zipped(path) else path.name: text.encode()}
    files |= {f"{plan.stem}.py": code.encode()} if code else {}
    files |= {catalogue_file(path, language).name: content for language, content in translations}
    return files | plan.picture_files


def pupils_files(plan: LessonPlan) -> dict[str, bytes]:
    """Its notebook and all that this reads, with no notes and none of their pictures."""
    files = lesson_files(plan_from(source := for_pupils(_source(plan))))
    if not source.trusted:
        files.pop(f"{plan.stem}.py", None)
    return {f"{plan.stem}.ipynb": notebook_json(plan, next(iter(files)), source.trusted).encode(), **files}


def share(plan: LessonPlan, replace: bool) -> str:
    """Write the lesson and its pictures as one zip file, beside it."""
    if is_zipped(path := _source(plan).path):
        raise Refusal(tr("{file} is one file already.", file=path.name))
    if refresh(path.parent, {(name := plan.stem + ZIP): zipped(lesson_files(plan))}, replace).kept:
        raise Refusal(
            tr(
                "{file} is there already, and is not as it was written. Rename it, or add --replace.",
                file=name,
            )
        )
    return tr(
        "Written: {file}. It opens as it is, and holds the answers and your notes.", file=path.parent / name
    )


def build(plan: LessonPlan, replace: bool, versions: int | None = None) -> str:
    """Write a lesson's notebook, guide and worksheet beside its file, and a folder for the pupils."""
    source, pupils = _source(plan), f"{plan.stem}-for-pupils"
    if versions and not plan.varies:
        raise Refusal(tr("Every version would be the same, since this lesson has no [vary] in its head."))
    made = {
        f"{plan.stem}.ipynb": notebook_json(plan, source.path.name, source.trusted),
        f"{plan.stem}-guide.html": guide_html(plan),
        f"{plan.stem}-worksheet.html": worksheet_html(plan, versions=versions),
    }
    made |= {f"{plan.stem}-key.html": worksheet_html(plan, True, versions)} if plan.varies else {}
    copies = {f"{pupils}/{name}": content for name, content in pupils_files(plan).items()}
    kept = refresh(source.path.parent, {**made, **copies}, replace).kept
    told = tr(
        "Written in {folder}: {files}.",
        folder=source.path.parent,
        files=listed([name for name in made if name not in kept]),
    )
    if kept:
        advice = tr(
            "Kept, since it has been changed: {files}. Rename it, or add --replace.", files=listed(kept)
        )
        raise Refusal(f"{told}\n{advice}")
    advice = tr(
        "Give pupils the folder {folder}, which leaves out your notes. The guide holds the answers.",
        folder=pupils,
    )
    return f"{told}\n{advice}"


def _source(plan: LessonPlan) -> LessonSource:
    assert plan.source
    return plan.source


def _begin(name: Path, text: str) -> str:
    create_lesson(file := _with_ending(name), text)
    then = f"muppetnb lesson build {shlex.quote(str(file))}"
    return tr(
        "Written: {file}. Make it your own with mnb.edit or any text editor, and then run:\n  {command}",
        file=file,
        command=then,
    )


def _with_ending(name: Path) -> Path:
    return name if name.suffix.lower() == ".md" else Path(f"{name}.md")


def _fresh_id(file: Path) -> str:
    id = slug_of(file.stem)
    if id and not is_reserved(id) and not _files_with_id(id, file.parent):
        return id
    return f"{id or 'lesson'}-{new_id()[-4:]}"


def _files_with_id(id: str, folder: Path) -> list[Path]:
    return [file for file in sorted(folder.glob("*.md")) if id_in(file) == id]
