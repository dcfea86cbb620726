"""Pages for playing away from the screen, as PDF. They are A4, with room to spare on US Letter."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.charts.style import FAINT, GREY, INK, PAPER
from muppetnb.engine.art import still
from muppetnb.engine.art.shapes import Line, Picture, Rect, Shape, Text
from muppetnb.engine.board import Board
from muppetnb.engine.definition import definition_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHORT, LONG, MARGIN = 595, 842, 42  # points
_LETTERS_IN_A_LINE = 86


class TallySheet(NamedTuple):
    title: str
    prediction: str
    how: str


def board_pdf(board: Board) -> bytes:
    """The board, then the game's notes for playing on it."""
    art = definition_of(board).art
    drawing = still.figure(picture := art.blank(board))
    scale = min((LONG - MARGIN) / picture.width, (SHORT - MARGIN) / picture.height)
    wide, high = scale * picture.width / LONG, scale * picture.height / SHORT
    drawing.set_size_inches(LONG / still.UNITS_PER_INCH, SHORT / still.UNITS_PER_INCH)
    drawing.axes[0].set_position(((1 - wide) / 2, (1 - high) / 2, wide, high))
    notes = art.notes_page(board)
    return _pdf([drawing, still.figure(notes)] if notes else [drawing])


def tally_sheets_pdf(sheets: Iterable[TallySheet]) -> bytes:
    return _pdf(still.figure(_tally_page(sheet)) for sheet in sheets)


class PrintedPage:
    """Written from the top down."""

    def __init__(self, title: str) -> None:
        self.shapes: list[Shape] = []
        self.y: float = MARGIN + 10
        self.heading(title, 17)

    def heading(self, words: str, size: float = 13) -> None:
        self.shapes.append(Text(MARGIN, self.y + 8, words, size, INK, True, "left", SHORT - 2 * MARGIN))
        self.y += size + 18

    def paragraph(self, words: str) -> None:
        for line in textwrap.wrap(words, _LETTERS_IN_A_LINE):
            self.shapes.append(Text(MARGIN, self.y, line, 11.5, INK, align="left"))
            self.y += 16
        self.y += 8

    def blanks(self, *labels: str) -> None:
        width = (SHORT - 2 * MARGIN) / len(labels)
        for place, label in enumerate(labels):
            x = MARGIN + place * width
            self.shapes.append(Line(((x, self.y + 18), (x + width - 16, self.y + 18)), GREY))
            self.shapes.append(Text(x, self.y + 28, label, 10, GREY, align="left"))
        self.y += 48

    def table(self, rows: Sequence[Sequence[str]], height: float, headings: bool = True) -> None:
        width = (SHORT - 2 * MARGIN) / len(rows[0])
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                x, bold, lines = MARGIN + across * width, headings and 0 in (down, across), cell.split("\n")
                self.shapes.append(Rect(x, self.y, width, height, FAINT if bold else PAPER, GREY, 0.7))
                for number, line in enumerate(lines):
                    middle = self.y + height / 2 + 13 * (number - (len(lines) - 1) / 2)
                    self.shapes.append(
                        Text(x + width / 2, middle, line, 10.5, INK, bold, max_width=width - 6)
                    )
            self.y += height
        self.y += 22

    def picture(self) -> Picture:
        return Picture(SHORT, LONG, (tuple(self.shapes),))


def _tally_page(sheet: TallySheet) -> Picture:
    page = PrintedPage(sheet.title)
    page.blanks("Group (no names needed)", "Date")
    page.heading("Predict")
    page.paragraph(sheet.prediction)
    page.blanks("Our prediction", "Why")
    page.heading("Play")
    page.paragraph(sheet.how)
    page.paragraph("Use one box for each try. Tick it for a success, and cross it otherwise.")
    page.table([[""] * 10] * 5, height=42, headings=False)
    page.heading("Count")
    page.blanks("Successes", "Tries", "Successes ÷ tries")
    page.blanks("The class's successes", "The class's tries", "Successes ÷ tries")
    return page.picture()


def _pdf(pages: Iterable[Figure]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()
