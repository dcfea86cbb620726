"""Numbers as pupils type them, and the working that leads to them. Nothing typed is run as code.

All of it is read as English. An answer in another language brings its reading with it: see `readings`.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from muppetnb.chance.formatting import chance_text, number_text
from muppetnb.errors import Refusal
from muppetnb.language import N_, local_numbers, tr
from muppetnb.lessons.arithmetic import NotArithmetic, calculate
from muppetnb.lessons.readings import MAX_TYPED, reading_of
from muppetnb.lessons.units import is_in_other_money, without_unit

MAX_SIZE = 10**100

NumberKind = Literal["chance", "number", "count"]
PLACEHOLDERS = {
    "chance": N_("like 7/9 or 78%"),
    "number": N_("like 19/4 or 4.75"),
    "count": N_("a whole number"),
}

_ADVICE: dict[NumberKind, str] = {
    "chance": N_("Type a fraction, a decimal or a percentage, such as 7/9, 0.78 or 78%."),
    "number": N_("Type a fraction or a decimal, such as 19/4 or 4.75."),
    "count": N_("Type a whole number."),
}

_PER_CENT = Fraction(1, 100)
_PER_CENT_SIGN = r" ?(?:%|per ?cent)"
_DECIMAL = r"[0-9]*[.,]?[0-9]+"
_FRACTION = r"(?:([0-9]+) (?:and (?=[0-9]+ ?/))?)?([0-9]+) ?(?:/|÷|(?:in|out of|of)(?: every)?) ?([0-9]+)"
_LABEL = (
    r"(?i)^\s*(?![cp] ?\([0-9]+, ?[0-9]+\) ?=)(?:the |my )?"
    r"(?:[a-z]|pr|prob|probability|chance|ans|answer|mean|average|expected \w+)"
    r" ?(?:\(.*?\))? ?(?:[=:≈]|is\b)"
)
_LEAD_IN = (
    r"^(?:(?:i think|it[’']?s|it is|there are|still|maybe|about|roughly|around|approx(?:imately|\.)?"
    r"|an?(?= [0-9.])|~)\s*)+"
)
_UNIT = (
    r"\s*(?:points?|pts|turns?|jumps?|games?|spins?|faces?|ways?|classes|class|scenes?|times|chance"
    r"|of the time|(?<=[0-9])(?:th|rd)s?)$"
)
_ASIDE = (  # as in 2/5 (40%), but not the 6 of 0.1(6), or a factor
    r"(.*[\w%](?<![0-9 ]x)(?<! of) |.*[\w%](?=\(.*%)|\s*[0-9.,/% ]+(?!\([0-9]+\)))"
    r"\((?:or )?([^()]*)\)\W*"
)
_ACCURACY = r"(?i)\(?(?:to )?[0-9] ?(?:s\.? ?f|d\.? ?p|sig\w*\.? fig\w*|decimal places?)\b\.?\)?"
_DOT = r"\u0304\u0305\u0307"  # or a bar, over a digit
_RECURRING = (
    rf"([0-9]*)[.,]([0-9]*?)(?:\(([0-9]+)\)|([0-9][{_DOT}][0-9{_DOT}]*)| ?(recurring|repeating|r|\.\.\.))"
)
_EXCLAIMED = r" *[0-9]*[/.,%][0-9%]*!+ *"
_EVENS = r"(50|fifty) ?[-/: ] ?\1|evens|half"
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_DIGITS = {"over": "/", "minus": "-", "negative": "-"}
_DIGITS |= {word: str(number) for number, word in enumerate(_NUMBERS)}
_DIGITS |= {word + plural: f"/{parts}" for parts, word in enumerate(_PARTS, 2) for plural in ("", "s")}
_LOOKALIKES = str.maketrans("⁄∕\\·−–—٫٬٪∗⋅", "///.---.,%**", "\u200e\u200f\u2066\u2067\u2069")
_TEX = {
    r"\\[dt]?frac ?\{([0-9]+)\} ?\{([0-9]+)\}|\\[dt]?frac ?([0-9])([0-9])": r" \1\3/\2\4",
    r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\binom ?\{([^{}]*)\} ?\{([^{}]*)\}": r"C(\1,\2)",
    r"\\(?:times|cdot)": "*",
    r"\\%": "%",
    r"^\s*(?:\$+(.*[^$])\$+|\\\((.*)\\\))\s*$": r"\1\2",
}
_THOUSANDS = r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*"
_GROUPED = r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])"
_NO_DECIMAL_COMMA = rf"[£$€]|(?:/|\bin|\bof) ?{_GROUPED}|{_GROUPED}[.,][0-9]"
_FLOAT_NOISE = Fraction(1, 10**14)


class Unclear(Refusal):
    """An answer that can't be marked yet. It is neither right nor wrong."""


class _NotANumber(Unclear):
    """It may still be working, or words."""


class Terms(NamedTuple):
    """What a question lets stand beside its number, or in place of it."""

    asked: str = ""
    """The question's words, from which a unit may come."""
    unit: str = ""
    allows_working: bool = False
    is_stored: bool = False
    """The answer was accepted once, so it stays readable however the question has changed."""


PLAIN, STORED = Terms(), Terms(allows_working=True, is_stored=True)


class TypedNumber(NamedTuple):
    """A number, and how precisely it was given."""

    value: Fraction
    last_place: Fraction = Fraction(0)
    """What one in the last digit is worth. 0 for a fraction, which is meant exactly."""

    @property
    def is_precise(self) -> bool:
        """It has two significant figures or more."""
        return abs(self.value) >= 10 * self.last_place

    @property
    def with_a_zero(self) -> "TypedNumber":
        """Calculators show 1.10 as 1.1."""
        return TypedNumber(self.value, self.last_place / 10)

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


def read(
    typed: str, kind: NumberKind, foreseen: Sequence[Fraction] = (), terms: Terms = PLAIN
) -> TypedNumber:
    """The number that an answer ends in. `check_working` looks at what comes before it.

    `foreseen` are a question's mistakes and answer. They settle which digits recur, and are read even
    where no chance could be that number.

    >>> {read(text, "chance").value for text in ["2/5", "0,4", "40 %", "2 in 5", "P = 1/5 + 1/5 = 2/5 (40%)"]}
    {Fraction(2, 5)}
    """
    if len(reading_of(typed)) > MAX_TYPED:
        raise Unclear(tr("That is too long for a number. {advice}", advice=tr(_ADVICE[kind])))
    figures = [_result(line, kind, foreseen, terms) for line in _lines(typed)]
    best, *others = sorted(figures, key=lambda each: each.last_place)
    if not all(other.points_to(best.value) for other in others):
        raise Unclear(tr("Those numbers are not the same. Type just one of them."))
    return best


def lone_number(text: str) -> Fraction | None:
    """The number that an author means by $10, 5 out of 6 or 3 1/2. None unless that is beyond doubt."""
    text = _tidied(text, keeps_factorial=True)
    has_doubtful_comma = "," in text and not re.search(_NO_DECIMAL_COMMA, text)
    is_open_ended = re.search(r"[0-9%] ?r|\.\.\.", text)
    with suppress(Unclear):
        if len(text) <= MAX_TYPED and not (has_doubtful_comma or is_open_ended):
            return _number(text, "chance" if re.search(_PER_CENT_SIGN, text) else "number", ()).value
    return None


def check_working(typed: str, kind: NumberKind, result: TypedNumber) -> None:
    """Raise Unclear if some working doesn't come to the result. Decimals in it may have been rounded.

    Sides that are not arithmetic, such as P(A) x P(B), are passed over.
    """
    has_per_cent = re.search(_PER_CENT_SIGN, reading_of(typed))
    for side in (sides := [side for line in _lines(typed) for side in _sides(line)]):
        if _is_number(side):
            if len(sides) > 1:
                _check_same(side, kind, result)
            continue
        if kind == "chance" and re.fullmatch(r"p ?\([0-9, ]*\)", side):
            continue
        values = _worked_out(side)
        in_per_cent = [value.times(_PER_CENT) for value in values if has_per_cent]
        if values and not any(_agree(value, result, kind) for value in values + in_per_cent):
            raise Unclear(
                tr(
                    "The two sides differ: {side} doesn't come to your answer. Check them both.",
                    side=local_numbers(side),
                )
            )


def _check_same(side: str, kind: NumberKind, result: TypedNumber) -> None:
    """7/12 may go on to 0.6, but not to 0.5 or to 0."""
    with suppress(_NotANumber):
        figure = _number(side, kind, [result.value])
        if not (figure.points_to(result.value) or (figure.value and figure.rounds(result.value))):
            raise Unclear(tr("Those numbers are not the same. Type just one of them."))


def _agree(worked: TypedNumber, result: TypedNumber, kind: NumberKind) -> bool:
    result = TypedNumber(result.value, Fraction(1)) if kind == "count" else result
    apart = abs(worked.value - result.value)
    return result.cuts_off(worked.value) or apart <= (worked.last_place + result.last_place) / 2


def _lines(typed: str) -> list[str]:
    """Each answer that it offers, with the digits of any script, and TeX, as a keyboard would give them."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), reading_of(typed))
    for tex, keys in _TEX.items():
        text = re.sub(tex, keys, text)
    offered = re.split(r"(?<!\()\bor\b(?! (?:more|fewer|less))", re.sub(_LABEL, "", text))
    return [*filter(str.strip, offered)] or [""]


def _sides(line: str) -> list[str]:
    bare = re.sub(_ACCURACY, "", re.sub(r"\((recurring|repeating)\)", r"\1", line))
    *sides, last = re.split(r"(?<![<>])[=≈]", bare)
    aside = re.fullmatch(_ASIDE, last)
    working = [_tidied(side, keeps_factorial=not re.fullmatch(_EXCLAIMED, side)) for side in sides]
    return [*filter(None, [*working, *map(_tidied, aside.groups() if aside else [last])])]


def _result(line: str, kind: NumberKind, foreseen: Sequence[Fraction], terms: Terms) -> TypedNumber:
    """The most precise number in a line such as 1/6 x 1/3 = 1/18 (5.6%)."""
    if not (sides := _sides(line)):
        raise Unclear(tr("Type your answer in the box first."))
    figures = [_last_side(sides[-1], kind, foreseen, terms)]
    if (
        re.fullmatch(r" *[0-9]{1,2}! *", line)
        and figures[0].value not in foreseen
        and calculate(line) in foreseen
    ):
        return _last_side(line.strip(), kind, foreseen, terms)  # a factorial, and no cry of triumph
    for side in sides[:-1]:
        try:
            figures.insert(-1, _number(side, kind, foreseen))
        except _NotANumber:
            if not (terms.is_stored or re.search("[=≈]", line) or _worked_out(side)):
                raise
    best, *others = sorted(figures, key=lambda each: each.last_place)
    if not all(other.fits(best.value) for other in others):
        raise Unclear(tr("Those numbers are not the same. Type just one of them."))
    return best


def _last_side(text: str, kind: NumberKind, foreseen: Sequence[Fraction], terms: Terms) -> TypedNumber:
    if not terms.is_stored and is_in_other_money(text, terms.unit or terms.asked):
        raise Unclear(tr("Give your answer in the same unit of money as the question."))
    with suppress(_NotANumber):
        return _number(text, kind, foreseen)
    bare = without_unit(text, None if terms.is_stored else terms.asked, terms.unit)
    try:
        return _number(bare, kind, foreseen)
    except _NotANumber:
        if not (values := _worked_out(bare)):
            raise
    if not terms.allows_working:
        raise Unclear(tr("That looks like a sum. Work it out, and end with the result."))
    return TypedNumber(values[0].value) if kind == "count" else values[0]


def _is_number(text: str) -> bool:
    try:
        _number(text, "number", ())
    except Unclear as doubt:
        return not isinstance(doubt, _NotANumber)
    return True


def _worked_out(text: str) -> list[TypedNumber]:
    """What some working comes to, in each way that its commas can be read. Empty if it is not arithmetic."""
    text = re.sub(r"[£$€]", "", re.sub(r"\b(?:of|times)\b", "*", text))
    text = re.sub(r"(?<![0-9.,/^])([0-9]+) ([0-9]+/[0-9]+)", r"(\1+\2)", text)  # a mixed number
    text = re.sub(r"(÷ ?|/ )([0-9]+/[0-9]+)(?![0-9.,^!])", r"\1(\2)", text)  # dividing by a fraction
    readings = [text]
    if not re.search(r"[a-wyz] ?\(", text):  # where commas part the numbers of C(10,2)
        readings += [re.sub(r"(?<=[0-9])(?<!\b0),(?=[0-9]{3}\b)", "", text), text.replace(",", ".")]
    values = []
    for reading in dict.fromkeys(readings):
        try:
            values.append(_with_rounding(reading))
        except NotArithmetic:
            continue
        except Refusal as fault:
            raise Unclear(str(fault)) from None
    return values


def _with_rounding(text: str) -> TypedNumber:
    """Its `last_place` is twice as far as the rounding of its decimals could have moved it."""
    value = calculate(text)
    if abs(value) > MAX_SIZE:
        raise Unclear(tr("That comes to a number that is too big to be the answer."))
    moved = (
        abs(value) / 10**12 if re.search(r"√|sqrt|\^ ?[(0.]", text) else Fraction(0)
    )  # roots are not exact
    for found in re.finditer(r"[0-9]*\.[0-9]{2,}|[1-9][0-9]*\.[0-9]|[1-9][0-9](?=%)", text):
        with suppress(Refusal):  # it may be a number that has to be whole
            half_more = "5" if "." in found[0] else ".5"
            moved += abs(calculate(text[: found.end()] + half_more + text[found.end() :]) - value)
    return TypedNumber(value, 2 * moved)


def _tidied(typed: str, keeps_factorial: bool = False) -> str:
    apart = re.sub(r"([¼-¾⅐-⅞])", r" \1", typed)  # or 3⅓ would become 31/3
    apart = re.sub(r"[²³¹⁰-₉]+", r"^\g<0>", apart)  # and 2³ would become 23
    text = " ".join(unicodedata.normalize("NFKC", apart).translate(_LOOKALIKES).lower().split())
    ending = "?, " if keeps_factorial or re.search("!.*[0-9]!$", text) else "!?, "
    text = re.sub(_UNIT, "", re.sub(r"(?<!\.)\.$", "", re.sub(_LEAD_IN, "", text).rstrip(ending)))
    if re.fullmatch(_EVENS, text):  # nobody who writes 50/50 means 1
        return "1/2"
    text = re.sub(r"(?:^|(?<= and )|(?<=minus ))an? ", "one ", text.replace("% of ", "% x "))
    words = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text).split()
    return " ".join(_DIGITS.get(word, word) for word in words)


def _number(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    if re.search(_NO_DECIMAL_COMMA, text):
        text = re.sub(_GROUPED, lambda grouped: grouped[0].replace(",", ""), text)
    if kind != "chance":
        text = re.sub(r"[£$€] ?| ?[£$€]$", "", re.sub(r"(?<=[0-9])[£$€] ?(?=[0-9]{2}$)", ".", text))
    sign = -1 if text.startswith("-") else 1
    size, sizes = re.sub(r"^[-+] ?", "", text), [sign * value for value in foreseen]
    figure = (_chance(size, sizes) if kind == "chance" else _amount(size, kind, sizes)).times(sign)
    if figure.value < 0 and kind != "number" and not any(map(figure.points_to, foreseen)):
        raise Unclear(tr("This can't be less than 0."))
    return figure


def _chance(text: str, foreseen: Sequence[Fraction]) -> TypedNumber:
    digits, signs = re.subn(_PER_CENT_SIGN, "", text)
    if re.fullmatch(r"[0-9]+ ?(?::|to) ?[0-9]+", text):
        raise Unclear(tr("That could be odds or a fraction. Write the chance like 7/9 or 7 in 9."))
    scale = _PER_CENT if signs else 1
    bare = _plain(digits, "chance", [value / scale for value in foreseen])
    figure = bare.times(scale)
    if any(map(figure.points_to, foreseen)):
        return figure
    if re.fullmatch(r"1|1,000", text):
        raise Unclear(tr("A chance runs from 0% to 100%. Do you mean 1%, or 100%? Type the one you mean."))
    if signs and 0 < bare.value < 1 and any(map(bare.points_to, foreseen)):
        raise Unclear(
            tr(
                "That is less than 1%. If you mean {number}, leave out the % sign.",
                number=local_numbers(digits),
            )
        )
    if figure.value <= 1:
        return figure
    if signs or not figure.last_place or figure.value > 100:
        raise Unclear(tr("A chance can't be more than 1, which is 100%."))
    if figure.value < 3:  # far more often a few chances added up than a percentage
        raise Unclear(
            tr("A chance can't be more than 1, so check your working. A percentage needs its % sign.")
        )
    raise Unclear(tr("Do you mean {number}%? Then add the % sign.", number=local_numbers(text)))


def _amount(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    digits, signs = re.subn(_PER_CENT_SIGN, "", text)
    if signs:
        _plain(digits, kind, ())  # 40% x 50 is working
        raise Unclear(tr("This one is not a chance, so leave out the % sign."))
    if kind == "count":
        return _count(text)
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        small, big = local_numbers(text.replace(",", ".")), text.replace(",", "")
        raise Unclear(tr("Do you mean {small} or {big}? Type the one you mean.", small=small, big=big))
    if found := re.fullmatch(r"[1-9][0-9]+?(0+)", text):  # 130 is 133 to two significant figures
        return TypedNumber(Fraction(text), Fraction(10 ** len(found[1])))
    return _plain(text, kind, foreseen)


def _count(text: str) -> TypedNumber:
    if re.fullmatch(_THOUSANDS, text):
        return TypedNumber(Fraction(re.sub(r"[^0-9]", "", text)))
    if re.fullmatch(r"[0-9]+ ?(?:/|in|out of|of) ?[0-9]+", text):
        raise Unclear(tr("This has to be one whole number, not a fraction."))
    if (value := _plain(text, "count", ()).value).denominator != 1:
        raise Unclear(tr("This has to be a whole number."))
    return TypedNumber(value)


def _plain(text: str, kind: NumberKind, foreseen: Sequence[Fraction]) -> TypedNumber:
    if found := re.fullmatch(rf"({_DECIMAL})(?:(?:e| ?[x×*] ?10\^)([-+]?[0-9]{{1,2}}))?", text):
        digits = found[1].replace(",", ".")
        value, last_place = Fraction(digits), Fraction(1, 10 ** len(digits.partition(".")[2]))
        if value % 1 and last_place < value * _FLOAT_NOISE:  # a computer gives 7/12 as 0.5833333333333334
            last_place = value * _FLOAT_NOISE
        figure = TypedNumber(value, last_place)
        return figure.times(Fraction(10) ** int(found[2] or 0))
    if found := re.fullmatch(_FRACTION, text):
        whole, top, bottom = (int(part or 0) for part in found.groups())
        if not bottom:
            raise Unclear(tr("A fraction can't have 0 at the bottom."))
        return TypedNumber(whole + Fraction(top, bottom))
    if (found := re.fullmatch(_RECURRING, text)) and any(found.groups()[1:4]):
        return _recurring(found, foreseen)
    raise _NotANumber(tr("I can't read that. {advice}", advice=tr(_ADVICE[kind])))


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
