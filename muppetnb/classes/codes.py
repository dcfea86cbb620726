"""Pupils' codes, such as BKT4-XMP7: making one, and telling a typed one from a name."""

import re
import secrets
import unicodedata

_LETTERS, _DIGITS = "BCDFGHJKMNPQRSTVWXZ", "23456789"  # no words, and nothing that looks like something else
_NO_VOWEL = "[B-DF-HJ-NP-TV-XZ0-9]"
_MEANT_AS_CODE = re.compile(
    rf"{_NO_VOWEL}{{8}}|(?=.*\d){_NO_VOWEL}{{5,10}}|[A-Z]{{3}}\d[A-Z]{{3}}\w|{_NO_VOWEL}{{3}}\w{_NO_VOWEL}{{3}}\d"
)


def new_code() -> str:
    """One of 3 billion."""
    return "-".join("".join(map(secrets.choice, [_LETTERS] * 3 + [_DIGITS])) for _ in range(2))


def read_code(typed: str) -> str | None:
    """The code that was meant, or None for a name. A code with a slip in it must not become a pupil's name.

    >>> read_code(" bkt4 xmp7"), read_code("bk4xmp7"), read_code("Chris 2"), read_code("Student1")
    ('BKT4-XMP7', 'BK4X-MP7', None, None)
    """
    plain = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    return f"{plain[:4]}-{plain[4:]}" if _MEANT_AS_CODE.fullmatch(plain) else None
