"""What the markbook's tabs have in common."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import ipywidgets

from muppetnb.classes.class_roll import ClassRoll
from muppetnb.lessons.widgets.looks import offer
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import styled


@dataclass
class InView:
    """What the teacher last chose, which stays as she goes from tab to tab."""

    lesson: str = ""
    question: str = ""
    pupil: str = ""


class RollTab(Panel):
    def __init__(self, book: Markbook, in_view: InView, lock: "threading.RLock") -> None:
        super().__init__(lock)
        self.book, self.in_view = book, in_view
        self._drawn: ClassRoll | None = None
        self._is_drawing = False
        self._choosers: dict[str, ipywidgets.Dropdown] = {}
        self.lay_out()
        self.refresh()

    def lay_out(self) -> None:
        raise NotImplementedError

    def draw(self, roll: ClassRoll) -> None:
        raise NotImplementedError

    def refresh(self, even_if_unchanged: bool = False) -> None:
        roll = self.book.roll
        if not self._is_drawing and (even_if_unchanged or roll is not self._drawn):
            self._drawn, self._is_drawing = roll, True
            try:
                self.draw(roll)
            finally:
                self._is_drawing = False

    def chooser(self, label: str, what: str, *classes: str) -> ipywidgets.Dropdown:
        """A list that sets the field `what` of `in_view`."""
        self._choosers[what] = choice = styled(ipywidgets.Dropdown(description=label), *classes)

        def chosen() -> None:
            if not self._is_drawing:
                setattr(self.in_view, what, choice.value)
                self.refresh(even_if_unchanged=True)

        self.watch(choice, "value", chosen)
        return choice

    def choose(self, what: str, options: Sequence[tuple[str, str]]) -> str:
        """Fill that list, and return what is chosen in it. Empty if there is nothing to choose."""
        offer(self._choosers[what], options, getattr(self.in_view, what))
        if options:
            setattr(self.in_view, what, self._choosers[what].value)
        return self._choosers[what].value or ""
