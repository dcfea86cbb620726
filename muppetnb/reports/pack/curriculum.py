"""The course at a glance, as Markdown. A standard is claimed only for the steps that say they practise it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from muppetnb.course import plans
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.lessons.standards import AP, GCSE, STANDARDS, SYLLABUSES, Syllabus
from muppetnb.text import listed

UNTRIED = N_("No class has tried this course yet, so the ages and timings are estimates.")


class CourseRoute(NamedTuple):
    name: str
    purpose: str
    lessons: Sequence[int]
    syllabus: Syllabus | None = None


ROUTES = (
    CourseRoute(N_("A taste"), N_("Two lessons, one with each game"), [1, 2]),
    CourseRoute(N_("First steps"), N_("Ages 12 to 14"), [1, 2, 3, 4]),
    CourseRoute(N_("GCSE, short"), N_("Revision, or a week's unit"), [1, 2, 3, 11, 10], GCSE),
    CourseRoute(
        N_("GCSE, full"), N_("The whole unit, ending in a project"), [1, 2, 3, 4, 11, 10, 5, 6, 8, 9], GCSE
    ),
    CourseRoute(
        N_("AP Statistics"), N_("Unit 2, from 2026-27, and a first test"), [1, 2, 3, 4, 11, 10, 6, 12, 13], AP
    ),
    CourseRoute(N_("Strategy"), N_("Decisions, up to Markov chains"), [1, 2, 4, 5, 7]),
    CourseRoute(N_("A maths club"), N_("Bots, simulation and design"), [1, 2, 3, 8, 9]),
)


def practised_in(plan: LessonPlan) -> dict[str, list[str]]:
    """For each standard, the questions that practise it, as "Q3". Other steps come last, as "activity"."""
    found: dict[str, list[str]] = {code: [] for code in STANDARDS}
    for step in sorted(plan.steps, key=lambda step: not isinstance(step, Question)):
        name = tr("Q{number}", number=plan.label(step)) if isinstance(step, Question) else tr("activity")
        for code in step.standards:
            if name not in found.setdefault(code, []):
                found[code].append(name)
    return {code: names for code, names in found.items() if names}


def left_out(route: CourseRoute) -> list[str]:
    covered = {code for plan in plans() if plan.number in route.lessons for code in practised_in(plan)}
    return [code for code in route.syllabus.standards if code not in covered] if route.syllabus else []


def curriculum(address: Callable[[LessonPlan], str]) -> str:
    """`address` gives what a lesson's title links to."""
    return "\n\n".join(_parts(address)) + "\n"


def _parts(address: Callable[[LessonPlan], str]) -> Iterator[str]:
    yield from ("# " + tr("Routes and standards"), tr(UNTRIED), "## " + tr("The lessons"))
    yield _table(
        [tr("Lesson"), tr("Topic"), tr("Ages"), tr("Needs")],
        ([f"[{p.number}. {p.title}]({address(p)})", p.topic, p.notes.ages, p.notes.before] for p in plans()),
    )
    yield "## " + tr("Routes through the course")
    yield _table(
        [tr("Route"), trc("whom a route suits", "For"), tr("Lessons, in order"), tr("Practises")],
        (
            [tr(each.name), tr(each.purpose), ", ".join(map(str, each.lessons)), _coverage(each)]
            for each in ROUTES
        ),
    )
    yield "## " + tr("Standards")
    yield (
        tr(
            "Each table is made from the standards that the questions themselves name: 2 (Q3) is question 3 "
            "of lesson 2, and an activity is a board or a simulation. The match is our own reading, and the "
            "short names are ours. A question practises part of a standard, not all of it."
        )
    )
    claims = {plan.number: practised_in(plan) for plan in plans()}
    for syllabus in SYLLABUSES:
        yield from (f"### {tr(syllabus.name)}", tr(syllabus.remark))
        rows = []
        for code, words in syllabus.standards.items():
            places = [f"**{n}** ({', '.join(found[code])})" for n, found in claims.items() if code in found]
            rows.append([code, tr(words), "; ".join(places) or tr("Not practised")])
        yield _table([trc("of a standard", "Code"), tr("In short"), tr("Lessons")], rows)


def _coverage(route: CourseRoute) -> str:
    if not route.syllabus:
        return ""
    first, *_, last = route.syllabus.standards
    if missing := left_out(route):
        return tr("{first} to {last}, except {missing}", first=first, last=last, missing=listed(missing))
    return tr("{first} to {last}", first=first, last=last)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
