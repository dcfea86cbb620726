"""A markbook as rows and as sheets."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from muppetnb.classes.polls import POLLS, ClassPolls
from muppetnb.classes.record import ClassRecord
from muppetnb.language import N_, NC_, cached_by_language, tr, trc
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import Question
from muppetnb.lessons.skills import SKILLS
from muppetnb.reports.results import Results
from muppetnb.reports.tally import PupilResult
from muppetnb.storage.spreadsheets import Verbatim
from muppetnb.storage.xlsx import XlsxSheet
from muppetnb.work.attempts import Attempt
from muppetnb.work.entries import Tried, without_readings
from muppetnb.work.work import Work

_ASKED = [N_("Pupil"), N_("Lesson"), NC_("of a question", "Number"), N_("Question")]
_plain = cached_by_language(1000)(plain)


class _Cell(NamedTuple):
    """One pupil and one question."""

    row: PupilResult
    plan: LessonPlan
    question: Question
    attempt: Attempt

    @property
    def asked(self) -> list[object]:
        label, prompt = self.plan.label(self.question), self.question.for_work(self.row.work).prompt
        return [
            self.row.pupil.name,
            _lesson(self.plan),
            int(label) if label.isdecimal() else label,
            _plain(prompt),
        ]

    @property
    def first_and_last(self) -> tuple[str, str]:
        words = [each.words for each in self.attempt.tries]
        last = self.attempt.text if self.question.takes_mark else "".join(words[-1:])
        return Verbatim("".join(words[:1])), Verbatim(last)


def answer_rows(results: Results) -> Iterator[dict[str, object]]:
    for cell in _cells(results):
        row, plan, question, attempt = cell
        marked, (first, last) = row.marks.get(question.key), cell.first_and_last
        yield {
            "name": Verbatim(row.pupil.name),
            "lesson": _lesson(plan),
            "question": question.key,
            "right": attempt.right if question.is_checked else None,
            "first_try": attempt.first_time if question.is_checked else None,
            "tries": len(attempt.tries),
            "hints": attempt.hints,
            "answer_shown": attempt.shown,
            "first_answer": first,
            "last_answer": last,
            "mark": marked.mark if marked else None,
            "comment": Verbatim(marked.comment if marked else ""),
            "changed_since_marked": row.has_changed(question.key),
            "marks": row.earned(question),
            "out_of": question.marks,
        }


def skill_rows(results: Results) -> list[dict[str, object]]:
    return [
        {
            "name": Verbatim(pupil.name),
            "skill": skill,
            "lessons_first_try": score.lessons.hits,
            "lessons_tried": score.lessons.tries,
            "practice_first_try": score.practice.hits,
            "practice_tried": score.practice.tries,
            "level_passed": score.level,
        }
        for pupil in results.register.rows
        for skill, score in results.skills(pupil).items()
    ]


def sheets_of(results: Results, record: ClassRecord) -> list[XlsxSheet]:
    cells = list(_cells(results))
    sheets = [
        _tasks(results),
        _skills(results),
        _questions(cells),
        _written(cells),
        _practice(results),
        _goes(results),
        _polls(record),
    ]
    return [_lessons(results), *(sheet for sheet in sheets if sheet.rows)]


def _cells(results: Results) -> Iterator[_Cell]:
    for tally in results.tallies.values():
        for row in tally.rows.values():
            for question in tally.plan.questions:
                yield _Cell(row, tally.plan, question, row.attempts[question.key])


def _lessons(results: Results) -> XlsxSheet:
    headings, rows = [tr("Pupil")], []
    for plan in (tally.plan for tally in results.tallies.values()):
        title = tr("Lesson {number}", number=plan.number) if plan.number else plan.title
        out_of = sum(each.is_checked for each in plan.questions)
        headings += [
            tr("{lesson}: right, of {out_of}", lesson=title, out_of=out_of),
            tr("{lesson}: right first time", lesson=title),
        ]
    for pupil in results.register.rows:
        found = [tally.rows.get(pupil.id) for tally in results.tallies.values()]
        scores = [(each.score.right, each.score.first_try) if each else (None, None) for each in found]
        rows.append([pupil.name, *chain(*scores), None if pupil.is_placed else tr("Not placed yet")])
    return XlsxSheet(tr("Lessons"), [*headings, trc("a remark", "Note")], rows)


def _tasks(results: Results) -> XlsxSheet:
    headings = [tr("Pupil"), *(each.heading for each in results.tasks)]
    pupils = results.register.rows if results.tasks else []
    rows = [[pupil.name, *(each.marks.get(pupil.id) for each in results.tasks)] for pupil in pupils]
    return XlsxSheet(tr("Assignments and tests"), headings, rows)


def _skills(results: Results) -> XlsxSheet:
    skills, rows = results.skills_met, []
    for pupil in results.register.rows if skills else ():
        shares = {id: score.overall.hits / score.overall.tries for id, score in results.skills(pupil).items()}
        rows.append([pupil.name, *map(shares.get, skills)])
    headings = [tr("Pupil: right first time"), *(tr(SKILLS[id]) for id in skills)]
    return XlsxSheet(tr("Skills"), headings, rows, "0%")


def _questions(cells: Sequence[_Cell]) -> XlsxSheet:
    rows = [
        [
            *each.asked,
            each.attempt.state.words,
            len(each.attempt.tries),
            each.attempt.hints,
            *each.first_and_last,
        ]
        for each in cells
        if not each.question.takes_mark
    ]
    headings = [*map(tr, _ASKED), tr("Result"), trc("at a question", "Tries"), tr("Hints")]
    return XlsxSheet(tr("Questions"), [*headings, tr("First answer"), tr("Last answer")], rows)


def _written(cells: Sequence[_Cell]) -> XlsxSheet:
    rows = []
    for each in cells:
        if marked := each.row.marks.get(each.question.key):
            words = next((e.words for e in each.attempt.tries if e.typed == marked.answer), marked.answer)
            earlier = without_readings(words) if each.row.has_changed(each.question.key) else None
            rows.append([*each.asked, each.first_and_last[1], marked.mark, marked.comment, earlier])
        elif each.question.takes_mark and each.attempt.text:
            rows.append([*each.asked, each.attempt.text])
    headings = [
        tr("Answer"),
        trc("a score", "Mark"),
        trc("a teacher's", "Comment"),
        tr("When marked, it said"),
    ]
    return XlsxSheet(tr("Written answers"), [*map(tr, _ASKED), *headings], rows)


def _practice(results: Results) -> XlsxSheet:
    rows = [
        [pupil.name, tr(SKILLS[skill]), len(record.questions), record.first_time.hits, record.passed]
        for pupil in results.register.rows
        for skill, record in results.practice(pupil).items()
    ]
    headings = [tr("Pupil"), tr("Skill"), tr("Questions"), tr("Right first time"), tr("Level passed")]
    return XlsxSheet(tr("Practice"), headings, rows)


def _goes(results: Results) -> XlsxSheet:
    rows = [
        [group.name, _lesson(tally.plan), *group.counted, group.score.tries - group.counted.tries]
        for tally in results.lessons
        for group in tally.groups
        if group.score.tries
    ]
    headings = [
        tr("Group"),
        tr("Lesson"),
        tr("Successes"),
        trc("goes", "Tries"),
        tr("Shared (counted above)"),
    ]
    return XlsxSheet(trc("of an experiment", "Goes"), headings, rows)


def _polls(record: ClassRecord) -> XlsxSheet:
    """Each pupil's last answer, as on the projector."""
    works = {
        pupil.name: Work.merged(list(parts.values()))
        for pupil in record.register.rows
        if (parts := record.works_of(pupil, POLLS))
    }
    rows = [
        [
            name,
            str(date.fromtimestamp(work.at_step(key, Tried)[-1].at / 1000)),
            number,
            _plain(step.prompt),
            Verbatim(last.words),
        ]
        for number, (key, step) in enumerate(ClassPolls(record.school_class).steps.items(), 1)
        for name, work in works.items()
        for last in step.attempt(work).tries[-1:]
    ]
    pupil, _, *asked = map(tr, _ASKED)
    return XlsxSheet(tr("Ask the class"), [pupil, tr("Date"), *asked, tr("Answer")], rows)


def _lesson(plan: LessonPlan) -> int | str:
    return int(plan.id) if plan.id.isdecimal() else plan.id
