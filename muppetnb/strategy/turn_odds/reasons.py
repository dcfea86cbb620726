"""Why a line has its chance: a table of the equally likely rolls or spins, a tree if more follows, the sum.

It is HTML rather than a chart: small, quick enough to follow a game, and open to screen readers.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from muppetnb.chance.formatting import chance_text
from muppetnb.chance.nodes import Branch, Fork, Leaf
from muppetnb.markup import html, html_table
from muppetnb.strategy.turn_odds.lines import Column, OddsLine
from muppetnb.text import counted

MOST_FACES = 12

_REASONS = """<div class="odds-reasons"><p class="odds-question">{{ question }}</p>
{% if grid %}
<div>{% if across %}<div class="odds-across">{{ across }}</div>{% endif %}{{ grid }}</div>
{% endif %}
<div class="odds-working">
{% if groups %}
<ul class="odds-groups">{% for words in groups %}<li>{{ words }}</li>{% endfor %}</ul>
{% endif %}
{% if tree %}
<ul class="odds-tree">{% for twig in tree recursive %}
  <li><span class="odds-{{ 'yes' if twig.counts else 'no' }}"><b>{{ twig.chance }}</b> {{ twig.label }}</span>
  {%- if twig.onward %}<ul>{{ loop(twig.onward) }}</ul>{% endif %}</li>
{% endfor %}</ul>
{% endif %}
<p>{{ working }}</p>
{% if tried %}<div class="odds-tried">{{ tried }}</div>{% endif %}</div></div>"""
_SQUARE = """<span class="odds-{{ look }}" title="{{ title }}">{{ mark }}</span>"""


class _Twig(NamedTuple):
    chance: str
    label: str
    counts: bool
    onward: "list[_Twig]"


def reasons_html(line: OddsLine, key: str, tried: str = "") -> str:
    """For one column of the line. `tried` says how some trials of it went."""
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
        groups=[f"{words}: {counted(ways, column.verb)}" for words, ways in sorted(groups.items()) if words],
        tree=_twigs(line.experiment(key).stages()) if has_sequel else [],
        working=_sum(line, key)
        if column.chance is not None and not column.dice
        else _working(column, Counter(case.share for case in counting), len(deciding), line[key]),
    )


def _outcomes(column: Column) -> list[Any]:
    """One for each equally likely way, row by row."""
    ways = product(*column.dice.values())
    return [None if not faces else faces[0] if len(faces) == 1 else faces for faces in ways]


def _grid(line: OddsLine, key: str) -> str:
    column, cases = line.columns[key], {case.outcome: case for case in line.cases[key]}

    def square(outcome: Any) -> str:
        if outcome in column.again_on:
            return html(_SQUARE, look="again", mark="again", title="")
        if case := cases.get(outcome):
            return html(_SQUARE, look="yes", mark="✓" if case.share == 1 else case.share, title=case.group)
        return html(_SQUARE, look="no", mark="", title="")

    *first, (across, faces) = column.dice.items()
    corner, sides = first[0] if first else (across, ("counts",))
    squares = map(square, _outcomes(column))
    rows = [(side, *(next(squares) for _ in faces)) for side in sides]
    return html_table([corner, *map(str, faces)], rows, "odds-grid")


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
        return "One of the moves does this, so it is certain." if shares else "None of the moves does this."
    if not shares:
        return f"No {column.verb} does this, so the chance is 0."
    count = shares.total()
    uncancelled = "" if chance.denominator == ways else f"{count}/{ways} = "
    return f"{count} of {counted(ways, f'equally likely {column.verb}')}: {uncancelled}{chance_text(chance)}"


def _sum(line: OddsLine, key: str) -> str:
    """For outcomes that need not be equally likely."""
    terms = " + ".join(f"{case.chance} for {case.words}" for case in line.cases[key])
    return f"{terms or 'Nothing does this'}: {chance_text(line[key])}"


def _out_of(count: int, ways: int) -> str:
    return f"{count}/{ways}" if ways > 1 else str(count)
