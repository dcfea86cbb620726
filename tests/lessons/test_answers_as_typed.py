from dataclasses import replace
from fractions import Fraction

import pytest

from muppetnb.course import plan
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.typed_numbers import Unclear


def check(answer, kind="chance", ask="?", **keys):
    return Check("key", ask, answer=Fraction(answer), kind=kind, **keys)


@pytest.mark.parametrize(
    ("answer", "kind", "text"),
    [
        *(("2/5", "chance", text) for text in ["٢/٥", "४०%", "٠٫٤", "2∕5", "4e-1", "4 x 10^-1"]),
        *(("2/5", "chance", text) for text in [r"\frac{2}{5}", r"$\frac25$", r"40\%", "2/5 x 100 = 40%"]),
        *(("45", "count", text) for text in ["10C2 = 45", "C(10,2) = 45", r"\binom{10}{2} = 45"]),
        *(("20", "count", text) for text in ["5!/3! = 20", "5P2 = 20", "P(5,2) = 20", "40% of 50 = 20"]),
        ("1/36", "chance", "P(2,3) = 1/36"),
        ("1/9", "chance", "0.33 x 0.33 = 1/9"),
        ("1/9", "chance", "0,33 × 0,33 = 0,111"),
        ("2/3", "chance", "33% + 33% = 2/3"),
        ("2/5", "chance", "1/3 ÷ 5/6 = 2/5"),
        ("1/4", "chance", "P(A) x P(B) = 1/2 x 1/2 = 1/4"),
        ("4000", "count", "10,000 x 0.4 = 4,000"),
        ("13/3", "number", "3 1/3 + 1 = 4 1/3"),
        ("1.095", "number", "√1.2 = 1.1"),
    ],
)
def test_right(answer, kind, text):
    assert check(answer, kind).mark(text).right


@pytest.mark.parametrize(
    ("answer", "kind", "text"),
    [
        ("2/15", "chance", "1/2 + 1/2 = 2/15"),
        ("2/15", "chance", "1/2 + 1/2 (2/15)"),
        ("1/2", "chance", "0.2 + 0.2 = 0.5"),
        ("1/9", "chance", "0.31 x 0.31 = 1/9"),
        ("45", "count", "C(10,3) = 45"),
        ("45", "count", "4 x 11 = 45"),
    ],
)
def test_sides_that_differ_are_turned_away_but_a_stored_try_keeps_its_mark(answer, kind, text):
    with pytest.raises(Unclear, match="two sides differ"):
        check(answer, kind).mark(text)
    assert check(answer, kind).marked_try(None, text).right


@pytest.mark.parametrize("text", ["10C2", "C(10,2)", "10!/(8!*2!)", "10 x 9 / 2"])
def test_bare_working_needs_the_questions_leave(text):
    question = check(45, "count")
    with pytest.raises(Unclear, match="Work it out"):
        question.mark(text)
    assert replace(question, allow_working=True).mark(text).right
    assert not check(44, "count", allow_working=True).mark(text).right
    assert question.marked_try(None, text).right, "she may take the leave back"


@pytest.mark.parametrize(
    ("question", "right", "unclear"),
    [
        (check(24, "number", "A 2 kg bag is shared. How many grams each?"), ["24 g", "24grams"], ["24 kg"]),
        (check(24, "number", unit="g"), ["24 g", "48/2 = 24 g"], ["24 cm", "24 sweets"]),
        (
            check(45, "count", "How many hands, not deals?"),
            ["45 hands", "10C2 = 45 Hands"],
            ["45 not", "45 g"],
        ),
        (plan(13).step("critical"), ["X ≥ 9", "x>=9", "X > 8", "9 or more", "9 threes"], ["X ≤ 9"]),
        (check(9, "count"), [], ["X ≥ 9", "9 hands"]),
    ],
)
def test_a_number_in_the_questions_own_terms(question, right, unclear):
    reworded = replace(question, prompt="Well?", unit="")
    for text in right:
        assert question.mark(text).right, text
        assert reworded.marked_try(None, text).right, text
    for text in unclear:
        with pytest.raises(Unclear):
            question.mark(text)


def test_an_exclamation_mark_is_a_factorial_only_where_that_makes_sense():
    assert check(45, "count").mark("45!").right
    assert check(120, "count").mark("5! = 120").right
    assert check(120, "count", allow_working=True).mark("5!").right
    assert check(20, "count", allow_working=True).mark("5!/3!").right


def test_a_last_zero_may_be_left_off():
    assert plan(12).step("sd").mark("1.10").right
    assert plan(12).step("sd").mark("1.1").right
    assert not plan(12).step("sd").mark("1.2").right


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (check("9.6", "number"), "10"),
        (check(104, "number"), "100"),
        (check(125, "number"), "130"),
        (check("0.97"), "1.0"),
        (check("0.096"), "10%"),
        (check("1023/1024"), "100%"),
        (check("7/12"), "7/12 = 0.5"),
        (check("2/5"), "2/5 = 0"),
        (check(25, "number", "A go costs £1. What is the mean prize, in pence?"), "£25"),
        (check(25, "number", "A go costs 50p, and pays £100. What is the mean prize?"), "25p"),
    ],
)
def test_what_is_only_like_the_answer_is_turned_away_but_a_stored_try_keeps_its_mark(question, text):
    with pytest.raises(Unclear):
        question.mark(text)
    assert question.marked_try(None, text).right


@pytest.mark.parametrize(
    ("question", "ways"),
    [
        (check("9.96", "number"), "10|10.0"),
        (check(104, "number", within=5), "100"),
        (check(1234, "number"), "1230"),
        (check("7/12"), "7/12 = 0.6|0.5833333333333334|approx. 0.58|0.583 (3 sig figs)"),
        (check("2/5"), "Ans: 0.4|2 in every 5|40% of the time|0.40 to 2 decimal places"),
        (check("1/1024"), "1/1,024|1 in 1,024"),
        (check(1200, "number"), "£1,200|1,200.00"),
        (check("5/2", "number", "It costs 50p. How many pounds?"), "£2.50|2£50|2 and 1/2|two and a half"),
        (check("-1/4", "number"), "negative 0.25|—0.25|minus a quarter"),
    ],
)
def test_more_ways_to_be_right(question, ways):
    assert [text for text in ways.split("|") if not question.mark(text).right] == []
