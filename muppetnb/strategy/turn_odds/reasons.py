"""Why a line has its chance: a table of the equally likely rolls or spins, a tree if more follows, the sum.

It is HTML rather than a chart: small, quick enough to follow a game, and open to screen readers.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from muppetnb.chance.formatting import chance_text
from muppetnb.chance.nodes import Branch, Fork, Leaf
from muppetnb.markup import html
from muppetnb.strategy.turn_odds.columns import Column
from muppetnb.strategy.turn_odds.lines import OddsLine
from muppetnb.text import counted

MOST_FACES = 12

_REASONS = """<div class="odds-reasons"><p class="odds-question">{{ question }}</p>
{% if rows %}
<table class="odds-grid">
<thead><tr>{% if down %}<td></td>{% endif %}
  <th scope="colgroup" colspan="{{ faces | length }}">{{ across }}</th></tr>
<tr>{% if down %}<th scope="col">{{ down }}</th>{% endif %}
  {% for face in faces %}<th scope="col">{{ face }}</th>{% endfor %}</tr></thead>
<tbody>{% for face, cells in rows %}<tr>{% if down %}<th scope="row">{{ face }}</th>{% endif %}
  {% for cell in cells %}<td class="odds-{{ cell.look }}" title="{{ cell.title }}">{{ cell.mark }}</td>
  {%- endfor %}</tr>{% endfor %}</tbody></table>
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


class _Square(NamedTuple):
    look: str
    mark: str
    title: str = ""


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
    fits = bool(column.dice) and max(map(len, column.dice.values())) <= MOST_FACES
    groups = Counter(case.group or ("" if fits else case.words) for case in counting)
    has_sequel = any(case.share < 1 for case in counting)
    return html(
        _REASONS,
        tried=tried,
        question=line.question(key),
        **(_grid(line, key) if fits else {"rows": []}),
        groups=[f"{words}: {counted(ways, column.verb)}" for words, ways in sorted(groups.items()) if words],
        tree=_twigs(line.experiment(key).stages()) if has_sequel else [],
        working=_working(column, Counter(case.share for case in counting), len(deciding), line[key]),
    )


def _outcomes(column: Column) -> list[Any]:
    """One for each equally likely way, row by row."""
    ways = product(*column.dice.values())
    return [None if not faces else faces[0] if len(faces) == 1 else faces for faces in ways]


def _grid(line: OddsLine, key: str) -> dict[str, Any]:
    column, cases = line.columns[key], {case.outcome: case for case in line.cases[key]}

    def square(outcome: Any) -> _Square:
        if outcome in column.again_on:
            return _Square("again", "again")
        if case := cases.get(outcome):
            return _Square("yes", "✓" if case.share == 1 else str(case.share), case.group)
        return _Square("no", "")

    *first, (across, faces) = column.dice.items()
    down, sides = first[0] if first else ("", ("",))
    squares = map(square, _outcomes(column))
    rows = [(side, [next(squares) for _ in faces]) for side in sides]
    return {"down": down, "across": across, "faces": faces, "rows": rows}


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


def _out_of(count: int, ways: int) -> str:
    return f"{count}/{ways}" if ways > 1 else str(count)
