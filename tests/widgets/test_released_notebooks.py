"""Pupils' copies of release 0.1's notebooks, run against today's lessons."""

import json
import re
from pathlib import Path

import pytest

from muppetnb.course import plan
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.questions import Question
from muppetnb.pages.app import all_rooms
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.storage import Store
from muppetnb.work.entries import Designed, Played
from tests.lessons.pupils import right_answer, store_in
from tests.widgets.driving import press, words

CELLS = json.loads((Path(__file__).parents[1] / "fixtures/released-notebook-cells.json").read_text("utf-8"))
each_notebook = pytest.mark.parametrize("name", CELLS)


def keys_in(name):
    return re.findall(r'^lesson\.(?:ask|show)\("(.*)"\)$', "\n".join(CELLS[name]), re.MULTILINE)


def run_all(name, folder=None):
    """Up to the hand-in, in a new kernel."""
    Store.use(store_in(folder))
    names = {}
    for cell in CELLS[name][:-1]:
        exec(cell, names)
    return names["lesson"]


def do(lesson, step):
    if isinstance(step, Question):
        lesson.answer(step.key, right_answer(step))
    elif isinstance(step, Collecting):
        lesson.record(step.key, list(step.outcomes)[:1])
    elif isinstance(step, Simulation):
        lesson.show(step.key).explorer.run(10)
    elif isinstance(step, Arena) and step.goal:
        fair = lesson.book.plan.notes.matches["Fair for two"].key
        lesson.book.add(Designed(step.key, fair))
        lesson.book.add(Played(step.key, fair, 200, {"red": 100, "blue": 100}, 9_000))
    elif isinstance(step, Arena):
        press(lesson.show(step.key), "Play 20")


@pytest.mark.slow
@each_notebook
def test_it_can_be_done_from_top_to_bottom(name):
    lesson = run_all(name)
    book = lesson.book
    assert {step.key for step in book.plan.steps} - book.lacking == set(keys_in(name))
    assert book.plan.stem == Path(name).stem
    assert "This opens after" in words(lesson.show("compare"))
    for key in keys_in(name):
        assert book.waiting_for(book.plan.step(key)) == [], key
        assert "All done" not in words(lesson.hand_in())
        do(lesson, book.plan.step(key))
        assert lesson.show(key).error.text == ""
    assert "All done" in words(lesson.hand_in())
    for key in keys_in(name):
        if isinstance(book.plan.step(key), Simulation):
            assert lesson.show(key).explorer.revealed


@pytest.mark.slow
@each_notebook
def test_a_step_with_a_stored_answer_is_never_shut_in_the_pages_either(name, tmp_path):
    lesson = run_all(name, tmp_path)
    for step in map(lesson.book.plan.step, reversed(keys_in(name))):
        if isinstance(step, Question | Collecting):
            do(lesson, step)
            assert lesson.book.waiting_for(step) == []
    tomorrow = run_all(name, tmp_path)
    tomorrow.pages()
    done = [step for step in tomorrow.book.plan.steps if step.is_done(tomorrow.book.work)]
    assert done
    assert [step.key for step in done if tomorrow.book.waiting_for(step)] == []
    added = [question for question in tomorrow.book.plan.questions if question.key not in keys_in(name)]
    assert not added or "Questions still to do" in words(tomorrow.hand_in())


@each_notebook
def test_its_code_to_try_still_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(f"import muppetnb as mnb\n{CELLS[name][-1]}", {})


def test_in_any_notebook_nothing_waits_for_a_step_that_has_no_cell():
    lesson = Lesson(plan(2))
    assert "Questions still to do" in words(lesson.hand_in())
    tree = lesson.ask("tree")
    assert "This opens after" not in words(tree)
    lesson.ask("exact")
    assert "This opens after" in words(tree)
    for key in ("exact", "tree"):
        do(lesson, plan(2).step(key))
    assert "All done" in words(lesson.hand_in())
    assert "no cell for these questions: 1, 2, 3" in words(lesson.hand_in())


def test_a_step_whose_cell_has_not_been_reached_still_keeps_the_exact_answer_back():
    names = {}
    for cell in next(cells for name, cells in CELLS.items() if name.startswith("lesson-2")):
        exec(cell, names)
        if '"simulation"' in cell:
            break
    lesson = names["lesson"]
    for key in ("guess", "board", "simulation"):
        do(lesson, plan(2).step(key))
    assert not lesson.show("simulation").explorer.revealed


def test_the_apps_questions_can_all_be_opened():
    for panel in all_rooms()["questions"].build().children:
        assert "This opens after" not in words(panel)
        if isinstance(panel.step, Question):
            panel.book.answer(panel.step, right_answer(panel.step))
