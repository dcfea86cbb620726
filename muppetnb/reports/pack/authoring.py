"""Starting a lesson file, checking it, and writing what is made from it. Nobody's edits are overwritten."""

import re
import shlex
import unicodedata
from pathlib import Path

from muppetnb.course import find_plan
from muppetnb.course import plan as plan_of_course
from muppetnb.errors import Refusal
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.folder import ZIP, is_zipped, zipped
from muppetnb.lessons.file.reader import id_in, is_reserved, plan_from
from muppetnb.lessons.file.sections import without_notes
from muppetnb.lessons.file.translation import catalogue_file
from muppetnb.lessons.file.writer import with_head
from muppetnb.lessons.notebook import notebook_json
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.reports.pack.folder import refresh
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.storage import new_id
from muppetnb.storage.files import create_if_missing
from muppetnb.text import counted, listed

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
            raise Refusal(f"{taken[0]} is there already. Choose another name.")
        create_if_missing(file, with_head(text, {"id": _fresh_id(file)}).encode())
    except OSError as error:
        raise Refusal(f"Can't write {file}: {error.strerror}.") from None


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
            f"{plan.source.path.name} has the id {plan.id!r}, and so has {listed(twins)}. Change one."
        )
    return plan


def summary(plan: LessonPlan) -> str:
    if plan.pools:
        pooled = f"The class pools {plan.measure.in_a_sentence}."
    else:
        pooled = (
            "Goes are not pooled, since the experiment varies."
            if plan.played
            else "There are no goes to pool."
        )
    size = f"{counted(len(plan.pages), 'page')} and {counted(len({*plan.numbers.values()}), 'question')}"
    tried = f" It was tried with {counted(len(plan.variants.tried), 'draw')}." if plan.variants else ""
    return f"No faults. It has {size}. {pooled}{tried}"


def lesson_files(plan: LessonPlan) -> dict[str, bytes]:
    """Its text, its pictures and any Python file, by their names."""
    path, text, code, _, translations = _source(plan)
    files = {f"{plan.stem}.md" if is_zipped(path) else path.name: text.encode()}
    files |= {f"{plan.stem}.py": code.encode()} if code else {}
    files |= {catalogue_file(path, language).name: content for language, content in translations}
    return files | plan.picture_files


def pupils_files(plan: LessonPlan) -> dict[str, bytes]:
    """Its notebook and all that this reads, with no notes and none of their pictures."""
    source = _source(plan)
    files = lesson_files(plan_from(source._replace(text=without_notes(source.text))))
    if not source.trusted:
        files.pop(f"{plan.stem}.py", None)
    return {f"{plan.stem}.ipynb": notebook_json(plan, next(iter(files)), source.trusted).encode(), **files}


def share(plan: LessonPlan, replace: bool) -> str:
    """Write the lesson and its pictures as one zip file, beside it."""
    if is_zipped(path := _source(plan).path):
        raise Refusal(f"{path.name} is one file already.")
    if refresh(path.parent, {(name := plan.stem + ZIP): zipped(lesson_files(plan))}, replace).kept:
        raise Refusal(f"{name} is there already, and is not as it was written. Rename it, or add --replace.")
    return f"Written: {path.parent / name}. It opens as it is, and holds the answers and your notes."


def build(plan: LessonPlan, replace: bool, versions: int | None = None) -> str:
    """Write a lesson's notebook, guide and worksheet beside its file, and a folder for the pupils."""
    source, pupils = _source(plan), f"{plan.stem}-for-pupils"
    if versions and not plan.varies:
        raise Refusal("Every version would be the same, since this lesson has no [vary] in its head.")
    made = {
        f"{plan.stem}.ipynb": notebook_json(plan, source.path.name, source.trusted),
        f"{plan.stem}-guide.html": guide_html(plan),
        f"{plan.stem}-worksheet.html": worksheet_html(plan, versions=versions),
    }
    made |= {f"{plan.stem}-key.html": worksheet_html(plan, True, versions)} if plan.varies else {}
    copies = {f"{pupils}/{name}": content for name, content in pupils_files(plan).items()}
    kept = refresh(source.path.parent, {**made, **copies}, replace).kept
    told = f"Written in {source.path.parent}: {listed([name for name in made if name not in kept])}."
    if kept:
        raise Refusal(
            f"{told}\nKept, since it has been changed: {listed(kept)}. Rename it, or add --replace."
        )
    return (
        f"{told}\nGive pupils the folder {pupils}, which leaves out your notes. The guide holds the answers."
    )


def _source(plan: LessonPlan) -> LessonSource:
    assert plan.source
    return plan.source


def _begin(name: Path, text: str) -> str:
    create_lesson(file := _with_ending(name), text)
    then = f"muppetnb lesson build {shlex.quote(str(file))}"
    return f"Written: {file}. Make it your own with mnb.edit or any text editor, and then run:\n  {then}"


def _with_ending(name: Path) -> Path:
    return name if name.suffix.lower() == ".md" else Path(f"{name}.md")


def _fresh_id(file: Path) -> str:
    id = slug_of(file.stem)
    if id and not is_reserved(id) and not _files_with_id(id, file.parent):
        return id
    return f"{id or 'lesson'}-{new_id()[-4:]}"


def _files_with_id(id: str, folder: Path) -> list[Path]:
    return [file for file in sorted(folder.glob("*.md")) if id_in(file) == id]
