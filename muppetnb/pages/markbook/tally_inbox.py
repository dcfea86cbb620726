"""The top half of the tally, where results go in: typed, pasted or uploaded."""

import threading
from functools import partial

import ipywidgets

from muppetnb.classes.results import incoming
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.classes.results.overlap import ComesAgain
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.pages.markbook.table_check import NameCheck, Refused, TableCheck, Waiting
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, TextBox, column, html_list, set_visible, styled
from muppetnb.widgets.transfer import UploadButton

MOST_WAITING = 20


class TallyInbox(Panel):
    def __init__(self, book: Markbook, plan: LessonPlan, lock: "threading.RLock") -> None:
        super().__init__(lock)
        self.book, self.plan, self.lock = book, plan, lock
        self.typed = [styled(TextBox(label), "short") for label in ("Group", "Successes", "Tries")]
        self.pasted = TextArea("Codes or a table", rows=3)
        self.report = styled(ipywidgets.HTML(), "live", "report")
        self._waiting, self._uploaded = column(), Report()
        upload = UploadButton(
            self,
            "Upload files",
            self._take_file,
            multiple=True,
            max_bytes=incoming.MAX_UPLOAD_BYTES,
            done=self._tell_of_uploads,
        )
        add_typed = self.button("Add this group", self._add_typed, "primary")
        add_pasted = self.button("Add what I pasted", self._add_pasted, "primary")
        self._by_hand = styled(single_clicks(*self.typed, add_typed), "roll-call")  # see browser/roll_call.js
        self.show(
            column(
                self._by_hand,
                self.pasted,
                single_clicks(add_pasted, upload, self.button("Undo", self._undo)),
                self.notice,
                self.report,
                self._waiting,
                classes=["body"],
            )
        )

    def turn_to(self, book: Markbook, plan: LessonPlan) -> None:
        """Tables that are waiting come along, as they were probably pasted before the choice was made."""
        self.book, self.plan = book, plan
        set_visible(self._by_hand, plan.pools)
        for check in [each for each in self._waiting.children if isinstance(each, TableCheck) and plan.pools]:
            check.close()
            self._hold(TableCheck(self, ResultsTable(check.table.text, plan), check.source))
        self.tell(Report())

    def settled(self, report: Report) -> None:
        self._hold()
        self.tell(report)

    def edit(self, text: str) -> None:
        if self.pasted.value.strip():
            raise Refusal("Add or delete what is in the box first.")
        self.pasted.value = text

    def tell(self, report: Report) -> None:
        lines = [note.text for note in sorted(report, key=lambda note: not note.refused)]
        self.report.value = html_list(lines, "What was added") if lines else ""

    def _add_typed(self) -> None:
        name, successes, tries = (box.value for box in self.typed)
        add = partial(self.book.add_group, self.plan.id, name, successes, tries)
        typed = f"{name or 'A group'} with {successes or '?'} in {tries or '?'}"  # the boxes are empty by now
        self.tell(Report())
        try:
            self.tell(add())
        except ComesAgain as doubt:
            self._hold(NameCheck(self, typed, doubt.overlap, add))
        except Refusal as refusal:
            self._hold(Refused(self, f"Not added: {typed}. {refusal}"))

    def _add_pasted(self) -> None:
        if not self.pasted.value.strip():
            raise Refusal("Paste some codes or a table into the box first.")
        self.tell(Report())
        self.tell(report := self._take(self.pasted.value, "Your table"))
        if not report.refusals:  # or the teacher can't see whose code it was
            self.pasted.value = ""

    def _take_file(self, name: str, content: bytes) -> None:
        sheets = incoming.texts_in(content, name)
        for title, text in sheets.items():
            source = f"{name}, sheet {title}" if len(sheets) > 1 else name
            try:
                report = self._take(text, source)
            except Refusal as refusal:
                report = Report([Note(str(refusal), refused=True)])
            self._uploaded += [note._replace(text=f"{source}: {note.text}") for note in report]

    def _tell_of_uploads(self) -> None:
        self.tell(self._uploaded)
        self._uploaded = Report()

    def _take(self, text: str, source: str) -> Report:
        if incoming.has_codes(text):
            return self.book.add_codes(text)
        if len(self._waiting.children) >= MOST_WAITING:
            raise Refusal("Add or discard some of the tables below first.")
        self._hold(TableCheck(self, ResultsTable(text, self.plan), source))
        return Report()

    def _hold(self, *new: Waiting) -> None:
        self._waiting.children = [each for each in (*self._waiting.children, *new) if not each.closed]

    def _undo(self) -> None:
        self.book.undo(self.plan.id)
        self.tell(Report([Note("The last change is undone.")]))
