import pickle
import re
from fractions import Fraction
from random import Random

import pytest

from muppetnb import FraggleRock, MuppetShow, Refusal, odds
from muppetnb.chance.paths import unfold
from muppetnb.strategy.turn_odds.table import reasons_html
from tests.strategy.odd_boards import random_board
from tests.strategy.test_odds import gobo


def rock_game(seed):
    rng = Random(seed)
    house = FraggleRock().board.with_rules(green=["turn", "turn", 1, 2, 2, 5], red=[1, "turn"], succeeds=[5])
    board = (FraggleRock().board, house, random_board(seed), random_board(seed))[seed % 4]
    rock = FraggleRock(2, targets=1, first="gobo", seed=seed, board=board)
    beside = rng.choice(board.neighbours[board.well])
    rock.arrange({"gobo": beside, "mokey": board.well}, todo={"gobo": [], "mokey": rng.choice([[], [1]])})
    return rock


def show_game(seed):
    house = MuppetShow().board.with_rules(
        script=[["own 1", "set 2", "own 1"], ["other 1", "either 2", "set 1"]]
    )
    show = MuppetShow(first="red", seed=seed, board=house if seed % 2 else None)
    show.arrange({"red-1": "b1", "red-2": "c1", "red-set": "c4"})
    return show


def positions(game, seed):
    rng, state = Random(seed), game.state
    for _ in range(10):
        yield state
        if state.winner:
            return
        state = state.after(rng.choice(state.options) if state.options else state.chance.draw(rng))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("new_game", "seed"), [(rock_game, n) for n in range(24)] + [(show_game, n) for n in range(4)]
)
def test_every_line_is_its_experiment_its_tree_and_its_trials(new_game, seed):
    for state in positions(new_game(seed), seed):
        for line in odds(state):
            for column, chance in line.chances.items():
                experiment = line.experiment(column)
                assert experiment.p(True) == chance
                tips = unfold(experiment.stages()).tips()
                assert not any(tip.folded for tip in tips)
                assert sum(tip.share(bool) for tip in tips) == chance
                spread = 5 * (chance * (1 - chance) / 1000) ** 0.5
                assert abs(experiment.simulate(1000, seed).p(True) - chance) <= spread + 1e-9
                assert not 0 < chance < 1 or str(chance) in reasons_html(line, column).split("<p>")[-1]


def test_a_win_that_needs_the_jump_is_a_small_tree_of_two_stages():
    tree = unfold(odds(gobo("r2", []))["win"].experiment("both").stages())
    assert [(path.label, path.chance) for path in tree.everything()][1:] == [
        ("needs the jump", Fraction(23, 36)),
        ("fails", Fraction(23, 60)),
        ("works", Fraction(23, 90)),
        ("no", Fraction(13, 36)),
    ]
    assert tree.node.name == "both dice"


def test_two_dice_or_spinners_make_a_two_way_table():
    assert "green die down the side, red die" in repr(
        odds(gobo("r2", []))["well"].experiment("both").table(True)
    )
    assert "Act down the side, Scene" in repr(odds(MuppetShow())["set"].experiment().table(True))


def test_the_squares_that_are_marked_are_the_rolls_that_count():
    rock = gobo("r2", [])
    assert (
        re.findall(r'<td><span class="odds-(\w+)', reasons_html(odds(rock)["well"], "green"))
        == ["no"] * 3 + ["yes"] * 3
    )
    both = re.findall(r'<td><span class="odds-(\w+)', reasons_html(odds(rock)["turn symbol"], "both"))
    faces = [(green, red) for green in rock.board.green.faces for red in rock.board.red.faces]
    assert both == ["yes" if "turn" in roll else "no" for roll in faces]


def test_a_die_too_big_for_a_table_has_its_rolls_listed():
    board = FraggleRock().board.with_rules(red=[1] * 12 + ["turn"])
    page = reasons_html(odds(gobo("r2", [], board=board))["turn symbol"], "both")
    assert "<table" not in page
    assert "turn + 1: 12 rolls" in page


def test_lines_have_stable_ids_and_read_as_questions():
    rock = gobo("r2", [])
    line = odds(rock)["can win"]
    assert line.id == "fraggle-rock/roll/can-win"
    assert line.question("both") == "Gobo rolls both dice. What is the chance that Gobo can go for the win?"
    rock.arrange({"gobo": "p4"})
    assert [line.id.split("/", 1)[1] for line in odds(rock)] == [
        "jump/slide",
        "jump/back",
        "jump/collect",
        "jump/win",
    ]
    assert odds(MuppetShow())["no move"].id == "muppet-show/spin/no-move"
    assert pickle.loads(pickle.dumps(line)) == line
    for column in (None, "red"):
        with pytest.raises(Refusal, match="'green' or 'both'"):
            line.experiment(column)


@pytest.mark.parametrize("space", ["c8", "b8", "r2", "p4", "n6"])
def test_the_reasons_for_a_public_line_are_the_same_whatever_the_hidden_card(space):
    for green in (None, 2, 5)[: 1 if space == "p4" else 3]:
        pages = set()
        for card in range(1, 13):
            rock = gobo(space, [card])
            if green:
                rock.roll(green=green)
            pages.add(odds(rock).html(private=False))
        assert len(pages) == 1


@pytest.mark.parametrize("seed", range(12))
def test_public_reasons_give_no_card_away_on_odd_boards(seed):
    board = random_board(seed)
    for space in board.neighbours:
        if space != board.pool:
            for rest in ([], ["radish"]):
                one, other = (odds(gobo(space, [card, *rest], board=board)) for card in (1, 2))
                assert one.public == other.public
