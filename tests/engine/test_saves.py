import copy
import errno
import json
import os
import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.engine import seeding
from muppetnb.engine.loading import from_text
from muppetnb.storage import codes
from tests.boards import ROCK_TEXT, act, play_out
from tests.fuzzing import edited_data, edited_text


def short_games():
    show, rock = mnb.MuppetShow(3, seed=1), mnb.FraggleRock(2, seed=1)
    show.arrange({"red-1": "g4"}, turn="blue")
    rock.arrange({"gobo": "p4"}, todo={"mokey": [3]})
    for game in (show, rock):
        for _ in range(6):
            act(game, random.Random(1))
    return show, rock


SHOW, ROCK = GAMES = short_games()
both_games = pytest.mark.parametrize("game", GAMES, ids=["show", "rock"])


@both_games
def test_a_save_opens_whatever_the_generator_does_later(tmp_path, monkeypatch, game):
    game.save(tmp_path / "game.json")
    monkeypatch.setattr(seeding, "stream", None)
    opened = mnb.load(tmp_path / "game.json")
    assert (type(opened), opened, opened.history) == (type(game), game, game.history)


def test_a_save_and_a_code_remember_the_bots_that_have_a_name(tmp_path):
    show = mnb.MuppetShow(3)
    show.seat({show.players[0]: "expert", show.players[1]: lambda view: view.options[0]})
    show.save(tmp_path / "game.json")
    for opened in (mnb.load(tmp_path / "game.json"), mnb.from_code(show.code), copy.copy(show)):
        assert opened.bots == {show.players[0]: "expert"}


def test_a_save_opens_without_its_boards_file(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(ROCK_TEXT.replace("succeeds = [2, 3]", "succeeds = [6]"))
    mnb.FraggleRock(board=mnb.load_board(file)).save(tmp_path / "game.json")
    file.unlink()
    assert mnb.load(tmp_path / "game.json").board.succeeds == {6}


@both_games
def test_an_opened_game_goes_on_as_the_original_would(game):
    one, other = mnb.from_code(game.code), from_text(game.to_json(), "game.json")
    assert play_out(one) == play_out(other)


@pytest.mark.parametrize(
    ("kind", "players"), [(mnb.MuppetShow, 2), (mnb.MuppetShow, 4), (mnb.FraggleRock, 5)]
)
def test_a_finished_games_code_is_short(kind, players):
    assert max(len(play_out(kind(players, seed=seed)).code) for seed in range(5)) < 2000


@pytest.mark.parametrize(
    "mangle",
    [
        lambda code: f"  \n{code}\r\n\r\n",
        lambda code: "\r\n".join(textwrap.wrap(code, 5)),
        lambda code: "\n".join(f"> > {line}" for line in textwrap.wrap(code, 70)),
        lambda code: f"Hi Miss, here is my game: “{code}” See you on Monday.",
        lambda code: f"```\n{code[:-1]}\n```\nSent from my phone",
        lambda code: "\u200b\u00ad".join(textwrap.wrap(code, 40)),
        lambda code: f"{code}\n{code}",
    ],
)
def test_a_wrapped_or_padded_code_opens(mangle):
    assert mnb.from_code(mangle(ROCK.code)) == ROCK


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (ROCK.code[:-40], "cut off"),
        (ROCK.code[20:], "beginning is lost"),
        (ROCK.code[:300] + ROCK.code[300:].swapcase(), "damaged"),
        (ROCK.code + SHOW.code, "2 different codes"),
        (codes.pack("MNBWORK", {}), "holds a pupil's answers, not a game"),
        ("", "not a code"),
        (None, "in quotes"),
    ],
    ids=range(7),
)
def test_a_bad_code_names_the_cause(code, message):
    with pytest.raises(mnb.SaveError, match=message):
        mnb.from_code(code)


def edited(**changes):
    return json.dumps(json.loads(SHOW.to_json()) | changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SHOW.to_json()[:-30], "cut off"),
        ("", "empty"),
        (ROCK_TEXT, "not a saved game"),
        ('{"cells": []}', "not a saved game"),
        ('{"a":' * 100_000, "damaged"),
        (edited(format=2), "newer format"),
        (edited(format="1"), "unknown format"),
        (edited(bots={"red": ["expert"]}), "'bots' are not a name"),
        (edited(actions=None), "'actions' is missing"),
        (edited(actions="\ud800"), "'actions' is missing"),
        (edited(bots="\ud800"), "'bots' are not a name"),
        (edited(board={"game": "muppet-show"}), "faulty board"),
        (edited(setup={"seed": 1}), "set-up: 'players' is missing"),
        (edited(actions=[["spin", 1, 1], ["move", "red-1", "b1"]]), "at action 2"),
        (edited(actions=[["spin", None, None]]), "no such action"),
        (edited(actions=[["save", "other.json"]]), "no such action"),
    ],
    ids=range(16),
)
def test_a_bad_save_names_the_cause(tmp_path, text, message):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(mnb.SaveError, match=f"game.json .*{message}"):
        mnb.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    "change", [{"cave": 5}, {"targets": {"gobo": [1], "mokey": [1]}}, {"targets": {"gobo": [], "mokey": [1]}}]
)
def test_a_set_up_that_no_game_can_have_is_refused(change):
    save = json.loads(mnb.FraggleRock().to_json())
    with pytest.raises(mnb.SaveError, match="faulty set-up"):
        from_text(json.dumps(save | {"setup": save["setup"] | change}), "game.json")


def test_a_code_given_as_a_file_name_points_to_from_code():
    with pytest.raises(mnb.SaveError, match="from_code"):
        mnb.load(ROCK.code)


def test_a_save_that_windows_has_touched_opens(tmp_path):
    (tmp_path / "game.json").write_text(ROCK.to_json(), encoding="utf-8-sig", newline="\r\n")
    assert mnb.load(tmp_path / "game.json") == ROCK


@pytest.mark.parametrize(("call", "error"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_save_leaves_the_earlier_one_whole(tmp_path, monkeypatch, call, error):
    def fail(*_):
        raise OSError(error, os.strerror(error))

    SHOW.save(tmp_path / "game.json")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(mnb.SaveError, match=os.strerror(error)):
        ROCK.save(tmp_path / "game.json")
    assert mnb.load(tmp_path / "game.json") == SHOW
    assert [file.name for file in tmp_path.iterdir()] == ["game.json"]


def test_another_kind_of_game_cannot_replace_this_one():
    show = mnb.MuppetShow(seed=1)
    with pytest.raises(mnb.SaveError, match="game of Fraggle Rock"):
        show.replace_with(ROCK)
    assert show == mnb.MuppetShow(seed=1)


@pytest.mark.slow
@settings(max_examples=500)
@given(
    st.one_of(
        *(edited_text(game.to_json()) for game in GAMES),
        *(edited_text(game.code) for game in GAMES),
        *(edited_data(json.loads(game.to_json())).map(json.dumps) for game in GAMES),
    )
)
def test_a_fuzzed_save_or_code_opens_whole_or_gets_a_save_error(text):
    try:
        game = from_text(text, "game.json")
    except mnb.SaveError:
        return
    assert mnb.from_code(game.code) == game
