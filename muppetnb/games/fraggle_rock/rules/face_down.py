"""Walking without turning the cards up: the moves that a Fraggle has whichever targets it holds (F11)."""

from muppetnb.engine.state import ONLOOKER
from muppetnb.games.fraggle_rock.rules.board import RADISH, Card
from muppetnb.games.fraggle_rock.rules.moves import RockMove, legal_moves
from muppetnb.games.fraggle_rock.rules.refusals import why_not_there
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.language import tr


class FaceDown:
    """A position in the "move" phase. Only `meant_by` looks at the mover's targets."""

    def __init__(self, state: RockState) -> None:
        self._options: tuple[RockMove, ...] = state.options
        self._seen = seen = state.seen_by(ONLOOKER)
        unplayed = [card for card in seen.board.targets if card not in seen.played[seen.seat]]
        self._plain = self._moves_with()
        # A further card takes no move away, so it is enough to try each on its own.
        self._by_card = [self._moves_with(card) for card in unplayed if seen.targets_left(seen.turn)]

    @property
    def cards_may_matter(self) -> bool:
        """Is a target within reach that the mover might hold?"""
        return any(moves != self._plain for moves in self._by_card)

    @property
    def moves(self) -> tuple[RockMove, ...]:
        """A walk that stops short in a dead end is not among them, if a target could forbid it (F7)."""
        ends = [set(map(_end, moves)) for moves in self._by_card]
        return tuple(move for move in self._plain if all(_end(move) in each for each in ends))

    def meant_by(self, move: RockMove) -> RockMove:
        """The real move for one of `moves`: the way there that collects most.

        There is none only if the walk picks up the last card and then meets the pool, where it ends (F9).
        """
        there = [real for real in self._options if _end(real) == _end(move)]
        home = [real for real in self._options if real.to == self._seen.board.pool]
        return max(there or home, key=lambda real: len(real.collects))

    def why_not(self, space: str) -> str:
        """Why no move in `moves` ends there."""
        if any(move.to == space for moves in (self._plain, *self._by_card) for move in moves):
            return tr("Whether you can stop on {space} depends on your cards. Show them first.", space=space)
        reason = why_not_there(self._seen, space)
        return f"{reason} " + tr("Your cards may give you more moves.") if self.cards_may_matter else reason

    def _moves_with(self, *targets: Card) -> tuple[RockMove, ...]:
        seen = self._seen
        hand = seen.hands[seen.seat].union(targets)
        return legal_moves(seen.board, seen.turn, seen.at[seen.seat], seen.points, seen.closed, hand)


def _end(move: RockMove) -> tuple[str, bool]:
    return move.to, RADISH in move.collects
