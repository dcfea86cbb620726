"""Reading and pressing the sheets of a teacher's page, without a browser."""

import re
from html import unescape

from muppetnb.pages.markbook.tab import act as data_act
from muppetnb.widgets.live_sheet import LiveSheet
from tests.widgets.driving import on_show, words


def sheets(page):
    page.catch_up()
    assert [each.error.value for each in on_show(page) if hasattr(each, "error") and each.error.text] == []
    return [each for each in on_show(page) if isinstance(each, LiveSheet)]


def seen(page):
    """All that is on show after the next poll, without the pictures' bytes."""
    return re.sub(r'base64,[^"]*', "", " ".join(each.drawing for each in sheets(page)) + words(page))


def act(page, *parts):
    wanted = data_act(*parts)
    sheet = next(each for each in sheets(page) if f'data-act="{wanted}"' in each.drawing)
    sheet.receive({"act": wanted}, [])


def tap(page, label, after=""):
    """Press the first button on a sheet that has this text or label, and comes after some words."""
    for sheet in sheets(page):
        buttons = re.findall(
            r'<button([^>]*data-act="([^"]*)"[^>]*)>(.*?)</button>', _after(sheet, after), re.S
        )
        for attributes, wanted, text in buttons:
            if label == unescape(text) or f'aria-label="{label}"' in unescape(attributes):
                return sheet.receive({"act": wanted}, [])
    raise AssertionError(f"No button is called {label!r}.")


def states(page, number):
    """Each pupil's cell for one question, in words."""
    return dict(re.findall(rf'aria-label="([^"]+), question {number}: ([^"]+)"', seen(page)))


def _after(sheet, text):
    return sheet.drawing.partition(text)[2] if text else sheet.drawing
