"""How a step's goes have ended so far, as a table of bars."""

from markupsafe import Markup

from muppetnb.chance.formatting import percent
from muppetnb.lessons.goes import Collecting
from muppetnb.markup import html, html_table
from muppetnb.text import counted, listed
from muppetnb.work.work import Work

QUICK = 10
MOST_ROWS = 12
"""Of more outcomes than these, only those that have happened are listed."""

_BAR = (
    """<div class="{{ "mnb-latest" if latest }}{{ " mnb-hit" if hit }}" style="width:{{ width }}%"></div>"""
)
_COUNTS = """<div class="mnb-tallied"{{ ' tabindex="0"' | safe if long }}>{{ table }}</div><p>{{ words }}
{%- if score %}<br>{{ measure }}: <b>{{ score }}</b>{% endif %}</p>
{%- if earlier %}<p><b>{{ earlier }}</b></p>{% endif %}"""


def goes_in_words(number: int, noun: str) -> str:
    return f"{number:,} {noun}es" if noun.split()[-1] == "go" and number != 1 else counted(number, noun)


def go_counts(step: Collecting, work: Work, latest: str | None) -> Markup:
    counts, score = step.goes_by_label(work), step.score(work)
    goes, longest = max(sum(counts.values()), score.tries), max([10, *counts.values()])
    hits = step.measure.hits if step.measure else ()
    rows = [
        (
            f"{outcome} ✓" if outcome in hits else outcome,
            f"{count:,}",
            html(_BAR, latest=outcome == latest, hit=outcome in hits, width=100 * count // longest),
        )
        for outcome, count in counts.items()
        if count or len(counts) <= MOST_ROWS
    ]
    aim = "That's plenty." if goes >= step.goes else f"Aim for {step.goes}."
    return html(
        _COUNTS,
        table=html_table([], rows, "mnb-counts"),
        long=len(rows) > MOST_ROWS // 2,
        words=f"{goes_in_words(goes, step.noun)} so far. {aim}",
        measure=step.measure and step.measure.name,
        score=f"{score.hits} in {score.tries}, or {percent(score.p)}" if score.tries else "",
        earlier=_left_out(step, work, scored=goes - sum(counts.values())),
    )


def _left_out(step: Collecting, work: Work, scored: int) -> str:
    """Tells of the goes that have no row, of which so many are `scored` all the same."""
    lost = {id: number for id, number in step.counts(work).items() if id not in step.outcomes.values()}
    if not lost:
        return ""
    results = listed(f"{id} × {number:,}" for id, number in lost.items())
    words = f"The lesson has changed, and the table has no place for these earlier results: {results}."
    if uncounted := sum(lost.values()) - scored:
        return f"{words} They are kept for your teacher, but your score leaves out {uncounted:,} of them."
    return f"{words} They still count in your score."
