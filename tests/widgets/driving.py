"""Working a widget without a browser, the way its front end would."""

from unittest import mock

import ipywidgets

from muppetnb.engine import art as boards
from muppetnb.widgets.browser import send_page_script
from muppetnb.widgets.painter import SHARPNESS
from muppetnb.widgets.parts import is_visible


def on_show(widget):
    if is_visible(widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from on_show(child)


def find(panel, label):
    [widget] = [widget for widget in on_show(panel) if getattr(widget, "description", None) == label]
    return widget


def press(panel, *labels):
    for label in labels:
        find(panel, label).click()
    assert panel.error.text == ""


def fill(panel, **values):
    for label, value in values.items():
        field = find(panel, label.replace("_", " "))
        is_a_label = value in getattr(field, "_options_labels", ())
        if hasattr(field, "type_in"):
            field.type_in(value)
        else:
            setattr(field, "label" if is_a_label else "value", value)


def peek_at_cards(table, shown=True):
    find(table, f"Show {table.game.words.player(table.game.turn)}'s cards").value = shown


def _sent_on_pressing(panel, label):
    with mock.patch.object(find(panel, label), "send") as send:
        press(panel, label)
    return send.call_args.args


def copied(panel, label):
    """The text that this button puts on the clipboard, or None if it is refused."""
    return _sent_on_pressing(panel, label)[0].get("text")


def downloaded(panel, label):
    """(file name, bytes), or None if it is refused."""
    message, buffers = _sent_on_pressing(panel, label)
    return (message["name"], buffers[0]) if buffers else None


def upload(panel, label, files):
    """Choose these files, a dict of name: bytes."""
    button = find(panel, label)
    for number, (name, content) in enumerate(files.items()):
        buffers = [memoryview(content)] if len(content) <= button.max_bytes else []
        message = {"name": name, "size": len(content), "number": number, "of": len(files)}
        button._handle_custom_msg(message, buffers)
    assert panel.error.text == ""


def choices(table):
    [box] = [widget for widget in on_show(table) if "mnb-choices" in widget._dom_classes]
    return [button.description for button in on_show(box) if button is not box]


def words(panel):
    shown = [widget for widget in on_show(panel) if isinstance(widget, ipywidgets.HTML)]
    return " ".join(widget.value for widget in shown)


def click_at(table, x, y):
    event = {"event": "mouse_down", "x": x * SHARPNESS, "y": y * SHARPNESS}
    table.view.canvas._handle_custom_msg(event, [])
    assert table.error.text == ""


def click(table, *spaces):
    for space in spaces:
        click_at(table, *boards.centre(table.game.board, space))


def open_widgets():
    send_page_script()  # which stays open for good
    return len(ipywidgets.widget._instances)
