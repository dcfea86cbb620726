"""Programs written from the first manual import these names from these places."""

import pytest

import muppetnb as mnb
from muppetnb.strategy import best_play, bot_move, odds, review, solve, tournament, winning_chances
from muppetnb.strategy.bots import BOTS, BotError, check_bot, steps_between, walking_distance


@pytest.mark.parametrize(
    "named",
    [
        best_play,
        bot_move,
        odds,
        review,
        solve,
        tournament,
        winning_chances,
        BotError,
        steps_between,
        walking_distance,
    ],
)
def test_each_is_also_under_mnb(named):
    assert getattr(mnb, named.__name__) is named


def test_the_bots_are_checked_with_no_game():
    assert [check_bot(name).name for name in BOTS] == ["random", "greedy", "expert"]
    assert tournament(mnb.MuppetShow, [check_bot("greedy"), "random"], 4, seed=1).wins == (4, 0)


def test_solve_takes_its_board_and_options():
    assert solve([], well=False).average_turns("u7") == pytest.approx(8.835, abs=0.001)
    board = mnb.FraggleRock().board.with_rules(succeeds=[2])
    assert solve([], board).turns("r2", cave=0, garden=0) > solve([]).turns("r2", cave=0, garden=0)
    with pytest.raises(mnb.Refusal, match="Only Fraggle Rock"):
        solve([], mnb.MuppetShow().board)


def test_a_rate_has_wins_and_games():
    result = tournament(mnb.FraggleRock, ["greedy", "random"], 6, seed=1, targets=1, board=None)
    rate = result.by_bot["greedy"]
    assert (rate.wins, rate.games, rate.p, rate.interval[1]) == (6, 6, 1, 1)
    assert result.by_colour.heading == "By Fraggle"


@pytest.mark.slow
def test_a_seed_gives_the_games_that_it_always_gave():
    assert tournament(mnb.MuppetShow, ["random", "random"], 60, seed=1).wins == (28, 32)
