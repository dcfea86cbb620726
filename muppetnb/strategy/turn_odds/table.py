"""The odds of a turn as a table: to index from code, and to read as text or in a page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape

from muppetnb.chance.figures import chance_text, fraction_text, percent
from muppetnb.strategy.position import RED_DIE
from muppetnb.strategy.turn_odds.lines import Case, Line
from muppetnb.text import listed, quoted

HEADINGS = {"green": "Green die", "both": "Both dice"}
DICE_NAMES = {"green": "Green die", "both": "Green + red", "jump": "Green die"}
STYLE = """<style>
.mnb-odds {max-width: 28em; line-height: 1.3; text-align: left; font-variant-numeric: tabular-nums}
.mnb-odds .odds-row {display: flex; align-items: center; gap: .4em; padding: .25em 0}
.mnb-odds .odds-label {flex: 1; min-width: 0}
.mnb-odds .odds-cell {flex: 0 0 3.9em; text-align: center; overflow-wrap: anywhere}
.mnb-odds .odds-cell small {display: block; opacity: .8; font-size: .85em}
.mnb-odds .odds-bar {display: block; height: 3px; background: #8883}
.mnb-odds .odds-bar span {display: block; height: 100%; background: #3b8fd9}
.mnb-odds details {border-top: 1px solid #8885}
.mnb-odds summary {cursor: pointer; list-style: none}
.mnb-odds summary::-webkit-details-marker {display: none}
.mnb-odds summary::before {content: "▸"; content: "▸" / ""; flex: 0 0 .7em}
.mnb-odds details[open] > summary::before {transform: rotate(90deg)}
.mnb-odds .odds-cases {margin: 0 0 .5em 1.1em; font-size: .9em}
.mnb-odds .odds-cases div {margin-top: .3em}
.mnb-odds .odds-case {display: inline-block; margin: 1px 0; padding: 0 .35em; border-radius: 3px;
  background: #8882}
.mnb-odds .odds-note {padding-top: .3em; font-size: .85em; opacity: .8}
</style>"""


@dataclass(frozen=True)
class Odds:
    """`odds["win"]` is a line, and `odds.p("win", "both")` one of its chances."""

    title: str
    columns: tuple[str, ...]
    lines: tuple[Line, ...]

    def __getitem__(self, key: str) -> Line:
        for line in self.lines:
            if line.key == key:
                return line
        keys = listed((repr(line.key) for line in self.lines), "and")
        raise KeyError(f"There is no line {quoted(key)} now. These odds have {keys}.")

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines)

    def __contains__(self, key: object) -> bool:
        return any(line.key == key for line in self.lines)

    def p(self, key: str, column: str | None = None) -> Fraction:
        """One chance. The column can be left out where there is only one."""
        return self[key].chance if column is None else self[key][column]

    @property
    def public(self) -> "Odds":
        """Only the lines that give away no hidden card."""
        return replace(self, lines=tuple(line for line in self.lines if not line.private))

    def html(self, *, private: bool = True) -> str:
        """Fits a panel of 250 pixels or more, in any theme. `private=False` keeps hidden cards hidden."""
        lines = self.lines if private else self.public.lines
        headings = "".join(f'<b class="odds-cell">{heading}</b>' for heading in self._headings if heading)
        top = f'<div class="odds-row"><b class="odds-label">{escape(self.title)}</b>{headings}</div>'
        notes = ["Lines that would give away hidden cards are left out."] * (len(lines) < len(self.lines))
        notes += self._notes
        foot = f'<div class="odds-note">{" ".join(notes)}</div>' if notes else ""
        return f'{STYLE}<div class="mnb-odds">{top}{"".join(map(_line_html, lines))}{foot}</div>'

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        rows = [[self.title, *self._headings]]
        rows += [[line.label, *map(_cell_text, line.chances.values())] for line in self.lines]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        text = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(text + self._notes)

    @property
    def _headings(self) -> list[str]:
        return [HEADINGS.get(column, "") for column in self.columns]

    @property
    def _notes(self) -> list[str]:
        if "jump" in self.columns:
            return ["A turn symbol is rolled again, so only the numbers count."]
        return [RED_DIE] if "both" in self.columns else []


def _cell_text(chance: Fraction) -> str:
    return chance_text(chance) if chance else "0"


def _line_html(line: Line) -> str:
    cells = " ".join(map(_cell_html, line.chances.values()))
    cases = "".join(_cases_html(column, cases) for column, cases in line.cases.items())
    return (
        f'<details><summary class="odds-row"><span class="odds-label">{escape(line.label)}</span> {cells}'
        f'</summary><div class="odds-cases">{cases}</div></details>'
    )


def _cell_html(chance: Fraction) -> str:
    if not chance:
        return '<span class="odds-cell">0</span>'
    bar = f'<span class="odds-bar"><span style="width: {float(chance):.1%}"></span></span>'
    return f'<span class="odds-cell">{fraction_text(chance)} <small>{percent(chance)}</small>{bar}</span>'


def _cases_html(column: str, cases: tuple[Case, ...]) -> str:
    if column == "now":
        return _moves_left(cases)
    dice = DICE_NAMES.get(column, "")
    if not cases:
        return f"<div><b>{dice}:</b> no roll</div>" if dice else "No Scene"
    groups: dict[str, list[str]] = {}
    for case in cases:
        jump = f", if the jump then works (× {case.share})" if case.share < 1 else ""
        chip = f'<span class="odds-case">{escape(case.words)} <small>({case.chance})</small></span>'
        groups.setdefault((case.group or dice) + jump, []).append(chip)
    return "".join(
        f"<div><b>{escape(name)}:</b><br>{' '.join(groups[name])}</div>" for name in sorted(groups)
    )


def _moves_left(cases: tuple[Case, ...]) -> str:
    if not cases:
        return "None of the moves does this."
    return "One of the moves does this" + ("." if cases[0].share == 1 else ", if the jump then works.")
