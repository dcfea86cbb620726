"""A markbook as rows and as sheets."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from muppetnb.classes.changes import Marked
from muppetnb.classes.class_roll import ClassRoll
from muppetnb.classes.portfolios import Portfolio
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import plain
from muppetnb.lessons.skills import SKILLS
from muppetnb.reports.responses import PupilResponse
from muppetnb.reports.tally import Tally
from muppetnb.storage.spreadsheets import Verbatim
from muppetnb.storage.xlsx import XlsxSheet, to_xlsx

STATES = {
    "first": "Right first time",
    "later": "Right after tries or hints",
    "wrong": "Not right yet",
    "shown": "Answer shown",
    "given": "Answered",
    "none": "Not tried",
}


class Answered(NamedTuple):
    row: Portfolio
    plan: LessonPlan
    number: int
    response: PupilResponse
    marked: Marked | None

    @property
    def has_changed(self) -> bool:
        """Since it was marked."""
        return bool(self.marked and self.marked.answer != self.response.text)


def answers_of(roll: ClassRoll, row: Portfolio, lesson: str) -> Iterator[Answered]:
    for number, response in enumerate(row.responses(lesson), 1):
        is_written = isinstance(response.question, Explanation)
        marked = roll.marked(row, lesson, response.question.key) if is_written else None
        yield Answered(row, roll.plans[lesson], number, response, marked)


def answer_rows(roll: ClassRoll) -> list[dict[str, object]]:
    return [
        {
            "name": Verbatim(each.row.name),
            "lesson": _lesson(each.plan),
            "question": each.response.question.key,
            "right": each.response.right if each.response.is_checked else None,
            "first_try": each.response.first_try if each.response.is_checked else None,
            "tries": len(each.response.tries),
            "hints": each.response.hints,
            "answer_shown": each.response.shown,
            **dict(zip(["first_answer", "last_answer"], _first_and_last(each.response), strict=True)),
            "mark": each.marked.mark if each.marked else None,
            "comment": Verbatim(each.marked.comment if each.marked else ""),
            "changed_since_marked": each.has_changed,
        }
        for each in _all_answers(roll)
    ]


def skill_rows(roll: ClassRoll) -> list[dict[str, object]]:
    return [
        {
            "name": Verbatim(row.name),
            "skill": skill,
            "lessons_first_try": score.lessons.hits,
            "lessons_tried": score.lessons.tries,
            "practice_first_try": score.practice.hits,
            "practice_tried": score.practice.tries,
            "level_passed": score.level,
        }
        for row in roll.rows
        for skill, score in row.skills().items()
    ]


def skills_met(roll: ClassRoll) -> list[str]:
    met = {skill for row in roll.rows for skill in row.skills()}
    return [skill for skill in SKILLS if skill in met]


def as_xlsx(roll: ClassRoll, tallies: Sequence[Tally]) -> bytes:
    answers = list(_all_answers(roll))
    sheets = [_skills(roll), _questions(answers), _written(answers), _practice(roll), _goes(tallies)]
    return to_xlsx([_lessons(roll), *(sheet for sheet in sheets if sheet.rows)])


def _all_answers(roll: ClassRoll) -> Iterator[Answered]:
    return (each for lesson in roll.lessons for row in roll.rows for each in answers_of(roll, row, lesson))


def _lessons(roll: ClassRoll) -> XlsxSheet:
    headings = ["Pupil"]
    for plan in (roll.plans[lesson] for lesson in roll.lessons):
        out_of = next(filter(None, (row.score(plan.id) for row in roll.rows))).out_of
        title = f"Lesson {plan.number}" if plan.number else plan.title
        headings += [f"{title}: right, of {out_of}", f"{title}: right first time"]
    rows = []
    for row in roll.rows:
        scores = [row.score(lesson) for lesson in roll.lessons]
        cells = [cell for each in scores for cell in ((each.right, each.first_try) if each else (None, None))]
        rows.append([row.name, *cells, None if row.is_placed else "Not placed yet"])
    return XlsxSheet("Lessons", [*headings, "Note"], rows)


def _skills(roll: ClassRoll) -> XlsxSheet:
    skills, rows = skills_met(roll), []
    for row in roll.rows if skills else ():
        shares = {id: score.overall.hits / score.overall.tries for id, score in row.skills().items()}
        rows.append([row.name, *map(shares.get, skills)])
    return XlsxSheet("Skills", ["Pupil: right first time", *(SKILLS[id] for id in skills)], rows, "0%")


def _questions(answers: Sequence[Answered]) -> XlsxSheet:
    headings = [
        "Pupil",
        "Lesson",
        "Number",
        "Question",
        "Result",
        "Tries",
        "Hints",
        "First answer",
        "Last answer",
    ]
    rows = [
        [
            *_asked(each),
            STATES[each.response.state],
            len(each.response.tries),
            each.response.hints,
            *_first_and_last(each.response),
        ]
        for each in answers
        if not isinstance(each.response.question, Explanation)
    ]
    return XlsxSheet("Questions", headings, rows)


def _written(answers: Sequence[Answered]) -> XlsxSheet:
    headings = ["Pupil", "Lesson", "Number", "Question", "Answer", "Mark", "Comment", "When marked, it said"]
    rows = []
    for each in answers:
        if marked := each.marked:
            earlier = marked.answer if each.has_changed else None
            rows.append([*_asked(each), each.response.text, marked.mark, marked.comment, earlier])
        elif each.response.text:
            rows.append([*_asked(each), each.response.text])
    return XlsxSheet("Written answers", headings, rows)


def _practice(roll: ClassRoll) -> XlsxSheet:
    rows = [
        [row.name, SKILLS[skill], len(record.questions), record.first_time.hits, record.passed]
        for row in roll.rows
        for skill, record in row.practice().items()
    ]
    return XlsxSheet("Practice", ["Pupil", "Skill", "Questions", "Right first time", "Level passed"], rows)


def _goes(tallies: Sequence[Tally]) -> XlsxSheet:
    rows = [
        [group.name, _lesson(tally.plan), *group.counted, group.score.tries - group.counted.tries]
        for tally in tallies
        for group in tally.groups
        if group.score.tries
    ]
    return XlsxSheet("Goes", ["Group", "Lesson", "Successes", "Tries", "Shared (counted above)"], rows)


def _asked(each: Answered) -> list[object]:
    return [each.row.name, _lesson(each.plan), each.number, _prompt(each.response.question.prompt)]


_prompt = lru_cache(maxsize=1000)(plain)


def _first_and_last(response: PupilResponse) -> tuple[str, str]:
    words = response.words
    last = response.text if isinstance(response.question, Explanation) else "".join(words[-1:])
    return Verbatim("".join(words[:1])), Verbatim(last)


def _lesson(plan: LessonPlan) -> int | str:
    return int(plan.id) if plan.id.isdecimal() else plan.id
