"""Advice on the board: a hint, maps of best play, and a look back at the game."""

from typing import Any

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Step
from muppetnb.engine.words import piece_name
from muppetnb.games.fraggle_rock.art.heat import dice_tints, turns_tints
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.review import review
from muppetnb.games.fraggle_rock.solver import BestPlay, best_play
from muppetnb.games.fraggle_rock.solver.advice import ALONE
from muppetnb.strategy.bots import bot_move
from muppetnb.widgets.parts import Words, column, html_list, row, set_visible, styled
from muppetnb.widgets.play.pages.page import Page

NO_MAP, TURNS_MAP = "none", "turns still needed"
MAPS = (NO_MAP, TURNS_MAP, "one die or both?")


class CoachPage(Page):
    """Fraggle advice depends on the cards, so asking for it turns the asker's cards face up."""

    def build(self) -> ipywidgets.Widget:
        self._hinted_at: Step[Any] | None = None
        self._route: tuple[str, ...] = ()
        self._advice = styled(ipywidgets.HTML(), "live")
        self._map = ipywidgets.Dropdown(description="Map", options=MAPS)
        self._map_note = Words("", "quiet")
        self._review = ipywidgets.HTML()
        set_visible(self._map, self.table.cards)
        self.table.watch(self._map, "value", self._choose_map)
        self._ask = row(self.table.button("Hint", self._hint), self._map)
        return column(self._ask, self._map_note, self._advice, self._review)

    def refresh(self) -> None:
        game = self.game
        set_visible(self._ask, not game.winner)
        if not self._hint_holds:
            self._advice.value = ""
        notes = {
            True: "" if self._hint_holds else ALONE,
            False: "The map shows while the cards of the player on turn are face up.",
        }
        self._map_note.say("" if self._map.value == NO_MAP or game.winner else notes[self.table.cards_are_up])
        self._review.value = review(game).html() if isinstance(game, FraggleRock) and game.winner else ""

    def marks(self, marks: Marks) -> Marks:
        if self._hint_holds:
            marks = marks._replace(route=self._route)
        if self._map.value == NO_MAP or not self.table.cards_are_up or self.game.winner:
            return marks
        try:
            best = self._best_play()
        except ValueError as reason:  # the board must still be drawn
            return marks._replace(caption=str(reason))
        tints, caption = (
            turns_tints(best.turns_by_space) if self._map.value == TURNS_MAP else dice_tints(best.both_saves)
        )
        return marks._replace(tints=tints, caption=caption)

    @property
    def _hint_holds(self) -> bool:
        return self._hinted_at is self.game.last_step and self.table.cards_are_up

    def _best_play(self) -> BestPlay:
        assert isinstance(self.game, FraggleRock)
        return best_play(self.game)

    def _hint(self) -> None:
        game = self.game
        if self.table.seats.bot_on_turn:
            raise IllegalMove("The bot needs no hint. Ask again on your own turn.")
        self._show_cards()
        if isinstance(game, FraggleRock):
            best = self._best_play()
            move, lines = best.move, repr(best).splitlines()
        else:
            game.expect("move")
            move = bot_move(game, "expert")
            lines = [f"The expert bot would move {piece_name(move.piece)} from {move.path[0]} to {move.to}."]
        self._hinted_at, self._route = game.last_step, move.path if move else ()
        self._advice.value = html_list(lines, "Hint")
        self.table.redraw()

    def _choose_map(self) -> None:
        if self._map.value != NO_MAP and not self.table.seats.bot_on_turn:
            self._show_cards()
            self._best_play()  # to say why not, if there can be no map
        self.table.redraw()

    def _show_cards(self) -> None:
        if self.table.cards and not self.table.cards_are_up:
            self.table.cards.turn_up()
