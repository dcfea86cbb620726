"""One class's markbook: its results pupil by pupil, and what the teacher makes of them."""

import os
from pathlib import Path

from muppetnb.classes import Roster, erasing
from muppetnb.classes.changes import Listed, Marked, Placed
from muppetnb.classes.class_list import read_class_list, sheet_of_class
from muppetnb.classes.class_roll import ClassRoll
from muppetnb.classes.results import incoming
from muppetnb.classes.results.counts import read_mark, read_name
from muppetnb.classes.signatures import name_key
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE
from muppetnb.lessons.kinds.explain import MAX_WRITING, Explanation
from muppetnb.reports import exports
from muppetnb.reports.ledger import Ledger, LessonId
from muppetnb.storage.files import read_bytes, write_atomically
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.text import quoted


class Markbook(Ledger):
    _roll: tuple[object, ClassRoll] | None = None

    def rows(self) -> list[dict[str, object]]:
        """One for each pupil and question, in every lesson that she has begun live or handed in."""
        return exports.answer_rows(self.roll)

    def skill_rows(self) -> list[dict[str, object]]:
        """One for each pupil and skill that she has met, in lessons or in practice."""
        return exports.skill_rows(self.roll)

    @property
    def roll(self) -> ClassRoll:
        """Each pupil's work in every lesson. It is the same object until something changes."""
        with self._lock:
            plans, live = self.plans, self.live
            tallies = [self.tally(lesson) for lesson in (*plans, PRACTICE.id)]
            facts = tallies, live.roster if live else Roster(), self.contents
            if not self._roll or self._roll[0] != facts:
                self._roll = facts, ClassRoll(plans, *facts, earlier=self._roll and self._roll[1])
            return self._roll[1]

    def as_file(self, kind: str) -> bytes:
        """`kind` is ".xlsx" or ".csv"."""
        if kind not in (".xlsx", ".csv"):
            raise Refusal("A markbook is saved as .xlsx or .csv, so end the file's name with one of those.")
        if kind == ".csv":
            return to_csv(self.rows())
        return exports.as_xlsx(self.roll, [self.tally(lesson) for lesson in self.plans])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all of it to an .xlsx file, or its `rows` to a .csv file."""
        write_atomically(path, self.as_file(Path(path).suffix.lower()))

    def set_class_list(
        self, source: str | os.PathLike[str] | list[str], sheet: str | None = None
    ) -> list[str]:
        """From names, pasted text or a file, in place of any earlier list. Returns the names as read."""
        if isinstance(source, list | tuple):
            source = "\n".join(["Name\t", *map(str, source)]) if source else ""
        elif not isinstance(source, str) or incoming.is_file_name(source):
            content = read_bytes(source, incoming.MAX_UPLOAD_BYTES, Refusal)
            source = sheet_of_class(incoming.texts_in(content, Path(source).name, False), self.name, sheet)
        names = read_class_list(source)
        self._note(Listed(tuple(names)))
        return names

    def place(self, work: str, *pupils: str, lesson: LessonId | None = None) -> None:
        """Say whose the row called `work` is, or only one `lesson` of it. A new name makes a new pupil."""
        row, names = self.roll.row(work), tuple(filter(name_key, map(read_name, pupils)))
        ids = sorted(row.ids) if lesson is None else row.ids_in(str(lesson))
        if not names or not ids:
            raise Refusal(f"{row.name} has no such work." if names else "Say whose work it is.")
        self._note(Placed(tuple(ids), names))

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
        row, plan = self.roll.row(pupil), self.plan(lesson)
        if not isinstance(plan.step(question), Explanation):
            raise Refusal(f"{quoted(question)} is not a written answer, so it takes no mark.")
        if not (work := row.work(plan.id)):
            raise Refusal(f"{row.name} has no work in lesson {plan.id}.")
        if len(comment) > MAX_WRITING:
            raise Refusal(f"A comment can have {MAX_WRITING:,} characters at most.")
        answer = work.answer(question).latest if as_read is None else as_read
        self._note(Marked(row.ids_in(plan.id), plan.id, question, answer, read_mark(mark), comment.strip()))

    def delete_pupil(self, name: str, *, for_good: bool = False) -> None:
        """Her name and all her work, live or handed in. Nothing can bring them back."""
        with self._lock:
            erasure = erasing.PupilErasure(self, name)
            if not for_good:
                raise Refusal(f"{erasure.question} If so, add for_good=True.")
            erasure.carry_out()
            self.changes += 1

    def delete(self, *, for_good: bool = False) -> None:
        """The whole class, and the live class of its name. Nothing can bring them back."""
        with self._lock:
            if not for_good:
                raise Refusal(f"{erasing.class_question(self)} If so, add for_good=True.")
            erasing.erase_class(self)
            self.changes += 1

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from muppetnb.pages.notebooks import view_of

        display(view_of(self))  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return f"<The markbook of {self.name}>"
