"""The panels for questions: one that keeps an answer, and one that marks it and gives hints."""

import re
from functools import partial
from typing import Any, TypeVar

import ipywidgets

from muppetnb.language import N_, tr
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.looks import ProseBox, single_clicks
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.markup import html
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import TextArea, TextBox, Words, set_visible, styled
from muppetnb.work.work import Answer

QuestionT = TypeVar("QuestionT", bound=Question)

_LEADS = r"[=<>≤≥£$]\s*$"
_REPLY = '<div class="mnb-reply mnb-{{ look }}"><b>{{ lead }}</b> {{ words }}</div>'


def reply_html(look: str, lead: str, words: str) -> str:
    return html(_REPLY, look=look, lead=lead, words=words)


def answer_box_for(question: Question) -> TextBox:
    """A unit such as X ≥ or £ stands before the box, and one such as g after it."""
    box, unit = TextBox(tr("Your answer"), "", question.placeholder), getattr(question, "unit", "")
    if re.search(_LEADS, unit):
        box.description += f": {unit}"
    return box


def unit_after(question: Question | None) -> list[Words]:
    unit = getattr(question, "unit", "")
    return [Words(unit, "unit")] if unit and not re.search(_LEADS, unit) else []


class QuestionPanel(StepPanel[QuestionT]):
    look = "question"
    input: Any

    @property
    def title(self) -> str:
        return self.book.plan.heading(self.step)

    @property
    def answer(self) -> Answer:
        return self.book.work.answer(self.step.key)

    @property
    def kept_as(self) -> object:
        """With what is stored, so that nothing newer is typed over."""
        return super().kept_as and (self.step.key, self.answer.latest)

    def form(self) -> list[ipywidgets.Widget]:
        """Set `input`, and return it with its buttons."""
        self.input = TextBox(tr("Your answer"), "", self.step.placeholder)
        return [styled(single_clicks(self.input, self.submit_button(tr("Save my answer"))), "form")]

    def submit_button(self, label: str) -> ipywidgets.Button:
        return self.button(label, lambda: self.submit(self.input.value or ""), "primary")

    def build(self) -> list[ipywidgets.Widget]:
        self.feedback = styled(BareHTML(), "feedback", "live")
        self._unclear, self._unit = "", getattr(self.step, "unit", "")
        self._kept_text = self.answer.latest
        form = self.form()
        self.fill_in(self._kept_text)
        self.watch(self.input, "value", partial(self._keep_draft, self.step, self.input))
        self._prompt = ProseBox(self.step.prompt, "prompt")
        return [self._prompt, *form, self.feedback]

    def reword(self) -> bool:
        if not isinstance(self.input, TextBox | TextArea) or self._unit != getattr(self.step, "unit", ""):
            return False
        self._prompt.say(self.step.prompt)
        self.input.placeholder = self.step.placeholder or self.input.placeholder
        return True

    def fill_in(self, text: str) -> None:
        self.input.value = text

    def _keep_draft(self, step: Question, box: Any) -> None:
        """An edit of the lesson may have just replaced this step and its box."""
        self.notice.say("")
        self.book.draft(step, step.stored(box.value) if box.value else "")

    def submit(self, typed: str) -> None:
        try:
            self._unclear = ""
            self.book.answer(self.step, typed)
        except Unclear as doubt:
            self._unclear = str(doubt)
            self.refresh()

    def refresh(self) -> None:
        if self._kept_text != self.answer.latest:  # it may have been answered from code
            self._kept_text = self.answer.latest
            self.fill_in(self._kept_text)
        self.feedback.value = "".join([*self._other_numbers(), *self.replies()])
        if self.step.locks and isinstance(self.input, TextBox):
            self.input.disabled = self.book.is_done(self.step.key)

    def _other_numbers(self) -> list[str]:
        """Says so if her last try was made with other numbers, such as a partner's."""
        tries = self.step.attempt(self.book.work).tries if self.step.uses else ()
        used = tuple(pair for last in tries[-1:] for pair in last.values if pair[0] in self.step.uses)
        if set(used) <= set(self.step.values):
            return []
        message = N_("Your last answer was for {numbers}, and is marked by those.")
        return [reply_html("hint", "", tr(message, numbers=values_in_words(used)))]

    def replies(self) -> list[str]:
        if self._unclear:
            return [reply_html("unclear", "?", self._unclear)]
        return [
            self.reply_to(last.right, last.reply) for last in self.step.attempt(self.book.work).tries[-1:]
        ]

    def reply_to(self, right: bool, words: str) -> str:
        return reply_html("noted", "✓", phrase(words))

    def blank_lines(self) -> list[str]:
        return super().blank_lines() if self.step.needs else [plain(self.step.prompt)]


class SelfCheckPanel(QuestionPanel[SelfCheck]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = answer_box_for(self.step)
        return [styled(single_clicks(self.input, *unit_after(self.step), *self.check_and_hint()), "form")]

    def check_and_hint(self) -> list[ipywidgets.Button]:
        self._help = self.button(tr("Hint"), lambda: self.book.help_with(self.step))
        return [self.submit_button(tr("Check")), self._help]

    def refresh(self) -> None:
        super().refresh()
        given, hints = self.answer.hints, len(self.step.hints)
        self._help.description = (
            tr("Show the answer") if given >= hints else tr("Another hint") if given else tr("Hint")
        )
        set_visible(
            self._help, (given < hints or self.step.show_answer) and not self.book.is_done(self.step.key)
        )

    def replies(self) -> list[str]:
        hints = [
            reply_html("hint", tr("Hint:"), phrase(hint)) for hint in self.step.hints[: self.answer.hints]
        ]
        last_right = any(last.right for last in self.step.attempt(self.book.work).tries[-1:])
        if (self.answer.shown or self.step.key in self.book.revealed) and not last_right:
            lead = tr("Answer: {answer}.", answer=plain(self.step.solution).rstrip("."))
            return [*hints, reply_html("noted", lead, phrase(self.step.worked))]
        return [*super().replies(), *([] if last_right else hints)]

    def reply_to(self, right: bool, words: str) -> str:
        look, lead = ("right", tr("✓ Right!")) if right else ("wrong", tr("✗ Not yet."))
        return reply_html(look, lead, phrase(words))
