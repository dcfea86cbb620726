"""Where a Fraggle can walk with the points that it rolled."""

from functools import lru_cache
from typing import NamedTuple

from muppetnb.engine.errors import BoardError
from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.language import N_, speaking, tr
from muppetnb.text import listed

MAX_ROUTES = 100_000
NOTHING: frozenset[Card] = frozenset()

Path = tuple[str, ...]
Heading = tuple[str, str | None, frozenset[Card]]
"""All that matters about a walk so far: (where it is, where it may not step back to, what it collected)."""


def in_order(cards: frozenset[Card]) -> list[Card]:
    """Targets by number, then the radish."""
    return sorted(cards, key=lambda card: (isinstance(card, str), card))


def card_names(cards: frozenset[Card]) -> str:
    """
    >>> card_names(frozenset({"radish", 3}))
    'target 3 and a radish'
    """
    return listed(
        tr("target {number}", number=card) if isinstance(card, int) else tr("a radish")
        for card in in_order(cards)
    )


class RockMove(NamedTuple):
    piece: str
    to: str
    path: Path
    collects: frozenset[Card]

    def __repr__(self) -> str:
        with speaking("en"):
            collecting = f", collecting {card_names(self.collects)}" if self.collects else ""
        return f"<{self.piece} {self.path[0]} to {self.to}{collecting}>"


def legal_moves(
    board: RockBoard, piece: str, start: str, points: int, closed: frozenset[str], todo: frozenset[Card]
) -> tuple[RockMove, ...]:
    """One move for each end space and set of things collected."""
    if start in closed and start in board.traps:  # F10
        return ()
    # Leaving out what is too far away to matter lets many positions share one answer.
    doors, cards, pool_is_near = _within_reach(board, start, points)
    finish = board.pool if pool_is_near and todo <= cards else None
    return _walk(board, piece, start, points, closed & doors, todo & cards, finish)


@lru_cache(maxsize=5_000)
def _within_reach(board: RockBoard, start: str, points: int) -> tuple[frozenset[str], frozenset[Card], bool]:
    """The holes and traps and the cards within so many steps, and whether the pool is."""
    near = {start}
    for _ in range(points):
        near.update(*[board.neighbours[space] for space in near])
    cards = frozenset(card for space, card in board.card_at.items() if space in near)
    return frozenset(near.intersection([*board.holes, *board.traps])), cards, board.pool in near


@lru_cache(maxsize=50_000)
def _walk(
    board: RockBoard,
    piece: str,
    start: str,
    points: int,
    closed: frozenset[str],
    todo: frozenset[Card],
    finish: str | None,
) -> tuple[RockMove, ...]:
    ends: dict[tuple[str, frozenset[Card]], Path] = {}
    walks: dict[Heading, Path] = {(start, None, NOTHING): (start,)}
    followed = 0
    for _ in range(points):
        longer: dict[Heading, Path] = {}
        for (here, behind, collected), path in walks.items():
            for space in board.neighbours[here]:
                if space == behind or space in closed:  # F5
                    continue
                onward = (*path, space)
                card = board.card_at.get(space)
                if card in todo and card not in collected:  # stop, go on or turn round (F6)
                    ends.setdefault((space, collected | {card}), onward)
                    longer.setdefault((space, None, collected | {card}), onward)
                elif space == board.well or (space == finish and collected == todo):  # F8, F9
                    ends.setdefault((space, collected), onward)
                else:
                    longer.setdefault((space, here, collected), onward)
        if not longer and not ends:  # no route at all, so go as far as you can (F7)
            break
        walks = longer
        followed += len(walks)
        if followed > MAX_ROUTES:
            message = N_("From {start}, {points} points give more than the limit of {limit:,} routes.")
            raise BoardError(tr(message, start=start, points=points, limit=MAX_ROUTES))
    for (here, _, collected), path in walks.items():
        if len(path) > 1:
            ends.setdefault((here, collected), path)
    moves = [RockMove(piece, to, path, collected) for (to, collected), path in ends.items()]
    return tuple(sorted(moves, key=lambda move: board.grid.cells[move.to]))
