"""Widgets with no Layout or Style. Each of those is a widget too, and costs more than the one it dresses."""

import ipywidgets
import traitlets


class Bare(ipywidgets.DOMWidget):
    """Its looks are in a stylesheet. `parts.set_visible` gives it a layout when it is first hidden."""

    layout = traitlets.Any(None, allow_none=True).tag(sync=True, **ipywidgets.widget_serialization)
    style = traitlets.Any(None, allow_none=True).tag(sync=True, **ipywidgets.widget_serialization)


class BareBox(Bare, ipywidgets.Box):
    pass


class BareButton(Bare, ipywidgets.Button):
    pass


class BareHTML(Bare, ipywidgets.HTML):
    pass
