"""One table, as one kernel sees it. Whatever a device may not do there is refused here."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.tables import state as entries
from muppetnb.classes.tables.state import Pupils, TableAction, TableEntry, TableState
from muppetnb.engine.definition import GameDefinition, registered_games
from muppetnb.engine.errors import IllegalMove
from muppetnb.errors import Refusal, SaveError
from muppetnb.strategy.bots import check_bot, usual_bot
from muppetnb.text import counted, listed

TOPIC = "tables"
AWAY_AFTER_SECONDS = 12
"""Long enough for a reload."""
SEED_BITS = 63
"""Too many to find the seed by trying them all against the throws so far."""
GONE = "a former pupil"


class ClassTable:
    """Seats go by their players, such as "red". Each change is told to `ring`."""

    def __init__(self, live: LiveClass, id: str, ring: Callable[[str], None]) -> None:
        self.live, self.id, self._ring = live, id, ring
        self._journal = live.store.journal(TOPIC, TableEntry, id)
        self._folded = len(self._journal.entries)
        self.state = TableState.of(self._journal.entries)

    def refresh(self) -> None:
        """`state` is another object whenever something has been added."""
        with self.live.lock:
            if self._journal.trouble and self.live.exists:
                self._journal.add()  # tries again
                if not self._journal.trouble:
                    self._ring(self.id)
            self._journal.refresh()
            if self._folded != len(self._journal.entries):
                self._folded, self.state = len(self._journal.entries), TableState.of(self._journal.entries)

    @property
    def definition(self) -> GameDefinition:
        assert self.state.laid
        return registered_games()[self.state.laid.game]

    @property
    def title(self) -> str:
        return self.definition.game.board_kind.title

    # Who is there

    def seats_of(self, device: str) -> list[str]:
        """More than one only if the teacher has put two of its players on one device."""
        ids = {id for pupil in self.live.roster.on(device) for id in (pupil.id, *pupil.merged)}
        return [player for player, seat in self.state.seats.items() if ids.intersection(seat.pupils)]

    def seats_now(self, device: str) -> list[str]:
        return [player for player in self.seats_of(device) if not self.state.seats[player].got_up]

    def has_turned_away(self, device: str) -> bool:
        """Did this device's last try for a seat come too late?"""
        ids = {pupil.id for pupil in self.live.roster.on(device)}
        comings = (e for e in reversed(self._journal.entries) if isinstance(e, entries.Sat | entries.GotUp))
        last = next((entry for entry in comings if ids.intersection(entry.pupils)), None)
        return isinstance(last, entries.Sat) and not self.seats_of(device)

    def name_of(self, player: str) -> str:
        """Whose seat it is. Names come from the roster, so a pupil who is deleted has none here."""
        pupils = map(self.live.roster.now_known_as, self.state.seats[player].pupils)
        return listed(dict.fromkeys(pupil.name for pupil in pupils if pupil) or [GONE])

    def company(self, names: bool = True) -> str:
        people = [player for player, seat in self.state.seats.items() if seat.pupils]
        bots = len(self.state.seats) - len(people) - len(self.state.free)
        called = self.name_of if names else self.definition.words.player
        return listed([*map(called, people), *[counted(bots, "bot")] * bool(bots)])

    def note_presence(self, device: str) -> None:
        """Call this every few seconds. A kernel outlives its browser, so it counts only while connected."""
        if device in self.live.online():
            for player in self.seats_now(device):
                with suppress(OSError):
                    self._presence(player).touch()

    def is_present(self, player: str) -> bool:
        seat = self.state.seats[player]
        with suppress(OSError):
            silence = time.time() - self._presence(player).stat().st_mtime
            return bool(seat.pupils) and not seat.got_up and silence < AWAY_AFTER_SECONDS
        return False

    @property
    def is_attended(self) -> bool:
        return any(map(self.is_present, self.state.seats))

    # Before the deal

    def lay(self, device: str, laid: entries.Laid) -> None:
        with self._acting():
            self._add(laid, entries.Sat(laid.players[0], self._pupils_on(device)))
            self.note_presence(device)

    def sit(self, device: str, player: str) -> None:
        with self._acting():
            if player not in self.state.free:
                raise Refusal("Somebody else has just taken that seat.")
            self._add(entries.Sat(player, self._pupils_on(device)))
            self.note_presence(device)

    def begin(self, device: str, bot: str) -> None:
        """Deal, with `bot` in each free seat."""
        with self._acting():
            self._own_seats(device)
            state, kind = self.state, self.definition.game
            if state.laid and not state.begun:
                game = kind(state.laid.players, seed=secrets.randbits(SEED_BITS), **state.laid.settings)
                people = {player: seat.pupils for player, seat in state.seats.items() if seat.pupils}
                bots = dict.fromkeys(state.free, check_bot(bot, game.board).name)
                self._add(entries.Begun(people, bots, game.to_data()))

    # Coming and going

    def get_up(self, device: str) -> None:
        with self._acting():
            seats = self.state.seats
            self._add(*(entries.GotUp(p, seats[p].pupils, self._stand_in) for p in self.seats_now(device)))

    def stand_in(self, device: str, player: str) -> None:
        """Let a bot take over from somebody who is away."""
        with self._acting():
            self._own_seats(device)
            if self.is_present(player):
                raise Refusal(f"{self.name_of(player)} is at the table.")
            self._add(entries.StoodIn(player, self._stand_in))

    def come_back(self, device: str) -> None:
        with self._acting():
            self._expect_play()
            self._add(*map(entries.CameBack, self.seats_of(device)))
            self.note_presence(device)

    # Play

    def act(self, device: str, action: TableAction) -> None:
        """A device acts for its own seat, and any device at the table for a bot."""
        with self._acting():
            own, by_bot = self._own_seats(device), action.player in self.state.bots
            if action.after != self.state.tip or action.by_bot != by_bot or (by_bot and self.state.request):
                if action.by_bot:  # another device was quicker, which is nobody's concern
                    return
                raise IllegalMove("The game had moved on, so that tap did nothing.")
            if not by_bot and action.player not in own:
                raise IllegalMove(f"It is {self.name_of(action.player)}'s turn.")
            self._add(action)

    def ask_to_undo(self, device: str, request: entries.UndoAsked) -> None:
        with self._acting():
            self._expect_play()
            if request.player not in self._own_seats(device) or request.player in self.state.bots:
                raise IllegalMove("Take your seat back first.")
            if request.after != self.state.tip:
                raise IllegalMove("The game had moved on, so that tap did nothing.")
            if self.state.request:
                raise IllegalMove("An undo has been asked for already.")
            if self.state.turned_down.get(request.player, request.player) != request.player:
                raise IllegalMove("You have asked already, and the answer was no.")
            self._add(request)

    def answer(self, device: str, request: str, agrees: bool) -> None:
        """A no from the one who asked withdraws the request."""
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
            raise Refusal("Join the class first.")
        return tuple(pupil.id for pupil in pupils)

    def _own_seats(self, device: str) -> list[str]:
        if not (own := self.seats_now(device)):
            raise Refusal("You are not at this table.")
        return own

    def _expect_play(self) -> None:
        if self.state.winner:
            raise IllegalMove("The game is over, and its result stands.")

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self.live.lock:
            self.live.refresh()
            if not self.live.exists:
                raise Refusal("This class has ended.")
            if self.live.pacing.is_paused:
                raise Refusal("Your teacher has paused the class.")
            self.refresh()
            yield

    def _add(self, *new: Any) -> None:
        self._journal.add(*new)
        self._ring(self.id)
        self.refresh()
        if self._journal.trouble:
            raise SaveError(self._journal.trouble)
