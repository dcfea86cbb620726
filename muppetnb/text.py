"""Small pieces of English that messages are built from."""

import difflib
import reprlib
from collections.abc import Iterable


def quoted(value: object) -> str:
    """A value from outside, cut short enough to stand in a message."""
    return reprlib.repr(value)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """
    >>> listed([2, 3, 4], "or")
    '2, 3 or 4'
    """
    *most, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "space"), counted(3000, "space")
    ('1 space', '3,000 spaces')
    """
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def sentence(words: str) -> str:
    """The words with a capital letter in front, and the other capitals left alone."""
    return words[:1].upper() + words[1:]


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed[:50], list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
