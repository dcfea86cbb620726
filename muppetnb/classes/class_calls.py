"""The class calls it: bots play a game on the projector, and before a throw every pupil gives a chance.

The game is played out and stored when it begins. Pages are shown only as much of it as the class has reached.
"""

import copy
from collections.abc import Iterator
from statistics import fmean, median
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from muppetnb.classes.live_class import LiveClass
from muppetnb.engine import Game, Transition
from muppetnb.engine.loading import restore
from muppetnb.errors import Refusal
from muppetnb.language import cached_by_language, tr
from muppetnb.storage import Entry, Journal, new_id
from muppetnb.strategy.bots import bot_move, usual_bot
from muppetnb.strategy.calls import Called, is_new_throw, line_to_ask, throws_since
from muppetnb.strategy.turn_odds import OddsLine, odds

CALLS = "class-calls"
"""The projector's view, and the topic in the class's store and in each pupil's."""
MOST_ACTIONS = 400
BEST = 5

CallStage = Literal["calling", "dots", "thrown", "over"]


class CallsBegun(Entry, frozen=True):
    save: dict[str, Any]
    questions: list[Called]


class StageReached(Entry, frozen=True):
    round: int
    stage: CallStage


class NamesSet(Entry, frozen=True):
    shows_names: bool


class PupilCalled(Entry, frozen=True):
    """In the pupil's own store. Her last in a round counts."""

    round: int
    percent: int


class CallRound(NamedTuple):
    question: Called
    line: OddsLine
    throws: list[Transition[Any]]
    """More than one where a symbol means throwing again."""


class ClassCalls:
    """One game. Rounds count from 0, and each goes from "calling" by "dots" to "thrown"."""

    def __init__(self, live: LiveClass, id: str) -> None:
        self.live, self.id = live, id
        if not (begun := next((each for each in _entries(live, id) if isinstance(each, CallsBegun)), None)):
            raise Refusal(tr("That game is no longer kept."))
        self._begun, self.round = begun, cached_by_language()(self._round)
        self.game: Game[Any] = restore(begun.save, tr("The class's game"))
        """To its very end, so no page may show it."""

    @classmethod
    def of(cls, live: LiveClass, id: str) -> "ClassCalls":
        return live.store.shared((CALLS, id), lambda: cls(live, id))

    @classmethod
    def latest(cls, live: LiveClass) -> "ClassCalls | None":
        ids = live.pacing.last_projected.get(CALLS)
        return cls.of(live, ids[0]) if ids else None

    @classmethod
    def begin(cls, live: LiveClass, game: Game[Any]) -> "ClassCalls":
        """`game` is a new one, which is played to its end."""
        if not (questions := list(_play_out(game))):
            raise Refusal(tr("This game had no throw to call. Start another."))
        _journal(live, id := new_id()).add(CallsBegun(game.to_data(), questions), StageReached(0, "calling"))
        live.put_to_class(CALLS, id)
        return cls.of(live, id)

    @property
    def now(self) -> StageReached:
        return self._stages[-1]

    @property
    def rounds_thrown(self) -> int:
        return sum(each.stage == "thrown" for each in self._stages)

    @property
    def actions_shown(self) -> int:
        """How far the board has got."""
        now = self.now
        if now.round == len(self._begun.questions):
            return self.game.actions_done
        question, _, throws = self.round(now.round)
        return question.number + len(throws) * (now.round < self.rounds_thrown)

    @property
    def shows_names(self) -> bool:
        settings = [each.shows_names for each in _entries(self.live, self.id) if isinstance(each, NamesSet)]
        return any(settings[-1:])

    def go_on(self, seen: str) -> None:
        """To the next stage, if `seen` is still the id of `now`. So a double click moves it only once."""
        match now := self.now:
            case _ if seen != now.id:
                return
            case StageReached(stage="calling"):
                self._note(StageReached(now.round, "dots"))
            case StageReached(stage="dots"):
                self._note(StageReached(now.round, "thrown"))
            case StageReached(stage="thrown"):
                is_last = now.round + 1 == len(self._begun.questions)
                self._note(StageReached(now.round + 1, "over" if is_last else "calling"))

    def finish(self) -> None:
        """A round whose dice have not fallen counts for nobody."""
        self._note(StageReached(self.now.round, "over"))

    def show_names(self, shows_names: bool) -> None:
        self._note(NamesSet(shows_names))

    def call(self, pupil: str, round: int, percent: int) -> None:
        if (round, "calling") != (self.now.round, self.now.stage):
            raise Refusal(tr("That call came too late: the dots were up."))
        if self.percents_of(pupil).get(round) != percent:
            self._own(pupil).add(PupilCalled(round, percent))

    def percents_of(self, pupil: str) -> dict[int, int]:
        """By round."""
        return {each.round: each.percent for each in self._own(pupil).entries}

    def percents_in(self, round: int) -> dict[str, int]:
        """By the pupils' ids."""
        return {id: own[round] for id in self.live.roster.pupils if round in (own := self.percents_of(id))}

    def calls_of(self, pupil: str) -> list[Called]:
        """Those of her calls whose dice have fallen."""
        own, questions = self.percents_of(pupil), self._begun.questions[: self.rounds_thrown]
        return [replace(each, percent=own[round]) for round, each in enumerate(questions) if round in own]

    def middle_call(self, round: int) -> Called:
        """The class's own: the median."""
        percents = self.percents_in(round).values()
        return replace(self.round(round).question, percent=int(median(percents) + 0.5) if percents else None)

    def ranking(self) -> dict[str, list[Called]]:
        """The calls of each pupil who has any, the best judge first."""
        made = [(id, calls) for id in self.live.roster.pupils if (calls := self.calls_of(id))]
        return dict(sorted(made, key=lambda each: (_mean_miss(each[1]), -len(each[1]))))

    def best(self) -> dict[str, list[Called]]:
        """The top five, and whoever ties with the fifth. One lucky call won't do: it takes half of them."""
        regulars = {id: calls for id, calls in self.ranking().items() if 2 * len(calls) >= self.rounds_thrown}
        worst = max(map(_mean_miss, list(regulars.values())[:BEST]), default=0)
        return {id: calls for id, calls in regulars.items() if _mean_miss(calls) <= worst}

    @property
    def _stages(self) -> list[StageReached]:
        return [each for each in _entries(self.live, self.id) if isinstance(each, StageReached)]

    def _round(self, round: int) -> CallRound:
        question = self._begun.questions[round]
        throws = throws_since(self.game, question.number)
        line = next(each for each in odds(throws[0].before) if each.id == question.line)
        again_on = line.columns[question.column].again_on
        last = next((place for place, each in enumerate(throws) if each.outcome not in again_on), 0)
        return CallRound(question, line, throws[: last + 1])

    def _own(self, pupil: str) -> Journal[PupilCalled]:
        return self.live.store_of(pupil).journal(CALLS, PupilCalled, self.id)

    def _note(self, entry: Entry) -> None:
        _journal(self.live, self.id).add(entry)
        self.live.put_to_class(CALLS, self.id)


def _journal(live: LiveClass, id: str) -> Journal[Entry]:
    return live.store.journal(CALLS, CallsBegun | StageReached | NamesSet, id)


def _entries(live: LiveClass, id: str) -> list[Entry]:
    return _journal(live, id).entries


def _mean_miss(calls: list[Called]) -> float:
    return round(fmean(abs(call.error) for call in calls), 6)


def _play_out(game: Game[Any]) -> Iterator[Called]:
    """Let bots play the game, and give the question for each throw that has something new to judge."""
    bot, asked, explained = usual_bot(game.board), list[Called](), set[str]()
    while not game.winner and game.actions_done < MOST_ACTIONS:
        before = copy.deepcopy(game)
        game.choose(bot_move(game, bot)) if game.state.options else game.take_chance()
        if not (is_new_throw(before, asked) and (throws := throws_since(game, before.actions_done))):
            continue
        chances = odds(throws[0].before)
        as_one_person = [replace(each, player=before.turn) for each in asked]  # the class calls for all seats
        is_new = explained.isdisjoint(each.id for each in chances)
        line = line_to_ask(before, chances, as_one_person) if is_new else None
        explained = {sequel.id for sequel in line.sequels.values()} if line else set()
        if line:
            [column] = line.columns
            where = "", before.actions_done, "", before.turn
            asked.append(Called(*where, line.id, column, float(line.chance), None, False))
            yield asked[-1]
