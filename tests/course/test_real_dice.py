"""The tally sheets, played from their words alone. Each function here knows only the phrases beside it."""

import re
from fractions import Fraction
from itertools import product

import pytest

from muppetnb.course import plan

DIE = range(1, 7)
JUMP_WORDS = ["roll again", "2 or 3", "4, 5 or 6"]
TWO_DICE_WORDS = ["On the green one, 1 is the turn symbol", "On the red one, 4, 5 and 6 are turn symbols"]


def share(results):
    results = list(results)
    return Fraction(sum(results), len(results))


def cards():
    lucky = re.findall(r"Act (\d+) with Scene (\d+)", plan(1).notes.real_dice)
    return share((str(act), str(scene)) in lucky for act, scene in product(range(1, 5), range(1, 11)))


def jump():
    return share(face in (2, 3) for face in DIE if face != 1)


def symbols(green, red=0):
    return (green == 1) + (red >= 4)


def two_dice():
    return share(symbols(*roll) >= 1 for roll in product(DIE, DIE))


def fourth_jump():
    return share(jumps[3] <= 3 for jumps in product(range(2, 7), repeat=4) if min(jumps[:3]) >= 4)


def coin_and_dice():
    turns = product([True, False], DIE, DIE)
    return share(heads for heads, green, red in turns if symbols(green, red * heads) == 1)


def trip(away=4, turns=3):
    def after(face):
        if face == 1 or face < away:
            return trip(away - face * (face != 1), turns - 1)
        return share(1 if jumped <= 3 else trip(jumped, turns - 1) for jumped in range(2, 7))

    return share(map(after, DIE)) if turns else 0


SHEETS = {
    1: (cards, ["numbered 1 to 4", "numbered 1 to 10", "Put both back"]),
    2: (jump, JUMP_WORDS),
    3: (jump, JUMP_WORDS),
    4: (two_dice, [*TWO_DICE_WORDS, "at least one"]),
    5: (fourth_jump, [*JUMP_WORDS, "missed three times in a row", "Only the one jump after that is a try"]),
    6: (coin_and_dice, [*TWO_DICE_WORDS, "on heads roll both", "exactly one turn symbol is a try"]),
    7: (
        trip,
        [*JUMP_WORDS, "Start 4 spaces", "A 1 wastes", "a bigger roll", "in that same turn", "within 3 turns"],
    ),
}


@pytest.mark.parametrize("number", SHEETS)
def test_a_sheet_gives_the_chance_that_the_tally_reveals(number):
    chance, phrases = SHEETS[number]
    assert [phrase for phrase in phrases if phrase not in plan(number).notes.real_dice] == []
    assert chance() == plan(number).measure.exact


@pytest.mark.parametrize("number", [8, 9])
def test_a_sheet_for_whole_games_names_who_plays_and_who_starts(number):
    words, game = plan(number).notes.real_dice, plan(number).board.start(0)
    assert "printed Muppet Show game" in words
    assert set(re.findall("red|blue|green|yellow", words)) == set(game.players)
    assert f"let {game.turn} start" in words
    assert f"A win for {game.turn} is a success" in words
