"""What the solver refuses, and how it says so."""

from muppetnb.chance import TooBig
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules.board import RockBoard

MAX_CARDS = 10
MAX_POSITIONS = 100_000
MAX_CASES = 2_000_000
"""Positions times different rolls, for one hand. This bounds the memory."""
MAX_WORK = 30_000_000
"""The same, added up over a hand and all the smaller ones. This bounds the time."""


class NoSureFinish(Refusal):
    """However the Fraggle plays, it may never get home, so no average number of turns exists."""


def check_size(board: RockBoard, cards: int) -> None:
    positions = len(board.neighbours) * len(board.cave) * len(board.garden)
    rolls = max(board.most_points, sum(len(set(worths.values())) for worths in board.worths.values()))
    if positions > (limit := min(MAX_POSITIONS, MAX_CASES // rolls)):
        raise TooBig(
            f"This board is too big to solve: its spaces and turntables make {positions:,} positions, "
            f"and with these dice the limit is {limit:,}."
        )
    most = min(MAX_CARDS, (MAX_WORK // (positions * rolls)).bit_length() - 1)
    if cards > most:
        raise TooBig(
            f"A hand of {cards} cards is too big to solve, as each card doubles the work. "
            f"On this board the limit is {most}, counting the radish."
        )
