"""All that a table must know to play Fraggle Rock, read off the board."""

from collections.abc import Iterator

from muppetnb.engine.grid import column_name
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.fraggle_rock.rules.state import FRAGGLES
from muppetnb.text import listed


def halves(board: RockBoard) -> str:
    if not board.garden_from:
        return "the whole board is the garden"
    return f"the garden starts at column {column_name(board.garden_from)}, and the caves lie to its left"


def has_heap(board: RockBoard) -> bool:
    return any(setting.heap for setting in board.cave)


def rules(board: RockBoard) -> Iterator[tuple[str, str]]:
    """Each with its topic."""
    yield (
        "Goal",
        (
            "Visit the targets on your cards and fetch a radish, in any order. Then be the first back in "
            f"the pool, {board.pool}."
        ),
    )
    yield from _setting_up(board)
    yield from _turn(board)
    yield from _walking(board)
    yield "The well", " ".join(_jump(board))
    yield (
        "Winning",
        (
            "You win as you enter the pool, on foot or by the slide, with nothing left to collect. You "
            "need no exact roll. Until then the pool is an ordinary space."
        ),
    )


def _setting_up(board: RockBoard) -> Iterator[tuple[str, str]]:
    most = min(len(FRAGGLES), len(board.targets))
    short = " or if there are too few" * (len(board.targets) < 2 * most)
    yield (
        "Set up",
        (
            f"For up to {most} players; alone, count your turns. Put your Fraggles in the pool, and the "
            "radish cards beside the board. Shuffle the target cards and deal 2 each (1 for a short "
            f"game{short}). Keep yours secret, and put the rest away unseen. Spin a paper clip on the dot "
            "of each turntable, and put its marker at that "
            f"slice{'; if that is the Trash Heap, spin again' * has_heap(board)}."
        ),
    )
    lots = len(set(board.green.faces) - {TURN}) > 1
    by_die = (
        ", or all roll the green die: the highest number starts, and turn symbols and ties for highest "
        "roll again"
    )
    yield "Who starts", f"Agree who starts{by_die * lots}. Play goes round to the left."


def _turn(board: RockBoard) -> Iterator[tuple[str, str]]:
    yield "1. Roll", "Say whether you will roll the green die alone or both dice. Then roll, once."
    yield (
        "2. Turn",
        (
            "For each turn symbol, move one marker one slice clockwise: that of the half where your "
            f"Fraggle stands before it walks ({halves(board)}). The letters in the marker's slice are now "
            "closed, for everybody."
        ),
    )
    if has_heap(board):
        yield (
            "Trash Heap",
            (
                "If your roll moves the cave marker and it stops at the Trash Heap, go straight to "
                f"{board.heap}. Your turn ends, and your numbers are lost. Nothing happens if the marker "
                "only passes that slice, or is still there from an earlier turn. A letter in that slice is "
                "closed as usual."
            ),
        )
    yield (
        "3. Walk",
        (
            "Add up the numbers that you rolled, and walk exactly that many spaces. A turn symbol is worth "
            "no steps, so with no number you stay where you are."
        ),
    )


def _walking(board: RockBoard) -> Iterator[tuple[str, str]]:
    yield (
        "Steps",
        (
            "A step goes to the next space up, down, left or right. Set off in any direction and choose at "
            "every fork, but never step straight back to the space that you just left. Holes, traps and "
            "the other marked spaces each count as one step. Fraggles may pass each other and share a "
            "space. The slide and the pictures beside the paths are not spaces."
        ),
    )
    yield (
        "Collecting",
        (
            f"As you enter one of your targets, lay its card face up. As you enter {board.radish} without a "
            "radish, take one. You need no exact roll. Just then you may stop, or use the rest of your "
            "steps, and may even turn round. Any other target is an ordinary space."
        ),
    )
    yield (
        "Closed",
        (
            "You can't enter a closed hole or trap. If a hole closes under you, you may walk off it. If a "
            "trap closes on you, you are stuck until it opens. Roll on your turn all the same: if your "
            "roll opens it, walk at once."
        ),
    )
    yield (
        "Blocked",
        (
            "You may not stop short at a dead end or at something closed: take another route. A route will "
            "do if it uses all your steps, or ends in collecting, at the well or in your win. Only if "
            "there is none, take the longest route there is. If you can't move at all, your turn ends."
        ),
    )


def _jump(board: RockBoard) -> Iterator[str]:
    numbers = {face for face in board.green.faces if isinstance(face, int)}
    yield (
        f"Entering {board.well}, marked Jump, ends your walk, even with steps left over. You must jump at "
        "once, in the same turn, with or without a radish: roll the green die alone."
    )
    if works := sorted(numbers & board.succeeds):
        yield f"On {listed(works, 'or')} you slide to the pool."
    if fails := sorted(numbers - board.succeeds):
        yield f"On {listed(fails, 'or')} you land on the arrow's space with that number."
    if any(board.landing(face) in board.card_at for face in fails):
        yield "If you need what is there, you collect it."
    if TURN in board.green.faces:
        yield "On the turn symbol roll again, and move no marker."
    yield "Once you have landed, your turn ends. You may walk to the well again on a later turn."
