import random

import pytest

from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.unseen import deal_unseen
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.tournaments import winning_chances


def rock_with(gobo, mokey, roll=None):
    rock = FraggleRock(first="gobo", seed=1)
    rock.arrange(todo={"gobo": gobo, "mokey": mokey}, cave=0, garden=0)
    if roll:
        rock.roll(green=roll)
    return rock


def test_the_estimate_agrees_with_an_exact_chance():
    rock = FraggleRock(board=FraggleRock().board.with_rules(red=[1]), seed=1)  # never a roll without points
    rock.arrange({"gobo": "p4", "mokey": "b6"}, todo={"gobo": [], "mokey": []}, cave=0, garden=0)
    chances = winning_chances(rock, games=2000, seed=1)
    low, high = chances.interval("Gobo")
    assert low < 2 / 5 < high  # Gobo makes this jump, or Mokey walks home
    assert chances.p("gobo") + chances.p("mokey") == pytest.approx(1)


@pytest.mark.parametrize("roll", [None, 6])
def test_hidden_cards_make_no_difference(roll):
    near, far = rock_with([9, "radish"], [3, "radish"], roll), rock_with([3, "radish"], [9, "radish"], roll)
    assert winning_chances(near, games=40, seed=1).results == winning_chances(far, games=40, seed=1).results


def test_a_view_counts_on_its_own_cards_only():
    def results(gobo, mokey):
        return winning_chances(rock_with(gobo, mokey).view("gobo"), games=40, seed=1).results

    assert results([9], [3]) == results([9], [4]) != results([12], [3])


def test_guessed_cards_are_not_known_to_be_elsewhere():
    rock = rock_with([9, 1, "radish"], [2, 3], roll=4)
    rock.move("a2")
    rng = random.Random(1)
    guesses = [deal_unseen(rock.view("gobo").state, rng).todo for _ in range(100)]
    assert {(todo["gobo"], len(todo["mokey"])) for todo in guesses} == {(frozenset({1, "radish"}), 2)}
    assert set().union(*(todo["mokey"] for todo in guesses)) == set(range(2, 13)) - {9}


def test_arranged_hands_may_hold_more_cards_than_the_deck():
    assert winning_chances(rock_with(range(1, 9), range(1, 9)), games=2, seed=1).games == 2


def test_each_player_can_have_a_bot_and_the_game_stays_as_it_was():
    show = MuppetShow(seed=1)
    show.spin()
    code = show.code
    chances = winning_chances(show, {"Red": "random"}, games=20, seed=1)
    assert chances.p("yellow") == 1
    assert "random for red and greedy for yellow" in repr(chances)
    assert "yellow 100%" in repr(chances.plot())
    assert show.code == code
    with pytest.raises(ValueError, match="not one of the players"):
        winning_chances(show, {"blue": "expert"})


def test_a_finished_game_has_a_sure_winner():
    show = MuppetShow()
    show.arrange({"red-1": "b1", "red-2": "c1", "red-set": "c3"})
    assert winning_chances(show, games=5).p("red") == 1
