"""What any game's state offers, and one player's view of it. Play, odds and bots all go through these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from muppetnb.chance import Experiment
from muppetnb.engine.board import Board

ONLOOKER = ""
"""For `seen_by`: somebody who knows only what everybody knows."""


class State(Protocol):
    """A frozen, hashable position. Either `chance` comes next, or a player picks from `options`."""

    @property
    def board(self) -> Board: ...
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def turn(self) -> str: ...
    @property
    def winner(self) -> str | None: ...
    @property
    def phase(self) -> str: ...
    @property
    def chance(self) -> Experiment[Any] | None: ...
    @property
    def options(self) -> tuple[Any, ...]: ...

    def after(self, outcome: Any, /) -> Self:
        """The state after an outcome of `chance` or one of `options`. Anything else is an IllegalMove."""

    def seen_by(self, player: str, /) -> Self:
        """The same state without what this player may not know."""


StateT = TypeVar("StateT", bound=State)


class Transition(NamedTuple, Generic[StateT]):
    """One choice, or one outcome of chance: `after` is `before.after(outcome)`."""

    before: StateT
    outcome: Any
    after: StateT


def last_throw(transitions: Sequence[Transition[Any]]) -> Any:
    """The latest outcome of chance among these, or None."""
    return next((outcome for before, outcome, _ in reversed(transitions) if before.chance is not None), None)


@dataclass(frozen=True, slots=True)
class View(Generic[StateT]):
    """A bot gets one of these, and answers with one of its `options`.

    `state` is the position without what the player may not know; `state.after(option)` looks ahead.
    """

    state: StateT
    player: str
    clues: Any = field(default=None, compare=False, repr=False)
    """What the play so far gives away of hidden things, in a view that was taken from a game."""

    @staticmethod
    def of(state: StateT, player: str) -> "View[StateT]":
        return View(state.seen_by(player), player)

    @property
    def options(self) -> tuple[Any, ...]:
        """Empty unless this player has to choose."""
        return self.state.options if self.state.turn == self.player else ()

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def board(self) -> Any:
        return self.state.board

    @property
    def positions(self) -> dict[str, str]:
        """Each piece's space, in a game whose state has `positions`."""
        return getattr(self.state, "positions", {})

    @property
    def todo(self) -> frozenset[Any]:
        """What this player still has to collect, in a game whose state has a `todo` for each player."""
        return frozenset(getattr(self.state, "todo", {}).get(self.player, ()))
