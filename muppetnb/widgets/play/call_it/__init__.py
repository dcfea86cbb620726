"""Call it: before a throw, a person says how likely something is. The throw waits for the answer."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from muppetnb.engine import Action, IllegalMove, Picker, Step
from muppetnb.language import N_, tr
from muppetnb.storage import Store
from muppetnb.strategy.bots import bot_called, usual_bot
from muppetnb.strategy.calls import (
    CallBook,
    Called,
    Gesture,
    dice_in_hand,
    is_new_throw,
    line_to_ask,
    throws_since,
)
from muppetnb.strategy.tournaments import WinningChances
from muppetnb.strategy.turn_odds import Odds, OddsLine, odds
from muppetnb.widgets.bare import BareCheckbox, BareHTML
from muppetnb.widgets.parts import set_visible, styled
from muppetnb.widgets.play.buttons import MOVED_ON
from muppetnb.widgets.play.call_it.verdict import Judge, judging_html, verdict_html, who_wins_html
from muppetnb.widgets.play.playouts import GAMES, Playouts, chances_for

if TYPE_CHECKING:
    from muppetnb.widgets.play.table import GameTable

PERCENTS = (5, *range(10, 100, 10), 95)
WAITING = N_("Call it is on. Throw as usual: when there is something new to judge, you are asked first.")


class _Asking(NamedTuple):
    at: Step[Any]
    line: OddsLine | None
    """None for the question of who wins."""
    throw: Gesture


class _Answered(NamedTuple):
    call: Called
    reasons: OddsLine | WinningChances
    thrown: Step[Any]


class Caller:
    """`switch` turns Call it on. `box` shows the last call's answer, and the chart once the game is won."""

    def __init__(self, table: "GameTable", store: Store | None) -> None:
        self._table, self._game, self._store = table, table.game, store
        self._book = CallBook.of(self._game, store)
        self._asking: _Asking | None = None
        self._answered: _Answered | None = None
        self.switch = table.own(BareCheckbox(bool(self._book.calls), description=tr("Call it"), indent=False))
        self.box = table.own(styled(BareHTML(), "calls", "live"))
        table.watch(self._game, "state", self._follow_game)

    @property
    def question(self) -> str:
        """The one that is open, if any."""
        asking, table = self._asking, self._table
        if not (asking and asking.at is self._game.last_step and self.switch.value and table.screen.may_act):
            return ""
        if self._book.is_given_away(self._game):
            return ""
        if asking.line:
            return asking.line.question() if self._may_ask(asking.line) else ""
        name, bot = self._game.words.player(self._game.turn), usual_bot(self._game.board)
        message = N_("If {bot} bots played on from here, what is the chance that {name} would win the game?")
        return tr(message, bot=bot_called(bot), name=name)

    def choices(self) -> list[Action]:
        """The answers to the open question, or else the picker's buttons, which may lead to one."""
        if self.question:
            answers = [Action(f"{percent}%", partial(self._call, percent)) for percent in PERCENTS]
            return [Action(tr("Skip"), partial(self._call, None)), *answers]
        return [
            choice._replace(action=partial(self.ask_before, partial(_press, choice.label)))
            for choice in self._table.picker.choices()
        ]

    def ask_before(self, gesture: Gesture) -> None:
        """Make the gesture now, unless it is a throw with something to call."""
        if asking := self._question_for(gesture):
            self._asking = asking
            self._table.refresh()
        else:
            gesture(self._table.picker)

    def may_show(self, chances: Odds) -> bool:
        """A rival's throw is held back too, since many of its odds are the same for everybody."""
        lines = chances if self._table.screen.cards_are_up else chances.public
        return not (self.switch.value and any(map(_hangs_on_a_throw, lines)))

    def note_seen(self, who_wins: bool = False) -> None:
        self._book.note_seen(self._game, who_wins)

    def refresh(self) -> None:
        self.box.value = self._chart() or (self._verdict() if self.switch.value and not self.question else "")
        set_visible(self.box, self.box.value)

    def _question_for(self, gesture: Gesture) -> _Asking | None:
        game = self._game
        if (
            not self.switch.value
            or self._book.is_given_away(game)
            or not is_new_throw(game, self._book.calls)
        ):
            return None
        in_hand = dice_in_hand(self._table.picker, gesture)
        if not in_hand or self._was_explained(chances := odds(in_hand)):
            return None
        if self._book.is_time_for_who_wins(game):
            return _Asking(game.last_step, None, gesture)
        line = line_to_ask(game, filter(self._may_ask, chances), self._calls)
        return _Asking(game.last_step, line, gesture) if line else None

    def _was_explained(self, chances: Odds) -> bool:
        """Was this throw part of the last answer, as a jump is part of winning by the well?"""
        last = self._answered
        if not last or not isinstance(last.reasons, OddsLine):
            return False
        if len(throws_since(self._game, last.call.number)) != 1:
            return False
        return any(sequel.id == line.id for sequel in last.reasons.sequels.values() for line in chances)

    def _may_ask(self, line: OddsLine) -> bool:
        return not line.private or self._may_use_cards

    @property
    def _may_use_cards(self) -> bool:
        """A look at one's own cards is not enough: the answer stays on show for the next player."""
        return not self._table.screen.has_secrets or list(self._table.seats.people) == [self._game.turn]

    def _may_tell(self, call: Called) -> bool:
        return not call.private or call.player in self._table.screen.face_up

    @property
    def _calls(self) -> list[Called]:
        return list(filter(self._may_tell, self._book.calls))

    def _call(self, percent: int | None) -> None:
        if not (self._asking and self.question):
            if self._asking and self._book.is_given_away(self._game):
                self._table.refresh()
                raise IllegalMove(tr("The answer has been on show, so this one is not scored. Carry on."))
            return
        (_, line, throw), self._asking = self._asking, None
        hands = self._table.screen.face_up if self._may_use_cards else frozenset()
        reasons = line or chances_for(self._game, hands)
        call = self._book.draft(self._game, line, percent, line.private if line else bool(hands))
        if line:
            self._book.add(call)
        throw(self._table.picker)
        self._answered = _Answered(call, reasons, self._game.last_step)
        if isinstance(reasons, WinningChances):
            score = partial(self._score, self._book, call, reasons)
            Playouts(self._table, must_finish=True).start(reasons.batches(GAMES), then=score)
        self.refresh()

    def _score(self, book: CallBook, draft: Called, chances: WinningChances) -> None:
        book.add(msgspec.structs.replace(draft, chance=chances.p(draft.player)))
        self.refresh()

    def _follow_game(self) -> None:
        self._asking = None
        if self._game.step(0) is not self._book.opening:
            earlier, self._book, self._answered = self._book, CallBook.of(self._game, self._store), None
            self._book.take_over(earlier)
            self.switch.value = self.switch.value or bool(self._book.calls)

    def _verdict(self) -> str:
        game = self._game
        if self._answered:
            call, reasons, thrown = self._answered
            since = map(game.step, range(call.number + 1, game.actions_done + 1))
            if self._may_tell(call) and any(step is thrown for step in since):
                name = game.words.player(call.player)
                if isinstance(reasons, WinningChances):
                    return who_wins_html(name, call, reasons)
                return verdict_html(name, call, reasons, throws_since(game, call.number))
        return "" if game.winner else tr(WAITING)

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
    raise IllegalMove(tr(MOVED_ON))


def _hangs_on_a_throw(line: OddsLine) -> bool:
    return bool(line.sequels) or any(column.dice or column.chance for column in line.columns.values())
