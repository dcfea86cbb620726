"""New game, save, load, and the coach."""

import re

import ipywidgets
import pytest

import muppetnb as mnb
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.strategy.turn_odds.table import chances_html
from muppetnb.widgets.parts import TextBox
from tests.boards import play_out, rock_board
from tests.widgets.driving import copied, downloaded, fill, find, on_show, peek_at_cards, press, upload, words


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def under_way():
    rock = mnb.FraggleRock(seed=1)
    rock.roll(green=2)
    return rock


def test_a_new_game_has_the_chosen_settings_and_is_still_the_notebooks_game():
    rock = mnb.FraggleRock()
    table = mnb.play(rock, page="New game")
    fill(table, Gobo="not playing", Red="greedy bot", Who_starts="Mokey", Cards_each=1, Seed=" 7 ")
    press(table, "Start")
    assert rock == mnb.FraggleRock(["mokey", "red"], first="mokey", targets=1, seed=7)
    assert table.seats.bots == {"red": "greedy"}


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"Seed": "seven"}, "whole number"),
        ({"Red": "not playing"}, "2 to 4"),
        ({"Who_starts": "Blue"}, "not one of"),
    ],
)
def test_bad_settings_say_why(settings, reason):
    table = mnb.play(mnb.MuppetShow(seed=1), page="New game")
    fill(table, **settings)
    press(table, "Start")
    assert reason in table.notice.text
    assert table.game == mnb.MuppetShow(seed=1)


@pytest.mark.parametrize(("page", "go"), [("New game", "Start"), ("Load", "Open the code")])
def test_a_game_in_progress_is_not_thrown_away_unasked(page, go):
    table = mnb.play(under_way(), page=page)
    if page == "Load":
        fill(table, Code=mnb.FraggleRock().code)
    press(table, go)
    assert "Leave it?" in words(table)
    press(table, "No")
    assert table.game == under_way()
    press(table, go, "Yes, leave it")
    assert len(table.game.history) == 1


def test_saving_asks_before_it_replaces_a_file_and_loading_brings_it_back():
    mnb.FraggleRock(seed=9).save("mine.json")
    table = mnb.play(under_way(), page="Save")
    assert copied(table, "Copy the code") == under_way().code
    assert downloaded(table, "Download the game") == ("fraggle-rock.json", under_way().to_json().encode())
    fill(table, File="mine")
    press(table, "Save the file")
    assert mnb.load("mine.json").seed == 9
    press(table, "Yes, replace it")
    other = mnb.play(mnb.FraggleRock(), page="Load")
    press(other, "Open the file")
    assert other.game == under_way()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, "plain name") for name in ("../out", "", ".hidden", "who?", "a\0b")),
        *((name, "Windows allows no") for name in ("con", "NUL.json", "com1.old", "aux .json")),
        ("x" * 300, "can't be saved"),
    ],
)
def test_a_save_that_fails_or_would_leave_the_folder_says_so(name, reason):
    table = mnb.play(under_way(), page="Save")
    fill(table, File=name)
    press(table, "Save the file")
    assert reason in table.notice.text


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (mnb.MuppetShow().to_json().encode(), "game of The Muppet Show"),
        (mnb.FraggleRock().to_json()[:99].encode(), "cut off"),
        (b"\x89PNG", "not UTF-8"),
    ],
    ids=["other game", "cut off", "picture"],
)
def test_a_bad_upload_leaves_the_game(content, reason):
    table = mnb.play(under_way(), page="Load")
    upload(table, "Upload a game", {"game.json": content})
    assert reason in table.notice.text
    assert table.game == under_way()


def test_a_loaded_game_brings_its_own_board():
    tiny = mnb.FraggleRock(1, board=rock_board("P 1 2 R W"))
    table = mnb.play(mnb.FraggleRock(), page="Load")
    upload(table, "Upload a game", {"tiny.json": tiny.to_json().encode()})
    assert table.view.canvas.picture == mnb.play(tiny).view.picture()


def test_the_history_and_the_position_can_be_read():
    table = mnb.play(under_way(), page="History")
    assert f"1. {table.game.history[1]}" in words(table)
    press(table, "In words")
    assert "Gobo on a6" in words(table)
    assert "well p4" in words(table)


def test_the_odds_follow_the_game():
    rock = mnb.FraggleRock(1)
    table = mnb.play(rock, open_hands=True, page="Odds")
    for cave in (3, 4):
        rock.arrange(cave=cave)
        assert all(chances_html(line) in words(table) for line in mnb.odds(rock))


def test_a_hint_shows_the_best_route_until_the_game_moves_on():
    rock = under_way()
    table = mnb.play(rock, page="Coach")
    press(table, "Hint")
    assert table.marks().route == mnb.best_play(rock).move.path
    assert "ignores any rivals" in words(table)
    rock.move(rock.moves[0])
    assert table.marks().route == ()
    assert "should" not in words(table)


def test_a_muppet_hint_is_the_experts_move():
    show = mnb.MuppetShow(seed=1)
    show.spin(1, 1)
    table = mnb.play(show, page="Coach")
    press(table, "Hint")
    assert table.marks().route == mnb.bot_move(show, "expert").path


def test_the_maps_show_best_play_and_give_away_no_other_hand():
    rock = mnb.FraggleRock(first="gobo")
    rock.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    table = mnb.play(rock, page="Coach")
    labels = {}
    for name in ("turns still needed", "one die or both?"):
        fill(table, Map=name)
        labels[name] = {space: label for space, _, label in table.marks().tints}["c6"]
    assert labels == {"turns still needed": "1.9", "one die or both?": "G"}
    rock.roll(green="turn")
    assert table.marks().tints == ()


def test_a_board_that_cannot_be_finished_gets_a_message_and_is_still_drawn():
    board = rock_board("P 1 2 W x R", garden='[["x"]]')
    table = mnb.play(mnb.FraggleRock(1, board=board), open_hands=True, page="Coach")
    fill(table, Map="turns still needed")
    assert "sure of ever finishing" in table.notice.text
    press(table, "Roll green")
    assert table.view.canvas.picture == table.view.picture()


def test_a_finished_game_can_be_reviewed():
    rock = play_out(mnb.FraggleRock(seed=1))
    table = mnb.play(rock)
    assert f"{rock.winner.title()} has won!" in words(table)
    press(table, "Luck or skill?")
    assert mnb.review(rock).html() in words(table)


def test_the_review_cites_the_lines_that_history_shows():
    rock = mnb.FraggleRock(1)
    rock.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    rock.roll(green=2, red=1)
    rock.move("a6")
    table = mnb.play(rock, page="Coach")
    [line] = re.findall(r"History line (\d+), on c6: choosing to roll both dice", words(table))
    press(table, "History")
    assert f"<li>{line}. Gobo rolled both dice" in words(table)


@pytest.mark.parametrize("page", ["New game", "Real dice", "Save"])
def test_no_click_can_overtake_typing(page):
    boxes = [box for box in on_show(mnb.play(under_way(), page=page)) if isinstance(box, ipywidgets.Text)]
    assert {type(box) for box in boxes} == {TextBox}


def test_a_loaded_game_has_neither_the_last_ones_bots_nor_its_cards_face_up():
    table = mnb.play(mnb.FraggleRock(3, first="gobo"), {"mokey": "greedy"})
    peek_at_cards(table)
    press(table, "Load")
    fill(table, Code=mnb.FraggleRock(first="gobo").code)
    press(table, "Open the code")
    assert (table.seats.bots, table.marks().hands) == ({}, set())


def test_changing_a_setting_withdraws_the_question_about_the_old_ones():
    table = mnb.play(under_way(), page="New game")
    press(table, "Start")
    fill(table, Wembley="a person")
    assert "Leave it?" not in words(table)


def test_load_lists_only_saves_of_this_game_and_save_replaces_nothing_else(tmp_path):
    under_way().save("GAME.JSON")
    mnb.MuppetShow().save("show.json")
    others = {"hand-in.json": b'{"muppetnb": "work"}', "list.json": b"[1]", "photo.json": b"\x89PNG"}
    for name, content in others.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder.json").mkdir()
    table = mnb.play(mnb.FraggleRock(), page="Load")
    assert find(table, "File").options == ("GAME.JSON",)
    press(table, "Save")
    for name in [*others, "folder"]:
        fill(table, File=name)
        press(table, "Save the file")
        assert ("is not a saved game" in table.notice.text, "Replace it?" in words(table)) == (True, False)
    assert {name: (tmp_path / name).read_bytes() for name in others} == others


def test_replace_it_is_about_the_file_as_it_is_named_and_as_it_is_now(tmp_path):
    mnb.FraggleRock(seed=9).save("one.json")
    table = mnb.play(under_way(), page="Save")
    fill(table, File="one")
    press(table, "Save the file")
    fill(table, File="two")
    assert "Replace it?" not in words(table)
    fill(table, File="one")
    press(table, "Save the file")
    (tmp_path / "one.json").write_text("{}")
    press(table, "Yes, replace it")
    assert (tmp_path / "one.json").read_text() == "{}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "change_of_mind",
    [
        lambda table: fill(table, File="two.json"),
        lambda table: fill(table, Code="MNB"),
        lambda table: press(table, "Open the code"),
        lambda table: press(table, "Upload a game"),
        lambda table: upload(table, "Upload a game", {"bad.json": b"{"}),
    ],
)
def test_leave_it_never_opens_an_earlier_choice(change_of_mind):
    for name in ("one.json", "two.json"):
        mnb.FraggleRock().save(name)
    table = mnb.play(under_way(), page="Load")
    press(table, "Open the file")
    assert "Leave it?" in words(table)
    change_of_mind(table)
    assert "Leave it?" not in words(table)


def test_a_visitor_has_their_own_games_and_no_files(tmp_path):
    under_way().save("teachers.json")
    for person, players in [("own", 1), ("ben", 3), ("ann", 2)]:
        Store.use(Store(Folder(tmp_path), person))
        mnb.play(mnb.FraggleRock(players)).game.roll()
    table = mnb.play(mnb.FraggleRock())
    for page in ("Save", "Load"):
        press(table, page)
        labels = " ".join(getattr(widget, "description", "") for widget in on_show(table))
        assert not re.search("file|notebook|binder", f"{labels} {words(table)}", re.IGNORECASE)
    [game] = find(table, "Game").options
    assert game.endswith(": Gobo and Mokey, 1 action")


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        (mnb.MuppetShow(first="red"), {"Act": "1", "Scene": "1"}),
        (mnb.FraggleRock(first="gobo"), {"Green": "2"}),
    ],
    ids=["spin", "roll"],
)
def test_real_dice_are_refused_on_a_bots_turn(game, typed):
    table = mnb.play(game, {game.turn: "greedy"}, page="Real dice")
    fill(table, **typed)
    press(table, "Use these")
    assert ("bot's turn" in table.notice.text, game.actions_done) == (True, 0)


def test_a_letter_typed_as_an_act_is_answered_in_the_shows_own_words():
    table = mnb.play(mnb.MuppetShow(), page="Real dice")
    fill(table, Act="t", Scene="1")
    press(table, "Use these")
    assert "The Act spinner can't show 't'." in table.notice.text


@pytest.mark.parametrize("change", [{"Blue": "greedy bot"}, {"Blue": "a person"}, {"Red": "not playing"}])
def test_only_changing_the_bots_lets_nobody_join_or_leave(change):
    table = mnb.play(mnb.MuppetShow(), {"red": "random"}, page="New game")
    fill(table, Yellow="expert bot", **change)
    press(table, "Only change the bots")
    assert f"{next(iter(change))} can't join or leave" in table.notice.text
    assert table.seats.bots == {"red": "random"}


def test_a_bug_in_the_coachs_map_is_not_taken_for_a_reason(monkeypatch, panel_bugs):
    table = mnb.play(mnb.FraggleRock(1), page="Coach")
    monkeypatch.setattr("muppetnb.games.fraggle_rock.widgets.coach.turns_tints", lambda turns: max([]))
    fill(table, Map="turns still needed")
    assert "ValueError" in table.error.text
    panel_bugs.clear()
