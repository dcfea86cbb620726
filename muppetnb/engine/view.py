"""What one player may know."""

from dataclasses import dataclass
from typing import Any, Generic

from muppetnb.engine.state import StateT


@dataclass(frozen=True, slots=True)
class View(Generic[StateT]):
    """A bot gets one of these, and answers with one of its `options`.

    `state` is the position without what the player may not know; `state.after(option)` looks ahead.
    """

    state: StateT
    player: str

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
