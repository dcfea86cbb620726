"""A class's results in one lesson: each pupil's attempts and marks, and the goes that the class pools."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.changes import GroupCount, HandIn, Marked, Received, downloaded_id
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.results.columns import ID_HEADING
from muppetnb.classes.results.counts import score_text
from muppetnb.exercises.record import PRACTICE, questions_asked
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import own_score
from muppetnb.lessons.questions import Question
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.text import listed
from muppetnb.work.attempts import Attempt
from muppetnb.work.entries import Goes
from muppetnb.work.lineage import unshared_goes
from muppetnb.work.names import UniqueNames, share_a_name
from muppetnb.work.work import Work


class LessonScore(NamedTuple):
    """Counts of the questions that mark themselves."""

    first_try: int
    right: int
    tried: int
    out_of: int


class PupilResult(NamedTuple):
    """One pupil in one lesson. Attempts and marks go by the questions' keys."""

    pupil: Pupil
    work: Work
    attempts: dict[str, Attempt]
    marks: dict[str, Marked]
    score: LessonScore

    def has_changed(self, key: str) -> bool:
        """Has she changed this answer since it was marked?"""
        return key in self.marks and self.marks[key].answer != self.attempts[key].to_mark

    def earned(self, question: Question) -> float | None:
        """The teacher's mark, or else all or nothing. None while it is not done, or waits to be marked."""
        given, attempt = self.marks.get(question.key), self.attempts[question.key]
        if given and given.mark is not None:
            return given.mark
        return question.marks * attempt.right if question.is_checked and attempt.is_tried else None


class Group(NamedTuple):
    """The goes of a pupil, or of a group whose figures were typed."""

    id: str
    name: str
    """No two in a tally are the same."""
    results: list[Received]
    """Her hand-ins, or its typed row. Live work is not among them."""
    score: Proportion
    counted: Proportion
    """What it adds to the class's total: not the goes that it shares with a group before it."""
    work: Work | None = None


class TypedDoubt(NamedTuple):
    """A typed group whose goes may be in a pupil's own work too. Only the teacher knows."""

    group: Group
    alike: list[Group]
    """The work that has its name, or failing that its figures."""
    is_held: bool
    """It is so likely that the group is left out until she says."""

    def __str__(self) -> str:
        typed, *alike = (
            tr("{group} with {score}", group=each.name, score=score_text(each.score))
            for each in [self.group, *self.alike[:3]]
        )
        if self.is_held:
            message = N_("{typed} was typed in, and is not counted yet: it may be the goes of {pupils}.")
        else:
            message = N_("{typed} was typed in, and may be the goes of {pupils}.")
        return tr(message, typed=typed, pupils=listed(alike, "or")) if alike else typed


class Tally:
    """`rows` has each pupil who has begun the lesson, by her id."""

    def __init__(
        self,
        plan: LessonPlan,
        record: ClassRecord,
        works: dict[Pupil, dict[str, Work]],
        earlier: "Tally | None",
    ) -> None:
        self.plan, self.register, self.contents, self.parts = plan, record.register, record.contents, works
        self.results = self.contents.results(plan.id)
        marks, known = record.marks_in(plan.id), earlier.rows if earlier and earlier.plan is plan else {}
        self.rows: dict[str, PupilResult] = {}
        for pupil, parts in works.items():
            work = Work.merged(list(parts.values())) if len(parts) > 1 else next(iter(parts.values()))
            if (before := known.get(pupil.id)) and before.work == work:  # a live class changes all the time
                work, attempts = before.work, before.attempts
            else:
                attempts = {question.key: question.attempt(work) for question in plan.questions}
            row = PupilResult(
                pupil, work, attempts, standing_marks(marks[pupil], attempts), self._score(attempts)
            )
            self.rows[pupil.id] = before if before and row == before else row

    @cached_property
    def works(self) -> dict[str, Work]:
        return {row.pupil.name: row.work for row in self.rows.values()}

    @cached_property
    def groups(self) -> list[Group]:
        """In the order in which they first came, with the live class last."""
        nothing = Proportion(0, 0)
        return [each._replace(counted=nothing) if each.id in self.held else each for each in self._groups]

    @cached_property
    def doubts(self) -> list[TypedDoubt]:
        """The typed groups that stand beside pupils' goes, until the teacher has vouched for them."""
        doubts, with_goes = [], [each for each in self._groups if each.work and each.score.tries]
        names = {each.id: each.name for each in self.results if isinstance(each, GroupCount)}
        for typed in (each for each in self._groups if each.id in names):
            seen = self.contents.other_goes.get(typed.id)
            if rivals := [each for each in with_goes if seen is None or _came_since(each, seen)]:
                named = [each for each in rivals if _has_name(names[typed.id], _names_of(each))]
                same = [each for each in named or rivals if each.score == typed.score]
                # In a live class, what is typed under a pupil's name is mostly her real dice.
                is_held = bool(named and same) or any(each.results for each in named)
                doubts.append(TypedDoubt(typed, same or named, is_held))
        return sorted(doubts, key=lambda each: (not each.is_held, not each.alike))

    @cached_property
    def held(self) -> set[str]:
        return {each.group.id for each in self.doubts if each.is_held}

    @cached_property
    def _groups(self) -> list[Group]:
        places = {each.id: place for place, each in enumerate(self.results)}
        places |= {id: len(places) + place for place, id in enumerate(self.register.roster.pupils)}
        typed = [each for each in self.results if isinstance(each, GroupCount)]
        first = {
            pupil: min(places.get(id, len(places)) for id in parts) for pupil, parts in self.parts.items()
        }
        pupils, names = sorted(first, key=first.__getitem__), UniqueNames(self.works)
        parts = [list(map(self._matched, self.parts[pupil].values())) for pupil in pupils]
        unshared = unshared_goes(parts, self.plan.counted.key if self.plan.counted else "")
        groups = [
            (places[row.id], Group(row.id, _name_of(row, names), [row], row.score, row.score))
            for row in typed
        ]
        for pupil, new in zip(pupils, unshared, strict=True):
            work = self.rows[pupil.id].work
            results: list[Received] = [
                each.hand_in for each in pupil.sources if each.hand_in and each.lesson == self.plan.id
            ]
            scores = own_score(self.plan, self._matched(work)), own_score(self.plan, new)
            groups.append((first[pupil], Group(pupil.id, pupil.name, results, *scores, work)))
        return [group for _, group in sorted(groups, key=lambda each: each[0])]

    @property
    def pooled(self) -> Proportion:
        return Proportion(*(sum(group.counted[part] for group in self.groups) for part in (0, 1)))

    @cached_property
    def dots(self) -> list[Proportion]:
        """Each group's own score, as its page shows it. Partners with the very same goes are here once."""
        scores = {
            frozenset(each.id for each in self._goes(group.work)) if group.work else group.id: group.score
            for group in self.groups
            if group.id not in self.held
        }
        return [score for score in scores.values() if score.tries]

    @cached_property
    def lost_outcomes(self) -> Counter[str]:
        """The goes that can't be followed to an outcome of the lesson as it is now, by their stored ids."""
        if not (step := self.plan.counted):
            return Counter()
        goes = {each.id: each for work in self.works.values() for each in self._goes(work)}
        counts = sum(map(step.counts_in, goes.values()), Counter[str]())
        known = {*step.outcomes.values(), *self.contents.matched_outcomes.get(self.plan.id, ())}
        return Counter({id: count for id, count in counts.items() if id not in known})

    @property
    def csv(self) -> bytes:
        """Its columns add up to the class's total. It is read again, so its headings are always English."""
        headings, uses = ["Group", "Successes", "Tries", "Shared (counted above)", ID_HEADING], Counter[str]()
        rows = []
        for group in self.groups:
            uses[id := _downloaded_ids(group)[0]] += 1
            shared, id = group.score.tries - group.counted.tries, id if uses[id] == 1 else f"{id}-{uses[id]}"
            rows.append(dict(zip(headings, (group.name, *group.counted, shared, id), strict=True)))
        return to_csv(rows, headings)

    def has_hand_in_for(self, row: GroupCount) -> bool:
        """Are this row's goes here already, in a pupil's own work?"""
        return any(
            self._repeats(row, _names_of(group) if group.results else [], group.work, _downloaded_ids(group))
            for group in self.groups
            if group.work
        )

    def rows_repeated_by(self, hand_ins: Iterable[HandIn]) -> list[GroupCount]:
        """The typed rows whose goes are in these hand-ins."""
        arriving = [
            ([each.work.name], each.work, [downloaded_id(each)])
            for each in hand_ins
            if each.lesson == self.plan.id
        ]
        typed = (each for each in self.results if isinstance(each, GroupCount))
        rows = (row for row in typed if row.id not in self.contents.other_goes)
        return [row for row in rows if any(self._repeats(row, *each) for each in arriving)]

    def _repeats(self, row: GroupCount, names: Sequence[str], work: Work, ids: Sequence[str]) -> bool:
        """Was it downloaded from this work, or has it the name and a score that the work once showed?"""
        if row.known_as.partition("-")[0] in ids:
            return True
        if not (_has_name(row.name, names) and (step := self.plan.counted)):
            return False
        scores = map(step.score_in, self._goes(work))
        return row.score in accumulate(scores, lambda a, b: Proportion(a.hits + b.hits, a.tries + b.tries))

    def arrivals(self, hand_ins: Sequence[HandIn], before: "Tally") -> Iterator[str]:
        """What each of these hand-ins has done to the tally, in words."""
        groups, seen = defaultdict[str, list[Group]](list), {each.id for each in before.results}
        for group in self.groups:
            for each in group.results:
                groups[each.id].append(group)
        for hand_in in hand_ins:
            if not groups[hand_in.id]:
                yield tr(
                    "{pupil} was removed from the class, so this does not count.", pupil=hand_in.work.name
                )
            for group in groups[hand_in.id]:
                earlier = [
                    each.work for each in group.results if isinstance(each, HandIn) and each.id in seen
                ]
                shared, figures = group.score.tries - group.counted.tries, self._figures(group)
                if earlier and Work.merged([*earlier, hand_in.work]) == Work.merged(earlier):
                    yield tr("{pupil} is already here, and counts once.", pupil=group.name)
                elif earlier:
                    yield tr(
                        "{pupil}: this adds to an earlier hand-in, and makes {figures}.",
                        pupil=group.name,
                        figures=figures,
                    )
                elif shared:
                    yield trn(
                        "Added {pupil}: {figures}. {n:,} is shared, and counts once.",
                        "Added {pupil}: {figures}. {n:,} are shared, and count once.",
                        shared,
                        pupil=group.name,
                        figures=figures,
                    )
                else:
                    yield tr("Added {pupil}: {figures}.", pupil=group.name, figures=figures)
            seen.add(hand_in.id)

    def _figures(self, group: Group) -> str:
        row = self.rows[group.id]
        if self.plan is PRACTICE:
            return trn("{n:,} question", "{n:,} questions", len(list(questions_asked(row.work))))
        if self.plan.pools:
            return score_text(group.score)
        done = sum(question.is_done(row.work) for question in self.plan.questions)
        return trn(
            "{done} of {n} question done", "{done} of {n} questions done", len(self.plan.questions), done=done
        )

    def _score(self, attempts: Mapping[str, Attempt]) -> LessonScore:
        checked = [attempts[each.key] for each in self.plan.questions if each.is_checked]
        counts = [(each.first_time, each.right, each.is_tried, True) for each in checked]
        return LessonScore(*(sum(each[part] for each in counts) for part in range(4)))

    def _goes(self, work: Work) -> list[Goes]:
        return work.goes(self.plan.counted.key) if self.plan.counted else []

    def _matched(self, work: Work) -> Work:
        """The work, with the teacher's word on the outcomes that could not be followed."""
        step, matches = self.plan.counted, self.contents.matched_outcomes.get(self.plan.id)
        if not (step and matches):
            return work
        today, changed = set(step.outcomes.values()), {}
        for goes in work.at_step(step.key, Goes):
            counts, followed = Counter[str](), step.counts_in(goes)
            for id, count in followed.items():
                counts[id if id in today else matches.get(id, id)] += count
            if counts != followed and counts.keys() <= {*today, ""}:  # until then its own score stands
                del counts[""]
                changed[goes.id] = Goes(goes.step, dict(counts), goes.total_of, id=goes.id, at=goes.at)
        return Work(work.lesson, tuple(changed.get(each.id, each) for each in work.entries))


def standing_marks(marks: Iterable[Marked], attempts: Mapping[str, Attempt]) -> dict[str, Marked]:
    """For each question, the latest mark for the answer as it is now, or failing that for an earlier one."""
    asked = [each for each in marks if each.question in attempts]
    # Part marks for a wrong answer must not cost her the full ones, once she or the lesson is put right.
    asked = [each for each in asked if each.was_right or not attempts[each.question].right]
    latest = {
        each.question: each for each in sorted(asked, key=lambda m: m.answer == attempts[m.question].to_mark)
    }
    return {key: each for key, each in latest.items() if each.mark is not None or each.comment}


def _name_of(row: GroupCount, names: UniqueNames) -> str:
    name = names.unique(row.name)
    return name if row.name else tr("Unnamed {number}", number=name.split()[-1])


def _downloaded_ids(group: Group) -> list[str]:
    return [*map(downloaded_id, group.results), f"g{group.id}"]


def _names_of(group: Group) -> list[str]:
    return [group.name, group.work.name] if group.work else [group.name]


def _has_name(typed: str, names: Iterable[str]) -> bool:
    return any(share_a_name(typed, each) for each in names)


def _came_since(group: Group, seen: frozenset[str]) -> bool:
    return bool(group.results) and seen.isdisjoint(each.id for each in group.results)
