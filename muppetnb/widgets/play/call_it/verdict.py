"""Feedback on calls: how near the last one was and why, and an SVG chart of how well each person judged."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import msgspec

from muppetnb.chance.formatting import chance_text
from muppetnb.charts.odds_style import odds_style
from muppetnb.engine.state import Transition
from muppetnb.language import tr, trn
from muppetnb.markup import html, tr_html
from muppetnb.strategy.bots import bot_called, usual_bot
from muppetnb.strategy.calls import Called
from muppetnb.strategy.tournaments import WinningChances
from muppetnb.strategy.turn_odds import OddsLine
from muppetnb.strategy.turn_odds.table import reasons_html
from muppetnb.text import listed
from muppetnb.widgets.play.playouts import GAMES

SPOT_ON = 5
"""Percentage points. There is always a button as near as this."""

_VERDICT = """{{ style }}
<div class="mnb-odds mnb-verdict" tabindex="0" role="group" aria-label="{{ tr('The last call') }}">
<p class="{{ 'mnb-spot-on' if spot_on }}">{{ judged }} \
{{ tr_html("The chance that {clause} was <b>{chance}</b>.", clause=clause, chance=chance) }}
<span class="mnb-suspense">{{ happened }}</span></p>
{{ reasons }}<div class="odds-note">{{ note }}</div></div>"""

_WHO_WINS = """\
<div class="mnb-verdict" tabindex="0" role="group" aria-label="{{ tr('The last call') }}">
<p class="{{ 'mnb-spot-on' if spot_on }}">{{ judged }} \
{{ tr_html("The chance that {name} wins the game was about <b>{chance}</b>.",
  name=name, chance=chance) }}</p>
{{ tr("When {bot} bots played on from there, {name} won {rate}.", bot=bot, name=name, rate=rate) }}</div>"""

_CHART = """\
<div class="mnb-judging" tabindex="0" role="group" aria-label="{{ tr('How well you judged') }}">
<p><b>{{ headline }}</b> {{ tr("A dot on the line is a perfect call.") }}</p>
{% for judge in judges %}<figure>
<svg viewBox="-32 -7 144 135" role="img"
 aria-label='{{ tr("{name}'s calls against the chances", name=judge.name) }}'>
<path class="mnb-frame" d="M0 0H100V100H0ZM50 0V100M0 50H100"/><path class="mnb-perfect" d="M0 100L100 0"/>
{% for at in (0, 50, 100) %}
<text x="{{ at }}" y="112">{{ at }}</text><text x="-12" y="{{ 103 - at }}">{{ at }}</text>
{% endfor %}
<text x="50" y="124">{{ tr("chance, %") }}</text>
<text transform="translate(-24 50) rotate(-90)">{{ tr("called, %") }}</text>
<text x="24" y="11">{{ tr("too high") }}</text><text x="78" y="96">{{ tr("too low") }}</text>
{% for (exact, called), times in judge.dots.items() %}
<circle cx="{{ exact }}" cy="{{ 100 - called }}" r="{{ 3 * times ** 0.4 }}" fill="{{ judge.colour }}">
<title>{{ tr("Called {called}% for {exact}%", called=called, exact=exact) }}</title></circle>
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
        return tr_html("<p>Bots are playing the game out, to find {name}'s chance.</p>", name=name)
    call = msgspec.structs.replace(call, chance=chances.p(call.player))
    spot_on = _is_spot_on(call)
    return html(
        _WHO_WINS,
        spot_on=spot_on,
        judged=_judged(name, call, spot_on),
        name=name,
        chance=f"{call.chance:.0%}",
        bot=bot_called(usual_bot(chances.board)),
        rate=chances.by_player[call.player],
    )


def _is_spot_on(call: Called) -> bool:
    return call.percent is not None and round(abs(call.error)) <= SPOT_ON


def _judged(name: str, call: Called, spot_on: bool) -> str:
    if call.percent is None:
        return tr("{name} skipped.", name=name)
    points = trn("{n} point", "{n} points", round(abs(call.error)))
    if spot_on:
        return tr("{name} called {percent}%: spot on!", name=name, percent=call.percent)
    if call.error > 0:
        return tr(
            "{name} called {percent}%: {points} too high.", name=name, percent=call.percent, points=points
        )
    return tr("{name} called {percent}%: {points} too low.", name=name, percent=call.percent, points=points)


def _happened(line: OddsLine, column: str, throws: Sequence[Transition[Any]]) -> str:
    deciding = [throw.outcome for throw in throws if throw.outcome not in line.columns[column].again_on]
    if not deciding:
        return tr("It is not decided yet.")
    share = sum(case.share for case in line.cases[column] if case.outcome == deciding[0])
    if 0 < share < 1:
        return tr("This {throw} left a chance of {chance}.", throw=line.columns[column].throw, chance=share)
    return tr("This time it happened.") if share else tr("This time it didn't happen.")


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
        points = trn("{n} point", "{n} points", self.miss)
        calls = trn("{n} call", "{n} calls", len(self.calls))
        if lean > SPOT_ON:
            return tr("{points} off on average in {calls}, leaning high.", points=points, calls=calls)
        if lean < -SPOT_ON:
            return tr("{points} off on average in {calls}, leaning low.", points=points, calls=calls)
        return tr("{points} off on average in {calls}.", points=points, calls=calls)


def judging_html(judges: Sequence[Judge]) -> str:
    least = min(judge.miss for judge in judges)
    best = [judge.name for judge in judges if judge.miss == least]
    headline = (
        trn("{names} judged best.", "{names} judged best.", len(best), names=listed(best))
        if len(judges) > 1
        else tr("How well you judged.")
    )
    return html(_CHART, headline=headline, judges=judges)
