"""Choosing among the folder's classes, or starting another."""

from collections.abc import Callable

import ipywidgets

from muppetnb.errors import Refusal
from muppetnb.lessons.widgets.looks import offer, single_clicks
from muppetnb.reports import classes
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, row, styled


class ClassChoice:
    def __init__(self, panel: Panel, turn_to: Callable[[Markbook], None]) -> None:
        self.dropdown, self._name = ipywidgets.Dropdown(description="Class"), TextBox("New class")
        self._turn_to, self._is_listing = turn_to, False
        self._shown: Markbook | None = None
        start = panel.button("Start this class", self._start, "primary", "small")
        starting = styled(single_clicks(styled(self._name, "short"), start), "form")
        self.box = row(self.dropdown, starting, classes=["class-choice"])
        panel.watch(self.dropdown, "value", self._chosen)

    def show(self, book: Markbook) -> None:
        if book is not self._shown:
            books = sorted({book, *classes.markbooks(book.store)}, key=lambda each: each.name.casefold())
            self._shown, self._is_listing = book, True
            offer(self.dropdown, [(each.name, each) for each in books], book)
            self._is_listing = False

    def _chosen(self) -> None:
        if not self._is_listing:
            self._turn_to(self.dropdown.value)

    def _start(self) -> None:
        if not self._name.value.strip():
            raise Refusal("Type the class's name first.")
        book = classes.of_class(self.dropdown.value.store, self._name.value)
        book.keep_name()
        self._name.value = ""
        self._turn_to(book)
