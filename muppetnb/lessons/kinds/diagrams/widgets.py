"""Questions that are answered on a diagram. The browser's half is widgets/browser/diagram_form.js."""

from contextlib import suppress
from typing import Any

import ipywidgets
import traitlets

from muppetnb.language import tr
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, BuiltQuestion, filling_of, typed_from
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.widgets.asking import QuestionPanel, SelfCheckPanel, reply_html
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.parts import set_visible, styled


class DiagramForm(Scripted, ipywidgets.Box):
    """A whole diagram in one widget. `value` is what stands in its inputs, and comes as a TextBox's does."""

    role = "typed"
    drawing = traitlets.Unicode().tag(sync=True)
    value = traitlets.Unicode().tag(sync=True, echo_update=False)

    def __init__(self) -> None:
        super().__init__()
        styled(self, "diagram-form")

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if isinstance(message.get("typed"), str):
            self.set_state({"value": message["typed"]})

    def fill_in(self, step: BuiltQuestion, text: str) -> None:
        """The same filling is not sent back, or it would undo the keys that are on their way."""
        with suppress(Unclear):  # it was typed when this step was another kind of question
            if (filling := step.filling(text)) != filling_of(self.value):
                self.value = typed_from(filling) if filling else ""


class BuiltCheckPanel(SelfCheckPanel):
    look = "building"
    step: BuiltCheck

    def form(self) -> list[ipywidgets.Widget]:
        self.input = DiagramForm()
        self._checked, self._tries = "".join(self.answer.tries[-1:]), len(self.answer.tries)
        self._drawn_for: tuple[str, bool] | None = None
        self._buttons = single_clicks(*self.check_and_hint())
        return [self.input, self._buttons]

    def fill_in(self, text: str) -> None:
        self.input.fill_in(self.step, text)

    def submit(self, typed: str) -> None:
        with suppress(Unclear):
            self._checked = self.step.with_reading(typed)
        super().submit(typed)
        self.refresh()  # a try that is the same as the last one changes nothing in the work

    def refresh(self) -> None:
        if len(tries := self.answer.tries) != self._tries:  # it may have been answered from code
            self._checked, self._tries, self._unclear = tries[-1], len(tries), ""
        super().refresh()
        if self._drawn_for != (checked := self._checked, shown := self._shown):
            self._drawn_for = checked, shown
            self.input.drawing = self.step.drawn_solved() if shown else self.step.drawn(checked, live=True)
        set_visible(self._buttons, not shown)

    @property
    def _shown(self) -> bool:
        return self.answer.shown or self.step.key in self.book.revealed

    def replies(self) -> list[str]:
        if self._shown:
            return [reply_html("noted", tr("The answer is on the diagram."), phrase(self.step.worked))]
        return super().replies()


class SketchPanel(QuestionPanel[Sketch]):
    look = "building"

    def form(self) -> list[ipywidgets.Widget]:
        self.input = DiagramForm()
        self._drawn_for: tuple[str, bool] | None = None
        self._lock_in = self.submit_button(tr("Lock it in"))
        return [self.input, single_clicks(self._lock_in)]

    def fill_in(self, text: str) -> None:
        self.input.fill_in(self.step, text)

    @property
    def _locked(self) -> str:
        return "".join(each.typed for each in self.step.attempt(self.book.work).tries)

    @property
    def _revealed(self) -> bool:
        is_due = bool(self._locked) and not self.book.outstanding(self.step.reveal_after)
        return is_due or self.step.key in self.book.revealed

    def refresh(self) -> None:
        super().refresh()
        if self._drawn_for != (locked := self._locked, revealed := self._revealed):
            self._drawn_for = locked, revealed
            step = self.step
            self.input.drawing = (
                step.drawn_solved(locked) if revealed else step.drawn(locked, live=not locked)
            )
        set_visible(self._lock_in, not (locked or revealed))

    def replies(self) -> list[str]:
        if self._revealed:
            lead = self.step.comparison(self._locked) if self._locked else tr("These are the true bars.")
            return [reply_html("noted", lead, phrase(self.step.worked))]
        return super().replies()
