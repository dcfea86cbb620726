"""Games in the store: those that the release kept, and those of several kernels at once."""

import copy
import json
import os
import random
import shutil
from pathlib import Path

import pytest

import muppetnb as mnb
from muppetnb.engine.kept import LONGEST_TAKE_BACK, KeptGames, Recorder
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.boards import act

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-games"
EXPECTED = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))
"""What the released boards showed, in the order in which the games were played."""
KINDS = ("fraggle-rock", "muppet-show")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(RELEASED / "kept", tmp_path / ".muppetnb")
    for minute, game in enumerate(EXPECTED):
        os.utime(tmp_path / ".muppetnb" / game["file"], (0, 1_700_000_000 + 60 * minute))
    return tmp_path


def games_in(folder, kind="fraggle-rock", **options):
    return KeptGames(Store(Folder(folder), **options), kind)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("kind", KINDS)
def test_released_games_open_whole(folder, kind):
    expected = [game for game in reversed(EXPECTED) if f"/{kind}" in game["file"]]
    for kept, was in zip(games_in(folder, kind).all(), expected, strict=True):
        game, old = kept.open(), json.loads((folder / ".muppetnb" / was["file"]).read_text())
        assert (game.actions_done, game.actions_undone) == (was["actions"], was["undone"])
        assert (game.history[-1], game.winner, kept.winner) == (was["last"], was["winner"], was["winner"])
        assert game.bots == {player: bot.lower() for player, bot in old["bots"].items()}
        while game.can_redo:
            game.redo()
        assert all(game.to_data()[key] == old[key] for key in ("board", "setup", "actions"))


def test_bringing_them_in_changes_no_old_file_and_happens_once(folder):
    old = contents(folder)
    first = [games_in(folder, kind).all() for kind in KINDS]
    migrated = contents(folder)
    assert old.items() < migrated.items()
    assert [games_in(folder, kind).all() for kind in KINDS] == first
    assert contents(folder) == migrated


@pytest.mark.parametrize(
    ("notebook", "actions"), [("04-play-fraggle-rock.ipynb", 6), ("app.ipynb", 11), ("renamed.ipynb", 6)]
)
def test_a_notebook_is_offered_its_released_game_or_else_the_latest(folder, notebook, actions):
    assert games_in(folder, notebook=notebook).to_resume().done == actions


def test_a_released_game_that_is_played_on_is_still_one_game(folder):
    games = games_in(folder, notebook="app.ipynb")
    kept = games.to_resume()
    game = kept.open()
    recorder = Recorder(game, games.store)
    recorder.go_on_from(kept, game)
    act(game, random.Random(1))
    recorder.record()
    assert [kept.done for kept in games_in(folder).all()] == [12, 6, 9, 26, 52]


def test_a_damaged_released_game_is_named_and_the_others_open(folder):
    file = folder / ".muppetnb" / EXPECTED[0]["file"]
    file.write_text(file.read_text()[:50])
    games = games_in(folder)
    assert len(games.all()) == 4
    assert file.name in games.remarks[0]


def test_a_visitor_gets_none_of_them(folder):
    assert games_in(folder, person="ann", notebook="app.ipynb").all() == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_kernels_that_play_undo_and_crash_at_random_lose_no_line_of_play(tmp_path, seed):
    def start(notebook):
        games = games_in(tmp_path, "muppet-show", notebook=notebook)
        kept = rng.choice([None, *games.all()])
        game = kept.open() if kept else mnb.MuppetShow(seed=1)
        recorder = Recorder(game, games.store)
        if kept:
            recorder.go_on_from(kept, game)
        return game, recorder

    def actions(game):
        whole = copy.copy(game)
        while whole.can_redo:
            whole.redo()
        return whole.to_data()["actions"]

    rng = random.Random(seed)
    kernels = {notebook: start(notebook) for notebook in "abc"}
    for notebook in rng.choices("abc", k=40):
        if rng.random() < 0.2:
            kernels[notebook] = start(notebook)
        game, recorder = kernels[notebook]
        before = actions(game)
        for _ in range(min(game.actions_done, rng.choice([0, 0, 1, 9]))):
            game.undo()
            recorder.record()
        must_stay = before if game.actions_undone > LONGEST_TAKE_BACK else before[: game.actions_done]
        for _ in range(rng.randint(1, 5)):
            act(game, rng)
            recorder.record()

        games = games_in(tmp_path, "muppet-show", notebook=notebook)
        assert games.last_open().open() == game
        lines = [[acted.action for acted in kept.line] for kept in games.all()]
        for line in filter(None, (must_stay, actions(game))):
            assert line in [other[: len(line)] for other in lines]
        assert all(lines.count(line) == 1 for line in lines)
