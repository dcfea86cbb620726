"""Fraggle Rock's chances as experiments. Each is read off the board, so a house rule changes it."""

from muppetnb.chance import Bag, Experiment, Until
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules import TURN, Face, RockBoard
from muppetnb.language import N_


def green_die(board: RockBoard | None = None) -> Experiment[Face]:
    """One roll of the green die: a number, or "turn"."""
    return board_or_stock(board, RockBoard).green


def red_die(board: RockBoard | None = None) -> Experiment[Face]:
    """One roll of the red die. See ruling F2 for the stock board's faces."""
    return board_or_stock(board, RockBoard).red


def both_dice(board: RockBoard | None = None) -> Experiment[tuple[Face, Face]]:
    """One roll of both dice, as (green, red)."""
    return board_or_stock(board, RockBoard).both


def well_jump(board: RockBoard | None = None) -> Experiment[str]:
    """A whole jump at the well: "pool", or "back 4" and the like.

    >>> well_jump().p("pool")
    Fraction(2, 5)
    """
    rock = board_or_stock(board, RockBoard)
    deciding_roll = rock.green.again_on(TURN) if TURN in rock.green.faces else rock.green
    return deciding_roll.map(rock.jump_result)


def rolls_per_jump(board: RockBoard | None = None) -> Until:
    """How many rolls a jump takes, counting the turn symbols."""
    return green_die(board).until(lambda face: face != TURN)


def target_cards(board: RockBoard | None = None) -> Bag[int]:
    """The target cards that are dealt at the start of Fraggle Rock, by their numbers.

    >>> target_cards().hand(2).p(lambda hand: 3 in hand)
    Fraction(1, 6)
    """
    return Bag(list(board_or_stock(board, RockBoard).targets), name=N_("card"))
