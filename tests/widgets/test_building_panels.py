"""Diagrams in a lesson: what is kept, what is handed in, and what reaches the browser."""

import json

import pytest

from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.kinds.diagrams import tree_mistakes
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.reports.classes import markbook
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import from_code
from tests.lessons.lesson_files import SOCKS, block, saved
from tests.lessons.pupils import progress
from tests.lessons.test_building import CASE, RIGHT, places, plan
from tests.widgets.driving import on_show, open_widgets, press, words

PUT_BACK = RIGHT["tree"] | places("1.1 1.2 2.1 2.2", "3/8 5/8 3/8 5/8")


def put(panel, filling):
    panel.input.receive({"typed": json.dumps(filling)}, [])


def sent(panel):
    return "".join(
        str(getattr(widget, name, "")) for widget in on_show(panel) for name in ("drawing", "value")
    )


def test_a_tree_is_checked_helped_and_at_last_shown():
    lesson = Lesson(plan())
    panel = lesson.show("tree")
    put(panel, {"1": "3/8"})
    press(panel, "Check")
    assert "Right so far" in words(panel)
    assert panel.input.drawing.count("✓") == 1
    assert not lesson.book.work.answer("tree").tries

    put(panel, PUT_BACK)
    press(panel, "Check", "Hint")
    assert "You put it back" in words(panel)
    assert "How many socks are left" in words(panel)
    assert [panel.input.drawing.count(sign) for sign in "✓✗"] == [2, 4]
    assert "/7" not in sent(panel)
    assert "out of 7" not in sent(panel)

    press(panel, "Show the answer")
    assert "2/7" in panel.input.drawing
    assert "out of 7" in words(panel)
    assert lesson.book.is_done("tree")


def test_half_finished_work_comes_back(tmp_path):
    put(Lesson(plan(), Store(Folder(tmp_path))).show("venn"), {"AB": "3", "A": "7"})
    assert json.loads(Lesson(plan(), Store(Folder(tmp_path))).show("venn").input.value) == {
        "A": "7",
        "AB": "3",
    }


def test_tries_from_code_are_shown_handed_in_and_marked_again():
    lesson = Lesson(plan())
    panel = lesson.show("tree")
    assert not lesson.answer("tree", PUT_BACK).right
    assert lesson.answer("tree", RIGHT["tree"]).right
    assert json.loads(panel.input.value) == RIGHT["tree"]
    assert panel.input.drawing.count("✓") == 6

    step = plan().step("tree")
    wrong, right = step.attempt(from_code(lesson.code)).tries
    assert (wrong.right, right.right) == (False, True)
    assert step.diagnose(wrong.typed) == tree_mistakes.NOT_SHRUNK


def test_the_markbook_names_the_mistake():
    lesson = Lesson(plan())
    lesson.sign("Ann")
    lesson.answer("tree", PUT_BACK)
    lesson.answer("tree", RIGHT["tree"])
    lesson.answer("sketch", {7: 0.5, 8: 0.5})
    book = markbook("8B", lessons=[CASE])
    book.add(lesson.code)
    tally = book.tally(plan().id)
    assert progress(tally, plan().step("tree")) == (1, 0, 1, {"A bag that didn't shrink": 1})
    (row,) = tally.rows.values()
    tree, sketch = ([each.words for each in row.attempts[key].tries] for key in ("tree", "sketch"))
    assert (tree[0], sketch) == ("A bag that didn't shrink", ["7: 50%; 8: 50%"])


def test_a_sketch_is_locked_in_and_its_truth_waits():
    lesson = Lesson(plan())
    lesson.show("tree")
    panel = lesson.show("waiting")
    put(panel, {"6": "0.4", "5": "0.3", "7": "0.3"})
    press(panel, "Lock it in")
    assert "Locked in" in words(panel)
    assert "17%" not in sent(panel)
    with pytest.raises(Refusal, match="locked in"):
        lesson.answer("waiting", {1: 1})
    lesson.answer("tree", RIGHT["tree"])
    assert "17%" in panel.input.drawing
    assert "Your highest: 6" in words(panel)


def test_a_teacher_can_reveal_a_diagram():
    lesson = Lesson(plan())
    tree, sketch = lesson.show("tree"), lesson.show("sketch")
    lesson.book.reveal(["tree", "sketch"])
    assert "2/7" in tree.input.drawing
    assert "17%" in sketch.input.drawing
    lesson.book.reveal([])
    assert "2/7" not in sent(tree)
    assert "17%" not in sent(sketch)


def test_a_bigger_diagram_takes_no_more_widgets():
    lesson, counts = Lesson(plan()), []
    for key in "tree", "venn", "deep", "five":
        before = open_widgets()
        lesson.show(key)
        counts.append(open_widgets() - before)
    assert len(set(counts[1:])) == 1


def test_a_comparison_speaks_of_a_board_only_if_there_is_one(tmp_path):
    text = SOCKS + block("compare", 'id = "compare"', 'chart = "A match"', 'prediction = "guess"')
    lesson = Lesson(read_lesson(saved(tmp_path, text)))
    lesson.answer("guess", "1/2")
    lesson.record("drawer", [("red", "red")])
    drawn = lesson.show("compare").picture.value
    assert "Your goes" in drawn
    assert "On the board" not in drawn
