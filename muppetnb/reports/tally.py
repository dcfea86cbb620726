"""A class's results in one lesson, as they stand: its groups, their total, and how the questions went."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.changes import GroupCount, HandIn, Tallied, downloaded_id
from muppetnb.classes.live_work import LiveWork
from muppetnb.classes.results.columns import ID_HEADING
from muppetnb.exercises.record import PRACTICE, questions_asked
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.verdicts import Verdict
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import own_score
from muppetnb.lessons.questions import SelfCheck
from muppetnb.reports.responses import response_to
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.text import counted
from muppetnb.work.entries import MAX_NAME, Tried
from muppetnb.work.lineage import by_pupil, unshared_goes
from muppetnb.work.work import Work


class Group(NamedTuple):
    """A pupil or a pair, from one row, from any number of hand-ins, or from the live class."""

    name: str
    """No two in a tally are the same."""
    results: list[Tallied]
    score: Proportion
    counted: Proportion
    """What it adds to the class's total: not the goes that it shares with a group before it."""
    work: Work | None = None

    @property
    def id(self) -> str:
        return self.results[0].id

    @property
    def is_live(self) -> bool:
        """If so, its id is the pupil's in the roster."""
        return isinstance(self.results[0], LiveWork)


class Progress(NamedTuple):
    """How the class got on with one question. `wrong` counts each answer once for each pupil who gave it."""

    tried: int
    first_time: int
    in_the_end: int
    wrong: Counter[str]


class Tally:
    def __init__(self, plan: LessonPlan, results: Sequence[Tallied]) -> None:
        self.plan, self.results = plan, list(results)

    @cached_property
    def groups(self) -> list[Group]:
        """In the order in which they first came."""
        groups, names, by_group = [], UniqueNames(), self._by_group()
        hand_ins = [[each.work for each in own if not isinstance(each, GroupCount)] for own in by_group]
        step = self.plan.counted
        unshared = unshared_goes([own for own in hand_ins if own], step.key if step else "")
        for results, own in zip(by_group, hand_ins, strict=True):
            if isinstance(row := results[0], GroupCount):
                groups.append(Group(names.unique(row.name), results, row.score, row.score))
            else:
                work, goes = Work.merged(own) if own[1:] else own[0], next(unshared)
                new = step.score_of(goes) if step else Proportion(0, 0)
                name = names.unique(row.name if isinstance(row, LiveWork) else work.name)
                groups.append(Group(name, results, own_score(self.plan, work), new, work))
        return groups

    @property
    def pooled(self) -> Proportion:
        return Proportion(*(sum(group.counted[part] for group in self.groups) for part in (0, 1)))

    @property
    def csv(self) -> bytes:
        """Its columns add up to the class's total."""
        headings = ["Group", "Successes", "Tries", "Shared (counted above)", ID_HEADING]
        rows = [
            (
                group.name,
                *group.counted,
                group.score.tries - group.counted.tries,
                downloaded_id(group.results[0]),
            )
            for group in self.groups
        ]
        return to_csv([dict(zip(headings, row, strict=True)) for row in rows], headings)

    def has_hand_in_for(self, row: GroupCount) -> bool:
        """Are this row's goes here already, in a pupil's own work?"""
        for group in self.groups:
            alike = row.name and group.name.casefold() == row.name.casefold() and group.score == row.score
            if group.work and (alike or row.known_as in map(downloaded_id, group.results)):
                return True
        return False

    def rows_repeated_by(self, hand_ins: Iterable[HandIn]) -> list[GroupCount]:
        arriving = Tally(self.plan, [each for each in hand_ins if each.lesson == self.plan.id])
        return [row for row in self.results if isinstance(row, GroupCount) and arriving.has_hand_in_for(row)]

    def arrivals(self, ids: Sequence[str], before: "Tally") -> Iterator[str]:
        """What each of these hand-ins has done to the tally, in words."""
        groups = {each.id: (group, each) for group in self.groups for each in group.results}
        seen = {each.id for each in before.results}
        for group, hand_in in (groups[id] for id in ids):
            earlier = [each.work for each in group.results if isinstance(each, HandIn) and each.id in seen]
            figures = f"{group.score.hits:,} in {group.score.tries:,}"
            if self.plan is PRACTICE and group.work:
                figures = counted(len(list(questions_asked(group.work))), "question")
            elif not self.plan.pools and group.work:
                done = sum(question.is_done(group.work) for question in self.plan.questions)
                figures = f"{done} of {len(self.plan.questions)} questions done"
            if not earlier:
                shared = group.score.tries - group.counted.tries
                yield f"Added {group.name}: {figures}." + f" {shared:,} are shared, and count once." * bool(
                    shared
                )
            elif isinstance(hand_in, HandIn) and Work.merged([*earlier, hand_in.work]) == Work.merged(
                earlier
            ):
                yield f"{group.name} is already here, and counts once."
            else:
                yield f"{group.name}: this adds to an earlier hand-in, and makes {figures}."
            seen.add(hand_in.id)

    def explanations(self, question: Explanation) -> list[tuple[str, str, str]]:
        """(group, its first try, what it says now) for everybody who wrote something."""
        answers = [(name, work.answer(question.key)) for name, work in self._works]
        return [
            (name, "".join(each.tries[:1]), each.latest)
            for name, each in answers
            if each.latest or each.tries
        ]

    def predictions(self, question: Prediction) -> list[Fraction]:
        """One that partners made together is here once."""
        made = {
            work.at_step(question.key, Tried)[0].id: question.value(typed)
            for _, work in self._works
            for typed, _ in question.marks(work)
        }
        return list(made.values())

    def findings(self, question: Verdict) -> dict[tuple[bool, str], int]:
        return question.findings(work for _, work in self._works)

    def progress(self, question: SelfCheck) -> Progress:
        tried = first_time = in_the_end = 0
        wrong: Counter[str] = Counter()
        for _, work in self._works:
            if tries := question.marks(work):
                response = response_to(question, work)
                tried += 1
                first_time += response.first_try
                in_the_end += response.right
                wrong.update(sorted({question.shown(typed) for typed, mark in tries if not mark.right}))
        return Progress(tried, first_time, in_the_end, wrong)

    @property
    def _works(self) -> list[tuple[str, Work]]:
        return [(group.name, group.work) for group in self.groups if group.work]

    def _by_group(self) -> list[list[Tallied]]:
        places = {result.id: place for place, result in enumerate(self.results)}
        works = [(each.work, each) for each in self.results if isinstance(each, HandIn)]
        source = {id(work): hand_in for work, hand_in in works}
        groups: list[list[Tallied]] = [[each] for each in self.results if not isinstance(each, HandIn)]
        for own in by_pupil(work for work, _ in works):
            groups.append(sorted((source[id(work)] for work in own), key=lambda each: places[each.id]))
        return sorted(groups, key=lambda results: places[results[0].id])


class UniqueNames:
    """A second Sam is "Sam (2)", and a group with no name "Unnamed 1"."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._numbers: Counter[str] = Counter()

    def unique(self, given: str) -> str:
        name = given = " ".join(given.split())
        while not name or name.casefold() in self._taken:
            self._numbers[given] += 1
            number = self._numbers[given]
            name = f"{given[: MAX_NAME - 6]} ({number + 1})" if given else f"Unnamed {number}"
        self._taken.add(name.casefold())
        return name
