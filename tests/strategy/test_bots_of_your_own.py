import sys
from functools import partial

import numpy as np
import pytest

from muppetnb.engine.state import View
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.bots import BotError, bot_move, check_bot, walking_distance
from muppetnb.strategy.tournaments import tournament


@pytest.fixture
def show():
    game = MuppetShow(first="red", seed=1)
    game.spin(act=1, scene=4)
    return game


def homeward(view):
    return min(view.options, key=lambda option: walking_distance(view, option))


@pytest.mark.parametrize("kind", [MuppetShow, FraggleRock])
def test_a_bot_of_one_line_beats_random(kind):
    assert tournament(kind, [homeward, "random"], 20, seed=1).by_bot["homeward"].wins >= 18


def test_a_bot_gets_a_view_without_the_rivals_cards():
    rock, seen = FraggleRock(first="gobo", seed=1), []
    assert bot_move(rock, lambda view: seen.append(view) or "both") == "both"
    (view,) = seen
    assert type(view) is View
    assert view.todo == rock.todo["gobo"]
    assert view.state.todo["mokey"] & rock.todo["mokey"] == {"radish"}


def test_a_bot_that_raises_is_named_with_its_error_and_its_options(show):
    def clumsy(view):
        return view.options[99]

    line = clumsy.__code__.co_firstlineno + 1
    with pytest.raises(BotError, match=f"'clumsy' stopped on line {line} with IndexError") as caught:
        bot_move(show, clumsy)
    assert repr(show.moves[0]) in str(caught.value)
    assert isinstance(caught.value.__cause__, IndexError)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (None, "Is `return` missing"),
        ("h5", "returned 'h5'"),
        ([], r"returned \[\]"),
        (np.arange(3), "returned array"),
    ],
)
def test_an_illegal_answer_is_explained(show, answer, told):
    with pytest.raises(BotError, match=f"'your bot' .*{told}.*Playing red.*view.options: <red-1 h8"):
        bot_move(show, lambda view: answer)


def test_a_made_up_move_is_refused_and_shown_whole(show):
    with pytest.raises(BotError, match="returned <red-1 h8 to b1>"):
        bot_move(show, lambda view: view.options[0]._replace(to="b1"))


def test_an_equal_tuple_becomes_the_real_move(show):
    assert bot_move(show, lambda view: tuple(view.options[2])) is show.moves[2]


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("gready", "Did you mean 'greedy'"),
        ("homeward", "no quotes"),
        (None, "None is not a bot"),
        (lambda: 1, "must take one argument"),
        (lambda game, player: 1, "must take one argument"),
    ],
)
def test_what_is_no_bot_is_refused_before_any_game(bot, told):
    with pytest.raises(BotError, match=told):
        check_bot(bot)


def test_names():
    bots = [" Expert ", homeward, lambda view: 0, partial(homeward), check_bot("random")]
    assert [check_bot(bot).name for bot in bots] == ["expert", "homeward", "your bot", "your bot", "random"]


def test_a_bot_cannot_end_the_program(show):
    with pytest.raises(BotError, match="SystemExit"):
        bot_move(show, lambda view: sys.exit())
