"""What a page hands to the one that takes its place in another language: all that no store holds.

A panel takes part by having `whereabouts`, a tuple with no words in it, which its `return_to` takes.
Of several of one class on a page, each has its own `kept_as`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import ipywidgets
import traitlets

from muppetnb.widgets.panel import Panel

Places = dict[object, tuple[Any, ...]]


def whereabouts_in(page: ipywidgets.Widget) -> Places:
    return {_key(each): each.whereabouts for each in _within(page) if hasattr(each, "return_to")}


def bring_back(page: ipywidgets.Widget, kept: Places) -> None:
    for each in _within(page):
        if hasattr(each, "return_to") and _key(each) in kept:
            each.guard(each.return_to)(*kept[_key(each)])


def _key(panel: Any) -> object:
    return type(panel), getattr(panel, "kept_as", None)


class HalfDone(Panel):
    """A form that keeps its `fields`, whatever they began with."""

    fields: Sequence[Any] = ()

    @property
    def whereabouts(self) -> tuple[Any, ...]:
        return tuple(each.value for each in self.fields)

    def return_to(self, *values: Any) -> None:
        for field, value in zip(self.fields, values, strict=True):
            with suppress(traitlets.TraitError):  # a menu no longer has it, or a text is None and stays
                field.value = value


class FilledIn(Panel):
    """A panel that always has the same inputs, and keeps what is typed and ticked in them."""

    @property
    def whereabouts(self) -> tuple[Any, ...]:
        return inputs_of(self)

    def return_to(self, *values: Any) -> None:
        fill_inputs(self, values)


def inputs_of(panel: ipywidgets.Widget) -> tuple[object, ...]:
    return tuple(each.value for each in _inputs(panel))


def fill_inputs(panel: ipywidgets.Widget, values: Sequence[object]) -> None:
    """Only the empty ones, since the others show what is stored, with the new language's numbers."""
    if len(inputs := _inputs(panel)) == len(values):
        for each, value in zip(inputs, values, strict=True):
            each.value = each.value or value


def _inputs(panel: ipywidgets.Widget) -> list[Any]:
    return [
        each
        for each in _within(panel)
        if isinstance(each, ipywidgets.Checkbox) or getattr(each, "role", "") == "typed"
    ]


def _within(widget: ipywidgets.Widget) -> Iterator[Any]:
    """A panel's children are looked at only after it has had its turn, which may change them."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _within(child)
