"""Starting a lesson file, checking it, and writing what is made from it. Nobody's edits are overwritten."""

import re
import shlex
import unicodedata
from pathlib import Path

from muppetnb.course import find_plan
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import id_in, is_reserved
from muppetnb.lessons.notebook import notebook_json
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.pack.folder import refresh
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.storage import new_id
from muppetnb.storage.files import create_if_missing
from muppetnb.text import counted, listed

STARTER = Path(__file__).parents[2] / "lessons/file/starter.md"


def start_lesson(name: Path) -> str:
    return _begin(name, STARTER.read_text(encoding="utf-8"), None)


def copy_lesson(number: int, name: Path) -> str:
    source = find_plan(number).source
    assert source
    return _begin(name, source.text, source.code)


def checked(file: Path, trust: bool) -> LessonPlan:
    """Two files with one id would share their pupils' answers."""
    plan = find_plan(file if file.exists() else _with_ending(file), trust)
    assert plan.source
    if twins := [
        other.name for other in _files_with_id(plan.id, file.parent) if not other.samefile(plan.source.path)
    ]:
        raise Refusal(
            f"{plan.source.path.name} has the id {plan.id!r}, and so has {listed(twins)}. Change one."
        )
    return plan


def summary(plan: LessonPlan) -> str:
    pooled = f"The class pools {plan.measure.in_a_sentence}." if plan.pools else "There are no goes to pool."
    size = f"{counted(len(plan.pages), 'page')} and {counted(len(plan.questions), 'question')}"
    return f"No faults. It has {size}. {pooled}"


def own_notebook(plan: LessonPlan) -> str:
    assert plan.source
    return notebook_json(plan, plan.source.path.name, plan.source.trusted)


def build(plan: LessonPlan, replace: bool) -> str:
    """Write a lesson's notebook, guide and worksheet beside its file."""
    assert plan.source
    made = {
        f"{plan.stem}.ipynb": own_notebook(plan),
        f"{plan.stem}-guide.html": guide_html(plan),
        f"{plan.stem}-worksheet.html": worksheet_html(plan),
    }
    folder = plan.source.path.parent
    kept = refresh(folder, made, replace).kept
    told = f"Written in {folder}: {listed([name for name in made if name not in kept])}."
    if kept:
        raise Refusal(
            f"{told}\nKept, since it has been changed: {listed(kept)}. Rename it, or add --replace."
        )
    needed = [plan.source.path.name, *[f"{plan.stem}.py"] * plan.source.trusted]
    return f"{told}\nPupils need the notebook, with {listed(needed)} beside it. The guide holds the answers."


def _begin(name: Path, text: str, code: str | None) -> str:
    file = _with_ending(name)
    python, (_, head, body) = file.with_suffix(".py"), text.split("+++", 2)
    head = re.sub(r"(?m)^(?:id|number|slug) *=.*\n", "", head)
    contents = {file: f'+++\nid = "{_fresh_id(file)}"{head}+++{body}'} | ({python: code} if code else {})
    try:
        if taken := [each.name for each in (file, python) if each.exists()]:
            raise Refusal(f"{taken[0]} is there already. Choose another name.")
        file.parent.mkdir(parents=True, exist_ok=True)
        for target, content in contents.items():
            create_if_missing(target, content.encode())
    except OSError as error:
        raise Refusal(f"Can't write {file}: {error.strerror}.") from None
    then = f"muppetnb lesson build {shlex.quote(str(file))}{' --trust' * bool(code)}"
    return f"Written: {listed(contents)}. Make it your own in any text editor, and then run:\n  {then}"


def _with_ending(name: Path) -> Path:
    return name if name.suffix.lower() == ".md" else Path(f"{name}.md")


def _fresh_id(file: Path) -> str:
    letters = unicodedata.normalize("NFKD", file.stem.lower()).encode("ascii", "ignore").decode()
    id = "-".join(re.findall(r"[a-z0-9]+", letters[:50]))
    if id and not is_reserved(id) and not _files_with_id(id, file.parent):
        return id
    return f"{id or 'lesson'}-{new_id()[-4:]}"


def _files_with_id(id: str, folder: Path) -> list[Path]:
    return [file for file in sorted(folder.glob("*.md")) if id_in(file) == id]
