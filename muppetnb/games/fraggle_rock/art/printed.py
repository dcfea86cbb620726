"""Fraggle Rock on paper: the board, the rules, the turntables and dice, and the cards and pieces."""

from collections.abc import Iterator

from muppetnb.chance import Die
from muppetnb.engine import Circle, Layer, Picture, Text, placed
from muppetnb.engine.art.icons import sign
from muppetnb.engine.art.palette import INK, WHITE
from muppetnb.engine.art.printed_page import ACROSS, SPINNING, PrintedPage, board_page, counter, rules_pages
from muppetnb.engine.grid import column_name
from muppetnb.games.fraggle_rock.art.obstacles import hole, trap, turntable
from muppetnb.games.fraggle_rock.art.paths import gem, well_space
from muppetnb.games.fraggle_rock.art.pieces import fraggle
from muppetnb.games.fraggle_rock.art.scene import CAVE_WHEEL, GARDEN_WHEEL, blank
from muppetnb.games.fraggle_rock.art.scenery import RADISH, pool
from muppetnb.games.fraggle_rock.art.terrain import Spot, layout_of
from muppetnb.games.fraggle_rock.rules import FRAGGLES, TURN, Face, RockBoard
from muppetnb.games.fraggle_rock.rules.dice import face_label
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import tr, trc, trn
from muppetnb.text import listed

PIPS = range(1, 7)
WHEEL = 112
CARD = 87, 122


def printed(board: RockBoard) -> list[Picture]:
    rules = rules_pages(board.name, _rules(board))
    return [_board(board), *rules, *_turntables_and_dice(board), *_cut_outs(board)]


def _board(board: RockBoard) -> Picture:
    picture, layout = blank(board), layout_of(board)
    x, y = layout.centre(board.pool)
    labels = [
        (y - layout.cell * 0.36, trc("on a board", "Start")),
        (y + layout.cell * 0.36, trc("on a board", "Home")),
    ]
    signs = sum((sign(x, at, words, INK, WHITE) for at, words in labels), ())
    key = [
        (
            placed(pool(), 0, 0),
            tr("The pool, {space}, is one space: everybody's start, and home.", space=board.pool),
        ),
        (gem(min(board.targets)), tr("A target. Your cards say which of them you must visit.")),
        (RADISH, tr("The radish space, {space}. Everybody must fetch a radish from it.", space=board.radish)),
        (
            well_space(),
            tr("The well, {space}. The numbers beside it are for a failed jump.", space=board.well),
        ),
    ]
    if board.holes:
        words = tr("A hole: closed when the cave marker is at its letter.")
        key.append((tuple(hole(min(board.holes.values()), None)), words))
    if board.traps:
        words = tr(
            "A trap: closed when the garden marker is at its letter. The small squares are not spaces."
        )
        key.append((placed(trap(min(board.traps.values()), None, True), 0, 0, 0.8), words))
    title = f"{board.name}: {halves(board)}"
    return board_page(title, picture._replace(layers=(*picture.layers, signs)), key)


def _turntables_and_dice(board: RockBoard) -> list[Picture]:
    page = PrintedPage(tr("{game}: turntables and dice", game=board.name))
    page.paragraph(
        tr(
            "Leave this page whole. Put a marker on the rim of each turntable: the letters in its slice are "
            "closed, and all the others are open. The wheels on the board are small copies of these."
        )
        + (" " + tr("The slice with the picture is the Trash Heap.")) * has_heap(board)
    )
    wheels = ((tr("Caves"), board.cave, CAVE_WHEEL), (tr("Garden"), board.garden, GARDEN_WHEEL))
    middle, dot = Spot(0, 10, WHEEL), Circle(0, 10, 3, WHITE)
    drawings = [
        (Text(0, -WHEEL - 2, name, 12, INK, True), *turntable(settings, None, middle, colour), dot)
        for name, settings, colour in wheels
    ]
    page.tiles(drawings, ACROSS / 2, 2 * WHEEL + 24, cut=False)
    dice = {tr("Green die"): board.green, tr("Red die"): board.red}
    page.heading(tr("The dice"))
    if rows := [
        [name, *map(face_label, on_an_ordinary_die(die))] for name, die in dice.items() if len(die.faces) <= 6
    ]:
        page.paragraph(tr("Take ordinary dice that you can tell apart. “turn” is the turn symbol."))
        page.table([[tr("You roll"), *map(str, PIPS)], *rows], 22)
    page.paragraph(
        " ".join([tr("These spinners can stand in for the dice."), tr(SPINNING), *WORDS.caveats(board)])
    )
    page.spinners({name: list(map(face_label, die.faces)) for name, die in dice.items()}, 96)
    return page.pictures()


def on_an_ordinary_die(die: Die[Face]) -> list[Face]:
    """What 1 to 6 mean. Where it can, a number means itself.

    >>> on_an_ordinary_die(Die(["turn", 2, 2, 5]))
    ['turn', 2, 2, 'roll again', 5, 'roll again']
    """
    spare: list[Face] = [*die.faces, *[trc("on a die", "roll again")] * (len(PIPS) - len(die.faces))]
    for number in set(PIPS).intersection(spare):
        spare.remove(number)
    return [number if number in die.faces else spare.pop(0) for number in PIPS]


def _cut_outs(board: RockBoard) -> list[Picture]:
    page = PrintedPage(tr("{game}: cards and pieces to cut out", game=board.name))
    page.paragraph(tr("Print on card, or paste this page on to some, so that no number shows through."))
    targets = [
        _card(gem(number), tr("Target {number}", number=number), space)
        for number, space in board.targets.items()
    ]
    page.tiles([*targets, *[_card(RADISH, tr("Radish"), board.radish)] * len(FRAGGLES)], *CARD)
    page.heading(tr("The Fraggles, and a marker for each turntable"))
    page.paragraph(tr("Fold each name up, as a handle. Small counters or coins do as well."))
    side = max(layout_of(board).cell, 28)
    marker = (Circle(0, 0, 1, INK),)
    pieces = [(fraggle(player), WORDS.player(player)) for player in FRAGGLES]
    page.tiles(
        [counter(*piece, side) for piece in (*pieces, (marker, tr("Caves")), (marker, tr("Garden")))],
        side,
        2 * side,
    )
    return page.pictures()


def _card(emblem: Layer, name: str, space: str) -> Layer:
    return (
        *placed(emblem, 0, -16, 28),
        Text(0, 30, name, 12, INK, True),
        Text(0, 45, tr("at {space}", space=space), 10, INK),
    )


def halves(board: RockBoard) -> str:
    if not board.garden_from:
        return tr("the whole board is the garden")
    return tr(
        "the garden starts at column {column}, and the caves lie to its left",
        column=column_name(board.garden_from),
    )


def has_heap(board: RockBoard) -> bool:
    return any(setting.heap for setting in board.cave)


def _rules(board: RockBoard) -> dict[str, str]:
    """All that a table must know to play on this board, by topic."""
    rules = {}
    rules[trc("a rule's topic", "Goal")] = tr(
        "Visit the targets on your cards and fetch a radish, in any order. Then be the first back in the "
        "pool, {pool}.",
        pool=board.pool,
    )
    most = min(len(FRAGGLES), len(board.targets))
    deal = tr("Shuffle the target cards and deal 2 each (1 for a short game).")
    if len(board.targets) < 2 * most:
        deal = tr("Shuffle the target cards and deal 2 each (1 for a short game or if there are too few).")
    spin = tr("Spin a paper clip on the dot of each turntable, and put its marker at that slice.")
    if has_heap(board):
        spin = tr(
            "Spin a paper clip on the dot of each turntable, and put its marker at that slice; if that is "
            "the Trash Heap, spin again."
        )
    lay_out = trn(
        "For up to {n} player; alone, count your turns.",
        "For up to {n} players; alone, count your turns.",
        most,
    )
    lay_out += " " + tr("Put your Fraggles in the pool, and the radish cards beside the board.")
    hide = tr("Keep yours secret, and put the rest away unseen.")
    rules[trc("a rule's topic", "Set up")] = f"{lay_out} {deal} {hide} {spin}"
    start = tr("Agree who starts.")
    if len(set(board.green.faces) - {TURN}) > 1:
        start = tr(
            "Agree who starts, or all roll the green die: the highest number starts, and turn symbols and "
            "ties for highest roll again."
        )
    rules[tr("Who starts")] = f"{start} " + tr("Play goes round to the left.")
    rules[tr("1. Roll")] = tr("Say whether you will roll the green die alone or both dice. Then roll, once.")
    rules[tr("2. Turn")] = tr(
        "For each turn symbol, move one marker one slice clockwise: that of the half where your Fraggle "
        "stands before it walks ({halves}). The letters in the marker's slice are now closed, for everybody.",
        halves=halves(board),
    )
    if has_heap(board):
        rules[tr("Trash Heap")] = tr(
            "If your roll moves the cave marker and it stops at the Trash Heap, go straight to {space}. Your "
            "turn ends, and your numbers are lost. Nothing happens if the marker only passes that slice, or "
            "is still there from an earlier turn. A letter in that slice is closed as usual.",
            space=board.heap,
        )
    rules[tr("3. Walk")] = tr(
        "Add up the numbers that you rolled, and walk exactly that many spaces. A turn symbol is worth no "
        "steps, so with no number you stay where you are."
    )
    rules[trc("a rule's topic", "Steps")] = tr(
        "A step goes to the next space up, down, left or right. Set off in any direction and choose at every "
        "fork, but never step straight back to the space that you just left. Holes, traps and the other "
        "marked spaces each count as one step. Fraggles may pass each other and share a space. The slide and "
        "the pictures beside the paths are not spaces."
    )
    rules[tr("Collecting")] = tr(
        "As you enter one of your targets, lay its card face up. As you enter {radish} without a radish, "
        "take one. You need no exact roll. Just then you may stop, or use the rest of your steps, and may "
        "even turn round. Any other target is an ordinary space.",
        radish=board.radish,
    )
    rules[trc("a rule's topic", "Closed")] = tr(
        "You can't enter a closed hole or trap. If a hole closes under you, you may walk off it. If a trap "
        "closes on you, you are stuck until it opens. Roll on your turn all the same: if your roll opens it, "
        "walk at once."
    )
    rules[trc("a rule's topic", "Blocked")] = tr(
        "You may not stop short at a dead end or at something closed: take another route. A route will do if "
        "it uses all your steps, or ends in collecting, at the well or in your win. Only if there is none, "
        "take the longest route there is. If you can't move at all, your turn ends."
    )
    rules[tr("The well")] = " ".join(_jump(board))
    rules[tr("Winning")] = tr(
        "You win as you enter the pool, on foot or by the slide, with nothing left to collect. You need no "
        "exact roll. Until then the pool is an ordinary space."
    )
    return rules


def _jump(board: RockBoard) -> Iterator[str]:
    numbers = {face for face in board.green.faces if isinstance(face, int)}
    yield (
        tr(
            "Entering {well}, marked Jump, ends your walk, even with steps left over. You must jump at once, "
            "in the same turn, with or without a radish: roll the green die alone.",
            well=board.well,
        )
    )
    if works := sorted(numbers & board.succeeds):
        yield tr("On {numbers} you slide to the pool.", numbers=listed(works, "or"))
    if fails := sorted(numbers - board.succeeds):
        yield tr("On {numbers} you land on the arrow's space with that number.", numbers=listed(fails, "or"))
    if any(board.landing(face) in board.card_at for face in fails):
        yield tr("If you need what is there, you collect it.")
    if TURN in board.green.faces:
        yield tr("On the turn symbol roll again, and move no marker.")
    yield tr("Once you have landed, your turn ends. You may walk to the well again on a later turn.")
