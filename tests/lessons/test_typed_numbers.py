from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muppetnb.course import plan, plans
from muppetnb.lessons.kinds.check import CLOSE, CUT_OFF, Check, Misconception
from muppetnb.lessons.questions import TRY_AGAIN
from muppetnb.lessons.typed_numbers import Unclear, read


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
        "P = 2/5",
        "p(2 or 3)=0.4",
        "The probability is 2/5",
        "2/5 (40%)",
        "2/5(0.4)",
        "40% (or 2 in 5).",
        "(1/3) / (5/6) = 2/5",
        "1 - 0.6 = 0.4",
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
        ("1/6", "chance", ["0.17", "16.7%", "0.167 (3 s.f.)"], ["0.16", "16.6%", "0.15", "0.18", "0.160"]),
        ("1/12", "chance", ["8.3%", "0.083", "1/12 ≈ 8.33%", "1/12 (8%)"], ["9%", "7%", "0"]),
        (
            "1/18",
            "chance",
            ["5.6%", "1/6 x 1/3 = 1/18", "0.05 recurring", "(1/6)(1/3) = 0.056"],
            ["5%", "5.5%"],
        ),
        ("27/125", "chance", ["(3/5)³ = 27/125", "0.6^3 = 0.216", "P(miss, miss, miss) = 21.6%"], ["0.21"]),
        ("9/2000", "chance", ["0.45%", "0.0045", "0,45 %"], ["0.45", "4.5%"]),
        (
            "1/3",
            "chance",
            ["0.3 recurring", "0.3r", "0.(3)", "0.3\u0307", "0.33…", "33.3% recurring"],
            ["0.4r"],
        ),
        ("6/11", "chance", ["0.54 recurring", "0.(54)", "0.5\u03074\u0307", "0.5454..."], ["0.5(4)", "0.54"]),
        ("1/3", "chance", ["0.3 (recurring)", "33.3 recurring %", "1/3 or"], ["0.2 (recurring)"]),
        ("5/18", "chance", ["0.27 recurring", "0.2(7)"], ["0.(27)"]),
        (
            "-1/3",
            "number",
            ["-1/3", "−0.33", "minus 1/3", "E(X) = -£0.33", "-0.3r"],
            ["1/3", "-0.34"],
        ),
        ("-10/3", "number", ["-3 1/3", "- 3.3 points"], ["3.3", "-2 2/3"]),
        ("400/3", "number", ["130", "133", "+133.3"], ["140", "100", "130.0"]),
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
        ("2/5", "chance", "2²/10", "looks like a sum"),
        ("2/5", "chance", "", "Type your answer"),
        ("2/5", "chance", "__import__('os').getcwd()", "can't read"),
        ("2/5", "chance", "1e999999999", "can't read"),
        ("2/5", "chance", "9" * 10_000, "too long"),
        ("7/12", "chance", "0.6", "too roughly"),
        ("1/12", "chance", "8%", "too roughly"),
        ("2/5", "chance", "1.8", "can't be more than 1"),
        ("2/5", "chance", "2/5 (33%)", "not the same"),
        ("2/5", "chance", "2/5 = 1/3 + 1/18", "looks like a sum"),
        ("2/5", "chance", "2 x (2/5)", "looks like a sum"),
        ("2/5", "chance", "1/3 + 1/6 or 2/5", "looks like a sum"),
        ("54/125", "chance", "0.4 or 0.43", "not the same"),
        ("40", "count", "-40", "less than 0"),
        ("372/125", "number", "2,976", "2.976 or 2976"),
        ("10/3", "number", "33%", "leave out the %"),
        ("40", "count", "4.5", "whole number"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_answer_is_told_so_and_not_marked(answer, kind, text, why):
    with pytest.raises(Unclear, match=why):
        check(answer, kind).mark(text)


@pytest.mark.slow
@given(st.text() | st.text("0123456789.,/% in½-()=r\u0307"), st.sampled_from(["chance", "number", "count"]))
def test_anything_typed_is_a_number_or_unclear(text, kind):
    with suppress(Unclear):
        value = read(text, kind).value
        assert {"chance": 0 <= value <= 1, "count": value >= 0, "number": True}[kind]


def is_right(question, text):
    try:
        return question.mark(text).right
    except Unclear:
        return False


def roundings(value, kind, ways=(ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN)):
    """(text, its value, its significant figures), as a decimal and as a percentage."""
    value = Fraction(value)
    for scale, sign in [(1, ""), (100, "%")][: 1 + (kind == "chance")]:
        for places in range(1 if kind == "count" else 7):
            for way in ways:
                exact = Decimal(value.numerator * scale) / Decimal(value.denominator)
                digits = exact.quantize(Decimal(10) ** -places, way)
                yield f"{digits:f}{sign}", Fraction(digits) / scale, len(digits.as_tuple().digits)


each_check = pytest.mark.parametrize(
    "question",
    [pytest.param(q, id=f"{p.number}-{q.key}") for p in plans() for q in p.steps if isinstance(q, Check)],
)


@pytest.mark.slow
@each_check
def test_no_known_mistake_in_any_rounding_is_marked_right(question):
    for slip in question.misconceptions:
        for text, value, _ in roundings(slip.value, question.kind):
            is_1_10 = (question.key, text) == ("sd", "1.1")  # and also the variance, 1.199, cut short
            assert value == question.answer or is_1_10 or not is_right(question, text), text


@each_check
def test_the_answer_is_right_from_two_significant_figures_on(question):
    for text, value, figures in roundings(question.answer, question.kind, [ROUND_HALF_UP]):
        if (figures >= 2 and (question.key, text) != ("exit-alarms", "1.0")) or value == question.answer:
            assert is_right(question, text), text
        elif not question.within:
            assert not is_right(question, text), text


@pytest.mark.parametrize("text", ["8%", "7%", "0.08", "0.07", "8.1%"])
def test_three_fortieths_is_told_from_three_thirty_sevenths(text):
    assert not is_right(plan(1).step("exact"), text)


def test_a_rounding_that_fits_a_mistake_too_needs_another_digit():
    question = Check(
        "key",
        "",
        answer=Fraction(5, 12),
        misconceptions=[Misconception(Fraction(8, 19), "No")],
        hints=[],
        worked="",
    )
    with pytest.raises(Unclear, match="another digit"):
        question.mark("42%")
    assert (question.mark("41.7%").right, question.mark("42.1%")) == (True, (False, "No"))


def test_digits_that_are_cut_off_are_told_so():
    assert check("1/6").mark("0.16") == (False, CUT_OFF)


@pytest.mark.parametrize(
    ("key", "text", "reply"),
    [
        ("one-of-three", "0.4", "one jump"),
        ("one-of-three", "1.2", "added"),
        ("streak", "1.8", "added"),
        ("streak", "9/5", "added"),
        ("streak", "180%", "added"),
        ("fourth", "2.2", "added"),
    ],
)
def test_lesson_5s_usual_mistakes_get_their_replies(key, text, reply):
    mark = plan(5).step(key).mark(text)
    assert not mark.right
    assert reply in mark.reply
