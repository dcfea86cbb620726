"""An assignment as a code or a link, for a pupil who can't reach the class's server."""

import re
from pathlib import Path
from typing import Annotated

import msgspec

import muppetnb.course as course
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal, SaveError
from muppetnb.exercises.choosing import checked_skills
from muppetnb.exercises.variants import checked_level
from muppetnb.language import tr
from muppetnb.lessons.file.reader import plan_from
from muppetnb.lessons.file.sections import without_notes
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.storage import codes
from muppetnb.storage.journal import Id
from muppetnb.work.entries import MAX_NAME

KIND, FORMAT = "MNBTASK", 1
PAGE = "assignment.html"
LONGEST_IN_A_LINK = 6_000
"""The site's page passes the code on in an address, and web hosts refuse long ones."""


class Homework(msgspec.Struct, frozen=True, omit_defaults=True):
    """With a `pupil`, her hand-in goes to her by that id, and otherwise by the name that she types."""

    format: int
    task: Task
    pupil: Id | None = None
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""

    @classmethod
    def of(
        cls,
        task: Task,
        plan: LessonPlan | None,
        skills: tuple[str, ...] = (),
        pupil: str | None = None,
        name: str = "",
    ) -> "Homework":
        """A lesson of the teacher's own travels as its text."""
        source = plan.source if plan and not plan.id.isdecimal() else None
        text = without_notes(source.text) if source else ""
        task = msgspec.structs.replace(task, pupils=(), skills=skills or task.skills, text=text)
        return cls(FORMAT, task, pupil, name[:MAX_NAME])

    @classmethod
    def from_code(cls, code: str) -> "Homework":
        data = codes.unpack(KIND, code)
        codes.check_format(data.get("format") if isinstance(data, dict) else None, FORMAT, tr("This code"))
        try:
            found = msgspec.convert(data, cls)
            if not found.task.lesson:
                checked_skills(found.task.skills)
                checked_level(1 if found.task.level is None else found.task.level)
        except (msgspec.ValidationError, Refusal) as fault:
            raise SaveError(
                tr("This code has been changed, or needs a newer muppetnb: {fault}", fault=fault)
            ) from None
        return found

    @property
    def code(self) -> str:
        return codes.pack(KIND, msgspec.to_builtins(self))

    def link(self, site: str) -> str:
        """Empty if there is no site, or the code is too long for a link."""
        return f"{site}/{PAGE}#{self.code}" if site and len(self.code) <= LONGEST_IN_A_LINK else ""

    def plan(self, folder: Path) -> LessonPlan:
        """An own lesson's pictures are looked for in the `folder`. No Python is run for it."""
        if self.task.text:
            return plan_from(LessonSource(folder / "assignment.md", self.task.text))
        return course.plan(int(self.task.lesson) if self.task.lesson.isdecimal() else 0)


def site_address(typed: str) -> str:
    """From any address of the static site.

    >>> site_address(" https://school.example/maths/lab/index.html?path=x ")
    'https://school.example/maths'
    """
    if not (text := typed.strip()):
        return ""
    if not re.fullmatch(r"https?://[^\s\"'<>]+", text):
        raise Refusal(tr("The site's address begins with https://. Copy it from the browser."))
    return re.sub(r"(/lab)?(/index\.html|/)?([?#].*)?$", "", text, count=1)
