"""The odds of a turn as a table, to index from code or to read, and the reasons for each chance.

The reasons are HTML rather than a chart: small, quick enough to follow a game, and open to screen readers.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from muppetnb.chance.formatting import chance_text, fraction_text, percent
from muppetnb.chance.nodes import Branch, Fork, Leaf
from muppetnb.charts.odds_style import odds_style
from muppetnb.language import tr, trc, trn
from muppetnb.markup import html, html_table
from muppetnb.strategy.turn_odds.lines import Column, OddsLine
from muppetnb.text import listed, quoted

_TOP = """<div class="odds-row"><b class="odds-label">{{ odds.title }}</b>
{%- for heading in odds.headings if heading %}<b class="odds-cell">{{ heading }}</b>{% endfor %}</div>"""
_CHANCES = """{% for chance, fraction, percent in cells %}<span class="odds-cell">
{%- if chance %}{{ fraction }} <small>{{ percent }}</small>
<progress class="odds-bar" value="{{ '%.3f' % chance }}" aria-hidden="true"></progress>
{%- else %}0{% endif %}</span> {% endfor %}"""
_WHOLE = """{{ style }}<div class="mnb-odds tex2jax_ignore mathjax_ignore">{{ top }}
{% for label, chances, reasons in lines %}
<details><summary class="odds-row"><span class="odds-label">{{ label }}</span> {{ chances }}</summary>
{{ reasons | join }}</details>
{% endfor %}
{% if notes %}<div class="odds-note">{{ notes | join(" ") }}</div>{% endif %}</div>"""

MOST_FACES = 12

_REASONS = """<div class="odds-reasons"><p class="odds-question">{{ question }}</p>
{% if grid %}
<div dir="ltr">{% if across %}<div class="odds-across">{{ across }}</div>{% endif %}{{ grid }}</div>
{% endif %}
<div class="odds-working">
{% if groups %}
<ul class="odds-groups">{% for words in groups %}<li>{{ words }}</li>{% endfor %}</ul>
{% endif %}
{% if tree %}
<ul class="odds-tree" dir="ltr">{% for twig in tree recursive %}
  <li><span class="odds-{{ 'yes' if twig.counts else 'no' }}"><b>{{ twig.chance }}</b> {{ twig.label }}</span>
  {%- if twig.onward %}<ul>{{ loop(twig.onward) }}</ul>{% endif %}</li>
{% endfor %}</ul>
{% endif %}
<p>{{ working }}</p>
{% if tried %}<div class="odds-tried">{{ tried }}</div>{% endif %}</div></div>"""
_SQUARE = """<span class="odds-{{ look }}" title="{{ title }}">{{ mark }}</span>"""


@dataclass(frozen=True)
class Odds:
    """`odds["win"]` is a line, and `odds.p("win", "both")` one of its chances."""

    title: str
    _columns: Mapping[str, Column]
    lines: tuple[OddsLine, ...]

    def __getitem__(self, key: str) -> OddsLine:
        for line in self.lines:
            if line.key == key:
                return line
        keys = listed((repr(line.key) for line in self.lines), "and")
        raise KeyError(f"There is no line {quoted(key)} now. These odds have {keys}.")

    def __iter__(self) -> Iterator[OddsLine]:
        return iter(self.lines)

    def __contains__(self, key: object) -> bool:
        return any(line.key == key for line in self.lines)

    def p(self, key: str, column: str | None = None) -> Fraction:
        """One chance. The column can be left out where there is only one."""
        return self[key].chance if column is None else self[key][column]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._columns)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self._columns.values()]

    @property
    def public(self) -> "Odds":
        """Only the lines that give away no hidden card."""
        return replace(self, lines=tuple(line for line in self.lines if not line.private))

    def notes(self, *, private: bool = True) -> list[str]:
        left_out = not private and any(line.private for line in self.lines)
        notes = [tr("Lines that would give away hidden cards are left out.")] * left_out
        return notes + [column.note for column in self._columns.values() if column.note]

    def html(self, *, private: bool = True) -> str:
        """Fits a panel of 250 pixels or more, in any theme. `private=False` keeps hidden cards hidden."""
        lines = [
            (line.label, chances_html(line), [reasons_html(line, column) for column in line.columns])
            for line in (self if private else self.public)
        ]
        notes = self.notes(private=private)
        return str(html(_WHOLE, style=odds_style(), top=top_html(self), lines=lines, notes=notes))

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        rows = [[self.title, *self.headings]]
        rows += [[line.label, *map(_cell_text, line.chances.values())] for line in self.lines]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        text = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(text + self.notes())


def top_html(odds: Odds) -> str:
    return html(_TOP, odds=odds)


def chances_html(line: OddsLine) -> str:
    return html(_CHANCES, cells=[(p, fraction_text(p), percent(p)) for p in line.chances.values()])


def _cell_text(chance: Fraction) -> str:
    return chance_text(chance) if chance else "0"


class _Twig(NamedTuple):
    chance: str
    label: str
    counts: bool
    onward: "list[_Twig]"


def reasons_html(line: OddsLine, key: str, tried: str = "") -> str:
    """Why one column of a line has its chance. `tried` says how some trials of it went."""
    column, cases = line.columns[key], {case.outcome: case for case in line.cases[key]}
    deciding = [outcome for outcome in _outcomes(column) if outcome not in column.again_on]
    counting = [cases[outcome] for outcome in deciding if outcome in cases]
    fits = 0 < len(column.dice) <= 2 and max(map(len, column.dice.values())) <= MOST_FACES
    groups = Counter(case.group or ("" if fits else case.words) for case in counting)
    has_sequel = any(case.share < 1 for case in counting)
    return html(
        _REASONS,
        tried=tried,
        question=line.question(key),
        grid=_grid(line, key) if fits else "",
        across=list(column.dice)[-1] if len(column.dice) > 1 else "",
        groups=[f"{words}: {_throws(ways, column)}" for words, ways in sorted(groups.items()) if words],
        tree=_twigs(line.experiment(key).stages()) if has_sequel else [],
        working=_sum(line, key)
        if column.chance is not None and not column.dice
        else _working(column, Counter(case.share for case in counting), len(deciding), line[key]),
    )


def _throws(count: int, column: Column) -> str:
    return trn("{n:,} {throw}", "{n:,} {throw}s", count, throw=column.throw)


def _outcomes(column: Column) -> list[Any]:
    """One for each equally likely way, row by row."""
    ways = product(*column.dice.values())
    return [None if not faces else faces[0] if len(faces) == 1 else faces for faces in ways]


def _grid(line: OddsLine, key: str) -> str:
    column, cases = line.columns[key], {case.outcome: case for case in line.cases[key]}

    def square(outcome: Any) -> str:
        if outcome in column.again_on:
            return html(_SQUARE, look="again", mark=trc("a roll", "again"), title="")
        if case := cases.get(outcome):
            return html(_SQUARE, look="yes", mark="✓" if case.share == 1 else case.share, title=case.group)
        return html(_SQUARE, look="no", mark="", title="")

    *first, (across, faces) = column.dice.items()
    corner, sides = first[0] if first else (across, (trc("a roll", "counts"),))
    squares = map(square, _outcomes(column))
    rows = [(column.face_label(side), *(next(squares) for _ in faces)) for side in sides]
    return html_table([corner, *map(column.face_label, faces)], rows, "odds-grid")


def _twigs(node: object) -> list[_Twig]:
    return list(map(_twig, node.branches)) if isinstance(node, Fork) else []


def _twig(branch: Branch) -> _Twig:
    onward, out_of = _twigs(branch.node), branch.out_of or branch.chance.denominator
    counts = branch.node.outcome if isinstance(branch.node, Leaf) else any(twig.counts for twig in onward)
    return _Twig(_out_of(int(branch.chance * out_of), out_of), branch.label, counts, onward)


def _working(column: Column, shares: Counter[Fraction], ways: int, chance: Fraction) -> str:
    """`shares` says how many of the equally likely ways count in full, and how many in each part."""
    if any(share < 1 for share in shares):
        terms = (_out_of(n, ways) + (f" × {share}" if share < 1 else "") for share, n in shares.items())
        return f"{' + '.join(terms)} = {chance_text(chance)}"
    if not column.dice:
        return (
            tr("One of the moves does this, so it is certain.")
            if shares
            else tr("None of the moves does this.")
        )
    if not shares:
        return tr("No {throw} does this, so the chance is 0.", throw=column.throw)
    count = shares.total()
    uncancelled = "" if chance.denominator == ways else f"{count}/{ways} = "
    return trn(
        "{count} of {n:,} equally likely {throw}: {chance}",
        "{count} of {n:,} equally likely {throw}s: {chance}",
        ways,
        count=count,
        throw=column.throw,
        chance=uncancelled + chance_text(chance),
    )


def _sum(line: OddsLine, key: str) -> str:
    """For outcomes that need not be equally likely."""
    terms = " + ".join(
        tr("{chance} for {outcome}", chance=case.chance, outcome=case.words) for case in line.cases[key]
    )
    return f"{terms or tr('Nothing does this')}: {chance_text(line[key])}"


def _out_of(count: int, ways: int) -> str:
    return f"{count}/{ways}" if ways > 1 else str(count)
