"""The guides, as Markdown. They are made from the same plans as the pupils' checks."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from muppetnb.chance.formatting import chance_text
from muppetnb.classroom.activities import Comparison
from muppetnb.classroom.lesson_plan import STAGES, LessonPlan
from muppetnb.classroom.questions import Check, Explanation, MultipleChoice, Question, SelfCheck
from muppetnb.classroom.teacher import simulated
from muppetnb.classroom.typed_numbers import written
from muppetnb.course import plans
from muppetnb.storage.shipped import shipped

UNTRIED = "No class has tried this course yet, so the ages and timings are estimates."
STANDARDS = {
    "7.SP.C.5": "A chance as a number from 0 to 1",
    "7.SP.C.6": "Estimating a chance from long-run frequency",
    "7.SP.C.7": "Probability models, compared with results",
    "7.SP.C.8": "Compound events by list, table, tree and simulation",
    "HSS-CP.A.1": "Events as parts of a sample space; 'or' and 'not'",
    "HSS-CP.A.2": "Independence and multiplying",
    "HSS-CP.A.3": "Conditional probability",
    "HSS-CP.A.4": "Two-way tables",
    "HSS-CP.A.5": "Conditioning and independence in everyday words",
    "HSS-CP.B.6": "A conditional probability as a share of outcomes",
    "HSS-CP.B.7": "The addition rule",
    "HSS-CP.B.8": "The general multiplication rule (+)",
    "HSS-MD.A.1": "Random variables and their graphs (+)",
    "HSS-MD.A.2": "Expected value (+)",
    "HSS-MD.A.3": "Distributions worked out from a model (+)",
    "HSS-MD.B.5": "Comparing choices by expected value (+)",
    "HSS-MD.B.6": "Fair decisions (+)",
    "HSS-MD.B.7": "Analysing strategies (+)",
    "HSS-IC.A.1": "Inference from a sample",
    "HSS-IC.A.2": "Whether results fit a model",
    "HSS-IC.B.4": "Margins of error, by simulation",
    "HSS-IC.B.5": "Comparing two treatments in an experiment",
}


def guides() -> dict[str, str]:
    """The text of each file."""
    start = shipped("docs/teachers/getting-started.md")
    pages = {"curriculum.md": _curriculum()} | {f"{plan.stem}.md": _lesson(plan) for plan in plans()}
    texts = {name: "\n\n".join(blocks) + "\n" for name, blocks in pages.items()}
    return {start.name: start.read_text(encoding="utf-8")} | texts


def _curriculum() -> Iterator[str]:
    yield from ("# Curriculum", f"Nine lessons of 45 minutes. {UNTRIED}")
    yield _table(
        ["Lesson", "Topic", "Ages", "Common Core"],
        (
            [f"[{p.number}. {p.title}]({p.stem}.md)", p.topic, p.notes.ages, ", ".join(p.notes.standards)]
            for p in plans()
        ),
    )
    yield "## By standard"
    yield (
        "The match is our own reading, and the short names are ours. "
        "A lesson practises part of each standard, "
        "not all of it. (+) marks the standards for advanced courses."
    )
    yield _table(
        ["Code", "Topic", "Lessons"],
        (
            [code, topic, ", ".join(str(plan.number) for plan in plans() if code in plan.notes.standards)]
            for code, topic in STANDARDS.items()
        ),
    )


def _lesson(plan: LessonPlan) -> Iterator[str]:
    notes, exact = plan.notes, plan.measure.exact
    yield f"# Lesson {plan.number}: {plan.title}"
    yield f"{plan.topic}. The pupils open `{plan.stem}.ipynb`. This page holds the answers."
    yield _list(
        [
            f"**Ages:** {notes.ages}",
            f"**Needs:** {notes.before}",
            f"**Common Core:** {', '.join(notes.standards)}",
        ]
    )
    yield from ("## Aims", _list(notes.aims))
    yield from ("## Timing", _table(["Stage", *STAGES], [["Minutes", *notes.minutes]]), UNTRIED)
    yield "## The class's data"
    known = (
        "Nobody knows the exact chance." if exact is None else f"The exact chance is {chance_text(exact)}."
    )
    yield f"The tally counts {plan.measure.in_a_sentence}. {known}"
    yield f"**Away from the screen.** {notes.real_dice}"
    if notes.background:
        yield from ("## Background", *notes.background)
    if notes.matches:
        yield f"Each row is {simulated.GAMES:,} games (seed {simulated.SEED}), by greedy bots unless named."
        yield _table(["Test", "Settings", "Share of wins (95% interval)"], _tournaments(plan))
    yield from ("## To discuss", _list(notes.discussion), "## Answers and misconceptions")
    for question in plan.questions:
        yield from (f"### {plan.heading(question)}", question.prompt, *_answer(plan, question))


def _tournaments(plan: LessonPlan) -> Iterator[list[object]]:
    for name, match in plan.notes.matches.items():
        shares = [
            "{0} {2} ({3})".format(colour, *rate.cells()) for colour, rate in simulated.rates(match).items()
        ]
        yield [name, match, "; ".join(shares)]


def _answer(plan: LessonPlan, question: Question) -> Iterator[str]:
    if isinstance(question, Explanation):
        yield f"**A good answer.** {question.model}"
    elif isinstance(question, SelfCheck):
        yield f"**Answer: {question.solution.rstrip('.')}.** {question.worked}"
        yield _table(["Wrong answer", "What the pupil is told"], _misconceptions(question))
        yield f"Hints: {' / '.join(question.hints)}"
    else:
        exact = next(step.exact for step in plan.steps if isinstance(step, Comparison))
        yield "Not marked. " + (
            "See the simulation above." if exact is None else f"It is {chance_text(exact)}."
        )


def _misconceptions(question: SelfCheck) -> list[tuple[str, str]]:
    if isinstance(question, Check):
        return [(written(Fraction(value), question.kind), reply) for value, reply in question.misconceptions]
    assert isinstance(question, MultipleChoice)
    return [(option.text, option.reply) for option in question.options if option.reply]


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
