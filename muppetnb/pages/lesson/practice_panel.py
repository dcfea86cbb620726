"""Practice: one question at a time, how she is doing on each skill, and whose work it is."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.exercises.drill import Drill
from muppetnb.exercises.record import PRACTICE, RUN_TO_PASS, SkillRecord, latest_key, source_of
from muppetnb.exercises.variants import Exercise
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.asking import PLACEHOLDERS
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.pages.lesson.desk import StartPanel
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, Words, column, row, set_class, set_visible, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton
from muppetnb.work import hand_in

MIXED, AUTOMATIC = "mixed", 0
RECENT = 8

_QUESTION = """<div class="mnb-exercise tex2jax_ignore mathjax_ignore">
<div><p class="mnb-topic">{{ topic }}</p><p>{{ question.problem.ask }}</p>{{ question.table_html() }}</div>
{{ question.picture_html() }}</div>"""
_REPLIES = """{% for look, lead, words in replies %}
<p class="mnb-reply mnb-{{ look }}"><b>{{ lead }}</b> {{ words }}</p>{% endfor %}"""


def _stars(record: SkillRecord) -> str:
    return "★" * record.passed + "☆" * (len(LEVELS) - record.passed)


class PracticePanel(Panel):
    """`skills` are those on offer. Without a `desk`, the store alone says whose work it is."""

    def __init__(
        self, store: Store, skills: Sequence[str] = tuple(SKILLS), level: int | None = None, desk: bool = True
    ) -> None:
        self.book = book = store.shared(PRACTICE, lambda: Workbook(PRACTICE, store))
        super().__init__(book.lock)
        self._offered = skills
        mixed = [("A mix of them all", MIXED)] * (len(skills) > 1)
        names = [(SKILLS[skill], skill) for skill in skills]
        self._skill = ipywidgets.Dropdown(description="Skill", options=names + mixed)
        levels = [("Move me up as I go", AUTOMATIC), *((name, number) for number, name in LEVELS.items())]
        self._level = ipywidgets.Dropdown(description="Level", options=levels, value=level or AUTOMATIC)
        self._views = {"Questions": self._question_view(), "My skills": self._skills_view()}
        if desk:
            self._views["Name and code"] = self._desk_view()
        self._tabs = {name: self.button(name, partial(self._turn_to, name), "small") for name in self._views}
        self._whose, self._unsaved = Words("", "quiet"), Words("", "callout")
        top = row(*self._tabs.values(), self._whose)
        self.show(
            column(top, *self._views.values(), self._unsaved, self.notice, classes=["card", "practice"])
        )
        self._opened, self._unclear, self._is_choosing = "", "", False
        self._on_show: Exercise | None = None
        self.watch(self._skill, "value", self._choose)
        self.watch(self._level, "value", self._choose)
        self.watch(book, "changes", self._refresh)
        with book.lock:
            self._refresh()
            self._turn_to("Name and code" if desk and book.undecided else "Questions")

    def _question_view(self) -> ipywidgets.Box:
        self._question, self._score = styled(ipywidgets.HTML(), "live"), Words("", "quiet")
        self._feedback = styled(ipywidgets.HTML(), "feedback", "live")
        self._box = TextBox("Your answer")
        self._main = self.button("Check", self._check_or_go_on, "primary")
        self._help = self.button("Hint", self._ask_for_help)
        self._skip = self.button("Skip", self._go_on)
        form = styled(single_clicks(self._box, self._main, self._help, self._skip), "form")
        choices = row(self._skill, self._level, self._score)
        return column(choices, self._question, form, self._feedback, classes=["body"])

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
        copy = CopyButton(self, "Copy my code", lambda: hand_in.to_code(self.book.hand_in()), "primary")
        advice = Words(
            "Your code holds all your practice. Take it to another computer, or give it to your teacher."
        )
        download = DownloadButton(self, "Download the file", self._file)
        return column(StartPanel(self.book), advice, row(copy, download), classes=["body"])

    def _file(self) -> tuple[str, bytes]:
        work = self.book.hand_in()
        return "-".join([work.lesson, *re.findall(r"\w+", work.name)]) + ".json", hand_in.to_json(
            work
        ).encode()

    def _turn_to(self, view: str) -> None:
        for name, box in self._views.items():
            set_visible(box, name == view)
            set_class(self._tabs[name], "mnb-primary", name == view)

    def _pick(self, skill: str) -> None:
        self._skill.value = skill
        self._turn_to("Questions")

    def _choose(self) -> None:
        if not self._is_choosing:
            skills = self._offered if self._skill.value == MIXED else [self._skill.value]
            self.drill = Drill(self.book, skills, self._level.value or None)
            self._refresh()

    def _open_her_work(self) -> None:
        """At the skill that she was last on."""
        was_undecided, self._opened = self._opened == "undecided", self._which_work
        latest, *_ = source_of(latest_key(self.book.work)) or [None]
        self._is_choosing = True
        self._skill.value = latest if latest in self._offered else self._offered[0]
        self._is_choosing = False
        self._choose()
        if was_undecided:
            self._turn_to("Questions")

    @property
    def _which_work(self) -> str:
        return "undecided" if self.book.undecided else self.book.journal.id

    def _check_or_go_on(self) -> None:
        if self.drill.is_finished:
            return self._go_on()
        try:
            self._unclear = ""
            self.drill.answer(self._box.value)
        except Unclear as doubt:
            self._unclear = str(doubt)
        return self._refresh()

    def _ask_for_help(self) -> None:
        self._unclear = ""
        self.drill.help()

    def _go_on(self) -> None:
        self.drill.next()
        self._refresh()

    def _refresh(self) -> None:
        if self._opened != self._which_work:
            return self._open_her_work()
        book, question, records = self.book, self.drill.question, self.drill.records
        answer, finished = book.work.answer(question.key), self.drill.is_finished
        if question is not self._on_show:
            self._on_show, self._unclear = question, ""
            topic = f"{SKILLS[question.skill]}: {LEVELS[question.level].lower()}"
            self._question.value = html(_QUESTION, question=question, topic=topic)
            self._box.value, self._box.placeholder = answer.latest, PLACEHOLDERS[question.problem.kind]
        self._main.description = "Next question" if finished else "Check"
        last_hint = answer.hints >= len(question.check.hints)
        self._help.description = (
            "Show the answer" if last_hint else "Another hint" if answer.hints else "Hint"
        )
        set_visible(self._help, not finished)
        set_visible(self._skip, not finished)
        self._feedback.value = html(_REPLIES, replies=self._replies(records[question.skill]))
        self._show_records(records)
        self._whose.say(f"The work of {book.work.name}" if book.work.name else "")
        for name in ("Questions", "My skills"):
            self._tabs[name].disabled = book.undecided and "Name and code" in self._tabs
        trouble = book.journal.trouble if book.saves else ""
        return self._unsaved.say(trouble and f"{trouble} Copy your code before you leave.")

    def _replies(self, record: SkillRecord) -> list[tuple[str, str, str]]:
        question = self.drill.question
        check, answer = question.check, self.book.work.answer(question.key)
        if answer.shown:
            return [("noted", "The answer:", check.worked)]
        marks = [mark for _, mark in check.marks(self.book.work)[-1:]]
        if marks and marks[0].right:
            has_moved = self.drill.level is None and record.level > question.level
            news = [("noted", "★ Level passed.", f"On to {LEVELS[record.level].lower()} questions!")]
            return [("right", "✓ Right!", check.worked), *news * has_moved]
        said = (
            [("unclear", "?", self._unclear)]
            if self._unclear
            else [("wrong", "✗ Not yet.", m.reply) for m in marks]
        )
        return [*said, *(("hint", "Hint:", hint) for hint in check.hints[: answer.hints])]

    def _show_records(self, records: dict[str, SkillRecord]) -> None:
        for skill, tile in self._tiles.items():
            right, asked = records[skill].first_time
            tile.description = f"{_stars(records[skill])} {SKILLS[skill]}" + f": {right} of {asked}" * bool(
                asked
            )
            set_class(tile, "mnb-begun", asked)
        record = records[self.drill.question.skill]
        right, asked = record.first_time
        recent = "".join("✓" if each.first_time else "✗" for each in record.questions[-RECENT:])
        self._score.say(f"{_stars(record)} {recent} {right} of {asked} right first time" if asked else "")

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": str(html("<p>{{ words }}</p>", words=repr(self)))}, {}

    def __repr__(self) -> str:
        return "Choose Run > Run All Cells, and your practice questions appear here."
