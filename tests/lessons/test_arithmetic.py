from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muppetnb.errors import Refusal
from muppetnb.lessons.arithmetic import calculate, holds

VALUES = {"red": 4, "green": 7, "p": 0.1, "none": 0, "colour": "red"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(@red^2 + @green^2) / (@red + @green)^2", "65/121"),
        ("1 - 2 - 3", "-4"),
        ("12 / 2 / 3", "2"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-2", "1/4"),
        ("0.1 + 0.2", "3/10"),
        ("3 * @{p}", "3/10"),
        ("4e-1", "2/5"),
        ("40% x 1/2", "1/5"),
        ("2x(3)", "6"),
        ("(1/6)(1/3)", "1/18"),
        ("3(1/2)^2(1/2)", "3/8"),
        ("10C2 + C(10,2) + nCr(10, 2) + 10 choose 2 + 10C(1+1)", "225"),
        ("@green C 2", "21"),
        ("4C2(1/2)^4", "3/8"),
        ("5P2 - 5!/3!", "0"),
        ("2C3", "0"),
        ("sqrt(4/9) + √16 + 8^(1/3)", "20/3"),
        ("round(2.5) + round(-1.25, 1) + max(1, 2, 3) + gcd(4, 6) + 7 mod 4", "97/10"),
    ],
)
def test_arithmetic_is_exact(text, value):
    assert calculate(text, VALUES) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("@red < @green", True),
        ("@red != 4", False),
        ("3! = 6", True),
        ("1 < @red < 3", False),
        ("(@red + 1) ≥ 5 and not (@green = 7 or @red = 9)", False),
        ("@red = 1 and @green = 1 or @p = 1/10", True),
        ("@none > 0 and 1/@none < 1", False),
    ],
)
def test_conditions(text, truth):
    assert holds(text, VALUES) is truth


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1/@none", "divides by 0"),
        ("0^-1", "divides by 0"),
        ("@rde", "Did you mean"),
        ("@colour", "not a number"),
        ("red + 1", "@names"),
        ("(1 + 2", "stops too soon"),
        ("", "stops too soon"),
        ("1 < 2", "is a condition"),
        ("9^9^9", "too big"),
        ("1000! * 1000!", "too big"),
        ("9!!", "whole numbers"),
        ("(-1)^0.5", "below 0"),
        ("sqrt(1, 2)", "too many"),
        ("exec(1)", "no function"),
        ("-" * 200 + "1", "deep"),
        ("1+" * 200 + "1", "characters"),
    ],
    ids=lambda text: text[:15],
)
def test_a_fault_is_named(text, why):
    with pytest.raises(Refusal, match=why):
        calculate(text, VALUES)


@given(st.lists(st.sampled_from([*"019.+-*/^!%(),Ce√<", "@red", "round(", "min("]), max_size=12).map("".join))
def test_any_text_has_a_value_or_is_refused(text):
    with suppress(Refusal):
        assert isinstance(calculate(text, VALUES), Fraction)
