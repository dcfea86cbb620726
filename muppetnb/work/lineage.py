"""Which hand-ins are one pupil's work.

Nothing in a hand-in says who made it, since whatever said so would be copied with it. What tells is how two
hand-ins parted. Work that grew in one place is one pupil's, unless it is signed over to somebody else. Work
that grew two ways with no code between was in a folder that was copied. After a code, the name decides.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, groupby, islice, pairwise, takewhile

from muppetnb.work import format_1
from muppetnb.work.entries import Addressed, Drafted, Goes, LessonEntry, Resumed, Signed, StepEntry, Tried
from muppetnb.work.format_1 import origin
from muppetnb.work.names import is_a_group, made_longer, may_be_one_of, may_become, signed_alike
from muppetnb.work.work import Work


class _RelatedWork:
    """Finds the few pupils whose work a hand-in can be, without looking at the rest of the class."""

    def __init__(self) -> None:
        self._holding: defaultdict[str, set[int]] = defaultdict(set)
        self._resuming_after: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, work: Work, pupil: int) -> None:
        for id in work.ids or [""]:
            self._holding[id].add(pupil)
        for id in _ends_of_codes(work):
            self._resuming_after[id].add(pupil)

    def of(self, work: Work) -> list[int]:
        last = next((each.id for each in reversed(work.entries) if each.id in work.ids), "")
        forks = [last, *_ends_of_codes(work), *filter(None, [origin(work)])]
        resuming = [self._resuming_after[id] for id in work.ids if id in self._resuming_after]
        return sorted(set().union(*(self._holding[id] for id in forks), *resuming))


def by_pupil(hand_ins: Iterable[Work]) -> list[list[Work]]:
    """The hand-ins of one lesson, in a list for each pupil. The order in which they come makes no difference.

    `Work.merged` gives a pupil's whole work. Two pupils' work may share entries.
    """
    pupils: list[list[Work]] = []
    index = _RelatedWork()
    for work in (hand_ins := sorted(hand_ins, key=_fullest_first)):
        related = index.of(work)
        in_place = (n for n in related if any(_grew_in_place(work, later) for later in pupils[n]))
        by_code = (n for n in related if all(same_pupil(work, other) for other in _furthest(pupils[n])))
        pupil = next(chain(in_place, by_code), len(pupils))
        if pupil == len(pupils):
            pupils.append([])
        pupils[pupil].append(work)
        index.add(work, pupil)
    for pair in pupils:
        related_works = [pupils[n] for n in index.of(pair[0]) if pupils[n]]
        if len(partners := [own for own in related_works if _is_partner_in(own[0], pair)]) > 1:
            for own in partners:
                own.extend(pair)
            pair.clear()
    for work in (work for work in hand_ins if not work.name):  # an unsigned code may have been a pair's
        for own in (pupils[n] for n in index.of(work)):
            if own and work.ids < own[0].ids and work not in own and _went_on_by_code(work, own[0]):
                own.append(work)
    return [own for own in pupils if own]


def branches(own: Sequence[Work]) -> list[list[Work]]:
    """One pupil's hand-ins by the ways that they went, if partners may have made them. Otherwise nothing.

    Partners who go on from one code and keep its name look just like a pupil who went on from it twice.
    What several branches grew from is in none of them.
    """
    ends: list[Work] = []
    for work in sorted(own, key=lambda each: (-len(each.ids), -max((e.at for e in each.entries), default=0))):
        if all(_apart(work, end) for end in ends):
            ends.append(work)
    if not any(_may_be_partners(*pair) for pair in combinations(ends, 2)):
        return []
    unshared = [each for each in own if sum(not _apart(each, end) for end in ends) == 1]
    return [[each for each in unshared if not _apart(each, end)] for end in ends]


def unshared_goes(pupils: Sequence[Sequence[Work]], board: str) -> Iterator[Work]:
    """For each pupil's works, a work of just the goes that no pupil before her has too."""
    origins = [[list(same) for _, same in groupby(sorted(own, key=origin), origin)] for own in pupils]
    seen, totals = set[str](), format_1.unshared_totals(list(chain(*origins)), board)
    for own, parts in zip(pupils, origins, strict=True):
        goes = [each for each in Work.merged(own).at_step(board, Goes) if not each.total_of]
        from_format_1 = [Goes(board, dict(counts)) for counts in islice(totals, len(parts)) if counts]
        yield Work(own[0].lesson, (*from_format_1, *(each for each in goes if each.id not in seen)))
        seen.update(each.id for each in goes)


def addressee(work: Work) -> str:
    """The pupil from whose own link it was begun, unless somebody has gone on from its code since."""
    last = next((each for each in reversed(work.entries) if isinstance(each, Addressed | Resumed)), None)
    return last.pupil if isinstance(last, Addressed) else ""


def same_pupil(one: Work, other: Work) -> bool:
    if one.ids.isdisjoint(other.ids):
        return one.ids == other.ids
    earlier, later = sorted([one, other], key=_fullest_first, reverse=True)
    left, right = _beyond(earlier, later), _beyond(later, earlier)
    if any(map(format_1.is_converted, left + right)):  # that format doesn't say where a code was used
        grew = format_1.is_earlier_revision(earlier, later)
        return may_become(earlier.name, later.name) if grew else signed_alike(one.name, other.name)
    if not left:
        before_the_code = takewhile(lambda entry: not isinstance(entry, Resumed), right)
        names = [earlier.name, *(entry.name for entry in before_the_code if isinstance(entry, Signed))]
        return _is_renamed(earlier, names[-1]) and may_become(names[-1], later.name)
    codes = isinstance(left[0], Resumed) + isinstance(right[0], Resumed)
    if not (one.name or other.name):
        return codes == 1  # a code that two went on from, unsigned, was more likely shared than used twice
    kept, new, since = (later.name, earlier.name, left) if _signs(left) else (earlier.name, later.name, right)
    is_same = made_longer if isinstance(since[0], Resumed) else may_become  # Amy's partner may be May
    corrected = _signs(left) != _signs(right) and kept and is_same(kept, new)
    return codes > 0 and bool(signed_alike(one.name, other.name) or corrected)


def _may_be_partners(one: Work, other: Work) -> bool:
    """Both worked on: under a group's name, or each from a code, or at the same question."""
    sides = _apart(one, other), _apart(other, one)
    if any(map(format_1.is_converted, chain(*sides))):
        return False
    if not all(any(isinstance(each, StepEntry) for each in side) for side in sides):
        return False
    left, right = ({each.step for each in side if isinstance(each, Tried | Drafted)} for side in sides)
    return is_a_group(one.name) or all(isinstance(side[0], Resumed) for side in sides) or bool(left & right)


def _apart(work: Work, other: Work) -> list[LessonEntry]:
    """What the other lacks. A draft from before they parted is not that, since the other has overtaken it."""
    own = _beyond(work, other)
    codes = [each.at for each in [*own, *_beyond(other, work)] if isinstance(each, Resumed)]
    drafts = (each for each in work.entries if isinstance(each, Drafted) and each not in other.entries)
    return own + [each for each in drafts if codes and each.at > min(codes)]


def _fullest_first(work: Work) -> tuple[int, int, list[str]]:
    revision = max((entry.at for entry in work.entries if format_1.is_converted(entry)), default=0)
    return -revision, -len(work.ids), sorted(work.ids)


def _beyond(work: Work, other: Work) -> list[LessonEntry]:
    extra = work.ids - other.ids
    return [entry for entry in work.entries if entry.id in extra]


def _ends_of_codes(work: Work) -> list[str]:
    entries = (entry for entry in work.entries if not isinstance(entry, Drafted))
    return [entry.id for entry, following in pairwise(entries) if isinstance(following, Resumed)]


def _went_on_by_code(earlier: Work, later: Work) -> bool:
    return any(isinstance(each, Resumed) for each in _beyond(later, earlier))


def _grew_in_place(earlier: Work, later: Work) -> bool:
    return (
        earlier.ids <= later.ids and not _went_on_by_code(earlier, later) and _is_renamed(earlier, later.name)
    )


def _is_renamed(work: Work, later: str) -> bool:
    """Was it renamed, and not signed over? A name that only came with a code may be a partner's."""
    name = work.name
    since_the_code = takewhile(lambda entry: not isinstance(entry, Resumed), work.entries[::-1])
    is_same = may_become(name, later) or may_become(later, name) or may_be_one_of(later, name)
    return is_same or not _signs(since_the_code)


def _furthest(works: list[Work]) -> list[Work]:
    return [work for work in works if not any(work.ids < other.ids for other in works)]


def _is_partner_in(work: Work, pair: list[Work]) -> bool:
    """Did "Ann" go on from all the work of "Ann and Bo", or of "Window table"?"""
    grew = (each.ids < work.ids or format_1.is_earlier_revision(each, work) for each in pair)
    return may_be_one_of(work.name, pair[0].name) and all(grew)


def _signs(entries: Iterable[LessonEntry]) -> bool:
    return any(isinstance(entry, Signed) for entry in entries)
