"""Whose each piece of work is. A guess would put marks in the wrong row, so what is not sure waits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from muppetnb.classes import Roster
from muppetnb.classes.changes import Contents, Marked
from muppetnb.classes.portfolios import Parcel, Portfolio
from muppetnb.classes.signatures import NameIndex, name_key, partners_in
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.responses import ResponseMemo
from muppetnb.reports.tally import Tally, UniqueNames
from muppetnb.text import quoted, suggestion
from muppetnb.work.names import folded
from muppetnb.work.work import Work

Owners = tuple[str, ...]


class ClassRoll:
    """`pupils` are in the class list's order, or else the alphabet's. `rows` has the unplaced after them."""

    def __init__(
        self,
        plans: dict[str, LessonPlan],
        tallies: Sequence[Tally],
        roster: Roster,
        contents: Contents,
        earlier: "ClassRoll | None" = None,
    ) -> None:
        self.plans, self.contents = plans, contents
        self.parcels = list(_parcels(tallies, roster))
        doubled = _repeated((_source(each), name_key(each.signature)) for each in self.parcels)
        self._doubled_keys = {key for _, key in doubled}
        placed = [self._placed(parcel) for parcel in self.parcels]
        names = {name_key(name): name for name in contents.class_list}
        listed = NameIndex(names.values())
        for name in (name for owners in placed for name in owners):
            if name_key(name) not in names and not listed.sure(name):
                names[name_key(name)] = name
        self.index = NameIndex(names.values())
        placed = [
            tuple(names.get(name_key(each)) or listed.sure(each) or each for each in own) for own in placed
        ]
        matched = self._by_the_list() if contents.class_list else self._by_signature(names, placed)
        self._share_out(
            names.values() if contents.class_list else sorted(names.values(), key=folded), placed, matched
        )
        self.rows = [*self.pupils, *self.unplaced]
        before = {row.name: row for row in earlier.rows} if earlier else {}
        for row in self.rows:
            if row.name in before:
                row.reuse(before[row.name])
        self.lessons = [id for id in plans if any(id in parcel.works for parcel in self.parcels)]
        """Those that somebody has begun."""

    def row(self, name: str) -> Portfolio:
        found = [row for row in self.rows if row.name == name]
        found = found or [row for row in self.rows if name_key(row.name) == name_key(str(name))]
        if len(found) != 1:
            hint = suggestion(str(name), [row.name for row in self.rows])
            raise Refusal(f"There is nobody called {quoted(name)} in this markbook.{hint}")
        return found[0]

    def marked(self, row: Portfolio, lesson: str, question: str) -> Marked | None:
        """The teacher's latest word on this answer."""
        found = (self.contents.marks.get((id, lesson, question)) for id in row.ids_in(lesson))
        latest = max(filter(None, found), key=lambda each: each.at, default=None)
        return latest if latest and (latest.mark is not None or latest.comment) else None

    def _placed(self, parcel: Parcel) -> Owners:
        found = (self.contents.placings.get(id) for id in parcel.ids)
        latest = max(filter(None, found), key=lambda each: each.at, default=None)
        return latest.pupils if latest else ()

    def _by_the_list(self) -> list[Owners]:
        """Two hand-ins of a lesson that fit one name may be two pupils', unless each has her whole name."""

        @cache
        def owners(signature: str) -> Owners:
            if name := self.index.sure(signature):
                return (name,)
            partners = [self.index.sure(part) for part in partners_in(signature)]
            return tuple(filter(None, partners)) if len({*partners} - {None}) == len(partners) else ()

        found = [(parcel, owners(parcel.signature)) for parcel in self.parcels]
        contested = _repeated((_source(parcel), own) for parcel, own in found if own)

        def is_sure(parcel: Parcel, own: Owners) -> bool:
            key = name_key(parcel.signature)
            return (_source(parcel), own) not in contested or (" " in key and key == name_key(own[0]))

        return [own if is_sure(parcel, own) else () for parcel, own in found]

    def _by_signature(self, names: dict[str, str], placed: Sequence[Owners]) -> list[Owners]:
        """With no list, a signature is a pupil, unless two used it in one lesson. This adds to `names`."""
        usable = {name_key(each.signature) for each in self.parcels} - self._doubled_keys - {""}

        def owners(parcel: Parcel) -> Owners:
            if parcel.is_live:
                return (names.setdefault(name_key(parcel.label) or parcel.label, parcel.label),)
            partners = partners_in(parcel.signature)
            if not partners or not all(
                name_key(each) in usable or name_key(each) in names for each in partners
            ):
                partners = [parcel.signature]
            if any(name_key(each) in self._doubled_keys or not name_key(each) for each in partners):
                return ()
            return tuple(names.setdefault(name_key(each), each) for each in partners)

        return [() if own else owners(parcel) for parcel, own in zip(self.parcels, placed, strict=True)]

    def _share_out(self, names: Iterable[str], placed: Sequence[Owners], matched: Sequence[Owners]) -> None:
        """Once "Annie" is placed, so is whatever else comes from Annie, if there can be only one."""
        memo = ResponseMemo()
        pupils = {name: Portfolio(name, self.plans, memo) for name in names}
        is_one_person = cache(self._is_one_person)
        bundles = [
            name_key(each.signature) if is_one_person(each.signature) else each.ids for each in self.parcels
        ]
        taught: defaultdict[object, set[Owners]] = defaultdict(set)
        for bundle, owners in zip(bundles, placed, strict=True):
            taught[bundle].update([owners] if owners else [])
        waiting: dict[object, Portfolio] = {}
        unique = UniqueNames(pupils)
        for parcel, bundle, by_hand, by_name in zip(self.parcels, bundles, placed, matched, strict=True):
            owners = by_hand or by_name or (next(iter(taught[bundle])) if len(taught[bundle]) == 1 else ())
            if not by_hand and not self.contents.placings.keys().isdisjoint(parcel.ids):
                owners = ()
            for name in dict.fromkeys(owners):
                pupils[name].parcels.append(parcel)
            if not owners:
                if bundle not in waiting:
                    waiting[bundle] = Portfolio(
                        unique.unique(parcel.signature), self.plans, memo, is_placed=False
                    )
                waiting[bundle].parcels.append(parcel)
        self.pupils, self.unplaced = list(pupils.values()), list(waiting.values())

    def _is_one_person(self, signature: str) -> bool:
        if not name_key(signature) or name_key(signature) in self._doubled_keys:
            return False
        return not any(self.index.fitting(part)[1:] for part in [signature, *partners_in(signature)])


def _parcels(tallies: Sequence[Tally], roster: Roster) -> Iterator[Parcel]:
    live: defaultdict[str, dict[str, Work]] = defaultdict(dict)
    for tally in tallies:
        for group in tally.groups:
            if group.work and group.is_live:
                live[group.id][tally.plan.id] = group.work
    for pupil in roster.pupils.values():
        typed = roster.pupils.get(pupil.namesake or "", pupil).name
        yield Parcel((pupil.id,), typed, pupil.name, live[pupil.id], is_live=True)
    for tally in tallies:
        for group in tally.groups:
            if group.work and not group.is_live:
                ids = tuple(each.id for each in group.results)
                yield Parcel(ids, group.work.name, group.name, {tally.plan.id: group.work})


def _source(parcel: Parcel) -> str:
    """A pupil is expected once in the roster, and once among each lesson's hand-ins."""
    return "" if parcel.is_live else next(iter(parcel.works))


def _repeated(facts: Iterable[tuple[str, object]]) -> set[tuple[str, object]]:
    return {fact for fact, times in Counter(facts).items() if times > 1}
