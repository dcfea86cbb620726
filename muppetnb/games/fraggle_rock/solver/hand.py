"""The choices open to a Fraggle with one hand of cards, once every smaller hand is solved.

Everything here works on one vector of *values*: the turns still needed from each position, followed by
the *exits*, which are the known values of collecting a card with so many points left over.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from muppetnb.games.fraggle_rock.rules import DICE, Card
from muppetnb.games.fraggle_rock.solver.maze import BLOCKED, Floats, Indices, Maze, Ranks
from muppetnb.language import N_, tr

_FIXED_DICE = {"green": N_("the green die only"), "both": N_("always both dice")}


class Restrictions(NamedTuple):
    """What the player allows themselves: which dice, and whether to enter the well by choice."""

    dice: tuple[str, ...] = DICE
    well: bool = True

    def __str__(self) -> str:
        dice = [] if self.dice == DICE else [tr(_FIXED_DICE[self.dice[0]])]
        return ", ".join([tr("best play"), *dice, *([] if self.well else [tr("keeping out of the well")])])


UNRESTRICTED = Restrictions()


class Throw(NamedTuple):
    """A roll or a jump from some positions. `ends[outcome, position]` points into the values."""

    positions: Indices
    ends: Indices
    chances: Floats
    turns: int

    def expected(self, values: Floats) -> Floats:
        # einsum, since `@` would wake the linear algebra library's threads for a tiny sum
        return np.asarray(np.einsum("o,op->p", self.chances, values.take(self.ends)))

    def only(self, chosen: Indices) -> "Throw":
        return self._replace(positions=self.positions[chosen], ends=self.ends.take(chosen, axis=1))


class HandValues(NamedTuple):
    """A solved hand."""

    turns: Floats
    """[space, setting] -> turns still needed. At the well, that is after the turn of the jump."""
    with_dice: dict[str, Floats]
    """The same, if the coming turn is played with these dice."""
    exits: dict[Card, Floats]
    """For a hand with that one card more: [points left over, setting] -> the value of collecting it."""

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self.turns, *self.with_dice.values(), *self.exits.values()))


class Hand:
    def __init__(self, maze: Maze, restrictions: Restrictions, exits: Mapping[Card, Floats]) -> None:
        """`exits` has an entry for each card in the hand."""
        board, positions = maze.board, maze.positions
        self.maze, self.restrictions = maze, restrictions
        self.size = positions.size
        self.exit_values = np.array(list(exits.values()), float).ravel()
        self._card_spaces = {card: space for space, card in board.card_at.items()}
        shape = (maze.most_points, len(maze.settings))
        numbers = self.size + np.arange(self.exit_values.size).reshape(-1, *shape)
        endings = {self._card_spaces.pop(card): ends for card, ends in zip(exits, numbers, strict=True)}  # F6
        stops = [board.well] if exits else [board.well, board.pool]  # F8, F9
        endings |= {space: np.broadcast_to(positions[maze.spaces[space]], shape) for space in stops}
        self._endings = [(maze.steps_into(space), ends) for space, ends in endings.items()]

        self.won = positions[maze.spaces[board.pool]] if not exits else np.arange(0)
        self._well = positions[maze.spaces[board.well]]
        landings = [endings[s][0] if s in endings else positions[maze.spaces[s]] for s in maze.landings]
        self.jump = Throw(self._well, np.array(landings), np.array(list(maze.landings.values())), turns=0)
        self.walking = np.delete(positions.ravel(), np.concatenate([self.won, self._well]))
        self._walks = {dice: maze.rolls[dice].walks.take(self.walking, axis=1) for dice in restrictions.dice}

    def rolls(self, values: Floats) -> list[Throw]:
        """A throw for each choice of dice, in which every roll is followed by its best move."""
        order, walks = self._best_walks(values)
        for points in range(1, len(walks)):  # no route at all, so go as far as you can (F7)
            np.copyto(walks[points], walks[points - 1], where=walks[points] == BLOCKED)
        ends = order.take(walks.ravel())
        return [
            Throw(self.walking, ends.take(rolled), self.maze.rolls[dice].chances, turns=1)
            for dice, rolled in self._walks.items()
        ]

    def solved(self, values: Floats) -> HandValues:
        turns = values[: self.size].copy()
        with_dice = {}
        for dice, roll in zip(self.restrictions.dice, self.rolls(values), strict=True):
            with_dice[dice] = turns.copy()
            with_dice[dice][self.walking] = 1 + roll.expected(values)
        shape = self.maze.positions.shape
        with_dice = {dice: needed.reshape(shape) for dice, needed in with_dice.items()}
        return HandValues(np.min(list(with_dice.values()), axis=0), with_dice, self._exits(values))

    def _exits(self, values: Floats) -> dict[Card, Floats]:
        """Whoever collects a card may stop there, or set off in any direction with what is left (F6)."""
        order, walks = self._best_walks(values)
        by_rank = np.append(self._wishes(values)[order], np.inf)
        exits = {}
        for card, space in self._card_spaces.items():
            onward = by_rank.take(walks[:-1, self.maze.spaces[space]], mode="clip")
            exits[card] = np.fmin(onward, onward[0])
        return exits

    def _best_walks(self, values: Floats) -> tuple[Indices, Ranks]:
        """Walks are compared by the rank of their end's value, as a rank also tells which end it is."""
        order = np.argsort(self._wishes(values))
        ranks = np.empty(len(order), np.int32)
        ranks[order] = np.arange(len(order))
        stops = ranks[: self.size].reshape(self.maze.positions.shape)
        return order, self.maze.best_walks(stops, [(steps, ranks[ends]) for steps, ends in self._endings])

    def _wishes(self, values: Floats) -> Floats:
        """The values, but with a shunned well as NaN, which sorts last: it is entered only when forced."""
        if self.restrictions.well:
            return values
        wishes = values.copy()
        wishes[self._well] = np.nan
        return wishes
