"""Worksheets and end tests to print. Every version has the same kinds of question, with its own numbers."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from os import PathLike
from pathlib import Path
from string import ascii_uppercase

from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.exercises.choosing import checked_skills
from muppetnb.exercises.record import PRACTICE
from muppetnb.exercises.variants import Exercise, checked_level, exercise
from muppetnb.language import cached_by_language, tr
from muppetnb.lessons.printed import printed_page
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS, TEMPLATES
from muppetnb.markup import html
from muppetnb.text import counted, quoted

MAX_QUESTIONS = 60
MAX_VERSIONS = 500
MAX_SEED = 999_999
NEIGHBOURS = 7
"""A question's answer differs from that in so many versions before it, if it can."""
LOOKS = 25

FIRST_TEST = (
    *("scale", "sample-space", "complement", "relative-frequency", "expected-frequency", "multiply", "trees"),
    *("addition-rule", "venn", "two-way-tables", "frequency-trees", "at-least-one", "without-replacement"),
    *("conditional", "independence"),
)

_PAGES = Path(__file__).with_name("sheets.html")
_INDEX = """<h1>{{ title }}</h1>
<p>{{ tr("Each file has several versions, so that neighbours get different numbers.") }}
{{ tr_html("For new numbers, or one level, run {command}.", command=command) }}</p>
<table>{% for sheet in sheets %}<tr><th scope="row">{{ sheet.title }}</th>
<td><a href="{{ sheet.name }}.html">{{ tr("Questions") }}</a></td>
<td><a href="{{ sheet.name }}-key.html">{{ trc("of a worksheet", "Key") }}</a></td></tr>
{% endfor %}</table>"""


@dataclass(frozen=True, repr=False)
class PracticeSheet:
    title: str
    name: str
    """Of its files."""
    plan: Sequence[tuple[str, int]]
    """Each question's skill and level."""
    version_count: int
    seed: int
    has_marks: bool = False
    """It is a test, which needs no knowledge of the games."""
    pupils: Sequence[str] = ()
    """Whose each version is, if they are named."""

    @cached_property
    def versions(self) -> dict[str, list[Exercise]]:
        """By letter. If it can be helped, none asks the same thing twice, and neighbours' answers differ."""
        versions: list[list[Exercise]] = []
        kinds: list[int] = []
        for version in range(self.version_count):
            questions: list[Exercise] = []
            for place in range(len(self.plan)):
                if not version:
                    kinds.append(self._kind_at(place, questions))
                nearby = [each[place].english.answer for each in versions[-NEIGHBOURS:]]
                questions.append(self._fresh(version, place, kinds[place], questions, nearby))
            versions.append(questions)
        return dict(zip(_letters(), versions, strict=False))

    def _kind_at(self, place: int, asked: Sequence[Exercise]) -> int:
        """The level's templates take turns, but one that has nothing new to ask is passed over."""
        turn, gists = self.seed + self.plan[:place].count(self.plan[place]), {each.gist for each in asked}
        kinds = range(turn, turn + len(TEMPLATES[self.plan[place]]))
        return next(
            (each for each in kinds if self._fresh(0, place, each, asked, ()).gist not in gists), turn
        )

    def _fresh(
        self, version: int, place: int, kind: int, asked: Sequence[Exercise], nearby: Sequence[object]
    ) -> Exercise:
        first, gists = (self.seed * MAX_VERSIONS + version) * MAX_QUESTIONS + place, {q.gist for q in asked}
        by_flaws = {}
        for seed in range(first * LOOKS, (first + 1) * LOOKS):
            question = exercise(*self.plan[place], seed, kind, everyday=self.has_marks)
            by_flaws[question.gist in gists, question.english.answer in nearby] = question
            if (False, False) in by_flaws:
                break
        return by_flaws[min(by_flaws)]

    def html(self, key: bool = False) -> str:
        """Every version, each from a new sheet of paper: the questions, or their key."""
        title = tr("{title}: key", title=self.title) if key else self.title
        body = html(
            _PAGES.read_text(encoding="utf-8"),
            sheet=self,
            title=title,
            key=key,
            skills=SKILLS,
            levels=LEVELS,
            plan=PRACTICE,
        )
        return printed_page(title, body)

    def files(self) -> dict[str, str]:
        return {f"{self.name}.html": self.html(), f"{self.name}-key.html": self.html(key=True)}

    def save(self, folder: str | PathLike[str] = ".") -> list[Path]:
        """Write the questions and the key. A different file of the same name is never replaced."""
        place = Path(folder).expanduser()
        if place.is_file():
            raise Refusal(f"{place} is a file. Name a folder.")
        pages = {place / name: page.encode() for name, page in self.files().items()}
        try:
            if taken := [path for path in pages if path.exists() and path.read_bytes() != pages[path]]:
                raise Refusal(f"{taken[0]} is already there. Choose another folder or another seed.")
            place.mkdir(parents=True, exist_ok=True)
            for path, page in pages.items():
                path.write_bytes(page)
        except OSError as error:
            raise Refusal(f"Can't write {error.filename or place}: {error.strerror}.") from None
        return list(pages)

    def __repr__(self) -> str:
        versions = counted(self.version_count, "version")
        return f"<{self.title}: {counted(len(self.plan), 'question')}, {versions}, seed {self.seed}>"


def worksheet(
    skills: str | Iterable[str],
    level: int | None = None,
    *,
    questions: int | None = None,
    versions: int = 3,
    seed: int | None = None,
    pupils: Iterable[str] | None = None,
) -> PracticeSheet:
    """Questions on these skills in turn. With no level, they get harder as they go.

    With `pupils`, there is one version for each, with her name on it.
    """
    chosen = checked_skills(skills)
    size = (
        max(6, len(chosen))
        if questions is None
        else _in_range("questions", questions, len(chosen), MAX_QUESTIONS)
    )
    topics = "; ".join(tr(SKILLS[skill]) for skill in chosen)
    title = tr("Practice: {skills}", skills=topics) if len(chosen) <= 3 else tr("Mixed practice")
    seed = _seed(seed)
    name = f"{'-'.join(chosen) if len(chosen) <= 3 else 'mixed'}-{seed}"
    names = [] if pupils is None else _names(pupils)
    versions = _in_range("versions", len(names) or versions, 1, MAX_VERSIONS)
    return PracticeSheet(title, name, _plan(chosen, level, size), versions, seed, pupils=names)


def end_test(
    skills: str | Iterable[str] = FIRST_TEST,
    level: int | None = None,
    *,
    questions: int | None = None,
    versions: int = 3,
    seed: int | None = None,
    pupils: Iterable[str] | None = None,
) -> PracticeSheet:
    """The same, with marks, without the skills' names, and in everyday settings only."""
    sheet = worksheet(skills, level, questions=questions, versions=versions, seed=seed, pupils=pupils)
    return replace(sheet, title=tr("Probability test"), name=f"test-{sheet.seed}", has_marks=True)


@cached_by_language()
def for_the_pack() -> dict[str, str]:
    """A sheet for each skill and two end tests, by file name. practice/index.html lists them."""
    further = [skill for skill in SKILLS if skill not in FIRST_TEST]
    sheets = [
        PracticeSheet(tr("Probability test"), "test", _plan(FIRST_TEST, None, len(FIRST_TEST)), 3, 1, True),
        PracticeSheet(
            tr("Further probability test"), "further-test", _plan(further, 2, len(further)), 3, 1, True
        ),
        *(PracticeSheet(tr(title), skill, _plan([skill], None, 6), 2, 2) for skill, title in SKILLS.items()),
    ]
    title, command = tr("Practice sheets and end tests"), Markup("<code>muppetnb worksheet --help</code>")
    pages = {"index.html": printed_page(title, html(_INDEX, title=title, command=command, sheets=sheets))}
    for sheet in sheets:
        pages |= sheet.files()
    return {f"practice/{name}": page for name, page in pages.items()}


def _plan(skills: Sequence[str], level: int | None, size: int) -> list[tuple[str, int]]:
    levels = [
        1 + place * len(LEVELS) // size if level is None else checked_level(level) for place in range(size)
    ]
    return [(skills[place % len(skills)], levels[place]) for place in range(size)]


def _names(pupils: Iterable[str]) -> list[str]:
    names = list(pupils) if isinstance(pupils, Iterable) and not isinstance(pupils, str) else []
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise Refusal(f'Here pupils is a list of names, such as ["Ann Lee", "Bo"], not {quoted(pupils)}.')
    return names


def _letters() -> Iterable[str]:
    """A to Z, and then AA, AB and so on."""
    return ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))


def _seed(seed: int | None) -> int:
    return 1000 + secrets.randbelow(9000) if seed is None else _in_range("seed", seed, 0, MAX_SEED)


def _in_range(name: str, number: int, least: int, most: int) -> int:
    if type(number) is not int or not least <= number <= most:
        raise Refusal(f"Here {name} is a whole number from {least} to {most:,}, not {quoted(number)}.")
    return number
