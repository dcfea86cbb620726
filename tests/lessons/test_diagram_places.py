"""A diagram's places are named, and stored, by what they are and not by where they stand."""

import json
import re
import subprocess
import sys

import pytest

from muppetnb.chance import Die
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.kinds.diagrams import shading, tree_mistakes
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.pages.lesson.lesson_cells import Lesson
from tests.lessons.test_building import CASE, MISTAKES, RIGHT, changed, plan, typed

SOCKS, TURNED = "bag = { red = 3, blue = 5 }\ntake = 2", "bag = { blue = 5, red = 3 }\ntake = 2"
EVEN, LOW = "even = [2, 4, 6]", "low = [1, 2]"
TRANSLATED = ("red = 3, blue = 5", "bleu = 5, rouge = 3")
SETS_TRANSLATED = (r"even = (\[.*?\]), .under 8. = (\[.*?\])", r"petit = \2, pair = \1")
RELEASED_TREE = json.dumps(
    {
        "1#b1f51a": "3/8",
        "2#164776": "5/8",
        "1.1#a0c063": "3/8",
        "1.2#8db8d8": "5/8",
        "2.1#555b2e": "3/8",
        "2.2#cfa098": "5/8",
    }
)
RELEASED_TABLE = json.dumps(
    {
        "1,1#5b5d2f": "3",
        "1,2#e368ca": "7",
        "1,total#986c09": "10",
        "2,1#d6d827": "4",
        "2,2#a2a4d0": "6",
        "2,total#7adcd6": "10",
        "total,1#61beca": "7",
        "total,2#52271a": "13",
    }
)
RELEASED_SHADING = json.dumps({"A#ca9ee3": "True", "AB#9c7650": "True", "outside#e3b0c4": "True"})


@pytest.fixture
def step(tmp_path):
    def read(kind, keys, experiment=SOCKS):
        (path := tmp_path / "one.md").write_text(
            f'+++\nid = "one"\ntitle = "One"\n+++\n```experiment\nid = "e"\n{experiment}\n```\n'
            f'## Page\n```{kind}\nid = "q"\nask = "?"\n{keys}\n```\n',
            "utf-8",
        )
        return read_lesson(path, False).step("q")

    return read


def asked(question):
    return sorted(str(question.slots[id].value) for id in question.places)


@pytest.mark.parametrize("bag", [SOCKS, TURNED])
@pytest.mark.parametrize(
    ("kind", "keys", "values"),
    [
        ("tree", 'blank = [["red"], ["red", "blue"], { path = ["blue", "blue"] }]', ["3/8", "5/14", "5/7"]),
        ("tree", 'given = [["red"], ["red", "red"], ["red", "blue"]]', ["3/7", "4/7", "5/8"]),
        ("frequency-tree", 'out_of = 56\nblank = [[], ["blue", "blue"]]', ["20", "56"]),
        ("table", 'blank = [["red", "red"], { row = "blue" }, { column = "red" }]', ["3/28", "3/8", "5/8"]),
    ],
)
def test_blank_and_given_name_outcomes(step, bag, kind, keys, values):
    assert asked(step(kind, f'experiment = "e"\n{keys}', bag)) == values


@pytest.mark.parametrize("sets", [f"{EVEN}, {LOW}", f"{LOW}, {EVEN}"])
@pytest.mark.parametrize(
    ("kind", "blank", "values"),
    [
        ("venn", '[["even"], ["low", "even"], []]', ["1", "2", "2"]),
        ("venn", '[["low"]]', ["1"]),
        ("table", '[["even"], ["not low", "even"], ["not low"]]', ["2", "3", "4"]),
    ],
)
def test_blank_names_sets(step, sets, kind, blank, values):
    keys = f'experiment = "e"\nout_of = 6\nsets = {{ {sets} }}\nblank = {blank}'
    assert asked(step(kind, keys, "die = 6")) == values


def test_a_number_in_a_list_is_an_outcome_and_alone_is_a_position(step):
    spinner = "spinner = { 2 = 1, 1 = 3 }"
    assert asked(step("tree", 'experiment = "e"\nblank = [[1]]', spinner)) == ["3/4"]
    assert asked(step("tree", 'experiment = "e"\nblank = [1]', spinner)) == ["1/4"]


@pytest.mark.parametrize("name", ['["rouge"]', '"red"', '{ row = "red" }', '["red", "red", "red"]'])
def test_a_place_that_is_not_there_is_refused_with_its_line(step, name):
    with pytest.raises(Refusal, match=r'(?s)15.*no place called.*as in \["red"\], \["red", "red"\]'):
        step("tree", f'experiment = "e"\ngiven = [{name}]')


@pytest.mark.parametrize(
    ("sets", "region", "shaded"),
    [
        ('["cats", "cats and dogs"]', "cats and not cats and dogs", "A only"),
        ('["Dogs", "Cats"]', "cats and not dogs", "B only"),
        ('{ B = "dogs", A = "cats" }', "A and not B", "A only"),
        ('["b", "a"]', "A and not B", "A only"),
    ],
)
def test_a_region_names_its_sets(step, sets, region, shaded):
    assert step("shade", f'sets = {sets}\nregion = "{region}"').solution == shaded


def test_a_chart_is_shaded_by_names_too():
    venn = Die(range(1, 7)).venn({2, 4, 6}, {1, 2}, names=["even", "low"], shade="low and not even")
    assert "P(B ∩ A′) = 1/6" in venn.description
    with pytest.raises(Refusal, match=r"The sets are A \(even\) and B \(low\)"):
        Die(range(1, 7)).venn({2, 4, 6}, {1, 2}, names=["even", "low"], shade="odd")


@pytest.mark.parametrize(
    ("key", "change"),
    [
        *((key, TRANSLATED) for key in ("tree", "frequencies", "stages")),
        ("tree", ("red = 3, blue = 5", "red = 5, green = 3")),
        *((key, SETS_TRANSLATED) for key in ("table", "venn")),
    ],
)
def test_reordering_and_renaming_at_once_changes_no_mark(tmp_path, key, change):
    before, after = plan().step(key), changed(tmp_path, key, change)
    assert after.mark(before.stored(typed(key))).right
    for _, changes, mistake in (each for each in MISTAKES if each[0] == key):
        marked = after.diagnose(before.stored(typed(key, changes)))
        assert marked == mistake or {marked.id, mistake.id} == {"row-sum", "column-sum"}


def test_shading_follows_sets_that_are_reordered_and_renamed(step):
    before = step("shade", 'sets = ["cats", "dogs"]\nregion = "cats and not dogs"')
    after = step("shade", 'sets = ["chiens", "chats"]\nregion = "chats and not chiens"')
    assert after.filling(before.stored(before.as_typed(["A"]))).keys() == {"B"}
    assert after.diagnose(before.stored(before.as_typed(["A", "AB"]))) == shading.TOO_MANY
    assert not after.mark(before.stored(before.as_typed(["B"]))).right


def test_a_sketch_follows_its_translated_bars(step):
    before = step("sketch", 'experiment = "e"', 'spinner = { "win #1" = 1, lose = 3 }')
    after = step("sketch", 'experiment = "e"', "spinner = { perdu = 3, gagne = 1 }")
    stored = before.stored(before.as_typed({"win #1": 0.4, "lose": 0.6}))
    assert before.filling(stored) == {"win #1": "0.4", "lose": "0.6"}
    assert after.filling(stored) == {"gagne": "0.4", "perdu": "0.6"}
    assert before.filling('{"win #1": "0.4"}') == {"win #1": "0.4"}


def test_a_corrected_number_marks_afresh_and_another_experiment_is_not_guessed_at(tmp_path):
    stored = plan().step("tree").stored(typed("tree"))
    corrected = changed(tmp_path, "tree", ("red = 3, blue = 5", "red = 5, blue = 3"))
    assert corrected.filling(stored) == RIGHT["tree"]
    assert not corrected.mark(stored).right
    with pytest.raises(Unclear):
        changed(tmp_path, "tree", ("red = 3, blue = 5", "cat = 2, dog = 6")).mark(stored)


def test_answers_as_the_last_release_stored_them(tmp_path):
    stored = RELEASED_TREE
    assert plan().step("tree").diagnose(stored) == tree_mistakes.NOT_SHRUNK
    for change in ("red = 3, blue = 5", "blue = 5, red = 3"), (r"\bred\b", "pink"):
        assert changed(tmp_path, "tree", change).diagnose(stored) == tree_mistakes.NOT_SHRUNK
    assert plan().step("table").mark(RELEASED_TABLE).right
    assert plan().step("either").mark(RELEASED_SHADING).right


def test_a_class_sketches_stand_side_by_side():
    ann, bo = Lesson(plan()), Lesson(plan())
    ann.answer("sketch", {7: 0.23, 6: 0.25, 8: 0.25, 9: 0.25})
    summary = plan().step("sketch").summary(plan(), {"<Ann>": ann.book.work, "Bo": bo.book.work})
    assert re.findall("<bdi>(.*?)</bdi>", summary) == ["&lt;Ann&gt;"]
    assert "23%" in summary
    assert not plan().step("sketch").summary(plan(), {"Bo": bo.book.work})


def test_a_pupils_diagram_needs_no_matplotlib():
    code = (
        "import sys, pathlib; from muppetnb.lessons.file.reader import read_lesson\n"
        f"for step in read_lesson(pathlib.Path({json.dumps(str(CASE))}), False).questions: step.drawn()\n"
        "sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_half_filled_tree_follows_an_edit_while_it_is_open(tmp_path):
    lesson = Lesson(plan())
    panel = lesson.show("tree")
    panel.input.receive({"typed": json.dumps({"1": "3/8", "1.2": "5/7"})}, [])
    changed(tmp_path, "tree", TRANSLATED)
    lesson.book.plan = read_lesson(tmp_path / "changed.md", False)
    assert json.loads(panel.input.value) == {"2": "3/8", "2.1": "5/7"}
    assert 'name="2.1" value="" aria-label="rouge, then bleu"' in panel.input.drawing
