"""The top half of the tally, where results go in: typed, pasted or uploaded."""

import threading
from collections.abc import Callable, Mapping
from functools import partial

from muppetnb.classes.results import incoming
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.classes.results.overlap import Again, ComesAgain
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.pages.markbook.table_check import Inbox, TableCheck, Waiting
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.parts import TextArea, TextBox, column, set_visible, styled
from muppetnb.widgets.transfer import UploadButton

MOST_WAITING = 20

_FOR_A_GROUP: dict[Again, str] = {"correct": N_("Correct that row"), "add": N_("Add as another group")}
_FOR_A_TABLE: dict[Again, str] = {
    "replace": N_("Replace the earlier table"),
    "correct": N_("Replace only those rows"),
    "add": N_("Add as other groups"),
}


class TallyInbox(Inbox):
    def __init__(self, book: Markbook, plan: LessonPlan, lock: "threading.RLock") -> None:
        super().__init__(book, lock, TextArea(tr("Codes or a table"), rows=3))
        self.plan, self._uploaded = plan, Report()
        self.typed = [
            styled(TextBox(label), "short") for label in (tr("Group"), tr("Successes"), trc("goes", "Tries"))
        ]
        upload = UploadButton(
            self,
            tr("Upload files"),
            self._take_file,
            multiple=True,
            max_bytes=incoming.MAX_UPLOAD_BYTES,
            done=self._tell_of_uploads,
        )
        add_typed = self.button(tr("Add this group"), self._add_typed, "primary")
        add_pasted = self.button(tr("Add what I pasted"), self._add_pasted, "primary")
        self._by_hand = styled(single_clicks(*self.typed, add_typed), "roll-call")  # see browser/roll_call.js
        adding = single_clicks(add_pasted, upload, self.button(tr("Undo"), self._undo))
        parts = (self._by_hand, self.pasted, adding, self.notice, self.report, self._waiting)
        self.show(column(*parts, classes=["body"]))

    def turn_to(self, book: Markbook, plan: LessonPlan) -> None:
        """Tables that are waiting come along, as they were probably pasted before the choice was made."""
        self.book, self.plan = book, plan
        set_visible(self._by_hand, plan.pools)
        for check in [each for each in self._waiting.children if isinstance(each, TableCheck) and plan.pools]:
            check.close()
            check.again(self)
        self.tell(Report())

    def edit(self, text: str) -> Report:
        if self.pasted.value.strip():
            raise Refusal(tr("Add or delete what is in the box first."))
        return super().edit(text)

    def _add_typed(self) -> None:
        typed = [box.value for box in self.typed]
        add = partial(self.book.add_group, self.plan.id, *typed)
        self.tell(Report())
        try:
            self.tell(add())
        except Refusal as refusal:
            self._hold_group(typed, add, refusal)

    def _hold_group(self, typed: list[str], add: Callable[[Again], Report], refusal: Refusal) -> None:
        """It stays in view, as the boxes are empty by now and the teacher has typed on."""
        name, hits, tries = typed
        group = tr(
            "{group} with {hits} in {tries}",
            group=name or tr("A group"),
            hits=hits or "?",
            tries=tries or "?",
        )
        self.hold(waiting := Waiting(self, lambda inbox: inbox._hold_group(typed, add, refusal)))
        if isinstance(refusal, ComesAgain):
            question = tr("Not added yet: {group}. {overlap}", group=group, overlap=refusal.overlap)
            waiting.ask(question, _answers(_FOR_A_GROUP, add))
        else:
            waiting.ask(tr("Not added: {group}. {reason}", group=group, reason=refusal), {})

    def _add_pasted(self) -> None:
        if not self.pasted.value.strip():
            raise Refusal(tr("Paste some codes or a table into the box first."))
        self.tell(Report())
        self.tell(report := self._take(self.pasted.value, ""))
        if not report.refusals:  # or the teacher can't see whose code it was
            self.pasted.value = ""

    def _take_file(self, name: str, content: bytes) -> None:
        sheets = incoming.with_results(incoming.texts_in(content, name))
        for title, text in sheets.items():
            source = tr("{file}, sheet {title}", file=name, title=title) if len(sheets) > 1 else name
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
            raise Refusal(tr("Add or discard some of the tables below first."))
        self._preview(text, source)
        return Report()

    def _preview(self, text: str, source: str) -> None:
        table = ResultsTable(text, self.plan)
        add = partial(self.book.add_table, table)

        def add_or_ask() -> Report | None:
            try:
                return add()
            except ComesAgain as doubt:
                labels = dict(_FOR_A_TABLE)
                if len(doubt.overlap.pairs) == len(doubt.overlap.earlier):
                    del labels["correct"]  # it would do the same as replacing
                check.ask(str(doubt.overlap), _answers(labels, add))
                return None

        message = N_("{source}: check it before it goes into lesson {lesson} of {class_name}")
        title = tr(message, source=source or tr("Your table"), lesson=self.plan.id, class_name=self.book.name)
        again = partial(TallyInbox._preview, text=text, source=source)
        self.hold(check := TableCheck(self, again, table, title, tr("Add the ticked rows"), add_or_ask))

    def _undo(self) -> None:
        self.book.undo(self.plan.id)
        self.tell(Report([Note(tr("The last change is undone."))]))


def _answers(labels: Mapping[Again, str], add: Callable[[Again], Report]) -> dict[str, Callable[[], Report]]:
    return {tr(label): partial(add, again) for again, label in labels.items()}
