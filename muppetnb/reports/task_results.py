"""How each pupil stands in each assignment and test. The teacher's pages and the pupil's both read this."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from muppetnb.classes.changes import Marked
from muppetnb.classes.papers import AskedPart, PosedPart, exercise_parts, posed
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.sittings import Sitting
from muppetnb.classes.task_book import UNNAMED, TaskBook
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import Task
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE, Goal, questions_asked, variant_of
from muppetnb.language import N_, tr
from muppetnb.language.dates import date_text
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.lessons.skills import SKILLS
from muppetnb.reports.results import MarksColumn
from muppetnb.reports.tally import LessonScore, PupilResult, standing_marks
from muppetnb.work.attempts import Attempt, CommonMistake
from muppetnb.work.entries import LessonEntry
from muppetnb.work.work import Work


class TaskState(Enum):
    NOT_BEGUN = N_("Not begun")
    BEGUN = N_("Begun")
    FINISHED = N_("Finished")
    LATE = N_("Finished late")
    SAYS_IN_TIME = N_("The code came late, and says it was finished in time")
    SITTING = N_("Sitting it")
    HANDED_IN = N_("Handed in")
    TIME_UP = N_("Time ran out")
    ON_PAPER = N_("Sat on paper")

    @property
    def is_finished(self) -> bool:
        return self not in (TaskState.NOT_BEGUN, TaskState.BEGUN, TaskState.SITTING)


class MarkedPart(NamedTuple):
    posed: PosedPart
    typed: str
    words: str
    earned: float | None
    """None while it waits to be marked, or in an assignment is not done."""
    comment: str = ""
    reply: str = ""
    mistakes: Mapping[str, str] = {}
    """The reply to each known mistake that she made, by what the class's are counted under."""
    given: float | None = None
    """The teacher's mark."""
    attempt: Attempt | None = None
    """In a lesson, what it would be for."""
    has_changed: bool = False
    """It was given for another answer, and still counts."""

    @property
    def asked(self) -> AskedPart:
        return self.posed.asked

    @property
    def is_missed(self) -> bool:
        return self.earned < self.asked.marks if self.earned is not None else not self.typed


class TaskRow(NamedTuple):
    """One pupil in one task."""

    task: Task
    pupil: Pupil
    ids: Sequence[str]
    sitting: Sitting
    state: TaskState
    done: int
    to_do: int
    marks: float | None
    """None if she has done nothing that counts."""
    out_of: int
    parts: Sequence[MarkedPart]

    @property
    def worth(self) -> Mapping[str, int]:
        """The marks of the questions that the teacher can mark, by their labels."""
        parts = self.parts if self.task.lesson else ()
        return self.task.worth or {each.asked.label: each.asked.marks for each in parts if each.asked.marks}

    def part(self, label: str) -> MarkedPart | None:
        return next((each for each in self.parts if each.asked.label == label), None)

    def given(self, label: str) -> tuple[float | None, str]:
        """The teacher's mark and comment."""
        if part := self.part(label):
            return part.given, part.comment
        return (said.mark, said.comment) if (said := self.sitting.mark_for(label)) else (None, "")

    @property
    def has_unmarked(self) -> bool:
        return any(each.earned is None and each.words for each in self.parts if each.asked.marks)

    @property
    def can_go_back(self) -> bool:
        """A test goes back once it is over, and an assignment once it is begun."""
        return not self.sitting.back_at and self.state not in (TaskState.NOT_BEGUN, TaskState.SITTING)

    @property
    def missed_skills(self) -> list[str]:
        return list({each.asked.skill: None for each in self.parts if each.is_missed and each.asked.skill})


def goal_of(task: Task, sitting: Sitting) -> Goal:
    return Goal(sitting.skills or task.skills, task.level, task.target, task.at)


def questions_of(task: Task, plan: LessonPlan) -> list[Question]:
    return [each for each in plan.questions if not task.pages or each.key in task.questions]


def pages_of(task: Task, plan: LessonPlan) -> tuple[int, int] | None:
    """Those that were set, and any that an edit has moved its questions to."""
    found = [
        at for at, page in enumerate(plan.pages) if any(each.key in task.questions for each in page.steps)
    ]
    return task.pages and (min([*task.pages, *found]), max([*task.pages, *found]))


def day(moment: int) -> str:
    date = datetime.fromtimestamp(moment / 1000)
    return date_text(date, f"{date:%a} {date.day} {date:%b}", "MMMEd")


def shared_mistakes(rows: Iterable[TaskRow]) -> list[CommonMistake]:
    """The commonest first. Each has one pupil's reply, whose numbers may not be another's."""
    replies: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        for name, reply in {k: v for each in row.parts for k, v in each.mistakes.items()}.items():
            replies[name].append(reply)
    found = (CommonMistake(len(each), name.partition("\n")[0], each[0]) for name, each in replies.items())
    return sorted(found, key=lambda each: -each.pupils)


class TaskResults:
    """A row is worked out again only when something that it rests on has changed."""

    def __init__(self, record: ClassRecord, plan: Callable[[str], LessonPlan]) -> None:
        self.record, self._plan = record, plan
        self._known: dict[tuple[str, str], tuple[object, TaskRow]] = {}

    @property
    def book(self) -> TaskBook:
        return TaskBook.of(self.record.school_class)

    def rows(self, task: Task, pupils: Iterable[Pupil] | None = None) -> list[TaskRow]:
        """For those of the pupils whom it was set for. Refused if its lesson can't be read."""
        register, rows = self.record.register, []
        plan = self._plan(task.lesson) if task.lesson and not task.is_test else PRACTICE
        marks = {} if plan is PRACTICE else self.record.marks_in(plan.id)
        for pupil in register.signing_in if pupils is None else pupils:
            if not self.book.is_for(task, ids := register.code_holders(pupil)):
                continue
            sitting, key = self.book.sitting(task, ids), (task.id, pupil.id)
            works = {} if task.is_test else self.record.checked_works(pupil, plan)
            is_under_way = self.book.is_under_way(task, sitting)
            given = marks.get(pupil, []) if works else []  # they are taken out with her work
            facts = task, pupil, plan, works, given, sitting, is_under_way
            if key not in self._known or self._known[key][0] != facts:
                blank = TaskRow(task, pupil, ids, sitting, TaskState.NOT_BEGUN, 0, 0, None, 0, ())
                if task.is_test:
                    row = _sat(blank, self.book.worded(task, sitting), self._state_of(task, sitting))
                else:
                    row = self._assigned(blank, plan, works, given)
                self._known[key] = facts, row
            rows.append(self._known[key][1])
        return rows

    def columns(self) -> list[MarksColumn]:
        columns = []
        for task in (each for each in self.book.list.tasks.values() if each.was_set):
            with suppress(Refusal):  # the markbook's remark names a lesson that can't be read
                rows = self.rows(task)
                marks = {row.pupil.id: row.marks for row in rows if row.marks is not None}
                out_of = max((row.out_of for row in rows), default=0)
                has_unmarked = any(row.has_unmarked for row in rows if row.marks is not None or row.done)
                columns.append(MarksColumn(task.id, title_of(task), out_of, marks, has_unmarked))
        return columns

    def _state_of(self, test: Task, sitting: Sitting) -> TaskState:
        if self.book.is_under_way(test, sitting):
            return TaskState.SITTING
        if sitting.begun is None:
            return TaskState.ON_PAPER if sitting.has_marks else TaskState.NOT_BEGUN
        is_up = sitting.ended is None or self.book.ran_out(test, sitting)
        return TaskState.TIME_UP if is_up else TaskState.HANDED_IN

    def _assigned(
        self, row: TaskRow, plan: LessonPlan, works: Mapping[str, Work], marks: Sequence[Marked]
    ) -> TaskRow:
        task, came = row.task, self.record.contents.came_at
        entries: dict[str, Sequence[LessonEntry]] = {id: each.entries for id, each in works.items()}
        if task.was_set and (back_at := row.sitting.back_at):  # what she was handed back is her mark
            for id in entries:
                if not 0 < came.get(id, 0) <= back_at:  # or it was all in it, whatever her own clock said
                    entries[id] = [each for each in entries[id] if each.at <= back_at]

        def measured(counts: Callable[[str, LessonEntry], bool]) -> TaskRow:
            work = Work.of(plan.id, (each for id in entries for each in entries[id] if counts(id, each)))
            return _on_skills(row, work) if plan is PRACTICE else _on_a_lesson(row, plan, work, marks)

        now = measured(lambda id, entry: True)
        if now.state is not TaskState.FINISHED or not task.due:
            return now
        if (
            max([*(came.get(id, 0) for id in works), *(e.at for id in entries for e in entries[id])])
            <= task.due
        ):
            return now
        # A code's own dates can be edited, so it is sure only as of when it came.
        if measured(lambda id, entry: came.get(id, entry.at) <= task.due).state is TaskState.FINISHED:
            return now
        claims = measured(lambda id, entry: entry.at <= task.due).state is TaskState.FINISHED
        return now._replace(state=TaskState.SAYS_IN_TIME if claims else TaskState.LATE)


def _state(done: int, to_do: int, is_begun: bool) -> TaskState:
    if not is_begun:
        return TaskState.NOT_BEGUN
    return TaskState.FINISHED if done >= to_do else TaskState.BEGUN


def _sat(row: TaskRow, sitting: Sitting, state: TaskState) -> TaskRow:
    """`sitting` is the row's, in the page's language."""
    task, parts = row.task, []
    for asked in sitting.paper.parts if sitting.paper else ():
        answer, given = sitting.answers.get(asked.label), sitting.mark_for(asked.label)
        part = MarkedPart(PosedPart(asked), "", "", None if sitting.begun is None else 0)
        if answer:
            part = MarkedPart(
                part.posed,
                answer.typed,
                answer.words,
                None if answer.right is None else asked.marks * answer.right,
                reply=answer.reply,
                mistakes={_mistake(tr("Question {number}", number=asked.label), answer.mistake): answer.reply}
                if answer.mistake not in UNNAMED
                else {},
            )
        if given:
            part = part._replace(
                comment=given.comment,
                given=given.mark,
                earned=part.earned if given.mark is None else given.mark,
            )
        parts.append(part)
    marks = round(sum(each.earned or 0 for each in parts), 2) if state.is_finished else None
    done, to_do, out_of = len(sitting.answers), len(task.worth), sum(task.worth.values())
    return row._replace(state=state, done=done, to_do=to_do, marks=marks, out_of=out_of, parts=parts)


def _on_a_lesson(row: TaskRow, plan: LessonPlan, work: Work, marks: Sequence[Marked]) -> TaskRow:
    questions, parts = questions_of(row.task, plan), []
    attempts = {each.key: each.attempt(work) for each in questions}
    result = PupilResult(row.pupil, work, attempts, standing_marks(marks, attempts), LessonScore(0, 0, 0, 0))
    for question in (each for each in questions if each.is_checked or each.takes_mark):
        label, given = plan.label(question), result.marks.get(question.key)
        asked = posed(question.for_work(work), label, question.marks)
        part = _tried(asked, attempts[question.key], tr("Question {number}", number=label))
        part = part._replace(earned=result.earned(question), attempt=attempts[question.key])
        if given:
            part = part._replace(
                given=given.mark, comment=given.comment, has_changed=result.has_changed(question.key)
            )
        parts.append(part)
    done, earned = (
        sum(each.is_done(work) for each in questions),
        [e.earned for e in parts if e.earned is not None],
    )
    is_begun = bool(result.marks) or any(each.is_tried or each.text for each in attempts.values())
    return row._replace(
        state=_state(done, len(questions), is_begun),
        done=done,
        to_do=len(questions),
        marks=round(sum(earned), 2) if earned else None,
        out_of=sum(each.marks for each in questions),
        parts=parts,
    )


def _on_skills(row: TaskRow, work: Work) -> TaskRow:
    """Its parts are those of the questions that she did not get right first time."""
    goal = goal_of(row.task, row.sitting)
    asked, parts = [each for each in questions_asked(work) if goal.fits(each)], []
    for number, each in enumerate(asked, 1):
        if not each.first_time and (question := variant_of(work, each.key)):
            for part in exercise_parts(question, number):
                assert part.question
                attempt = part.question.attempt(work)
                marked = _tried(part, attempt, tr(SKILLS[each.skill]))
                parts.append(marked._replace(earned=part.asked.marks * attempt.first_time))
    done = min(len(goal.solved(work)), goal.target)
    state = _state(done, goal.target, bool(asked))
    marks = done if asked else None
    return row._replace(
        state=state, done=done, to_do=goal.target, marks=marks, out_of=goal.target, parts=parts
    )


def _tried(part: PosedPart, attempt: Attempt, where: str) -> MarkedPart:
    if not (part.question and part.question.is_checked):
        return MarkedPart(part, attempt.text, attempt.text, None)
    wrong = [each for each in attempt.tries if each.mistake not in UNNAMED]
    mistakes = {_mistake(where, each.mistake): each.reply for each in wrong}
    words, *later = [each.words for each in attempt.tries] or [""]
    for each in later:
        words = tr("{earlier}, then {answer}", earlier=words, answer=each)
    last = attempt.tries[-1].typed if attempt.tries else ""
    return MarkedPart(part, last, words, None, reply=wrong[-1].reply if wrong else "", mistakes=mistakes)


def _mistake(where: str, id: str) -> str:
    return f"{where}\n{id}"
