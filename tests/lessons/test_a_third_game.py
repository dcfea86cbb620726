"""The classroom knows a game only by its definition."""

from dataclasses import dataclass, replace

import ipywidgets
import pytest

from examples.pig import Pig, PigBoard
from muppetnb.course import plan
from muppetnb.engine import definition
from muppetnb.pages.notebooks import Lesson
from muppetnb.reports.pack.pack import write_pack
from muppetnb.strategy.bots import check_bot
from muppetnb.strategy.match import Match, MatchForm
from muppetnb.widgets.parts import column
from tests.lessons.pupils import store_in
from tests.reports.light_pack import lighten_pack
from tests.widgets.driving import fill, press, words


@dataclass(frozen=True)
class PigMatch(Match):
    tag = "pig"
    players: int = 2

    def parts(self):
        return [[self.players]]

    @classmethod
    def from_parts(cls, parts):
        return cls(int(parts[0][0]))

    @property
    def board(self):
        return self.game().board

    @property
    def seats(self):
        return dict.fromkeys(Pig.seats[: self.players], check_bot("hold at 20", PigBoard))

    def game(self, seed=None):
        return Pig(self.players, first="pink", seed=seed)

    def rules_form(self, panel, on_change):
        pigs = ipywidgets.Dropdown(description="Pigs", options=[2, 3], value=self.players)
        panel.watch(pigs, "value", on_change)
        return MatchForm(column(pigs), lambda: PigMatch(pigs.value))


def test_any_game_that_offers_matches_can_be_designed_and_is_kept(tmp_path, monkeypatch):
    with_matches = replace(definition.definition_of(PigBoard), match=PigMatch)
    monkeypatch.setitem(definition._REGISTERED, "pig", with_matches)
    lesson = Lesson(plan(9), store_in(tmp_path))
    lesson.answer("guess", "1/3")
    fill(lesson.show("design"), Game="Pig", Pigs=3)
    press(lesson.show("design"), "Play 20", "Play the bots")
    again = Lesson(plan(9), store_in(tmp_path)).show("design")
    assert (again.form.match(), "20 games." in words(again)) == (PigMatch(3), True)


@pytest.mark.slow
def test_the_pack_prints_the_games_that_have_a_board(tmp_path, monkeypatch):
    lighten_pack(monkeypatch, boards=True)
    boards = {name for name in write_pack(tmp_path).written if name.startswith("board-")}
    assert boards == {
        f"board-{g}-{p}.pdf" for g in ("muppet-show", "fraggle-rock") for p in ("a4", "us-letter")
    }
