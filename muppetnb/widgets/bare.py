"""Widgets with no Layout or Style. Each of those is a widget too, and costs more than the one it dresses."""

from functools import cache

import ipywidgets
import traitlets


class DisplayLayout(ipywidgets.Layout):
    """It sends `display`, and leaves the other forty properties to the browser."""

    @traitlets.default("keys")
    def _keys_sent(self) -> list[str]:
        return [*_synced(ipywidgets.Widget), "display"]


class Bare(ipywidgets.DOMWidget):
    """Its looks are in a stylesheet. `parts.set_visible` gives it a layout when it is first hidden."""

    layout = traitlets.Any(None, allow_none=True).tag(sync=True, **ipywidgets.widget_serialization)
    style = traitlets.Any(None, allow_none=True).tag(sync=True, **ipywidgets.widget_serialization)

    @traitlets.default("keys")
    def _keys_sent(self) -> list[str]:
        return list(_synced(type(self)))  # type: ignore[arg-type]


@cache
def _synced(kind: type[ipywidgets.Widget]) -> tuple[str, ...]:
    """ipywidgets searches for them again for each widget, which is a fifth of the cost of making one."""
    return tuple(kind.class_trait_names(sync=True))


class BareBox(Bare, ipywidgets.Box):
    pass


class BareButton(Bare, ipywidgets.Button):
    pass


class BareCheckbox(Bare, ipywidgets.Checkbox):
    pass


class BareDropdown(Bare, ipywidgets.Dropdown):
    pass


class BareHTML(Bare, ipywidgets.HTML):
    pass


def drop_callbacks(widget: ipywidgets.Widget | None) -> None:
    """They tie a closed widget and its panel in a knot, which only a full collection would free."""
    for held in (*vars(widget).values(), *widget._trait_values.values()) if widget else ():
        if isinstance(held, ipywidgets.CallbackDispatcher):
            held.callbacks = []
