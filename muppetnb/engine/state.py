"""What any game's state offers. Play, pictures, odds and bots all go through this."""

from collections.abc import Sequence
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
