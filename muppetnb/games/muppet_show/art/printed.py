"""The Muppet Show on paper: the stage, the rules, the Script, and the spinners and pieces."""

import textwrap

from muppetnb.chance import Die
from muppetnb.engine.art.palette import INK
from muppetnb.engine.art.printed_page import SPINNING, PrintedPage, board_page, counter, rules_pages
from muppetnb.engine.art.shapes import Picture
from muppetnb.games.muppet_show.art.pieces import figure, ghost, initials
from muppetnb.games.muppet_show.art.scene import blank
from muppetnb.games.muppet_show.art.theatre import layout_of
from muppetnb.games.muppet_show.rules import CAST, KINDS, ShowBoard
from muppetnb.games.muppet_show.rules.cast import piece_name, team_name
from muppetnb.games.muppet_show.rules.state import seat_players
from muppetnb.language import N_, tr, trc
from muppetnb.text import listed, sentence

PLAYING_CARDS = 10


def printed(board: ShowBoard) -> list[Picture]:
    rules = rules_pages(board.name, _rules(board))
    return [_stage(board), *rules, *_script(board), *_spinners_and_pieces(board)]


def _stage(board: ShowBoard) -> Picture:
    key = [(ghost(board.pieces[team[0]], INK), _team(board, colour)) for colour, team in board.teams.items()]
    return board_page(
        tr("{game}: take each piece from its START to its HOME", game=board.name), blank(board), key
    )


def _team(board: ShowBoard, colour: str) -> str:
    *muppets, stage_set = (board.pieces[index] for index in board.teams[colour])
    names = listed(f"{CAST[piece].name} ({initials(piece)})" for piece in muppets)
    message = N_("{team}: the Muppets {names}. Its Set, shaped like a house, is {stage_set}.")
    return tr(message, team=team_name(colour), names=names, stage_set=piece_name(stage_set))


def _script(board: ShowBoard) -> list[Picture]:
    page = PrintedPage(tr("{game}: the Script", game=board.name))
    page.paragraph(
        tr("Find the column of your Act and the row of your Scene. Move one piece, by just so many steps.")
    )
    for first in range(0, len(board.acts.faces), 5):
        acts = board.acts.faces[first : first + 5]
        rows = [["", *(tr("Act {act}", act=act) for act in acts)]]
        for scene in board.scenes.faces:
            lines = [board.script[act, scene] for act in acts]
            cells = [f"{textwrap.fill(tr(KINDS[line.kind].pieces), 16)}\n{line.distance}" for line in lines]
            rows.append([tr("Scene {scene}", scene=scene), *cells])
        page.table(rows, height=52)
    return page.pictures()


def _spinners_and_pieces(board: ShowBoard) -> list[Picture]:
    page = PrintedPage(tr("{game}: spinners and pieces", game=board.name))
    spinners = {tr("Act"): board.acts, tr("Scene"): board.scenes}
    stand_ins = map(_stand_in, (tr("the Act"), tr("the Scene")), spinners.values())
    page.paragraph(" ".join([tr(SPINNING), *stand_ins]))
    page.spinners({name: spinner.faces for name, spinner in spinners.items()}, 112)
    page.heading(tr("Pieces to cut out"))
    page.paragraph(tr("Cut out all of them, even for two players. Fold each team's name up, as a handle."))
    side = max(layout_of(board).cell, 28)
    page.tiles([counter(figure(p), team_name(CAST[p].colour), side) for p in board.pieces], side, 2 * side)
    where = zip(board.pieces, board.starts, board.finals, strict=True)
    rows = [[sentence(piece_name(piece)), _owner(piece), *at] for piece, *at in where]
    page.table(
        [
            [trc("in a game", "Piece"), tr("Team"), trc("on a board", "Start"), trc("on a board", "Home")],
            *rows,
        ],
        16,
    )
    return page.pictures()


def _owner(piece: str) -> str:
    team = team_name(CAST[piece].colour)
    return tr("{team} Set", team=team) if CAST[piece].is_set else team


def _stand_in(spinner: str, die: Die[int]) -> str:
    last = len(die.faces)
    if last < 6:
        way = N_("For {spinner} you can also roll a die, and again while it shows more than {last}.")
    elif last == 6:
        way = N_("For {spinner} you can also roll a die.")
    elif last <= PLAYING_CARDS:
        way = N_(
            "For {spinner} you can also draw one of the playing cards ace (1) to {last}: put it back and "
            "shuffle every time."
        )
    else:
        way = N_(
            "For {spinner} you can also draw one of slips numbered 1 to {last}: put it back and shuffle "
            "every time."
        )
    return tr(way, spinner=spinner, last=last)


def _rules(board: ShowBoard) -> dict[str, str]:
    """All that a table must know to play on this board, by topic."""
    rules = {}
    rules[trc("a rule's topic", "Goal")] = tr(
        "Be the first to have your team's two Muppets and its Set at home, each on its own HOME space."
    )

    def teams(count: int) -> str:
        return listed(team_name(colour) for colour in seat_players(count, board))

    most = len(board.colours)
    usual = "".join(
        " " + tr("Usually {count} players take {teams}.", count=count, teams=teams(count))
        for count in range(2, most)
    )
    message = N_(
        "Put all {count} pieces on their START spaces, those of teams that nobody plays too. Each player "
        "takes a team. Going to the left, sit in the order {teams}."
    )
    rules[trc("a rule's topic", "Set up")] = tr(message, count=len(board.pieces), teams=teams(most)) + usual
    if most > 2:
        rules[tr("Spare teams")] = tr(
            "A team that nobody plays stays on the stage. Its Muppets never move, and block their spaces. "
            "Anybody may move its Set, as “any Set”. It never wins."
        )
    lots = tr("All spin for a Scene: the highest starts, and those tied for highest spin again.")
    rules[tr("Who starts")] = " ".join(
        [lots if len(board.scenes.faces) > 1 else tr("Agree who starts."), tr("Play goes round to the left.")]
    )
    rules[tr("Your turn")] = tr(
        "Spin for the Act and for the Scene, and look them up in the Script. Choose one piece that it "
        "allows, and move it exactly that many steps, even to get home. The steps can't be shared between "
        "pieces. If there is any move you must make one, even a bad one. If there is none, your turn ends."
    )
    kinds = {line.kind for line in board.script.values()}
    rules[trc("a rule's topic", "Steps")] = tr(
        "A step goes to the next space up, down, left or right, and you may change direction at every step. "
        "Never enter or jump over a space with a piece on it. Never enter a space twice in one move, nor the "
        "one that you set off from. The spaces are the squares of the floor, with every START and HOME. "
        "While one of those is empty, any piece may cross it or stop there."
    )
    if "diagonal" in kinds:
        rules[tr("Diagonal")] = tr(
            "Only where the Script says so. Then every step goes corner to corner. You may change direction, "
            "and may slip between two pieces that touch at a corner. A Set never goes diagonally."
        )
    if kinds & {"set", "either"}:
        rules[tr("Any Set")] = tr(
            "Your own or any other team's, so you can put one in a rival's way. A Set is never safe: it can "
            "be moved away from its home."
        )
    if "other" in kinds:
        rules[tr("A rival's")] = tr("A rival's Muppet is one of another player's that is not yet at home.")
    rules[trc("on a board", "Home")] = tr(
        "A Muppet is at home when a move ends with it on its own HOME space, whoever moved it. From then on "
        "nobody can move it. Passing over that space does nothing."
    )
    either = " " + tr(
        "Where it says “your own Muppet or any Set”, you may instead move any Set by the full count."
    )
    rules[tr("Both home")] = tr(
        "Once both your Muppets are at home, “your own Muppet” means your own Set: move it just 1 step, "
        "never diagonally, whatever the count."
    ) + either * ("either" in kinds)
    rules[tr("Winning")] = tr(
        "The game ends the moment a player's three pieces are all at home, even if somebody else's move did "
        "it."
    )
    return rules
