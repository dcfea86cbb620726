"""The page of winning chances, Call it's question about them, and taps that were not meant."""

import pickle
import re
import time
from collections import deque

import pytest

import muppetnb as mnb
from examples.pig import Pig
from muppetnb.engine import art
from muppetnb.scope import Scope
from muppetnb.strategy.calls import WHO_WINS
from muppetnb.widgets.play import buttons
from muppetnb.widgets.play.pages import ahead
from tests.strategy.test_win_chances import pig_at
from tests.widgets.driving import choices, fill, find, on_show, peek_at_cards, press, words
from tests.widgets.test_call_it import near_the_well, play_on
from tests.widgets.test_hidden_cards import all_of


class ByHand(Scope):
    """Short timers wait until the test runs them, and work crosses a pickle as on its way to a worker."""

    def __init__(self):
        super().__init__()
        self.due = deque()

    def later(self, seconds, callback):
        if seconds < 1:
            self.due.append(callback)
        return True

    def submit(self, work):
        return super().submit(pickle.loads(pickle.dumps(work)))

    def run(self, most=10_000):
        while self.due and (most := most - 1) >= 0:
            self.due.popleft()()


@pytest.fixture
def timers():
    with (scope := ByHand()).entered():
        yield scope


def play(game, bots=None, **options):
    return mnb.play(game, bots, **{"page": "Who is ahead?", "keep": False, "animate": False} | options)


def ranges(table):
    return [(int(low), int(high)) for low, high in re.findall(r"(\d+)% to (\d+)%", words(table))]


def test_no_click_waits_and_the_intervals_narrow_to_five_points(timers):
    table = play(pig_at((80, 80)))
    assert ranges(table) == [(0, 100)] * 2
    timers.run()
    assert all(5 < high - low <= 10 for low, high in ranges(table))
    assert "hold at 20 bots have played on from here, in every seat: 400." in words(table)
    press(table, "Roll")
    assert ranges(table) == [(0, 100)] * 2
    press(table, "History")
    timers.run(20)
    assert not timers.due


def test_her_cards_count_only_while_they_are_face_up(timers, monkeypatch):
    monkeypatch.setattr(ahead, "GAMES", 100)

    def seen(target):
        rock = mnb.FraggleRock(first="gobo", seed=target)
        rock.arrange({"gobo": "p4"}, todo={"gobo": [target], "mokey": [5]}, cave=0, garden=0)
        table = play(rock)
        for shown in (True, False):
            peek_at_cards(table, shown)
            timers.run()
            yield words(table)
        table.close()
        timers.run()

    (up, down), (other_up, other_down) = seen(1), seen(12)
    figures = re.compile(r'<div class="mnb-ahead".*', re.S)
    assert figures.search(down)[0] == figures.search(other_down)[0]
    assert figures.search(up)[0] != figures.search(other_up)[0]


def test_after_the_game_a_click_on_a_swing_shows_that_position(timers, monkeypatch):
    monkeypatch.setattr(ahead, "GAMES_EACH", 30)
    game = pig_at((0, 95), pot=94)
    table = play(game, page=None)
    game.choose("roll")
    game.take_chance(1)
    game.take_chance(6)
    press(table, "Where was it won?")
    timers.run()
    [sheet] = [widget for widget in on_show(table) if hasattr(widget, "drawing")]
    [act] = re.findall(r'<button data-act="([^"]*)">Luck took Pink', sheet.drawing)
    sheet.receive({"act": act}, [])
    assert table.view.canvas.picture == art.picture(game.step(2).state, [game.step(2).transition])
    press(table, "Earlier")
    assert "The board shows line 1: Pink risked 94." in words(table)
    game.undo()
    assert table.view.canvas.picture == art.picture(game.state, game.recent_transitions)
    assert (sheet.drawing, table.error.text) == ("", "")


def test_call_it_asks_who_wins_and_scores_it_by_the_bots():
    table = mnb.play(game := Pig(seed=2), call_it=True, keep=False)
    while "would win the game" not in table.caller.question:
        press(table, "Skip" if table.caller.question else choices(table)[-(game.state.pot >= 20)])
    player, chances = game.turn, mnb.win_chances(game, games=400, seed=0)
    press(table, "5%")
    call = table.caller._book.calls[-1]
    assert (call.line, call.player, call.chance) == (WHO_WINS, player, chances.p(player))
    assert f"won {chances.by_player[player]}" in words(table)


def test_the_chances_wait_for_the_call():
    table = near_the_well(page="Who is ahead?")
    assert "Chances of winning" not in str(all_of(table))
    assert play_on(table, actions=2)


@pytest.mark.parametrize("page", ["Odds", "Who is ahead?"])
def test_a_question_is_dropped_once_its_answer_has_been_read(page):
    table = near_the_well()
    press(table, "Roll green")
    fill(table, Call_it=False)
    press(table, page, page)
    fill(table, Call_it=True)
    press(table, "Roll green")
    assert (table.caller._book.calls, table.game.actions_done) == ([], 2)


def test_the_rollers_tap_does_not_turn_up_the_next_hand(monkeypatch):
    rock = mnb.FraggleRock(first="gobo", seed=1)
    table = play(rock, page=None)
    rock.roll(green="turn")
    assert rock.turn == "mokey"
    for whose in ("Gobo", "Mokey"):
        table.taps.receive({"scene": table.taps.scene, "peek": f"Show {whose}'s cards"}, [])
        assert (table.screen.face_up, bool(table.notice.text)) == (set(), True)
    monkeypatch.setattr(buttons, "SECONDS_TO_NOTICE", 0)
    table.taps.receive({"scene": table.taps.scene, "peek": "Show Mokey's cards"}, [])
    assert find(table, "Show Mokey's cards").value


def test_a_tap_that_was_held_up_does_nothing_whatever_the_browsers_clock_says():
    table, clock = play(Pig(seed=1), page=None), 1000 * time.time() - 7_000_000
    table.taps.receive({"at": clock + 60_000}, [])
    tap = {"scene": table.taps.scene, "slot": 0, "label": "Roll"}
    table.taps.receive(tap | {"at": clock}, [])
    assert (table.game.actions_done, "held up" in table.notice.text) == (0, True)
    table.taps.receive(tap | {"at": clock + 60_000}, [])  # made in the same stall
    assert table.game.actions_done == 0
    table.taps.receive({"at": clock}, [])
    table.taps.receive(tap | {"at": clock + 60_000}, [])
    assert table.game.actions_done == 1


def test_history_has_every_line_by_the_number_that_the_csv_gives_it():
    game = Pig(seed=1)
    for _ in range(250):
        game.take_chance(1)
    table, first = play(game, page="History"), game.rows()[0]
    line = f"<li>{first['action']}. {first['words']}"
    assert line not in words(table)
    press(table, "Earlier lines")
    assert line in words(table)
    while not game.winner:
        game.choose("roll") if game.state.options else game.take_chance(6)
    assert line in words(play(game, page="History"))


def test_coming_back_before_the_first_roll_keeps_the_deal():
    first = mnb.play(mnb.FraggleRock(seed=1), carry_on=True).game
    assert mnb.play(mnb.FraggleRock(seed=2), carry_on=True).game == first
