"""Comparing names: whether two can be one pupil's or one class's, and whom a signature stands for."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product

from muppetnb.errors import Refusal
from muppetnb.language.languages import language_folders, settings_in
from muppetnb.storage import stable_id
from muppetnb.text import quoted
from muppetnb.work.entries import MAX_NAME

_SEVERAL = r"[&+/,]|\b(?:and|group|pair|team|table|desk|bench|row)\b|^\d+$"


@cache
def _in_any_language(key: str) -> str:
    """More choices for a pattern. Whose work it is must not depend on the language of whoever looks."""
    found = (settings_in(folder).get("signatures", {}).get(key) for folder in language_folders().values())
    return "".join(f"|{each}" for each in found if each)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without capitals, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("_", " ").casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def class_id(name: str) -> str:
    """The id of the class with this name, whatever its capitals and spaces."""
    if not isinstance(name, str) or not name.strip():
        raise Refusal(f'A class needs a name in quotes, such as "8B", not {quoted(name)}.')
    return stable_id("class", "".join(unicodedata.normalize("NFC", name).casefold().split()))


def signed_alike(name: str, other: str) -> bool:
    return bool(name) and name_words(name) == name_words(other)


def made_longer(name: str, later: str) -> bool:
    """Is the later name this one with a surname added? An initial would be a second Sam's."""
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
    is_in_it = set(name_words(name)) < set(name_words(group))
    return bool(name) and (is_in_it or (is_a_group(group) and not is_a_group(name)))


def is_a_group(name: str) -> bool:
    return bool(re.search(_SEVERAL + _in_any_language("group"), folded(name)) or partners_in(name)[1:])


def _respelt(word: str, later: str) -> bool:
    close = sorted(word) == sorted(later) or SequenceMatcher(None, word, later).ratio() >= 0.75
    return word == later or (close and word.isalpha())


def name_words(name: str) -> list[str]:
    return "".join(" " if unicodedata.category(each)[0] == "P" else each for each in folded(name)).split()


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for "Lee, Zoë" and "zoe lee"."""
    return " ".join(sorted(name_words(name)))


def partners_in(signature: str) -> list[str]:
    """
    >>> partners_in("Ann, Bo and Cy"), partners_in("Sandy")
    (['Ann', 'Bo', 'Cy'], ['Sandy'])
    """
    parts = re.split(r"[&+/,]|\s(?i:and)\s" + _in_any_language("between"), signature)
    return [part.strip() for part in parts if part.strip()]


def is_short_for(signature: str, name: str) -> bool:
    """Is each of its words in the name, whole or as an initial?

    >>> is_short_for("ann l.", "Lee, Ann"), is_short_for("Ann Lee", "Ann Leech")
    (True, False)
    """
    words, left = sorted(name_words(signature), key=len, reverse=True), name_words(name)
    if not set(words) & set(left):
        return False
    for word in words:
        fitting = [each for each in left if each == word] or [
            each for each in left if word.isalpha() and each[0] == word
        ]
        if not fitting:
            return False
        left.remove(fitting[0])
    return True


def share_a_name(one: str, other: str) -> bool:
    """
    >>> share_a_name("Ann & Bo", "Bo Diaz"), share_a_name("Table 1", "Table 2"), share_a_name("", "")
    (True, False, False)
    """
    if set(name_key(one).split()).isdisjoint(name_key(other).split()):
        return False
    pairs = product(partners_in(one), partners_in(other))
    return any(is_short_for(a, b) or is_short_for(b, a) for a, b in pairs)


class NameIndex:
    """Finds the names that fit a signature without looking at the rest of the class."""

    def __init__(self, names: Iterable[str]) -> None:
        self._with_word: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name in names:
            for word in name_words(name):
                self._with_word[word][name] = None

    def fitting(self, signature: str) -> list[str]:
        words = name_words(signature)
        whole = [word for word in words if len(word) > 1 or not word.isalpha()] or words[:1]
        fewest = min((self._with_word[word] for word in whole), key=len, default={})
        return [name for name in fewest if is_short_for(signature, name)]

    def sure(self, signature: str) -> str | None:
        """The only name that fits. A surname alone is not enough, since it may be another's first name."""
        match self.fitting(signature):
            case [name]:
                first_name = name_words(name.rpartition(",")[2])[:1]
                words = set(name_words(signature))
                if words.intersection(first_name) or len(words.intersection(name_words(name))) > 1:
                    return name
        return None


def unnumbered(name: str) -> str:
    """Without the number that tells a namesake apart."""
    return re.sub(r" \(\d+\)$", "", name)


class UniqueNames:
    """A second Sam is "Sam (2)", and work with no name is "Unnamed 1"."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken, self._numbers = set(map(folded, taken)), Counter[str]()

    def unique(self, given: str) -> str:
        name = given = " ".join(given.split())
        while not name or folded(name) in self._taken:
            self._numbers[given] += 1
            number = self._numbers[given]
            name = f"{given[: MAX_NAME - 6]} ({number + 1})" if given else f"Unnamed {number}"
        self._taken.add(folded(name))
        return name
