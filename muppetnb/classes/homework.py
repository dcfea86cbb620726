"""An assignment as a code, a link or a file, for a pupil who can't reach the class's server."""

import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec

import muppetnb.course as course
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal, SaveError
from muppetnb.exercises.choosing import checked_skills
from muppetnb.exercises.variants import checked_level
from muppetnb.language import N_, current_language, tr
from muppetnb.lessons.file.folder import MAX_CATALOGUE_BYTES, translations_of
from muppetnb.lessons.file.reader import for_pupils, plan_from
from muppetnb.lessons.file.translation import LanguageCode, catalogue_file
from muppetnb.lessons.pictures import MAX_PICTURE_BYTES, MAX_PICTURES, picture_from, picture_name
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.storage import Store, codes
from muppetnb.storage.files import write_atomically
from muppetnb.storage.journal import Id
from muppetnb.work.entries import MAX_NAME

KIND, FORMAT = "MNBTASK", 1
PAGE = "assignment.html"
LONGEST_IN_A_LINK = 6_000
"""The site's page passes the code on in an address, and web hosts refuse long ones."""
MAX_HOMEWORK_BYTES = 2 * MAX_PICTURES * MAX_PICTURE_BYTES
_LESSON = Path("assignment.md")
_NEEDS_PYTHON = N_("This lesson can't be done from home, since it needs its Python file.")


class Homework(msgspec.Struct, frozen=True, omit_defaults=True):
    """With a `pupil`, her hand-in goes to her by that id, and otherwise by the name that she types."""

    format: int
    task: Task
    pupil: Id | None = None
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""
    pictures: Annotated[dict[str, bytes], msgspec.Meta(max_length=MAX_PICTURES)] = {}
    """Only the file has room for them. In a code they are empty, and tell her that she needs it."""
    translations: dict[LanguageCode, Annotated[bytes, msgspec.Meta(max_length=MAX_CATALOGUE_BYTES)]] = {}
    """Likewise."""

    @classmethod
    def of(
        cls,
        task: Task,
        plan: LessonPlan | None,
        skills: tuple[str, ...] = (),
        pupil: str | None = None,
        name: str = "",
    ) -> "Homework":
        """A lesson of the teacher's own travels as its text, pictures and translations, without her notes."""
        text, pictures, translations = "", {}, dict[str, bytes]()
        if plan and plan.source and not plan.id.isdecimal():
            source = LessonSource(plan.source.path, plan.source.text)
            text = for_pupils(source).text
            try:
                pictures = plan_from(LessonSource(plan.source.path, text)).picture_files
            except Refusal:  # which may quote an answer
                raise Refusal(tr(_NEEDS_PYTHON)) from None
            for each in plan.source.translations:
                with suppress(Refusal):  # one that can't be read stays behind, alone
                    translations |= dict(for_pupils(source._replace(translations=(each,))).translations)
        task = msgspec.structs.replace(task, pupils=(), skills=skills or task.skills, text=text)
        return cls(FORMAT, task, pupil, name[:MAX_NAME], pictures, translations)

    @classmethod
    def from_code(cls, code: str) -> "Homework":
        return cls._from(codes.unpack(KIND, code), tr("This code"))

    @classmethod
    def from_file(cls, name: str, content: bytes) -> "Homework":
        if not (isinstance(data := codes.parse_json(content, name), dict) and "task" in data):
            raise SaveError(tr("{name} is not an assignment. Choose the file from your teacher.", name=name))
        return cls._from(data, name)

    @classmethod
    def _from(cls, data: object, source: str) -> "Homework":
        codes.check_format(data.get("format") if isinstance(data, dict) else None, FORMAT, source)
        try:
            found = msgspec.convert(data, cls)
            if not found.task.lesson:
                checked_skills(found.task.skills)
                checked_level(1 if found.task.level is None else found.task.level)
            for name, content in found.pictures.items():
                if picture_name(name) and content:
                    picture_from(name, content)
        except (msgspec.ValidationError, Refusal) as fault:
            message = N_("{source} has been changed, or needs a newer muppetnb: {fault}")
            raise SaveError(tr(message, source=source, fault=fault)) from None
        return found

    @property
    def code(self) -> str:
        pictures, translations = dict.fromkeys(self.pictures, b""), dict.fromkeys(self.translations, b"")
        light = msgspec.structs.replace(self, pictures=pictures, translations=translations)
        return codes.pack(KIND, msgspec.to_builtins(light))

    @property
    def file(self) -> tuple[str, bytes]:
        """Its name and its content."""
        return f"{title_of(self.task).replace(':', '')}.json", msgspec.json.encode(self)

    def link(self, site: str) -> str:
        """Empty if there is no site, or the code is too long for a link."""
        return f"{site}/{PAGE}#{self.code}" if site and len(self.code) <= LONGEST_IN_A_LINK else ""

    def keep_files(self, store: Store) -> None:
        """So that from now on a link or a code is enough."""
        files = {picture_name(name): content for name, content in self.pictures.items()}
        files |= {catalogue_file(_LESSON, code).name: each for code, each in self.translations.items()}
        for name, content in files.items():
            if content:
                file = self._folder(store) / name
                with suppress(OSError):  # writing says why
                    file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(file, content)

    def plan(self, store: Store) -> LessonPlan:
        """An own lesson has the files that were kept, or else those in her folder. No Python is run."""
        if not self.task.text:
            return course.plan(int(self.task.lesson) if self.task.lesson.isdecimal() else 0)
        if not (folder := self._folder(store)).exists():
            folder = store.folder.path if store.folder else Path()
        file = folder / _LESSON
        return plan_from(LessonSource(file, self.task.text, translations=translations_of(file)))

    def is_lacking(self, plan: LessonPlan) -> bool:
        """Whether the file has something that she needs, and `plan` has not."""
        wanted = {*self.pictures, *self.translations.keys() & {current_language().code}}
        translations = dict(plan.source.translations) if plan.source else {}
        return bool(wanted and wanted - {*plan.picture_files, *translations})

    def _folder(self, store: Store) -> Path:
        if store.folder:
            return store.path("pictures", self.task.id)
        return Path(store.shared(TemporaryDirectory, TemporaryDirectory).name, self.task.id)


def needs_a_file(plan: LessonPlan) -> bool:
    return not plan.id.isdecimal() and bool(plan.pictures or (plan.source and plan.source.translations))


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
