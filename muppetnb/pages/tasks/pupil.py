"""The rooms that tasks give a device: the list of them, each one, and what has come back."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from time import time

import ipywidgets

from muppetnb.classes import LiveClass
from muppetnb.classes.homework import Homework, needs_a_file
from muppetnb.classes.pupil_store import LESSON_TOPIC, ONLY_WORK
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.sittings import WHOLE
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal, SaveError
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import N_, NC_, current_language, tr
from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.pages.pupil.lesson_rooms import BROKEN, PacedLesson
from muppetnb.pages.tasks.sitting import FrontPage, SittingPanel
from muppetnb.reports.papers import marked_parts, score_of
from muppetnb.reports.task_results import TaskResults, TaskRow, TaskState, day, goal_of, pages_of
from muppetnb.storage import Store
from muppetnb.text import listed
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, heading, row, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton
from muppetnb.work.entries import LessonEntry, Revealed

TASK, BACK, AGAIN = "task/", "back/", "again/"
NOT_ALONE = N_("Marks are shown only to somebody who is alone on a device.")

_TO_DO, _BACK, _DONE = NC_("tasks", "To do"), NC_("tasks", "Handed back"), NC_("tasks", "Done")

Rooms = dict[str, Callable[[], ipywidgets.Box]]


class DeviceTasks:
    """The tasks of whoever is on a device. `enter` opens a room by its name."""

    def __init__(self, live: LiveClass, device: str, enter: Callable[[str], object]) -> None:
        self.live, self._device, self.enter = live, device, enter
        self._seated: tuple[object, dict[Pupil, list[str]]] = None, {}

    @property
    def book(self) -> TaskBook:
        return TaskBook.of(self.live)

    @property
    def seated(self) -> dict[Pupil, list[str]]:
        """Each pupil with her ids. That with which she sat down is first, so what she does stays with it."""
        register = ClassRecord.of(self.live).register
        if self._seated[0] is not register:
            holders, found = {each: register.code_holders(each) for each in register.signing_in}, {}
            for seat in reversed(register.roster.seats.get(self._device, ())):
                for pupil in (each for each in holders if seat.pupil in holders[each]):
                    found[pupil] = list(dict.fromkeys([seat.pupil, *holders[pupil]]))
            self._seated = register, dict(reversed(found.items()))
        return self._seated[1]

    @property
    def is_alone(self) -> bool:
        return len(self.live.roster.on(self._device)) == 1

    @property
    def sitting(self) -> Task | None:
        """The test that somebody here has started and not finished."""
        seated = self.seated.values() if self.book.list.tasks else ()
        return next(filter(None, map(self.book.being_sat, seated)), None)

    @property
    def is_free_to_ask(self) -> bool:
        return not self.book.list.tasks or all(map(self.book.is_free_to_ask, self.seated.values()))

    @property
    def has_work_back(self) -> bool:
        return any(self.book.sitting(task, ids).back_at for task, _, ids in self._set())

    def waiting_tests(self) -> list[str]:
        """The rooms of the tests that somebody here may start."""
        tests = (each for each in self.book.list.tasks.values() if each.id in self.book.list.open_tests)
        return [
            TASK + t.id for t in tests if any(self.book.may_start(t, ids) for ids in self.seated.values())
        ]

    def newest(self) -> int:
        """When something was last set for them, or handed back."""
        return max(
            (self.book.sitting(task, ids).back_at or task.at for task, _, ids in self._set()), default=0
        )

    def rooms(self) -> Rooms:
        rooms: Rooms = {}
        for task, pupil, ids in self._set():
            sitting = self.book.sitting(task, ids)
            if sitting.back_at and self.is_alone:
                rooms[BACK + task.id] = partial(self._returned, task, pupil)
                rooms[AGAIN + task.id] = partial(self._practice_again, task, pupil)
            elif self.book.is_under_way(task, sitting) or self.book.may_start(task, ids):
                rooms[TASK + task.id] = partial(self._test, task, ids)
            elif task.was_set and not (task.is_test or sitting.back_at):
                rooms.setdefault(TASK + task.id, partial(self._assignment, task, ids))
        return rooms

    def facts(self, room: str | None) -> object:
        """A room is built again when these change. None stands for the list."""
        if room is None:
            sittings = [self.book.sitting(task, ids) for task, _, ids in self._set()]
            return sittings and (self.book.list, sittings, list(self.rooms()), self._marks)
        for task, _, ids in self._set():
            sitting = self.book.sitting(task, ids)
            if room == BACK + task.id:
                return sitting, self._marks
            if room == TASK + task.id and task.is_test:
                return (
                    sitting.account,
                    sitting.begun,
                    sitting.extra_minutes if sitting.begun is None else None,
                )
        return None

    @property
    def _marks(self) -> object:
        return ClassRecord.of(self.live).contents

    def rows(self) -> Iterator[TaskRow]:
        """One for each task, the latest first."""
        for task, pupil in reversed({task.id: (task, pupil) for task, pupil, _ in self._set()}.values()):
            try:
                yield self._row(task, pupil)
            except Refusal as refusal:  # it may quote an answer
                logging.getLogger(__name__).error("%s", refusal)

    def _set(self) -> Iterator[tuple[Task, Pupil, list[str]]]:
        for task in self.book.list.tasks.values():
            yield from (
                (task, pupil, ids) for pupil, ids in self.seated.items() if self.book.is_for(task, ids)
            )

    def _row(self, task: Task, pupil: Pupil) -> TaskRow:
        results = self.live.store.shared(
            (TaskResults, current_language()), lambda: TaskResults(ClassRecord.of(self.live), self.live.plan)
        )
        return results.rows(task, [pupil])[0]

    def _test(self, task: Task, ids: list[str]) -> ipywidgets.Box:
        def start() -> None:
            try:
                self.book.paper(task, ids)
            except Refusal as refusal:
                if isinstance(refusal, SaveError) or not task.lesson:
                    raise
                logging.getLogger(__name__).error("%s", refusal)  # it may quote an answer
                raise Refusal(tr(BROKEN)) from None
            self.book.start(task, ids)
            self.enter(TASK + task.id)

        sitting = self.book.sitting(task, ids)
        if self.is_alone and sitting.begun is not None:
            return SittingPanel(
                self.book,
                task,
                lambda: next(iter(self.seated.values()), ids),
                partial(self.enter, TASK + task.id),
            )
        return FrontPage(self.book, task, sitting, start if self.is_alone else None)

    def _assignment(self, task: Task, ids: list[str]) -> ipywidgets.Box:
        if task.lesson:
            return PacedLesson(
                self.live, task.lesson, self.live.roster.on(self._device)[1:], partial(pages_of, task)
            )
        return PracticePanel(Store.here(), desk=False, goal=goal_of(task, self.book.sitting(task, ids)))

    def _returned(self, task: Task, pupil: Pupil) -> ipywidgets.Box:
        result = self._row(task, pupil)
        if not task.is_test:  # or she could copy a solution in, and have the mark
            topic = LESSON_TOPIC + (task.lesson or PRACTICE.id)
            journal = Store.here().journal(topic, LessonEntry, ONLY_WORK)
            seen = {each.step for each in journal.entries if isinstance(each, Revealed)}
            questions = filter(None, (each.posed.question for each in result.parts if each.is_missed))
            journal.add(*(Revealed(each.key) for each in questions if each.key not in seen))
        return ReturnedWork(self, result)

    def _practice_again(self, task: Task, pupil: Pupil) -> ipywidgets.Box:
        return PracticePanel(Store.here(), self._row(task, pupil).missed_skills or tuple(SKILLS), desk=False)


class TaskLines(Panel):
    """What is to do, and what has come back. Partners are shown nothing of how either has done."""

    def __init__(self, tasks: DeviceTasks) -> None:
        super().__init__(tasks.live.lock)
        self._tasks, rooms = tasks, tasks.rooms()
        groups: dict[str, list[ipywidgets.Widget]] = {_TO_DO: [], _BACK: [], _DONE: []}
        for result in sorted(tasks.rows(), key=lambda each: each.task.due or float("inf")):
            task, is_done = result.task, result.state.is_finished and tasks.is_alone
            if BACK + task.id in rooms:
                groups[_BACK].append(self._line(task, BACK, score_of(result)))
            elif TASK + task.id in rooms:
                groups[_DONE if is_done else _TO_DO].append(self._line(task, TASK, *self._progress(result)))
            elif is_done and task.is_test:
                groups[_DONE].append(row(Words(title_of(task)), Words(tr("Your teacher has it."), "aside")))
        if not tasks.is_alone and tasks.has_work_back:
            groups[_BACK] = [Words(tr(NOT_ALONE), "aside")]
        lists = [
            (heading(tr(name)), column(*lines, classes=["lesson-list"]))
            for name, lines in groups.items()
            if lines
        ]
        self.show(*(widget for each in lists for widget in each))

    def _line(self, task: Task, room: str, *remarks: str | ipywidgets.Widget) -> ipywidgets.Box:
        door = self.button(title_of(task), partial(self._tasks.enter, room + task.id))
        return row(door, *(Words(each, "aside") if isinstance(each, str) else each for each in remarks))

    def _progress(self, result: TaskRow) -> Iterator[str | ipywidgets.Widget]:
        task = result.task
        if task.is_test:
            yield tr("A test")
            return
        if task.due and not result.state.is_finished:
            yield (
                tr("Due {day}.", day=day(task.due))
                if time() * 1000 <= task.due
                else tr("It was due {day}.", day=day(task.due))
            )
        if self._tasks.is_alone:
            yield tr("{done} of {count} done.", done=result.done, count=result.to_do)
            if result.state in (TaskState.NOT_BEGUN, TaskState.BEGUN):
                label = (
                    tr("Copy a link for home") if self._tasks.book.list.site else tr("Copy a code for home")
                )
                yield CopyButton(self, label, partial(self._link, result), "small", "for-home")
                if task.lesson and needs_a_file(self._tasks.live.plan(task.lesson)):
                    label = tr("Download it as a file")
                    yield DownloadButton(
                        self, label, lambda: self._homework(result).file, "small", "for-home"
                    )

    def _homework(self, result: TaskRow) -> Homework:
        plan = self._tasks.live.plan(result.task.lesson) if result.task.lesson else None
        return Homework.of(result.task, plan, result.sitting.skills, result.pupil.id, result.pupil.name)

    def _link(self, result: TaskRow) -> str:
        homework = self._homework(result)
        return homework.link(self._tasks.book.list.site) or homework.code


class ReturnedWork(Panel):
    """Her marks, her teacher's comments and the worked solutions."""

    def __init__(self, tasks: DeviceTasks, result: TaskRow) -> None:
        super().__init__(tasks.live.lock)
        task, said = result.task, result.sitting.marks.get(WHOLE)
        top = [row(heading(title_of(task)), Words(score_of(result), "time-left"), classes=["sitting-top"])]
        if said and said.comment:
            top.append(Words(tr("Teacher's comment: {comment}", comment=said.comment), "callout"))
        if skills := result.missed_skills:
            again = self.button(
                tr("Practise what I missed"), partial(tasks.enter, AGAIN + task.id), "primary"
            )
            top.append(row(again, Words(listed(tr(SKILLS[each]) for each in skills), "quiet")))
        self.show(*top, BareHTML("".join(marked_parts(result, tasks.book).values())))
        styled(self, "sitting")
