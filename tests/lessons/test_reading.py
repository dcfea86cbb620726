from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muppetnb.lessons.questions import CLOSE, TRY_AGAIN, Check
from muppetnb.lessons.reading import Unclear, read


def check(answer, kind="chance"):
    return Check("key", "prompt", answer=Fraction(answer), kind=kind, hints=[], worked="")


TWO_FIFTHS = ["2/5", "0.4", "0,4", ".4", ",4", "40%", "40 %", "2 in 5", " 4 / 10 ", "2 Out Of 5", "⅖", "0.40"]


@pytest.mark.parametrize("text", [*TWO_FIFTHS, "40 per cent", "about 40%.", "=2/5", "40\u00a0%", "４０％"])
def test_every_way_of_writing_two_fifths(text):
    assert check("2/5").mark(text).right


@pytest.mark.parametrize(
    "text",
    [
        "two fifths",
        "Two-fifths",
        "two in five",
        "2 over 5",
        "2/5ths",
        "2\\5",
        "0·4",
        "2/5 = 40%",
        "a 40% chance",
    ],
)
def test_two_fifths_as_children_type_it(text):
    assert check("2/5").mark(text).right


@pytest.mark.parametrize(
    "text", ["50/50", "50-50", "50:50", "fifty fifty", "half", "a half", "I think 50/50"]
)
def test_fifty_fifty_is_a_half_and_never_a_certainty(text):
    assert read(text, "chance").value == Fraction(1, 2)


def test_an_estimate_copied_from_the_simulation_is_told_that_it_is_close():
    assert check("2/5").mark("39.9%") == (False, CLOSE)
    assert check("2/5").mark("30%") == (False, TRY_AGAIN)


@pytest.mark.parametrize(
    ("answer", "kind", "right", "wrong"),
    [
        ("7/12", "chance", ["58%", "0.583", "58,3 %", "21/36"], ["59%", "0.57", "58/100", "0.5"]),
        ("1/6", "chance", ["0.16", "0.17", "16.6%", "16.7%"], ["0.15", "0.18", "0.160"]),
        ("1/12", "chance", ["8%", "0.08", "1/12 ≈ 8.33%"], ["9%", "7%", "0"]),
        ("2/5", "chance", ["0.400"], ["0.39", "0.41", "39.9%", "0"]),
        ("10/3", "number", ["3 1/3", "3⅓", "3,33", "3.3 points", "3.3 recurring"], ["31/3", "3.4"]),
        ("2500", "count", ["2,500", "2.500", "2 500", "2500 games", "2500.0"], ["250", "2499"]),
    ],
)
def test_rounding(answer, kind, right, wrong):
    assert [text for text in right + wrong if check(answer, kind).mark(text).right] == right


@pytest.mark.parametrize(
    ("answer", "kind", "text", "why"),
    [
        ("2/5", "chance", "40", "Do you mean 40%"),
        ("2/5", "chance", "1", "1%, or 100%"),
        ("2/5", "chance", "1,000", "1%, or 100%"),
        ("2/5", "chance", "0.4%", "leave out the % sign"),
        ("2/5", "chance", "2/5 or 1/3", "not the same"),
        ("2/5", "chance", "2:3", "odds"),
        ("2/5", "chance", "5/2", "more than 1"),
        ("2/5", "chance", "-0.4", "less than 0"),
        ("2/5", "chance", "2/0", "0 at the bottom"),
        ("2/5", "chance", "1/5+1/5", "looks like a sum"),
        ("2/5", "chance", "2²/10", "raised"),
        ("2/5", "chance", "", "Type your answer"),
        ("2/5", "chance", "__import__('os').getcwd()", "can't read"),
        ("2/5", "chance", "1e999999999", "can't read"),
        ("2/5", "chance", "9" * 10_000, "too long"),
        ("7/12", "chance", "0.6", "too roughly"),
        ("372/125", "number", "2,976", "2.976 or 2976"),
        ("10/3", "number", "33%", "leave out the %"),
        ("40", "count", "4.5", "whole number"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_answer_is_told_so_and_not_marked(answer, kind, text, why):
    with pytest.raises(Unclear, match=why):
        check(answer, kind).mark(text)


@given(st.text() | st.text("0123456789.,/% in½-"), st.sampled_from(["chance", "number", "count"]))
def test_anything_typed_is_a_number_or_unclear(text, kind):
    with suppress(Unclear):
        value = read(text, kind).value
        assert 0 <= value <= (1 if kind == "chance" else value)
