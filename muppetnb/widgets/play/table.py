"""The board, with whose turn it is and what they can do beside it."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self

import ipywidgets

from muppetnb.engine import Action, Game, IllegalMove, definition_of
from muppetnb.engine.art import Marks, control_at, space_at
from muppetnb.engine.state import ONLOOKER
from muppetnb.language import tr
from muppetnb.markup import html
from muppetnb.storage import Store
from muppetnb.strategy.bots import AnyBot, BotError, bot_called, bot_names, check_bot
from muppetnb.text import sentence
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.board_view import BoardView
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, styled
from muppetnb.widgets.play.buttons import AimedTaps, ChoiceButtons
from muppetnb.widgets.play.call_it import Caller
from muppetnb.widgets.play.screen import HandBox, Screen, Seats

BOT_SECONDS = 1.4

_STATUS = """\
<div class="{{ 'mnb-suspense' if in_the_air }}"><div class="mnb-headline" style="border-color:{{ colour }}">
<b>{{ headline }}</b> <span>{{ detail }}</span></div><div class="mnb-last">{{ lately }}</div></div>"""


class GameTable(Panel):
    """What `mnb.play` returns. `pace` is the number of seconds between a bot's actions."""

    def __init__(
        self,
        game: Game[Any],
        bots: Mapping[str, AnyBot] | None,
        animate: bool,
        open_hands: bool,
        calls_kept_in: Store | None = None,
    ) -> None:
        self.seats, self.screen = self.take_seats(game, bots, open_hands)
        super().__init__(game.lock)
        self.game, self.pace = game, BOT_SECONDS
        self.definition = definition_of(game.board_kind)
        controls = self.definition.controls
        self.watch(game, "state", self.screen.hide_from_next_player)
        self.hand = HandBox(game, self.screen, controls.hand) if controls.hand else None
        self.picker = controls.picker(game, self.screen)
        self.caller = Caller(self, calls_kept_in)
        self._face_up = self.screen.face_up
        self.view = BoardView(self, game, self.marks, animate)
        self.view.canvas.on_click(self.guard(self._click))
        self._status = styled(BareHTML(), "live")
        self._prompt = Words("", "prompt", "live")
        self._buttons = ChoiceButtons(self)
        hand = [self.hand.box] if self.hand else []
        self.turn_box = column(self._status, self._prompt, self._buttons.box, *hand, classes=["turn-box"])
        self.taps = AimedTaps(self, game, self.view.canvas, self._buttons.box, self.hand)
        self.follow(game, "state", self._game_changed)
        self.watch(self.picker, "picks", self.view.cut_short)
        self.watch(self.picker, "picks", self.refresh)
        self.watch(game, "bots", self._cards_turned)
        self.watch(game, "bots", self.wake_bot)
        self.watch(self.screen, "peeking", self._cards_turned)
        self.watch(self.screen, "open_hands", self._cards_turned)
        self.watch(self.caller.switch, "value", self.refresh_all)
        self._game_changed()

    def take_seats(
        self, game: Game[Any], bots: Mapping[str, AnyBot] | None, open_hands: bool
    ) -> tuple[Seats, Screen]:
        """Everybody at this one screen."""
        seats = Seats(game, bots)
        return seats, Screen(game, seats, open_hands)

    def lay_out(self, beside: Sequence[ipywidgets.Widget], underneath: Sequence[ipywidgets.Widget]) -> None:
        stage, side = column(self.view.canvas, classes=["stage"]), column(*beside, classes=["side"])
        self.foot = column()
        self.show(row(stage, side, classes=["table"]), row(*underneath, classes=["tools"]), self.foot)

    def for_one_position(self, call_it: bool = False) -> Self:
        """Lay the table out with just the tools for trying the position that the game is in now."""
        start: Any = copy.deepcopy(self.game)
        start.seat({})  # so that starting again leaves the bots as they are

        def undo() -> None:
            if self.game == start:
                raise IllegalMove(tr("This is where the example starts."))
            self.seats.undo()

        again = self.button(tr("Start again"), lambda: self.game.replace_with(start), "small")
        tools = [self.button(tr("Undo"), undo, "small"), again, *[self.caller.switch] * call_it]
        self.caller.switch.value = call_it
        self.lay_out([self.turn_box, self.notice, self.caller.box], tools)
        return self

    def marks(self) -> Marks:
        """What the picture shows besides the position."""
        marks = self.picker.marks() if self.screen.may_act else Marks()
        return marks._replace(hands=self.screen.face_up)

    def choices(self) -> list[Action]:
        if self.game.winner:
            return [Action(tr("Take back the last move"), self.seats.undo)]
        if self.seats.bot_on_turn:
            name = self.game.words.player(self.game.turn)
            return [Action(tr("Let the bot play {name} now", name=name), self.let_bot_act)]
        return self.caller.choices()

    def redraw(self) -> None:
        self.view.redraw()
        self.refresh()

    def refresh(self) -> None:
        """Bring the buttons up to date, and then the words that ask for one."""
        self.taps.catch_up()
        self._buttons.offer(self.choices())
        step = self.game.last_step
        state, in_the_air = step.state, self.view.moving and step.transition and step.transition.before.chance
        bot = self.seats.bots[state.turn] if self.seats.bot_on_turn else None
        playing = (
            tr("the {bot} bot is playing", bot=bot_called(check_bot(bot, state.board).name)) if bot else ""
        )
        self._status.value = html(
            _STATUS,
            in_the_air=in_the_air,
            colour=self.definition.art.colour(state, state.winner or state.turn),
            headline=self.game.words.headline(state),
            detail=sentence(self.game.words.task(state) or playing),
            lately=self._lately(),
        )
        self._prompt.say(self.caller.question or (self.picker.prompt() if self.screen.may_act else ""))
        set_class(self.turn_box, "mnb-calling", self.caller.question)
        self.caller.refresh()
        if self.hand:
            self.hand.refresh()

    def refresh_all(self) -> None:
        """Also what is out of sight, whose words are still in the browser."""
        self.refresh()

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Saved with the notebook, so it holds only the cards that everybody may see."""
        return self.view.still(Marks() if self.screen.has_secrets else self.marks())

    def _lately(self) -> str:
        """The last thing that happened, and before a move also the last move."""
        game = self.game
        earlier = game.step(game.actions_done - 1) if game.moves else None
        lead = earlier.sentence if earlier and earlier.transition else ""
        return f"{lead} {game.last_step.sentence}".strip()

    def forget_cards(self) -> None:
        """Take away whatever was shown because cards were face up."""
        self.notice.say("")
        if self.picker.picked:
            self.picker.pick(None)

    def _cards_turned(self) -> None:
        self._note_cards()
        self.redraw()

    def _note_cards(self) -> None:
        before, self._face_up = self._face_up, self.screen.face_up
        if before - self._face_up:
            self.forget_cards()

    def let_bot_act(self) -> None:
        try:
            self.seats.let_bot_act()
        except BotError:
            if self.screen.cards_are_up or self.game.state.seen_by(ONLOOKER).options:
                raise
            raise BotError(
                tr(
                    "The bot failed to choose a move. The reason would give its cards away: to see it, tick "
                    "Open hands and let the bot play again."
                )
            ) from None

    def _game_changed(self) -> None:
        self.notice.say("")
        self._note_cards()
        self.refresh()
        self.wake_bot()

    def wake_bot(self) -> None:
        step = self.game.last_step

        def act() -> None:
            if self.game.last_step is step and self.seats.bot_on_turn and not self.game.can_redo:
                self.let_bot_act()

        if self.seats.bot_on_turn:
            is_strongest = self.seats.bots[self.game.turn] == bot_names(self.game.board)[-1]
            self.later(self.bot_delay(), partial(self.when_solved, act) if is_strongest else act)

    def when_solved(self, action: Callable[[], object]) -> None:
        """Do what needs best play. A server first solves in a worker, and drops it if the game moves on."""
        step, solver = self.game.last_step, definition_of(self.game.board).solver
        if not (self._scope.is_served and solver and (groundwork := solver.groundwork(self.game))):
            action()
            return

        def go_on(solved: object) -> None:
            groundwork.keep(solved)
            if self.game.last_step is step:
                action()

        self.in_background(groundwork.work, go_on)

    def bot_delay(self) -> float:
        return self.pace

    def _click(self, x: float, y: float) -> None:
        if self.view.moving:
            self.view.cut_short()
        self.screen.expect_turn()
        space, control = space_at(self.game.board, x, y), control_at(self.game.board, x, y)
        self.caller.ask_before(lambda picker: picker.click(space, control))

    def __repr__(self) -> str:
        return self.game.describe()
