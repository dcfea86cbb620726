"""Small pieces of text that messages are built from."""

import difflib
import re
import reprlib
from collections.abc import Iterable

from muppetnb.language import N_, current_language, tr
from muppetnb.language.grammar import Inflected, form_of

_JOINED = {"and": N_("{most} and {last}"), "or": N_("{most} or {last}")}
_DECIMAL_COMMA = re.compile(r"\d,\d")


def quoted(value: object) -> str:
    """A value from outside, cut short enough to stand in a message."""
    return reprlib.repr(value)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """A list in the page's language. A list of adjectives has each form that they have.

    >>> listed([2, 3, 4], "or")
    '2, 3 or 4'
    """
    words = [item if isinstance(item, str) else str(item) for item in items] or [tr("nothing")]
    if isinstance(words[0], Inflected):
        return Inflected(
            {tag: listed([form_of(each, tag) for each in words], joiner) for tag in words[0].forms}
        )
    *most, last = words
    return tr(_JOINED[joiner], most=separated(most, words), last=last) if most else last


def separated(items: Iterable[object], among: Iterable[str] = ()) -> str:
    """With commas between, or semicolons if there is a decimal comma in these or those they are `among`."""
    words = [str(item) for item in items]
    has_commas = current_language().decimal == "," and any(map(_DECIMAL_COMMA.search, [*words, *among]))
    return ("; " if has_commas else ", ").join(words)


def counted(number: int, noun: str) -> str:
    """In English, for programmers. Text for pupils and teachers has `trn`.

    >>> counted(1, "space"), counted(3000, "space")
    ('1 space', '3,000 spaces')
    """
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def sentence(words: str) -> str:
    """The words with a capital letter in front, and the other capitals left alone."""
    return words[:1].upper() + words[1:]


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed[:50], list(known), n=1)
    return " " + tr("Did you mean {name!r}?", name=close[0]) if close else ""
