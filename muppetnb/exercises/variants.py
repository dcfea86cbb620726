"""A practice question: a template with its numbers drawn."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import Markup

import muppetnb.course.practice  # noqa: F401 (it registers the templates)
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, current_language, property_by_language, speaking
from muppetnb.lessons.kinds.check import Check, Misconception
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.skills import checked_skill
from muppetnb.lessons.templates import EVERYDAY, LEVELS, TEMPLATES, Draws, Problem, Template, Value
from muppetnb.markup import html, html_table
from muppetnb.storage import stable_id
from muppetnb.text import listed, quoted
from muppetnb.work.entries import NumbersDrawn
from muppetnb.work.work import Work

MAX_DRAWS = 2_000

_PICTURE = '<img src="data:image/svg+xml;base64,{{ data }}" alt="{{ words }}">'
_SEEDED_KEY = re.compile(r"[a-z-]+\.[123]\.[0-9]+\.[0-9a-f]+")
_FIRST_WORDINGS = {r" on (\d+) of the goes\.": r" \1 times.", r"(is 1 standard deviation) ": r"\1s "}
"""From today's words to those of the first release, whose keys hold a fingerprint of them."""


class Part(NamedTuple):
    question: SelfCheck
    marks: int
    """What it is worth in a test."""


@dataclass(frozen=True, repr=False)
class Exercise:
    key: str
    """What its numbers are stored under: its skill, level and template, and a tail that makes it unique."""
    skill: str
    level: int
    template: str
    numbers: tuple[float | str, ...]
    """What the template drew. They make the question again, however it has been reworded."""
    english: Problem
    """It decides whatever must be the same in every language."""

    @property
    def problem(self) -> Problem:
        """In the page's language."""
        return self.english if current_language() is ENGLISH else self._translated

    @property_by_language
    def _translated(self) -> Problem:
        problem = _templates(self.skill, self.level)[self.template](Draws(self.numbers))
        assert problem
        return problem

    @property
    def story(self) -> str:
        """What stands above its parts. With only one part, that is the whole question."""
        return self.problem.story or self.problem.ask

    @property_by_language
    def parts(self) -> tuple[Part, ...]:
        """Questions of a lesson's kinds. The main one has this key, and each other adds its letter."""
        if not self.problem.story:
            return (Part(_as_check(self.problem, self.key, self.story), self.level + 1),)
        parts = []
        for letter, each in zip(ascii_lowercase, self.problem.parts, strict=False):
            key = self.key if each is self.problem else f"{self.key}/{letter}"
            if isinstance(each, Problem):
                marks = self.level if each is self.problem else 1
                parts.append(Part(_as_check(each, key, self.story, f"({letter}) {each.ask}"), marks))
            else:
                question = replace(each, key=key, prompt=f"({letter}) {each.prompt}")
                parts.append(Part(question, 2 if each.is_tall else 1))
        return tuple(parts)

    @property
    def check(self) -> SelfCheck:
        """Its main part."""
        return self.parts[len(self.problem.before)].question

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def worked(self) -> str:
        """The worked solution of each part in turn."""
        return " ".join(f"{part.question.prompt} {part.question.worked}".strip() for part in self.parts)

    @property
    def drawn(self) -> NumbersDrawn:
        """The entry that keeps it in a pupil's work."""
        return NumbersDrawn(self.key, list(self.numbers))

    @property
    def gist(self) -> tuple[str, Value]:
        """The same for questions that differ only in their names or their setting."""
        return self.template, self.english.answer

    @property
    def in_english(self) -> str:
        """All that it asks. It is the same for a copy under another key."""
        with speaking(ENGLISH):
            return repr(self)

    def is_done(self, work: Work) -> bool:
        return all(part.question.is_done(work) for part in self.parts)

    def story_html(self) -> Markup:
        return html("<p>{{ story }}</p>", story=self.story) + self.table_html() + self.picture_html()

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
        prompts = [part.question.prompt for part in self.parts] if problem.story else []
        return "\n".join([self.story, *rows, *(problem.picture or ())[:1], *prompts])


def _as_check(problem: Problem, key: str, story: str, prompt: str = "") -> Check:
    return Check(
        key,
        prompt,
        story=story,
        answer=problem.answer,
        kind=problem.kind,
        within=problem.within,
        misconceptions=[
            Misconception(Fraction(value), reply, id) for value, (id, reply) in problem.mistakes.items()
        ],
        hints=[hint for hint in (problem.hint, problem.first_step) if hint],
        worked=problem.worked,
    )


def question_key(part_key: str) -> str:
    return part_key.partition("/")[0]


def is_seeded(key: str) -> bool:
    """Is it a key of the first release, which stored a seed and a fingerprint in place of the numbers?"""
    return bool(_SEEDED_KEY.fullmatch(key))


def checked_level(level: object) -> int:
    if type(level) is not int or level not in LEVELS:
        raise Refusal(f"The level is {listed(LEVELS, 'or')}, not {quoted(level)}.")
    return level


def exercise(skill: str, level: int, seed: int, kind: int | None = None, everyday: bool = False) -> Exercise:
    """A new question. One that is `everyday` needs no knowledge of the games.

    Values of `kind` that follow one another take the level's templates in turn. By default it is the seed.
    """
    templates = sorted(TEMPLATES[checked_skill(skill), checked_level(level)], key=lambda each: each.__name__)
    templates = [each for each in templates if each in EVERYDAY or not everyday] or templates
    if type(seed) is not int:
        raise Refusal(f"A seed is a whole number, not {quoted(seed)}.")
    template = templates[(seed if kind is None else kind) % len(templates)]
    for question in _fit_to_ask(template, skill, level, seed):
        problems = [part for part in question.english.parts if isinstance(part, Problem)]
        if all(each.tells_mistakes_apart and (each is question.english or each.is_fit) for each in problems):
            return question
    raise RuntimeError(f"{template.__name__} made no question that is fit to ask.")


def _templates(skill: str, level: int) -> dict[str, Template]:
    return {each.__name__: each for each in TEMPLATES[skill, level]}


def _in_english(template: Template, draws: Draws) -> Problem | None:
    with speaking(ENGLISH):
        return template(draws)


def _fit_to_ask(template: Template, skill: str, level: int, seed: int) -> Iterator[Exercise]:
    rng = Random(f"{skill} {level} {seed}")
    for _ in range(MAX_DRAWS):
        if (problem := _in_english(template, draws := Draws(rng))) and problem.is_fit:
            key = f"{skill}.{level}.{template.__name__}.{stable_id(seed, draws.numbers)[:8]}"
            yield Exercise(key, skill, level, template.__name__, tuple(draws.numbers), problem)


@lru_cache(maxsize=8192)
def remade(key: str, numbers: tuple[float | str, ...]) -> Exercise | None:
    """The question with this key and these numbers. None if no template of its level draws them."""
    with suppress(LookupError, ArithmeticError, ValueError):
        skill, level, name, tail = key.split(".")
        templates = _templates(skill, int(level))
        if is_seeded(key):
            for template in templates.values():
                question = next(_fit_to_ask(template, skill, int(level), int(name)))
                if stable_id(_as_first_worded(question)).startswith(tail):
                    return replace(question, key=key)
        else:
            problem = _in_english(templates[name], draws := Draws(numbers))
            if problem and tuple(draws.numbers) == numbers:
                return Exercise(key, skill, int(level), name, numbers, problem)
    return None


def _as_first_worded(question: Exercise) -> str:
    words = question.in_english
    for now, then in _FIRST_WORDINGS.items():
        words = re.sub(now, then, words)
    return words
