"""Asking the teacher before a lesson's Python is run, as after a restore."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from muppetnb.classes.lessons import read_own_lesson
from muppetnb.language import N_, tr
from muppetnb.pages.home.section import HomeView, Section
from muppetnb.pages.markbook.pupils import lines_with_buttons
from muppetnb.pages.markbook.tab import sheet_button
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.parts import set_visible

_WAITS = N_("The lesson {lesson} and its marks will open once you trust its Python file.")
_ELSEWHERE = N_(
    "Do that on the computer that runs muppetnb: on this page, or with --lesson {file} --trust after the "
    "class's name."
)
_SURE = N_(
    "{file} is a program, which could do anything on this computer. Run it, now and whenever this class "
    "needs it? Agree only if you wrote it, or trust who did."
)


class UntrustedLessons(Section):
    """A class's lessons that can't be read without their Python. It is hidden while there are none."""

    def __init__(self, view: HomeView, book: Markbook) -> None:
        self._book, self._live = book, book.school_class
        super().__init__(view)

    def lay_out(self) -> None:
        self._lines = LiveSheet(self, {"trust": self._ask})
        self.show(self._lines)

    def draw(self) -> None:
        lines = [
            (tr(_WAITS, lesson=id), sheet_button(tr("Trust it"), "trust", id))
            if self.view.is_on_server
            else (f"{tr(_WAITS, lesson=id)} {tr(_ELSEWHERE, file=file)}", Markup())
            for id, file in self._book.awaiting_trust.items()
        ]
        self._lines.drawing = lines_with_buttons("", lines)
        set_visible(self, lines)

    def _ask(self, lesson: str) -> None:
        if self.view.is_on_server and (file := self._book.awaiting_trust.get(lesson)):
            question = tr(_SURE, file=file.with_suffix(".py"))
            self.view.ask(question, tr("Run it"), partial(self._trust, lesson, file))

    def _trust(self, lesson: str, file: Path) -> None:
        self._book.learn(read_own_lesson(file, trust=True))
        self._live.offer(lesson, file, trust=True)
