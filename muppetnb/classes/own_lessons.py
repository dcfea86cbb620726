"""The lessons of a teacher's own that a markbook remembers."""

from contextlib import suppress
from pathlib import Path

from muppetnb.classes.changes import Taught
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import plan_from, read_lesson
from muppetnb.lessons.plan import LessonPlan, LessonSource


class OwnLessons:
    """Trust in a Python file is never stored, since a markbook may come from anybody."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = (folder or Path()).resolve()
        self._given: dict[str, LessonPlan] = {}

    def noted(self, plan: LessonPlan, earlier: Taught | None) -> Taught | None:
        """What to store of this lesson. None if that is stored already."""
        assert plan.source
        path, text, code, _ = plan.source
        known = self._on_disk(earlier) if earlier else None
        if known and known.source and known.source.path != path and known.source.text != text:
            raise Refusal(
                f"{path.name} has the id {plan.id!r}, which this markbook knows from {known.source.path}. "
                "Give it an id of its own, or if it takes that file's place, move that file away."
            )
        self._given[plan.id] = plan
        file = (path.relative_to(self._folder) if path.is_relative_to(self._folder) else path).as_posix()
        if earlier and (earlier.file, earlier.text) == (file, text):
            return None
        return Taught(lesson=plan.id, file=file, text=text, has_python=code is not None)

    def plan(self, taught: Taught) -> LessonPlan:
        """As its file is now. If that is gone or faulty, as it was last given."""
        if plan := self._on_disk(taught):
            return plan
        if (given := self._given.get(taught.lesson)) and given.source and given.source.text == taught.text:
            return given
        return plan_from(LessonSource(self._file(taught), taught.text, "" if taught.has_python else None))

    def _on_disk(self, taught: Taught) -> LessonPlan | None:
        file, given = self._file(taught), self._given.get(taught.lesson)
        trust = bool(given and given.source and given.source.trusted and given.source.path == file)
        with suppress(Refusal):
            if file.is_file() and (plan := read_lesson(file, trust)).id == taught.lesson:
                return plan
        return None

    def _file(self, taught: Taught) -> Path:
        return self._folder / taught.file
