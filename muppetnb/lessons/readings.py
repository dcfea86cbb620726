"""From a number as it is typed in the page's language to the same number as English types it.

The reading is stored with the answer, so no later reader's language, or change to the tables, alters a mark.
"""

import re
import unicodedata
from collections.abc import Mapping

from muppetnb.language import ENGLISH, current_language
from muppetnb.work.entries import READING_ENDS, READING_STARTS, without_readings

MAX_TYPED = 100

_TWO_IN_BRACKETS = r"(?<![a-wyz])(?:[cpv]|n[cp]r) ?\( ?\d+ ?[,;] ?\d+ ?\)"


def with_reading(typed: str) -> str:
    """What a pupil typed, and after it how it is read, if that is not plain to an English reader.

    >>> from muppetnb.language import speaking
    >>> with speaking("es"):
    ...     with_reading("Dos quintos"), with_reading("2/5")
    ('Dos quintos⟦=2/5⟧', '2/5')
    """
    typed = without_readings(typed).replace(READING_STARTS, "?")  # she can't give a reading of her own
    if current_language() is ENGLISH or len(typed) > MAX_TYPED:
        return typed
    reading = re.sub("[⟦⟧]", "?", in_english(typed))
    return typed if reading == _tidy(typed) else f"{typed}{READING_STARTS}{reading}{READING_ENDS}"


def reading_of(stored: str) -> str:
    _, has_one, reading = stored.rpartition(READING_STARTS)
    return reading.removesuffix(READING_ENDS) if has_one else stored


def in_english(text: str) -> str:
    """By the tables under [typed] in the language's settings. Words that they lack stay."""
    if (language := current_language()) is ENGLISH:
        return text
    tables = language.settings.get("typed", {})
    text = _with_english_marks(_tidy(text), language.decimal, tables.get("decimal_marks", ""))
    text = _rewritten(text.translate(str.maketrans(tables.get("letters", {}))), tables.get("words", {}))
    text = _in_digits(text, tables.get("numbers", {}), tables.get("joiner", ""))
    return _rewritten(text, tables.get("phrases", {}))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _with_english_marks(text: str, decimal: str, other_decimals: str) -> str:
    """A lone 1.250 in Spain becomes 1,250, which is read as a count, and otherwise is asked about."""
    group = "." if decimal == "," else ","
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+"
    point = rf"[{re.escape(decimal + other_decimals)}]"

    def rewritten(found: re.Match[str]) -> str:
        if found["call"]:
            return found[0].replace(";", ",")
        if found["point"]:
            return "."
        digits = found[0].replace(group, "")
        return found[0].replace(group, ",") if found["lone"] and len(found[0]) <= 7 else digits

    fraction = rf"(?<![\d.,])(?:{grouped}|\d+) ?/ ?(?:{grouped}|\d+)$"
    parts = (
        f"(?P<call>{_TWO_IN_BRACKETS})",
        fraction,
        rf"{grouped}(?={point}\d)",
        rf"(?P<lone>{grouped})(?!\d)",
        rf"(?P<point>(?<![^\W\d]){point}(?=\(?\d))",
    )
    return re.sub("|".join(parts), rewritten, text)


def _rewritten(text: str, rules: Mapping[str, str]) -> str:
    """Each rule in turn. None starts or ends inside a word."""
    edge = r"(?:(?<![^\W\d])|(?![^\W\d]))"
    for pattern, english in rules.items():
        text = " ".join(re.sub(f"{edge}(?:{pattern}){edge}", english, text).split())
    return text


def _in_digits(text: str, numbers: Mapping[str, int], joiner: str) -> str:
    """Words add up while each fits in the zeros before it, and a thousand multiplies what it follows."""

    def added(run: re.Match[str]) -> str:
        totals: list[int] = []
        for number in (numbers[each] for each in run[0].split() if each != joiner):
            if totals and 0 < totals[-1] < 1000 <= number:
                totals[-1] *= number
            elif totals and totals[-1] and number and not totals[-1] % 10 ** len(str(number)):
                totals[-1] += number
            elif totals and f" {joiner} " in run[0]:  # two numbers, as in "two and a third"
                before, _, after = run[0].rpartition(f" {joiner} ")
                return f" {joiner} ".join(_in_digits(each, numbers, joiner) for each in (before, after))
            else:
                totals.append(number)
        return " ".join(map(str, totals))

    word = rf"\b(?:{'|'.join(map(re.escape, numbers))})\b"
    return re.sub(rf"{word}(?: (?:{joiner} )?{word})*", added, text) if numbers else text
