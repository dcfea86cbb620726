"""The lessons of a teacher's own that she has uploaded, which any of her classes can be given."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from muppetnb.classes.directory import ClassDirectory
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import tr
from muppetnb.lessons.file.drafts import draft_of
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, picture_folder
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.lessons.file.translation import Catalogues, catalogue_file, reworded
from muppetnb.lessons.pictures import ENDINGS, MAX_PICTURE_BYTES, MAX_PICTURES, picture_name, pictures_moved
from muppetnb.lessons.plan import LessonPlan
from muppetnb.storage import new_id
from muppetnb.storage.files import delete, write_atomically

FOLDER = "lessons"
MAX_UPLOAD_BYTES = MAX_FILE_BYTES + MAX_PICTURES * MAX_PICTURE_BYTES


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

    def pictures_of(self, lesson: str) -> dict[str, bytes]:
        """By the names that its text gives them."""
        home = self.file_of(lesson).parent
        files = (
            each for each in (home / picture_folder(lesson)).rglob("*.*") if each.suffix.lower() in ENDINGS
        )
        return {file.relative_to(home).as_posix(): file.read_bytes() for file in files}

    def keep(
        self,
        lesson: str,
        text: str,
        pictures: Mapping[str, bytes] | None = None,
        translations: Catalogues = (),
    ) -> None:
        self.keep_pictures(lesson, pictures or {})
        self._directory.made_folder(FOLDER)
        for code, content in translations:
            write_atomically(catalogue_file(self.file_of(lesson), code), content)
        write_atomically(self.file_of(lesson), text)

    def keep_pictures(self, lesson: str, pictures: Mapping[str, bytes]) -> None:
        """They go in a folder of the lesson's own, since two lessons may each have a bag.png."""
        for name, content in pictures.items():
            file = self._directory.path / FOLDER / in_picture_folder(lesson, picture_name(name))
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SaveError(
                    tr("{name} can't be saved: {cause}.", name=name, cause=error.strerror)
                ) from None
            write_atomically(file, content)

    def keep_apart(
        self, lesson: str, text: str, pictures: Mapping[str, bytes], translations: Catalogues
    ) -> Path:
        """For one class only, in a new folder. Another class may have another lesson with this id."""
        home = FOLDER, "restored", new_id()
        file = self._directory.made_folder(*home) / f"{lesson}.md"
        for name, content in pictures.items():
            *folders, last = picture_name(name).split("/")
            write_atomically(self._directory.made_folder(*home, *folders) / last, content)
        for code, content in translations:
            write_atomically(catalogue_file(file, code), content)
        write_atomically(file, text)
        return file

    def remove(self, lesson: str) -> None:
        """A class that was given it keeps its text, and so its results. Its pictures stay for that class."""
        delete(*(each for file in self.files() if file.stem == lesson for each in (file, draft_of(file))))


class UploadedLesson(NamedTuple):
    plan: LessonPlan
    text: str
    """As the library keeps it."""
    pictures: dict[str, bytes]
    translations: Catalogues


def in_picture_folder(lesson: str, name: str) -> str:
    return f"{picture_folder(lesson)}/{name.removeprefix(f'{picture_folder(lesson)}/')}"


def read_upload(name: str, content: bytes) -> UploadedLesson:
    """A lesson's text, or a zip file of it and its pictures. No Python is run for it."""
    with TemporaryDirectory() as folder:
        write_atomically(file := Path(folder) / Path(name).name, content)
        plan = own_lesson(file)
        assert plan.source
        moved = partial(pictures_moved, folder=picture_folder(plan.id))
        translations = reworded(plan.source.translations, moved)
        return UploadedLesson(plan, moved(plan.source.text), plan.picture_files, translations)
