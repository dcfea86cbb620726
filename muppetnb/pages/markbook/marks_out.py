"""The tab that takes marks to a school's gradebook."""

from muppetnb.language import N_, local_numbers, tr, trc
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html_table
from muppetnb.pages.markbook.pupils import NOTHING_YET
from muppetnb.pages.markbook.tab import Chooser, Tab
from muppetnb.reports.gradebook import LAYOUTS, at_school, by_surname, remarks
from muppetnb.widgets.parts import Words, set_visible, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton

CLASSROOM = "classroom"
_BY_SURNAME = N_(
    "Classroom takes no file. Sort its pupils by last name, and check the order against this one."
)


def _shown(cell: object) -> object:
    return local_numbers(str(cell)) if isinstance(cell, float) else "" if cell is None else cell


class MarksOutTab(Tab):
    """Shows what will be downloaded or copied, with whoever it would miss."""

    def lay_out(self) -> None:
        self._layout = Chooser(self, trc("which gradebook", "For"))
        self._column = styled(Chooser(self, tr("Marks of")), "wide")
        self._download = DownloadButton(self, tr("Download the marks"), self._file, "primary")
        self._copy = CopyButton(self, tr("Copy the column"), self._copied, "primary")
        self._remarks, self._preview = Words("", "callout", "live"), self.sheet()
        choices = single_clicks(self._layout, self._column, self._download, self._copy)
        self.show(choices, self.notice, self._remarks, self._preview)

    def facts(self) -> object:
        return self.view.book.results(), self.view.gestures

    def draw(self) -> None:
        results = self.view.book.results()
        layout = self._layout.offer(
            [*((tr(name), id) for id, name in LAYOUTS.items()), ("Google Classroom", CLASSROOM)]
        )
        self._column.offer([(each.title, each.id) for each in results.columns])
        for widget, is_for_classroom in ((self._column, True), (self._copy, True), (self._download, False)):
            set_visible(widget, results.columns and is_for_classroom == (layout == CLASSROOM))
        if layout == CLASSROOM:
            headings = [tr("Pupil"), trc("a score", "Mark")]
            rows = self._in_order()
            said = [tr(_BY_SURNAME), *at_school(results.register)[1], *remarks(results)]
        else:
            headings, rows, said = self.view.book.gradebook(layout)
        cells = [list(map(_shown, each)) for each in rows]
        self._remarks.say(" ".join(said) if results.columns else tr(NOTHING_YET))
        self._preview.drawing = html_table(headings, cells) if results.columns else ""

    def _in_order(self) -> list[list[object]]:
        results = self.view.book.results()
        marks = next((each.marks for each in results.columns if each.id == self._column.value), {})
        return [[each.name, marks.get(each.id, "")] for each in by_surname(at_school(results.register)[0])]

    def _copied(self) -> str:
        return "\n".join(str(mark) for _, mark in self._in_order())

    def _file(self) -> tuple[str, bytes]:
        book, layout = self.view.book, self._layout.value
        return tr("{class_name} marks ({layout}).csv", class_name=book.name, layout=layout), book.gradebook(
            layout
        ).as_file(".csv")
