"""What a teacher reads off a tally, as HTML."""

from html import escape

from muppetnb.art.charts.classroom import dot_plot, pooling
from muppetnb.chance import wilson
from muppetnb.chance.figures import percent
from muppetnb.lessons.questions import Explanation, Prediction, SelfCheck
from muppetnb.lessons.stations import Comparison
from muppetnb.lessons.tally import Tally
from muppetnb.text import counted
from muppetnb.widgets.classroom.looks import html_table

COMMONEST = 3


def headline(tally: Tally) -> str:
    hits, tries = tally.pooled
    if not tries:
        return "No results yet."
    low, high = map(percent, wilson(hits, tries))
    groups = counted(len(tally.groups), "group")
    return (
        f"{groups}: {hits:,} in {tries:,}, or {percent(hits / tries)}. The 95% interval is {low} to {high}."
    )


def charts(tally: Tally, reveal: bool) -> str:
    plan, drawn = tally.plan, []
    exact = plan.measure.exact if reveal else None
    if scores := [group.score for group in tally.groups if group.score.tries]:
        shares = [hits / tries for hits, tries in scores]
        drawn += [
            dot_plot("Each dot is a group", "Share of successes", shares, exact),
            pooling(scores, exact),
        ]
    for step in plan.steps:
        if isinstance(step, Comparison):
            question = plan.step(step.prediction)
            if isinstance(question, Prediction) and (guesses := tally.predictions(question)):
                drawn.append(
                    dot_plot("Each dot is a prediction", step.title, guesses, step.exact if reveal else None)
                )
    return f'<div class="mnb-gallery">{"".join(chart.html() for chart in drawn)}</div>'


def answers(tally: Tally) -> str:
    """The self-checks with their commonest wrong answers, then everything that the pupils wrote."""
    rows, written = [], []
    for number, question in enumerate(tally.plan.questions, 1):
        if isinstance(question, SelfCheck) and (progress := tally.progress(question)).tried:
            wrong = "; ".join(f"{answer} (from {n})" for answer, n in progress.wrong.most_common(COMMONEST))
            rows.append([f"{number}. {question.prompt}", question.solution, *progress[:3], wrong])
        if isinstance(question, Explanation) and (texts := tally.answers(question)):
            written.append(html_table(["Group", f"{number}. {question.prompt}"], texts))
    designs = [
        (g.name, g.work.design["report"]) for g in tally.groups if g.work and "report" in g.work.design
    ]
    written += [html_table(["Group", "Their last design"], designs)] if designs else []
    headings = [
        "Question",
        "Answer",
        "Tried",
        "Right first time",
        "Right in the end",
        "Commonest wrong answers",
    ]
    return (
        "".join([html_table(headings, rows) if rows else "", *written])
        or "Answers come with the pupils' codes."
    )


def groups(tally: Tally) -> str:
    rows = [
        (name, f"{hits:,}", f"{tries:,}", percent(hits / tries) if tries else "no tries yet")
        for name, (hits, tries), _ in tally.groups
    ]
    table = html_table(["Group", "Successes", "Tries", "Share"], rows)
    return f"<details><summary>{escape(counted(len(rows), 'group'))} in a table</summary>{table}</details>"
