"""The lessons of a teacher's own that a class has been given."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from muppetnb.errors import Refusal
from muppetnb.language import N_, current_language, tr
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, lesson_text, picture_stamps, translations_of
from muppetnb.lessons.file.reader import plan_from
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.storage import Entry, Store
from muppetnb.storage.files import read_text
from muppetnb.text import quoted
from muppetnb.work.entries import TriedVariant
from muppetnb.work.work import Work


class Taught(Entry, frozen=True):
    """The last good text of a teacher's own lesson, which is kept so that its results outlast its file."""

    lesson: str
    file: str
    """From the class's folder, if it is inside that."""
    text: str
    has_python: bool


class OwnLessons:
    """Reads each lesson as its file is now. If that is gone or faulty, the last good text stands in."""

    def __init__(self, store: Store) -> None:
        self._store, self._journal = store, store.journal("live", Taught, "lessons")
        self._read: dict[object, LessonPlan | Refusal] = {}
        self._last_good: dict[str, LessonPlan] = {}
        self.faults: dict[str, str] = {}
        """What is wrong with each lesson's file. It may quote an answer, so it is for the teacher only."""

    @property
    def taught(self) -> dict[str, Taught]:
        self._journal.refresh()
        return {each.lesson: each for each in self._journal.entries}

    def checked(self, work: Work, plan: LessonPlan) -> Work:
        """A try that says it was right is wrong, unless some text of the lesson bears it out."""

        def is_unfounded(claim: TriedVariant) -> bool:
            alone = Work(plan.id, (replace(claim, right=False),))
            asked = (
                each for text in self._versions(plan) for each in text.questions if each.key == claim.step
            )
            return not any(marked.right for each in asked for marked in each.attempt(alone).tries)

        claims = (each for each in work.entries if isinstance(each, TriedVariant) and each.right)
        wrong = {each.id: replace(each, right=False) for each in claims if is_unfounded(each)}
        return Work(work.lesson, tuple(wrong.get(each.id, each) for each in work.entries)) if wrong else work

    def _versions(self, plan: LessonPlan) -> Iterator[LessonPlan]:
        """This lesson, and then each earlier text of it that the class has had."""
        yield plan
        for each in reversed(self._journal.entries):
            if plan.source and each.lesson == plan.id and each.text != plan.source.text:
                earlier = self._parsed(plan.source.path, each.text, plan.source.trusted, translated=False)
                yield from [earlier] if isinstance(earlier, LessonPlan) else []

    def take_in(self, earlier: Iterable[Taught]) -> None:
        self._journal.merge(earlier)

    def learn(self, plan: LessonPlan) -> None:
        """Remember a lesson's file. It is refused while another file, which differs, has its id."""
        assert plan.source
        known = self.taught.get(plan.id)
        if known and (file := self.path_of(known.file)) != plan.source.path:
            other = self._from_disk(file, trust=False)
            if isinstance(other, LessonPlan) and other.id == plan.id and _text(other) != _text(plan):
                message = N_(
                    "{name} has the id {id!r}, which this class knows from {file}. Give it an id of its own, "
                    "or if it takes that file's place, move that file away."
                )
                raise Refusal(tr(message, name=plan.source.path.name, id=plan.id, file=file))
        self._keep(plan)

    def note_move(self, lesson: str, file: Path) -> None:
        """For a file that may not be readable until its Python is trusted."""
        if (kept := self.taught.get(lesson)) and kept.file != self.name_of(file):
            self._journal.add(Taught(lesson, self.name_of(file), kept.text, kept.has_python))

    def plan(self, lesson: str, file: str, trust: bool) -> LessonPlan:
        """The same object until the file changes. With `trust`, the Python file beside it is run."""
        path = self.path_of(file)
        plan = self._from_disk(path, trust)
        if isinstance(plan, LessonPlan) and plan.id != lesson:
            plan = Refusal(tr("The id in {file} is no longer {lesson}.", file=file, lesson=quoted(lesson)))
        self.faults[lesson] = str(plan) if isinstance(plan, Refusal) and path.is_file() else ""
        if isinstance(plan, LessonPlan):
            return plan if plan is self._last_good.get(lesson) else self._keep(plan)
        kept, last = self.taught.get(lesson), self._last_good.get(lesson)
        if kept and last and _text(last) == kept.text:
            with suppress(Refusal):
                return last.in_current_language()
        for translated in (True, False):  # a faulty translation must not take the lesson or its marks away
            if kept and isinstance(earlier := self._parsed(path, kept.text, trust, translated), LessonPlan):
                return earlier
        raise Refusal(str(plan))

    def path_of(self, file: str) -> Path:
        return (self._store.folder.path if self._store.folder else Path()).resolve() / file

    def name_of(self, path: Path) -> str:
        """How a file is stored, so that the class's folder can be moved with it."""
        path, home = path.resolve(), self.path_of("")
        return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()

    def _keep(self, plan: LessonPlan) -> LessonPlan:
        assert plan.source
        file, text, kept = self.name_of(plan.source.path), plan.source.text, self.taught.get(plan.id)
        if not kept or (kept.file, kept.text) != (file, text):
            self._journal.add(Taught(plan.id, file, text, plan.source.code is not None))
        self._last_good[plan.id] = plan
        return plan

    def _from_disk(self, path: Path, trust: bool) -> LessonPlan | Refusal:
        try:
            return self._parsed(path, lesson_text(path), trust)
        except Refusal as refusal:
            return refusal

    def _parsed(self, path: Path, text: str, trust: bool, translated: bool = True) -> LessonPlan | Refusal:
        """Faults are remembered too, since the pages ask several times a second."""
        code = None
        with suppress(Refusal):
            code = read_text(path.with_suffix(".py"), MAX_FILE_BYTES, Refusal)
        source = LessonSource(
            path, text, code, trust and code is not None, translations_of(path) if translated else ()
        )
        if (key := (source, current_language(), picture_stamps(path, text))) not in self._read:
            try:
                self._read[key] = plan_from(source)
            except Refusal as refusal:
                self._read[key] = refusal
        return self._read[key]


def _text(plan: LessonPlan) -> str:
    return plan.source.text if plan.source else ""
