"""One class's markbook: its results pupil by pupil, and what the teacher makes of them."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from muppetnb.classes import erasing
from muppetnb.classes.changes import Marked, OutcomesMatched
from muppetnb.classes.class_list import ClassListTable, read_table
from muppetnb.classes.results.counts import read_mark
from muppetnb.classes.results.table import Columns
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import ENGLISH, property_by_language, speaking, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.reports import exports
from muppetnb.reports.gradebook import Gradebook, gradebook, remarks
from muppetnb.reports.ledger import Ledger, LessonId
from muppetnb.reports.results import MarksColumn, Results
from muppetnb.reports.task_results import TaskResults
from muppetnb.storage.files import write_atomically
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.storage.xlsx import XlsxSheet, to_xlsx
from muppetnb.text import quoted
from muppetnb.work.names import UniqueNames

MAX_COMMENT = 1_000


class Markbook(Ledger):
    @property_by_language
    def _latest(self) -> list[Results]:
        return []

    @property_by_language
    def tasks(self) -> TaskResults:
        return TaskResults(self, self.plan)

    def rows(self) -> list[dict[str, object]]:
        """One for each pupil and question, in every lesson that she has begun live or handed in."""
        with speaking(ENGLISH):
            return list(exports.answer_rows(self.results()))

    def skill_rows(self) -> list[dict[str, object]]:
        """One for each pupil and skill that she has met, in lessons or in practice."""
        with speaking(ENGLISH):
            return exports.skill_rows(self.results())

    def results(self) -> Results:
        """Every pupil's results in every lesson. It is the same object until something changes."""
        with self.lock:
            known, lessons = next(iter(self._latest), None), list(map(self.tally, self.plans))
            facts = self.register, lessons, self.tally(PRACTICE.id), self.tasks.columns()
            if not known or (known.register, known.lessons, known.practice_tally, known.tasks) != facts:
                self._latest[:] = [Results(*facts)]
            return self._latest[0]

    def gradebook(self, layout: str) -> Gradebook:
        columns = self.results().columns if layout == "plain" else self._columns_to_import()
        return gradebook(self.register, columns, layout, remarks(self.results()))

    def _columns_to_import(self) -> list[MarksColumn]:
        """Canvas and Moodle know a column again by its title.

        So it depends on no page's language, on no translation, and not on which others have been begun.
        """
        with self.lock, speaking(ENGLISH):
            results = self.results()
            titles = {each.plan.id: _title_as_written(each.plan) for each in results.lessons}
        titles, names = titles | {each.id: each.title for each in results.tasks}, UniqueNames()
        titles = {id: names.unique(title) for id, title in titles.items()}
        return [each._replace(title=titles[each.id]) for each in results.columns]

    def sheets(self) -> list[XlsxSheet]:
        with self.lock:
            return exports.sheets_of(self.results(), self)

    def as_file(self, kind: str, layout: str | None = None) -> bytes:
        """`kind` is ".xlsx" or ".csv"."""
        if kind not in (".xlsx", ".csv"):
            raise Refusal("A markbook is saved as .xlsx or .csv, so end the file's name with one of those.")
        if layout is None:
            return to_csv(self.rows()) if kind == ".csv" else to_xlsx(self.sheets())
        table = self.gradebook(layout)
        if table.remarks:
            warnings.warn(" ".join(table.remarks), stacklevel=3)
        return table.as_file(kind)

    def save(self, path: str | os.PathLike[str], layout: str | None = None) -> None:
        """Write all of it to an .xlsx file, or its `rows` to a .csv file.

        A `layout` of "plain", "canvas" or "moodle" gives a row of marks for each pupil instead. A warning
        names whoever that gradebook may not find.
        """
        write_atomically(path, self.as_file(Path(path).suffix.lower(), layout))

    def set_class_list(
        self,
        source: str | os.PathLike[str] | list[str],
        sheet: str | None = None,
        *,
        columns: Columns | None = None,
        skip: Iterable[int] = (),
        keep: Iterable[int] = (),
    ) -> list[str]:
        """From names, pasted text or a file, in place of any earlier list. Returns the names as read.

        It is read rightly or refused. The refusal says which argument settles it, as in `add`.
        """
        return self.take_class_list(
            read_table(source, self.name, sheet=sheet, columns=columns, skip=skip, keep=keep)
        )

    def take_class_list(self, table: ClassListTable) -> list[str]:
        """Use a list that the teacher has looked over."""
        return self.enrol(table.pupils)

    def mark(
        self,
        pupil: str,
        lesson: LessonId,
        question: str,
        mark: float | str | None = None,
        comment: str = "",
        *,
        as_read: str | None = None,
    ) -> None:
        """Mark a written answer. `as_read` is its text on the teacher's screen, if that may be behind."""
        with self.lock:
            tally, found = self.tally(lesson), self.register.find(pupil)
            step, row = tally.plan.step(question), tally.rows.get(found.id)
            if not (isinstance(step, Question) and step.takes_mark):
                raise Refusal(f"{quoted(question)} is not a written answer, so it takes no mark.")
            if not row:
                raise Refusal(
                    tr("{pupil} has no work in lesson {lesson}.", pupil=found.name, lesson=tally.plan.id)
                )
            if len(comment) > MAX_COMMENT:
                raise Refusal(tr("A comment can have {most:,} characters at most.", most=MAX_COMMENT))
            answer, before = (
                row.attempts[question].text if as_read is None else as_read,
                row.marks.get(question),
            )
            given = Marked(
                (), tally.plan.id, question, answer, before.mark if before else None, comment.strip()
            )
            try:
                self.note_mark(found, replace(given, mark=read_mark(mark)))
            except Refusal:
                if given.comment not in ("", before and before.comment):
                    self.note_mark(found, given)  # a mark that is no number must not cost the comment
                raise

    def match_outcomes(self, lesson: LessonId, outcomes: Mapping[str, str]) -> None:
        """Say which of the lesson's outcomes each of a tally's `lost_outcomes` is. "" leaves its goes out."""
        board = self.plan(lesson).board
        matches = {stored: today and board.id_of(today) for stored, today in outcomes.items()}
        self.note(OutcomesMatched(self.plan(lesson).id, matches))

    def names_held(self) -> list[str]:
        """Every name that is kept for this class, and so can be deleted."""
        return erasing.names_held(self)

    def deletion_question(self, pupil: str | None = None) -> str:
        """What to ask before deleting a pupil, or with none the class."""
        return erasing.class_question(self) if pupil is None else erasing.PupilErasure(self, pupil).question

    def delete_pupil(self, name: str, *, for_good: bool = False) -> None:
        """Her name, her marks and all her work, live or handed in. Nothing can bring them back."""
        with self.lock:
            if not for_good:
                raise Refusal(
                    tr("{question} If so, add for_good=True.", question=self.deletion_question(name))
                )
            erasing.PupilErasure(self, name).carry_out()
            self.changes += 1

    def delete(self, *, for_good: bool = False) -> None:
        """The whole class, and the live class of its name. Nothing can bring them back."""
        with self.lock:
            if not for_good:
                raise Refusal(tr("{question} If so, add for_good=True.", question=self.deletion_question()))
            erasing.erase_class(self)
            self.changes += 1

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from muppetnb.pages.notebooks import view_of

        display(view_of(self))  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return f"<The markbook of {self.name}>"


def _title_as_written(plan: LessonPlan) -> str:
    with suppress(Refusal):  # its last good text may have lost a picture
        if plan.source and plan.source != plan.source.as_written:
            return plan.as_written().full_title
    return plan.full_title
