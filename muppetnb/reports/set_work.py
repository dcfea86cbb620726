"""What a teacher does with assignments and tests: setting, printing, marking and handing back."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from itertools import chain

from msgspec.structs import replace

from muppetnb.classes import papers, sittings
from muppetnb.classes.changes import Marked
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.results.counts import read_mark
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.task_titles import MAX_TITLE, usual_title
from muppetnb.classes.tasks import QuestionPattern, Task, TaskChanged
from muppetnb.errors import Refusal
from muppetnb.exercises.choosing import checked_skills
from muppetnb.exercises.sheets import FIRST_TEST, end_test
from muppetnb.exercises.variants import checked_level
from muppetnb.language import ENGLISH, speaking, tr, trn
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.reports.markbook import MAX_COMMENT, Markbook
from muppetnb.reports.task_results import TaskRow
from muppetnb.storage import stable_id
from muppetnb.text import quoted
from muppetnb.work.names import UniqueNames

WEAKEST = 3
MAX_TARGET = 100
MAX_MINUTES = 300


def whole_number(typed: object, least: int, most: int, what: str) -> int:
    if not (re.fullmatch("[0-9]{1,4}", text := str(typed).strip()) and least <= int(text) <= most):
        raise Refusal(
            tr(
                "For {what}, type a whole number from {least} to {most}, not {typed}.",
                what=what,
                least=least,
                most=most,
                typed=quoted(typed),
            )
        )
    return int(text)


def end_of(day: date | None) -> int:
    if day and not 2000 < day.year < 2200:
        raise Refusal(tr("The year {year} can't be right. Choose the date again.", year=day.year))
    return int(datetime.combine(day, time.max).timestamp() * 1000) if day else 0


def date_of(moment: int) -> date | None:
    return date.fromtimestamp(moment / 1000) if moment else None


class WorkSetter:
    """Pupils are given by their ids or their names. With none, a task is for the whole class."""

    def __init__(self, book: Markbook) -> None:
        self.book = book

    @property
    def tasks(self) -> TaskBook:
        return self.book.tasks.book

    def assign_lesson(
        self,
        plan: LessonPlan,
        pages: tuple[int, int] | None = None,
        *,
        due: date | None = None,
        pupils: Sequence[str] = (),
        title: str = "",
    ) -> Task:
        on_them = plan.pages[pages[0] : pages[1] + 1] if pages else plan.pages
        keys = tuple(step.key for page in on_them for step in page.steps if isinstance(step, Question))
        if not keys:
            raise Refusal(tr("There is no question on those pages, so nobody could finish them."))
        self.book.learn(plan)
        task = Task(title=title, lesson=plan.id, pages=pages, questions=keys, due=end_of(due))
        return self._set(task, pupils)

    def assign_skills(
        self,
        skills: Iterable[str] | None,
        level: int | None = None,
        target: object = 10,
        *,
        due: date | None = None,
        pupils: Sequence[str] = (),
        title: str = "",
    ) -> Task:
        """With None for `skills`, each pupil gets her weakest three, as they are now."""
        usual = self._weakest(self.book.register.pupils) if skills is None else checked_skills(skills)
        task = Task(
            title=title,
            skills=tuple(usual),
            level=None if level is None else checked_level(level),
            target=whole_number(target, 1, MAX_TARGET, tr("the target")),
            is_personal=skills is None,
            due=end_of(due),
        )
        task = self._set(task, pupils)
        for row in self.book.tasks.rows(task) if skills is None else ():
            self._note(row, sittings.SkillsChosen(task.id, tuple(self._weakest([row.pupil], usual))))
        return task

    def test_on_skills(
        self,
        skills: Iterable[str],
        level: int | None = None,
        questions: int | None = None,
        *,
        minutes: int = 0,
        pupils: Sequence[str] = (),
        title: str = "",
    ) -> Task:
        [asked] = end_test(
            chosen := checked_skills(skills), level, questions=questions, versions=1
        ).versions.values()
        parts = (part.asked for n, each in enumerate(asked, 1) for part in papers.exercise_parts(each, n))
        task = Task(
            title=title,
            is_test=True,
            skills=tuple(chosen),
            minutes=minutes,
            patterns=tuple(QuestionPattern(each.skill, each.level, each.template) for each in asked),
            worth={each.label: each.marks for each in parts},
        )
        return self._set(task, pupils)

    def test_on_lesson(
        self,
        plan: LessonPlan,
        pages: tuple[int, int] | None = None,
        *,
        minutes: int = 0,
        pupils: Sequence[str] = (),
        title: str = "",
    ) -> Task:
        if not (worth := {each.asked.label: each.asked.marks for each in papers.lesson_parts(plan, pages)}):
            raise Refusal(tr("There is no question with marks on those pages."))
        assert plan.source
        self.book.learn(plan)
        task = Task(title=title, is_test=True, minutes=minutes, worth=worth)
        return self._set(replace(task, lesson=plan.id, pages=pages, text=plan.source.text), pupils)

    def withdraw(self, task: Task, is_withdrawn: bool = True) -> None:
        """It leaves the pupils' pages and the marks. Nothing is deleted."""
        if task.is_test:
            self.tasks.set_open(task, False)
        self.tasks.add(TaskChanged(task.id, is_withdrawn=is_withdrawn))

    def posed(self, row: TaskRow) -> Sequence[papers.PosedPart]:
        return self.tasks.posed(row.task, self.settled(row))

    def settled(self, row: TaskRow) -> Sequence[str]:
        """Her ids. A pupil who is known only by her signature gets a record, so that her folder is hers."""
        self._id_of(row.pupil.id)
        return row.ids

    def mark(self, row: TaskRow, label: str, mark: float | str | None, comment: str = "") -> None:
        """For the answer that the row has. With no mark, the computer's stands."""
        if len(comment) > MAX_COMMENT:
            raise Refusal(tr("A comment can have {most:,} characters at most.", most=MAX_COMMENT))
        checked, _ = row.given(label)
        try:
            checked = _checked_mark(row, label, mark)
        finally:  # a mark that is refused must not cost the comment
            self._keep_mark(row, label, checked, comment.strip())

    def _keep_mark(self, row: TaskRow, label: str, mark: float | None, comment: str) -> None:
        """An assignment's goes with its lesson's marks, so that the two never disagree."""
        if row.task.is_test:
            self.tasks.paper(row.task, self.settled(row))
        elif (part := row.part(label)) and (question := part.posed.question) and (attempt := part.attempt):
            given = Marked(
                (), row.task.lesson, question.key, attempt.to_mark, mark, comment, was_right=attempt.right
            )
            return self.book.note_mark(self.book.register.find(row.pupil.id), given)
        self._note(row, sittings.MarkGiven(row.task.id, label, row.sitting.typed(label), mark, comment))

    def mark_paper(self, row: TaskRow, typed: str) -> None:
        """A mark for each question in turn, with spaces between. A dash leaves one as it is."""
        labels, marks = list(row.task.worth), typed.split()
        if len(marks) != len(labels):
            raise Refusal(
                trn(
                    "Type {n} mark. That was {typed}.",
                    "Type {n} marks with spaces between them. That was {typed}.",
                    len(labels),
                    typed=len(marks),
                )
            )
        pairs = zip(labels, marks, strict=True)
        checked = {label: _checked_mark(row, label, mark) for label, mark in pairs if mark != "-"}
        for label, mark in checked.items():
            self.mark(row, label, mark, row.given(label)[1])

    def hand_back(self, rows: Iterable[TaskRow], is_back: bool = True) -> None:
        for row in rows:
            if row.can_go_back if is_back else row.sitting.back_at:
                self._note(row, sittings.HandedBack(row.task.id, is_back))
        self.tasks.add()  # which tells the pupils' pages

    def hand_back_lesson(self, plan: LessonPlan) -> int:
        """To all who have begun it. Returns how many now have it."""
        with speaking(ENGLISH):
            title = plan.as_written().full_title
        task = Task(id=stable_id("lesson", plan.id), title=title, lesson=plan.id, was_set=False)
        self.tasks.add(task, TaskChanged(task.id, is_withdrawn=False))
        self.hand_back(self.book.tasks.rows(task))
        return sum(bool(row.sitting.back_at) for row in self.book.tasks.rows(task))

    def _note(self, row: TaskRow, entry: sittings.SittingEntry) -> None:
        self.tasks.note(self.tasks.sitting(row.task, self.settled(row)), entry)

    def _id_of(self, pupil: str) -> str:
        if not (found := self.book.register.find(pupil)).record:
            self.book.gather_work(found)
        return found.id

    def _set(self, task: Task, pupils: Sequence[str]) -> Task:
        lesson = self.book.plan(task.lesson).as_written().title if task.lesson else ""
        if len(title := task.title or usual_title(task, lesson)) > MAX_TITLE:
            raise Refusal(tr("A title can have {most} characters at most.", most=MAX_TITLE))
        titles = UniqueNames(each.title for each in self.tasks.list.tasks.values())
        self.book.keep_name()
        self.tasks.add(replace(task, title=titles.unique(title), pupils=tuple(map(self._id_of, pupils))))
        self.book.changes += 1
        return self.tasks.list.tasks[task.id]

    def _weakest(self, pupils: Sequence[Pupil], otherwise: Sequence[str] = FIRST_TEST) -> list[str]:
        """Of the skills that they have met. One miss in one try is less sure than five in six."""
        results, scores = self.book.results(), dict[str, tuple[int, int]]()
        for skill, score in chain.from_iterable(results.skills(each).items() for each in pupils):
            hits, tries = scores.get(skill, (1, 2))
            scores[skill] = hits + score.overall.hits, tries + score.overall.tries
        met = sorted(scores, key=lambda skill: scores[skill][0] / scores[skill][1])
        return list(dict.fromkeys([*met, *otherwise]))[:WEAKEST]


def _checked_mark(row: TaskRow, label: str, typed: float | str | None) -> int | float | None:
    if (mark := read_mark(typed)) is not None and mark > row.worth.get(label, 0):
        raise Refusal(
            tr(
                "Question {number} is out of {out_of}, so it can't have {mark}.",
                number=label,
                out_of=row.worth.get(label, 0),
                mark=mark,
            )
        )
    return mark
