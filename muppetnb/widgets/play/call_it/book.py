"""The calls that were made in a game. Undo takes none back."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any, ClassVar
from weakref import WeakValueDictionary

import msgspec

from muppetnb.engine.game import Game
from muppetnb.engine.kept import Dealt
from muppetnb.storage import Entry, Journal, Store, stable_id
from muppetnb.storage.journal import new_id
from muppetnb.strategy.turn_odds import OddsLine


class Called(Entry, frozen=True):
    """A question that was put after `number` actions. `percent` is None if it was skipped."""

    play: str
    """Tells apart the games that were played from one deal."""
    number: int
    after: str
    """A fingerprint of those actions."""
    player: str
    line: str
    column: str
    chance: Annotated[float, msgspec.Meta(ge=0, le=1)]
    percent: Annotated[int, msgspec.Meta(ge=0, le=100)] | None
    private: bool

    @property
    def error(self) -> float:
        """In percentage points: above 0 for a call that was too high."""
        assert self.percent is not None
        return self.percent - 100 * self.chance

    def asked(self, line: OddsLine) -> bool:
        """Was it this question, with this answer?"""
        return (self.line, self.column, self.chance) == (line.id, *line.columns, float(line.chance))


class CallBook:
    _shared: ClassVar["WeakValueDictionary[tuple[int, int], CallBook]"] = WeakValueDictionary()

    def __init__(self, game: Game[Any], store: Store | None) -> None:
        self.opening = game.step(0)
        deal, topic = Dealt.of(self.opening).id, f"{game.board.game}-calls"
        self._journal: Journal[Called] = (
            store.journal(topic, Called, deal) if store else Journal(deal, Called)
        )
        passed = set(_fingerprints(game)[:-1]) if self._journal.entries else set()
        on_the_way = [call for call in self._journal.entries if call.after in passed]
        self._play = max(on_the_way, key=lambda call: (call.number, call.at)).play if on_the_way else new_id()

    @classmethod
    def of(cls, game: Game[Any], store: Store | None) -> "CallBook":
        """All boards of a game share one. With no store, nothing is kept."""
        key = id(game.step(0)), id(store)
        return cls._shared.get(key) or cls._shared.setdefault(key, cls(game, store))

    @property
    def calls(self) -> Sequence[Called]:
        return [call for call in self._journal.entries if call.play == self._play]

    def add(self, game: Game[Any], line: OddsLine, percent: int | None) -> Called:
        number, [column] = game.actions_done, line.columns
        where = self._play, number, _fingerprints(game)[number], game.turn
        call = Called(*where, line.id, column, float(line.chance), percent, line.private)
        self._journal.add(call)
        return call


def _fingerprints(game: Game[Any]) -> list[str]:
    """One for each step, those that are undone included."""
    numbers = range(1, game.actions_done + game.actions_undone + 1)
    return list(accumulate((game.step(number).record for number in numbers), stable_id, initial=""))
