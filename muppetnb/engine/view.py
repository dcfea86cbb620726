"""What one player may know."""

from dataclasses import dataclass
from typing import Any, Generic

from muppetnb.engine.state import StateT
from muppetnb.games.fraggle_rock.rules.board import Card
from muppetnb.games.fraggle_rock.rules.state import RockState


@dataclass(frozen=True, slots=True)
class View(Generic[StateT]):
    """A bot gets one of these, and answers with one of its `options`.

    `state` is the position with the rivals' target cards hidden; `state.after(option)` looks ahead.
    """

    state: StateT
    player: str

    @staticmethod
    def of(state: StateT, player: str) -> "View[StateT]":
        return View(state.seen_by(player), player)

    @property
    def options(self) -> tuple[Any, ...]:
        """Moves, or "green" and "both". Empty unless this player has to choose."""
        return self.state.options if self.state.turn == self.player else ()

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def board(self) -> Any:
        return self.state.board

    @property
    def positions(self) -> dict[str, str]:
        return self.state.positions

    @property
    def todo(self) -> frozenset[Card]:
        """What this player still has to collect in Fraggle Rock."""
        return self.state.todo[self.player] if isinstance(self.state, RockState) else frozenset()
