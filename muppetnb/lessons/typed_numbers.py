"""Numbers as pupils type them. Nothing typed is ever evaluated."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from muppetnb.chance.formatting import chance_text, number_text
from muppetnb.errors import Refusal

MAX_TYPED = 100

NumberKind = Literal["chance", "number", "count"]
PLACEHOLDERS = {"chance": "like 7/9 or 78%", "number": "like 19/4 or 4.75", "count": "a whole number"}

FORMS: dict[NumberKind, str] = {
    "chance": "a fraction, a decimal or a percentage, such as 7/9, 0.78 or 78%",
    "number": "a fraction or a decimal, such as 19/4 or 4.75",
    "count": "a whole number",
}

_PER_CENT = Fraction(1, 100)
_DECIMAL = r"[0-9]*[.,]?[0-9]+"
_LABEL = (
    r"(?i)^\s*(?:the |my )?(?:[a-z]|pr|prob|probability|chance|answer|mean|average|expected \w+)"
    r" ?(?:\(.*?\))? ?(?:[=:≈]|is\b)"
)
_LEAD_IN = r"^(?:(?:i think|it[’']?s|it is|maybe|about|roughly|around|an?(?= [0-9.])|~)\s*)+"
_UNIT = (
    r"\s*(?:points?|turns?|jumps?|games?|spins?|faces?|ways?|classes|class|scenes?|times|chance"
    r"|(?<=[0-9])(?:th|rd)s?)$"
)
_BRACKETED = r"(?<=[\w%])(?<![0-9 ]x)(?: \(|\((?![0-9]+\)))(?:or )?([^()]*)\)\W*$"  # but not the 6 of 0.1(6)
_ACCURACY = r"(?i)\(?(?:to )?[0-9] ?(?:s\.? ?f|d\.? ?p)\b\.?\)?"
_SUM = r"[0-9)%] ?[-+*×x^] ?[0-9(.]|[/÷] ?\(|\) ?[/÷(]|[/÷].*[/÷]|[.,][0-9]+ ?[/÷]|[/÷] ?[0-9]*[.,][0-9]"
_DOT = r"\u0304\u0305\u0307"  # or a bar, over a digit
_RECURRING = (
    rf"([0-9]*)[.,]([0-9]*?)(?:\(([0-9]+)\)|([0-9][{_DOT}][0-9{_DOT}]*)| ?(recurring|repeating|r|\.\.\.))"
)
_EVENS = r"(50|fifty) ?[-/: ] ?\1|evens|half"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_DIGITS = {"over": "/", "minus": "-"} | {word: str(number) for number, word in enumerate(_NUMBERS)}
_DIGITS |= {word + plural: f"/{parts}" for parts, word in enumerate(_PARTS, 2) for plural in ("", "s")}
_LOOKALIKES = str.maketrans("⁄\\·−–", "//.--")
_THOUSANDS = r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*"


class Unclear(Refusal):
    """An answer that can't be marked yet. It is neither right nor wrong."""


class TypedNumber(NamedTuple):
    """A number, and how precisely it was given."""

    value: Fraction
    last_place: Fraction = Fraction(0)
    """What one in the last digit is worth. 0 for a fraction, which is meant exactly."""

    @property
    def is_precise(self) -> bool:
        """It has two significant figures or more."""
        return abs(self.value) >= 10 * self.last_place

    def rounds(self, target: Fraction) -> bool:
        return abs(self.value - target) <= self.last_place / 2

    def cuts_off(self, target: Fraction) -> bool:
        return self.value * target >= 0 and 0 < abs(target) - abs(self.value) < self.last_place

    def fits(self, target: Fraction) -> bool:
        """Somebody who got `target` might have written this, however roughly."""
        return self.rounds(target) or self.cuts_off(target)

    def points_to(self, target: Fraction) -> bool:
        """It fits, and has enough digits to tell that this is no accident."""
        telling = self.is_precise or self.value >= self.last_place == _PER_CENT
        return self.value == target or (telling and self.fits(target))

    def times(self, factor: Fraction | int) -> "TypedNumber":
        return TypedNumber(self.value * factor, abs(self.last_place * factor))


def written(value: Fraction | float, kind: NumberKind) -> str:
    return chance_text(value) if kind == "chance" and 0 <= value <= 1 else number_text(value)


def read(typed: str, kind: NumberKind, foreseen: Sequence[Fraction] = ()) -> TypedNumber:
    """`foreseen` are a question's mistakes and answer. They settle which digits recur, and are read even
    where no chance could be that number.

    >>> {read(text, "chance").value for text in ["2/5", "0,4", "40 %", "2 in 5", "P = 1/5 + 1/5 = 2/5 (40%)"]}
    {Fraction(2, 5)}
    """
    if len(typed) > MAX_TYPED:
        raise Unclear(f"That is too long for a number. Type {FORMS[kind]}.")
    offered = re.split(r"(?<!\()\bor\b", re.sub(_LABEL, "", typed))
    figures = [_result(each, kind, foreseen) for each in [*filter(str.strip, offered)] or [""]]
    best, *others = sorted(figures, key=lambda each: each.last_place)
    if not all(other.points_to(best.value) for other in others):
        raise Unclear("Those numbers are not the same. Type just one of them.")
    return best


def _result(typed: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    """The most precise number in a line such as 1/6 x 1/3 = 1/18 (5.6%). The working is passed over."""
    unbracketed = re.sub(r"\((recurring|repeating)\)", r"\1", typed)
    parts = re.split(r"[=≈]", re.sub(_BRACKETED, r"=\1", re.sub(_ACCURACY, "", unbracketed)))
    forms = [text for text in map(_tidied, parts) if text]
    if not forms:
        raise Unclear("Type your answer in the box first.")
    if re.search(_SUM, forms[-1]):
        raise Unclear("That looks like a sum. Work it out, and end with the result.")
    results = [text for text in forms if not re.search(_SUM, text)]
    best, *others = sorted((_number(text, kind, foreseen) for text in results), key=lambda n: n.last_place)
    if not all(other.fits(best.value) for other in others):
        raise Unclear("Those numbers are not the same. Type just one of them.")
    return best


def _tidied(typed: str) -> str:
    apart = re.sub(r"([¼-¾⅐-⅞])", r" \1", typed)  # or 3⅓ would become 31/3
    apart = re.sub(r"[²³¹⁰-₉]+", r"^\g<0>", apart)  # and 2³ would become 23
    text = " ".join(unicodedata.normalize("NFKC", apart).translate(_LOOKALIKES).lower().split())
    text = re.sub(_UNIT, "", re.sub(r"(?<!\.)\.$", "", re.sub(_LEAD_IN, "", text).rstrip("!?, ")))
    if re.fullmatch(_EVENS, text):  # nobody who writes 50/50 means 1
        return "1/2"
    words = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", re.sub(r"^an? ", "one ", text)).split()
    return " ".join(_DIGITS.get(word, word) for word in words)


def _number(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    text = re.sub(r"[£$€] ?| ?€$", "", text) if kind == "number" else text
    sign = -1 if text.startswith("-") else 1
    size, sizes = re.sub(r"^[-+] ?", "", text), [sign * value for value in foreseen]
    figure = (_chance(size, sizes) if kind == "chance" else _amount(size, kind, sizes)).times(sign)
    if figure.value < 0 and kind != "number" and not any(map(figure.points_to, foreseen)):
        raise Unclear("This can't be less than 0.")
    return figure


def _chance(text: str, foreseen: Sequence[Fraction]) -> TypedNumber:
    digits, signs = re.subn(r" ?(?:%|per ?cent)", "", text)
    if re.fullmatch(r"[0-9]+ ?(?::|to) ?[0-9]+", text):
        raise Unclear("That could be odds or a fraction. Write the chance like 7/9 or 7 in 9.")
    scale = _PER_CENT if signs else 1
    bare = _plain(digits, "chance", [value / scale for value in foreseen])
    figure = bare.times(scale)
    if any(map(figure.points_to, foreseen)):
        return figure
    if re.fullmatch(r"1|1,000", text):
        raise Unclear("A chance runs from 0% to 100%. Do you mean 1%, or 100%? Type the one you mean.")
    if signs and 0 < bare.value < 1 and any(map(bare.points_to, foreseen)):
        raise Unclear(f"That is less than 1%. If you mean {digits}, leave out the % sign.")
    if figure.value <= 1:
        return figure
    if signs or not figure.last_place or figure.value > 100:
        raise Unclear("A chance can't be more than 1, which is 100%.")
    if figure.value < 3:  # far more often a few chances added up than a percentage
        raise Unclear("A chance can't be more than 1, so check your working. A percentage needs its % sign.")
    raise Unclear(f"Do you mean {text}%? Then add the % sign.")


def _amount(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    if re.search(r"%|per ?cent", text):
        raise Unclear("This one is not a chance, so leave out the % sign.")
    if kind == "count":
        return _count(text)
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise Unclear(
            f"Do you mean {text.replace(',', '.')} or {text.replace(',', '')}? Type the one you mean."
        )
    if found := re.fullmatch(r"[1-9][0-9]+?(0+)", text):  # 130 is 133 to two significant figures
        return TypedNumber(Fraction(text), Fraction(10 ** len(found[1])))
    return _plain(text, kind, foreseen)


def _count(text: str) -> TypedNumber:
    if re.fullmatch(_THOUSANDS, text):
        return TypedNumber(Fraction(re.sub(r"[^0-9]", "", text)))
    if re.fullmatch(r"[0-9]+ ?(?:/|in|out of|of) ?[0-9]+", text):
        raise Unclear("This has to be one whole number, not a fraction.")
    if (value := _plain(text, "count", ()).value).denominator != 1:
        raise Unclear("This has to be a whole number.")
    return TypedNumber(value)


def _plain(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    if re.fullmatch(_DECIMAL, text):
        digits = text.replace(",", ".")
        return TypedNumber(Fraction(digits), Fraction(1, 10 ** len(digits.partition(".")[2])))
    if found := re.fullmatch(r"(?:([0-9]+) )?([0-9]+) ?(?:/|÷|in|out of|of) ?([0-9]+)", text):
        whole, top, bottom = (int(part or 0) for part in found.groups())
        if not bottom:
            raise Unclear("A fraction can't have 0 at the bottom.")
        return TypedNumber(whole + Fraction(top, bottom))
    if (found := re.fullmatch(_RECURRING, text)) and any(found.groups()[1:4]):
        return _recurring(found, foreseen)
    raise Unclear(f"I can't read that. Type {FORMS[kind]}.")


def _recurring(found: re.Match[str], foreseen: Sequence[Fraction]) -> TypedNumber:
    """Dots and brackets say which digits recur. "0.54 recurring" doesn't: it is 0.5444... or 0.5454..."""
    whole, once, bracketed, dotted, word = found.groups("")
    digits = once + bracketed + re.sub(r"[^0-9]", "", dotted)
    so_far = TypedNumber(Fraction(f"0{whole}.{digits}"), Fraction(1, 10 ** len(digits)))
    tails = [digits[start:] for start in (range(len(digits)) if word else [len(once)])]
    values = [so_far.value + so_far.last_place * Fraction(int(tail), 10 ** len(tail) - 1) for tail in tails]
    begins = word == "..." and so_far.is_precise
    for value in foreseen:
        if value in values or (begins and so_far.cuts_off(value)):
            return TypedNumber(value)
    return so_far if word == "..." else TypedNumber(min(values, key=lambda value: value.denominator))
