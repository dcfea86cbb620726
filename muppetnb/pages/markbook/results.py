"""The tabs that show results: by lesson, by question, by skill, and of one pupil."""

import ipywidgets

from muppetnb.classes.class_roll import ClassRoll
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE
from muppetnb.lessons.widgets.looks import lesson_title, offer, single_clicks
from muppetnb.pages.markbook import grids
from muppetnb.pages.markbook.tab import RollTab
from muppetnb.reports.exports import skills_met
from muppetnb.text import listed
from muppetnb.widgets.parts import Words, row, set_visible, styled

NOTHING_YET = 'Nothing yet. Work in a live class appears by itself, and codes go in under "Tally and codes".'


def lessons_begun(roll: ClassRoll) -> list[tuple[str, str]]:
    return [(lesson_title(roll.plans[id]), id) for id in roll.lessons]


class ByLessonTab(RollTab):
    def lay_out(self) -> None:
        self._about, self._grid = Words(), ipywidgets.HTML()
        self.show(self._about, self._grid)

    def draw(self, roll: ClassRoll) -> None:
        about = "Questions right in the end, out of those that check themselves."
        self._about.say(about if roll.lessons else NOTHING_YET)
        self._grid.value = grids.by_lesson(roll) if roll.rows else ""


class ByQuestionTab(RollTab):
    def lay_out(self) -> None:
        self._grid = ipywidgets.HTML()
        self._top = row(self.chooser("Lesson", "lesson"), ipywidgets.HTML(grids.key_to_signs()))
        self.show(self._top, self._grid)

    def draw(self, roll: ClassRoll) -> None:
        lesson = self.choose("lesson", lessons_begun(roll))
        set_visible(self._top, lesson)
        self._grid.value = grids.by_question(roll, lesson) if lesson else NOTHING_YET


class BySkillTab(RollTab):
    def lay_out(self) -> None:
        self._about, self._grid = Words(), ipywidgets.HTML()
        self.show(self._about, self._grid)

    def draw(self, roll: ClassRoll) -> None:
        about, skills = (
            "Right first time, out of the questions tried in lessons and practice.",
            skills_met(roll),
        )
        self._about.say(about if skills else NOTHING_YET)
        self._grid.value = grids.by_skill(roll) if skills else ""


class PupilTab(RollTab):
    def lay_out(self) -> None:
        self._source, self._work, self._skills = Words(), ipywidgets.HTML(), ipywidgets.HTML()
        self._owner = ipywidgets.Dropdown(description="If not, it belongs to")
        self._moving = single_clicks(self._source, self._owner, self.button("Move it", self._move, "small"))
        pupil, lesson = self.chooser("Pupil", "pupil"), self.chooser("Lesson", "lesson")
        self._top = row(pupil, self.button("Next pupil", self._next, "small"), lesson)
        self.show(self._top, styled(self._work, "portfolio-box"), self._skills, self._moving)

    def draw(self, roll: ClassRoll) -> None:
        name = self.choose("pupil", [(each.name, each.name) for each in roll.rows])
        set_visible(self._top, name)
        set_visible(self._moving, False)
        if not name:
            self._work.value, self._skills.value = NOTHING_YET, ""
            return
        pupil = roll.row(name)
        practice = [(PRACTICE.title, PRACTICE.id)] if pupil.parcels_in(PRACTICE.id) else []
        lesson = self.choose("lesson", [*lessons_begun(roll), *practice])
        parcels = pupil.parcels_in(lesson)
        self._work.value = "" if parcels else "No work here yet."
        if parcels and lesson != PRACTICE.id:
            self._work.value = grids.pupil_s_lesson(roll, pupil, lesson)
        self._skills.value = grids.pupil_s_skills(pupil)
        came = (f"{'live' if each.is_live else 'by code'} as {each.label}" for each in parcels)
        self._source.say(f"This came {listed(came)}. Is it {name}'s?")
        others = [(each.name, each.name) for each in roll.pupils if each is not pupil]
        offer(self._owner, [("Choose a pupil", ""), *others], self._owner.value)
        set_visible(self._moving, parcels and others)

    def _next(self) -> None:
        names = [each.name for each in self.book.roll.rows]
        if self.in_view.pupil in names:
            self.in_view.pupil = names[(names.index(self.in_view.pupil) + 1) % len(names)]
        self.refresh(even_if_unchanged=True)

    def _move(self) -> None:
        if not (owner := self._owner.value):
            raise Refusal("Choose whose it is first.")
        self.book.place(self.in_view.pupil, owner, lesson=self.in_view.lesson)
        self.in_view.pupil = owner
        self.refresh(even_if_unchanged=True)
