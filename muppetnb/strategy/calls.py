"""The calls that were made in a game, and which question the next throw gets. Undo takes no call back."""

import copy
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Annotated, Any, ClassVar
from weakref import WeakValueDictionary

import msgspec

from muppetnb.engine import Game, Picker, State, Transition
from muppetnb.engine.kept import Dealt
from muppetnb.storage import Entry, Journal, Store, new_id, stable_id
from muppetnb.strategy.turn_odds import OddsLine

Gesture = Callable[[Picker[Any]], object]
"""A click or a button, as what it does to a picker."""

ACTIONS_IN_A_TURN = 2
WHO_WINS = "who-wins"
"""The id of the question that bots answer, by playing the game out."""
ROUNDS_OF_REST = 6
"""Before a person gets the same question with the same answer again. Anybody else gets it after one."""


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


class OddsSeen(Entry, frozen=True):
    """The odds were on show after `number` actions. `after` is the fingerprint up to the last throw.

    The moves since then are left out, as taking one back and making another changes few of the odds.
    """

    number: int
    after: str
    who_wins: bool

    @classmethod
    def now(cls, game: Game[Any], who_wins: bool = False) -> "OddsSeen":
        thrown = game.actions_done
        while (last := game.step(thrown).transition) and not last.before.chance:
            thrown -= 1
        facts = game.actions_done, _fingerprints(game)[thrown], who_wins
        return cls(*facts, id=stable_id(*facts))


class CallBook:
    _shared: ClassVar["WeakValueDictionary[tuple[int, int], CallBook]"] = WeakValueDictionary()

    def __init__(self, game: Game[Any], store: Store | None) -> None:
        self.opening = game.step(0)
        deal, topic = Dealt.of(self.opening).id, f"{game.board.game}-calls"
        self._journal: Journal[Called] = (
            store.journal(topic, Called, deal) if store else Journal(deal, Called)
        )
        self._seen: Journal[OddsSeen] = (
            store.journal(f"{topic}-seen", OddsSeen, deal) if store else Journal(deal, OddsSeen)
        )
        self._earlier = {call.id for call in self._journal.entries}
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

    def draft(self, game: Game[Any], line: OddsLine | None, percent: int | None, private: bool) -> Called:
        """A call in this position. With no line it is on who wins, and its chance is still to be found."""
        number = game.actions_done
        where = self._play, number, _fingerprints(game)[number], game.turn
        if line is None:
            return Called(*where, WHO_WINS, "", 0, percent, private)
        [column] = line.columns
        return Called(*where, line.id, column, float(line.chance), percent, private)

    def add(self, call: Called) -> None:
        self._journal.add(call)

    def note_seen(self, game: Game[Any], who_wins: bool = False) -> None:
        """Then nothing is left to ask in this position. Who is ahead gives away the throw's odds too."""
        self._seen.merge(OddsSeen.now(game, each) for each in {False, who_wins})

    def take_over(self, other: "CallBook") -> None:
        """What was seen on this board is still known when its game is loaded again, even with no store."""
        if other._seen.id == self._seen.id:
            self._seen.merge(other._seen.entries)

    def is_given_away(self, game: Game[Any]) -> bool:
        """By the odds on any of her pages, or by the answer to a call that another has made meanwhile."""
        self._seen.refresh()
        self._journal.refresh()
        here = _fingerprints(game)[game.actions_done]
        return OddsSeen.now(game).id in self._seen or any(
            call.after == here and call.id not in self._earlier for call in self._journal.entries
        )

    def is_time_for_who_wins(self, game: Game[Any]) -> bool:
        """Once the game is under way, and then after each rest, unless the answer was lately on show."""
        own = [call.number for call in self.calls if (call.line, call.player) == (WHO_WINS, game.turn)]
        rounds = partial(_rounds_since, game)
        passed = set(_fingerprints(game))
        seen = [each.number for each in self._seen.entries if each.who_wins and each.after in passed]
        is_fresh = rounds(max(seen, default=0)) > ROUNDS_OF_REST / 2
        return len(game.players) > 1 and is_fresh and all(rounds(at) > ROUNDS_OF_REST for at in own)


def _rounds_since(game: Game[Any], number: int) -> float:
    return (game.actions_done - number) / (ACTIONS_IN_A_TURN * len(game.players))


def _fingerprints(game: Game[Any]) -> list[str]:
    """One for each step, those that are undone included."""
    numbers = range(1, game.actions_done + game.actions_undone + 1)
    return list(accumulate((game.step(number).record for number in numbers), stable_id, initial=""))


def throws_since(game: Game[Any], number: int) -> list[Transition[Any]]:
    steps = map(game.step, range(number + 1, game.actions_done + 1))
    return [step.transition for step in steps if step.transition and step.transition.before.chance]


def dice_in_hand(picker: Picker[Any], gesture: Gesture) -> State | None:
    """The state that this gesture would throw from. It is rehearsed on a copy, so no game has to tell."""
    stand_in = type(picker)(copy.deepcopy(picker.game), picker.hands)
    stand_in.pick(picker.picked)
    gesture(stand_in)
    throws = throws_since(stand_in.game, picker.game.actions_done)
    return throws[0].before if throws else None


def is_new_throw(game: Game[Any], calls: Sequence[Called]) -> bool:
    """Not one that was undone, nor one that is only being thrown again."""
    last = game.last_step.transition
    again = last is not None and last.before == game.state
    return not (again or game.can_redo or any(call.number >= game.actions_done for call in calls))


def line_to_ask(game: Game[Any], lines: Iterable[OddsLine], calls: Sequence[Called]) -> OddsLine | None:
    """A new question before an old one, then the line that has waited longest, then the last listed.

    A game lists its lines from the dice themselves up to winning, so the last matters most.
    """

    def has_rested(line: OddsLine) -> bool:
        return all(
            _rounds_since(game, call.number) > (ROUNDS_OF_REST if call.player == game.turn else 1)
            for call in calls
            if call.asked(line)
        )

    def staleness(line: OddsLine) -> tuple[int, int]:
        last_asked = max((call.number for call in calls if call.line == line.id), default=-1)
        return sum(call.asked(line) for call in calls), last_asked

    in_doubt = [line for line in lines if len(line.columns) == 1 and 0 < line.chance < 1]
    return min(filter(has_rested, reversed(in_doubt)), key=staleness, default=None)
