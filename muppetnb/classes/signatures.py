"""Which name on a class list a signature stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from muppetnb.work.names import name_words


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for "Lee, Zoë" and "zoe lee"."""
    return " ".join(sorted(name_words(name)))


def partners_in(signature: str) -> list[str]:
    """
    >>> partners_in("Ann, Bo and Cy"), partners_in("Sandy")
    (['Ann', 'Bo', 'Cy'], ['Sandy'])
    """
    return [part.strip() for part in re.split(r"[&+/,]|\sand\s", signature, flags=re.I) if part.strip()]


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
