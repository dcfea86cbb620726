"""Fraggle Rock on paper: the board, the rules, the turntables and dice, and the cards and pieces."""

from muppetnb.chance import Die
from muppetnb.engine.art.geometry import placed
from muppetnb.engine.art.icons import sign
from muppetnb.engine.art.palette import INK, WHITE
from muppetnb.engine.art.printed_page import ACROSS, SPINNING, PrintedPage, board_page, counter
from muppetnb.engine.art.shapes import Circle, Layer, Picture, Text
from muppetnb.games.fraggle_rock.art.ground import Spot
from muppetnb.games.fraggle_rock.art.landmarks import RADISH, pool
from muppetnb.games.fraggle_rock.art.obstacles import hole, trap
from muppetnb.games.fraggle_rock.art.paths import WELL_SPACE, gem
from muppetnb.games.fraggle_rock.art.pieces import fraggle
from muppetnb.games.fraggle_rock.art.printed_rules import halves, has_heap, rules
from muppetnb.games.fraggle_rock.art.scene import CAVE_WHEEL, GARDEN_WHEEL, blank
from muppetnb.games.fraggle_rock.art.terrain import layout_of
from muppetnb.games.fraggle_rock.art.turntables import turntable
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import Face
from muppetnb.games.fraggle_rock.rules.state import FRAGGLES
from muppetnb.games.fraggle_rock.words import WORDS

PIPS = range(1, 7)
WHEEL = 112
CARD = 87, 122


def printed(board: RockBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: how to play")
    for topic, words in rules(board):
        page.rule(topic, words)
    return [_board(board), *page.pictures(), *_turntables_and_dice(board), *_cut_outs(board)]


def _board(board: RockBoard) -> Picture:
    picture, layout = blank(board), layout_of(board)
    x, y = layout.centre(board.pool)
    labels = [(y - layout.cell * 0.36, "Start"), (y + layout.cell * 0.36, "Home")]
    signs = sum((sign(x, at, words, INK, WHITE) for at, words in labels), ())
    key = [
        (placed(pool(), 0, 0), f"The pool, {board.pool}, is one space: everybody's start, and home."),
        (gem(min(board.targets)), "A target. Your cards say which of them you must visit."),
        (RADISH, f"The radish space, {board.radish}. Everybody must fetch a radish from it."),
        (WELL_SPACE, f"The well, {board.well}. The numbers beside it are for a failed jump."),
    ]
    if board.holes:
        key.append(
            (
                tuple(hole(min(board.holes.values()), None)),
                "A hole: closed when the cave marker is at its letter.",
            )
        )
    if board.traps:
        emblem = placed(trap(min(board.traps.values()), None, True), 0, 0, 0.8)
        key.append(
            (
                emblem,
                "A trap: closed when the garden marker is at its letter. The small squares are not spaces.",
            )
        )
    title = f"{board.name}: {halves(board)}"
    return board_page(title, picture._replace(layers=(*picture.layers, signs)), key)


def _turntables_and_dice(board: RockBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: turntables and dice")
    page.paragraph(
        "Leave this page whole. Put a marker on the rim of each turntable: the letters in its slice are "
        "closed, and all the others are open. The wheels on the board are small copies of these."
        + " The slice with the picture is the Trash Heap."
        * has_heap(board)
    )
    wheels = (("Caves", board.cave, CAVE_WHEEL), ("Garden", board.garden, GARDEN_WHEEL))
    middle, dot = Spot(0, 10, WHEEL), Circle(0, 10, 3, WHITE)
    drawings = [
        (Text(0, -WHEEL - 2, name, 12, INK, True), *turntable(settings, None, middle, colour), dot)
        for name, settings, colour in wheels
    ]
    page.tiles(drawings, ACROSS / 2, 2 * WHEEL + 24, cut=False)
    dice = {"Green die": board.green, "Red die": board.red}
    page.heading("The dice")
    if rows := [
        [name, *map(str, on_an_ordinary_die(die))] for name, die in dice.items() if len(die.faces) <= 6
    ]:
        page.paragraph("Take ordinary dice that you can tell apart. “turn” is the turn symbol.")
        page.table([["You roll", *map(str, PIPS)], *rows], 22)
    page.paragraph(" ".join([f"These spinners can stand in for the dice. {SPINNING}", *WORDS.caveats(board)]))
    page.spinners({name: die.faces for name, die in dice.items()}, 96)
    return page.pictures()


def on_an_ordinary_die(die: Die[Face]) -> list[Face]:
    """What 1 to 6 mean. Where it can, a number means itself.

    >>> on_an_ordinary_die(Die(["turn", 2, 2, 5]))
    ['turn', 2, 2, 'roll again', 5, 'roll again']
    """
    spare: list[Face] = [*die.faces, *["roll again"] * (len(PIPS) - len(die.faces))]
    for number in set(PIPS).intersection(spare):
        spare.remove(number)
    return [number if number in die.faces else spare.pop(0) for number in PIPS]


def _cut_outs(board: RockBoard) -> list[Picture]:
    page = PrintedPage(f"{board.name}: cards and pieces to cut out")
    page.paragraph("Print on card, or paste this page on to some, so that no number shows through.")
    targets = [_card(gem(number), f"Target {number}", space) for number, space in board.targets.items()]
    page.tiles([*targets, *[_card(RADISH, "Radish", board.radish)] * len(FRAGGLES)], *CARD)
    page.heading("The Fraggles, and a marker for each turntable")
    page.paragraph("Fold each name up, as a handle. Small counters or coins do as well.")
    side = max(layout_of(board).cell, 28)
    marker = (Circle(0, 0, 1, INK),)
    pieces = [(fraggle(player), WORDS.player(player)) for player in FRAGGLES]
    page.tiles(
        [counter(*piece, side) for piece in (*pieces, (marker, "Caves"), (marker, "Garden"))], side, 2 * side
    )
    return page.pictures()


def _card(emblem: Layer, name: str, space: str) -> Layer:
    return (
        *placed(emblem, 0, -16, 28),
        Text(0, 30, name, 12, INK, True),
        Text(0, 45, f"at {space}", 10, INK),
    )
