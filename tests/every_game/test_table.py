"""The live board."""

import asyncio
import random
from html import unescape

import pytest

import muppetnb as mnb
from muppetnb.engine import art, definition_of
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.strategy.bots import bot_names, usual_bot
from muppetnb.widgets.play.pages import pages_of
from tests.boards import act
from tests.every_game.playing import after_actions, finished
from tests.widgets.driving import (
    choices,
    click_at,
    copied,
    downloaded,
    fill,
    open_widgets,
    press,
    upload,
    words,
)
from tests.widgets.test_rows_button import table_from


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_buttons_alone_play_it_and_undo_takes_back_one_click(kind):
    game, rng = kind(seed=1), random.Random(1)
    table = mnb.play(game)
    while game.actions_done < 20:
        before = game.steps
        press(table, rng.choice(choices(table)))
        assert table.notice.text == ""
        if (after := game.steps) != before:
            assert game.history[-1] in unescape(words(table))
            press(table, "Undo")
            assert game.steps == before
            press(table, "Redo")
            assert game.steps == after


def test_the_dice_in_the_picture_can_be_clicked_and_a_click_elsewhere_says_why_not(kind):
    table = mnb.play(kind(seed=1))
    click_at(table, 300, 200)
    assert (table.game.actions_done, bool(table.notice.text)) == (0, True)
    box, *_ = definition_of(kind.board_kind).art.controls.values()
    click_at(table, box.x + box.width / 2, box.y + box.height / 2)
    assert (table.game.actions_done, table.notice.text) == (1, "")


def test_two_boards_follow_moves_from_code(kind):
    game = kind(seed=1)
    tables = [mnb.play(game), mnb.play(game, tools=False)]
    for _ in range(5):
        act(game, random.Random(1))
    for table in tables:
        assert table.view.canvas.picture == art.picture(game.state, game.recent_transitions, table.marks())
        assert f"{game.turn.title()} to {game.phase}" in words(table)


@pytest.mark.slow
def test_every_page_opens_from_the_start_of_a_game_to_its_end(kind):
    whole = finished(kind(seed=1))
    for done in (whole.actions_done, 2, 1, 0):
        while whole.actions_done > done:
            whole.undo()
        table = mnb.play(mnb.from_code(whole.code))
        for page in pages_of(whole):
            press(table, page.title)
            assert table.notice.text == ""
        table.close()


def test_the_history_the_position_and_the_odds_can_be_read(kind):
    game = after_actions(kind(seed=1), 2)
    table = mnb.play(game, page="History")
    assert f"1. {game.history[1]}" in words(table)
    assert list(table_from(table, "actions").words) == list(game.history[1:])
    press(table, "In words")
    assert game.words.standing(game.state)[0] in unescape(words(table))
    press(table, "Odds", mnb.odds(game).public.lines[0].label)
    assert "Tried 1,000 times" in words(table)


def test_the_coach_has_a_hint(kind):
    game = kind(seed=1)
    while not game.state.options:
        game.take_chance()
    table = mnb.play(game, page="Coach", open_hands=True)
    before = words(table)
    press(table, "Hint")
    assert (words(table) != before, table.notice.text) == (True, "")


def test_a_new_game_can_seat_more_players_and_any_bot(kind):
    game = kind(seed=1)
    table, bot = mnb.play(game, page="New game"), bot_names(game.board)[-1]
    third = next(player for player in kind(3).players if player not in game.players)
    first = game.players[0]
    fill(table, **{game.words.player(third): f"{bot} bot"}, Who_starts=game.words.player(first), Seed="7")
    press(table, "Start")
    assert (len(game.players), game.turn, game.seed, game.bots) == (3, first, 7, {third: bot})


@pytest.mark.slow
def test_a_file_a_code_and_a_download_each_bring_the_game_back(kind):
    game = after_actions(kind(seed=1), 5)
    saving = mnb.play(game, page="Save")
    fill(saving, File="mine")
    press(saving, "Save the file")
    by_file, by_code, by_upload = (mnb.play(kind(), page="Load", keep=False) for _ in range(3))
    press(by_file, "Open the file")
    fill(by_code, Code=copied(saving, "Copy the code"))
    press(by_code, "Open the code")
    upload(by_upload, "Upload a game", dict([downloaded(saving, "Download the game")]))
    assert by_file.game == by_code.game == by_upload.game == game


def test_a_game_resumes_with_its_bots_after_a_restart(kind, tmp_path):
    Store.use(Store(Folder(tmp_path), notebook="play.ipynb"))
    lost = kind(seed=1)
    bots = {lost.players[1]: usual_bot(lost.board)}
    mnb.play(lost, bots)
    after_actions(lost, 7)
    Store.use(Store(Folder(tmp_path), notebook="play.ipynb"))
    table = mnb.play(kind())
    press(table, "Resume")
    assert (table.game, table.game.bots) == (lost, bots)


def test_a_bot_takes_its_turn_and_undo_goes_back_to_the_persons_last_action(kind):
    async def play():
        person, other = kind().players
        game = kind(seed=1, first=person)
        table = mnb.play(game, {other: usual_bot(game.board)}, animate=False)
        table.pace = 0
        while game.turn == person:
            before = game.steps
            game.choose(game.state.options[-1]) if game.state.options else game.take_chance()
        async with asyncio.timeout(60):
            while game.turn != person:
                await asyncio.sleep(0.001)
        after = game.steps
        press(table, "Undo")
        await asyncio.sleep(0.02)
        assert game.steps == before
        press(table, "Redo")
        assert game.steps == after

    asyncio.run(play())


def test_closing_releases_every_observer_and_widget(kind):
    game, before = kind(), open_widgets()
    table = mnb.play(game)
    for page in pages_of(game):
        press(table, page.title)
    table.close()
    assert game._trait_notifiers["state"]["change"] == []
    assert open_widgets() <= before
