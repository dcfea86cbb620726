"""The Script on paper, for playing without a clapboard."""

import textwrap

from muppetnb.engine.art.printables import PrintedPage
from muppetnb.engine.art.shapes import Picture
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import KINDS


def script_page(board: ShowBoard) -> Picture:
    page = PrintedPage(f"{board.name}: the Script")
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
        pieces = [textwrap.fill(KINDS[line.kind].pieces, 16) for line in lines]
        cells = [f"{piece}\n{line.distance}" for piece, line in zip(pieces, lines, strict=True)]
        rows.append([f"Scene {scene}", *cells])
    page.table(rows, height=min(50, 560 / len(rows)))
    return page.picture()
