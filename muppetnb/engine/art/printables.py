"""Pages for playing away from the screen, as PDF. They are A4, with room to spare on US Letter."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.charts.style import FAINT, GREY, INK, PAPER
from muppetnb.engine import art as boards
from muppetnb.engine.art import still
from muppetnb.engine.art.shapes import Line, Picture, Rect, Shape, Text
from muppetnb.engine.board import Board
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import KINDS
from muppetnb.text import counted, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHORT, LONG, MARGIN = 595, 842, 42  # points
_LETTERS_IN_A_LINE = 86


class TallySheet(NamedTuple):
    title: str
    prediction: str
    how: str


def board_pdf(board: Board) -> bytes:
    """The board, then a page with its Script or its dice."""
    drawing = still.figure(picture := boards.blank(board))
    scale = min((LONG - MARGIN) / picture.width, (SHORT - MARGIN) / picture.height)
    wide, high = scale * picture.width / LONG, scale * picture.height / SHORT
    drawing.set_size_inches(LONG / still.UNITS_PER_INCH, SHORT / still.UNITS_PER_INCH)
    drawing.axes[0].set_position(((1 - wide) / 2, (1 - high) / 2, wide, high))
    notes = _script_page(board) if isinstance(board, ShowBoard) else _dice_page(board)
    return _pdf([drawing, still.figure(notes)])


def tally_sheets_pdf(sheets: Iterable[TallySheet]) -> bytes:
    return _pdf(still.figure(_tally_page(sheet)) for sheet in sheets)


class _Page:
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


def _script_page(board: ShowBoard) -> Picture:
    page = _Page(f"{board.name}: the Script")
    acts, scenes = board.acts.faces, board.scenes.faces
    page.paragraph(
        f"With no clapboard, draw one of the cards 1 to {len(acts)} for the Act, "
        f"and one of 1 to {len(scenes)} "
        "for the Scene. Put them back every time. Each player needs two counters for Muppets, "
        "and one for a Set."
    )
    page.paragraph(
        "Take all the steps in the Script: up, down, left or right, unless it says diagonal. Never pass "
        "over a piece or enter a space twice. A Muppet that is home stays there, and once both of yours "
        "are, their instructions move your Set one step. The first with all three pieces home wins."
    )
    rows = [["", *(f"Act {act}" for act in acts)]]
    for scene in scenes:
        lines = [board.script[act, scene] for act in acts]
        steps = [
            counted(line.steps, "diagonal step" if line.kind == "diagonal" else "step") for line in lines
        ]
        pieces = [KINDS[line.kind].replace(" or ", "\nor ") for line in lines]
        rows.append([f"Scene {scene}", *map("\n".join, zip(pieces, steps, strict=True))])
    page.table(rows, height=min(50, 560 / len(rows)))
    return page.picture()


def _dice_page(board: Board) -> Picture:
    assert isinstance(board, RockBoard)
    page = _Page(f"{board.name}: dice and turntables")
    for colour, die in (("green", board.green), ("red", board.red)):
        faces = list(die.faces)
        spare = [face for face in faces if not (isinstance(face, int) and face <= len(faces))]
        spare += [face for place, face in enumerate(faces) if face in faces[:place] and face not in spare]
        meanings = [number if number in faces else spare.pop(0) for number in range(1, len(faces) + 1)]
        page.heading(f"An ordinary die as the {colour} die")
        page.table([["You roll", *map(str, range(1, len(faces) + 1))], ["It means", *map(str, meanings)]], 28)
    page.paragraph("The red die's faces are our guess, because the rulebook doesn't show them.")
    page.heading("Turntables")
    page.paragraph(
        "Put a counter on one slice of each turntable, but not on the Trash Heap. The holes or traps with "
        "those letters are closed. For each turn symbol, move the counter in your half of the board one "
        "slice on, clockwise. If your roll stops it on the Trash Heap, go there and end your turn."
    )
    page.heading("The well")
    page.paragraph(
        f"Roll the green die. {listed(sorted(board.succeeds), 'or')} takes you to the pool. "
        "On the turn symbol, "
        "roll again. Any other number sends you that many spaces back."
    )
    return page.picture()


def _tally_page(sheet: TallySheet) -> Picture:
    page = _Page(sheet.title)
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
