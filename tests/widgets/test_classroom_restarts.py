"""What is on a lesson's screen is in its hand-in, and is there again after a restart."""

import pytest

from muppetnb.course import plan
from muppetnb.pages.notebooks import Lesson
from muppetnb.work.entries import Designed, Played
from muppetnb.work.hand_in import from_json
from tests.lessons.pupils import right_answer, store_in
from tests.widgets.driving import downloaded, fill, press, words


@pytest.fixture
def restart(tmp_path):
    def restarted(number):
        lesson = Lesson(plan(number), store_in(tmp_path))
        if not lesson.book.is_done("guess"):
            lesson.answer("guess", "1/3")
        return lesson

    return restarted


def test_what_was_typed_or_picked_and_never_checked_is_kept(restart):
    lesson, typed = restart(9), {"limit": "35", "proof": "fair", "explain": "We changed who"}
    for key, text in typed.items():
        lesson.ask(key).input.value = text
    again = restart(9)
    assert {key: again.ask(key).input.value for key in typed} == typed
    assert not any(map(again.book.is_done, typed))
    work = from_json(downloaded(again.hand_in(), "Download the file")[1].decode(), "it")
    assert work.answer("explain").latest == "We changed who"


def test_an_answer_from_code_shows_in_its_cell(restart):
    lesson = restart(2)
    panel = lesson.ask("exact")
    lesson.answer("exact", "2/5")
    assert (panel.input.value, "Right!" in words(panel)) == ("2/5", True)


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2, 4])
def test_a_simulation_goes_on_and_the_comparison_follows_it(restart, number):
    first, step = restart(number).show("simulation"), plan(number).step("simulation")
    press(first, "Run 100", "Run 1")
    lesson = restart(number)
    again = lesson.show("simulation")
    assert again.explorer.sample.counts == first.explorer.sample.counts
    press(again, "Run 10")
    assert step.simulated(lesson.book.work) == (again.explorer.sample.count(step.event), 111)
    press(again, "Start again", "Run 10")
    assert step.simulated(restart(number).book.work).tries == 10


def test_a_proof_lasts_until_it_is_forgotten(restart):
    book, fair = restart(9).book, plan(9).notes.matches["Fair for two"]
    book.add(Designed("design", fair.key))
    book.add(Played("design", fair.key, 12_000, {"red": 6_000, "blue": 6_000}, 500_000))
    lesson = restart(9)
    design, hand_in = lesson.show("design"), lesson.hand_in()
    fill(design, Who_starts="blue")
    assert "Fair!" not in words(design) + words(hand_in)
    fill(design, Who_starts="red")
    press(design, "Play 20")
    assert all("12,020 games. Fair!" in words(panel) for panel in (design, hand_in, restart(9).hand_in()))
    press(design, "Forget these games")
    assert "12,020 games. Fair!" in words(hand_in)
    press(design, "Yes, forget them")
    assert "Fair!" not in words(design) + words(hand_in) + words(restart(9).hand_in())


def test_all_done_needs_a_tested_design(restart):
    lesson = restart(9)
    for question in plan(9).questions[1:]:
        lesson.answer(question.key, right_answer(question))
    fill(lesson.show("design"), Who_starts="red")
    assert "still needs designing and testing" in words(lesson.hand_in())
    press(lesson.show("design"), "Play 20")
    assert "All done" in words(lesson.hand_in())


def test_the_bots_arena_keeps_its_bots_and_games(restart):
    arena = restart(8).show("bots")
    arena.book.add(Played("simulation", plan(8).step("simulation").match.key, 1, {"red": 1}, 30))
    fill(arena, Bot_A="spoiler")
    press(arena, "Play 20")
    again = restart(8).show("bots")
    assert (again.form.match(), "20 games." in words(again)) == (arena.form.match(), True)


def test_games_that_are_running_never_reach_the_next_work(restart, monkeypatch):
    monkeypatch.setattr("muppetnb.lessons.kinds.arena.widgets.SLICE_SECONDS", 0.001)
    lesson, timers = restart(9), []
    design = lesson.show("design")
    monkeypatch.setattr(design, "later", lambda _, go_on: timers.append(go_on) or True)
    press(design, "Play 200")
    lesson.start_afresh()
    timers.pop()()
    assert (timers, lesson.book.work.entries) == ([], ())
