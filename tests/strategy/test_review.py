import random
import re
from decimal import Decimal

import pytest

from muppetnb import FraggleRock, MuppetShow, best_play, review
from tests.strategy.odd_boards import small_board


def play(rock, choose, actions=10_000):
    while not rock.winner and len(rock.history) <= actions:
        if rock.state.options:
            rock.choose(choose(rock))
        else:
            rock.take_chance()
    return rock


def perfectly(rock):
    return best_play(rock).choice


def carelessly(rock):
    rng = random.Random(len(rock.history))
    return rng.choice(rock.state.options) if rng.random() < 0.4 else perfectly(rock)


def on_c6(players=1):
    rock = FraggleRock(players, targets=1, seed=1)
    rock.arrange({"gobo": "c6"}, turn="gobo", todo={"gobo": []}, cave=4, garden=0)
    return rock


@pytest.mark.parametrize("seed", range(4))
def test_luck_choices_and_rivals_add_up_to_the_difference(seed):
    rock = FraggleRock(3, targets=1, seed=seed)
    start = rock.state
    looked_back = review(play(rock, carelessly))
    for seat, player in enumerate(rock.players):
        account = looked_back[player]
        assert account.expected == pytest.approx(best_play(start._replace(seat=seat)).turns)
        assert account.taken == sum(
            line.startswith(f"{player.title()} rolled ") and "at the well" not in line
            for line in rock.history[1:]
        )
        assert account.total - account.expected == pytest.approx(
            account.luck + account.choices + account.rivals
        )
        assert account.choices == pytest.approx(sum(choice.cost for choice in account.mistakes))
        assert (account.still_needed == 0) == (player == rock.winner)
        costs = [choice.cost for choice in account.costliest]
        assert costs == pytest.approx(sorted((choice.cost for choice in account.mistakes), reverse=True)[:3])


def test_best_play_alone_is_all_luck():
    account = review(play(FraggleRock(1, seed=2), perfectly))["gobo"]
    assert (account.choices, account.rivals, account.mistakes) == (0, 0, [])
    assert account.luck == pytest.approx(account.taken - account.expected)


def test_luck_averages_nothing_whichever_dice_are_chosen():
    rock, luck = on_c6(), []
    for green in rock.board.green.faces:
        for red in rock.board.red.faces:
            rock.roll(green=green, red=red)
            account = review(rock)["gobo"]
            assert account.choices == pytest.approx(3.722275 - 1.876188, abs=1e-6)
            luck.append(account.luck)
            rock.undo()
    assert sum(luck) == pytest.approx(0, abs=1e-7)
    assert min(luck) < 0 < max(luck)


def test_a_bad_move_is_named_with_its_place_in_the_history():
    rock = on_c6()
    rock.roll(green=2)
    costs = best_play(rock).costs
    worst = max(costs, key=costs.get)
    rock.move(worst)
    (choice,) = review(rock)["gobo"].mistakes
    assert (choice.step, choice.turn, choice.chosen, choice.best.to) == (3, 1, worst, "a6")
    assert choice.cost == pytest.approx(costs[worst])
    assert f"choosing to walk to {worst.to} cost" in review(rock).html()


def test_a_rivals_turn_symbol_is_put_down_to_the_rivals():
    rock = on_c6(players=2)
    rock.arrange(turn="mokey")
    rock.roll(green="turn")
    account = review(rock)["gobo"]
    assert account.rivals == pytest.approx(best_play(rock).turns - 1.876188, abs=1e-6)
    assert account.rivals != 0 == account.luck == account.choices


def test_arranging_changes_only_what_was_expected():
    rock = play(FraggleRock(1, targets=1, seed=3), carelessly, actions=7)
    before = review(rock)["gobo"]
    rock.arrange({"gobo": rock.board.well}, todo={"gobo": []})
    after = review(rock)["gobo"]
    assert (after.luck, after.choices, after.taken) == (before.luck, before.choices, before.taken)
    assert after.expected - before.expected == pytest.approx(best_play(rock).turns - before.still_needed)
    rock.jump(green="turn")
    rock.jump(green=2)
    won = review(rock)["gobo"]
    assert won.taken == before.taken + 1
    assert won.taken - won.expected == pytest.approx(won.luck + won.choices)


def test_a_game_in_progress_shows_nothing_of_hidden_cards():
    pages = set()
    for card in (1, 9):
        rock = FraggleRock(targets=1, first="gobo", seed=1)
        rock.arrange(todo={"gobo": [card, "radish"]})
        rock.roll(green=2)
        pages.add(repr(review(rock, "mokey")) + review(rock, "mokey").html())
    assert len(pages) == 1
    assert review(rock).accounts == {}
    assert list(review(rock, "Gobo").accounts) == ["gobo"]
    with pytest.raises(ValueError, match="Hidden until the game is over"):
        review(rock)["gobo"]


def test_a_player_whom_the_solver_cannot_judge_is_left_out_with_the_reason():
    rock = FraggleRock(1, targets=1, seed=1, board=small_board(["1 a P R W"], cave=[["a"]]))
    assert "can't be sure of ever finishing" in review(rock).left_out["gobo"]
    rock.arrange(todo={"gobo": ["radish"]})
    assert review(rock)["gobo"].expected == best_play(rock).turns
    rock = FraggleRock(1, seed=1)
    rock.arrange(todo={"gobo": range(1, 13)})
    assert "too big to solve" in repr(review(rock))


def test_the_review_in_words():
    rock = on_c6()
    rock.roll(green=2, red=1)
    rock.move("a6")
    assert repr(review(rock)).splitlines()[:5] == [
        "Gobo got home in 1 turn. Best play expected 1.88.",
        "  Luck of the dice                −2.73",
        "  Own choices                     +1.85",
        "  Altogether                      −0.88",
        "  History line 2, on c6: choosing to roll both dice cost 1.85 turns. "
        "It was better to roll the green die alone.",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_printed_figures_add_up(seed):
    rng = random.Random(seed)
    rock = play(FraggleRock(seed=seed), lambda rock: rng.choice(rock.state.options), actions=30)
    text = repr(review(rock, "gobo")).replace("−", "-")
    total, expected = re.search(r"([\d.]+) in all. Best play expected ([\d.]+)\.", text).groups()
    *causes, altogether = map(Decimal, re.findall(r"  ([-+]?\d+\.\d\d)$", text, re.MULTILINE))
    assert sum(causes) == altogether == Decimal(total) - Decimal(expected)


def test_only_fraggle_rock_has_a_review():
    with pytest.raises(ValueError, match="Fraggle Rock"):
        review(MuppetShow())
