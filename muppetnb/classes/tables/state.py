"""The entries in a table's journal, and the state that they add up to.

Kernels write with no lock, so an entry may turn out to have come too late. It then does nothing, on every
screen alike. Entries hold pupils' ids, and never their names.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

import msgspec

from muppetnb.storage import Entry, stable_id

Pupils = tuple[str, ...]
"""The ids of those who share a device, and so a seat."""


class TableOpened(Entry, frozen=True, tag="laid"):
    game: str
    players: tuple[str, ...]
    settings: dict[str, Any]


class SeatTaken(Entry, frozen=True, tag="sat"):
    player: str
    pupils: Pupils


class TableStarted(Entry, frozen=True, tag="begun"):
    """The seating and the deal, in one entry, so nobody who has seen a hand ends up playing against it."""

    people: dict[str, Pupils]
    bots: dict[str, str]
    save: dict[str, Any]


class SeatLeft(Entry, frozen=True, tag="gotup"):
    """A pupil left. Before the deal this frees her seat. After it, the seat stays hers and `bot` plays it."""

    player: str
    pupils: Pupils
    bot: str


class PartnersParted(Entry, frozen=True):
    """Those who shared a seat are no longer on one device. It stays with `pupils`."""

    player: str
    pupils: Pupils


class BotSeated(Entry, frozen=True, tag="stoodin"):
    """A bot takes over from somebody who is away."""

    player: str
    bot: str


class SeatRetaken(Entry, frozen=True, tag="cameback"):
    player: str


class TableAction(Entry, frozen=True):
    after: str
    """The table's `fingerprint` when the action was taken."""
    player: str
    record: list[Any]
    by_bot: bool = False
    is_throw: bool = False
    ends_turn: bool = False
    winner: str | None = None


class UndoAsked(Entry, frozen=True):
    after: str
    player: str
    keep: int
    """How many actions would be left."""


class UndoAnswered(Entry, frozen=True):
    request: str
    player: str
    agrees: bool


SeatingEntry = TableOpened | SeatTaken | TableStarted | SeatLeft | PartnersParted | BotSeated | SeatRetaken
TableEntry = SeatingEntry | TableAction | UndoAsked | UndoAnswered


class TableSeat(msgspec.Struct):
    pupils: Pupils = ()
    bot: str | None = None
    """The bot that plays this seat: from the start, or while its pupils are away."""
    got_up: bool = False


@dataclass
class TableState:
    opened: TableOpened | None = None
    seats: dict[str, TableSeat] = field(default_factory=dict)
    begun: TableStarted | None = None
    actions: list[TableAction] = field(default_factory=list)
    fingerprint: str = ""
    """A hash of all play so far, undos included. Two pages that make the same move get the same one."""
    request: UndoAsked | None = None
    agreed: set[str] = field(default_factory=set)
    turned_down: dict[str, str] = field(default_factory=dict)
    """Who has asked for an undo in vain since the last action, and who said no."""
    just_undone: UndoAsked | None = None
    throws_undone: int = 0

    @classmethod
    def of(cls, entries: Iterable[TableEntry]) -> Self:
        state = cls()
        for entry in entries:
            if isinstance(entry, PartnersParted):
                if set(entry.pupils) <= set((seat := state.seats[entry.player]).pupils):
                    seat.pupils = entry.pupils
            elif state.begun:
                state._apply_in_play(entry)
            else:
                state._apply_before_start(entry)
        return state

    @property
    def winner(self) -> str | None:
        return self.actions[-1].winner if self.actions else None

    @property
    def bots(self) -> dict[str, str]:
        return {player: seat.bot for player, seat in self.seats.items() if seat.bot}

    @property
    def free(self) -> list[str]:
        return [player for player, seat in self.seats.items() if not (seat.pupils or seat.bot)]

    @property
    def yet_to_agree(self) -> list[str]:
        people = (player for player, seat in self.seats.items() if not seat.bot)
        return [player for player in people if player not in self.agreed] if self.request else []

    def _apply_before_start(self, entry: TableEntry) -> None:
        match entry:
            case TableOpened():
                self.opened, self.seats = entry, {player: TableSeat() for player in entry.players}
            case SeatTaken() if entry.player in self.free:
                if all(set(seat.pupils).isdisjoint(entry.pupils) for seat in self.seats.values()):
                    self.seats[entry.player].pupils = entry.pupils
            case SeatLeft() if self.seats.get(entry.player) == TableSeat(entry.pupils):
                self.seats[entry.player] = TableSeat()
            case TableStarted() if self.opened:
                self.begun, self.fingerprint = entry, entry.id
                self.seats = {p: TableSeat(entry.people.get(p, ()), entry.bots.get(p)) for p in self.seats}

    def _apply_in_play(self, entry: TableEntry) -> None:
        match entry:
            case SeatLeft() if (seat := self.seats[entry.player]).pupils == entry.pupils:
                seat.bot, seat.got_up = seat.bot if self.winner else entry.bot, True
            case _ if self.winner:
                pass
            case BotSeated():
                self.seats[entry.player].bot = self.seats[entry.player].bot or entry.bot
            case SeatRetaken() if (seat := self.seats[entry.player]).pupils:
                seat.bot, seat.got_up = None, False
            case TableAction() if entry.after == self.fingerprint:
                self.actions.append(entry)
                self._move_on(entry.record)
            case UndoAsked() if entry.after == self.fingerprint and not self.request:
                self.request, self.agreed = entry, {entry.player}
            case UndoAnswered() if self.request and entry.request == self.request.id:
                if entry.agrees:
                    self.agreed.add(entry.player)
                else:
                    self.turned_down[self.request.player], self.request = entry.player, None
        self._settle_request()

    def _settle_request(self) -> None:
        if not (request := self.request):
            return
        if self.seats[request.player].bot:
            self.request = None
        elif not self.yet_to_agree:
            self.throws_undone += sum(action.is_throw for action in self.actions[request.keep :])
            del self.actions[request.keep :]
            self._move_on(request.id)
            self.just_undone = request

    def _move_on(self, by: object) -> None:
        self.fingerprint = stable_id(self.fingerprint, by)
        self.request, self.just_undone, self.turned_down = None, None, {}
