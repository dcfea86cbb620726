"""Adds each change of a game to the store, at a cost that doesn't grow with the game."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple
from weakref import WeakValueDictionary

from muppetnb.engine.game import Game
from muppetnb.engine.history import Step
from muppetnb.engine.kept import Acted, Dealt, GameEntry, KeptGame, KeptGames, Stood
from muppetnb.storage import Journal, Store

LONGEST_TAKE_BACK = 4
"""People's actions. Undo more than these and play differently, and the first line is a game of its own."""


class _Standing(NamedTuple):
    done: int
    undone: int
    bots: dict[str, str]
    notebook: str | None


class Recorder:
    _shared: ClassVar["WeakValueDictionary[tuple[int, int], Recorder]"] = WeakValueDictionary()

    def __init__(self, game: Game[Any], store: Store) -> None:
        self._game, self._store = game, store
        self.games = KeptGames(store, game.state.board.game)
        self.journal: Journal[GameEntry] | None = None
        self.tip = ""
        self._steps: list[Step[Any]] = []
        self._standing: _Standing | None = None
        """What the journal says of the game. None if a Stood entry has to say it afresh."""

    @classmethod
    def of(cls, game: Game[Any], store: Store) -> "Recorder":
        """All boards of a game share one, or each would keep a game of its own."""
        return cls._shared.setdefault((id(game), id(store)), cls(game, store))

    def go_on_from(self, kept: KeptGame, opened: Game[Any]) -> None:
        """The game is about to become `opened`, which `kept.open()` gave."""
        self.journal, self.tip, self._standing = self.games.journal(kept.dealt.id), kept.tip.id, None
        self._steps = [opened.step(number) for number in range(len(kept.line) + 1)]

    def record(self, *, as_last_game: bool = True) -> None:
        """Add whatever has changed. `as_last_game` makes it the one that this notebook comes back to."""
        game = self._game
        with game.lock:
            entries = list(self._catch_up())
            notebook = self._store.notebook if as_last_game else None
            standing = _Standing(game.actions_done, game.actions_undone, game.named_bots, notebook)
            changed = standing != self._standing
            if changed:
                entries.append(Stood(self.tip, *standing))
                self.tip, self._standing = entries[-1].id, standing
            assert self.journal
            self.journal.add(*entries)
            if changed and as_last_game:
                self._store.note_open(self.games.kind, self.journal.id)

    def _catch_up(self) -> Iterator[GameEntry]:
        """Entries for the steps that are new. Two games that share a step share all before it."""
        game = self._game
        length = 1 + game.actions_done + game.actions_undone
        shared = min(len(self._steps), length)
        while shared and self._steps[shared - 1] is not game.step(shared - 1):
            shared -= 1
        if not shared:
            yield self._begin()
            shared = 1
        elif self._is_worth_keeping(self._steps[shared:]):
            yield Stood(self.tip, len(self._steps) - 1, 0, game.named_bots, None)  # a tip of its own
            self._standing = None
        self._steps[shared:] = map(game.step, range(shared, length))
        for acted in Acted.chain(self.tip, game, shared):
            yield acted
            self.tip = acted.id
            self._standing = self._standing and self._standing._replace(done=acted.number, undone=0)

    def _begin(self) -> Dealt:
        dealt = Dealt.of(self._game.step(0))
        self.journal, self.tip, self._standing = self.games.journal(dealt.id), dealt.id, None
        self._steps = [self._game.step(0)]
        return dealt

    def _is_worth_keeping(self, given_up: Sequence[Step[Any]]) -> bool:
        game = self._game
        people = set(game.players) - set(game.bots) or set(game.players)
        by_people = sum(not step.transition or step.transition.before.turn in people for step in given_up)
        return by_people > LONGEST_TAKE_BACK or any(step.state.winner for step in given_up)
