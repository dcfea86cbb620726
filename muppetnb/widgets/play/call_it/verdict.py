"""What follows a call: how near it was, what then happened, and why the chance is what it is."""

from collections.abc import Sequence
from typing import Any

from muppetnb.chance.formatting import chance_text
from muppetnb.charts.odds_style import odds_style
from muppetnb.engine.state import Transition
from muppetnb.markup import html
from muppetnb.strategy.turn_odds import OddsLine
from muppetnb.strategy.turn_odds.reasons import reasons_html
from muppetnb.text import counted
from muppetnb.widgets.play.call_it.book import Called

SPOT_ON = 5
"""Percentage points. There is always a button as near as this."""

_VERDICT = """{{ style }}
<div class="mnb-odds mnb-verdict" tabindex="0" role="group" aria-label="The last call">
<p class="{{ 'mnb-spot-on' if spot_on }}">{{ judged }} The chance that {{ clause }} was
<b>{{ chance }}</b>.
<span class="mnb-suspense">{{ happened }}</span></p>
{{ reasons }}<div class="odds-note">{{ note }}</div></div>"""


def verdict_html(name: str, call: Called, line: OddsLine, throws: Sequence[Transition[Any]]) -> str:
    """`throws` are those that have been made since the call."""
    spot_on = call.percent is not None and round(abs(call.error)) <= SPOT_ON
    return html(
        _VERDICT,
        style=odds_style(),
        spot_on=spot_on,
        clause=line.clause,
        judged=_judged(name, call, spot_on),
        chance=chance_text(line.chance),
        happened=_happened(line, call.column, throws),
        reasons=reasons_html(line, call.column),
        note=line.columns[call.column].note,
    )


def _judged(name: str, call: Called, spot_on: bool) -> str:
    if call.percent is None:
        return f"{name} skipped."
    off = f"{counted(round(abs(call.error)), 'point')} too {'high' if call.error > 0 else 'low'}."
    return f"{name} called {call.percent}%: {'spot on!' if spot_on else off}"


def _happened(line: OddsLine, column: str, throws: Sequence[Transition[Any]]) -> str:
    deciding = [throw.outcome for throw in throws if throw.outcome not in line.columns[column].again_on]
    if not deciding:
        return "It is not decided yet."
    share = sum(case.share for case in line.cases[column] if case.outcome == deciding[0])
    if 0 < share < 1:
        return f"This {line.columns[column].verb} left a chance of {share}."
    return "This time it happened." if share else "This time it didn't happen."
