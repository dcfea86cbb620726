"""Chances and counts as a cell's value: a line of text, and a small table."""

import heapq
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from muppetnb.chance.formatting import chance_text, decimal_text, is_short, percent
from muppetnb.chance.outcomes import in_order, shown
from muppetnb.language import local_numbers, tr
from muppetnb.markup import bar, html, html_table

T = TypeVar("T")

_IN_A_LINE = 12
_IN_A_TABLE = 20
_ON_THE_LEFT = '<div style="width:fit-content">{{ table }}</div>'  # a notebook centres a bare table


class Chances(dict[T, Fraction]):
    """An ordinary dict, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return chances_html(self)


def likeliest(shares: Mapping[T, Fraction | float], most: int) -> list[T]:
    """The outcomes with the largest shares, in their natural order."""
    return in_order(heapq.nlargest(most, shares, key=lambda outcome: float(shares[outcome])))


def chance_outside(chances: Mapping[T, Fraction], kept: Sequence[T]) -> Fraction:
    """The chance of everything else, which may include outcomes that are not even listed."""
    rest = 1 - sum((chances[outcome] for outcome in kept if outcome in chances), Fraction(0))
    return Fraction(0) if isinstance(rest, float) and rest < 1e-12 else rest


def chances_text(chances: Mapping[T, Fraction]) -> str:
    return "; ".join(f"{name}: {chance_text(chance)}" for name, chance in _chance_rows(chances, _IN_A_LINE))


def chances_html(chances: Mapping[T, Fraction]) -> str:
    rows = _chance_rows(chances, _IN_A_TABLE)
    cells = [(name, str(chance) if is_short(chance) else "…", chance) for name, chance in rows]
    note = ""
    if any(isinstance(chance, float) for _, chance in rows):
        note = tr("Worked out in decimals, not as exact fractions.")
    elif not all(is_short(chance) for _, chance in rows):
        note = tr("… is an exact fraction, too long to show.")
    return _table((tr("Outcome"), tr("Chance"), tr("Percent")), cells, note)


def counts_text(counts: Mapping[T, int]) -> str:
    trials = sum(counts.values())
    rows = _count_rows(counts, _IN_A_LINE)
    return "; ".join(
        f"{name}: {decimal_text(count)} ({percent(Fraction(count, trials))})" for name, count in rows
    )


def counts_html(counts: Mapping[T, int]) -> str:
    trials = sum(counts.values())
    rows = _count_rows(counts, _IN_A_TABLE)
    cells = [
        (name, local_numbers(f"{count:,} / {trials:,}"), Fraction(count, trials)) for name, count in rows
    ]
    return _table((tr("Outcome"), tr("Count"), tr("Percent")), cells, "")


def _chance_rows(chances: Mapping[T, Fraction], most: int) -> list[tuple[str, Fraction]]:
    kept = likeliest(chances, most)
    rows = [(shown(outcome), chances[outcome]) for outcome in kept]
    rest = chance_outside(chances, kept)
    return [*rows, (tr("all others"), rest)] if rest else rows


def _count_rows(counts: Mapping[T, int], most: int) -> list[tuple[str, int]]:
    rows = [(shown(outcome), counts[outcome]) for outcome in likeliest(counts, most)]
    rest = sum(counts.values()) - sum(count for _, count in rows)
    return [*rows, (tr("all others"), rest)] if rest else rows


def _table(headings: Sequence[str], rows: Sequence[tuple[str, str, Fraction]], note: str) -> str:
    widest = max((share for _, _, share in rows), default=1)
    cells = [(name, amount, percent(share), bar(float(share / widest))) for name, amount, share in rows]
    return str(html(_ON_THE_LEFT, table=html_table([*headings, ""], cells, "mnb-chances", note)))
