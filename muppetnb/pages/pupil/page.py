"""What a pupil's device shows in a live class."""

import time
from functools import partial
from typing import Any

import ipywidgets
from markupsafe import Markup

from muppetnb.classes import LiveClass, Member
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.markup import html
from muppetnb.pages.asking.pupil import AskedPanel
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.pages.pupil.lesson_rooms import LessonList, PacedLesson
from muppetnb.pages.pupil.seating import CodeNotice, DevicePanel, Welcome
from muppetnb.pages.rooms import Room, Visits, game_rooms
from muppetnb.pages.tables import TableRoom
from muppetnb.pages.tasks.pupil import TASK, DeviceTasks, Rooms, TaskLines
from muppetnb.pages.tasks.sitting import SittingPanel
from muppetnb.storage import Store
from muppetnb.text import listed
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled

CHECK_SECONDS = 1
"""Between looks at the clock and at failed saves. Neither needs the disk."""
SECONDS_TO_FINISH_TYPING = 3
"""What was being typed as the class was paused is still kept."""
ASKING_FOR_A_PICTURE = ({"repaint": True}, {"event": "client_ready"})
LESSONS, DEVICE, LESSON = "lessons", "device", "lesson/"

_SIGN = '<div class="mnb-sign"><h2>{{ title }}</h2><p>{{ words }}</p></div>'
TEST_IS_OVER = N_("Your test is over, and your teacher has all your answers.")
UNSAVED = N_("{trouble} Tell your teacher, and keep this page open: your work is saved as soon as it can be.")


def ended() -> Markup:
    return html(_SIGN, title=tr("This class has ended"), words=tr("You can close this page."))


class PupilPage(Panel):
    """A pupil's page. Only the room on show exists, so one that she may not be in has no button to press."""

    def __init__(self, live: LiveClass, device: str) -> None:
        super().__init__(live.lock)
        self.live, self.device = live, device
        self.room: ipywidgets.Box | None = None
        self._rooms, self._tasks = self.rooms(), DeviceTasks(live, device, self.enter)
        self.sitting: Task | None = None
        """The test that she is sitting. All else is shut meanwhile."""
        self._task_rooms: Rooms = {}
        self._waiting_tests: list[str] = []
        self._wanted = LESSONS
        self._built_for: object = None
        self._seated: object = None
        self._told: list[Member] = []
        self._store = Store(None)
        self._visits = Visits(self._store)
        self._had_lessons, self._paused_at = True, 0.0
        self._lay_out()
        if live.exists:
            live.end_old_sign_ins()
        self.watch(live, "changes", self._refresh)
        self.guard(self._refresh)()  # a room that can't be built must not keep her out of the others
        self._poll()
        self.every(CHECK_SECONDS, self._poll)

    def rooms(self) -> dict[str, Room]:
        """The rooms that a pupil can open from the top bar. `Store.here()` is hers when one is built."""
        return {
            LESSONS: Room(tr("Lessons"), self._first_page),
            "practice": Room(tr("Practice"), lambda: PracticePanel(Store.here(), desk=False)),
            **game_rooms(),
            "tables": Room(tr("Play together"), lambda: TableRoom(self.live, self.device)),
        }

    @property
    def pupils(self) -> tuple[Member, ...]:
        return self.live.roster.on(self.device)

    @property
    def is_paused(self) -> bool:
        """A newcomer can still join."""
        return self.live.pacing.is_paused and bool(self.pupils)

    def enter(self, name: str) -> None:
        if self._held_in and name not in (DEVICE, self._held_in, *self._waiting_tests):
            raise Refusal(tr("Your teacher is keeping the class on this lesson for now."))
        self._wanted = name
        self.notice.say("")
        self._refresh()

    @property
    def kept_as(self) -> str:
        return str(self._seated)

    @property
    def whereabouts(self) -> tuple[str]:
        return (self._wanted,)

    def return_to(self, room: str) -> None:
        self._wanted = room
        self._refresh()

    def admits(self, content: dict[str, Any]) -> bool:
        """Asked before each of the browser's messages, so that none gets past a pause or an ended sign-in."""
        self.live.refresh()
        self.live.end_old_sign_ins()
        if self._tasks.sitting != self.sitting:  # she started it on another device, or her time is up
            self.guard(self._refresh)()
            return False
        if not self.is_paused or content in ASKING_FOR_A_PICTURE:
            return True
        return list(content) == ["typed"] and time.monotonic() < self._paused_at + SECONDS_TO_FINISH_TYPING

    def _lay_out(self) -> None:
        self._doors = {
            name: self.button(room.title, partial(self.enter, name), "door")
            for name, room in self._rooms.items()
        }
        self._names = self.button("", partial(self.enter, DEVICE), "door", "names")
        self._names.tooltip = tr("Add a partner, or sign out")
        self._codes = column(classes=["code-notices"])
        self._sign = styled(BareHTML(), "live")
        self._unsaved = Words("", "callout", "live")
        self._floor = column(classes=["floor"])
        self.asked = AskedPanel(self.live, self.device)
        title = BareHTML(html("<h1>{{ name }}</h1>", name=self.live.name))
        marquee = row(title, row(*self._doors.values(), classes=["doors"]), self._names, classes=["marquee"])
        self.show(marquee, self.notice, self._unsaved, self._codes, self._sign, self.asked, self._floor)
        styled(self, "app", "in-class")

    def _poll(self) -> None:
        self.live.end_old_sign_ins()
        self._tasks.book.tick()
        if self._tasks.sitting != self.sitting:
            self._refresh()
        elif isinstance(self.room, SittingPanel):
            self.room.catch_up()
        elif self._wanted in self._task_rooms or self._wanted == LESSONS:
            self._build()  # a mark, or her time, may have been changed
        if (trouble := self._store.save()) or self._unsaved.text:
            self._unsaved.say(trouble and tr(UNSAVED, trouble=trouble))
            if not trouble:
                self.live.sweep()  # she may have been deleted before her work was written

    def _first_page(self) -> LessonList:
        return LessonList(self.live, self.pupils[0].id, self._enter_lesson, TaskLines(self._tasks))

    def _enter_lesson(self, lesson: str) -> None:
        self.enter(LESSON + lesson)

    @property
    def _held_in(self) -> str | None:
        if self.sitting:
            return TASK + self.sitting.id
        return LESSON + hold.lesson if (hold := self.live.pacing.hold) and not self._waiting_tests else None

    @property
    def _lessons(self) -> list[str]:
        return [LESSON + lesson for lesson in self.live.pacing.open_lessons]

    def _refresh(self) -> None:
        pupils = self.pupils
        if self._seated != (seated := [(each.id, each.merged) for each in pupils]):
            self._seated = seated
            self._take_seats()
        self._follow_tasks()
        self._choose_room()
        if self.is_paused and not self._sign.value and self.room:
            self._paused_at = time.monotonic()
        paused = self.is_paused and html(_SIGN, title=tr("Paused"), words=tr("Look up! Your work is kept."))
        self._sign.value = (paused or "") if self.live.exists else ended()
        is_asked = self.asked.refresh(is_free=self._wanted != DEVICE and self._tasks.is_free_to_ask)
        set_visible(self.asked, is_asked and not self._sign.value)
        set_visible(self._floor, not (is_asked or self._sign.value))
        for name, door in self._doors.items():
            set_visible(door, pupils)
            set_class(
                door,
                "mod-active",
                name == (self._wanted if self._wanted in (*self._rooms, DEVICE) else LESSONS),
            )
            door.disabled = self.is_paused or is_asked or bool(self._held_in)
        self._names.description, self._names.disabled = listed(each.name for each in pupils), self.is_paused
        set_visible(self._names, pupils)
        self._show_codes()
        self._build()

    def _show_codes(self) -> None:
        roster = self.live.roster
        ids = {roster.leading_id(each.pupil) for each in roster.seats.get(self.device, ()) if each.shows_code}
        if self._told != (told := [each for each in self.pupils if each.id in ids]):
            self._told, earlier = told, self._codes.children
            self._codes.children = [CodeNotice(self.live, each) for each in told]
            for notice in earlier:
                notice.close()

    def _take_seats(self) -> None:
        """Somebody else is here now, so nothing of the last one's may stay."""
        wants_a_partner = isinstance(self.room, Welcome) and self.room.sharing.value
        self._close_room()
        self.live.sweep()
        self.notice.say("")
        self._store = self.live.store_on(self.device)
        self._visits = Visits(self._store)
        self.sitting, self._task_rooms, self._waiting_tests = None, self._tasks.rooms(), []
        last = self._visits.latest(self._open_rooms)
        self._wanted, self._had_lessons = last or LESSONS, bool(last and self._lessons)
        if self._tasks.newest() > self._visits.last_entered_at:  # there is news on her first page
            self._wanted, self._had_lessons = LESSONS, True
            self._visits.note(LESSONS, again=True)
        if wants_a_partner:
            self._wanted = DEVICE

    @property
    def _open_rooms(self) -> list[str]:
        return [*self._rooms, *self._lessons, *self._task_rooms]

    def _follow_tasks(self) -> None:
        """A test that has just been opened comes on show."""
        tasks, was_sitting, seen = self._tasks, self.sitting, self._waiting_tests
        tasks.book.tick()
        self.sitting = tasks.sitting
        self._task_rooms = tasks.rooms()
        self._waiting_tests = tasks.waiting_tests()
        if new := [each for each in self._waiting_tests if each not in seen]:
            self._wanted = new[-1]
        if was_sitting != self.sitting:
            self.notice.say("" if self.sitting else tr(TEST_IS_OVER))

    def _choose_room(self) -> None:
        lessons = self._lessons
        if self._held_in and self._wanted != DEVICE:
            self._wanted = self._held_in
        elif self._wanted == LESSONS and lessons and not self._had_lessons:
            self._wanted = lessons[-1]
        elif self._wanted not in (*self._open_rooms, DEVICE):
            self._wanted = LESSONS
        self._had_lessons = bool(lessons)
        if self._wanted != DEVICE:
            self._visits.note(self._wanted)

    def _build(self) -> None:
        shown = {LESSONS: self._lessons, DEVICE: [each.name for each in self.pupils]}.get(self._wanted)
        tasks = self._tasks.facts(None if self._wanted == LESSONS else self._wanted)
        wanted = (self._wanted, shown, tasks) if self.pupils else self.live.exists
        if wanted != self._built_for:
            self._close_room()
            self.room = self._new_room() if self.live.exists else None
            self._built_for, self._floor.children = wanted, [self.room] if self.room else []

    def _new_room(self) -> ipywidgets.Box:
        Store.use(self._store)
        if not self.pupils:
            return Welcome(self.live, self.device)
        if self._wanted == DEVICE:
            return DevicePanel(self.live, self.device, self._go_back)
        if self._wanted in self._lessons:
            return PacedLesson(self.live, self._wanted.removeprefix(LESSON), self.pupils[1:])
        return self._task_rooms.get(self._wanted, lambda: self._rooms[self._wanted].build())()

    def _go_back(self) -> None:
        self.enter(self._held_in or self._visits.latest(self._open_rooms) or LESSONS)

    def _close_room(self) -> None:
        room, self.room, self._built_for, self._floor.children = self.room, None, None, []
        if room:
            room.close()
