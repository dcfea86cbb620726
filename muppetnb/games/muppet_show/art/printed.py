"""The Muppet Show on paper: the stage, the rules, the Script, and the spinners and pieces."""

import textwrap

from muppetnb.chance import Die
from muppetnb.engine.art.palette import INK
from muppetnb.engine.art.printed_page import SPINNING, PrintedPage, board_page, counter
from muppetnb.engine.art.shapes import Picture
from muppetnb.games.muppet_show.art.pieces import figure, ghost, initials
from muppetnb.games.muppet_show.art.printed_rules import rules
from muppetnb.games.muppet_show.art.scene import blank
from muppetnb.games.muppet_show.art.stage import layout_of
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST, TEAM_NAMES
from muppetnb.games.muppet_show.rules.script import KINDS
from muppetnb.text import listed, sentence

PLAYING_CARDS = 10


def printed(board: ShowBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: how to play")
    for topic, words in rules(board):
        page.rule(topic, words)
    return [_stage(board), *page.pictures(), *_script(board), *_spinners_and_pieces(board)]


def _stage(board: ShowBoard) -> Picture:
    key = [(ghost(board.pieces[team[0]], INK), _team(board, colour)) for colour, team in board.teams.items()]
    return board_page(f"{board.name}: take each piece from its START to its HOME", blank(board), key)


def _team(board: ShowBoard, colour: str) -> str:
    *muppets, stage_set = (board.pieces[index] for index in board.teams[colour])
    names = listed(f"{CAST[piece].name} ({initials(piece)})" for piece in muppets)
    return (
        f"{TEAM_NAMES[colour]}: the Muppets {names}. Its Set, shaped like a house, is {CAST[stage_set].name}."
    )


def _script(board: ShowBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: the Script")
    page.paragraph(
        "Find the column of your Act and the row of your Scene. Move one piece, by just so many steps."
    )
    for first in range(0, len(board.acts.faces), 5):
        acts = board.acts.faces[first : first + 5]
        rows = [["", *(f"Act {act}" for act in acts)]]
        for scene in board.scenes.faces:
            lines = [board.script[act, scene] for act in acts]
            cells = [f"{textwrap.fill(KINDS[line.kind].pieces, 16)}\n{line.distance}" for line in lines]
            rows.append([f"Scene {scene}", *cells])
        page.table(rows, height=52)
    return page.pictures()


def _spinners_and_pieces(board: ShowBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: spinners and pieces")
    spinners = {"Act": board.acts, "Scene": board.scenes}
    page.paragraph(" ".join([SPINNING, *(_stand_in(name, spinner) for name, spinner in spinners.items())]))
    page.spinners({name: spinner.faces for name, spinner in spinners.items()}, 112)
    page.heading("Pieces to cut out")
    page.paragraph("Cut out all of them, even for two players. Fold each team's name up, as a handle.")
    side = max(layout_of(board).cell, 28)
    page.tiles([counter(figure(p), TEAM_NAMES[CAST[p].colour], side) for p in board.pieces], side, 2 * side)
    where = zip(board.pieces, board.starts, board.finals, strict=True)
    rows = [
        [sentence(CAST[p].name), TEAM_NAMES[CAST[p].colour] + " Set" * CAST[p].is_set, *at]
        for p, *at in where
    ]
    page.table([["Piece", "Team", "Start", "Home"], *rows], 16)
    return page.pictures()


def _stand_in(name: str, spinner: Die[int]) -> str:
    last = len(spinner.faces)
    if last <= 6:
        again = f", and again while it shows more than {last}" * (last < 6)
        return f"For the {name} you can also roll a die{again}."
    cards = f"the playing cards ace (1) to {last}" if last <= PLAYING_CARDS else f"slips numbered 1 to {last}"
    return f"For the {name} you can also draw one of {cards}: put it back and shuffle every time."
