"""How well each person judged: every call against the exact chance. It is SVG, so it follows the theme."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from muppetnb.markup import html
from muppetnb.text import counted, listed
from muppetnb.widgets.play.call_it.book import Called
from muppetnb.widgets.play.call_it.verdict import SPOT_ON

_CHART = """<div class="mnb-judging" tabindex="0" role="group" aria-label="How well you judged">
<p><b>{{ headline }}</b> A dot on the line is a perfect call.</p>
{% for judge in judges %}<figure>
<svg viewBox="-32 -7 144 135" role="img" aria-label="{{ judge.name }}'s calls against the exact chances">
<path class="mnb-frame" d="M0 0H100V100H0ZM50 0V100M0 50H100"/><path class="mnb-perfect" d="M0 100L100 0"/>
{% for at in (0, 50, 100) %}
<text x="{{ at }}" y="112">{{ at }}</text><text x="-12" y="{{ 103 - at }}">{{ at }}</text>
{% endfor %}
<text x="50" y="124">exact chance, %</text><text transform="translate(-24 50) rotate(-90)">called, %</text>
<text x="24" y="11">too high</text><text x="78" y="96">too low</text>
{% for (exact, called), times in judge.dots.items() %}
<circle cx="{{ exact }}" cy="{{ 100 - called }}" r="{{ 3 * times ** 0.4 }}" fill="{{ judge.colour }}">
<title>Called {{ called }}% for {{ exact }}%</title></circle>
{% endfor %}</svg>
<figcaption><b>{{ judge.name }}</b>: {{ judge.summary }}</figcaption></figure>{% endfor %}</div>"""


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
