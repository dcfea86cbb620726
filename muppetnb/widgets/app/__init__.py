"""The page that `muppetnb app` shows: both games, the well jump and its questions, one at a time."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from muppetnb.game import FraggleRock, MuppetShow
from muppetnb.lessons.course import plan
from muppetnb.widgets.classroom import Lesson
from muppetnb.widgets.lab import jump_station
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import asset, column, row, set_class, set_visible, styled
from muppetnb.widgets.play import play


def _jump_questions() -> ipywidgets.Box:
    """The start of lesson 2, kept nowhere, so that each visitor starts afresh."""
    lesson = Lesson(plan(2))
    return column(*map(lesson.show, ("guess", "first-roll", "second-roll", "exact", "tree")))


ROOMS: dict[str, Callable[[], ipywidgets.Box]] = {
    "The Muppet Show": lambda: play(MuppetShow()),
    "Fraggle Rock": lambda: play(FraggleRock()),
    "The well jump": jump_station,
    "Work it out": _jump_questions,
}


class App(Panel):
    """A room is built when it is first entered, and stays as it was left."""

    def __init__(self) -> None:
        super().__init__()
        self.rooms: dict[str, ipywidgets.Box] = {}
        self._doors = {name: self.button(name, partial(self.enter, name), "door") for name in ROOMS}
        self._floor = column(classes=["floor"])
        title = ipywidgets.HTML(f"<style>{asset('app/app.css')}</style><h1>Games of chance</h1>")
        self.show(row(title, row(*self._doors.values()), classes=["marquee"]), self._floor)
        styled(self, "app")
        self.enter(next(iter(ROOMS)))

    def enter(self, name: str) -> None:
        if name not in self.rooms:
            self.rooms[name] = ROOMS[name]()
        for other, room in self.rooms.items():
            set_visible(room, other == name)
            set_class(self._doors[other], "mod-active", other == name)
        self._floor.children = list(self.rooms.values())
