"""Call it, worked as a player would."""

import random
import re
from unittest import mock

import pytest

import muppetnb as mnb
from examples.pig import Pig
from muppetnb.engine import art
from muppetnb.engine.loading import from_text
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.play.pages import pages_of
from tests.boards import homeward_move, play_out
from tests.widgets.driving import choices, click_at, fill, find, peek_at_cards, press, words
from tests.widgets.test_hidden_cards import all_of, positions


def near_the_well(**options):
    rock = mnb.FraggleRock(players=1, seed=1)
    rock.arrange({"gobo": "r2"}, todo={"gobo": []}, cave=4, garden=0)
    return mnb.play(rock, **{"call_it": True} | options)


def play_on(table, answer="30%", actions=2000):
    """The questions that were asked, each with who got it."""
    game, asked = table.game, []
    while not game.winner and game.actions_done < actions:
        if game.moves:
            game.move(homeward_move(game))
            continue
        press(table, choices(table)[-(getattr(game.state, "pot", 0) >= 20)])
        if table.caller.question:
            asked.append((game.turn, table.caller.question))
            press(table, answer)
    return asked


@pytest.mark.parametrize(
    ("button", "lead", "column"),
    [("Roll green", "the green die", "green"), ("Roll both", "both dice", "both")],
)
def test_the_question_fits_the_dice_and_one_tap_answers_and_rolls(button, lead, column):
    table = near_the_well()
    line, before = mnb.odds(table.game)["win"], table.game.actions_done
    press(table, button)
    assert table.caller.question == line.question(column)
    assert (lead in words(table), table.game.actions_done) == (True, before)
    assert str(line[column]) not in str(all_of(table))
    press(table, "90%")
    assert table.game.actions_done == before + 1
    assert len(table.game.last_step.record) == {"green": 2, "both": 3}[column]
    assert f"{round(90 - 100 * line[column])} points too high" in words(table)
    assert f"<b>{line[column]}" in words(table)
    assert "odds-grid" in words(table)


@pytest.mark.slow
def test_a_click_on_the_drawn_clapboard_asks_too_and_the_verdict_tells_what_happened():
    told = set()
    for seed in range(25):
        table = mnb.play(mnb.MuppetShow(seed=seed), call_it=True, tools=False)
        box = table.definition.art.controls["spin"]
        assert art.control_at(table.game.board, box.x + 5, box.y + 5)
        click_at(table, box.x + 5, box.y + 5)
        [line] = [line for line in mnb.odds(table.game) if line.question() == table.caller.question]
        press(table, "Skip")
        happened = table.game.last_step.transition.outcome in [case.outcome for case in line.cases["spin"]]
        assert ("This time it happened." in words(table)) == happened
        told.add(happened)
    assert told == {True, False}


def test_a_jump_that_is_rolled_again_is_called_once():
    table = near_the_well()
    table.game.roll(green=4)
    table.game.move(table.game.board.well)
    table.picker.game.face = lambda given, *_: given or "turn"
    press(table, "Jump!", "40%")
    assert "spot on" in words(table)
    assert "not decided yet" in words(table)
    press(table, "Jump!")
    assert not table.caller.question
    table.game.jump(2)
    assert "This time it happened." in words(table)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock, Pig])
def test_a_whole_game_asks_everybody_varied_questions_and_ends_in_a_chart(kind):
    table = mnb.play(kind(seed=2), call_it=True)
    asked = play_on(table)
    for player in table.game.players:
        calls = [call for call in table.caller._book.calls if call.player == player]
        assert len(calls) == sum(who == player for who, _ in asked) >= 3
        assert len({call.line for call in calls}) >= 2
        assert all(0 < call.chance < 1 for call in calls)
        miss = round(sum(abs(30 - 100 * call.chance) for call in calls) / len(calls))
        name = table.game.words.player(player)
        assert f"<b>{name}</b>: {miss} points off on average in {len(calls)} calls" in words(table)
    assert words(table).count("<svg") == 2


def test_it_is_off_until_it_is_ticked_and_unticking_drops_the_question():
    table = mnb.play(mnb.MuppetShow(seed=1))
    assert play_on(table, actions=4) == []
    fill(table, Call_it=True)
    press(table, "Spin the clapboard")
    fill(table, Call_it=False)
    assert choices(table) == ["Spin the clapboard"]


def test_bots_and_real_dice_are_not_asked():
    table = mnb.play(mnb.MuppetShow(seed=1, first="red"), {"red": "greedy"}, call_it=True)
    press(table, "Let the bot play Red now", "Let the bot play Red now", "Real dice")
    fill(table, Act="1", Scene="1")
    press(table, "Use these")
    assert (table.game.actions_done, table.caller._book.calls) == (3, [])


def test_no_page_has_the_answer_before_the_call():
    table = near_the_well(call_it=False, page="Odds")
    press(table, "Coach", "Hint")
    assert "1/5" in str(all_of(table))
    fill(table, Call_it=True)
    for page in pages_of(table.game):
        table.open_page(page)
        assert not re.search(r"\d/\d|\d%", re.sub("<style>.*?</style>", "", words(table), flags=re.S))
    assert "1/5" not in str(all_of(table))


def test_a_jump_is_not_asked_after_its_chance_was_part_of_an_answer():
    table = near_the_well(page="Odds")
    table.game.face = lambda *_: 4
    press(table, "Roll green", "20%")
    assert "This roll left a chance of 2/5." in words(table)
    assert "Goes for it" not in str(all_of(table))
    table.game.move(table.game.board.well)
    press(table, "Jump!")
    assert (table.caller.question, table.game.phase) == ("", "roll")


def test_odds_that_were_seen_are_not_asked():
    table = near_the_well(call_it=False, page="Odds")
    fill(table, Call_it=True)
    press(table, "Roll green")
    assert (table.caller.question, table.game.actions_done) == ("", 2)


def in_a_tab(folder, **options):
    Store.use(Store(Folder(folder), notebook="a.ipynb"))
    return mnb.play(mnb.MuppetShow(seed=2), carry_on=True, **options)


def is_asked(table):
    fill(table, Call_it=True)
    press(table, "Spin the clapboard")
    return bool(table.caller.question)


@pytest.mark.parametrize("page", ["Odds", "Who is ahead?"])
def test_odds_that_were_seen_are_not_asked_after_a_reload_and_the_next_are(tmp_path, page):
    play_on(table := in_a_tab(tmp_path), actions=4)
    with mock.patch("muppetnb.widgets.play.pages.ahead.Playouts"):
        press(table, page)
    table.close()
    table = in_a_tab(tmp_path)
    assert not is_asked(table)
    assert play_on(table, actions=8)


def test_nor_after_another_move_or_in_a_loaded_copy():
    table = mnb.play(mnb.MuppetShow(seed=2), keep=False)
    while len(table.game.moves) < 2:
        play_on(table, actions=table.game.actions_done + 1)
    table.game.move(table.game.moves[0])
    press(table, "Odds", "Odds", "Undo")
    table.game.move(table.game.moves[1])
    table.switch_to(from_text(table.game.to_json(), "a save"), ask=False)
    assert not is_asked(table)


@pytest.mark.parametrize("presses", [["Odds"], ["Spin the clapboard", "50%"]])
def test_an_open_question_is_not_scored_once_a_second_tab_has_shown_its_answer(tmp_path, presses):
    table = in_a_tab(tmp_path)
    assert is_asked(table)
    press(in_a_tab(tmp_path, call_it="Odds" not in presses), *presses)
    press(table, "50%")
    assert "not scored" in words(table)
    assert not is_asked(table)
    assert table.caller._book.calls == []


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["90%", "Skip"])
def test_undo_gives_no_second_call(answer):
    table = near_the_well()
    press(table, "Roll green", answer, "Undo")
    assert "The chance that" not in words(table)
    for button in ("Roll both", "Roll green"):
        press(table, button)
        assert not table.caller.question
        press(table, "Undo")
    assert len(table.caller._book.calls) == 1


@pytest.mark.slow
def test_calls_come_back_with_their_game_and_not_with_another_from_its_seed(tmp_path):
    def restarted(**options):
        Store.use(Store(Folder(tmp_path), notebook="a.ipynb"))
        return mnb.play(mnb.MuppetShow(seed=2), **options)

    first = restarted(call_it=True)
    asked = play_on(first, actions=9)
    press(first, "Undo")
    table = restarted()
    press(table, "Resume")
    assert find(table, "Call it").value
    assert [call.id for call in table.caller._book.calls] == [call.id for call in first.caller._book.calls]
    press(table, "Spin the clapboard")
    assert not table.caller.question
    play_out(table.game)
    assert sum(map(int, re.findall(r"in (\d+) call", words(table)))) == len(asked) == 5
    assert play_on(restarted(call_it=True), actions=9) == asked


@pytest.mark.slow
def test_nothing_that_is_asked_or_answered_depends_on_a_hand():
    rng, asked, hands_mattered = random.Random(1), 0, 0
    tables = [mnb.play(mnb.FraggleRock(3, seed=1), keep=False, call_it=True) for _ in range(2)]
    for pair, _ in positions(16, seed=5):
        roll, peek = rng.choice(["Roll green", "Roll both"]), rng.random() < 0.5
        hands_mattered += mnb.odds(pair[0])["collect"].chances != mnb.odds(pair[1])["collect"].chances
        for table, game in zip(tables, pair, strict=True):
            table.game.replace_with(game)
            peek_at_cards(table, peek)
            press(table, roll)
            peek_at_cards(table, False)
        assert all_of(tables[0]) == all_of(tables[1])
        if tables[0].caller.question:
            asked += 1
            for table in tables:
                press(table, "50%")
            assert all_of(tables[0]) == all_of(tables[1])
    assert min(asked, hands_mattered) >= 8


def test_a_lone_persons_call_about_her_cards_goes_when_somebody_joins():
    rock = mnb.FraggleRock(seed=45, first="gobo")
    rock.arrange(todo={"gobo": [4, 9, "radish"]})
    table = mnb.play(rock, {"mokey": "greedy"}, call_it=True)
    press(table, "Roll green")
    assert "can collect" in table.caller.question
    press(table, "50%")
    assert "can collect" in words(table)
    rock.seat({})
    assert "can collect" not in str(all_of(table))
