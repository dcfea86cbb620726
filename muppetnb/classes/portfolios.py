"""One row of a markbook: all that one pupil has done, however it came."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.exercises.record import PRACTICE, SkillRecord, skill_records
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.responses import PupilResponse, ResponseMemo
from muppetnb.work.work import Work


class Parcel(NamedTuple):
    """What is known to come from one pupil or pair: her hand-ins of one lesson, or all her live work."""

    ids: tuple[str, ...]
    """Of the hand-ins, or hers in the roster."""
    signature: str
    label: str
    """Its name in the tally."""
    works: dict[str, Work]
    """By lesson."""
    is_live: bool = False


class LessonScore(NamedTuple):
    """Of a lesson's self-checks."""

    first_try: int
    right: int
    tried: int
    out_of: int


class SkillScore(NamedTuple):
    """How many of the questions that she tried were right first time."""

    lessons: Proportion
    practice: Proportion
    level: int
    """The highest that she has passed in practice, or 0."""

    @property
    def overall(self) -> Proportion:
        return Proportion(self.lessons.hits + self.practice.hits, self.lessons.tries + self.practice.tries)


@dataclass(eq=False)
class Portfolio:
    name: str
    """No two in a markbook are the same."""
    plans: dict[str, LessonPlan]
    memo: ResponseMemo = field(default_factory=ResponseMemo)
    parcels: list[Parcel] = field(default_factory=list)
    is_placed: bool = True
    """If not, this is work that waits for the teacher to say whose it is."""
    _responses: dict[str, list[PupilResponse]] = field(default_factory=dict)

    @property
    def ids(self) -> set[str]:
        return {id for parcel in self.parcels for id in parcel.ids}

    def parcels_in(self, lesson: str) -> list[Parcel]:
        return [parcel for parcel in self.parcels if lesson in parcel.works]

    def ids_in(self, lesson: str) -> tuple[str, ...]:
        return tuple(id for parcel in self.parcels_in(lesson) for id in parcel.ids)

    def work(self, lesson: str) -> Work | None:
        works = [parcel.works[lesson] for parcel in self.parcels_in(lesson)]
        return Work.merged(works) if works[1:] else next(iter(works), None)

    def responses(self, lesson: str) -> list[PupilResponse]:
        """To each question, or to none if she has not begun the lesson."""
        if lesson not in self._responses:
            work, questions = self.work(lesson), self.plans[lesson].questions
            self._responses[lesson] = (
                [self.memo.response_to(each, work) for each in questions] if work else []
            )
        return self._responses[lesson]

    def score(self, lesson: str) -> LessonScore | None:
        if not self.parcels_in(lesson):
            return None
        checks = [each for each in self.responses(lesson) if each.is_checked]
        counts = [(each.first_try, each.right, each.state != "none", True) for each in checks]
        return LessonScore(*(sum(each[part] for each in counts) for part in range(4)))

    def practice(self) -> dict[str, SkillRecord]:
        work = self.work(PRACTICE.id)
        return {id: each for id, each in skill_records(work).items() if each.questions} if work else {}

    def skills(self) -> dict[str, SkillScore]:
        """Those that she has met, by their ids."""
        firsts: defaultdict[str, list[bool]] = defaultdict(list)
        for each in (each for lesson in self.plans for each in self.responses(lesson)):
            if each.is_checked and each.question.skill and each.state != "none":
                firsts[each.question.skill].append(each.first_try)
        records = defaultdict(SkillRecord, self.practice())
        return {
            id: SkillScore(
                Proportion(sum(firsts[id]), len(firsts[id])), records[id].first_time, records[id].passed
            )
            for id in [*firsts, *records]
        }

    def reuse(self, earlier: "Portfolio") -> None:
        """Keep the marking of whatever has not changed, since a live class changes all the time."""
        for lesson, responses in earlier._responses.items():
            if self.plans.get(lesson) is earlier.plans[lesson] and self.work(lesson) == earlier.work(lesson):
                self._responses[lesson] = responses
