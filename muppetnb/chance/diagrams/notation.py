"""What all diagrams have, and how they write numbers: as uncancelled fractions, decimals or frequencies."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from muppetnb.chance.formatting import chance_text, decimal_text, is_only_approximated, is_short, percent
from muppetnb.chance.limits import MAX_TRIALS, whole_number
from muppetnb.errors import Refusal
from muppetnb.language import current_language, local_numbers, tr
from muppetnb.text import listed, quoted, suggestion

STYLES = ("fractions", "decimals")
_LONGEST = 1_000_000  # a denominator that still fits on a branch
_EXACT_PLACES, _DIGITS = 8, 4

Blank = bool | Collection[str]
"""Every slot, none, or those with these ids."""


class Slot(NamedTuple):
    """A place in a diagram where a number stands."""

    id: str
    about: str  # which place it is, in words
    value: Fraction  # a chance, or a frequency
    text: str  # the value as the diagram writes it


@dataclass(frozen=True, kw_only=True)
class Diagram:
    """What trees, two-way tables and Venn diagrams have in common."""

    blanks: frozenset[str] = frozenset()
    remark: str = ""  # goes above it
    conclusion: str = ""
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """What kind of diagram it is."""
        raise NotImplementedError

    @property
    def slots(self) -> dict[str, Slot]:
        raise NotImplementedError

    @property
    def description(self) -> str:
        """The diagram in words, with all that is written round it."""
        opening, *lines = self._in_words()
        return "\n".join(filter(None, [opening, self.remark, *lines, self.conclusion, *self.notes]))

    def _in_words(self) -> Iterable[str]:
        raise NotImplementedError


class Notation:
    def __init__(self, show: str = "fractions", out_of: int | None = None) -> None:
        check_style(show, STYLES)
        self.show = show
        self.out_of = None if out_of is None else whole_number(out_of, "out_of", 1, MAX_TRIALS)

    def chance(self, chance: Fraction, denominator: int | None = None) -> str:
        """A fraction is written over the denominator, if that can be done."""
        if self.show == "decimals":
            return decimal(chance)
        ways = _ways(chance, denominator)
        return brief(chance) if ways is None else f"{ways}/{denominator}"

    def is_exact(self, chance: Fraction, denominator: int | None = None) -> bool:
        """Whether `chance` writes it in a way that an equals sign may stand before."""
        if self.show == "decimals":
            return not _is_tiny(chance)
        return _fits(chance) or _ways(chance, denominator) is not None

    def figure(self, chance: Fraction, denominator: int | None = None) -> str:
        """As `chance`, with no sign of its own, to go in a sum."""
        if self.show == "decimals" and _is_tiny(chance):
            return decimal_text(Fraction(chance), 3)
        return self.chance(chance, denominator)

    def step(self, chance: Fraction, denominator: int | None = None) -> str:
        """The chance as a step of an equation, or "" if it would have to be rounded."""
        return self.chance(chance, denominator) if self.is_exact(chance, denominator) else ""

    def slot(self, id: str, about: str, chance: Fraction, denominator: int | None = None) -> Slot:
        if self.out_of:
            return Slot(id, about, chance * self.out_of, decimal(chance * self.out_of))
        return Slot(id, about, chance, self.chance(chance, denominator))

    def equation(self, steps: Iterable[str], chance: Fraction) -> str:
        """The steps, then the chance in its simplest form. A step that says nothing new is left out."""
        result = decimal(chance) if self.show == "decimals" else chance_text(chance)
        signed = _is_tiny(chance) if self.show == "decimals" else is_only_approximated(chance)
        known, mark = {"", str(chance), result}, current_language().thousands
        fresh = (step for step in dict.fromkeys(steps) if step.replace(mark, "") not in known)
        return " = ".join(fresh) + (f" {result}" if signed else f" = {result}")

    def warnings(self, slots: Iterable[Slot]) -> list[str]:
        """Says so if the frequencies are not whole numbers."""
        more = math.lcm(*(Fraction(slot.value).denominator for slot in slots))
        if not self.out_of or more == 1:
            return []
        fault = tr(
            "Out of {total:,}, these expected frequencies are not all whole numbers.", total=self.out_of
        )
        cure = tr("Out of {total:,} they would be.", total=more * self.out_of)
        return [f"{fault} {cure}" if more * self.out_of <= MAX_TRIALS else fault]


def check_style(show: object, styles: Collection[str]) -> None:
    if not isinstance(show, str) or show not in styles:
        raise Refusal(
            f"show is {listed(map(repr, styles), 'or')}, not {quoted(show)}.{suggestion(str(show), styles)} "
            "For frequencies, write out_of=1000."
        )


def brief(chance: Fraction) -> str:
    """A fraction if it fits on a branch, or else a percentage."""
    return str(chance) if _fits(chance) else percent(chance)


def decimal(value: Fraction | float) -> str:
    """In full if it soon ends. Otherwise its first digits and …, so that an equals sign stays true.

    >>> decimal(Fraction(19, 2000)), decimal(Fraction(2, 3)), decimal(Fraction(9900))
    ('0.0095', '0.6666…', '9,900')
    """
    exact = Fraction(value)
    if (exact * 10**_EXACT_PLACES).denominator == 1:
        return local_numbers(_with_places(exact, _EXACT_PLACES).rstrip("0").rstrip("."))
    if _is_tiny(exact):
        return f"≈ {decimal_text(exact, 3)}"
    if isinstance(value, float):  # its last digits are noise, and could turn 0.3 into 0.2999…
        exact = round(exact, _EXACT_PLACES + _DIGITS)
    return local_numbers(_with_places(exact, max(1, _DIGITS - 1 - math.floor(math.log10(exact))))) + "…"


def blanks_among(ids: Collection[str], blank: Blank) -> frozenset[str]:
    if blank is True or not blank:
        return frozenset(ids if blank else ())
    wanted = blank if isinstance(blank, Collection) and not isinstance(blank, str) else [blank]
    if unknown := [id for id in wanted if not isinstance(id, str) or id not in ids]:
        raise Refusal(
            f"This diagram has no place called {quoted(unknown[0])}. Write blank=True, or list places such "
            f"as {listed(map(repr, list(ids)[:6]))}."
        )
    return frozenset(wanted)


def _fits(chance: Fraction) -> bool:
    return is_short(chance) and chance.denominator < _LONGEST


def _is_tiny(value: Fraction) -> bool:
    return 0 < value < Fraction(1, 10**_EXACT_PLACES)


def _ways(chance: Fraction, denominator: int | None) -> int | None:
    """The top of the fraction, if the chance can be written over this denominator."""
    if not (chance and denominator and 1 < denominator < _LONGEST) or isinstance(chance, float):
        return None
    ways = chance * denominator
    return int(ways) if ways.denominator == 1 else None


def _with_places(value: Fraction, places: int) -> str:
    whole, rest = divmod(math.floor(value * 10**places), 10**places)
    return f"{whole:,}.{rest:0{places}}"
