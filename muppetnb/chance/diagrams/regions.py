"""Which regions of a Venn diagram are meant by "A and not B", in words or in symbols."""

import itertools
import re
from collections.abc import Callable, Sequence

from muppetnb.errors import Refusal
from muppetnb.text import listed, quoted

Inside = tuple[bool, ...]
"""A region, told by whether it lies in each set."""

_SPELLINGS = {
    "∪": ("∪", "u", "|", "or"),
    "∩": ("∩", "n", "&", "and"),
    "\\": ("\\", "-", "−"),
    "¬": ("¬", "~", "not"),
    "′": ("′", "'", "’", "ᶜ"),
}
_SYMBOLS = {spelling: symbol for symbol, spellings in _SPELLINGS.items() for spelling in spellings}
_MOST_SYMBOLS = 200


def all_regions(sets: int) -> list[Inside]:
    """Those in one set, then the overlaps, then the outside."""
    regions = itertools.product((True, False), repeat=sets)
    return sorted(regions, key=lambda inside: sum(inside) or sets + 1)


def read_regions(text: str, letters: str, names: Sequence[str] = ()) -> tuple[frozenset[Inside], str]:
    """The regions, and the same expression as a textbook prints it. A set goes by its letter or its name.

    >>> read_regions("dogs and cats", "AB", ["cats", "dogs"])
    (frozenset({(True, True)}), 'B ∩ A')
    """
    try:
        return _Reader(text, letters, {}).whole()
    except Refusal:
        by_name = {name.lower(): letter for name, letter in zip(names, letters, strict=False) if name}
        return _Reader(text, letters, by_name if len(by_name) == len([*filter(None, names)]) else {}).whole()


class _Reader:
    def __init__(self, text: str, letters: str, names: dict[str, str]) -> None:
        self.text, self.letters, self.names = text, letters, names
        self.everything = frozenset(all_regions(len(letters)))
        named = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True))
        words = re.findall("|".join([*named, r"not|and|or|\S"]), text.lower())
        self.waiting = [(_SYMBOLS | names).get(word, word.upper()) for word in reversed(words)]

    def whole(self) -> tuple[frozenset[Inside], str]:
        if len(self.waiting) > _MOST_SYMBOLS:
            raise self._unreadable()
        meaning = self._joined()
        if self.waiting:
            raise self._unreadable()
        return meaning

    def _joined(self) -> tuple[frozenset[Inside], str]:
        joins: dict[str, Callable[[frozenset[Inside], frozenset[Inside]], frozenset[Inside]]] = {
            "∪": frozenset.union,
            "∩": frozenset.intersection,
            "\\": frozenset.difference,
        }
        (regions, printed), used = self._term(), set()
        while self.waiting and self.waiting[-1] in joins:
            used.add(symbol := self.waiting.pop())
            if len(used) > 1:
                raise Refusal(
                    f"{quoted(self.text)} can be read in two ways. Add brackets, as in (A ∪ B) ∩ C."
                )
            others, more = self._term()
            regions, printed = joins[symbol](regions, others), f"{printed} {symbol} {more}"
        return regions, printed

    def _term(self) -> tuple[frozenset[Inside], str]:
        if self._takes("¬"):
            regions, printed = self._term()
            return self.everything - regions, f"{printed}′"
        if self._takes("("):
            regions, printed = self._joined()
            if not self._takes(")"):
                raise self._unreadable()
            printed = f"({printed})"
        else:
            printed = next(filter(self._takes, self.letters), "")
            if not printed:
                raise self._unreadable()
            regions = frozenset(inside for inside in self.everything if inside[self.letters.index(printed)])
        while self._takes("′"):
            regions, printed = self.everything - regions, f"{printed}′"
        return regions, printed

    def _takes(self, symbol: str) -> bool:
        return self.waiting[-1:] == [symbol] and bool(self.waiting.pop())

    def _unreadable(self) -> Refusal:
        called = {letter: f"{letter} ({name})" for name, letter in self.names.items()}
        sets = listed(called.get(letter, letter) for letter in self.letters)
        return Refusal(
            f"{quoted(self.text)} names no region. The sets are {sets}: "
            'write "A and not B", "A ∩ B\'" or "(A ∪ B)\'".'
        )
