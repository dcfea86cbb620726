"""Steps as records, and writing them back to their file."""

import difflib
import json
import random
import re
from pathlib import Path

import msgspec
import pytest
from msgspec import UNSET
from msgspec.structs import replace

from muppetnb.course import FILES
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.file.records import record_type
from muppetnb.lessons.file.writer import LessonDocument
from muppetnb.lessons.registry import registered_kinds
from tests.lessons.lesson_files import HEAD, SOCKS, block, saved

CASES = [Path(__file__).parents[1] / "cases" / name for name in ("socks.md", "coins.md", "building.md")]
every_lesson = pytest.mark.parametrize("path", [*FILES.values(), *CASES], ids=lambda path: path.stem)

COMMENTED = (
    HEAD
    + """
Some *prose*, with a trailing space.\x20

```check
# Year 8 found this hard
id     = "a"
ask    = 'What is $\\frac{1}{2}$ of 1/2?'
answer = "1/4"   # checked twice
hints = [
  "First.",   # gentle
  "Second.",  # firmer
]

[wrong]  # from last year's papers
"1/3" = "No."  # half the class
"1"   = "You added."  # a few
```

~~~choice
id = "b"
ask = "Which?"

[[option]]  # the right one
id = "x"
text = "X"

[[option]]
id = "y"  # tempting
text = "Y"
reply = "Not Y."
~~~

The end.
"""
)


@pytest.fixture
def file(tmp_path):
    return LessonDocument(saved(tmp_path, COMMENTED))


def changed_lines(old, new):
    return [line for line in difflib.ndiff(old.split("\n"), new.split("\n")) if line[0] in "+-"]


def as_json(record):
    """Unlike ==, it tells 0 from false, and one order of keys from another."""
    return msgspec.json.encode(record)


@every_lesson
def test_writing_every_record_back_changes_no_letter(path):
    file = LessonDocument(path)
    assert file.ids == [step.key for step in read_lesson(path, trust=True).steps]
    for id in file.ids:
        file.change(file.record(id))
    assert file.text == path.read_text(encoding="utf-8")


@every_lesson
def test_every_step_written_afresh_means_the_same(path, tmp_path):
    file = LessonDocument(saved(tmp_path, path.read_text(encoding="utf-8")))
    records = [file.record(id) for id in file.ids]
    for record in records:
        file.remove(record.id)
        file.add(record)
    assert [as_json(file.record(id)) for id in file.ids] == list(map(as_json, records))


@every_lesson
def test_any_step_can_be_given_the_keys_of_another(path):
    file = LessonDocument(path)
    records, rng = [file.record(id) for id in file.ids], random.Random(path.stem)
    for record in records:
        other = rng.choice([each for each in records if type(each) is type(record)])
        for wanted in (replace(other, id=record.id), record):
            file.change(wanted)
            assert as_json(file.record(record.id)) == as_json(wanted)


def test_a_change_touches_only_its_own_lines(file):
    file.change(replace(file.record("a"), answer="0.25", hints=["First.", "Between.", "Second."]))
    assert changed_lines(COMMENTED, file.text) == [
        '- answer = "1/4"   # checked twice',
        '+ answer = "0.25"   # checked twice',
        '+   "Between.",',
    ]


def test_a_new_key_goes_above_the_tables_and_an_unset_one_goes(file):
    file.change(replace(file.record("a"), worked=r"$\frac{1}{4}$", hints=UNSET))
    file.change(replace(file.record("b"), exit=True))
    file.save()
    plan = read_lesson(file.path)
    assert (plan.step("a").worked, plan.step("a").hints, plan.step("b").exit) == (r"$\frac{1}{4}$", (), True)
    assert r"worked = '$\frac{1}{4}$'" in file.text


def test_wrong_answers_keep_their_comments_in_a_new_order(file):
    wrong = {"1": "You added.", "1/8": "Too far.", "1/3": "Why?"}
    file.change(replace(file.record("a"), wrong=wrong))
    assert list(file.record("a").wrong.items()) == list(wrong.items())
    assert re.search(r'papers\n"1" +=.*# a few\n"1/8" = "Too far."\n"1/3" = "Why\?"  # half', file.text)


@pytest.mark.parametrize(
    "wrong",
    [
        'wrong."1/3" = "A"\nwrong.1 = "B"',
        'wrong."1/3" = "A"',
        'wrong = { "1/3" = "A", 1 = "B" }',
        "wrong = {}",
        'wrong = "@WRONG"',
        '  [wrong]\n  "1/3" = """\n  A"""',
    ],
)
def test_a_table_is_changed_however_it_was_written(tmp_path, wrong):
    file = LessonDocument(
        saved(tmp_path, HEAD + block("check", 'id = "a"', 'ask = "?"', "answer = 0", wrong))
    )
    for table in ({"1/2": "C", "1": "B", "1/3": "D"}, {"1/3": "D"}, {}, UNSET, {"1": "E" * 99}):
        file.change(wanted := replace(file.record("a"), wrong=table, worked=str(table)))
        assert as_json(file.record("a")) == as_json(wanted)


def test_options_are_added_and_removed_among_their_tables(file):
    x, y = file.record("b").option
    file.change(replace(file.record("b"), option=[x, {"id": "z", "text": "Z", "reply": "No."}, y]))
    assert [option.id for option in file.record("b").option] == ["x", "z", "y"]
    file.change(replace(file.record("b"), option=[x, y]))
    assert [line for line in changed_lines(COMMENTED, file.text) if line[1:].strip()] == []


def test_steps_are_added_moved_and_removed_and_the_rest_stays(file):
    file.add(file.new_record("predict", id="p", ask="Guess"), before="a")
    file.add(file.new_record("explain", id="e", ask="Why?", model="Because."), after="a")
    file.move("a", after="b")
    file.move("p")
    file.save()
    assert [step.key for step in read_lesson(file.path).steps] == file.ids == ["e", "b", "a", "p"]
    file.move("a", before="e")
    file.move("a", before="a")
    file.remove("e")
    file.remove("p")
    assert file.text == COMMENTED


@pytest.mark.parametrize("text", ["a\n```\n## b", 'it\'s \\ "so"', "+++\r\n", "é 😀 \u2028 # no", "'''"])
def test_any_text_stays_inside_its_block(file, text):
    file.change(replace(file.record("a"), ask=text, wrong={text: text}))
    file.add(file.new_record("check", id="c", ask=text, answer=1, wrong={text: text * 30}))
    file.save()
    again = LessonDocument(file.path)
    assert again.ids == ["a", "b", "c"]
    assert [again.record(id).ask for id in "ac"] == [text, text]
    assert again.record("a").wrong == {text: text}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda file: file.change(replace(file.record("a"), exit="yes")), "exit"),
        (lambda file: file.change(file.new_record("predict", id="a", ask="?")), "needs a new id"),
        (lambda file: file.add(file.record("a")), "in use"),
        (lambda file: file.add(replace(file.record("a"), id="A b")), "small letters"),
        (lambda file: file.new_record("check", id="c", ask="?"), "answer"),
        (lambda file: file.new_record("predict", id="c", ask="?", colour=1), "colour"),
        (lambda file: file.new_record("chek"), "Did you mean 'check'"),
        (lambda file: file.move("a", after="c"), "no step 'c'"),
        (lambda file: file.move("a", before="b", after="b"), "not both"),
    ],
)
def test_an_edit_that_is_refused_changes_nothing(file, edit, cause):
    with pytest.raises(Refusal, match=cause):
        edit(file)
    assert file.text == COMMENTED


def test_saving_keeps_line_ends_and_never_overwrites_an_edit_by_hand(tmp_path):
    windows = "\ufeff" + SOCKS.replace("\n", "\r\n")
    file = LessonDocument(path := saved(tmp_path, windows))
    file.change(replace(file.record("match"), answer="26/56"))
    file.save()
    assert path.read_bytes() == windows.replace('answer = "13/28"', 'answer = "26/56"').encode()
    saved(tmp_path, SOCKS)
    with pytest.raises(Refusal, match="has been changed"):
        file.save()
    assert path.read_text(encoding="utf-8") == SOCKS


@pytest.mark.parametrize("kind", registered_kinds())
def test_every_kind_has_a_schema_that_describes_each_key(kind):
    record = record_type(registered_kinds()[kind])
    schema = json.loads(json.dumps(msgspec.json.schema(record)))["$defs"][record.__name__]
    assert "id" in schema["required"]
    assert schema["description"]
    assert all(key["description"].endswith(".") for key in schema["properties"].values())


def test_a_schema_says_what_sort_of_value_each_key_takes():
    schema = msgspec.json.schema(record_type(registered_kinds()["check"]))["$defs"]["Check"]
    keys = schema["properties"]
    assert schema["required"] == ["id", "ask", "answer"]
    assert [keys[name]["format"] for name in ("id", "ask", "answer")] == ["id", "markdown", "number"]
    assert keys["kind"]["examples"] == ["chance", "number", "count"]
    assert "default" not in keys["kind"]
