"""No lost work: a game on a board is kept beside its notebook."""

import errno
import os

import pytest

import muppetnb as mnb
from muppetnb.game.keeping import GAMES_KEPT
from tests.boards import play_out
from tests.widgets.driving import find, press, words


@pytest.fixture
def in_notebook(tmp_path, monkeypatch):
    def enter(name):
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / name))

    enter("play.ipynb")
    return enter


def played(seed, **options):
    table = mnb.play(mnb.FraggleRock(seed=seed, first="gobo"), **options)
    press(table, "Roll both")
    return table


def test_a_game_in_progress_is_offered_and_resumes_with_its_bots_on_a_click(in_notebook):
    lost = played(1, bots={"mokey": "greedy"}).game
    table = mnb.play(mnb.FraggleRock(seed=2))
    assert table.game == mnb.FraggleRock(seed=2)
    press(table, "Resume")
    assert (table.game, table.seats.bots) == (lost, {"mokey": "greedy"})
    table.game.arrange(cave=1)
    assert [mnb.load(file) for file in table.keeper.shelf.files()] == [table.game]


def test_playing_another_game_does_not_overwrite_the_unresumed_one(in_notebook):
    first, table = played(1).game, played(2)
    press(table, "Load")
    find(table, "File").index = len(find(table, "File").options) - 1
    press(table, "Open the file", "Yes, leave it")
    assert table.game == first


def test_two_notebooks_in_one_folder_keep_their_own_games(in_notebook):
    games = {}
    for seed, name in enumerate(["ann.ipynb", "ben.ipynb"]):
        in_notebook(name)
        games[name] = played(seed).game
    for name, game in games.items():
        in_notebook(name)
        table = mnb.play(mnb.FraggleRock())
        press(table, "Resume")
        assert table.game == game


def test_a_finished_game_or_the_other_game_is_not_offered(in_notebook):
    table = played(1)
    assert "Carry on" not in words(mnb.play(mnb.MuppetShow()))
    play_out(table.game)
    assert "Carry on" not in words(mnb.play(mnb.FraggleRock()))


def test_only_the_most_recent_games_are_kept(in_notebook):
    table = played(0)
    for seed in range(GAMES_KEPT + 3):
        table.game.replace_with(mnb.FraggleRock(seed=seed))
        table.game.roll()
    assert len(table.keeper.shelf.files()) == GAMES_KEPT


def test_where_nothing_can_be_kept_the_widget_says_so_and_offers_the_code(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    table = played(1)
    assert "Nothing is saved by itself here" in words(table)
    press(table, "Save")
    assert table.game.code in words(table)


@pytest.mark.parametrize(("call", "error"), [("fsync", errno.ENOSPC), ("mkdir", errno.EROFS)])
def test_a_full_disk_or_read_only_folder_leaves_the_save_and_the_game_whole(
    in_notebook, monkeypatch, call, error
):
    def fail(*_):
        raise OSError(error, os.strerror(error))

    if call == "mkdir":
        monkeypatch.setattr(os, call, fail)
    table = played(1)
    saved = {file: file.read_bytes() for file in table.keeper.shelf.files()}
    monkeypatch.setattr(os, call, fail)
    table.game.arrange(cave=1)
    assert os.strerror(error) in table.keeper.note.text
    assert "copy its code" in table.keeper.note.text
    assert {file: file.read_bytes() for file in table.keeper.shelf.files()} == saved
    assert table.game.cave == 1


def test_a_damaged_kept_game_is_reported_and_left_alone(in_notebook):
    [file] = played(1).keeper.shelf.files()
    file.write_text(file.read_text()[:50])
    assert "can&#x27;t be resumed" in words(mnb.play(mnb.FraggleRock()))
    assert file.exists()


def test_all_boards_of_a_game_keep_it_in_one_file(in_notebook):
    table = played(1)
    others = [mnb.play(table.game) for _ in range(3)]
    table.game.arrange(cave=1)
    assert [mnb.load(file) for file in others[0].keeper.shelf.files()] == [table.game]


def test_moves_that_were_undone_can_be_redone_after_a_restart(in_notebook):
    lost = played(1)
    whole = lost.game.history
    press(lost, "Undo")
    table = mnb.play(mnb.FraggleRock())
    press(table, "History", "Resume", "Redo")
    assert table.game.history == whole


def test_the_offer_skips_a_game_of_bots_and_warns_of_another_board(in_notebook):
    mine = played(1).game
    bots_only = mnb.play(mnb.FraggleRock(1), {"gobo": "greedy"})
    press(bots_only, "Let the bot play Gobo now")
    table = mnb.play(mnb.FraggleRock(board=mine.board.with_rules(succeeds=[2])))
    assert "(Gobo and Mokey, 1 action)? It has another board" in words(table)
