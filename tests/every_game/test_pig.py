"""Pig's own rules, and how little of its definition a game needs."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import muppetnb as mnb
from examples import pig
from muppetnb.engine import GameDefinition, definition, register_game
from muppetnb.widgets.play.pages import pages_of
from tests.widgets.driving import choices, click_at, fill, press


def after(*actions):
    game = pig.Pig(first="pink", seed=1)
    for action in actions:
        game.choose(action) if game.state.options else game.take_chance(action)
    return game


def test_holding_banks_the_pot_and_a_one_loses_it():
    game = after(6, "roll", 3, "hold", 4, "roll", 1, 1)
    assert (game.state.scores, game.state.pot, game.turn) == ((9, 0), 0, "blue")
    assert game.history[-5:] == (
        "Pink held 9, and has 9.",
        "Blue rolled 4, and the pot is 4.",
        "Blue risked 4.",
        "Blue rolled 1, and lost 4.",
        "Pink rolled 1, and scored nothing.",
    )


def test_the_odds_count_the_score_and_the_pot():
    state = replace(after(6).state, scores=(80, 0), pot=16)
    chances = {line.key: line.chance for line in mnb.odds(state)}
    assert chances == {"lose": Fraction(1, 6), "twenty": Fraction(1, 2), "win": Fraction(1, 2)}
    assert [state.after("roll").after(face).winner for face in (3, 4)] == [None, "pink"]


def test_the_pot_can_be_clicked_only_once_there_is_one_and_real_dice_roll_again():
    table, (x, y, *_) = mnb.play(after(), page="Real dice"), pig.PigArt.controls["hold"]
    click_at(table, x + 5, y + 5)
    assert table.game == after()
    for face in "45":
        fill(table, Result=face)
        press(table, "Use these")
    click_at(table, x + 5, y + 5)
    assert table.game == after(4, "roll", 5, "hold")


def test_rolling_again_is_one_go_for_a_bot_and_is_animated_for_a_person():
    table = mnb.play(after(4), {"pink": "hold at 20"})
    press(table, *choices(table))
    assert table.game == after(4, "roll", None)

    async def play():
        table = mnb.play(after(4))
        press(table, "Roll")
        assert table.view.moving

    asyncio.run(play())


def test_the_rules_alone_are_enough_once_they_are_registered(monkeypatch):
    monkeypatch.delitem(definition._REGISTERED, "pig")
    with pytest.raises(mnb.Refusal, match="Pig is not registered"):
        pig.Pig()
    register_game(GameDefinition(game=pig.Pig))
    game = after(4, "hold")
    assert game.history[1:] == ("Pink rolled 4.", "Pink chose hold.")
    assert [line.chance for line in mnb.odds(game)] == [Fraction(1, 6)] * 6
    assert sum(mnb.tournament(pig.Pig, ["random"] * 2, 4, seed=1).wins) == 4
    table = mnb.play(game)
    press(table, *choices(table), *(page.title for page in pages_of(game)))
    assert mnb.from_code(game.code).actions_done == 3
    for needs_more in (mnb.best_play, mnb.review, mnb.solve, lambda game: mnb.walking_distance(game.view())):
        with pytest.raises(mnb.Refusal, match="Pig"):
            needs_more(game)


def test_pig_in_a_notebooks_cell_reaches_another_process(monkeypatch):
    monkeypatch.setitem(definition._REGISTERED, "pig", None)
    cell = {"__name__": "__main__"}
    exec(Path(pig.__file__).read_text(encoding="utf-8"), cell)
    entry = (cell["Pig"], ["hold at 20", "random"], 8)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        shared = mnb.tournament(*entry, seed=1, executor=pool, progress=False)
    assert shared.results == mnb.tournament(*entry, seed=1).results
