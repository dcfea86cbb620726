"""The units and signs that may stand beside a typed number, because the question asks in those terms."""

import re

from muppetnb.lessons.readings import in_english

_MEASURES = {
    "mg": "milligram",
    "g": "gram",
    "kg": "kilogram",
    "mm": "millimet(?:re|er)",
    "cm": "centimet(?:re|er)",
    "m": "met(?:re|er)",
    "km": "kilomet(?:re|er)",
    "ml": "millilit(?:re|er)",
    "l": "lit(?:re|er)",
    "s": "second|sec",
    "min": "minute",
    "h": "hour|hr",
    "p": "pence",
    "£": "pound",
    "¢": "cent",
}
_CHANGES_THE_NUMBER = (
    r"\b(?:not?|or|more|less|fewer|hundred|thousand|[mb]illion|dozen|percent|squared|x"
    r"|negative|loss|back|below)s?\b"
)
_ASKS_HOW_MANY_MORE = r"\b(?:many|much)(?: \w+){0,6}(?<! or) more\b(?! than)"
_MORE = r"\b(?:more|extra)\b(?: than (?:\w+ ){0,2}expect(?:ed)?$)?"
_UP = r"≥|>|\\ge|smallest|fewest|at least|or more"
_DOWN = r"≤|<|\\le(?!ft)|largest|greatest|at most|or fewer|or less"
_MONEY = r"([£€]|\$(?= ?[0-9])|\b(?:pound|dollar|euro)s?\b)|¢|(?<=[0-9])p\b|\b(?:pence|cents)\b"
_BOUND = (
    r"(?:[a-z] ?)?(?P<sign>≥|≤|[<>]=?|at least|at most) ?(?P<after>[0-9]+)"
    r"|(?P<before>[0-9]+) (?P<words>or more|or fewer|or less)"
)


def without_unit(text: str, asked: str | None, unit: str = "") -> str:
    """The number alone, if the rest is in the terms of `unit`, or else of the words `asked`.

    With None for `asked`, any terms will do.

    >>> without_unit("24 grams", "How heavy is it, in g?"), without_unit("x > 8", "", "X ≥")
    ('24', '9')
    """
    terms = None if asked is None else in_english(unit or asked).lower()
    if bound := re.fullmatch(_BOUND, text):
        sign = bound["sign"] or bound["words"]
        is_up = bool(re.match(_UP, sign))
        if terms is None or is_up == _asks_upwards(terms):
            return str(int(bound["after"] or bound["before"]) + {">": 1, "<": -1}.get(sign, 0))
    elif found := re.fullmatch(r"(.*?[0-9)!]) ?([^\W\d][^\d]*)", text):
        words = found[2]
        if terms and re.search(_ASKS_HOW_MANY_MORE, in_english(asked or "").lower()):
            words = " ".join(re.sub(_MORE, "", words).split())
        if terms is None or words == terms or _is_named(words, terms, is_unit=bool(unit)):
            return found[1]
    return text


def is_in_other_money(text: str, asked: str) -> bool:
    """£25 is no answer in pence, nor 25p in pounds. The question is in the money that it names last."""
    if not (typed := re.findall(_MONEY, text)):
        return False
    return any(bool(last) != bool(typed[0]) for last in re.findall(_MONEY, in_english(asked).lower())[-1:])


def _asks_upwards(terms: str) -> bool | None:
    """None if it has no bound. "The smallest x with P(X ≥ x) < 5%" goes by its first sign or word."""
    first = re.search(f"({_UP})|{_DOWN}", terms)
    return bool(first[1]) if first else None


def _is_named(words: str, terms: str, is_unit: bool) -> bool:
    """Of several measures, such as kg and g, the answer is in the last that the question names."""
    if measure := _measure(words):
        pattern = r"[^\W\d]+" if is_unit else r"(?:(?<=[0-9])|(?<=[0-9] )|(?<=\bin )|(?<=\bmany ))[^\W\d]+"
        return [*filter(None, map(_measure, re.findall(pattern, terms)))][-1:] == [measure]
    named = {_singular(word) for word in re.findall(r"[^\W\d]+", terms)}
    return not re.search(_CHANGES_THE_NUMBER, words) and named.issuperset(map(_singular, words.split()))


def _measure(word: str) -> str:
    names = _MEASURES.items()
    return next(
        (sign for sign, name in names if word == sign or re.fullmatch(f"(?:{name}|{sign}(?<=..))s?", word)),
        "",
    )


def _singular(word: str) -> str:
    return re.sub(r"(?:e?s|e)$", "", word)
