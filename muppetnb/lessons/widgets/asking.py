"""Questions: a prediction to lock in, a self-check with hints, and an explanation to write."""

from typing import Any, TypeVar

import ipywidgets

from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.looks import ProseBox, single_clicks
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.markup import html
from muppetnb.widgets.parts import TextArea, TextBox, Words, row, set_visible, styled
from muppetnb.work.work import Answer

QuestionT = TypeVar("QuestionT", bound=Question)

_REPLY = '<div class="mnb-reply mnb-{{ look }}"><b>{{ lead }}</b> {{ words }}</div>'
PLACEHOLDERS = {"chance": "like 7/9 or 78%", "number": "like 19/4 or 4.75", "count": "a whole number"}


def reply_html(look: str, lead: str, words: str) -> str:
    return html(_REPLY, look=look, lead=lead, words=words)


class QuestionPanel(StepPanel[QuestionT]):
    look = "question"
    input: Any

    @property
    def title(self) -> str:
        return self.book.plan.heading(self.step)

    @property
    def answer(self) -> Answer:
        return self.book.work.answer(self.step.key)

    def form(self) -> list[ipywidgets.Widget]:
        """Set `input`, and return it with its buttons."""
        raise NotImplementedError

    def build(self) -> list[ipywidgets.Widget]:
        self.feedback = styled(ipywidgets.HTML(), "feedback", "live")
        self._unclear = ""
        self._kept_text = self.answer.latest
        form = self.form()
        self.fill_in(self._kept_text)
        self.watch(self.input, "value", self._keep_draft)
        return [ProseBox(self.step.prompt, "prompt"), *form, self.feedback]

    def fill_in(self, text: str) -> None:
        self.input.value = text

    def _keep_draft(self) -> None:
        self.notice.say("")
        typed = self.input.value or ""
        self.book.draft(self.step, self.step.stored(typed) if typed else "")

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
        self.feedback.value = "".join(self.replies())

    def replies(self) -> list[str]:
        if self._unclear:
            return [reply_html("unclear", "?", self._unclear)]
        return [self.reply_to(mark.right, mark.reply) for _, mark in self.step.marks(self.book.work)[-1:]]

    def reply_to(self, right: bool, words: str) -> str:
        return reply_html("noted", "✓", phrase(words))

    def blank_lines(self) -> list[str]:
        return super().blank_lines() if self.step.needs else [plain(self.step.prompt)]


class PredictionPanel(QuestionPanel[Prediction]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = TextBox("Your guess", "", PLACEHOLDERS["chance"])
        lock = self.button("Lock it in", lambda: self.submit(self.input.value), "primary")
        return [styled(single_clicks(self.input, lock, Words("A guess is never marked.", "quiet")), "form")]

    def refresh(self) -> None:
        super().refresh()
        self.input.disabled = self.book.is_done(self.step.key)


class ExplanationPanel(QuestionPanel[Explanation]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = TextArea("Your answer")
        return [
            self.input,
            row(self.button("Save my answer", lambda: self.submit(self.input.value), "primary")),
        ]

    def replies(self) -> list[str]:
        first = self.answer.tries[:1]
        if first in ([], [self.answer.latest]):
            return super().replies()
        return [*super().replies(), reply_html("hint", "Your first try is handed in too:", f"“{first[0]}”")]

    def reply_to(self, right: bool, words: str) -> str:
        return reply_html(
            "noted", "✓ Compare yours with ours, and improve it if you like:", phrase(f"“{words}”")
        )


class SelfCheckPanel(QuestionPanel[SelfCheck]):
    def form(self) -> list[ipywidgets.Widget]:
        check = self.button("Check", lambda: self.submit(self.input.value or ""), "primary")
        self._help = self.button("Hint", lambda: self.book.help_with(self.step))
        if not isinstance(self.step, MultipleChoice):
            self.input = TextBox("Your answer", "", PLACEHOLDERS[getattr(self.step, "kind", "chance")])
            return [styled(single_clicks(self.input, check, self._help), "form")]
        options = [(plain(option.text), option.id) for option in self.step.options]
        self.input = ipywidgets.RadioButtons(options=options, value=None)
        return [self.input, single_clicks(check, self._help)]

    def fill_in(self, text: str) -> None:
        if not isinstance(self.step, MultipleChoice):
            self.input.value = text
            return
        try:
            option = self.step.option(text)
        except Unclear:
            option = None
        self.input.value = option.id if option and option in self.step.options else None

    def refresh(self) -> None:
        super().refresh()
        given, hints = self.answer.hints, len(self.step.hints)
        self._help.description = "Show the answer" if given >= hints else "Another hint" if given else "Hint"
        set_visible(self._help, not self.book.is_done(self.step.key))

    def replies(self) -> list[str]:
        hints = [reply_html("hint", "Hint:", phrase(hint)) for hint in self.step.hints[: self.answer.hints]]
        last_right = any(mark.right for _, mark in self.step.marks(self.book.work)[-1:])
        if (self.answer.shown or self.step.key in self.book.revealed) and not last_right:
            return [
                *hints,
                reply_html(
                    "noted", f"Answer: {plain(self.step.solution).rstrip('.')}.", phrase(self.step.worked)
                ),
            ]
        return [*super().replies(), *([] if last_right else hints)]

    def reply_to(self, right: bool, words: str) -> str:
        look, lead = ("right", "✓ Right!") if right else ("wrong", "✗ Not yet.")
        return reply_html(look, lead, phrase(words))

    def blank_lines(self) -> list[str]:
        options = self.step.options if isinstance(self.step, MultipleChoice) and not self.step.needs else ()
        return [*super().blank_lines(), *(f"○ {plain(option.text)}" for option in options)]
