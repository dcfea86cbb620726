"""Questions: a prediction to lock in, a self-check with hints, and an explanation to write."""

from html import escape
from typing import TypeVar

import ipywidgets

from muppetnb.lessons.questions import Choice, Explanation, Prediction, Question, SelfCheck
from muppetnb.lessons.reading import Unclear
from muppetnb.lessons.work import Answer
from muppetnb.lessons.workbook import marks
from muppetnb.widgets.classroom.looks import single_clicks, text_area, text_box
from muppetnb.widgets.classroom.step_panel import StepPanel
from muppetnb.widgets.parts import Words, row, set_visible, styled

QuestionT = TypeVar("QuestionT", bound=Question)

PLACEHOLDERS = {"chance": "like 7/9 or 78%", "number": "like 19/4 or 4.75", "count": "a whole number"}


def _reply(look: str, lead: str, words: str) -> str:
    return f'<p class="mnb-reply mnb-{look}"><b>{lead}</b> {escape(words)}</p>'


class QuestionPanel(StepPanel[QuestionT]):
    look = "question"

    @property
    def title(self) -> str:
        return self.book.plan.heading(self.step)

    @property
    def answer(self) -> Answer:
        return self.book.work.answers.get(self.step.key, Answer())

    def form(self, last_try: str) -> list[ipywidgets.Widget]:
        """Set `input`, and return it with its buttons."""
        raise NotImplementedError

    def build(self) -> list[ipywidgets.Widget]:
        self.feedback = styled(ipywidgets.HTML(), "feedback", "live")
        self._unclear = ""
        return [Words(self.step.prompt, "prompt"), *self.form("".join(self.answer.tries[-1:])), self.feedback]

    def submit(self, typed: str) -> None:
        try:
            self._unclear = ""
            self.book.answer(self.step, typed)
        except Unclear as doubt:
            self._unclear = str(doubt)
            self.refresh()

    def refresh(self) -> None:
        self.feedback.value = "".join(self.replies())

    def replies(self) -> list[str]:
        if self._unclear:
            return [_reply("unclear", "?", self._unclear)]
        return [self.reply_to(mark.right, mark.reply) for _, mark in marks(self.step, self.book.work)[-1:]]

    def reply_to(self, right: bool, words: str) -> str:
        return _reply("noted", "✓", words)

    def blank_lines(self) -> list[str]:
        return super().blank_lines() if self.step.needs else [self.step.prompt]


class PredictionPanel(QuestionPanel[Prediction]):
    def form(self, last_try: str) -> list[ipywidgets.Widget]:
        self.input = text_box("Your guess", last_try, PLACEHOLDERS["chance"])
        lock = self.button("Lock it in", lambda: self.submit(self.input.value), "primary")
        return [styled(single_clicks(self.input, lock, Words("A guess is never marked.", "quiet")), "form")]

    def refresh(self) -> None:
        super().refresh()
        self.input.disabled = self.book.is_done(self.step.key)


class ExplanationPanel(QuestionPanel[Explanation]):
    def form(self, last_try: str) -> list[ipywidgets.Widget]:
        self.input = text_area("Your answer", last_try)
        self.watch(self.input, "value", self._keep_improvements)
        return [
            self.input,
            row(self.button("Save my answer", lambda: self.submit(self.input.value), "primary")),
        ]

    def _keep_improvements(self) -> None:
        """The tick stays on show after the first save, so nobody would think of saving again."""
        if self.book.is_done(self.step.key):
            self.submit(self.input.value)

    def reply_to(self, right: bool, words: str) -> str:
        return _reply("noted", "✓ Compare yours with ours, and improve it if you like:", f"“{words}”")


class SelfCheckPanel(QuestionPanel[SelfCheck]):
    def form(self, last_try: str) -> list[ipywidgets.Widget]:
        check = self.button("Check", lambda: self.submit(self.input.value or ""), "primary")
        self._help = self.button("Hint", lambda: self.book.help_with(self.step))
        if not isinstance(self.step, Choice):
            self.input = text_box("Your answer", last_try, PLACEHOLDERS[getattr(self.step, "kind", "chance")])
            return [styled(single_clicks(self.input, check, self._help), "form")]
        options = {option.text: letter for letter, option in self.step.lettered.items()}
        picked = last_try if last_try in self.step.lettered else None
        self.input = ipywidgets.RadioButtons(options=options, value=picked)
        return [self.input, single_clicks(check, self._help)]

    def refresh(self) -> None:
        super().refresh()
        given, hints = self.answer.hints, len(self.step.hints)
        self._help.description = "Show the answer" if given >= hints else "Another hint" if given else "Hint"
        set_visible(self._help, not self.book.is_done(self.step.key))

    def replies(self) -> list[str]:
        hints = [_reply("hint", "Hint:", hint) for hint in self.step.hints[: self.answer.hints]]
        last_right = any(mark.right for _, mark in marks(self.step, self.book.work)[-1:])
        if self.answer.shown and not last_right:
            return [
                *hints,
                _reply("noted", f"Answer: {escape(self.step.solution.rstrip('.'))}.", self.step.worked),
            ]
        return [*super().replies(), *([] if last_right else hints)]

    def reply_to(self, right: bool, words: str) -> str:
        return _reply("right", "✓ Right!", words) if right else _reply("wrong", "✗ Not yet.", words)

    def blank_lines(self) -> list[str]:
        options = self.step.options if isinstance(self.step, Choice) and not self.step.needs else ()
        return [*super().blank_lines(), *(f"○ {option.text}" for option in options)]
