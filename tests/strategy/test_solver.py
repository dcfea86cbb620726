import math
import random
from statistics import fmean, stdev

import pytest

from muppetnb import FraggleRock, MuppetShow, best_play
from muppetnb.chance import TooBig
from muppetnb.games.fraggle_rock.solver import NoSureFinish, iteration, solve
from muppetnb.games.fraggle_rock.solver.cache import HandCache
from muppetnb.games.fraggle_rock.solver.hand import UNRESTRICTED
from tests.strategy.odd_boards import random_board, small_board
from tests.strategy.plain_solver import plain_solve

STOCK = FraggleRock(seed=1).board


def alone(space, todo, cave=0, garden=0, board=None):
    rock = FraggleRock(players=1, targets=1, seed=1, board=board)
    rock.arrange({"gobo": space}, todo={"gobo": todo}, cave=cave, garden=garden)
    return rock


@pytest.mark.parametrize(("dice", "turns"), [("best", 16.327849), ("both", 17.138314), ("green", 22.125378)])
def test_targets_3_and_9_from_the_pool(dice, turns):
    assert solve([3, 9, "radish"], dice=dice).average_turns() == pytest.approx(turns, abs=1e-6)
    from_a_game = best_play(alone(STOCK.pool, [3, 9, "radish"]), dice=dice)
    assert from_a_game.average_turns == pytest.approx(turns, abs=1e-6)


def test_both_dice_are_not_always_better():
    best = best_play(alone("c6", [], cave=4))
    assert best.options == pytest.approx({"green": 1.876188, "both": 3.722275}, abs=1e-6)
    assert (best.both, best.move, best.choice) == (False, None, "green")
    assert best.turns == best.turns_by_space["c6"] == best.options["green"]
    assert best.both_saves["c6"] == -best.costs["both"]
    assert best.both_saves.keys() == STOCK.neighbours.keys() - {STOCK.well, STOCK.pool}


def test_what_the_well_is_worth():
    assert solve([]).average_turns(STOCK.radish) == pytest.approx(6.388, abs=5e-4)
    assert solve([], well=False).average_turns(STOCK.radish) == pytest.approx(8.835, abs=5e-4)
    assert solve([], dice="green", well=False).average_turns("r2") == pytest.approx(10.026, abs=5e-4)
    along_the_arrow = [solve([], dice="green").average_turns(space) for space in STOCK.arrow]
    assert along_the_arrow == pytest.approx([4.176, 4.176, 4.416, 4.656, 4.944, 5.28], abs=1e-6)


def assert_agrees_with_plain_solver(board, todo, dice="best", well=True):
    plain = plain_solve(board, todo, ("green", "both") if dice == "best" else (dice,), well)
    solutions = {hand: solve(hand, board, dice=dice, well=well) for hand in {place[3] for place in plain}}
    ours = {place: solutions[place[3]].turns(*place[:3]) for place in plain}
    assert ours == pytest.approx(plain, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_listing_every_walk_on_odd_boards(seed):
    dice = ("best", "best", "green", "both")[seed % 4]
    assert_agrees_with_plain_solver(random_board(seed), [1, 2, "radish"], dice, well=seed % 5 > 0)


@pytest.mark.parametrize("seed", range(100, 110))
def test_the_method_for_slow_boards_agrees_too(seed, monkeypatch):
    monkeypatch.setattr(iteration, "QUICK_ROUNDS", 0)
    assert_agrees_with_plain_solver(random_board(seed), [1, "radish"])


def test_a_failed_jump_collects_the_card_it_lands_on():
    board = small_board(["P 1 . R W"], green=[1], red=["turn"], succeeds=[], arrow=["d1"])
    assert solve(["radish"], board).turns("e1", 0, 0) == pytest.approx(1 + 3)


def test_a_slow_board_gets_the_right_answer():
    board = small_board(["P 1 " + ". " * 27 + "R W"], green=["turn"] * 99 + [1], red=["turn"], succeeds=[1])
    steps = 29 + 1  # to the radish, then into the well; each takes 100 turns
    assert solve(["radish"], board).average_turns() == pytest.approx(100 * steps, abs=1e-6)


def test_a_solve_that_will_not_settle_says_so(monkeypatch):
    monkeypatch.setattr(iteration, "MAX_ROUNDS", 2)
    with pytest.raises(TooBig, match="can't settle"):
        solve([], STOCK.with_rules(green=["turn"] * 20 + [1]))


@pytest.mark.slow
def test_agrees_with_play_through_the_real_rules():
    start, rng, lengths = alone(STOCK.pool, [3, 9, "radish"]).state, random.Random(1), []
    for _ in range(600):
        state, turns = start, 0
        while not state.winner:
            turns += state.stage == "choose"
            state = state.after(state.chance.draw(rng) if state.chance else best_play(state).choice)
        lengths.append(turns)
    assert abs(fmean(lengths) - best_play(start).turns) < 3 * stdev(lengths) / math.sqrt(len(lengths))


@pytest.mark.parametrize("space", ["c6", "i8", "r4", "p4", "s6"])
def test_turns_before_a_roll_are_the_average_of_the_turns_after_it(space):
    state = alone(space, [6, "radish"], cave=4, garden=5).state
    for rolling in [state.after(dice) for dice in state.options] or [state]:
        average = 0
        for roll, chance in rolling.chance.exact().items():
            after = rolling.after(roll)
            average += chance * (best_play(after).turns + (after.stage == "choose"))
        assert best_play(rolling).turns == pytest.approx(average, abs=1e-8)


def test_every_move_has_its_cost_and_the_best_comes_first():
    rock = alone("r3", [])
    rock.roll(green=4)
    best = best_play(rock)
    assert best.move.to == STOCK.well
    assert best.both is None
    assert set(best.costs) == set(rock.moves)
    assert next(iter(best.costs.items())) == (best.move, 0)
    assert list(best.costs.values()) == sorted(best.costs.values())
    assert best_play(rock, well=False).move.to != STOCK.well
    rock.move(best.move)
    assert (best_play(rock).turns, best_play(rock).choice) == (best.turns, None)
    rock.jump(green=2)
    assert (best_play(rock).turns, repr(best_play(rock))) == (0, "Gobo is home.")


def test_the_advice_in_words():
    assert repr(best_play(alone("c6", [], cave=4))).splitlines() == [
        "Gobo should roll the green die alone.",
        "Turns to get home, counting this one: 1.88 on average (best play).",
        "  Or roll both dice: that costs 1.85 turns more.",
        "This ignores any rivals, and their turning of the turntables.",
        "The red die's faces are our guess, because the rulebook doesn't show them.",
    ]


def test_a_view_gives_the_same_advice_but_only_to_its_own_player():
    rock = FraggleRock(first="gobo", targets=1, seed=3)
    assert best_play(rock.view()).options == best_play(rock).options
    with pytest.raises(ValueError, match="hides their cards"):
        best_play(rock.view("mokey"))


def test_a_hole_that_never_opens_is_reported():
    board = small_board(["1 a P R W"], cave=[["a"]])
    with pytest.raises(NoSureFinish, match="can't be sure of ever finishing"):
        best_play(alone("c1", [1], board=board))
    assert solve([1], board).average_turns() == math.inf
    assert solve(["radish"], board).average_turns() < math.inf


def test_dice_that_risk_never_finishing_cost_infinitely_much():
    board = small_board(
        ["H a P 1 . R W"], green=[1], red=["turn", 1], succeeds=[1], cave=[["a"], ["a", "heap"]]
    )
    best = best_play(alone("f1", [], board=board))
    assert best.costs == {"green": 0, "both": math.inf}
    assert "risks never finishing" in repr(best)
    with pytest.raises(NoSureFinish, match="always both dice"):
        best_play(best.state, dice="both")


def test_too_many_cards_and_too_big_a_board_are_refused():
    with pytest.raises(TooBig, match="the limit is 8"):
        solve(range(1, 10))
    rows = ["P 1 R W" + " ." * 56] + [". " * 60] * 59
    with pytest.raises(TooBig, match="172,800 positions"):
        solve([], small_board(rows, cave=[[]] * 8, garden=[[]] * 6))


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: best_play(MuppetShow()), "Only Fraggle Rock"),
        (lambda: best_play("rock"), "needs a game"),
        (lambda: solve([], dice="red"), "dice is"),
        (lambda: solve([], well="never"), "True or False"),
        (lambda: solve([13]), "no card 13"),
        (lambda: solve([]).turns("z9", 0, 0), "no space"),
        (lambda: solve([]).turns("c6", -1, 0), "positions 0 to 7"),
        (lambda: solve([]).turns("c6", 0, 1.0), "positions 0 to 5"),
        (lambda: solve([]).turns_with_dice(STOCK.well, 0, 0), "no dice to choose"),
        (lambda: solve([], dice="green").both_saves(0, 0), "nothing to compare"),
    ],
)
def test_bad_questions_are_told_why(ask, words):
    with pytest.raises(ValueError, match=words):
        ask()


def test_hands_share_tables_and_the_cache_keeps_to_its_size():
    board, hand = small_board(["P 1 2 R W"]), frozenset({1, 2, "radish"})
    roomy, cramped = HandCache(), HandCache(max_bytes=500)
    table = roomy.get(board, UNRESTRICTED, hand)
    held = roomy.nbytes
    roomy.get(board, UNRESTRICTED, hand - {1})
    assert roomy.nbytes == held > 500
    assert roomy.get(board, UNRESTRICTED, hand) is table
    assert (cramped.get(board, UNRESTRICTED, hand).turns == table.turns).all()
    assert 0 < cramped.nbytes <= 500
