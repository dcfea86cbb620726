"""A position in Fraggle Rock, and how one leads to the next."""

from typing import Any, NamedTuple, TypeVar

from muppetnb.chance import Experiment
from muppetnb.engine.errors import IllegalMove
from muppetnb.games.fraggle_rock.rules.board import RADISH, Card, RockBoard
from muppetnb.games.fraggle_rock.rules.dice import Roll
from muppetnb.games.fraggle_rock.rules.moves import NOTHING, RockMove, legal_moves
from muppetnb.language import tr
from muppetnb.text import quoted

FRAGGLE_NAMES = {"gobo": "Gobo", "mokey": "Mokey", "wembley": "Wembley", "boober": "Boober", "red": "Red"}
FRAGGLES = tuple(FRAGGLE_NAMES)
DICE = ("green", "both")

T = TypeVar("T")


def _with(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


class RockState(NamedTuple):
    """`at`, `hands` and `played` have one entry for each of `players`."""

    board: RockBoard
    players: tuple[str, ...]
    at: tuple[str, ...]
    hands: tuple[frozenset[Card], ...]
    """What is still to be collected, the radish included."""
    played: tuple[frozenset[Card], ...]
    cave: int
    garden: int
    seat: int
    stage: str = "choose"
    """ "choose" the dice, roll "green" or "both", then "move"; "jump" at the well; "over"."""
    options: tuple[Any, ...] = DICE
    points: int = 0

    @property
    def turn(self) -> str:
        return self.players[self.seat]

    @property
    def winner(self) -> str | None:
        return self.players[self.seat] if self.stage == "over" else None

    @property
    def phase(self) -> str:
        return self.stage if self.stage in ("move", "jump", "over") else "roll"

    @property
    def chance(self) -> Experiment[Any] | None:
        if self.options or self.stage == "over":
            return None
        return self.board.both if self.stage == "both" else self.board.green

    @property
    def positions(self) -> dict[str, str]:
        return dict(zip(self.players, self.at, strict=True))

    @property
    def todo(self) -> dict[str, frozenset[Card]]:
        return dict(zip(self.players, self.hands, strict=True))

    @property
    def closed(self) -> frozenset[str]:
        return self.board.closed(self.cave, self.garden)

    def targets_left(self, player: str) -> int:
        return len(self.todo[player] - {RADISH})

    def has_radish(self, player: str) -> bool:
        return RADISH not in self.todo[player]

    def seen_by(self, player: str) -> "RockState":
        """F11: the others' target cards become -1, -2 and so on, which match no space."""
        hands = tuple(
            hand if other == player else (hand & {RADISH}).union(range(-self.targets_left(other), 0))
            for other, hand in self.todo.items()
        )
        hides_moves = self.stage == "move" and self.turn != player  # where a move may stop betrays a target
        return self._replace(hands=hands, options=() if hides_moves else self.options)

    def turntables_after(self, symbols: int) -> tuple[int, int, bool]:
        """(cave, garden, sent to the Trash Heap?) once the player on turn has rolled so many symbols."""
        board = self.board
        if self.at[self.seat] in board.in_garden:  # F3
            return self.cave, (self.garden + symbols) % len(board.garden), False
        cave = (self.cave + symbols) % len(board.cave)
        return cave, self.garden, symbols > 0 and board.cave[cave].heap  # F4

    def after(self, outcome: Roll | RockMove) -> "RockState":
        stage = self.stage
        if stage == "choose" and outcome in DICE:
            return self._replace(stage=str(outcome), options=())
        if stage == "move" and isinstance(outcome, RockMove) and outcome in self.options:
            return self._arrived(outcome.to, outcome.collects)
        if stage in DICE and not isinstance(outcome, RockMove) and outcome in self.board.worths[stage]:
            return self._rolled(*self.board.worths[stage][outcome])
        if stage == "jump" and outcome in self.board.green.faces:
            return self._jumped(outcome) if isinstance(outcome, int) else self  # a symbol turns nothing (F8)
        if stage == "over":
            raise IllegalMove(tr("The game is over: {name} has won.", name=FRAGGLE_NAMES[self.turn]))
        raise IllegalMove(
            f"{quoted(outcome)} is not one of the {'options' if self.options else 'rolls'} now."
        )

    def _rolled(self, symbols: int, points: int) -> "RockState":
        """The turntable turns first. Then the Fraggle walks, unless it is sent away or shut in."""
        cave, garden, to_heap = self.turntables_after(symbols)
        turned = self._replace(cave=cave, garden=garden) if symbols else self
        if to_heap and self.board.heap:
            return turned._arrived(self.board.heap, NOTHING)
        here, hand = self.at[self.seat], self.hands[self.seat]
        if moves := legal_moves(self.board, self.turn, here, points, turned.closed, hand):
            return turned._replace(stage="move", options=moves, points=points)
        return turned._replace(seat=self._next_seat, stage="choose", options=DICE)

    def _jumped(self, face: int) -> "RockState":
        space = self.board.landing(face)
        card = self.board.card_at.get(space)
        return self._arrived(space, frozenset({card}) if card in self.hands[self.seat] else NOTHING)

    def _arrived(self, space: str, collected: frozenset[Card]) -> "RockState":
        board, seat, hands, played = self.board, self.seat, self.hands, self.played
        at = _with(self.at, seat, space)
        if collected:
            hands = _with(hands, seat, hands[seat] - collected)
            played = _with(played, seat, played[seat] | collected)
        passed_on = RockState(board, self.players, at, hands, played, self.cave, self.garden, self._next_seat)
        if space == board.well:
            return passed_on._replace(seat=seat, stage="jump", options=())
        if space == board.pool and not hands[seat]:
            return passed_on._replace(seat=seat, stage="over", options=())
        return passed_on

    @property
    def _next_seat(self) -> int:
        return (self.seat + 1) % len(self.players)

    def __repr__(self) -> str:
        pieces = ", ".join(f"{player} {space}" for player, space in self.positions.items())
        status = f"{self.turn} has won" if self.winner else f"{self.turn} to {self.phase}"
        return f"<RockState: {status}; {pieces}; cave {self.cave}, garden {self.garden}>"
