"""The course at a glance, as Markdown. A standard is claimed only for the steps that say they practise it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from muppetnb.course import plans
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.lessons.standards import AP, GCSE, STANDARDS, SYLLABUSES, Syllabus
from muppetnb.text import listed

UNTRIED = "No class has tried this course yet, so the ages and timings are estimates."


class CourseRoute(NamedTuple):
    name: str
    purpose: str
    lessons: Sequence[int]
    syllabus: Syllabus | None = None


ROUTES = (
    CourseRoute("A taste", "Two lessons, one with each game", [1, 2]),
    CourseRoute("First steps", "Ages 12 to 14", [1, 2, 3, 4]),
    CourseRoute("GCSE, short", "Revision, or a week's unit", [1, 2, 3, 11, 10], GCSE),
    CourseRoute("GCSE, full", "The whole unit, ending in a project", [1, 2, 3, 4, 11, 10, 5, 6, 8, 9], GCSE),
    CourseRoute(
        "AP Statistics", "Unit 2, from 2026-27, and a first test", [1, 2, 3, 4, 11, 10, 6, 12, 13], AP
    ),
    CourseRoute("Strategy", "Decisions, up to Markov chains", [1, 2, 4, 5, 7]),
    CourseRoute("A maths club", "Bots, simulation and design", [1, 2, 3, 8, 9]),
)


def practised_in(plan: LessonPlan) -> dict[str, list[str]]:
    """For each standard, the questions that practise it, as "Q3". Other steps come last, as "activity"."""
    found: dict[str, list[str]] = {code: [] for code in STANDARDS}
    for step in sorted(plan.steps, key=lambda step: not isinstance(step, Question)):
        name = f"Q{plan.label(step)}" if isinstance(step, Question) else "activity"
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
    yield from ("# Routes and standards", UNTRIED, "## The lessons")
    yield _table(
        ["Lesson", "Topic", "Ages", "Needs"],
        ([f"[{p.number}. {p.title}]({address(p)})", p.topic, p.notes.ages, p.notes.before] for p in plans()),
    )
    yield "## Routes through the course"
    yield _table(
        ["Route", "For", "Lessons, in order", "Practises"],
        ([each.name, each.purpose, ", ".join(map(str, each.lessons)), _coverage(each)] for each in ROUTES),
    )
    yield "## Standards"
    yield (
        "Each table is made from the standards that the questions themselves name: 2 (Q3) is question 3 of "
        "lesson 2, and an activity is a board or a simulation. The match is our own reading, and the short "
        "names are ours. A question practises part of a standard, not all of it."
    )
    claims = {plan.number: practised_in(plan) for plan in plans()}
    for syllabus in SYLLABUSES:
        yield from (f"### {syllabus.name}", syllabus.remark)
        rows = []
        for code, words in syllabus.standards.items():
            places = [f"**{n}** ({', '.join(found[code])})" for n, found in claims.items() if code in found]
            rows.append([code, words, "; ".join(places) or "Not practised"])
        yield _table(["Code", "In short", "Lessons"], rows)


def _coverage(route: CourseRoute) -> str:
    if not route.syllabus:
        return ""
    first, *_, last = route.syllabus.standards
    return f"{first} to {last}" + (f", except {listed(missing)}" if (missing := left_out(route)) else "")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
