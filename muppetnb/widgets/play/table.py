"""The board, with whose turn it is and what they can do beside it."""

import copy
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, Self

import ipywidgets

from muppetnb.engine.art import Marks, control_at, player_colour, space_at
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.words import headline, task
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.bots import AnyBot, BotError, check_bot
from muppetnb.text import sentence
from muppetnb.widgets.board_view import BoardView
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, styled
from muppetnb.widgets.play.buttons import Action, ChoiceButtons
from muppetnb.widgets.play.cards import Cards
from muppetnb.widgets.play.picking import RockPicker, ShowPicker
from muppetnb.widgets.play.seats import Seats
from muppetnb.widgets.taps import AimedTaps

BOT_SECONDS = 1.4


class GameTable(Panel):
    """What `mnb.play` returns. `pace` is the number of seconds between a bot's actions."""

    def __init__(
        self,
        game: MuppetShow | FraggleRock,
        bots: Mapping[str, AnyBot] | None,
        animate: bool,
        open_hands: bool,
    ) -> None:
        self.seats = Seats(game, bots)
        super().__init__(game.lock)
        self.game, self.pace = game, BOT_SECONDS
        self.cards = Cards(self, game, self.seats, open_hands) if isinstance(game, FraggleRock) else None
        self._picker = ShowPicker(game) if isinstance(game, MuppetShow) else RockPicker(game, self.cards)
        self._face_up = self.cards.face_up if self.cards else frozenset()
        self.view = BoardView(self, game, self.marks, animate)
        self.view.canvas.on_click(self.guard(self._click))
        self._status = styled(ipywidgets.HTML(), "live")
        self._prompt = Words()
        self._buttons = ChoiceButtons(self)
        self.turn_box = column(
            self._status, self._prompt, self._buttons.box, *([self.cards.box] if self.cards else [])
        )

        self.taps = AimedTaps(self, game, self.view.canvas, self._buttons.box)
        self.follow(game, "state", self._game_changed)
        self.watch(self._picker, "picks", self.view.cut_short)
        self.watch(self._picker, "picks", self.refresh)
        self.watch(game, "bots", self._cards_turned)
        self.watch(game, "bots", self._wake_bot)
        for switch in (self.cards.peek, self.cards.open_hands) if self.cards else ():
            self.watch(switch, "value", self._cards_turned)
        self._game_changed()

    def lay_out(self, beside: Sequence[ipywidgets.Widget], underneath: Sequence[ipywidgets.Widget]) -> None:
        stage, side = column(self.view.canvas, classes=["stage"]), column(*beside, classes=["side"])
        self.foot = column()
        self.show(row(stage, side, classes=["table"]), row(*underneath, classes=["tools"]), self.foot)

    def for_one_position(self) -> Self:
        """Lay the table out with just the tools for trying the position that the game is in now."""
        start: Any = copy.deepcopy(self.game)
        start.seat({})  # so that starting again leaves the bots as they are

        def undo() -> None:
            if self.game == start:
                raise IllegalMove("This is where the example starts.")
            self.seats.undo()

        again = self.button("Start again", lambda: self.game.replace_with(start), "small")
        self.lay_out([self.turn_box, self.notice], [self.button("Undo", undo, "small"), again])
        return self

    @property
    def cards_are_up(self) -> bool:
        """May something be shown that depends on the hand of the player on turn?"""
        return not self.cards or self.game.turn in self.cards.face_up

    def marks(self) -> Marks:
        """What the picture shows besides the position."""
        marks = Marks() if self.seats.bot_on_turn else self._picker.marks()
        return marks._replace(hands=self.cards.face_up) if self.cards else marks

    def choices(self) -> list[Action]:
        if self.game.winner:
            return [Action("Take back the last move", self.seats.undo)]
        if self.seats.bot_on_turn:
            return [Action(f"Let the bot play {self.game.turn.title()} now", self._let_bot_act)]
        return self._picker.choices()

    def redraw(self) -> None:
        self.view.redraw()
        self.refresh()

    def refresh(self) -> None:
        """Bring the words and buttons up to date."""
        step = self.game.last_step
        state, in_the_air = step.state, self.view.moving and step.transition and step.transition.before.chance
        bot = self.seats.bots[state.turn] if self.seats.bot_on_turn else None
        detail = task(state) or (f"the {check_bot(bot).name} bot is playing" if bot else "")
        self._status.value = (
            f'<div class="{"mnb-suspense" if in_the_air else ""}">'
            f'<div class="mnb-headline" style="border-color:{player_colour(state.winner or state.turn)}">'
            f"<b>{escape(headline(state))}</b> <span>{escape(sentence(detail))}</span></div>"
            f'<div class="mnb-last">{escape(self._lately())}</div></div>'
        )
        self._prompt.say("" if self.seats.bot_on_turn else self._picker.prompt())
        self._buttons.offer(self.choices())
        if self.cards:
            self.cards.refresh()

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Saved with the notebook, so it holds only the cards that everybody may see."""
        is_secret = self.cards and not self.cards.open_hands.value
        data, metadata = self.view.still(Marks() if is_secret else self.marks())
        return data | {"text/plain": repr(self)}, metadata

    def _lately(self) -> str:
        """The last thing that happened, and before a move also the last move."""
        game = self.game
        earlier = game.step(game.actions_done - 1) if game.moves else None
        return (
            f"{earlier.sentence if earlier and earlier.transition else ''} {game.last_step.sentence}".strip()
        )

    def forget_cards(self) -> None:
        """Take away whatever was shown because cards were face up."""
        self.notice.say("")
        if self._picker.picked:
            self._picker.pick(None)

    def _cards_turned(self) -> None:
        self._note_cards()
        self.redraw()

    def _note_cards(self) -> None:
        before, self._face_up = self._face_up, self.cards.face_up if self.cards else frozenset()
        if before - self._face_up:
            self.forget_cards()

    def _let_bot_act(self) -> None:
        try:
            self.seats.let_bot_act()
        except BotError:
            if self.cards_are_up or not self.game.moves:
                raise
            raise BotError(
                "The bot failed to choose a move. The reason would give its cards away: "
                "to see it, tick Open hands and let the bot play again."
            ) from None

    def _game_changed(self) -> None:
        self.notice.say("")
        self._note_cards()
        self.refresh()
        self._wake_bot()

    def _wake_bot(self) -> None:
        step = self.game.last_step

        def act() -> None:
            if self.game.last_step is step and self.seats.bot_on_turn and not self.game.can_redo:
                self._let_bot_act()

        if self.seats.bot_on_turn:
            self.later(self.pace, act)

    def _click(self, x: float, y: float) -> None:
        if self.view.moving:
            self.view.cut_short()
        if self.seats.bot_on_turn:
            raise IllegalMove(f"It is the bot's turn. If it is waiting, click “{self.choices()[0].label}”.")
        self._picker.click(space_at(self.game.board, x, y), control_at(self.game.board, x, y))

    def __repr__(self) -> str:
        return self.game.describe()
