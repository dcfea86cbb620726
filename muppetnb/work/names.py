"""Whether two signatures can be one person's, and two names one class's."""

import re
import unicodedata
from difflib import SequenceMatcher

from muppetnb.errors import Refusal
from muppetnb.storage import stable_id
from muppetnb.text import quoted

_SEVERAL = r"[&+/,]|\b(?:and|group|pair|team|table|desk|bench|row)\b|^\d+$"


def folded(text: str) -> str:
    """Without capitals, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("_", " ").casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def class_id(name: str) -> str:
    """Capitals and spaces make no other class."""
    if not isinstance(name, str) or not name.strip():
        raise Refusal(f'A class needs a name in quotes, such as "8B", not {quoted(name)}.')
    return stable_id("class", "".join(unicodedata.normalize("NFC", name).casefold().split()))


def signed_alike(name: str, other: str) -> bool:
    return bool(name) and name_words(name) == name_words(other)


def made_longer(name: str, later: str) -> bool:
    """By a surname. An initial is how a second Sam tells himself from the first."""
    old, new = name_words(name), name_words(later)
    return new[: len(old)] == old and all(len(word) > 1 for word in new[len(old) :])


def may_become(name: str, later: str) -> bool:
    """Is the later name the same one, perhaps spelt better or made longer?

    >>> may_become("Sma", "Sam T"), may_become("Anne", "Ann Lee"), may_become("Table 1", "Table 2")
    (True, True, False)
    """
    old, new = name_words(name), name_words(later)
    return len(old) <= len(new) and all(map(_respelt, old, new))


def may_be_one_of(name: str, group: str) -> bool:
    """
    >>> may_be_one_of("Bo", "Ann Bo"), may_be_one_of("Bo", "Window table"), may_be_one_of("Bo", "Ann")
    (True, True, False)
    """
    several = [bool(re.search(_SEVERAL, folded(each))) for each in (name, group)]
    return bool(name) and (set(name_words(name)) < set(name_words(group)) or several == [False, True])


def _respelt(word: str, later: str) -> bool:
    close = sorted(word) == sorted(later) or SequenceMatcher(None, word, later).ratio() >= 0.75
    return word == later or (close and word.isalpha())


def name_words(name: str) -> list[str]:
    return "".join(" " if unicodedata.category(each)[0] == "P" else each for each in folded(name)).split()
