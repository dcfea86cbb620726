"""A lesson in a notebook: page by page as a cell's value, or with a cell for each step."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.language import Language, current_language
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.lesson.desk import HandInPanel, StartPanel
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.storage import Store
from muppetnb.text import listed, quoted
from muppetnb.widgets.clock import later
from muppetnb.widgets.panel import Panel
from muppetnb.work.hand_in import from_code, to_code
from muppetnb.work.lineage import by_pupil

FOLLOW_SECONDS = 1
_PAGES, _START, _HAND_IN = " pages", " start", " hand in"  # no step's key has a space


class Lesson:
    """What `mnb.lesson` returns."""

    def __init__(self, plan: LessonPlan, store: Store | None = None) -> None:
        """With no store, nothing is kept."""
        self.book = Workbook(plan, store or Store(None))
        self._on_show: dict[str, Panel] = {}
        self._made_for: dict[str, tuple[type, Language]] = {}
        self._is_following = False

    @property
    def values(self) -> dict[str, Any]:
        """This pupil's own numbers, by their names under `[vary]`. They are stored with her work."""
        self.catch_up()
        return dict(self.book.plan.values)

    def answer(self, key: str, answer: object) -> Mark:
        """Mark and keep an answer, whether or not its question is open yet.

        For multiple choice, give the option's letter or its words, and for a diagram a dict by the ids of
        its places. An unreadable answer is a ValueError.
        """
        question = self._plan().step(key)
        if not isinstance(question, Question):
            raise Refusal(f"{quoted(key)} is not a question.")
        return self.book.answer(question, question.as_typed(answer))

    def record(self, key: str, outcomes: Iterable[Any] | Mapping[Any, int]) -> None:
        """Add goes made with real dice to a board's counts: a list of outcomes, or a dict of how many."""
        trial = self._plan().step(key)
        if not isinstance(trial, Collecting):
            raise Refusal(f"{quoted(key)} is not a board, so it has no goes to record.")
        if not isinstance(outcomes, Iterable):
            raise Refusal(f"Give a list of outcomes, such as {list(trial.outcomes)[:2]}.")
        self.book.count(trial, [outcomes] if isinstance(outcomes, str) else outcomes)

    def sign(self, name: str) -> None:
        """Put a name on the work that is open, or correct it."""
        self.book.sign(name)

    @property
    def code(self) -> str:
        """All the work so far, to hand in or to go on from elsewhere."""
        return to_code(self.book.hand_in())

    def go_on_from(self, code: str) -> None:
        """Open the work in a code. The work that was open is kept, apart from it."""
        self.book.go_on_from(from_code(code))

    def start_afresh(self) -> None:
        """Begin a new work. The one that was open is kept."""
        self.book.open(None)

    def carry_on(self, name: str) -> None:
        """Open the work that is kept here under this name: the latest, if she has several."""
        works = self.book.kept.works()
        found = [id for id, work in works.items() if work.name.casefold() == str(name).strip().casefold()]
        if not found:
            names = listed(sorted({repr(work.name) for work in works.values()}))
            raise Refusal(f"No work is kept here as {quoted(name)}. There is {names}.")
        if len(by_pupil(works[id] for id in found)) > 1:
            raise Refusal(f"{len(found)} works are kept as {quoted(name)}. Choose one in lesson.start().")
        self.book.open(found[0])

    def pages(self) -> Panel:
        """The whole lesson, one page at a time. It is what the lesson shows as a cell's value."""
        return self._panel(_PAGES, PageView)

    def start(self) -> Panel:
        """Say whose work is open, and offer other work, a fresh start, or going on from a code."""
        return self._panel(_START, StartPanel)

    def ask(self, key: str) -> Panel:
        """A question."""
        return self.show(key)

    def show(self, key: str) -> Panel:
        """A board, a simulation or a picture."""
        step = self._plan().step(key)
        return self._panel(key, lambda book: panel_for(book, step), type(step))

    def hand_in(self) -> Panel:
        """All the work, as a code and as a file."""
        return self._panel(_HAND_IN, HandInPanel)

    def catch_up(self) -> None:
        """Take in a corrected file, and what other kernels have saved. A lesson on show does so by itself."""
        with suppress(Refusal):  # a file that is half edited leaves the last good lesson on show
            self._plan()
        self._note_missing_cells({*self._on_show})
        self.book.catch_up()

    def _panel(self, key: str, make: Callable[[Workbook], Panel], kind: type = Panel) -> Panel:
        """Made only once, so that running a cell again keeps a game, a long run or a half-written answer."""
        self._plan()
        self._note_missing_cells({*self._on_show, key})
        self.book.catch_up()
        shown = self._on_show.get(key)
        if not shown or shown.closed or self._made_for[key] != (kind, current_language()):
            if shown:
                shown.close()
            self._on_show[key], self._made_for[key] = make(self.book), (kind, current_language())
        self._is_following = self._is_following or later(FOLLOW_SECONDS, self._follow)
        return self._on_show[key]

    def _follow(self) -> None:
        is_on_show = not all(panel.closed for panel in self._on_show.values())
        self._is_following = is_on_show and later(FOLLOW_SECONDS, self._follow)
        self.catch_up()

    def _note_missing_cells(self, cells: set[str]) -> None:
        """Nothing waits for a step that the cells have passed over. A later one may still get its cell."""
        order = [*(step.key for step in self.book.plan.steps), _HAND_IN]
        is_step_by_step = _PAGES not in cells and not cells.isdisjoint(order[:-1])
        reached = max(order.index(key) for key in cells if key in order) if is_step_by_step else 0
        self.book.do_without(set(order[:reached]) - cells)

    def _plan(self) -> LessonPlan:
        """The lesson as its file is now. A file that has gone, or become another lesson, changes nothing."""
        if (source := self.book.plan.source) and source.path.is_file():
            latest = read_lesson(source.path, source.trusted)
            if latest.id == self.book.plan.id:
                self.book.plan = latest
        return self.book.plan

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.pages()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Lesson {self.book.plan.id}: {self.book.plan.title}>"
