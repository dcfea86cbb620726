"""Somebody in the app or a live class has no notebook, and is not on Binder."""

import re

import pytest

from muppetnb.classes import LiveClass
from muppetnb.course import plan
from muppetnb.pages.app import App, all_rooms
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.widgets.driving import fill, on_show, press, words


def mentions(panel):
    labels = " ".join(getattr(widget, "description", "") for widget in on_show(panel))
    text = re.sub(r"<style.*?</style>|<[^>]*>", " ", f"{labels} {words(panel)}", flags=re.DOTALL)
    return re.findall(r".{0,40}(?:notebook|binder).{0,40}", text, re.IGNORECASE)


def mentions_in_every_room(page, titles):
    found = []
    for title in titles:
        press(page, title)
        found += mentions(page)
        for table in [widget for widget in on_show(page) if hasattr(widget, "tabs")]:
            for tab in table.tabs.values():
                tab.click()
                found += mentions(page)
    return found


@pytest.fixture(autouse=True)
def visitor(tmp_path):
    Store.use(Store(Folder(tmp_path), "visitor-ann"))


def test_the_app():
    assert mentions_in_every_room(App(), [room.title for room in all_rooms().values()]) == []


def test_a_live_class(tmp_path):
    live = LiveClass(Folder(tmp_path), "8B")
    live.found()
    live.set_open(plan(2).id)
    page = PupilPage(live, "device")
    assert mentions(page) == []
    fill(page, Your_name_or_code="Ann")
    press(page, "Join")
    assert mentions_in_every_room(page, [*(room.title for room in page.rooms().values()), "Ann"]) == []

    press(page, "Lessons", plan(2).full_title)
    for number in range(len(page.room.view.screens)):
        page.room.view.turn_to(number)
        assert mentions(page) == []
