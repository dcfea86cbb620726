"""A game between bots, by house rules that can be stored, put into words and set up by clicking."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from muppetnb.engine import Board, Game, State
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.strategy.bots import Bot
from muppetnb.text import quoted

if TYPE_CHECKING:
    import ipywidgets

    from muppetnb.widgets.panel import Panel


class MatchForm(NamedTuple):
    box: "ipywidgets.Box"
    match: Callable[[], "Match"]
    """What the form says now. Refuses settings that can't be played."""


class Match(ABC):
    """A frozen dataclass of ids and numbers. With no arguments, it is the game as printed. `str` words it."""

    tag: ClassVar[str]
    """What its keys begin with."""

    @property
    def key(self) -> str:
        """What its games are stored under."""
        return "/".join(" ".join(map(str, part)) for part in [[self.tag], *self.parts()])

    @abstractmethod
    def parts(self) -> Iterable[Sequence[object]]:
        """Its settings, each as a list of ids with no space or slash in them."""

    @classmethod
    @abstractmethod
    def from_parts(cls, parts: list[list[str]]) -> Self | None:
        """None if these are not its settings."""

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def seats(self) -> dict[str, Bot]: ...

    @abstractmethod
    def game(self, seed: int | None = None) -> Game[Any]: ...

    @abstractmethod
    def rules_form(self, panel: "Panel", on_change: Callable[[], object]) -> MatchForm:
        """The controls for its house rules, set to this match."""

    def bots_form(self, panel: "Panel", on_change: Callable[[], object]) -> MatchForm | None:
        """The controls for who plays whom, if this match lets them be chosen."""
        return None

    def opening(self, number: int, rng: Random) -> State:
        """Where the game of this number begins."""
        state: State = self.game(rng.getrandbits(60)).state
        return state


def match_from(key: str) -> Match:
    tag, *parts = [part.split() for part in key.split("/")]
    for definition in registered_games().values():
        kind = definition.match
        if kind and tag == [kind.tag] and (found := kind.from_parts(parts)):
            return found
    raise Refusal(tr("{key} is not a match that can be played here.", key=quoted(key)))
