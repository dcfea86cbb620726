"""Bots, odds and tournaments."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import muppetnb as mnb
from muppetnb.strategy.bots import bot_names, usual_bot
from tests.every_game.playing import after_actions, finished, to_a_choice


def test_every_bot_chooses_an_option_the_same_each_time_and_changes_nothing(kind):
    before = random.getstate(), np.random.get_state()[1].tolist()
    game, twin = (to_a_choice(after_actions(kind(seed=5), 11)) for _ in range(2))
    assert bot_names(game.board)[0] == "random"
    for bot in (*bot_names(game.board), lambda view: view.options[-1]):
        assert mnb.bot_move(game, bot) == mnb.bot_move(game, bot) == mnb.bot_move(twin, bot)
        assert mnb.bot_move(game, bot) in game.state.options
    assert mnb.bot_move(game) == mnb.bot_move(game, bot_names(game.board)[-1])
    assert game == twin
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_wrong_bot_is_told_what_there_is(kind):
    game = to_a_choice(kind(seed=1))
    with pytest.raises(mnb.BotError) as refusal:
        mnb.bot_move(game, "nobody")
    assert all(repr(name) in str(refusal.value) for name in bot_names(game.board))
    with pytest.raises(mnb.BotError, match=r"one of view\.options"):
        mnb.bot_move(game, lambda view: "sideways")


def test_every_line_of_odds_is_its_experiment(kind):
    game = finished(kind(seed=1))
    for step in game.steps[:4] + game.steps[-4:-1]:
        odds = mnb.odds(step.state)
        assert len({line.id for line in odds}) == len(odds.lines) > 0
        for line in odds:
            assert line.id.startswith(f"{game.board.game}/")
            assert line.label in repr(odds)
            for column, chance in line.chances.items():
                assert line.experiment(column).p(True) == chance
                assert line.question(column).endswith("?")
        assert odds.html()
    assert mnb.odds(game).lines == ()


def test_a_sensible_bot_beats_the_random_one_and_the_tables_add_up(kind):
    result = mnb.tournament(kind, ["random", usual_bot(kind().board)], 20, seed=1)
    assert result.wins[1] >= 16
    assert sum(result.wins) == len(result.lengths) == len(result.rows()) == 20
    for rates in (result.by_bot, result.by_seat, result.by_colour):
        assert sum(rate.wins for rate in rates.values()) == 20
    assert "random" in repr(result)
    assert "random" in result._repr_html_()


def test_a_position_can_be_played_out(kind):
    game = finished(kind(seed=1))
    game.undo()
    chances = mnb.winning_chances(game, games=20, seed=1)
    assert len(chances.results) == 20
    assert game.actions_undone == 1


@pytest.fixture(scope="module")
def worker():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.slow
def test_another_process_gets_the_same_results(kind, worker):
    bots = [usual_bot(kind().board)] * 2
    shared = mnb.tournament(kind, bots, 8, seed=1, executor=worker, progress=False)
    assert shared.results == mnb.tournament(kind, bots, 8, seed=1).results
