"""What the teacher calls the lessons, and the rooms that a pupil may be in."""

from muppetnb.classes import LiveClass
from muppetnb.pages.pupil.page import LESSON, LESSONS
from muppetnb.pages.rooms import Visits, game_rooms
from muppetnb.reports.markbook import Markbook

_ROOMS = {LESSONS: "the list of lessons", "tables": "a game with others"}


def lesson_title(live: LiveClass, book: Markbook, lesson: str) -> str:
    """An own lesson that has not been read yet goes by its file."""
    plan = book.plans.get(lesson)
    return plan.full_title if plan else live.pacing.own_lessons[lesson].file


def room_instead_of(live: LiveClass, lesson: str, pupil: str) -> str:
    """As the end of "She is in ...". Empty if she is in this lesson."""
    room = Visits(live.store_of(pupil)).last
    if room in (None, LESSON + lesson):
        return ""
    if room in (games := game_rooms()):
        return games[room].title
    return _ROOMS.get(room or "") or str(room).replace(LESSON, "lesson ")
