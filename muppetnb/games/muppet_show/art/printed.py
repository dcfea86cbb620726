"""The Muppet Show on paper: the stage, the rules, the Script, and the spinners and pieces."""

import textwrap

from muppetnb.chance import Die
from muppetnb.engine.art.palette import INK
from muppetnb.engine.art.printed_page import SPINNING, PrintedPage, board_page, counter, rules_pages
from muppetnb.engine.art.shapes import Picture
from muppetnb.games.muppet_show.art.pieces import figure, ghost, initials
from muppetnb.games.muppet_show.art.scene import blank
from muppetnb.games.muppet_show.art.theatre import layout_of
from muppetnb.games.muppet_show.rules import CAST, KINDS, TEAM_NAMES, ShowBoard
from muppetnb.games.muppet_show.rules.state import seat_players
from muppetnb.text import listed, sentence

PLAYING_CARDS = 10


def printed(board: ShowBoard) -> list[Picture]:
    rules = rules_pages(board.name, _rules(board))
    return [_stage(board), *rules, *_script(board), *_spinners_and_pieces(board)]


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


def _rules(board: ShowBoard) -> dict[str, str]:
    """All that a table must know to play on this board, by topic."""
    rules = {}
    rules["Goal"] = (
        "Be the first to have your team's two Muppets and its Set at home, each on its own HOME space."
    )

    def teams(count: int) -> str:
        return listed(TEAM_NAMES[colour] for colour in seat_players(count, board))

    most = len(board.colours)
    usual = "".join(f" Usually {count} players take {teams(count)}." for count in range(2, most))
    rules["Set up"] = (
        f"Put all {len(board.pieces)} pieces on their START spaces, those of teams that nobody plays "
        f"too. Each player takes a team. Going to the left, sit in the order {teams(most)}.{usual}"
    )
    if most > 2:
        rules["Spare teams"] = (
            "A team that nobody plays stays on the stage. Its Muppets never move, and block their "
            "spaces. Anybody may move its Set, as “any Set”. It never wins."
        )
    lots = "All spin for a Scene: the highest starts, and those tied for highest spin again."
    rules["Who starts"] = (
        f"{lots if len(board.scenes.faces) > 1 else 'Agree who starts.'} Play goes round to the left."
    )
    rules["Your turn"] = (
        "Spin for the Act and for the Scene, and look them up in the Script. Choose one piece that it "
        "allows, and move it exactly that many steps, even to get home. The steps can't be shared "
        "between pieces. If there is any move you must make one, even a bad one. If there is none, "
        "your turn ends."
    )
    kinds = {line.kind for line in board.script.values()}
    rules["Steps"] = (
        "A step goes to the next space up, down, left or right, and you may change direction at every "
        "step. Never enter or jump over a space with a piece on it. Never enter a space twice in one "
        "move, nor the one that you set off from. The spaces are the squares of the floor, with every "
        "START and HOME. While one of those is empty, any piece may cross it or stop there."
    )
    if "diagonal" in kinds:
        rules["Diagonal"] = (
            "Only where the Script says so. Then every step goes corner to corner. You may change "
            "direction, and may slip between two pieces that touch at a corner. A Set never goes "
            "diagonally."
        )
    if kinds & {"set", "either"}:
        rules["Any Set"] = (
            "Your own or any other team's, so you can put one in a rival's way. A Set is never safe: "
            "it can be moved away from its home."
        )
    if "other" in kinds:
        rules["A rival's"] = "A rival's Muppet is one of another player's that is not yet at home."
    rules["Home"] = (
        "A Muppet is at home when a move ends with it on its own HOME space, whoever moved it. From "
        "then on nobody can move it. Passing over that space does nothing."
    )
    either = " Where it says “your own Muppet or any Set”, you may instead move any Set by the full count."
    rules["Both home"] = (
        "Once both your Muppets are at home, “your own Muppet” means your own Set: move it just 1 "
        f"step, never diagonally, whatever the count.{either * ('either' in kinds)}"
    )
    rules["Winning"] = (
        "The game ends the moment a player's three pieces are all at home, even if somebody else's "
        "move did it."
    )
    return rules
