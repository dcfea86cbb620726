"""Solving a hand within limits, and keeping it while there is room. Hands share the smaller ones inside."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

from muppetnb.chance import TooBig
from muppetnb.engine import Game
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.games.fraggle_rock.rules.moves import in_order
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.solver.hand import UNRESTRICTED, Hand, HandValues, Restrictions
from muppetnb.games.fraggle_rock.solver.iteration import best_values
from muppetnb.games.fraggle_rock.solver.maze import maze_of
from muppetnb.language import N_, tr
from muppetnb.strategy.solving import Groundwork

MAX_CARDS = 10
MAX_POSITIONS = 100_000
MAX_CASES = 2_000_000
"""Positions times different rolls, for one hand. This bounds the memory."""
MAX_WORK = 30_000_000
"""The same, added up over a hand and all the smaller ones. This bounds the time."""

MAX_BYTES = 64_000_000

HandKey = tuple[RockBoard, Restrictions, frozenset[Card]]


class NoSureFinish(Refusal):
    """However the Fraggle plays, it may never get home, so no average number of turns exists."""


def check_size(board: RockBoard, cards: int) -> None:
    positions = len(board.neighbours) * len(board.cave) * len(board.garden)
    rolls = max(board.most_points, sum(len(set(worths.values())) for worths in board.worths.values()))
    if positions > (limit := min(MAX_POSITIONS, MAX_CASES // rolls)):
        message = N_(
            "This board is too big to solve: its spaces and turntables make {positions:,} positions, and "
            "with these dice the limit is {limit:,}."
        )
        raise TooBig(tr(message, positions=positions, limit=limit))
    most = min(MAX_CARDS, (MAX_WORK // (positions * rolls)).bit_length() - 1)
    if cards > most:
        message = N_(
            "A hand of {cards} cards is too big to solve, as each card doubles the work. On this board the "
            "limit is {most}, counting the radish."
        )
        raise TooBig(tr(message, cards=cards, most=most))


class HandCache:
    """A cache that forgets the hands used longest ago."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.max_bytes, self.nbytes = max_bytes, 0
        self._kept: OrderedDict[HandKey, HandValues] = OrderedDict()
        self._lock = threading.Lock()  # clicks may arrive on another thread than the cells

    def get(self, board: RockBoard, restrictions: Restrictions, cards: frozenset[Card]) -> HandValues:
        if values := self._recall((board, restrictions, cards)):
            return values
        check_size(board, len(cards))
        return self._solve(board, restrictions, cards, {})

    def lacks(self, board: RockBoard, cards: frozenset[Card]) -> bool:
        return not self._recall((board, UNRESTRICTED, cards))

    def take_in(self, board: RockBoard, solved: Mapping[frozenset[Card], HandValues]) -> None:
        """Keep what `solve_apart` has returned."""
        for cards, values in solved.items():
            self._keep((board, UNRESTRICTED, cards), values)

    def _solve(
        self,
        board: RockBoard,
        restrictions: Restrictions,
        cards: frozenset[Card],
        solved: dict[frozenset[Card], HandValues],
    ) -> HandValues:
        """`solved` holds on to the smaller hands, in case the cache has no room for them all."""
        values = solved.get(cards) or self._recall((board, restrictions, cards))
        if values is None:
            exits = {
                c: self._solve(board, restrictions, cards - {c}, solved).exits[c] for c in in_order(cards)
            }
            hand = Hand(maze_of(board), restrictions, exits)
            values = hand.solved(best_values(hand))
            self._keep((board, restrictions, cards), values)
        solved[cards] = values
        return values

    def _recall(self, key: HandKey) -> HandValues | None:
        with self._lock:
            if values := self._kept.get(key):
                self._kept.move_to_end(key)
            return values

    def _keep(self, key: HandKey, values: HandValues) -> None:
        with self._lock:
            if self._kept.setdefault(key, values) is values:
                self.nbytes += values.nbytes
            while self.nbytes > self.max_bytes:
                self.nbytes -= self._kept.popitem(last=False)[1].nbytes


SOLVED_HANDS = HandCache()


def solve_apart(board: RockBoard, hands: Iterable[frozenset[Card]]) -> dict[frozenset[Card], HandValues]:
    """These hands and all the smaller ones, for another process's cache. Any that is too big is left out."""
    solved: dict[frozenset[Card], HandValues] = {}
    for cards in hands:
        with suppress(TooBig):
            check_size(board, len(cards))
            HandCache()._solve(board, UNRESTRICTED, cards, solved)
    return solved


def groundwork(game: Game[RockState]) -> Groundwork | None:
    """The hands that the game began with, and has now, if they are not solved yet."""
    board, hands = game.state.board, {*game.step(0).state.hands, *game.state.hands}
    if not (wanted := [cards for cards in hands if SOLVED_HANDS.lacks(board, cards)]):
        return None
    return Groundwork(partial(solve_apart, board, wanted), partial(SOLVED_HANDS.take_in, board))
