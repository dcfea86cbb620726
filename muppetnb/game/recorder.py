"""Adds each change of a game to the store, at a cost that doesn't grow with the game."""

from collections.abc import Sequence
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from muppetnb.game.game import Game, Step
from muppetnb.game.kept import Acted, Dealt, GameEntry, KeptGame, KeptGames, Stood
from muppetnb.storage import Journal, Store

LONGEST_TAKE_BACK = 4
"""People's actions. Undo more than these and play differently, and the first line is a game of its own."""


class Recorder:
    _shared: ClassVar["WeakValueDictionary[tuple[int, int], Recorder]"] = WeakValueDictionary()

    def __init__(self, game: Game[Any], store: Store) -> None:
        self._game, self._store = game, store
        self.games = KeptGames(store, game.state.board.game)
        self.journal: Journal[GameEntry] | None = None
        self.tip = ""
        self._steps: list[Step[Any]] = []
        self._stood: tuple[int, int, dict[str, str], str | None] | None = None
        """What a reader of the journal would take the game's standing to be."""

    @classmethod
    def of(cls, game: Game[Any], store: Store) -> "Recorder":
        """All boards of a game share one, or each would keep a game of its own."""
        return cls._shared.setdefault((id(game), id(store)), cls(game, store))

    def go_on_from(self, kept: KeptGame, opened: Game[Any]) -> None:
        """The game is about to become `opened`, which `kept.open()` gave."""
        self.journal, self.tip, self._stood = self.games.journal(kept.dealt.id), kept.tip.id, None
        self._steps = [opened.step(number) for number in range(len(kept.line) + 1)]

    def record(self, *, as_last_game: bool = True) -> None:
        """Add whatever has changed. `as_last_game` makes it the one that this notebook comes back to."""
        game, entries = self._game, list[GameEntry]()
        with game.lock:
            length = game.actions_done + game.actions_undone
            shared = min(len(self._steps), length + 1)
            while shared and self._steps[shared - 1] is not game.step(shared - 1):
                shared -= 1
            if not shared:
                entries.append(self._begin())
                shared = 1
            elif self._is_worth_keeping(self._steps[shared:]):
                bots = self._stood[2] if self._stood else game.named_bots
                entries.append(Stood(self.tip, len(self._steps) - 1, 0, bots, None))
                self._stood = None
            self._steps[shared:] = map(game.step, range(shared, length + 1))
            for acted in Acted.chain(self.tip, game, shared):
                entries.append(acted)
                self.tip, self._stood = acted.id, self._stood and (acted.number, 0, *self._stood[2:])
            notebook = self._store.notebook if as_last_game else None
            stood = game.actions_done, game.actions_undone, game.named_bots, notebook
            news = not self._stood or stood[3] != self._stood[3]
            if stood != self._stood:
                entries.append(Stood(self.tip, *stood))
                self.tip, self._stood = entries[-1].id, stood
            assert self.journal
            self.journal.add(*entries)
            if as_last_game and news:
                self._store.note_open(self.games.kind, self.journal.id)

    def _begin(self) -> Dealt:
        dealt = Dealt.of(self._game.step(0))
        self.journal, self.tip, self._stood = self.games.journal(dealt.id), dealt.id, None
        self._steps = [self._game.step(0)]
        return dealt

    def _is_worth_keeping(self, given_up: Sequence[Step[Any]]) -> bool:
        game = self._game
        people = set(game.players) - set(game.bots) or set(game.players)
        by_people = sum(not step.event or step.event.before.turn in people for step in given_up)
        return by_people > LONGEST_TAKE_BACK or any(step.state.winner for step in given_up)
