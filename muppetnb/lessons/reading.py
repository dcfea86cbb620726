"""Numbers as pupils type them. Nothing typed is ever evaluated."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple

from muppetnb.chance.figures import chance_text, number_text
from muppetnb.errors import Refusal

MAX_TYPED = 40

Kind = Literal["chance", "number", "count"]

FORMS: dict[Kind, str] = {
    "chance": "a fraction, a decimal or a percentage, such as 7/9, 0.78 or 78%",
    "number": "a fraction or a decimal, such as 19/4 or 4.75",
    "count": "a whole number",
}

_PER_CENT = Fraction(1, 100)
_DECIMAL = r"[0-9]*[.,]?[0-9]+"
_LEAD_IN = r"^(?:(?:i think|it[’']?s|it is|maybe|about|roughly|around|an?(?= [0-9.])|[=≈~])\s*)+"
_UNIT = (
    r"\s*(?:points?|turns?|jumps?|games?|spins?|faces?|ways?|classes|class|scenes?|times|chance|recurring"
    r"|(?<=[0-9])(?:th|rd)s?)$"
)
_EVENS = r"(50|fifty) ?[-/: ] ?\1|evens|half"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_DIGITS = {"over": "/"} | {word: str(number) for number, word in enumerate(_NUMBERS)}
_DIGITS |= {word + plural: f"/{parts}" for parts, word in enumerate(_PARTS, 2) for plural in ("", "s")}
_LOOKALIKES = str.maketrans("⁄\\·", "//.")
_THOUSANDS = r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*"


class Unclear(Refusal):
    """An answer that can't be marked yet. It is neither right nor wrong."""


class Reading(NamedTuple):
    value: Fraction
    last_place: Fraction = Fraction(0)
    """What one in the last digit is worth. 0 for a fraction, which is meant exactly."""

    def rounds(self, target: Fraction) -> bool:
        return abs(self.value - target) <= self.last_place / 2

    def means(self, target: Fraction) -> bool:
        """The target itself, or rounded or cut off after two digits or more, or at a whole percentage."""
        precise = self.value >= 10 * self.last_place or self.value >= self.last_place == _PER_CENT
        cut_off = 0 < target - self.value < self.last_place
        return self.value == target or (precise and (cut_off or self.rounds(target)))


def written(value: Fraction | float, kind: Kind) -> str:
    return chance_text(value) if kind == "chance" else number_text(value)


def read(typed: str, kind: Kind) -> Reading:
    """
    >>> {read(text, "chance").value for text in ["2/5", "0,4", ".4", "40 %", "2 in 5", "two fifths"]}
    {Fraction(2, 5)}
    """
    if len(typed) > MAX_TYPED:
        raise Unclear(f"That is too long for a number. Type {FORMS[kind]}.")
    forms = [text for text in map(_tidied, re.split(r"[=≈]|\bor\b", typed)) if text]  # as in 2/5 = 40%
    if not forms:
        raise Unclear("Type your answer in the box first.")
    best, *others = sorted((_one_number(text, kind) for text in forms), key=lambda each: each.last_place)
    if not all(other.means(best.value) for other in others):
        raise Unclear("Those numbers are not the same. Type just one of them.")
    return best


def _one_number(text: str, kind: Kind) -> Reading:
    if re.match(r"[-−–] ?[0-9.,]", text):
        raise Unclear("This can't be less than 0.")
    reading = _chance(text) if kind == "chance" else _amount(text, kind)
    if kind == "count" and reading.value.denominator != 1:
        raise Unclear("This has to be a whole number.")
    return Reading(reading.value) if kind == "count" else reading


def _tidied(typed: str) -> str:
    apart = re.sub(r"([¼-¾⅐-⅞])", r" \1", typed)  # or 3⅓ would become 31/3
    if re.search(r"[²³¹⁰-₉]", apart):  # and 2³ would become 23
        raise Unclear("I can't read small raised numbers. Work it out, and type just the result.")
    text = " ".join(unicodedata.normalize("NFKC", apart).translate(_LOOKALIKES).lower().split())
    text = re.sub(_UNIT, "", re.sub(_LEAD_IN, "", text).rstrip(".!? "))
    if re.fullmatch(_EVENS, text):  # nobody who writes 50/50 means 1
        return "1/2"
    words = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", re.sub(r"^an? ", "one ", text)).split()
    return " ".join(_DIGITS.get(word, word) for word in words)


def _chance(text: str) -> Reading:
    if found := re.fullmatch(r"(.+?) ?(?:%|per ?cent)", text):
        value, last_place = _plain(found[1], "chance")
        if 0 < value < 1:
            raise Unclear(f"That is less than 1%. If you mean {found[1]}, leave out the % sign.")
        reading = Reading(value / 100, last_place / 100)
    elif re.fullmatch(r"[0-9]+ ?(?::|to) ?[0-9]+", text):
        raise Unclear("That could be odds or a fraction. Write the chance like 7/9 or 7 in 9.")
    else:
        reading = _plain(text, "chance")
        if reading.last_place and 1 < reading.value <= 100:
            raise Unclear(f"Do you mean {text}%? Then add the % sign.")
        if re.fullmatch(r"1|1,000", text):
            raise Unclear("A chance runs from 0% to 100%. Do you mean 1%, or 100%? Type the one you mean.")
    if reading.value > 1:
        raise Unclear("A chance can't be more than 1, which is 100%.")
    return reading


def _amount(text: str, kind: Kind) -> Reading:
    if re.search(r"%|per ?cent", text):
        raise Unclear("This one is not a chance, so leave out the % sign.")
    if kind == "count" and re.fullmatch(_THOUSANDS, text):
        return Reading(Fraction(re.sub(r"[^0-9]", "", text)))
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise Unclear(
            f"Do you mean {text.replace(',', '.')} or {text.replace(',', '')}? Type the one you mean."
        )
    if kind == "count" and re.fullmatch(r"[0-9]+ ?(?:/|in|out of|of) ?[0-9]+", text):
        raise Unclear("This has to be one whole number, not a fraction.")
    return _plain(text, kind)


def _plain(text: str, kind: Kind) -> Reading:
    if re.fullmatch(_DECIMAL, text):
        digits = text.replace(",", ".")
        return Reading(Fraction(digits), Fraction(1, 10 ** len(digits.partition(".")[2])))
    if found := re.fullmatch(r"(?:([0-9]+) )?([0-9]+) ?(?:/|÷|in|out of|of) ?([0-9]+)", text):
        whole, top, bottom = (int(part or 0) for part in found.groups())
        if not bottom:
            raise Unclear("A fraction can't have 0 at the bottom.")
        return Reading(whole + Fraction(top, bottom))
    if re.search(r"[0-9)] ?[-+*×x^] ?[0-9(]", text):
        raise Unclear("That looks like a sum. Work it out, and type just the result.")
    raise Unclear(f"I can't read that. Type {FORMS[kind]}.")
