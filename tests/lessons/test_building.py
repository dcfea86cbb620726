"""The steps in which pupils build a diagram. The right numbers here were worked out by hand."""

import json
import re
from functools import cache
from html import unescape
from pathlib import Path

import pytest

from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.kinds.diagrams import fill_in, scale, shading
from muppetnb.lessons.kinds.diagrams import set_mistakes as sets
from muppetnb.lessons.kinds.diagrams import tree_mistakes as trees
from muppetnb.lessons.typed_numbers import Unclear

CASE = Path(__file__).parents[1] / "cases/building.md"


def places(ids, numbers):
    return dict(zip(ids.split(), numbers.split(), strict=True))


BRANCHES = "1 2 1.1 1.2 2.1 2.2"
CELLS = "1,1 1,2 1,total 2,1 2,2 2,total total,1 total,2"
RIGHT = {
    "tree": places(BRANCHES, "3/8 5/8 2/7 5/7 3/7 4/7"),
    "paths": places("2 1.1 1.2 2.1 2.2", "5/8 3/8 5/8 3/8 5/8")
    | {"path 1.1": "9/64", "path 1.2": "15/64", "path 2.1": "15/64", "path 2.2": "25/64"},
    "loop": dict.fromkeys("123456", "1/6") | {f"path {face}": "1/5" for face in "23456"},
    "frequencies": places(BRANCHES, "21 35 6 15 15 20"),
    "table": places(CELLS, "3 7 10 4 6 10 7 13"),
    "stages": places(CELLS, "6/56 15/56 3/8 15/56 20/56 5/8 3/8 5/8"),
    "venn": places("A B AB outside", "7 4 3 6"),
    "three": places("A B AB AC BC ABC outside", "5/20 3/20 2/20 2/20 1/20 1/20 4/20"),
    "either": ["A", "AB", "outside"],
    "overlap": ["AB", "ABC", "C", "AC", "BC"],
    "five": ["1,4", "2,3", "3,2", "4,1"],
    "scale": {"twenty": 0.05, "low": 0.8, "never": 0},
}
MISTAKES = [
    ("tree", places("1.1 1.2 2.1 2.2", "3/8 5/8 3/8 5/8"), trees.NOT_SHRUNK),
    ("tree", places("2.1 2.2", "0.38 62.5%"), trees.NOT_SHRUNK),
    ("tree", places("1.1 1.2 2.1 2.2", "3/7 5/7 3/7 5/7"), trees.ONLY_TOTAL_SHRUNK),
    ("tree", places("1.1 1.2", "2/8 5/8"), trees.ONLY_KIND_SHRUNK),
    ("tree", places("2.1 2.2", "2/7 5/7"), trees.OTHER_FORK),
    ("tree", places("1 2", "5/8 3/8"), trees.SWAPPED),
    ("tree", places("1 2", "1/2 1/2"), trees.ALL_ALIKE),
    ("tree", places("1.1 1.2", "6/56 15/56"), trees.PATH_ON_BRANCH),
    ("tree", places("1 2", "3 5"), trees.WAYS),
    ("tree", places("1 2", "3/8 3/8"), trees.NOT_ONE),
    ("tree", {"1.1": "0.28"}, fill_in.CUT_SHORT),
    ("tree", places("1 2", "1/9 8/9"), fill_in.UNEXPLAINED),
    ("paths", places("1.1 1.2", "2/7 5/7"), trees.SHRUNK),
    ("paths", {"path 2.2": "10/8"}, trees.ADDED),
    ("paths", {"path 1.2": "5/8"}, trees.LAST_BRANCH),
    ("loop", dict.fromkeys("23456", "1/5"), trees.SHARED_TOO_SOON),
    ("loop", {"path 2": "1/6"}, trees.NOT_SHARED),
    ("frequencies", places("1.1 1.2", "16 40"), trees.OF_EVERYONE),
    ("frequencies", places("1 2", "28 28"), trees.ALL_ALIKE),
    ("frequencies", {"2.2": "22"}, trees.NOT_ALL),
    ("table", places(CELLS, "3 4 7 7 6 13 10 10"), sets.TRANSPOSED),
    ("table", places("1,2 2,1", "4 7"), sets.TRANSPOSED),
    ("table", {"1,1": "10"}, sets.TOTAL_IN_CELL),
    ("table", {"1,1": "17"}, sets.TOTALS_ADDED),
    ("table", places("1,1 1,2 2,1 2,2", "5 5 5 5"), sets.CELLS_ALIKE),
    ("table", {"1,total": "11"}, sets.ROW_SUM),
    ("table", places("1,1 1,2", "2 8"), sets.COLUMN_SUM),
    ("stages", {"1,1": "2/7"}, sets.WRONG_TOTAL),
    ("stages", places("1,1 1,2 2,1 2,2", "9/64 15/64 15/64 25/64"), sets.AS_INDEPENDENT),
    ("venn", places("A B", "10 7"), sets.COUNTED_TWICE),
    ("venn", {"outside": "3"}, sets.COUNTED_TWICE),
    ("venn", {"outside": "0"}, sets.NO_OUTSIDE),
    ("venn", places("A B", "4 7"), sets.SETS_SWAPPED),
    ("venn", {"AB": "14"}, sets.EITHER),
    ("venn", {"A": "8"}, sets.REGION_SUM),
    ("three", {"AB": "3/20"}, sets.COUNTED_TWICE),
    ("three", {"A": "4/20"}, sets.TAKEN_TWICE),
    ("either", ["A"], shading.AND_FOR_OR),
    ("either", ["A", "AB", "B"], shading.overlooked_not("B")),
    ("either", ["A", "AB"], shading.NO_OUTSIDE),
    ("either", ["A", "outside"], shading.NO_OVERLAP),
    ("either", ["B"], shading.OPPOSITE),
    ("either", ["A", "B"], shading.ELSEWHERE),
    ("overlap", ["A", "B", "C", "AB", "AC", "BC", "ABC"], shading.OR_FOR_AND),
    ("five", ["1,4", "2,3"], shading.ONE_ORDER),
    ("five", ["1,4", "4,1"], shading.TOO_FEW),
    ("five", [*RIGHT["five"], "5,5"], shading.TOO_MANY),
    ("scale", {"twenty": 0}, scale.NOT_IMPOSSIBLE),
    ("scale", {"low": 1}, scale.NOT_CERTAIN),
    ("scale", {"twenty": 0.5}, scale.EVENS),
    ("scale", {"low": 0.2}, scale.OTHER_END),
    ("scale", {"never": 0.03}, scale.NOT_AT_THE_END),
]


@cache
def plan():
    return read_lesson(CASE, False)


def typed(key, changes=()):
    answer = changes if isinstance(changes, list) else RIGHT[key] | dict(changes) if changes else RIGHT[key]
    return plan().step(key).as_typed(answer)


def one_step(tmp_path, kind, keys):
    text = CASE.read_text(encoding="utf-8").partition("## Trees")[0]
    (path := tmp_path / "one.md").write_text(f'{text}```{kind}\nid = "q"\nask = "?"\n{keys}\n```\n', "utf-8")
    return read_lesson(path, False).step("q")


@pytest.mark.parametrize("key", RIGHT)
def test_the_right_answer_is_right(key):
    step = plan().step(key)
    assert step.mark(typed(key)).right
    assert step.mark(step.stored(typed(key))).right
    assert step.shown(typed(key)) == step.solution


@pytest.mark.parametrize(("key", "changes", "mistake"), MISTAKES, ids=lambda value: getattr(value, "id", ""))
def test_each_mistake_gets_its_reply(key, changes, mistake):
    step = plan().step(key)
    assert step.mark(typed(key, changes)) == (False, mistake.told)
    assert step.shown(typed(key, changes)) == mistake.name


def test_chances_that_depend_on_the_stage_before(tmp_path):
    (tmp_path / "rain.py").write_text(
        "import muppetnb as mnb\n"
        "def day(wet): return mnb.Spinner({'wet': wet, 'dry': 10 - wet})\n"
        "DAYS = day(2).then(lambda first: day(6 if first == 'wet' else 1))\n"
    )
    (path := tmp_path / "rain.md").write_text(
        '+++\nid = "rain"\ntitle = "Rain"\n+++\n## Days\n'
        '```tree\nid = "tree"\nask = "?"\nexperiment = "@DAYS"\n```\n'
        '```frequency-tree\nid = "many"\nask = "?"\nexperiment = "@DAYS"\nout_of = 200\n```\n'
    )
    tree, many = read_lesson(path, True).questions
    assert tree.diagnose(tree.as_typed({"1.1": 0.2, "1.2": 0.8})) == trees.UNCHANGED
    assert many.diagnose(many.as_typed({"1": 20, "2": 80})) == trees.PERCENTAGES


@pytest.mark.parametrize("text", ["2/7", "4/14", "0.29", "28.6%", " 2 in 7 "])
def test_a_box_is_marked_as_any_answer_is(text):
    assert plan().step("tree").mark(typed("tree", {"1.1": text})).right


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({}, "Fill in the diagram first"),
        ({"1": "3/8"}, "Right so far, with 5 more"),
        (RIGHT["tree"] | {"1.1": "0.3"}, "red, then red”: That is rounded too roughly"),
        (RIGHT["tree"] | {"2": "lots"}, "blue”: I can't read that"),
        ({"3": "1/2"}, "nothing to fill in at '3'"),
        ("3/8", "answered on its diagram"),
        ('{"1": ["3/8"]}', "answered on its diagram"),
    ],
)
def test_what_cannot_be_marked_is_no_try(answer, words):
    step = plan().step("tree")
    with pytest.raises(Unclear, match=words):
        step.mark(step.as_typed(answer))


def test_a_wrong_box_counts_though_others_are_empty_or_unreadable():
    step = plan().step("tree")
    answer = step.as_typed({"1": "1/9", "2": "lots", "1.1": "2/7"})
    assert not step.mark(answer).right
    assert re.findall(r'data-verdict="(\w*)"', step.drawn(answer)) == [
        "wrong",
        "unclear",
        "right",
        "",
        "",
        "",
    ]
    assert re.findall("[✓✗?]", step.drawn(answer)) == ["✗", "?", "✓"]


def test_a_pupils_text_stays_text_on_a_drawing():
    for step in plan().questions:
        answer = step.as_typed({next(iter(step.places)): '"><img src=x>'})
        assert "<img" not in step.drawn(answer) + step.drawn(answer, live=True)


def test_blank_and_solved_drawings():
    tree, sketch = plan().step("paths"), plan().step("sketch")
    assert re.findall(r">(\d+/\d+)<", tree.drawn(live=True)) == ["3/8"]  # which is given
    assert ">25/64<" in tree.drawn_solved()
    assert "<input" not in tree.drawn() + tree.drawn_solved()
    assert "Probability" not in plan().step("tree").drawn()
    assert plan().step("five").drawn_solved().count(": shaded") == 4
    assert ": shaded" not in plan().step("five").drawn()
    assert "17%" in sketch.drawn_solved()
    assert "17%" not in sketch.drawn(live=True)


def test_a_tables_sides_can_be_named(tmp_path):
    step = one_step(tmp_path, "table", 'experiment = "pair"\ndown = "green die"\nacross = "red die"')
    assert re.findall(r"(\w+) die", step.drawn()) == ["red", "green"]


def test_a_sketch_is_compared_by_its_shape():
    step = plan().step("sketch")
    triangle = step.as_typed({total: (6 - abs(total - 7)) / 25 for total in range(2, 13)})
    level = step.as_typed(dict.fromkeys(range(2, 13), 0.1))
    assert step.mark(level).right
    assert "overlap by 100%. Your highest: 7. The true highest: 7." in step.comparison(triangle)
    assert "overlap by 79%. Your highest: all level." in step.comparison(level)  # 12/36 + 5/11
    assert json.loads(step.stored(step.as_typed({7: "1/4"}))) == {"7": "0.25"}
    assert plan().step("waiting").bars["10"][1:3] == ("10 or more", pytest.approx((5 / 6) ** 9))
    with pytest.raises(Unclear, match="Draw your bars"):
        step.mark(step.as_typed({7: 0}))


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("tree", 'experiment = "pair"', "room for 9 paths"),
        ("tree", 'experiment = "wait"', "room for 9 paths"),
        ("tree", 'experiment = "socks"\ngiven = ["3.1"]', "no place called '3.1'"),
        ("tree", 'experiment = "socks"\nblank = ["1"]\ngiven = [1]', "Nothing is left blank"),
        ("frequency-tree", 'experiment = "socks"', "'out_of' is missing"),
        ("frequency-tree", 'experiment = "socks"\nout_of = 8', "not all whole numbers. Out of 56"),
        ("table", 'experiment = "twenty"', "needs two stages"),
        ("table", 'experiment = "twenty"\nsets = { one = 1 }', "takes two sets, not 1"),
        ("venn", 'experiment = "twenty"\nsets = { one = 1 }', "two or three sets, not 1"),
        ("shade", 'sets = ["a", "b"]\nregion = "A and C"', "names no region"),
        ("shade", 'sets = ["a", "b"]\nregion = "A and not A"', "nothing to shade"),
        ("scale", "", "takes 1 to 5"),
        ("scale", '[[place]]\nid = "a"\ntext = "a"\nchance = 2', "from 0 to 1"),
        ("sketch", 'experiment = "wait"', "room for 16 bars"),
        ("sketch", 'experiment = "sum"\nup_to = 4\ndown_to = 9', "less than up_to"),
    ],
)
def test_a_faulty_step_is_refused(tmp_path, kind, keys, words):
    with pytest.raises(Refusal, match=words):
        one_step(tmp_path, kind, keys)


def changed(tmp_path, key, *changes):
    text = CASE.read_text(encoding="utf-8")
    for old, new in changes:
        assert re.search(old, text)
        text = re.sub(old, new, text)
    (path := tmp_path / "changed.md").write_text(text, "utf-8")
    return read_lesson(path, False).step(key)


BLUE_FIRST = ("red = 3, blue = 5", "blue = 5, red = 3")
SETS_TURNED = (r"(even = \[.*?\]), (.under 8. = \[.*?\])", r"\2, \1")


@pytest.mark.parametrize(
    ("key", "change"),
    [
        *((key, BLUE_FIRST) for key in ("tree", "frequencies", "stages")),
        *((key, SETS_TURNED) for key in ("table", "venn")),
        ("tree", (r"\bred\b", "pink")),
        ("venn", (r"sets = \{ (\w+)", r"sets = { \1s")),
    ],
)
def test_reordering_or_rewording_a_diagram_changes_no_mark(tmp_path, key, change):
    before, after = plan().step(key), changed(tmp_path, key, change)
    assert after.meanings != before.meanings
    assert after.mark(before.stored(typed(key))).right
    _, changes, _ = next(each for each in MISTAKES if each[0] == key)
    assert after.shown(before.stored(typed(key, changes))) == before.shown(typed(key, changes))


def test_shading_follows_its_sets(tmp_path):
    before = one_step(tmp_path, "shade", 'sets = ["cats", "dogs"]\nregion = "A and not B"')
    after = one_step(tmp_path, "shade", 'sets = ["dogs", "cats"]\nregion = "B and not A"')
    assert after.mark(before.stored(before.as_typed(["A"]))).right
    assert not after.mark(before.stored(before.as_typed(["B"]))).right


@pytest.mark.parametrize(
    ("key", "listed", "impossible"),
    [
        ("tree", trees.NOT_SHRUNK, trees.ADDED),
        ("venn", sets.COUNTED_TWICE, sets.TAKEN_TWICE),
        ("overlap", shading.OR_FOR_AND, shading.overlooked_not("B")),
        ("scale", scale.NOT_CERTAIN, trees.SWAPPED),
    ],
)
def test_the_guide_lists_the_mistakes_that_can_be_made(key, listed, impossible):
    told = unescape(plan().step(key).printed_help())
    assert listed.name in told
    assert impossible.name not in told
