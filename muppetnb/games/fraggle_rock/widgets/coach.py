"""Fraggle Rock's coach: the solver's hint, maps of best play, and a look back at the game."""

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.art.heat import dice_tints, turns_tints
from muppetnb.games.fraggle_rock.review import review
from muppetnb.games.fraggle_rock.solver import best_play
from muppetnb.games.fraggle_rock.solver.advice import ALONE
from muppetnb.widgets.parts import Words, column
from muppetnb.widgets.play.pages import CoachPage

MAPS = (
    ("none", False),  # None would leave the list blank
    ("turns still needed", lambda best: turns_tints(best.turns_by_space)),
    ("one die or both?", lambda best: dice_tints(best.both_saves)),
)


class RockCoachPage(CoachPage):
    after_game = "Luck or skill?"

    def build(self) -> ipywidgets.Widget:
        hint = super().build()
        self._map = ipywidgets.Dropdown(description="Map", options=MAPS)
        self._map_note, self._review = Words("", "quiet"), ipywidgets.HTML()
        self.requests.children += (self._map,)
        self.table.watch(self._map, "value", self._choose_map)
        return column(hint, self._map_note, self._review)

    def advise(self) -> tuple[list[str], tuple[str, ...]]:
        best = best_play(self.game.state)
        return repr(best).splitlines(), best.move.path if best.move else ()

    def refresh(self) -> None:
        super().refresh()
        if not self._map.value or self.game.winner or self.hint_holds:
            self._map_note.say("")
        elif self.table.screen.cards_are_up:
            self._map_note.say(ALONE)
        else:
            self._map_note.say("The map shows while the cards of the player on turn are face up.")
        self._review.value = review(self.game).html() if self.game.winner else ""

    def marks(self, marks: Marks) -> Marks:
        marks = super().marks(marks)
        if not self._map.value or self.game.winner or not self.table.screen.cards_are_up:
            return marks
        try:
            tints, caption = self._map.value(best_play(self.game.state))
        except Refusal as reason:  # the board must still be drawn
            return marks._replace(caption=str(reason))
        return marks._replace(tints=tints, caption=caption)

    def _choose_map(self) -> None:
        if self._map.value and self.table.screen.may_act:
            self.table.screen.turn_up()
            best_play(self.game.state)  # to say why not, if there can be no map
        self.table.redraw()
