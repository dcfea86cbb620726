"""Solved hands, kept for as long as there is room. Hands share the smaller hands inside them."""

import threading
from collections import OrderedDict

from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.games.fraggle_rock.rules.moves import in_order
from muppetnb.games.fraggle_rock.solver.hand import Habits, Hand, Table
from muppetnb.games.fraggle_rock.solver.iteration import best_values
from muppetnb.games.fraggle_rock.solver.limits import check_size
from muppetnb.games.fraggle_rock.solver.maze import maze_of

MAX_BYTES = 64_000_000

Key = tuple[RockBoard, Habits, frozenset[Card]]


class Tables:
    """A cache that forgets the tables used longest ago."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.max_bytes, self.nbytes = max_bytes, 0
        self._kept: OrderedDict[Key, Table] = OrderedDict()
        self._lock = threading.Lock()  # clicks may arrive on another thread than the cells

    def get(self, board: RockBoard, habits: Habits, cards: frozenset[Card]) -> Table:
        if table := self._recall((board, habits, cards)):
            return table
        check_size(board, len(cards))
        return self._solve(board, habits, cards, {})

    def _solve(
        self, board: RockBoard, habits: Habits, cards: frozenset[Card], solved: dict[frozenset[Card], Table]
    ) -> Table:
        """`solved` holds on to the smaller hands, in case the cache has no room for them all."""
        table = solved.get(cards) or self._recall((board, habits, cards))
        if table is None:
            exits = {c: self._solve(board, habits, cards - {c}, solved).exits[c] for c in in_order(cards)}
            hand = Hand(maze_of(board), habits, exits)
            table = hand.table(best_values(hand))
            self._keep((board, habits, cards), table)
        solved[cards] = table
        return table

    def _recall(self, key: Key) -> Table | None:
        with self._lock:
            if table := self._kept.get(key):
                self._kept.move_to_end(key)
            return table

    def _keep(self, key: Key, table: Table) -> None:
        with self._lock:
            if self._kept.setdefault(key, table) is table:
                self.nbytes += table.nbytes
            while self.nbytes > self.max_bytes:
                self.nbytes -= self._kept.popitem(last=False)[1].nbytes


TABLES = Tables()
