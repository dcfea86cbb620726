"""What a teacher reads off a tally."""

from datetime import datetime

from markupsafe import Markup

from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text, percent
from muppetnb.charts.classroom import dot_plot, pooling
from muppetnb.classes.changes import TakenOut
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.verdicts import Verdict
from muppetnb.lessons.kinds.secret.widgets import verdicts_table
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import design_report
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.questions import SelfCheck
from muppetnb.markup import html, html_table
from muppetnb.reports.tally import Tally
from muppetnb.text import counted

COMMONEST = 3

_PROGRESS = ["Question", "Answer", "Tried", "Right first time", "Right in the end", "Commonest wrong answers"]
_HOW_TAKEN_OUT = {"clear": "cleared", "replace": "replaced", "undo": "undone", "import": "set aside"}


def what_counts(plan: LessonPlan) -> str:
    if not plan.pools:
        return "This lesson has no goes to pool. Add the pupils' codes to see their answers."
    return f"Successes: {plan.measure.in_a_sentence}. Pupils' codes bring their own."


def headline(tally: Tally) -> str:
    hits, tries = tally.pooled
    groups = counted(len(tally.groups), "group")
    if tally.groups and not tally.plan.pools:
        return f"{groups}."
    if not tries:
        return f"{groups}, with no tries yet." if tally.groups else "No results yet."
    interval = interval_text(*wilson(hits, tries))
    return f"{groups}: {hits:,} in {tries:,}, or {percent(hits / tries)}. The 95% interval is {interval}."


def in_brief(tally: Tally) -> str:
    names, (hits, tries) = [group.name for group in tally.groups], tally.pooled
    who = names[0] if len(names) == 1 else f"{len(names)} groups from {names[0]} to {names[-1]}"
    return f"{who}, {hits:,} in {tries:,}"


def taken_out(plan: LessonPlan, what: TakenOut) -> str:
    when = datetime.fromtimestamp(what.change.at / 1000)
    how = _HOW_TAKEN_OUT.get(what.change.cause, "removed")
    return f"{in_brief(Tally(plan, what.results))} ({how} {when:%d %b, %H:%M})"


def charts(tally: Tally, reveal: bool) -> str:
    plan, drawn = tally.plan, []
    exact = plan.measure.exact if reveal and plan.pools else None
    if scores := [group.counted for group in tally.groups if group.counted.tries]:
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
    pictures = Markup("".join(chart.html() for chart in drawn))
    return html('<div class="mnb-gallery">{{ pictures }}</div>', pictures=pictures)


def answers(tally: Tally) -> str:
    """The self-checks with their commonest wrong answers, then everything that the pupils wrote."""
    rows, written = [], list[Markup]()
    for number, question in enumerate(tally.plan.questions, 1):
        prompt = html("{{ number }}. {{ words }}", number=number, words=phrase(question.prompt))
        if isinstance(question, SelfCheck) and (progress := tally.progress(question)).tried:
            wrong = "; ".join(f"{answer} (from {n})" for answer, n in progress.wrong.most_common(COMMONEST))
            rows.append([prompt, plain(question.solution), *progress[:3], wrong])
        if isinstance(question, Verdict) and any((findings := tally.findings(question)).values()):
            written.insert(0, verdicts_table(findings))
        if isinstance(question, Explanation) and (texts := tally.explanations(question)):
            lines = [(name, first or now, now * (bool(first) and now != first)) for name, first, now in texts]
            written.append(html_table(["Group", prompt, "After seeing a good answer"], lines))
    reports = [(group.name, design_report(tally.plan, group.work)) for group in tally.groups if group.work]
    if designs := [(name, report) for name, report in reports if report]:
        written.append(html_table(["Group", "Their last design"], designs))
    tables = [html_table(_PROGRESS, rows)] if rows else []
    return "".join(tables + written) or "Answers come with the pupils' codes."


def groups(tally: Tally) -> str:
    rows = []
    for name, _, (hits, tries), (_, new), _ in tally.groups:
        shared = f"{tries - new:,} shared with a group above, and counted once" * (new < tries)
        rows.append(
            (name, f"{hits:,}", f"{tries:,}", percent(hits / tries) if tries else "no tries yet", shared)
        )
    return html(
        "<details><summary>{{ groups }} in a table</summary>{{ table }}</details>",
        groups=counted(len(rows), "group"),
        table=html_table(["Group", "Successes", "Tries", "Share", ""], rows),
    )
