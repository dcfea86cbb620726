"""The odds of a turn as a table: to index from code, and to read as text or in a page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from muppetnb.chance.formatting import chance_text, fraction_text, percent
from muppetnb.charts.odds_style import odds_style
from muppetnb.markup import html
from muppetnb.strategy.turn_odds.lines import Column, OddsLine
from muppetnb.strategy.turn_odds.reasons import reasons_html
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
        notes = ["Lines that would give away hidden cards are left out."] * left_out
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
