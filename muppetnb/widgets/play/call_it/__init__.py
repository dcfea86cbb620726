"""Call it: before a throw, a person says how likely something is. The throw waits for the answer."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets

from muppetnb.engine import Action, IllegalMove, Picker, State, Step
from muppetnb.storage import Store
from muppetnb.strategy.turn_odds import Odds, OddsLine, odds
from muppetnb.widgets.parts import set_visible, styled
from muppetnb.widgets.play.call_it.questions import (
    CallBook,
    Called,
    Gesture,
    dice_in_hand,
    is_new_throw,
    line_to_ask,
    throws_since,
)
from muppetnb.widgets.play.call_it.verdict import Judge, judging_html, verdict_html

if TYPE_CHECKING:
    from muppetnb.widgets.play.table import GameTable

PERCENTS = (5, *range(10, 100, 10), 95)
WAITING = "Call it is on. Throw as usual: when there is something new to judge, you are asked first."


class _Asking(NamedTuple):
    at: Step[Any]
    line: OddsLine
    throw: Gesture


class _Answered(NamedTuple):
    call: Called
    line: OddsLine
    thrown: Step[Any]


class Caller:
    """`switch` turns Call it on. `box` shows the last call's answer, and the chart once the game is won."""

    def __init__(self, table: "GameTable", store: Store | None) -> None:
        self._table, self._game, self._store = table, table.game, store
        self._book = CallBook.of(self._game, store)
        self._asking: _Asking | None = None
        self._answered: _Answered | None = None
        self._odds_seen_at: State | None = None
        self.switch = table.own(
            ipywidgets.Checkbox(bool(self._book.calls), description="Call it", indent=False)
        )
        self.box = table.own(styled(ipywidgets.HTML(), "calls", "live"))
        table.watch(self._game, "state", self._follow_game)

    @property
    def question(self) -> str:
        """The one that is open, if any."""
        asking, table = self._asking, self._table
        if asking and asking.at is self._game.last_step and self.switch.value and table.screen.may_act:
            return asking.line.question() if self._may_ask(asking.line) else ""
        return ""

    def choices(self) -> list[Action]:
        """The answers to the open question, or else the picker's buttons, which may lead to one."""
        if self.question:
            answers = [Action(f"{percent}%", partial(self._call, percent)) for percent in PERCENTS]
            return [Action("Skip", partial(self._call, None)), *answers]
        return [
            choice._replace(action=partial(self.ask_before, partial(_press, choice.label)))
            for choice in self._table.picker.choices()
        ]

    def ask_before(self, gesture: Gesture) -> None:
        """Make the gesture now, unless it is a throw with something to call."""
        if line := self._line_for(gesture):
            self._asking = _Asking(self._game.last_step, line, gesture)
            self._table.refresh()
        else:
            gesture(self._table.picker)

    def may_show(self, chances: Odds) -> bool:
        """A rival's throw is held back too, since many of its odds are the same for everybody."""
        lines = chances if self._table.screen.cards_are_up else chances.public
        return not (self.switch.value and any(map(_hangs_on_a_throw, lines)))

    def note_odds_seen(self) -> None:
        """Then there is nothing left to ask in this position."""
        self._odds_seen_at = self._game.state

    def refresh(self) -> None:
        self.box.value = self._chart() or (self._verdict() if self.switch.value and not self.question else "")
        set_visible(self.box, self.box.value)

    def _line_for(self, gesture: Gesture) -> OddsLine | None:
        game = self._game
        has_seen_odds = game.state == self._odds_seen_at
        if not self.switch.value or has_seen_odds or not is_new_throw(game, self._book.calls):
            return None
        in_hand = dice_in_hand(self._table.picker, gesture)
        if not in_hand or self._was_explained(chances := odds(in_hand)):
            return None
        return line_to_ask(game, filter(self._may_ask, chances), self._calls)

    def _was_explained(self, chances: Odds) -> bool:
        """Was this throw part of the last answer, as a jump is part of winning by the well?"""
        last = self._answered
        if not last or len(throws_since(self._game, last.call.number)) != 1:
            return False
        return any(sequel.id == line.id for sequel in last.line.sequels.values() for line in chances)

    def _may_ask(self, line: OddsLine) -> bool:
        """A look at one's own cards is not enough: the answer stays on show for the next player."""
        is_alone = list(self._table.seats.people) == [self._game.turn]
        return not line.private or not self._table.screen.has_secrets or is_alone

    def _may_tell(self, call: Called) -> bool:
        return not call.private or call.player in self._table.screen.face_up

    @property
    def _calls(self) -> list[Called]:
        return list(filter(self._may_tell, self._book.calls))

    def _call(self, percent: int | None) -> None:
        if not (self._asking and self.question):
            return
        (_, line, throw), self._asking = self._asking, None
        call = self._book.add(self._game, line, percent)
        throw(self._table.picker)
        self._answered = _Answered(call, line, self._game.last_step)
        self.refresh()

    def _follow_game(self) -> None:
        self._asking = None
        if self._game.step(0) is not self._book.opening:
            self._book, self._answered = CallBook.of(self._game, self._store), None
            self.switch.value = self.switch.value or bool(self._book.calls)

    def _verdict(self) -> str:
        game = self._game
        if self._answered:
            call, line, thrown = self._answered
            since = map(game.step, range(call.number + 1, game.actions_done + 1))
            if self._may_tell(call) and any(step is thrown for step in since):
                return verdict_html(
                    game.words.player(call.player), call, line, throws_since(game, call.number)
                )
        return "" if game.winner else WAITING

    def _chart(self) -> str:
        game, art = self._game, self._table.definition.art
        made = [call for call in self._calls if call.percent is not None] if game.winner else []
        judges = [
            Judge(game.words.player(player), art.colour(game.state, player), own)
            for player in game.players
            if (own := [call for call in made if call.player == player])
        ]
        return judging_html(judges) + self._verdict() if judges else ""


def _press(label: str, picker: Picker[Any]) -> None:
    for choice in picker.choices():
        if choice.label == label:
            choice.action()
            return
    raise IllegalMove("The game had moved on, so that tap did nothing.")


def _hangs_on_a_throw(line: OddsLine) -> bool:
    return bool(line.sequels) or any(column.dice or column.chance for column in line.columns.values())
