"""One table of players, and the checks on what a device may do there."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.tables import state as entries
from muppetnb.classes.tables.state import Pupils, TableAction, TableEntry, TableState
from muppetnb.engine.definition import GameDefinition, registered_games
from muppetnb.engine.errors import IllegalMove
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr, trn
from muppetnb.strategy.bots import check_bot, usual_bot
from muppetnb.text import listed

TOPIC = "tables"
AWAY_AFTER_SECONDS = 12
"""Long enough for a reload."""
SEED_BITS = 63
"""Too many to find the seed by trying them all against the throws so far."""
GONE = N_("a former pupil")


class ClassTable:
    """A seat is named by its player, such as "red". `log_change` gets the table's id after each change."""

    def __init__(self, live: LiveClass, id: str, log_change: Callable[[str], None]) -> None:
        self.live, self.id, self._log_change = live, id, log_change
        self._journal = live.store.journal(TOPIC, TableEntry, id)
        self._entries_read, self._is_unsaved = len(self._journal.entries), False
        self.state = TableState.of(self._journal.entries)

    def refresh(self) -> None:
        """Read new entries. `state` becomes a new object if there are any."""
        with self.live.lock:
            if self._is_unsaved and self.live.exists and not self._journal.save():
                self._is_unsaved = False
                self._log_change(self.id)  # the others have not heard of it yet
            self._journal.refresh()
            if self._entries_read != len(self._journal.entries):
                self._entries_read = len(self._journal.entries)
                self.state = TableState.of(self._journal.entries)

    @property
    def definition(self) -> GameDefinition:
        assert self.state.opened
        return registered_games()[self.state.opened.game]

    @property
    def title(self) -> str:
        return self.definition.game.board_kind.title

    # Who is there

    def seats_of(self, device: str) -> list[str]:
        """This device's seats. It has several only if two players have signed in on it."""
        ids = {id for pupil in self.live.roster.on(device) for id in (pupil.id, *pupil.merged)}
        return [player for player, seat in self.state.seats.items() if ids.intersection(seat.pupils)]

    def active_seats(self, device: str) -> list[str]:
        """This device's seats, except those that it has left."""
        return [player for player in self.seats_of(device) if not self.state.seats[player].got_up]

    def free_parted_partners(self) -> None:
        """A seat stays with the partner who has been on her device longest. One who has moved is free."""
        roster = self.live.roster
        for player, seat in self.state.seats.items():
            if seat.pupils[1:] and (
                latest := [found[-1] for id in seat.pupils if (found := roster.sign_ins_of(id))]
            ):
                device = min(latest, key=lambda each: each.at).device
                kept = tuple(id for id in seat.pupils if device in (roster.devices_of(id) or [device]))
                if kept != seat.pupils:
                    with suppress(SaveError):
                        self._add(entries.PartnersParted(player, kept))

    def lost_race_for_seat(self, device: str) -> bool:
        """Did this device's last try for a seat come too late?"""
        ids = {pupil.id for pupil in self.live.roster.on(device)}
        seatings = (
            e for e in reversed(self._journal.entries) if isinstance(e, entries.SeatTaken | entries.SeatLeft)
        )
        last = next((entry for entry in seatings if ids.intersection(entry.pupils)), None)
        return isinstance(last, entries.SeatTaken) and not self.seats_of(device)

    def name_of(self, player: str) -> str:
        """Whose seat it is. Names come from the roster, so a pupil who is deleted has none here."""
        pupils = map(self.live.roster.now_known_as, self.state.seats[player].pupils)
        return listed(dict.fromkeys(pupil.name for pupil in pupils if pupil) or [tr(GONE)])

    def who_plays(self) -> str:
        """The players in words, such as "Ann, Bo and 1 bot"."""
        people = [player for player, seat in self.state.seats.items() if seat.pupils]
        bots = len(self.state.seats) - len(people) - len(self.state.free)
        return listed([*map(self.name_of, people), *[trn("{n} bot", "{n} bots", bots)] * bool(bots)])

    def note_presence(self, device: str) -> None:
        """Record that the device is still here, if its browser is connected. Call it every few seconds."""
        if device in self.live.online():
            for player in self.active_seats(device):
                with suppress(OSError):
                    self._presence(player).touch()

    def is_present(self, player: str) -> bool:
        seat = self.state.seats[player]
        with suppress(OSError):
            silence = time.time() - self._presence(player).stat().st_mtime
            return bool(seat.pupils) and not seat.got_up and silence < AWAY_AFTER_SECONDS
        return False

    @property
    def has_anyone_present(self) -> bool:
        return any(map(self.is_present, self.state.seats))

    # Before the deal

    def open(self, device: str, opened: entries.TableOpened) -> None:
        with self._acting():
            self._add(opened, entries.SeatTaken(opened.players[0], self._pupils_on(device)))
            self.note_presence(device)

    def sit(self, device: str, player: str) -> None:
        with self._acting():
            if player not in self.state.free:
                raise Refusal(tr("Somebody else has just taken that seat."))
            self._add(entries.SeatTaken(player, self._pupils_on(device)))
            self.note_presence(device)

    def begin(self, device: str, bot: str) -> None:
        """Deal, with `bot` in each free seat."""
        with self._acting():
            self._own_seats(device)
            state, kind = self.state, self.definition.game
            if state.opened and not state.begun:
                game = kind(state.opened.players, seed=secrets.randbits(SEED_BITS), **state.opened.settings)
                people = {player: seat.pupils for player, seat in state.seats.items() if seat.pupils}
                bots = dict.fromkeys(state.free, check_bot(bot, game.board).name)
                self._add(entries.TableStarted(people, bots, game.to_data()))

    # Coming and going

    def leave(self, device: str) -> None:
        with self._acting():
            seats = self.state.seats
            self._add(
                *(entries.SeatLeft(p, seats[p].pupils, self._stand_in) for p in self.active_seats(device))
            )

    def stand_in(self, device: str, player: str) -> None:
        """Let a bot take over from somebody who is away."""
        with self._acting():
            self._own_seats(device)
            if self.is_present(player):
                raise Refusal(tr("{name} is at the table.", name=self.name_of(player)))
            self._add(entries.BotSeated(player, self._stand_in))

    def come_back(self, device: str) -> None:
        with self._acting():
            self._expect_play()
            self._add(*map(entries.SeatRetaken, self.seats_of(device)))
            self.note_presence(device)

    # Play

    def act(self, device: str, action: TableAction) -> None:
        """Add an action. A device may act for its own seat, or for any bot at its table."""
        with self._acting():
            own, by_bot = self._own_seats(device), action.player in self.state.bots
            if (
                action.after != self.state.fingerprint
                or action.by_bot != by_bot
                or (by_bot and self.state.request)
            ):
                if action.by_bot:  # another device was quicker, which is nobody's concern
                    return
                raise IllegalMove(tr("The game had moved on, so that tap did nothing."))
            if not by_bot and action.player not in own:
                raise IllegalMove(tr("It is {name}'s turn.", name=self.name_of(action.player)))
            self._add(action)

    def ask_to_undo(self, device: str, request: entries.UndoAsked) -> None:
        with self._acting():
            self._expect_play()
            if request.player not in self._own_seats(device) or request.player in self.state.bots:
                raise IllegalMove(tr("Take your seat back first."))
            if request.after != self.state.fingerprint:
                raise IllegalMove(tr("The game had moved on, so that tap did nothing."))
            if self.state.request:
                raise IllegalMove(tr("An undo has been asked for already."))
            if self.state.turned_down.get(request.player, request.player) != request.player:
                raise IllegalMove(tr("You have asked already, and the answer was no."))
            self._add(request)

    def answer(self, device: str, request: str, agrees: bool) -> None:
        """Answer a request to undo. A no from the one who asked withdraws it."""
        with self._acting():
            people = [player for player in self._own_seats(device) if player not in self.state.bots]
            self._add(*(entries.UndoAnswered(request, player, agrees) for player in people))

    @property
    def _stand_in(self) -> str:
        return usual_bot(self.definition.game.board_kind)

    def _presence(self, player: str) -> Path:
        return self.live.store.path(TOPIC, self.id, f"seat-{list(self.state.seats).index(player)}")

    def _pupils_on(self, device: str) -> Pupils:
        if not (pupils := self.live.roster.on(device)):
            raise Refusal(tr("Join the class first."))
        return tuple(pupil.id for pupil in pupils)

    def _own_seats(self, device: str) -> list[str]:
        if not (own := self.active_seats(device)):
            raise Refusal(tr("You are not at this table."))
        return own

    def _expect_play(self) -> None:
        if self.state.winner:
            raise IllegalMove(tr("The game is over, and its result stands."))

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self.live.lock:
            self.live.refresh()
            if not self.live.exists:
                raise Refusal(tr("This class has ended."))
            if self.live.pacing.is_paused:
                raise Refusal(tr("Your teacher has paused the class."))
            self.refresh()
            yield

    def _add(self, *new: TableEntry) -> None:
        self._journal.add(*new)
        self._is_unsaved = bool(self._journal.trouble)
        self._log_change(self.id)
        self.refresh()
        if self._journal.trouble:
            raise SaveError(self._journal.trouble)
