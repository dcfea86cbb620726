"""A pupil sitting a test. Nothing here reads a mark or a solution, so none can reach her browser."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import ipywidgets

from muppetnb.classes.papers import PosedPart
from muppetnb.classes.sittings import Sitting
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import Task
from muppetnb.language import N_, current_language, tr, trc, trn
from muppetnb.lessons.kinds.diagrams.built import filling_of
from muppetnb.lessons.kinds.diagrams.widgets import DiagramForm
from muppetnb.lessons.prose import plain
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.asking import answer_box_for, reply_html, unit_after
from muppetnb.lessons.widgets.looks import ProseBox, single_clicks
from muppetnb.reports.papers import ADVICE, lead_in
from muppetnb.text import listed
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import OptionList, TextArea, Words, column, heading, row, set_class, styled

ALONE = N_("A test is done alone. Press the names at the top, and let all but one of you leave this device.")
RULES = N_("You can move about, and change any answer until you hand in. Everything else is shut until then.")
_SECONDS_SHOWN_FROM = 120


def time_in_words(left: int) -> str:
    """
    >>> time_in_words(600_000), time_in_words(59_001)
    ('10 minutes left', '1:00 left')
    """
    if (seconds := max(ceil(left / 1000), 0)) > _SECONDS_SHOWN_FROM:
        return tr("{minutes} minutes left", minutes=seconds // 60)
    return tr("{time} left", time=f"{seconds // 60}:{seconds % 60:02}")


class FrontPage(Panel):
    """Her time starts when she says so. With no `start`, she is not alone on the device."""

    def __init__(
        self, book: TaskBook, task: Task, sitting: Sitting, start: Callable[[], object] | None
    ) -> None:
        super().__init__(book.live.lock)
        minutes, marks = task.minutes + sitting.extra_minutes, sum(task.worth.values())
        timed = trn(
            "It is out of {marks}, and you have {n} minute.",
            "It is out of {marks}, and you have {n} minutes.",
            minutes,
            marks=marks,
        )
        about = timed if task.minutes else tr("It is out of {marks}.", marks=marks)
        last = (
            single_clicks(self.button(tr("Start the test"), start, "primary"))
            if start
            else Words(tr(ALONE), "callout")
        )
        self.show(heading(title_of(task)), Words(about), Words(tr(RULES)), last)
        styled(self, "seating")


class AnswerPanel(Panel):
    """One part. Whatever stands in its box is her answer, and is saved as she goes."""

    def __init__(
        self, lock: Any, part: PosedPart, typed: str, keep: Callable[[str], object], doubt: Callable[[], str]
    ) -> None:
        super().__init__(lock)
        self.part, self._keep, self._kept, self._find_doubt = part, keep, "", doubt
        self.input: Any = self._new_input()
        self._doubt, asked = styled(BareHTML(), "live"), part.asked
        title = trn(
            "Question {label} ({n} mark)", "Question {label} ({n} marks)", asked.marks, label=asked.label
        )
        lead = BareHTML(lead_in(part, is_for_a_page=True))
        parts = [
            Words(title, "heading"),
            ProseBox(asked.prompt, "prompt"),
            row(self.input, *unit) if (unit := unit_after(part.question)) else self.input,
            self._doubt,
            self.notice,
        ]
        parts.insert(1 if asked.story and not asked.prompt else 0, lead)
        self.show(column(*parts, classes=["card"]))
        self.follow_answer(typed)
        self.watch(self.input, "value", self._take)

    def follow_answer(self, typed: str) -> None:
        """She may have changed it on another device."""
        if typed != self._kept:
            self._kept = typed
            is_unpicked = self.part.asked.options and typed not in dict(self.input.options).values()
            self.input.value = None if is_unpicked else typed
            self._say_doubt()

    def _new_input(self) -> ipywidgets.Widget:
        question = self.part.question
        if question and (diagram := question.blank_diagram()):
            form = DiagramForm()
            form.drawing = diagram  # never with her answer drawn on it, since that is drawn marked
            return form
        if (
            choices := question.choices
            if question
            else {plain(each): each for each in self.part.asked.options}
        ):
            return OptionList(options=[(plain(each), id) for id, each in choices.items()], value=None)
        if question and question.is_checked:
            return answer_box_for(question)
        return TextArea(tr("Your answer"))

    def _take(self) -> None:
        typed = self.input.value or ""
        if not (filling_of(typed) if isinstance(self.input, DiagramForm) else typed.strip()):
            typed = ""
        if typed != self._kept:
            self._kept = typed
            self.notice.say("")
            try:
                self._keep(typed)
            finally:  # an answer counts even if it is not on disk yet
                self._say_doubt()

    def _say_doubt(self) -> None:
        doubt = self._find_doubt()
        self._doubt.value = reply_html("unclear", tr("This can't be read."), doubt) if doubt else ""


class SittingPanel(Panel):
    """It opens at the first screen that lacks an answer."""

    keeps_own_inputs = True  # each is stored as it changes

    def __init__(
        self, book: TaskBook, task: Task, ids: Callable[[], list[str]], left: Callable[[], object]
    ) -> None:
        super().__init__(book.live.lock)
        self._book, self._task, self._ids, self._left = book, task, ids, left
        self.screens: list[list[PosedPart]] = []
        for part in book.take_up(task, ids()):
            self.screens += [[]] * (part.asked.screen == len(self.screens))
            self.screens[-1].append(part)
        self._clock, self._sure = Words("", "time-left"), Confirmation(self)
        self._places = [
            self.button(_span(parts), partial(self.turn_to, at), "small")
            for at, parts in enumerate(self.screens)
        ]
        self._back = self.button(trc("previous page", "Back"), lambda: self.turn_to(self._at - 1))
        self._next = self.button(trc("next page", "Next"), lambda: self.turn_to(self._at + 1), "primary")
        self._leaf = column(classes=["paper"])
        hand_in = self.button(tr("Hand in"), self._ask)
        top = row(heading(title_of(task)), self._clock, hand_in, classes=["sitting-top"])
        advice = Words(tr(ADVICE) + " " + tr("Your answers are saved as you type."), "quiet")
        below = row(self._back, self._next, advice)
        pinned = column(top, styled(self._sure.box, "once"), classes=["pinned"])
        self.show(pinned, row(*self._places), self._leaf, below)
        styled(self, "sitting")
        self.turn_to(next((at for at, parts in enumerate(self.screens) if self._unanswered(parts)), 0))

    def turn_to(self, screen: int) -> None:
        self._at, earlier = min(max(screen, 0), len(self.screens) - 1), self._leaf.children
        self._leaf.children = [self._panel_for(part) for part in self.screens[self._at]]
        for panel in earlier:
            panel.close()
        self._back.disabled, self._next.disabled = not self._at, self._at == len(self.screens) - 1
        self._sure.withdraw()
        self.catch_up()

    @property
    def whereabouts(self) -> tuple[int]:
        return (self._at,)

    def return_to(self, screen: int) -> None:
        self.turn_to(screen)

    def catch_up(self) -> None:
        """Her page calls this every second."""
        self._book.keep_time(self._task, self._ids())  # a merge may have given her more
        left = self._book.time_left(self._task, sitting := self._sitting)
        self._clock.say("" if left is None else time_in_words(left))
        for panel in self._leaf.children:
            panel.follow_answer(sitting.typed(panel.part.asked.label))
        for at, (button, parts) in enumerate(zip(self._places, self.screens, strict=True)):
            is_answered = not self._unanswered(parts)
            button.tooltip = tr("Answered") if is_answered else tr("Still to answer")
            set_class(button, "mnb-filled", is_answered)
            set_class(button, "mod-active", at == self._at)

    @property
    def _sitting(self) -> Sitting:
        return self._book.sitting(self._task, self._ids())

    def _panel_for(self, part: PosedPart) -> AnswerPanel:
        typed = self._sitting.typed(part.asked.label)
        return AnswerPanel(self._lock, part, typed, partial(self._keep, part), partial(self._doubt, part))

    def _doubt(self, part: PosedPart) -> str:
        """There is none about what was read in another language, whose question had other words for units."""
        answer = self._sitting.answers.get(part.asked.label)
        try:
            if answer and part.question and answer.language == current_language().tag:
                part.question.check_legible(answer.typed)
        except Unclear as doubt:
            return str(doubt)
        return ""

    def _unanswered(self, parts: list[PosedPart]) -> list[str]:
        return [each.asked.label for each in parts if each.asked.label not in self._sitting.answers]

    def _keep(self, part: PosedPart, typed: str) -> None:
        self._book.answer(self._task, self._ids(), part, typed)
        self._sure.withdraw()
        self.catch_up()

    def _ask(self) -> None:
        parts, said = [part for screen in self.screens for part in screen], []
        if blank := self._unanswered(parts):
            said.append(tr("You have not answered {questions}.", questions=listed(blank)))
        if unread := [each.asked.label for each in parts if self._doubt(each)]:
            said.append(tr("Your answer to {questions} can't be read.", questions=listed(unread)))
        question = " ".join([*said, tr("Hand in now? You can't change anything afterwards.")])
        self._sure.ask(question, tr("Yes, hand in"), self._hand_in)

    def _hand_in(self) -> None:
        self._book.hand_in(self._task, self._ids())
        self._left()


def _span(parts: list[PosedPart]) -> str:
    first, last = (part.asked.label.rstrip("abcdefghijklmnopqrstuvwxyz") for part in (parts[0], parts[-1]))
    return first if first == last else tr("{first} to {last}", first=first, last=last)
