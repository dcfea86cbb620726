"""A practice question: a template with its numbers drawn."""

import base64
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random

from markupsafe import Markup

import muppetnb.course.practice  # noqa: F401 (it registers the templates)
from muppetnb.errors import Refusal
from muppetnb.lessons.kinds.check import Check, Misconception
from muppetnb.lessons.skills import checked_skill
from muppetnb.lessons.templates import LEVELS, TEMPLATES, Draws, Problem
from muppetnb.markup import html, html_table
from muppetnb.storage import stable_id
from muppetnb.text import listed, quoted

MAX_DRAWS = 2_000

_PICTURE = '<img src="data:image/svg+xml;base64,{{ data }}" alt="{{ words }}">'


@dataclass(frozen=True, repr=False)
class Exercise:
    key: str
    """What its tries are stored under: its skill, level and template, and a tail that makes it unique."""
    skill: str
    level: int
    template: str
    numbers: tuple[float | str, ...]
    """What the template drew. They make the question again, however it has been reworded."""
    problem: Problem

    @property
    def marks(self) -> int:
        """What it is worth in a test."""
        return self.level + 1

    @cached_property
    def check(self) -> Check:
        """It marks answers, as in a lesson."""
        problem = self.problem
        return Check(
            self.key,
            problem.ask,
            answer=problem.answer,
            kind=problem.kind,
            within=problem.within,
            misconceptions=[
                Misconception(Fraction(value), reply, id) for value, (id, reply) in problem.mistakes.items()
            ],
            hints=[hint for hint in (problem.hint, problem.first_step) if hint],
            worked=problem.worked,
        )

    def table_html(self) -> Markup:
        table = self.problem.table
        return html_table(table[0], table[1:], "mnb-facts") if table else Markup()

    def picture_html(self) -> Markup:
        if not (picture := self.problem.picture):
            return Markup()
        return html(
            _PICTURE, data=base64.b64encode(picture.svg().encode()).decode(), words=picture.description
        )

    def __repr__(self) -> str:
        problem = self.problem
        rows = [" | ".join(map(str, row)) for row in problem.table]
        return "\n".join([problem.ask, *rows, *([problem.picture.description] if problem.picture else [])])


def checked_level(level: object) -> int:
    if type(level) is not int or level not in LEVELS:
        raise Refusal(f"The level is {listed(LEVELS, 'or')}, not {quoted(level)}.")
    return level


def exercise(skill: str, level: int, seed: int) -> Exercise:
    """Seeds that follow one another take the level's templates in turn."""
    templates = sorted(TEMPLATES[checked_skill(skill), checked_level(level)], key=lambda each: each.__name__)
    if type(seed) is not int:
        raise Refusal(f"A seed is a whole number, not {quoted(seed)}.")
    template, rng = templates[seed % len(templates)], Random(f"{skill} {level} {seed}")
    for _ in range(MAX_DRAWS):
        if (problem := template(draws := Draws(rng))) and problem.is_fit:
            key = f"{skill}.{level}.{template.__name__}.{stable_id(seed, draws.numbers)[:8]}"
            return Exercise(key, skill, level, template.__name__, tuple(draws.numbers), problem)
    raise RuntimeError(f"{template.__name__} made no question that is fit to ask.")


@lru_cache(maxsize=1024)
def remade(key: str, numbers: tuple[float | str, ...]) -> Exercise | None:
    """The question with this key and these numbers. None if its template has gone or draws other numbers."""
    with suppress(LookupError, ArithmeticError, ValueError):
        skill, level, name, tail = key.split(".")
        if name.isdecimal():  # an earlier release stored a seed, and a fingerprint of the words
            question = exercise(skill, int(level), int(name))
            return replace(question, key=key) if stable_id(repr(question)).startswith(tail) else None
        template = {each.__name__: each for group in TEMPLATES.values() for each in group}[name]
        if (problem := template(draws := Draws(numbers))) and tuple(draws.numbers) == numbers:
            return Exercise(key, skill, int(level), name, numbers, problem)
    return None
