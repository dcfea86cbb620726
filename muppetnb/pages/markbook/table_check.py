"""What waits for the teacher before it goes into the tally: a table to look over, or a question."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

import ipywidgets

from muppetnb.classes.results.columns import ColumnRole
from muppetnb.classes.results.incoming import Report
from muppetnb.classes.results.overlap import Again, ComesAgain, Overlap
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.classes.results.table_rows import TableRow
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.reports.markbook import Markbook
from muppetnb.text import counted
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, styled

_CELLS = """\
{% for cell in cells %}<span class="tex2jax_ignore mathjax_ignore {{ look }}">{{ cell }}</span>{% endfor %}
<span class="tex2jax_ignore mathjax_ignore {{ look }} mnb-read-as">{{ read_as }}</span>"""
_GRID = "max-content repeat({}, minmax(104px, max-content)) minmax(240px, 1fr)"
_ROLES: dict[ColumnRole, str] = {
    "name": "Name",
    "successes": "Successes",
    "tries": "Tries",
    "failures": "Failures",
    "ignore": "Ignore",
}
_FOR_A_GROUP: dict[Again, str] = {"correct": "Correct that row", "add": "Add as another group"}
_FOR_A_TABLE: dict[Again, str] = {
    "replace": "Replace the earlier table",
    "correct": "Replace only those rows",
    "add": "Add as other groups",
}


class Inbox(Protocol):
    """The panel in which these wait."""

    book: Markbook
    lock: "threading.RLock"

    def settled(self, report: Report) -> None: ...

    def edit(self, text: str) -> None: ...


class Waiting(Panel):
    def __init__(self, inbox: Inbox) -> None:
        super().__init__(inbox.lock)
        self._inbox = inbox
        self._leaving = [self.button("Discard", lambda: self._finish(Report()))]
        styled(self, "waiting")

    def _finish(self, report: Report) -> None:
        self.close()
        self._inbox.settled(report)

    def _question(
        self, overlap: Overlap, labels: Mapping[Again, str], add: Callable[[Again], Report]
    ) -> ipywidgets.Box:
        def answer(again: Again) -> ipywidgets.Button:
            return self.button(labels[again], lambda: self._finish(add(again)))

        return column(Words(str(overlap), "callout"), single_clicks(*map(answer, labels), *self._leaving))


class Refused(Waiting):
    """A typed group that can't be added. It stays in view, though the teacher has typed on."""

    def __init__(self, inbox: Inbox, why: str) -> None:
        super().__init__(inbox)
        self.show(row(Words(why, "callout", "live"), *self._leaving))


class NameCheck(Waiting):
    """A group was typed whose name is in the tally already."""

    def __init__(self, inbox: Inbox, typed: str, overlap: Overlap, add: Callable[[Again], Report]) -> None:
        super().__init__(inbox)
        self.show(Words(f"Not added yet: {typed}", "subheading"), self._question(overlap, _FOR_A_GROUP, add))


class TableCheck(Waiting):
    """The table as it was read: a choice above each column, and a tick beside each row."""

    def __init__(self, inbox: Inbox, table: ResultsTable, source: str) -> None:
        super().__init__(inbox)
        self.table, self.source, self._book, self._redrawing = table, source, inbox.book, False
        self._summary, self._ending = Words("", "live"), column()
        self._leaving.insert(0, self.button("Edit as text", self._edit))
        self._add = self.button("Add the ticked rows", self._add_rows, "primary")
        self._buttons = self.own(single_clicks(self._add, *self._leaving))
        self._ticks = [self._tick_for(line) for line in table.rows]
        self._cells = [ipywidgets.HTML() for _ in table.rows]
        headings = ipywidgets.HTML(html(_CELLS, cells=table.headings, look="mnb-head", read_as="Read as"))
        grid = ipywidgets.GridBox(
            [
                *(ipywidgets.Label(), *map(self._choice_for, range(table.width)), ipywidgets.Label()),
                *(ipywidgets.Label(), headings),
                *(part for pair in zip(self._ticks, self._cells, strict=True) for part in pair),
            ],
            layout={"grid_template_columns": _GRID.format(table.width)},
        )
        title = f"{source}: check it before it goes into lesson {table.plan.id} of {self._book.name}"
        self.show(Words(title, "subheading"), styled(grid, "as-read"), self._summary, self._ending)
        self._redraw()

    def _choice_for(self, place: int) -> ipywidgets.Dropdown:
        choice = ipywidgets.Dropdown(
            description=f"Column {place + 1}",
            options=[(label, role) for role, label in _ROLES.items()],
            value=self.table.roles[place],
        )
        self.watch(
            choice, "value", lambda: self._change(lambda: self.table.choose({place + 1: choice.value}))
        )
        return choice

    def _tick_for(self, line: TableRow) -> ipywidgets.Checkbox:
        tick = ipywidgets.Checkbox(line.ticked, description=f"Row {line.number}", indent=False)
        self.watch(tick, "value", lambda: self._change(lambda: self.table.tick([line.number], tick.value)))
        return tick

    def _change(self, change: Callable[[], None]) -> None:
        if not self._redrawing:
            change()
            self._redraw()

    def _redraw(self) -> None:
        table, self._redrawing = self.table, True
        for line, tick, cells in zip(table.rows, self._ticks, self._cells, strict=True):
            tick.value, tick.disabled = line.ticked, not line.score
            look = "mnb-doubt" if line.in_doubt else "" if line.ticked else "mnb-left-out"
            read_as = (
                f"{line.score.hits:,} in {line.score.tries:,}" if line.score and line.ticked else line.remark
            )
            padded = line.cells + [""] * (table.width - len(line.cells))
            cells.value = html(_CELLS, cells=padded, look=look, read_as=read_as)
        self._redrawing = False
        scores = [line.score for line in table.rows if line.ticked and line.score]
        hits, tries = (sum(score[part] for score in scores) for part in (0, 1))
        summary = f"Ticked: {counted(len(scores), 'group')}, with {hits:,} in {tries:,}."
        if doubts := sum(line.in_doubt for line in table.rows):
            summary += f" Look at {counted(doubts, 'row')} marked in orange, which will be left out."
        self._summary.say(
            f"{table.column_fault} Choose above each column." if table.column_fault else summary
        )
        self._add.disabled = not scores
        self._ending.children = [self._buttons]

    def _add_rows(self) -> None:
        add = partial(self._book.add_table, self.table)
        try:
            self._finish(add())
        except ComesAgain as doubt:
            labels = dict(_FOR_A_TABLE)
            if len(doubt.overlap.pairs) == len(doubt.overlap.earlier):
                del labels["correct"]  # it would do the same as replacing
            self._ending.children = [self.own(self._question(doubt.overlap, labels, add))]

    def _edit(self) -> None:
        self._inbox.edit(self.table.text)
        self._finish(Report())
