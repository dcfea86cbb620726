"""One hand, solved for every space and every position of the turntables."""

from collections.abc import Iterable
from statistics import fmean

import numpy as np

from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.grid import find_space
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules import DICE, Card, RockBoard
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.games.fraggle_rock.rules.setup import find_cards, find_position
from muppetnb.games.fraggle_rock.solver.cache import SOLVED_HANDS
from muppetnb.games.fraggle_rock.solver.hand import Restrictions
from muppetnb.games.fraggle_rock.solver.maze import Floats, space_numbers
from muppetnb.text import quoted

TIE = 1e-7
"""Options that differ by fewer turns than this are equally good."""


def solve(
    todo: Iterable[Card], board: RockBoard | None = None, *, dice: str = "best", well: bool = True
) -> "Solution":
    """Solve Fraggle Rock for one Fraggle alone with these cards to collect.

    `dice="green"` or `"both"` always rolls those dice, and `well=False` enters the well only when there
    is no other move. Every other choice is made for the fewest turns on average.

    >>> round(solve([3, 9, "radish"]).average_turns(), 6)
    16.327849
    """
    rock = board_or_stock(board, RockBoard)
    return Solution(rock, read_restrictions(dice, well), find_cards(todo, rock))


def read_restrictions(dice: str, well: bool) -> Restrictions:
    if dice != "best" and dice not in DICE:
        raise Refusal(f'dice is "best", "green" or "both", not {quoted(dice)}.')
    if well not in (True, False):
        raise Refusal(f"well is True or False, not {quoted(well)}.")
    return Restrictions(DICE if dice == "best" else (dice,), well)


class Solution:
    """Turns are averages, and include the coming turn, or at the well the turn of the jump.

    They are `math.inf` wherever no way of playing is sure to finish.
    """

    def __init__(self, board: RockBoard, restrictions: Restrictions, todo: frozenset[Card]) -> None:
        self.board, self.restrictions, self.todo = board, restrictions, todo
        self._values = SOLVED_HANDS.get(board, restrictions, todo)
        self._rows = space_numbers(board)

    def turns(self, space: str, cave: int, garden: int) -> float:
        space = find_space(space, self.board.neighbours)
        return self._at(self._values.turns, space, cave, garden) + (space == self.board.well)

    def turns_with_dice(self, space: str, cave: int, garden: int) -> dict[str, float]:
        """The turns needed after choosing "green" or "both" for the coming turn."""
        space = find_space(space, self.board.neighbours)
        if space == self.board.well:
            raise Refusal("There are no dice to choose at the well: a jump is always the green die.")
        return {dice: self._at(turns, space, cave, garden) for dice, turns in self._values.with_dice.items()}

    def average_turns(self, space: str | None = None) -> float:
        """The turns from this space, or from the pool, averaged over the ways the turntables can start."""
        start = self.board.pool if space is None else space
        return fmean(self.turns(start, *setting) for setting in self.board.turntable_starts)

    def turns_by_space(self, cave: int, garden: int) -> dict[str, float]:
        return {space: self.turns(space, cave, garden) for space in self._rows}

    def both_saves(self, cave: int, garden: int) -> dict[str, float]:
        """The turns that both dice save over the green die alone: below 0 where green is better.

        Spaces with no dice to choose, or from which neither choice is sure to finish, are left out.
        """
        if self.restrictions.dice != DICE:
            raise Refusal('With fixed dice there is nothing to compare. Use dice="best".')
        saves = {}
        for space, turns in self.turns_by_space(cave, garden).items():
            if space != self.board.well and 0 < turns < np.inf:
                green, both = self.turns_with_dice(space, cave, garden).values()
                saves[space] = green - both if abs(green - both) > TIE else 0.0
        return saves

    def _at(self, turns: Floats, space: str, cave: int, garden: int) -> float:
        cave = find_position(cave, self.board.cave, "cave")
        garden = find_position(garden, self.board.garden, "garden")
        return float(turns[self._rows[space], cave * len(self.board.garden) + garden])

    def __repr__(self) -> str:
        cards = card_names(self.todo)
        return f"<Solution for one Fraggle alone, with {cards} to collect: {self.restrictions}>"
