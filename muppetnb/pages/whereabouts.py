"""What a page hands to the one that takes its place in another language: all that no store holds.

Whatever is typed, ticked or chosen goes by itself. For more than that, a panel has `whereabouts`, a tuple
with no words in it, which its `return_to` takes. A panel may also have:

- `kept_as`, which tells it from others of its class, so that nothing goes to the wrong pupil or step.
  With None, nothing in it is handed on.
- `keeps_own_inputs`, if what is in it is not to be touched.

An input that writes to a store as it changes is `self_storing`, or its old value would be written again.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import ipywidgets
import traitlets

from muppetnb.widgets.panel import Panel

InputT = TypeVar("InputT")
WayThere = tuple[object, ...]
Places = dict[WayThere, tuple[Any, ...]]

_CHOICES = (
    ipywidgets.Checkbox,
    ipywidgets.DatePicker,
    ipywidgets.Dropdown,
    ipywidgets.RadioButtons,
    ipywidgets.ToggleButton,
)


def self_storing(box: InputT) -> InputT:
    setattr(box, "stores_itself", True)  # noqa: B010
    return box


def whereabouts_in(page: Panel) -> Places:
    kept = {}
    for place, each in _within(page, ()):
        if hasattr(each, "return_to"):
            kept[place] = each.whereabouts
        elif isinstance(each, _CHOICES):
            kept[place] = each.value, True
        elif getattr(each, "role", "") == "typed":
            kept[place] = each.value, each.value == getattr(each, "last_typed", None)
    return kept


def bring_back(page: Panel, kept: Places) -> None:
    for place, each in _within(page, ()):
        if place in kept and hasattr(each, "return_to"):
            each.guard(each.return_to)(*kept[place])
        elif place in kept and not getattr(each, "disabled", False):
            _fill(each, *kept[place])


def _fill(box: Any, value: object, is_hers: bool) -> None:
    """A text that she didn't type is ours or is stored, and the new page has it in its own language."""
    if is_hers and hasattr(box, "type_in"):
        box.type_in(value)
    elif is_hers or not box.value:
        with suppress(traitlets.TraitError):  # a menu no longer has it
            box.value = value


def _within(panel: Any, above: WayThere) -> Iterator[tuple[WayThere, Any]]:
    """What a panel holds is looked at only after it has had its turn, which may change that."""
    if (key := _key(panel))[1] is None:
        return
    yield (place := (*above, key)), panel
    if not getattr(panel, "keeps_own_inputs", False):
        keys = Counter(_key(each) for _, each in _parts(panel, place) if isinstance(each, Panel))
        for at, each in _parts(panel, place):
            if isinstance(each, Panel):
                if keys[_key(each)] <= 1:
                    yield from _within(each, place)
            elif not hasattr(each, "stores_itself"):
                yield (*at, type(each)), each


def _parts(box: ipywidgets.Widget, place: WayThere) -> Iterator[tuple[WayThere, Any]]:
    """Down to the next panels."""
    for number, child in enumerate(getattr(box, "children", ())):
        yield (*place, number), child
        if not isinstance(child, Panel):
            yield from _parts(child, (*place, number))


def _key(panel: Panel) -> tuple[type, object]:
    return type(panel), getattr(panel, "kept_as", ())
