"""Fraggle Rock's coach: the solver's hint, maps of best play, and a look back at the game."""

import math
from collections.abc import Mapping

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.engine.art.game_art import Tints
from muppetnb.engine.art.palette import mix
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.review import review
from muppetnb.games.fraggle_rock.solver import best_play
from muppetnb.games.fraggle_rock.solver.advice import ALONE
from muppetnb.language import N_, NC_, local_numbers, tr, trc
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.parts import Words, column
from muppetnb.widgets.play.pages import CoachPage

MAPS = (
    (NC_("no map", "none"), False),  # None would leave the list blank
    (N_("turns still needed"), lambda best: turns_tints(best.turns_by_space)),
    (N_("one die or both?"), lambda best: dice_tints(best.both_saves)),
)

NEAR_TO_FAR = ("#fff7bc", "#fec44f", "#d95f0e", "#7a0177")
EVEN, BOTH_BETTER, GREEN_BETTER = "#f5f5f5", "#e66101", "#2166ac"
NEVER = "#444444"


class RockCoachPage(CoachPage):
    after_game = N_("Luck or skill?")

    def build(self) -> ipywidgets.Widget:
        hint = super().build()
        self._map = BareDropdown(description=tr("Map"), options=[(tr(name), tints) for name, tints in MAPS])
        self._map_note, self._review = Words("", "quiet"), BareHTML()
        self.requests.children += (self._map,)
        self.table.watch(self._map, "value", lambda: self.table.when_solved(self._choose_map))
        return column(hint, self._map_note, self._review)

    def advise(self) -> tuple[list[str], tuple[str, ...]]:
        best = best_play(self.game.state)
        return repr(best).splitlines(), best.move.path if best.move else ()

    def refresh(self) -> None:
        super().refresh()
        if not self._map.value or self.game.winner or self.hint_holds:
            self._map_note.say("")
        elif self.table.screen.cards_are_up:
            self._map_note.say(tr(ALONE))
        else:
            self._map_note.say(tr("The map shows while the cards of the player on turn are face up."))
        if self.game.winner:
            self.table.when_solved(lambda: setattr(self._review, "value", review(self.game).html()))
        else:
            self._review.value = ""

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


def turns_tints(turns: Mapping[str, float]) -> tuple[Tints, str]:
    """The tints for the turns still needed from each space, and their key."""
    finite = [value for value in turns.values() if value < math.inf]
    low, high = min(finite, default=0), max(finite, default=0)
    tints = tuple(
        (space, _shade((value - low) / (high - low or 1)), local_numbers(f"{value:.{int(value < 9.95)}f}"))
        if value < math.inf
        else (space, NEVER, "∞")
        for space, value in turns.items()
    )
    return tints, tr("Turns still needed from each space, on average: the paler, the fewer")


def dice_tints(both_saves: Mapping[str, float]) -> tuple[Tints, str]:
    """The tints for which dice are better on each space, and their key."""
    tints, both, green = [], trc("initial of “both dice”", "B"), trc("initial of “green”", "G")
    for space, saved in both_saves.items():
        colour, label = (BOTH_BETTER, both) if saved > 0 else (GREEN_BETTER, green)
        strength = 0.35 + 0.65 * min(1, abs(saved)) if saved else 0
        tints.append((space, mix(EVEN, colour, strength), label if saved else "="))
    key = tr("B: both dice are better. G: green alone is. The deeper the colour, the more it matters")
    return tuple(tints), key


def _shade(share: float) -> str:
    position = share * (len(NEAR_TO_FAR) - 1)
    index = min(int(position), len(NEAR_TO_FAR) - 2)
    return mix(NEAR_TO_FAR[index], NEAR_TO_FAR[index + 1], position - index)
