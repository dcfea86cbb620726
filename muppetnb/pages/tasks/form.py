"""The form on which a teacher sets an assignment or a test."""

from collections.abc import Callable
from datetime import date, timedelta

import ipywidgets

from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.library import LessonLibrary
from muppetnb.classes.papers import fits_a_test
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal
from muppetnb.exercises.sheets import MAX_QUESTIONS
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.screens import is_for_the_notebook
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.pages.markbook.tab import Chooser, ClassView, Tab, sheet_button
from muppetnb.reports.set_work import MAX_MINUTES, WorkSetter, whole_number
from muppetnb.text import listed
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

CHOSEN, WEAKEST = "*chosen", "*weakest"
_CHOICES = '<div class="mnb-choosing" role="group" aria-label="{{ label }}">{{ buttons | join }}</div>'
_LESSON_AS_A_TEST = N_(
    "Pupils get the questions with marks, and the text before them. Print it, to see that it tells no answer."
)


class TaskForm(Tab):
    """`done` is given the new task, or None."""

    def __init__(self, view: ClassView, is_test: bool, done: Callable[[Task | None], object]) -> None:
        self.is_test, self._done = is_test, done
        self._skills: list[str] = []
        self._pupils: list[str] = []
        self._library = LessonLibrary(ClassDirectory()).plans()
        self._paged: LessonPlan | None = None
        super().__init__(view)

    def lay_out(self) -> None:
        self._source = styled(Chooser(self, trc("what a task is about", "On")), "wide")
        self._level = Chooser(self, tr("Level"))
        self._first = Chooser(self, trc("first page", "From"))
        self._last = Chooser(self, trc("last page", "To"))
        self._for = Chooser(self, trc("whom a task is for", "For"))
        self._size = (
            TextBox(tr("Questions"), "", tr("one a skill, or 6"))
            if self.is_test
            else TextBox(tr("Right answers"), "10")
        )
        self._minutes = TextBox(tr("Minutes"), "", tr("no limit"))
        self._title = TextBox(tr("Title"), "", tr("if you want your own"))
        self._due = ipywidgets.DatePicker(
            description=tr("Due"), tooltip=tr("Due"), value=date.today() + timedelta(7)
        )
        self._skill_list = self.sheet(skill=self._pick_skill)
        self._pupil_list = self.sheet(pupil=self._pick_pupil)
        self._remark = Words("", "quiet")
        self._on_pages, self._on_skills = row(self._first, self._last), row(self._level, self._size)
        self.own(row(self._due, self._minutes))  # only one of them is shown
        parts = (
            Words(tr("A new test") if self.is_test else tr("A new assignment"), "heading"),
            *(self._source, self._skill_list, self._on_skills, self._on_pages, self._remark),
            *(row(self._for, self._minutes if self.is_test else self._due, self._title), self._pupil_list),
            self.notice,
            single_clicks(
                self.button(
                    tr("Set the test") if self.is_test else tr("Set the assignment"), self._set, "primary"
                ),
                self.button(tr("Cancel"), self._cancel),
            ),
        )
        self.show(column(*parts, classes=["note", "task-form"]))

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self._skills, self._pupils, self._source.value

    def return_to(self, skills: list[str], pupils: list[str], source: str) -> None:
        self._skills, self._pupils = skills, pupils
        self._source.offer([("", source)])
        self.draw()

    @property
    def _plans(self) -> dict[str, LessonPlan]:
        return self.view.book.plans | {
            k: v for k, v in self._library.items() if k not in self.view.book.plans
        }

    def draw(self) -> None:
        plans = self._plans
        weakest = [(tr("Each pupil's weakest three skills"), WEAKEST)] * (not self.is_test)
        lessons = [(plan.full_title, id) for id, plan in plans.items()]
        source = self._source.offer([(tr("Skills that I choose"), CHOSEN), *weakest, *lessons])
        rising = tr("Easy to hard") if self.is_test else tr("Each at her own")
        self._level.offer([(tr(name), str(number)) for number, name in LEVELS.items()], nothing=rising)
        some = self._for.offer([(tr("Some pupils"), "some")], nothing=tr("The whole class"))
        skills = [
            sheet_button(tr(name), "skill", id, is_on=id in self._skills) for id, name in SKILLS.items()
        ]
        pupils = [
            sheet_button(p.name, "pupil", p.id, is_on=p.id in self._pupils)
            for p in self.view.register.signing_in
        ]
        self._skill_list.drawing = (
            html(_CHOICES, label=tr("Skills"), buttons=skills) if source == CHOSEN else ""
        )
        self._pupil_list.drawing = html(_CHOICES, label=tr("Pupils"), buttons=pupils) if some else ""
        set_visible(self._on_skills, source not in plans)
        set_visible(self._on_pages, source in plans)
        self._remark.say("")
        if plan := plans.get(source):
            self._offer_pages(plan)

    def _offer_pages(self, plan: LessonPlan) -> None:
        pages = [
            (p.title or tr("The start"), str(at))
            for at, p in enumerate(plan.pages)
            if not is_for_the_notebook(p)
        ]
        is_new, self._paged = plan is not self._paged, plan
        self._first.offer(pages, pages[0][1] if is_new and pages else None)
        self._last.offer(pages, pages[-1][1] if is_new and pages else None)
        left_out = [label for label, each in plan.labelled if each.marks and not fits_a_test(each)]
        if self.is_test:
            missing = (
                tr("These can't be in a test, and are left out: {questions}.", questions=listed(left_out))
                if left_out
                else ""
            )
            self._remark.say(f"{tr(_LESSON_AS_A_TEST)} {missing}".strip())

    def _pick_skill(self, id: str) -> None:
        (self._skills.remove if id in self._skills else self._skills.append)(id)

    def _pick_pupil(self, id: str) -> None:
        (self._pupils.remove if id in self._pupils else self._pupils.append)(id)

    def _cancel(self) -> None:
        self._done(None)

    def _set(self) -> None:
        if self._for.value and not self._pupils:
            raise Refusal(tr("Press the names of the pupils whom it is for."))
        if self._source.value == CHOSEN and not self._skills:
            raise Refusal(tr("Press at least one skill."))
        if not self.is_test and self._due.value and self._due.value < date.today():
            raise Refusal(tr("That due date has passed. Choose another, or clear it."))
        self._done(self._test() if self.is_test else self._assignment())

    def _assignment(self) -> Task:
        setter, due, (pupils, title) = WorkSetter(self.view.book), self._due.value, self._addressed
        if plan := self._plans.get(self._source.value):
            return setter.assign_lesson(plan, self._pages, due=due, pupils=pupils, title=title)
        skills = self._skills if self._source.value == CHOSEN else None
        return setter.assign_skills(
            skills, self._chosen_level, self._size.value, due=due, pupils=pupils, title=title
        )

    def _test(self) -> Task:
        setter = WorkSetter(self.view.book)
        pupils, title = self._addressed
        limit = self._minutes.value.strip()
        minutes = whole_number(limit, 1, MAX_MINUTES, tr("the minutes")) if limit else 0
        if plan := self._plans.get(self._source.value):
            return setter.test_on_lesson(plan, self._pages, minutes=minutes, pupils=pupils, title=title)
        size, level = self._size.value.strip(), self._chosen_level
        questions = (
            whole_number(size, len(self._skills), MAX_QUESTIONS, tr("the questions")) if size else None
        )
        return setter.test_on_skills(
            self._skills, level, questions, minutes=minutes, pupils=pupils, title=title
        )

    @property
    def _addressed(self) -> tuple[list[str], str]:
        return self._pupils if self._for.value else [], self._title.value.strip()

    @property
    def _chosen_level(self) -> int | None:
        return int(self._level.value) if self._level.value else None

    @property
    def _pages(self) -> tuple[int, int] | None:
        """None for the whole lesson, which then takes in any page that is added to it."""
        if self._first.index == 0 and self._last.index == len(self._last.options) - 1:
            return None
        if (first := int(self._first.value or 0)) > (last := int(self._last.value or 0)):
            raise Refusal(tr("The first page can't come after the last."))
        return first, last
