import statistics

import pytest

from muppetnb.engine.board_file import board_from_text
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.saves import SetUp
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.solver import NoSureFinish
from muppetnb.games.muppet_show.bots import _ends, turns_to_go
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.state import seat_players
from muppetnb.strategy import best_play
from muppetnb.strategy.bots import BOTS, bot_move, steps_between, walking_distance
from muppetnb.strategy.tournaments import tournament
from tests.boards import TINY_SHOW, rock_board
from tests.strategy.odd_boards import random_board

OWN_2, SET_1 = {"act": 1, "scene": 10}, {"act": 1, "scene": 2}


def play(game, bot, actions=400):
    for _ in range(actions):
        if game.winner:
            break
        if game.state.options:
            choice = bot_move(game, bot)
            assert choice in game.state.options
            game.choose(choice)
        else:
            game.take_chance()
    return game


def show_at(positions, spin, players=2):
    show = MuppetShow(players, first="red", seed=1)
    show.arrange(positions)
    show.spin(**spin)
    return show


def stage(rows, script):
    return ShowBoard({"format": 1, "game": "muppet-show", "map": "\n".join(rows), "script": [script]})


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "expert"])
@pytest.mark.parametrize(
    ("kind", "players"),
    [(MuppetShow, 2), (MuppetShow, 3), (MuppetShow, 4), (FraggleRock, 1), (FraggleRock, 5)],
)
def test_a_bot_in_every_seat_finishes_the_game(bot, kind, players):
    assert play(kind(players, seed=3), bot).winner


def test_the_random_bot_uses_all_its_options():
    assert {bot_move(FraggleRock(seed=seed), "random") for seed in range(20)} == {"green", "both"}


def test_there_has_to_be_something_to_choose():
    with pytest.raises(IllegalMove, match="Red has to spin first"):
        bot_move(MuppetShow(first="red"), "greedy")
    with pytest.raises(IllegalMove, match="has won"):
        bot_move(play(MuppetShow(seed=1), "greedy"), "greedy")
    with pytest.raises(ValueError, match="needs a game"):
        bot_move(MuppetShow, "greedy")


def test_greedy_shortens_its_own_walk():
    show = show_at({}, OWN_2)
    assert walking_distance(show.view(), bot_move(show, "greedy")) == walking_distance(show.view()) - 2


def test_greedy_lengthens_a_rivals_walk():
    show = show_at({"red-set": "c3", "yellow-set": "k3"}, SET_1)
    assert bot_move(show, "greedy").piece == "yellow-set"


@pytest.mark.slow
def test_greedy_games_match_the_independent_figures():
    result = tournament(
        MuppetShow, ["greedy", "greedy"], 1500, seed=1, players=["red", "blue"], progress=False
    )
    assert 31 <= statistics.median(result.lengths) <= 35
    assert result.by_seat["first"].p == pytest.approx(0.535, abs=0.035)
    assert result.by_colour["blue"].p == pytest.approx(0.54, abs=0.035)
    assert result.unfinished == 0


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_a_winning_move_is_taken(bot):
    show = show_at({"red-1": "b1", "red-2": "c1", "red-set": "c4", "blue-set": "k4"}, SET_1)
    show.choose(bot_move(show, bot))
    assert show.winner == "red"


def test_the_expert_pushes_away_a_set_that_is_about_to_win():
    show = show_at({"yellow-1": "k1", "yellow-2": "l1", "yellow-set": "k4"}, SET_1)
    view = show.view()
    assert walking_distance(view, bot_move(show, "expert"), player="yellow") == 2


def test_the_expert_clears_its_own_final_position():
    show = show_at({"red-1": "b1", "red-2": "c1", "red-set": "c4", "blue-set": "c3"}, SET_1)
    assert bot_move(show, "expert").piece == "blue-set"


@pytest.mark.slow
@pytest.mark.parametrize(("rivals", "games", "least"), [(1, 200, 0.7), (2, 216, 1 / 3), (3, 192, 1 / 4)])
def test_the_muppet_expert_beats_greedy(rivals, games, least):
    result = tournament(MuppetShow, ["expert"] + ["greedy"] * rivals, games, seed=1, progress=False)
    assert result.by_bot["expert"].interval[0] > least


@pytest.mark.parametrize("players", [2, 3, 4])
def test_experts_do_not_hold_each_other_up_for_ever(players):
    assert tournament(MuppetShow, ["expert"] * players, 16, seed=1, turn_limit=500).unfinished == 0


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_the_experts_quick_reach_agrees_with_the_rules(steps, diagonal):
    board = MuppetShow().board
    for space in board.neighbours:
        moves = board.routes.clear_of(board.routes.bit["c1"], "red-1", space, steps, diagonal)
        assert set(_ends(board, space, steps, diagonal, "c1")) == {move.to for move in moves}


def test_long_routes_are_listed_once_in_a_game():
    board = MuppetShow().board.with_rules(script=[["own 10", "diagonal 10"]])
    assert board.routes._ends.cache_info().maxsize >= 2 * len(board.neighbours)


def test_a_muppet_that_moves_every_other_turn_takes_two_turns_a_step():
    board = stage(["R1 . r1 R2 r2 RS rs", "B1 . b1 B2 b2 BS bs"], ["own 1", "set 1"])
    assert turns_to_go(board, 0, False)["c2"] == pytest.approx(4, abs=0.01)


ODD_STAGES = {
    "tiny": board_from_text(TINY_SHOW),
    "sets only": MuppetShow().board.with_rules(script=[["set 1"]]),
    "rivals only": MuppetShow().board.with_rules(script=[["other 2"]]),
    "long strides": MuppetShow().board.with_rules(script=[["own 7", "diagonal 9", "either 1"]]),
    "islands": stage(
        ["r1 # R2 rs RS", "# . # # #", "R1 # r2 # #", "# # # bs BS", "b1 B1 # b2 B2"],
        ["diagonal 1", "either 1"],
    ),
    "wide": stage(
        [f"{c}1 {c}2 {c}s {'. ' * 90}{c.upper()}1 {c.upper()}2 {c.upper()}S" for c in "rb"] + [". " * 96] * 5,
        ["own 3", "either 1"],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", ODD_STAGES)
def test_bots_play_on_any_stage(bot, name):
    board = ODD_STAGES[name]
    opening = MuppetShow.opening(board, SetUp(list(seat_players(2, board)), 1, "red", []))
    game = play(MuppetShow.from_steps([opening]), bot, 60)  # as a save opens, even if nobody can win it
    assert game.positions != opening.state.positions


def test_the_expert_crosses_a_stage_too_big_for_its_tables():
    assert play(MuppetShow(board=ODD_STAGES["wide"], seed=1), "expert", 5000).winner


@pytest.mark.parametrize("bot", BOTS)
def test_bots_play_in_any_cave(bot):
    for seed in range(12):
        assert len(play(FraggleRock(targets=1, board=random_board(seed), seed=seed), bot, 40).steps) > 1


def test_the_fraggle_expert_follows_the_solver():
    rock = FraggleRock(seed=2)
    while not rock.winner:
        if rock.state.options:
            assert bot_move(rock, "expert") == best_play(rock).choice
        play(rock, "expert", 1)


def test_the_fraggle_expert_moves_where_it_cannot_finish():
    rock = FraggleRock(1, targets=1, board=rock_board("W P . . R x 1", garden='[["x"]]'), seed=1)
    with pytest.raises(NoSureFinish):
        best_play(rock)
    assert play(rock, "expert", 60).todo["gobo"] == {1}


def test_the_fraggle_expert_plays_a_hand_too_big_to_solve():
    rock = FraggleRock(1, seed=1)
    rock.arrange(todo={"gobo": [*range(1, 13), "radish"]})
    assert len(play(rock, "expert", 6).steps) == 8


def test_greedy_goes_round_a_trap_that_never_opens():
    board = rock_board("P x 1 R\n. # . W\n. . . #", garden='[["x"]]', green="[1]")
    assert play(FraggleRock(1, targets=1, board=board, seed=1), "greedy").winner


@pytest.mark.parametrize("bot", BOTS)
def test_a_rivals_hidden_cards_change_no_choice(bot):
    games = [FraggleRock(first="gobo", seed=4) for _ in range(2)]
    for rock, hand in zip(games, ([1, 4], [11, 12]), strict=True):
        rock.arrange(todo={"mokey": [*hand, "radish"]})
        rock.roll(green=5)
    assert bot_move(games[0], bot) == bot_move(games[1], bot)


def test_walking_distances_in_fraggle_rock():
    rock = FraggleRock(first="gobo", seed=1)
    rock.arrange({"gobo": "c6", "mokey": "u7"}, todo={"gobo": [9], "mokey": [3, 12]})
    view = rock.view()
    assert steps_between(view, "C6", "a2") == 6
    assert walking_distance(view) == 6 + 4
    assert walking_distance(view, player="mokey") == steps_between(view, "u7", "a6") == 11  # by the well
    with pytest.raises(IllegalMove, match="no space called 'z99'"):
        steps_between(view, "z99", "a6")
