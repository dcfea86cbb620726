"""Pages for playing away from the screen, as PDF."""

from __future__ import annotations

import io
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.engine.art import still
from muppetnb.engine.art.printed_page import PrintedPage
from muppetnb.engine.art.shapes import Picture
from muppetnb.engine.board import Board
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.definition import definition_of, registered_games
from muppetnb.errors import Refusal
from muppetnb.language import tr, trc
from muppetnb.text import listed, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPERS = {"A4": (595.28, 841.89), "US Letter": (612, 792)}
"""In points."""


class TallySheet(NamedTuple):
    title: str
    prediction: str
    how: str


def printed_games() -> dict[str, bytes]:
    """A PDF for each paper and each game that can be printed, by file name."""
    files = {}
    for id, definition in registered_games().items():
        with suppress(Refusal):
            board = board_or_stock(None, definition.game.board_kind)
            for paper in PAPERS:
                files[printed_name(id, paper)] = board_pdf(board, paper)
    return files


def printed_name(game: str, paper: str) -> str:
    return f"board-{game}-{paper.lower().replace(' ', '-')}.pdf"


def board_pdf(board: Board, paper: str = "A4") -> bytes:
    """The board, the rules and everything else that a table needs, with this board's house rules."""
    if paper not in PAPERS:
        raise Refusal(f"There is no paper {quoted(paper)}. Choose {listed(map(repr, PAPERS), 'or')}.")
    return _pdf(definition_of(board).art.printed(board), paper)


def tally_sheets_pdf(sheets: Iterable[TallySheet]) -> bytes:
    return _pdf((page for sheet in sheets for page in _tally_page(sheet)), "A4")


def _tally_page(sheet: TallySheet) -> list[Picture]:
    page = PrintedPage(sheet.title)
    page.blanks(tr("Group (no names needed)"), tr("Date"))
    page.heading(trc("on a tally sheet", "Predict"))
    page.paragraph(sheet.prediction)
    page.blanks(tr("Our prediction"), trc("on a tally sheet", "Why"))
    page.heading(trc("on a tally sheet", "Play"))
    page.paragraph(sheet.how)
    page.paragraph(tr("Use one box for each try. Tick it for a success, and cross it otherwise."))
    page.table([[""] * 10] * 5, height=42, headings=False)
    page.heading(trc("on a tally sheet", "Count"))
    page.blanks(tr("Successes"), trc("on a tally sheet", "Tries"), tr("Successes ÷ tries"))
    page.blanks(tr("The class's successes"), tr("The class's tries"), tr("Successes ÷ tries"))
    return page.pictures()


def _pdf(pages: Iterable[Picture], paper: str) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(_centred(page, paper))
    return file.getvalue()


def _centred(page: Picture, paper: str) -> Figure:
    """At its true size, so that pieces fit their spaces on any paper."""
    width, height = sorted(PAPERS[paper], reverse=page.width > page.height)
    drawing, wide, high = still.figure(page), page.width / width, page.height / height
    drawing.set_size_inches(width / still.UNITS_PER_INCH, height / still.UNITS_PER_INCH)
    drawing.axes[0].set_position(((1 - wide) / 2, (1 - high) / 2, wide, high))
    return drawing
