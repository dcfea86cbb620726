"""No lost work: a game on a board is kept in its notebook's folder."""

import copy
import errno
import os
import random
from unittest import mock

import pytest

import muppetnb as mnb
from muppetnb.engine.kept import KeptGames
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.boards import act, play_out
from tests.widgets.driving import copied, fill, find, press, words


@pytest.fixture(autouse=True)
def restart(tmp_path):
    """A new kernel, for a notebook in the test's folder."""

    def start(notebook="play.ipynb"):
        Store.use(Store(Folder(tmp_path), notebook=notebook))

    start()
    return start


@pytest.fixture
def kept(tmp_path):
    """The games on disk, as a new kernel finds them."""
    return lambda: [game.open() for game in KeptGames(Store(Folder(tmp_path)), "fraggle-rock").all()]


def played(seed, actions=0, **options):
    table = mnb.play(mnb.FraggleRock(seed=seed, first="gobo"), **options)
    press(table, "Roll both")
    play_on(table, actions)
    return table


def play_on(table, actions, seed=0):
    rng = random.Random(seed)
    for _ in range(actions):
        act(table.game, rng)


def resumed(**options):
    table = mnb.play(mnb.FraggleRock(**options))
    press(table, "Resume")
    return table


def test_a_game_in_progress_is_offered_and_resumes_with_its_bots_on_a_click(restart, kept):
    lost = played(10**29, bots={"mokey": "greedy"}).game
    restart()
    table = mnb.play(mnb.FraggleRock(seed=2))
    assert table.game == mnb.FraggleRock(seed=2)
    press(table, "Resume")
    assert (table.game, table.seats.bots) == (lost, {"mokey": "greedy"})
    table.game.arrange(cave=1)
    assert kept() == [table.game]


@pytest.mark.parametrize("actions", [0, 3])
@pytest.mark.parametrize("button", ["Only change the bots", "Start"])
def test_bots_are_kept_before_the_next_move(restart, button, actions):
    table = mnb.play(mnb.FraggleRock(seed=1), page="New game")
    play_on(table, actions)
    fill(table, Mokey="expert bot")
    press(table, button, *["Yes, leave it"] * (button == "Start" and actions > 0))
    restart()
    again = resumed(seed=1)
    assert (again.game, again.seats.bots) == (table.game, {"mokey": "expert"})


def test_playing_another_game_does_not_overwrite_the_unresumed_one():
    first, table = played(1).game, played(2)
    press(table, "Load", "Open the game")
    assert "It stays under Load" in words(table)
    second = copy.copy(table.game)
    press(table, "Yes, leave it")
    assert table.game == first
    press(table, "Load", "Open the game", "Yes, leave it")
    assert table.game == second


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2], ids=["same deal", "another"])
def test_a_stray_click_does_not_lose_the_way_back(restart, seed):
    long = played(1, 30).game
    for _ in range(2):
        restart()
        table = played(seed)
        assert "31 actions" in words(table)
    press(table, "Resume")
    assert table.game == long


@pytest.mark.slow
@pytest.mark.parametrize("answer", [lambda table: press(table, "No"), lambda table: play_on(table, 12)])
def test_saying_no_or_playing_on_makes_the_new_game_the_last(restart, answer):
    played(1, 30)
    restart()
    table = played(2)
    answer(table)
    assert "Carry on" not in words(table)
    restart()
    assert resumed().game == table.game


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [(1, 2), (1, 1)])
def test_two_notebooks_in_one_folder_come_back_to_their_own_games(restart, seeds):
    games = {}
    for number, name in enumerate(["ann.ipynb", "ben.ipynb"]):
        restart(name)
        table = played(seeds[number])
        play_on(table, 14, seed=number)
        games[name] = table.game
    for name, game in games.items():
        restart(name)
        assert resumed().game == game


@pytest.mark.slow
def test_two_kernels_that_go_on_from_one_game_make_two_games(restart, kept):
    ann = played(1, 10)
    restart("ben.ipynb")
    ben = resumed()
    play_on(ben, 39, seed=1)
    assert kept() == [ben.game]
    ann.game.arrange(cave=1)
    ben.game.arrange(cave=2)
    assert sorted(game.actions_done for game in kept()) == [12, 51]
    for name, table in [("play.ipynb", ann), ("ben.ipynb", ben)]:
        restart(name)
        assert resumed().game == table.game


def test_a_renamed_notebook_in_a_renamed_folder_loses_nothing(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    monkeypatch.chdir(tmp_path / "old")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "old" / "one.ipynb"))
    monkeypatch.delenv("MUPPETNB_KEEP_NOTHING", raising=False)
    Store.use(None)
    table = played(1, 5)
    (tmp_path / "old").rename(tmp_path / "new")
    play_on(table, 5)
    press(table, "Save", "Save the file")
    assert [folder.name for folder in tmp_path.iterdir()] == ["new"]
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "new" / "two.ipynb"))
    Store.use(None)
    assert resumed().game == table.game == mnb.load("fraggle-rock.json")


@pytest.mark.slow
def test_a_long_way_back_makes_a_second_game_and_take_backs_do_not(restart, kept):
    table = played(1, 20)
    for cave in range(5):
        press(table, "Undo")
        table.game.arrange(cave=cave)
    assert kept() == [table.game]
    long = copy.copy(table.game)
    press(table, *["Undo"] * 12)
    table.game.arrange(cave=1)
    assert kept() == [table.game, long]
    restart()
    assert resumed().game == table.game


@pytest.mark.slow
def test_a_win_that_is_taken_back_is_still_kept(kept):
    table = played(1)
    won = copy.copy(play_out(table.game))
    press(table, "Undo")
    table.game.arrange(cave=1)
    assert kept() == [table.game, won]


@pytest.mark.slow
def test_a_finished_game_or_the_other_game_is_not_offered():
    table = played(1)
    assert "Carry on" not in words(mnb.play(mnb.MuppetShow()))
    play_out(table.game)
    assert "Carry on" not in words(mnb.play(mnb.FraggleRock()))


@pytest.mark.slow
def test_carry_on_goes_back_to_the_last_game_without_asking(restart):
    fresh = mnb.play(mnb.FraggleRock(seed=1), {"mokey": "greedy"}, carry_on=True)
    assert fresh.game == mnb.FraggleRock(seed=1)
    for go_on in (lambda game: game.roll(), play_out):
        go_on(fresh.game)
        restart()
        table = mnb.play(mnb.FraggleRock(), carry_on=True)
        assert (table.game, table.seats.bots) == (fresh.game, {"mokey": "greedy"})
        assert "Carry on" not in words(table)
        fresh = table


@pytest.mark.slow
def test_no_game_is_ever_deleted_and_all_can_be_told_apart(kept):
    table = played(0, 9)
    oldest = copy.copy(table.game)
    for seed in range(1, 31):
        table.game.replace_with(mnb.FraggleRock(seed=seed))
        table.game.roll()
    assert (len(kept()), kept()[-1]) == (31, oldest)
    press(table, "Load")
    menu = find(table, "Game")
    assert len(set(menu.options)) == 30
    menu.index = 29
    assert oldest.history[-1] in words(table)


def test_opening_a_save_again_and_again_keeps_one_game(kept):
    saved = play_out(mnb.FraggleRock(seed=1))
    table = mnb.play(mnb.FraggleRock())
    for _ in range(3):
        press(table, "Load")
        fill(table, Code=saved.code)
        press(table, "Open the code")
    assert kept() == [saved]


def test_where_nothing_can_be_kept_the_widget_says_so_and_offers_the_code():
    Store.use(Store(None))
    table = played(1)
    assert "Nothing is saved by itself here" in words(table)
    press(table, "Save")
    assert copied(table, "Copy the code") == table.game.code


@pytest.mark.parametrize(("call", "error"), [("fsync", errno.ENOSPC), ("mkdir", errno.EROFS)])
def test_a_full_disk_or_read_only_folder_is_told_and_made_good_later(monkeypatch, kept, call, error):
    def fail(*_):
        raise OSError(error, os.strerror(error))

    with monkeypatch.context() as broken:
        broken.setattr(os, call, fail)
        table = played(1, 3)
        assert os.strerror(error) in table.autosave.note.text
        assert "copy its code" in table.autosave.note.text
    table.game.arrange(cave=1)
    assert (table.autosave.note.text, kept()) == ("", [table.game])


def test_the_warning_goes_once_a_retry_has_saved_the_game(monkeypatch, kept):
    timers = []
    monkeypatch.setattr("muppetnb.widgets.panel.later", lambda _, callback: timers.append(callback))
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left")):
        table = played(1, 3)
    assert "No space left" in table.autosave.note.text
    table.autosave._recorder.journal.save()  # as its timer does
    for callback in list(timers):
        callback()
    assert (table.autosave.note.text, kept()) == ("", [table.game])


@pytest.mark.parametrize(("line", "actions"), [(0, []), (6, [4])])
def test_a_damaged_game_is_reported_and_left_alone(tmp_path, restart, kept, line, actions):
    played(1, 9)
    [file] = tmp_path.glob(".muppetnb/*/*/fraggle-rock/*/*.jsonl")
    lines = file.read_text().splitlines(keepends=True)
    lines[line] = lines[line][20:]
    file.write_text("".join(lines))
    restart()
    assert "is damaged" in words(mnb.play(mnb.FraggleRock()))
    assert [game.actions_done for game in kept()] == actions
    assert file.read_text() == "".join(lines)


@pytest.mark.slow
def test_all_boards_of_a_game_keep_it_once(kept):
    table = played(1)
    others = [mnb.play(table.game) for _ in range(3)]
    table.game.arrange(cave=1)
    assert kept() == [table.game]
    assert "Carry on" not in words(others[0])


def test_moves_that_were_undone_can_be_redone_after_a_restart(restart):
    lost = played(1)
    whole = lost.game.history
    press(lost, "Undo")
    restart()
    table = mnb.play(mnb.FraggleRock())
    press(table, "History", "Resume", "Redo")
    assert table.game.history == whole


def test_the_offer_skips_a_game_of_bots_and_warns_of_another_board():
    mine = played(1).game
    bots_only = mnb.play(mnb.FraggleRock(1), {"gobo": "greedy"})
    press(bots_only, "No", "Let the bot play Gobo now")
    table = mnb.play(mnb.FraggleRock(board=mine.board.with_rules(succeeds=[2])))
    assert "Gobo and Mokey, 1 action. It has another board" in words(table)


def test_bots_given_with_carry_on_play_in_the_resumed_game(restart):
    table = mnb.play(mnb.FraggleRock(seed=1, first="gobo"), {"mokey": "greedy"})
    press(table, "Roll green")
    restart()
    again = mnb.play(mnb.FraggleRock(seed=3), {"mokey": "random"}, carry_on=True)
    assert (again.game, again.seats.bots) == (table.game, {"mokey": "random"})
