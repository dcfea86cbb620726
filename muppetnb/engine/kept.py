"""Games in the store.

A journal holds all play from one deal. Each entry names the one that it follows, so the entries make a tree,
and each tip of the tree is a game. Two kernels that go on from one entry therefore make two games.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from weakref import WeakValueDictionary

from muppetnb.engine.definition import registered_games
from muppetnb.engine.game import Game
from muppetnb.engine.history import Step
from muppetnb.engine.loading import MAX_SAVE_BYTES, restore
from muppetnb.engine.saves import SAVE_FORMAT
from muppetnb.engine.words import GameWords
from muppetnb.errors import SaveError
from muppetnb.language import tr, trc, trn
from muppetnb.language.dates import date_text
from muppetnb.storage import Entry, Journal, Store, codes, stable_id
from muppetnb.storage.files import read_text
from muppetnb.text import listed

LONGEST_TAKE_BACK = 4
"""People's actions. Undo more than these and play differently, and the first line is a game of its own."""


class Dealt(Entry, frozen=True):
    """The root. Its id is the journal's."""

    board: dict[str, Any]
    setup: dict[str, Any]

    @classmethod
    def of(cls, opening: Step[Any]) -> "Dealt":
        board, setup = opening.state.board.data, opening.record
        return cls(board, setup, id=stable_id(board, setup))


class Acted(Entry, frozen=True):
    """Action `number`, counted from 1. It takes the place of any from there on that were undone."""

    after: str
    number: int
    action: list[Any]
    winner: str | None = None

    @classmethod
    def chain(cls, after: str, game: Game[Any], first: int) -> Iterator["Acted"]:
        """The game's actions from `first` on, those that are undone included."""
        for number in range(first, game.actions_done + game.actions_undone + 1):
            step = game.step(number)
            id = stable_id(after, number, step.record)  # so that a save opened twice is stored once
            yield cls(after, number, step.record, step.state.winner, id=id)
            after = id


class Stood(Entry, frozen=True):
    """How the game stood after it was opened, an action was undone or redone, or the bots were changed."""

    after: str
    done: int
    undone: int
    bots: dict[str, str]
    notebook: str | None
    """The notebook whose last game this becomes."""


GameEntry = Dealt | Acted | Stood


@dataclass
class KeptGame:
    """One line of play. All but `open` works without playing it through."""

    dealt: Dealt
    tip: GameEntry
    line: list[Acted] = field(default_factory=list)
    done: int = 0
    bots: dict[str, str] = field(default_factory=dict)
    opened_at: dict[str, int] = field(default_factory=dict)
    """When each notebook last opened it."""
    notebook: str | None = None
    """The last of those."""

    def follow(self, entry: Acted | Stood) -> None:
        self.tip = entry
        if isinstance(entry, Acted):
            self.line[entry.number - 1 :], self.done = [entry], entry.number
        else:
            del self.line[entry.done + entry.undone :]
            self.done, self.bots = entry.done, entry.bots
            if entry.notebook is not None:
                self.notebook, self.opened_at[entry.notebook] = entry.notebook, entry.at

    @property
    def players(self) -> list[str]:
        return list(self.dealt.setup.get("players", ()))

    @property
    def winner(self) -> str | None:
        return self.line[self.done - 1].winner if 0 < self.done <= len(self.line) else None

    @property
    def has_people(self) -> bool:
        return any(player not in self.bots for player in self.players)

    @property
    def summary(self) -> str:
        definition = registered_games().get(str(self.dealt.board.get("game")))
        name = (definition.words if definition else GameWords()).player
        bots = {
            p: tr("{name} ({bot} bot)", name=name(p), bot=trc("a bot", bot)) for p, bot in self.bots.items()
        }
        actions = trn("{n:,} action", "{n:,} actions", self.done)
        if undone := len(self.line) - self.done:
            actions = trn("{actions} and {n:,} undone", "{actions} and {n:,} undone", undone, actions=actions)
        facts = [listed(bots.get(player) or name(player) for player in self.players), actions]
        return ", ".join([*facts, tr("{name} won", name=name(self.winner))] if self.winner else facts)

    @property
    def last_played(self) -> str:
        when = datetime.fromtimestamp(self.tip.at / 1000)
        return date_text(when, f"{when:%d %b %Y}", "yMMMd") + f", {when:%H:%M}"

    def leads_to(self, other: "KeptGame") -> bool:
        """Is all of this game's play in the other one, from the same deal?"""
        return len(self.line) <= len(other.line) and all(
            mine.action == theirs.action for mine, theirs in zip(self.line, other.line, strict=False)
        )

    def open(self) -> Game[Any]:
        save = {
            "muppetnb": "game",
            "format": SAVE_FORMAT,
            "board": self.dealt.board,
            "setup": self.dealt.setup,
            "bots": self.bots,
            "actions": [acted.action for acted in self.line],
        }
        game = restore(save, tr("That game"))
        _undo(game, game.actions_done - self.done)
        return game


class KeptGames:
    """One person's games of one kind. `remarks` tell of what could not be read."""

    def __init__(self, store: Store, kind: str) -> None:
        self.store, self.kind = store, kind
        self.remarks: list[str] = []

    def journal(self, id: str) -> Journal[GameEntry]:
        return self.store.journal(self.kind, GameEntry, id)

    def all(self) -> list[KeptGame]:
        """The latest first. A game with no action, or whose every action is in another, is left out."""
        self.remarks = []
        for file in self.store.released_files(f"{self.kind}-*.json"):
            try:
                self._bring_in(file)
            except SaveError as error:
                self.remarks.append(str(error))
        games = []
        for journal in self.store.journals(self.kind, GameEntry):
            distinct: list[KeptGame] = []
            for game in sorted(self._games_in(journal), key=lambda game: (-len(game.line), -game.tip.at)):
                if game.line and not any(map(game.leads_to, distinct)):
                    distinct.append(game)
            games += distinct
        return sorted(games, key=lambda game: -game.tip.at)

    def last_open(self) -> KeptGame | None:
        """The game that this notebook last had open, as far as anybody has played it since."""
        id, here = self.store.last_open(self.kind), self.store.notebook
        return self._last_opened_here(self._games_in(self.journal(id)), here) if id else None

    def to_resume(self) -> KeptGame | None:
        """The last game, unless it is over. If there was none with a person in it, the latest unfinished."""
        last = self.last_open()
        if not (last and last.has_people):
            games = [game for game in self.all() if game.has_people]
            unfinished = next((game for game in games if not game.winner), None)
            last = self._last_opened_here(games, self.store.notebook) or unfinished
        return last if last and not last.winner else None

    @staticmethod
    def _last_opened_here(games: Sequence[KeptGame], here: str) -> KeptGame | None:
        return max(
            (game for game in games if here in game.opened_at),
            key=lambda game: (game.opened_at[here], game.notebook == here, game.tip.at),
            default=None,
        )

    def _games_in(self, journal: Journal[GameEntry]) -> list[KeptGame]:
        if journal.remark:
            self.remarks.append(journal.remark)
        entries = {entry.id: entry for entry in journal.entries}
        followed = {entry.after for entry in entries.values() if not isinstance(entry, Dealt)}
        games = []
        for tip in entries.keys() - followed:
            unvisited, path = dict(entries), []
            entry = unvisited.pop(tip, None)
            while isinstance(entry, Acted | Stood):
                path.append(entry)
                entry = unvisited.pop(entry.after, None)
            if entry:  # or else a line is damaged, and the game goes only as far as that
                games.append(KeptGame(entry, entry))
                for link in reversed(path):
                    games[-1].follow(link)
        return games

    def _bring_in(self, file: Path) -> None:
        """Release 0.1 kept a game as a save, with a count of the actions in it that were undone."""
        text = read_text(file, MAX_SAVE_BYTES, SaveError)
        notebook, save = file.parent.name, codes.parse_json(text, file.name)
        id = stable_id(notebook, file.name, text)
        match save:
            case {"board": board, "setup": setup} if id in self.journal(stable_id(board, setup)):
                return
        game, at = restore(save, file.name), file.stat().st_mtime_ns // 1_000_000
        _undo(game, save["undone"] if isinstance(save.get("undone"), int) else 0)
        dealt = Dealt.of(game.step(0))
        entries: list[GameEntry] = [dealt, *Acted.chain(dealt.id, game, 1)]
        done, undone = game.actions_done, game.actions_undone
        entries.append(Stood(entries[-1].id, done, undone, game.named_bots, notebook, id=id, at=at))
        self.journal(dealt.id).merge(entries)


def _undo(game: Game[Any], actions: int) -> None:
    for _ in range(min(actions, game.actions_done)):
        game.undo()


class _Standing(NamedTuple):
    done: int
    undone: int
    bots: dict[str, str]
    notebook: str | None


class Recorder:
    """Adds each change of a game to the store, at a cost that doesn't grow with the game."""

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
