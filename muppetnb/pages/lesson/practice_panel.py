"""Practice: one question at a time, how she is doing on each skill, and whose work it is."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from muppetnb.exercises.drill import Drill, PracticeBook
from muppetnb.exercises.record import PRACTICE, RUN_TO_PASS, SkillRecord, latest_key
from muppetnb.exercises.variants import Exercise
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.lessons.widgets.asking import SelfCheckPanel, reply_html
from muppetnb.markup import html
from muppetnb.pages.lesson.desk import StartPanel, WorkPanel, copy_button, download_button
from muppetnb.storage import Store
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled

MIXED, AUTOMATIC = "mixed", 0
RECENT = 8
CATCH_UP_SECONDS = 1

_QUESTION = """<div class="mnb-exercise tex2jax_ignore mathjax_ignore">
<div><p class="mnb-topic">{{ topic }}</p><p>{{ question.problem.ask }}</p>{{ question.table_html() }}</div>
{{ question.picture_html() }}</div>"""


def _stars(record: SkillRecord) -> str:
    return "★" * record.passed + "☆" * (len(LEVELS) - record.passed)


class _ExercisePanel(SelfCheckPanel):
    """A lesson's question panel that takes one question after another, so the cursor stays in its box."""

    title = ""

    def __init__(self, book: PracticeBook, question: Exercise, go_on: Callable[[], None]) -> None:
        self._question, self._go_on = question, go_on
        super().__init__(book, question.check)

    def ask(self, question: Exercise) -> None:
        self._question, self.step = question, question.check
        self._update()

    def build(self) -> list[ipywidgets.Widget]:
        prompt, *rest = super().build()
        self.own(prompt)
        self._prompt, self._on_show = styled(ipywidgets.HTML(), "live"), ""
        return [self._prompt, *rest]

    def check_and_hint(self) -> list[ipywidgets.Button]:
        self._main, hint = super().check_and_hint()
        self._skip = self.button("Skip", self._go_on)
        return [self._main, hint, self._skip]

    def submit(self, typed: str) -> None:
        self._go_on() if self.book.is_done(self.step.key) else super().submit(typed)

    def refresh(self) -> None:
        question, is_done = self._question, self.book.is_done(self.step.key)
        if self._on_show != question.key:
            self._on_show, self._unclear = question.key, ""
            topic = f"{SKILLS[question.skill]}: {LEVELS[question.level].lower()}"
            self._prompt.value = html(_QUESTION, question=question, topic=topic)
            self.input.value, self.input.placeholder = self.answer.latest, self.step.placeholder
        super().refresh()
        self._main.description = "Next question" if is_done else "Check"
        set_visible(self._skip, not is_done)


class PracticePanel(WorkPanel):
    """Practice on the `skills` that are on offer. Without a `desk`, the store alone says whose work it is."""

    book: PracticeBook

    def __init__(
        self, store: Store, skills: Sequence[str] = tuple(SKILLS), level: int | None = None, desk: bool = True
    ) -> None:
        super().__init__(book := store.shared(PRACTICE, lambda: PracticeBook(store)))
        self._offered = skills
        mixed = [("A mix of them all", MIXED)] * (len(skills) > 1)
        names = [(SKILLS[skill], skill) for skill in skills]
        self._skill = ipywidgets.Dropdown(description="Skill", options=names + mixed)
        levels = [("Move me up as I go", AUTOMATIC), *((name, number) for number, name in LEVELS.items())]
        self._level = ipywidgets.Dropdown(description="Level", options=levels, value=level or AUTOMATIC)
        self._score, self._news = Words("", "quiet"), styled(ipywidgets.HTML(), "feedback", "live")
        self._open_her_work()
        self._asking = _ExercisePanel(book, self.drill.question, self._go_on)
        questions = column(
            row(self._skill, self._level, self._score), self._asking, self._news, classes=["body"]
        )
        self._views = {"Questions": questions, "My skills": self._skills_view()}
        if desk:
            self._views["Name and code"] = self._desk_view()
        self._tabs = {name: self.button(name, partial(self._turn_to, name), "small") for name in self._views}
        self._whose = Words("", "quiet")
        top = row(*self._tabs.values(), self._whose)
        self.show(column(top, *self._views.values(), self.notice, classes=["card", "practice"]))
        self.every(CATCH_UP_SECONDS, book.catch_up)
        self.watch(self._skill, "value", self._choose)
        self.watch(self._level, "value", self._choose)
        self.watch(book, "changes", self._refresh)
        with book.lock:
            self._refresh()
            self._turn_to("Name and code" if desk and book.undecided else "Questions")

    def _skills_view(self) -> ipywidgets.Box:
        self._tiles = {skill: self.button("", partial(self._pick, skill)) for skill in self._offered}
        legend = (
            f"A star for each level passed, with {RUN_TO_PASS} in a row right first time and no hint. "
            "The figures count those right first time. Pick a skill to practise it."
        )
        return column(
            Words(legend, "quiet"), row(*self._tiles.values(), classes=["skills"]), classes=["body"]
        )

    def _desk_view(self) -> ipywidgets.Box:
        advice = "Your code holds all your practice. Take it to another computer, or give it to your teacher."
        buttons = row(copy_button(self, self.book, "Copy my code"), download_button(self, self.book))
        return column(StartPanel(self.book), Words(advice), buttons, classes=["body"])

    def _turn_to(self, view: str) -> None:
        for name, box in self._views.items():
            set_visible(box, name == view)
            set_class(self._tabs[name], "mnb-primary", name == view)

    def _pick(self, skill: str) -> None:
        self._skill.value = skill
        self._turn_to("Questions")

    def _start_drill(self) -> None:
        skills = self._offered if self._skill.value == MIXED else [self._skill.value]
        self.drill = Drill(self.book, skills, self._level.value or None)

    def _choose(self) -> None:
        self._start_drill()
        self._refresh()

    def _open_her_work(self) -> None:
        """Start at the skill that she was last on."""
        self._opened, latest = (
            (self.book.undecided, self.book.journal),
            latest_key(self.book.work).split(".")[0],
        )
        self._skill.value = latest if latest in self._offered else self._offered[0]
        self._start_drill()

    def _go_on(self) -> None:
        self.drill.next()
        self._refresh()

    def _refresh(self) -> None:
        book, was_undecided = self.book, self._opened[0]
        if self._opened != (book.undecided, book.journal):
            self._open_her_work()
            if was_undecided:
                self._turn_to("Questions")
        question, records = self.drill.question, self.drill.records
        self._asking.ask(question)
        level = records[question.skill].level
        has_moved_up = self.drill.level is None and level > question.level and book.is_done(question.key)
        news = reply_html("noted", "★ Level passed.", f"On to {LEVELS[level].lower()} questions!")
        self._news.value = news if has_moved_up else ""
        set_visible(self._news, has_moved_up)
        self._show_records(records)
        self._whose.say(f"The work of {book.work.name}" if book.work.name else "")
        for name in ("Questions", "My skills"):
            self._tabs[name].disabled = book.undecided and "Name and code" in self._tabs

    def _show_records(self, records: dict[str, SkillRecord]) -> None:
        for skill, tile in self._tiles.items():
            right, asked = records[skill].first_time
            score = f": {right} of {asked}" if asked else ""
            tile.description = f"{_stars(records[skill])} {SKILLS[skill]}{score}"
            set_class(tile, "mnb-begun", asked)
        record = records[self.drill.question.skill]
        right, asked = record.first_time
        recent = "".join("✓" if each.first_time else "✗" for each in record.questions[-RECENT:])
        self._score.say(f"{_stars(record)} {recent} {right} of {asked} right first time" if asked else "")

    def __repr__(self) -> str:
        return "Choose Run > Run All Cells, and your practice questions appear here."
