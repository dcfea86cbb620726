"""The lessons of a teacher's own that she has uploaded, which any of her classes can be given."""

from pathlib import Path

from muppetnb.classes.directory import ClassDirectory
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import MAX_FILE_BYTES, is_reserved, own_lesson, plan_from
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.storage.files import decode, delete, write_atomically

FOLDER = "lessons"


class LessonLibrary:
    """Each is a file named after its id, so a corrected one takes its place whatever it was called."""

    def __init__(self, directory: ClassDirectory) -> None:
        self._directory = directory
        self.faults: dict[str, str] = {}
        """What was wrong with each file that `plans` last left out, by id."""

    def file_of(self, lesson: str) -> Path:
        return self._directory.path / FOLDER / f"{lesson}.md"

    def files(self) -> list[Path]:
        return sorted((self._directory.path / FOLDER).glob("*.md"))

    def plans(self) -> dict[str, LessonPlan]:
        plans, self.faults = {}, {}
        for file in self.files():
            try:
                plans[file.stem] = own_lesson(file)
            except Refusal as refusal:
                self.faults[file.stem] = str(refusal)
        return plans

    def keep(self, lesson: str, text: str) -> None:
        self._directory.made_folder(FOLDER)
        write_atomically(self.file_of(lesson), text)

    def remove(self, lesson: str) -> None:
        """A class that was given it keeps its text, and so its results."""
        delete(*(file for file in self.files() if file.stem == lesson))


def read_upload(name: str, content: bytes) -> tuple[LessonPlan, str]:
    """An uploaded lesson and its text. No Python is run for it."""
    text = decode(content, name, MAX_FILE_BYTES, Refusal)
    plan = plan_from(LessonSource(Path(name), text, None, False))
    if is_reserved(plan.id):
        raise Refusal(f"{name} has the id {plan.id!r}, which is kept for the course. Give it one of its own.")
    return plan, text
