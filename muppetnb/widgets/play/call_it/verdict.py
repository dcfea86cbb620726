"""Feedback on calls: how near the last one was and why, and an SVG chart of how well each person judged."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import msgspec

from muppetnb.chance.formatting import chance_text
from muppetnb.charts.odds_style import odds_style
from muppetnb.engine.state import Transition
from muppetnb.markup import html
from muppetnb.strategy.bots import usual_bot
from muppetnb.strategy.calls import Called
from muppetnb.strategy.tournaments import WinningChances
from muppetnb.strategy.turn_odds import OddsLine
from muppetnb.strategy.turn_odds.table import reasons_html
from muppetnb.text import counted, listed
from muppetnb.widgets.play.playouts import GAMES

SPOT_ON = 5
"""Percentage points. There is always a button as near as this."""

_VERDICT = """{{ style }}
<div class="mnb-odds mnb-verdict" tabindex="0" role="group" aria-label="The last call">
<p class="{{ 'mnb-spot-on' if spot_on }}">{{ judged }} The chance that {{ clause }} was
<b>{{ chance }}</b>.
<span class="mnb-suspense">{{ happened }}</span></p>
{{ reasons }}<div class="odds-note">{{ note }}</div></div>"""

_WHO_WINS = """<div class="mnb-verdict" tabindex="0" role="group" aria-label="The last call">
<p class="{{ 'mnb-spot-on' if spot_on }}">{{ judged }} The chance that {{ name }} wins the game was about
<b>{{ chance }}</b>.</p>
When {{ bot }} bots played on from there, {{ name }} won {{ rate }}.</div>"""

_CHART = """<div class="mnb-judging" tabindex="0" role="group" aria-label="How well you judged">
<p><b>{{ headline }}</b> A dot on the line is a perfect call.</p>
{% for judge in judges %}<figure>
<svg viewBox="-32 -7 144 135" role="img" aria-label="{{ judge.name }}'s calls against the chances">
<path class="mnb-frame" d="M0 0H100V100H0ZM50 0V100M0 50H100"/><path class="mnb-perfect" d="M0 100L100 0"/>
{% for at in (0, 50, 100) %}
<text x="{{ at }}" y="112">{{ at }}</text><text x="-12" y="{{ 103 - at }}">{{ at }}</text>
{% endfor %}
<text x="50" y="124">chance, %</text><text transform="translate(-24 50) rotate(-90)">called, %</text>
<text x="24" y="11">too high</text><text x="78" y="96">too low</text>
{% for (exact, called), times in judge.dots.items() %}
<circle cx="{{ exact }}" cy="{{ 100 - called }}" r="{{ 3 * times ** 0.4 }}" fill="{{ judge.colour }}">
<title>Called {{ called }}% for {{ exact }}%</title></circle>
{% endfor %}</svg>
<figcaption><b>{{ judge.name }}</b>: {{ judge.summary }}</figcaption></figure>{% endfor %}</div>"""


def verdict_html(name: str, call: Called, line: OddsLine, throws: Sequence[Transition[Any]]) -> str:
    """`throws` are those that have been made since the call."""
    spot_on = _is_spot_on(call)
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


def who_wins_html(name: str, call: Called, chances: WinningChances) -> str:
    """The answer to a call on who wins. It says that bots are playing until `chances` has all its games."""
    if chances.games < GAMES:
        return html("<p>Bots are playing the game out, to find {{ name }}'s chance.</p>", name=name)
    call = msgspec.structs.replace(call, chance=chances.p(call.player))
    spot_on = _is_spot_on(call)
    return html(
        _WHO_WINS,
        spot_on=spot_on,
        judged=_judged(name, call, spot_on),
        name=name,
        chance=f"{call.chance:.0%}",
        bot=usual_bot(chances.board),
        rate=chances.by_player[call.player],
    )


def _is_spot_on(call: Called) -> bool:
    return call.percent is not None and round(abs(call.error)) <= SPOT_ON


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


class Judge(NamedTuple):
    """A person, and the calls that she didn't skip."""

    name: str
    colour: str
    calls: Sequence[Called]

    @property
    def miss(self) -> int:
        return round(fmean(abs(call.error) for call in self.calls))

    @property
    def dots(self) -> Counter[tuple[int, int | None]]:
        return Counter((round(100 * call.chance), call.percent) for call in self.calls)

    @property
    def summary(self) -> str:
        lean = fmean(call.error for call in self.calls)
        leaning = f", leaning {'high' if lean > 0 else 'low'}" if abs(lean) > SPOT_ON else ""
        return f"{counted(self.miss, 'point')} off on average in {counted(len(self.calls), 'call')}{leaning}."


def judging_html(judges: Sequence[Judge]) -> str:
    least = min(judge.miss for judge in judges)
    best = listed(judge.name for judge in judges if judge.miss == least)
    headline = f"{best} judged best." if len(judges) > 1 else "How well you judged."
    return html(_CHART, headline=headline, judges=judges)
