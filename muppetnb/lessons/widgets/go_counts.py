"""How a step's goes have ended so far, as a table of bars."""

from markupsafe import Markup

from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.goes import Collecting
from muppetnb.markup import html, html_table
from muppetnb.text import listed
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


def goes_in_words(number: int, step: Collecting) -> str:
    return trn("{n:,} {noun}", "{n:,} {noun}", number, noun=step.noun_for(number))


def quick_goes(step: Collecting) -> str:
    """A button's label."""
    return trn("{n} quick {noun}", "{n} quick {noun}", QUICK, noun=step.noun_for(QUICK))


def go_counts(step: Collecting, work: Work, latest: str | None) -> Markup:
    counts, score = step.goes_by_label(work), step.score(work)
    goes, longest = max(sum(counts.values()), score.tries), max([10, *counts.values()])
    hits = step.measure.hits if step.measure else ()
    rows = [
        (
            step.named(outcome) + " ✓" * (outcome in hits),
            decimal_text(count),
            html(_BAR, latest=outcome == latest, hit=outcome in hits, width=100 * count // longest),
        )
        for outcome, count in counts.items()
        if count or len(counts) <= MOST_ROWS
    ]
    aim = tr("That's plenty.") if goes >= step.goes else tr("Aim for {goes}.", goes=step.goes)
    return html(
        _COUNTS,
        table=html_table([], rows, "mnb-counts"),
        long=len(rows) > MOST_ROWS // 2,
        words=tr("{goes} so far.", goes=goes_in_words(goes, step)) + f" {aim}",
        measure=step.measure and step.measure.name,
        score=tr("{hits} in {tries}, or {share}", hits=score.hits, tries=score.tries, share=percent(score.p))
        if score.tries
        else "",
        earlier=_left_out(step, work, scored=goes - sum(counts.values())),
    )


def _left_out(step: Collecting, work: Work, scored: int) -> str:
    """Tells of the goes that have no row, of which so many are `scored` all the same."""
    lost = {id: number for id, number in step.counts(work).items() if id not in step.outcomes.values()}
    if not lost:
        return ""
    results = listed(f"{step.named(id)} × {decimal_text(number)}" for id, number in lost.items())
    words = tr(
        "The lesson has changed, and the table has no place for these earlier results: {results}.",
        results=results,
    )
    if uncounted := sum(lost.values()) - scored:
        message = N_("They are kept for your teacher, but your score leaves out {number:,} of them.")
        return words + " " + tr(message, number=uncounted)
    return words + " " + tr("They still count in your score.")
