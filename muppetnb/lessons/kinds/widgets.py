"""The panels of the `predict`, `explain`, `choice` and `poll` steps."""

import ipywidgets

from muppetnb.language import tr
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.poll import PollStep
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.widgets.asking import QuestionPanel, SelfCheckPanel, reply_html
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.widgets.parts import OptionList, TextArea, TextBox, Words, row, styled


class PredictionPanel(QuestionPanel[Prediction]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = TextBox(tr("Your guess"), "", self.step.placeholder)
        remark = Words(tr("A guess is never marked."), "quiet")
        return [styled(single_clicks(self.input, self.submit_button(tr("Lock it in")), remark), "form")]


class ExplanationPanel(QuestionPanel[Explanation]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = TextArea(tr("Your answer"))
        return [self.input, row(self.submit_button(tr("Save my answer")))]

    def replies(self) -> list[str]:
        first = self.answer.tries[:1]
        if first in ([], [self.answer.latest]):
            return super().replies()
        hers = html("<bdi>{{ words }}</bdi>", words=tr("“{words}”", words=first[0]))
        return [*super().replies(), reply_html("hint", tr("Your first try is handed in too:"), hers)]

    def reply_to(self, right: bool, words: str) -> str:
        lead = tr("✓ Compare yours with ours, and improve it if you like:")
        return reply_html("noted", lead, phrase(tr("“{words}”", words=words)))


class PollPanel(QuestionPanel[PollStep]):
    def form(self) -> list[ipywidgets.Widget]:
        if not self.step.options:
            return super().form()
        self.input = OptionList(
            options=list(zip(self.step.options, self.step.originals, strict=True)), value=None
        )
        return [self.input, single_clicks(self.submit_button(tr("Save my answer")))]

    def fill_in(self, text: str) -> None:
        if self.step.options:
            picked = self.step.picked(text) if "\n" in text else None
            self.input.value = picked if picked in self.step.originals else None
        else:
            super().fill_in(text)


class ChoicePanel(SelfCheckPanel):
    step: MultipleChoice

    def form(self) -> list[ipywidgets.Widget]:
        options = [(plain(option.text), option.id) for option in self.step.options]
        self.input = OptionList(options=options, value=None)
        return [self.input, single_clicks(*self.check_and_hint())]

    def fill_in(self, text: str) -> None:
        option = self.step.was_picked(text)
        self.input.value = option.id if option and option in self.step.options else None

    def blank_lines(self) -> list[str]:
        options = () if self.step.needs else self.step.options
        return [*super().blank_lines(), *(f"○ {plain(option.text)}" for option in options)]
