"""The page that `muppetnb app` shows: every game, the well jump and its questions, one at a time."""

from functools import partial

import ipywidgets

from muppetnb import jump_station
from muppetnb.course import plan
from muppetnb.language import tr
from muppetnb.markup import html
from muppetnb.pages.notebooks import Lesson
from muppetnb.pages.rooms import Room, Visits, game_rooms
from muppetnb.storage import Store
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, is_visible, row, set_class, set_visible, styled


def _jump_questions() -> ipywidgets.Box:
    """The start of lesson 2."""
    lesson = Lesson(plan(2), Store.here())
    steps = "guess", "first-roll", "two-rolls", "second-roll", "exact", "tree"
    return column(*map(lesson.show, steps))


def all_rooms() -> dict[str, Room]:
    return {
        **game_rooms(),
        "well-jump": Room(tr("The well jump"), jump_station),
        "questions": Room(tr("Work it out"), _jump_questions),
    }


class App(Panel):
    """A room is built when first entered, and stays as it was left. A visit starts where the last ended."""

    def __init__(self, store: Store | None = None) -> None:
        super().__init__()
        Store.use(store or Store.here())
        self._plan = all_rooms()
        self.rooms: dict[str, ipywidgets.Box] = {}
        self._doors = {
            name: self.button(room.title, partial(self.enter, name), "door")
            for name, room in self._plan.items()
        }
        self._visits = Visits(Store.here())
        self._floor = column(classes=["floor"])
        title = BareHTML(html("<h1>{{ tr('Games of chance') }}</h1>"))
        self.show(row(title, row(*self._doors.values()), classes=["marquee"]), self._floor)
        styled(self, "app")
        self.enter(self._visits.latest(self._plan) or next(iter(self._plan)))

    @property
    def whereabouts(self) -> tuple[str, ...]:
        return tuple(sorted(self.rooms, key=lambda name: is_visible(self.rooms[name])))

    def return_to(self, *names: str) -> None:
        for name in names:
            self.enter(name)

    def enter(self, name: str) -> None:
        if name not in self.rooms:
            self.rooms[name] = self._plan[name].build()
        self._visits.note(name)
        for other, room in self.rooms.items():
            set_visible(room, other == name)
            set_class(self._doors[other], "mod-active", other == name)
        self._floor.children = list(self.rooms.values())
