"""A game that gives the table next to nothing: the first to throw a six wins, and a player may pass."""

from typing import NamedTuple

import pytest

import muppetnb as mnb
from muppetnb.engine import Board, Controls, Game, GameDefinition, ThrowingPicker, definition
from muppetnb.pages.app import App
from muppetnb.widgets.parts import Words
from muppetnb.widgets.play.pages import PAGES, Page
from tests.widgets.driving import choices, click_at, fill, find, press, words

DIE = mnb.Die(range(1, 7))


class SixBoard(Board):
    game, title = "six", "First to six"


class SixState(NamedTuple):
    board: SixBoard
    players: tuple
    turn: str
    phase: str = "choose"

    winner = property(lambda self: self.turn if self.phase == "over" else None)
    chance = property(lambda self: DIE if self.phase == "throw" else None)
    options = property(lambda self: ("try", "pass") if self.phase == "choose" else ())

    def after(self, outcome):
        if outcome in ("try", 6):
            return self._replace(phase="over" if outcome == 6 else "throw")
        following = self.players[self.players.index(self.turn) + 1 - len(self.players)]
        return self._replace(turn=following, phase="choose")

    def seen_by(self, player):
        return self


class Six(Game):
    board_kind, seats = SixBoard, ("ann", "bo", "cy")
    start = SixState


@pytest.fixture
def table_with(monkeypatch):
    def lay(**controls):
        six = GameDefinition(game=Six, controls=Controls(**controls))
        monkeypatch.setitem(definition._REGISTERED, "six", six)
        return mnb.play(Six(first="ann", seed=1))

    return lay


def test_each_option_and_the_chance_have_a_button(table_with):
    table = table_with()
    assert choices(table) == ["Try", "Pass"]
    click_at(table, 5, 5)
    assert "Use the buttons" in table.notice.text
    press(table, "Pass", "Try")
    assert (table.game.turn, choices(table)) == ("bo", ["Throw"])
    press(table, "Throw", "Undo")
    assert table.game.actions_done == 2


def test_a_choice_and_its_throw_can_be_one_click_and_one_undo(table_with):
    table, done = table_with(picker=ThrowingPicker), []
    for label in ("Pass", "Try", "Undo", "Redo", "Undo", "Undo"):
        press(table, label)
        done.append(table.game.actions_done)
    assert done == [1, 3, 1, 3, 1, 0]


def test_a_real_die_makes_the_choice_only_if_it_can_be_read(table_with):
    table = table_with()
    press(table, "Real dice")
    fill(table, Result="7")
    press(table, "Use these")
    assert (table.notice.text, table.game.actions_done) == ("Type 1, 2, 3, 4, 5 or 6.", 0)
    fill(table, Result=" 6 ")
    press(table, "Use these")
    assert (table.game.winner, choices(table)) == ("ann", ["Where was it won?", "Play again"])


def test_every_page_opens_and_knows_only_this_games_bots_and_seats(table_with):
    table = table_with()
    press(table, *(page.title for page in PAGES), "Coach", "Hint")
    assert "The random bot would choose" in words(table)
    press(table, "Who is ahead?")
    assert "random bots have played on" in words(table)
    press(table, "New game")
    assert [label for label, _ in find(table, "Cy").options] == ["not playing", "a person", "random bot"]
    fill(table, Cy="random bot")
    press(table, "Start")
    assert (table.game.players, table.game.bots) == (("ann", "bo", "cy"), {"cy": "random"})


def test_a_game_can_add_a_page_and_has_a_room_in_the_app(table_with):
    class RulesPage(Page):
        title = "Rules"

        def build(self):
            return Words("A six wins.")

    table_with(pages=lambda: [RulesPage])
    app = App()
    press(app, "First to six", "Rules")
    assert "A six wins." in words(app)
