"""Where a teacher pastes or uploads a table, and the preview in which she corrects it."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.classes.class_list import ClassListTable, sheet_of_class
from muppetnb.classes.results import incoming
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.classes.results.table import Table, TableRow
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.reports.markbook import Markbook
from muppetnb.text import listed
from muppetnb.widgets.bare import BareCheckbox, BareDropdown, BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, Words, column, html_list, set_visible, styled
from muppetnb.widgets.transfer import UploadButton
from muppetnb.work.names import name_key

_CELLS = """\
{% for cell in cells %}<span class="tex2jax_ignore mathjax_ignore {{ look }}">{{ cell }}</span>{% endfor %}
<span class="tex2jax_ignore mathjax_ignore {{ look }} mnb-read-as">{{ read_as }}</span>"""
_NO_LONGER_LISTED = N_(
    "No longer on the list, and kept with their work: {pupils}. If one only has a new name, merge the two "
    "under One pupil."
)
_GRID = "max-content repeat({}, minmax(104px, max-content)) minmax(240px, 1fr)"


class Inbox(Panel):
    """A box to paste into, a report of what was done, and whatever waits for the teacher's word."""

    def __init__(self, book: Markbook, lock: "threading.RLock", pasted: TextArea) -> None:
        super().__init__(lock)
        self.book, self.lock, self.pasted = book, lock, pasted
        self.kept_as = id(book)
        self.report, self._waiting = styled(BareHTML(), "live", "report"), column()

    @property
    def whereabouts(self) -> tuple[Callable[[Any], None], ...]:
        return tuple(each.again for each in self._waiting.children)

    def return_to(self, *waiting: Callable[[Any], None]) -> None:
        for again in waiting:
            again(self)

    def hold(self, *new: "Waiting") -> None:
        """Show these beneath the ones that are still waiting."""
        self._waiting.children = [each for each in (*self._waiting.children, *new) if not each.closed]

    def tell(self, report: Report) -> None:
        lines = [note.text for note in sorted(report, key=lambda note: not note.refused)]
        self.report.value = html_list(lines, tr("What was added")) if lines else ""

    def edit(self, text: str) -> Report:
        """Put a table that was waiting into the box."""
        self.pasted.type_in(text)
        return Report()


class Waiting(Panel):
    """Something that stays in view until the teacher answers or discards it."""

    def __init__(self, inbox: Inbox, again: Callable[[Any], None]) -> None:
        """`again` has an inbox hold the same."""
        super().__init__(inbox.lock)
        self.again = again
        self._inbox, self._question, self._answers = inbox, Words("", "callout", "live"), single_clicks()
        styled(self, "waiting")
        self.show(self._question, self._answers)

    def ask(self, question: str, answers: Mapping[str, Callable[[], Report | None]]) -> None:
        """Offer a button for each answer. One that returns a report ends the wait."""
        self._question.say(question)
        answers = {**answers, tr("Discard"): Report}
        if list(answers) != [button.description for button in self._answers.children]:  # or a click is lost
            self._answers.children = [
                self.button(each, partial(self._answer, answers[each])) for each in answers
            ]

    def _answer(self, action: Callable[[], Report | None]) -> None:
        if (report := action()) is not None:
            self.close()
            self._inbox.hold()
            self._inbox.tell(report)


class TableCheck(Waiting):
    """The table as it was read: a choice above each column, and a tick beside each row."""

    def __init__(
        self,
        inbox: Inbox,
        again: Callable[[Any], None],
        table: Table[Any],
        title: str,
        label: str,
        accept: Callable[[], Report | None],
    ) -> None:
        super().__init__(inbox, again)
        self.kept_as = table.text
        self.table, self._redrawing, self._summary = table, False, Words("", "live")
        self._actions = {label: accept, tr("Edit as text"): lambda: inbox.edit(table.text)}
        self._ticks = [self._tick_for(line) for line in table.rows]
        self._cells = [BareHTML() for _ in table.rows]
        headings = BareHTML(html(_CELLS, cells=table.headings, look="mnb-head", read_as=tr("Read as")))
        grid = ipywidgets.GridBox(
            [
                *(ipywidgets.Label(), *map(self._choice_for, range(table.width)), ipywidgets.Label()),
                *(ipywidgets.Label(), headings),
                *(part for pair in zip(self._ticks, self._cells, strict=True) for part in pair),
            ],
            layout={"grid_template_columns": _GRID.format(table.width)},
        )
        self.show(
            Words(title, "subheading"), styled(grid, "as-read"), self._summary, self._question, self._answers
        )
        self._redraw()

    def _choice_for(self, place: int) -> ipywidgets.Dropdown:
        choice = BareDropdown(
            description=tr("Column {number}", number=place + 1),
            options=[(tr(label), role) for role, label in self.table.ROLES.items()],
            value=self.table.roles[place],
        )
        self.watch(
            choice, "value", lambda: self._change(lambda: self.table.choose({place + 1: choice.value}))
        )
        return choice

    def _tick_for(self, line: TableRow) -> ipywidgets.Checkbox:
        tick = BareCheckbox(line.ticked, description=tr("Row {number}", number=line.number), indent=False)
        self.watch(tick, "value", lambda: self._change(lambda: self.table.tick([line.number], tick.value)))
        return tick

    def _change(self, change: Callable[[], None]) -> None:
        if not self._redrawing:
            change()
            self._redraw()

    def _redraw(self) -> None:
        table, self._redrawing = self.table, True
        for line, tick, cells in zip(table.rows, self._ticks, self._cells, strict=True):
            tick.value, tick.disabled = line.ticked, not line.read_as
            look = "mnb-doubt" if line.in_doubt else "" if line.ticked else "mnb-left-out"
            read_as = line.read_as if line.ticked and not line.in_doubt else line.remark
            cells.value = html(_CELLS, cells=table.padded(line), look=look, read_as=read_as)
        self._redrawing = False
        summary = (
            tr("{fault} Choose above each column.", fault=table.column_fault)
            if table.column_fault
            else table.summary
        )
        if doubts := sum(line.in_doubt for line in table.rows):
            summary += " " + trn(
                "Look at {n:,} row marked in orange. Only ticked rows are taken.",
                "Look at {n:,} rows marked in orange. Only ticked rows are taken.",
                doubts,
            )
        self._summary.say(summary)
        self.ask("", self._actions)
        styled(self._answers.children[0], "primary").disabled = not any(line.ticked for line in table.rows)


class ClassListInbox(Inbox):
    """Takes a class list. Plain names are saved at once, and anything else is shown first."""

    def __init__(self, book: Markbook, lock: "threading.RLock") -> None:
        super().__init__(book, lock, TextArea(tr("Names"), rows=12))
        self._listed = ""
        upload = UploadButton(self, tr("Upload a list"), self._take_file, max_bytes=incoming.MAX_UPLOAD_BYTES)
        saving = single_clicks(self.button(tr("Save the list"), self._take_pasted, "primary"), upload)
        self._form = column(self.pasted, saving, classes=["body"])
        self.show(self._form, self.notice, self.report, self._waiting)
        self.refresh()

    def hold(self, *new: Waiting) -> None:
        super().hold(*new)
        set_visible(self._form, not self._waiting.children)  # or its Save could be taken for the preview's

    def refresh(self, even_if_unchanged: bool = False) -> None:
        """Put the class's list in the box, if it has changed."""
        names = "\n".join(each.name for each in self.book.register.pupils if each.is_listed)
        if even_if_unchanged or names != self._listed:
            self.pasted.value = self._listed = names

    def _take_pasted(self) -> None:
        text = self.pasted.value
        table = ClassListTable(text if text.strip() else [])  # emptying the box clears the list
        if set(table.roles) <= {"name"} and all(row.ticked and not row.in_doubt for row in table.rows):
            self.tell(self._save(table))
        else:
            self._preview(table)

    def _take_file(self, name: str, content: bytes) -> None:
        self._preview(ClassListTable(sheet_of_class(incoming.texts_in(content, name), self.book.name)), name)

    def _preview(self, table: ClassListTable, source: str = "") -> None:
        message = N_("{source}: check it before it becomes the list of {class_name}")
        title = tr(message, source=source or tr("Your list"), class_name=self.book.name)
        self.tell(Report())

        def again(inbox: ClassListInbox) -> None:
            inbox._preview(ClassListTable(table.text), source)

        self.hold(TableCheck(self, again, table, title, tr("Use this list"), partial(self._save, table)))

    def _save(self, table: ClassListTable) -> Report:
        before = {each.id: each.name for each in self.book.register.pupils if each.is_listed}
        self.book.take_class_list(table)
        self.refresh(even_if_unchanged=True)
        register = self.book.register
        said = [trn("Saved: {n:,} name.", "Saved: {n:,} names.", len(table.pupils))]
        said += [
            tr("{name} is now {other}.", name=before[each.id], other=each.name)
            for each in register.pupils
            if each.is_listed and name_key(before.get(each.id, each.name)) != name_key(each.name)
        ]
        if gone := [each.name for each in register.leavers if each.id in before]:
            said.append(tr(_NO_LONGER_LISTED, pupils=listed(gone)))
        return Report(map(Note, said))
