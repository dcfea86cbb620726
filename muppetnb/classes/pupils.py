"""A class's pupils, each with the work that is hers.

What the roster has attached to a pupil is hers. Any other work goes by its signature, and since a guess would
put marks in the wrong row, whatever is not sure waits for the teacher to place it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from muppetnb.classes.changes import GroupCount, HandIn, Received
from muppetnb.classes.roster import Member, Roster
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.storage import stable_id
from muppetnb.text import quoted, suggestion
from muppetnb.work.lineage import branches, by_pupil
from muppetnb.work.names import NameIndex, UniqueNames, folded, may_be_one_of, name_key, partners_in
from muppetnb.work.work import Work


class Source(NamedTuple):
    """Where some work comes from: a hand-in, or the folder of a pupil who joined live."""

    id: str
    signature: str
    lesson: str = ""
    """Empty for all of somebody's live work. One lesson that was moved from it has the id "PUPIL:LESSON"."""
    hand_in: HandIn | None = None
    accounts: tuple[str, ...] = ()
    """The ids in the roster under which the live work is kept."""

    @property
    def is_live(self) -> bool:
        return not self.hand_in


@dataclass(eq=False)
class Pupil:
    id: str
    name: str
    """No two in a class are the same."""
    record: Member | None = None
    """None while the roster has no need of her, and she is known only from her signature."""
    is_listed: bool = False
    is_placed: bool = True
    """If not, this is work that waits for the teacher to say whose it is."""
    sources: list[Source] = field(default_factory=list)
    typed: list[GroupCount] = field(default_factory=list)
    """The typed results that have her name."""
    is_branch: bool = False
    """It waits because other work went on from the same code under the same name."""

    @property
    def why_waiting(self) -> str:
        """Empty if her name tells why."""
        if not self.is_branch:
            return ""
        return tr(
            "Several went on from one code as {name}, so they may be partners. Say whose each is under "
            "Class list, even if all are one pupil's.",
            name=self.sources[-1].signature or tr("nobody"),
        )

    @property
    def ids(self) -> tuple[str, ...]:
        """Her own, and those of whoever was merged into her."""
        return self.record.ids if self.record else (self.id,)

    @property
    def accounts(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.sources if not each.lesson)

    @property
    def details(self) -> dict[str, str]:
        return self.record.details if self.record else {}

    @property
    def school_id(self) -> str:
        return self.details.get("school_id", "")

    @property
    def email(self) -> str:
        return self.details.get("email", "")


class _Bundle(NamedTuple):
    """Sources that are known to come from one pupil or pair: her live work, or her hand-ins of one lesson."""

    signature: str
    sources: list[Source]
    member: Member | None = None
    is_branch: bool = False
    """Its signature may be a partner's, and so says nothing."""

    @property
    def sure_signature(self) -> str:
        return "" if self.is_branch else self.signature

    @property
    def signed(self) -> tuple[str, str]:
        """A signature is expected once in the live class, and once among each lesson's hand-ins."""
        return self.sources[0].lesson, name_key(self.sure_signature)


class ClassRegister:
    """`pupils` are in the class list's order, and then the alphabet's. `rows` has the unplaced after them."""

    def __init__(self, roster: Roster, results: Sequence[Received]) -> None:
        self.roster, self.results, self.attached = roster, results, roster.attachments
        self._names, self._by_id, self._waiting = UniqueNames(), dict[str, Pupil](), dict[object, Pupil]()
        self._waiting_ids = set[str]()
        bundles = [
            *self._live_bundles(),
            *_bundles_of([each for each in results if isinstance(each, HandIn)]),
        ]
        self._doubled = {key for _, key in _repeated(each.signed for each in bundles)}
        self._uses = Counter(source.id for each in bundles for source in each.sources)
        self._declare_pupils(set(self._uses))
        self._share_out(bundles)
        shown = [
            each for each in self._by_id.values() if each.is_listed or each.sources or self._is_kept(each.id)
        ]
        shown.sort(key=lambda each: "" if each.is_listed else folded(each.name))
        self.pupils = [each for each in shown if each.id not in roster.removed]
        self.removed = [each for each in self._by_id.values() if each.id in roster.removed]
        self.unplaced = list(self._waiting.values())
        self.rows = [*self.pupils, *self.unplaced]
        self.signing_in = [*self.pupils, *(each for each in self.unplaced if each.record)]
        """Those who have codes: the pupils, and whoever has joined under a name that is not on the list."""
        self._named = {each.name: each for each in self.pupils}
        self._index = NameIndex(self._named)
        for row in (each for each in results if isinstance(each, GroupCount)):
            for pupil in self._by_name(row.name):
                pupil.typed.append(row)

    @property
    def leavers(self) -> list[Pupil]:
        """Those who were on an earlier class list, and are not on this one."""
        once = self.roster.ever_listed if self._has_list else set()
        return [each for each in self.pupils if each.id in once and not each.is_listed]

    def find(self, pupil: str) -> Pupil:
        """The pupil, waiting work or removed pupil with this id or name."""
        if found := self.get(pupil):
            return found
        hint = suggestion(str(pupil), [row.name for row in self.rows])
        raise Refusal(tr("There is nobody called {name} in this markbook.", name=quoted(pupil)) + hint)

    def get(self, pupil: str) -> Pupil | None:
        everybody = [*self.rows, *self.removed]
        found = [each for each in everybody if pupil in (each.id, each.name)]
        found = found or [each for each in everybody if name_key(each.name) == name_key(str(pupil))]
        return found[0] if len(found) == 1 else None

    def sure_of(self, signature: str) -> Pupil | None:
        """The only pupil whose name fits."""
        return self._named.get(self._index.sure(signature) or "")

    def likely(self, waiting: Pupil) -> list[Pupil]:
        """The pupils whose names fit this work's signature."""
        return [
            self._named[name] for each in waiting.sources[:1] for name in self._index.fitting(each.signature)
        ]

    def may_be_hers(self, pupil: Pupil) -> list[Source]:
        """The waiting work whose signature, or a part of it, fits both this pupil and another."""

        def is_ambiguous(name: str) -> bool:
            return pupil.name in (fitting := self._index.fitting(name)) and len(fitting) > 1

        waiting = (each for row in self.unplaced if row is not pupil for each in row.sources)
        return [each for each in waiting if any(map(is_ambiguous, partners_in(each.signature)))]

    def owners(self, source: Source) -> list[Pupil]:
        return [each for each in [*self.rows, *self.removed] if source in each.sources]

    def attachable(self, pupil: Pupil, sources: Iterable[Source]) -> list[Source]:
        """Not what a partner who still waits went on from too. That follows each one's own work."""
        return [
            source
            for source in sources
            if all(each is pupil or each.is_placed for each in self.owners(source))
        ]

    def code_holders(self, pupil: Pupil) -> list[str]:
        """The ids whose codes are hers: her own, and those of live work that is hers alone."""
        own = (each for each in pupil.sources if not each.lesson and not self.owners(each)[1:])
        return list(dict.fromkeys([*pupil.ids, *(id for each in own for id in each.accounts)]))

    def _live_bundles(self) -> Iterator[_Bundle]:
        for member in [*self.roster.pupils.values(), *self.roster.removed.values()]:
            if member.has_joined:
                moved = [id for id in self.attached if id.startswith(f"{member.id}:")]
                sources = [
                    Source(id, member.typed_name, id.partition(":")[2], accounts=member.ids)
                    for id in [member.id, *moved]
                ]
                is_present = member.id in self.roster.pupils  # or her name is free for another
                yield _Bundle(member.typed_name if is_present else "", sources, member)

    def _declare_pupils(self, sources: set[str]) -> None:
        """Those who are pupils whatever comes: the listed, the removed, and those with work attached."""
        roster = self.roster
        for member in roster.class_list:
            self._add(member.id, member.typed_name, member).is_listed = True
        self._has_list = bool(self._by_id)
        attached = {id for source in sources for id in self.attached.get(source, ())}
        for member in roster.pupils.values():
            if (member.id in attached or self._is_kept(member.id)) and member.id not in self._by_id:
                self._add(member.id, member.name, member)
        self._named = {each.name: each for each in self._by_id.values()}
        self._keyed = {name_key(name): each for name, each in self._named.items()}
        self._index = NameIndex(self._named)

    def _is_kept(self, id: str) -> bool:
        """She has marks from paper, though she has never signed in."""
        member = self.roster.pupils.get(id)
        return bool(member and not member.has_joined) and id in self.attached.get(id, ())

    def _add(self, id: str, name: str, member: Member | None = None) -> Pupil:
        self._by_id[id] = Pupil(id, self._names.unique(name), member)
        return self._by_id[id]

    def _share_out(self, bundles: list[_Bundle]) -> None:
        """Once "Annie" is placed, so is whatever else comes from Annie, if there can be only one."""
        placed = [self._placed(each) for each in bundles]
        matched = self._by_the_list(bundles) if self._has_list else self._by_signature(bundles, placed)
        is_one_person = cache(self._is_one_person)
        senders = [
            each.signed[1] if is_one_person(each.sure_signature) else n for n, each in enumerate(bundles)
        ]
        known: defaultdict[object, set[tuple[str, ...]]] = defaultdict(set)
        for sender, ids, by_name in zip(senders, placed, matched, strict=True):
            # Work that is attached where its name puts it anyway is no word of the teacher's.
            if ids and ids != by_name and self.roster.removed.keys().isdisjoint(ids):
                known[sender].add(ids)
        for member in self.roster.removed.values():
            self._add(member.id, member.typed_name, member)
        for bundle, sender, by_hand, by_name in zip(bundles, senders, placed, matched, strict=True):
            as_before = next(iter(known[sender])) if len(known[sender]) == 1 else ()
            owners = by_name or as_before if by_hand is None else by_hand
            for source in bundle.sources:
                for pupil in self._owners_of(source, bundle, owners) or [self._waiting_for(sender, bundle)]:
                    if source not in pupil.sources:
                        pupil.sources.append(source)

    def _owners_of(self, source: Source, bundle: _Bundle, owners: tuple[str, ...]) -> list[Pupil]:
        """A pair's hand-in stays with both, though one of them has gone on from it alone."""
        if source.id in self.attached:
            return [self._by_id[id] for id in self.attached[source.id]]
        own, names = [self._by_id[id] for id in owners], partners_in(source.signature)
        is_earlier = source.hand_in and source.signature != bundle.signature
        if own and is_earlier and names[1:] and self._one_called(source.signature) not in own:  # "Lee, Ann"
            own += filter(None, map(self._one_called, names))
        return own

    def _one_called(self, signature: str) -> Pupil | None:
        return self.sure_of(signature) if self._has_list else self._keyed.get(name_key(signature))

    def _waiting_for(self, sender: object, bundle: _Bundle) -> Pupil:
        if sender not in self._waiting:
            id = bundle.member.id if bundle.member else stable_id(bundle.sources[0].id)
            while not bundle.member and id in self._waiting_ids:  # partners begin with the same hand-in
                id = stable_id(id)
            self._waiting_ids.add(id)
            name = self._names.unique(bundle.signature)
            self._waiting[sender] = Pupil(
                id, name, bundle.member, is_placed=False, is_branch=bundle.is_branch
            )
        return self._waiting[sender]

    def _placed(self, bundle: _Bundle) -> tuple[str, ...] | None:
        """Whom the roster gives it to, if it says. A hand-in follows an earlier one, unless a pair split."""
        if member := bundle.member:
            is_declared = member.id in self._by_id or member.id in self.roster.removed
            return self.attached.get(member.id, (member.id,) if is_declared else None)
        for source in reversed(bundle.sources):
            ids = self.attached.get(source.id)
            if ids is not None and self._uses[source.id] == 1 and self.roster.removed.keys().isdisjoint(ids):
                is_same = name_key(source.signature) == name_key(bundle.signature)
                if is_same or (len(ids) == 1 and not may_be_one_of(bundle.signature, source.signature)):
                    return ids
        return () if all(each.id in self.attached for each in bundle.sources) else None

    def _by_name(self, signature: str) -> list[Pupil]:
        """The pupil that it surely fits, or each of the partners that it names."""
        if pupil := self.sure_of(signature):
            return [pupil]
        partners = [self.sure_of(part) for part in partners_in(signature)]
        return list(filter(None, partners)) if len({*partners} - {None}) == len(partners) else []

    def _by_the_list(self, bundles: list[_Bundle]) -> list[tuple[str, ...]]:
        """Two hand-ins of a lesson that fit one name may be two pupils', unless each has her whole name."""
        by_name = cache(lambda signature: tuple(self._by_name(signature)))
        contested = _repeated((each.signed[0], by_name(each.sure_signature)) for each in bundles)

        def owners(bundle: _Bundle) -> tuple[str, ...]:
            (lesson, key), pupils = bundle.signed, by_name(bundle.sure_signature)
            is_whole = pupils and " " in key and key == name_key(pupils[0].name)
            return tuple(each.id for each in pupils if is_whole or (lesson, pupils) not in contested)

        return list(map(owners, bundles))

    def _by_signature(self, bundles: list[_Bundle], placed: Sequence[object]) -> list[tuple[str, ...]]:
        """With no list, a signature is a pupil, unless two used it in one lesson."""
        usable = {each.signed[1] for each in bundles} - self._doubled - {""}

        def pupil(name: str, id: str, member: Member | None = None) -> str:
            known = self._keyed.get(key := name_key(name) or name)
            if not known or (member and known.record and known.record.has_joined):  # two who joined are two
                known = self._add(id, name, member)
                self._keyed.setdefault(key, known)
            return known.id

        def owners(bundle: _Bundle) -> tuple[str, ...]:
            if bundle.member:
                return (pupil(bundle.member.name, bundle.member.id, bundle.member),)
            if bundle.is_branch:
                return ()
            names = partners_in(bundle.signature)
            if not names or not all(
                name_key(each) in usable or name_key(each) in self._keyed for each in names
            ):
                names = [bundle.signature]
            if any(name_key(each) in self._doubled or not name_key(each) for each in names):
                return ()
            return tuple(pupil(each, stable_id(bundle.sources[0].id, name_key(each))) for each in names)

        return [owners(each) if ids is None else () for each, ids in zip(bundles, placed, strict=True)]

    def _is_one_person(self, signature: str) -> bool:
        if not name_key(signature) or name_key(signature) in self._doubled:
            return False
        return not any(self._index.fitting(part)[1:] for part in [signature, *partners_in(signature)])


def _bundles_of(hand_ins: Sequence[HandIn]) -> list[_Bundle]:
    """In the order in which they first came."""
    lessons: defaultdict[str, list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        lessons[each.lesson].append(each)
    places = {each.id: place for place, each in enumerate(hand_ins)}
    bundles = [bundle for each in lessons.values() for bundle in _lineages(tuple(each))]
    return sorted(bundles, key=lambda bundle: places[bundle.sources[0].id])


@lru_cache(maxsize=64)
def _lineages(hand_ins: tuple[HandIn, ...]) -> list[_Bundle]:
    sources = {
        id(each.work): (n, Source(each.id, each.work.name, each.lesson, each))
        for n, each in enumerate(hand_ins)
    }

    def bundle(name: str, works: Iterable[Work], is_branch: bool = False) -> _Bundle:
        return _Bundle(name, [each for _, each in sorted(sources[id(w)] for w in works)], is_branch=is_branch)

    bundles = []
    for own in by_pupil(each.work for each in hand_ins):
        ways = branches(own)
        if stem := [work for work in own if not any(work in way for way in ways)]:
            bundles.append(bundle(Work.merged(own).name, stem))
        bundles += [bundle(Work.merged(way).name, way, is_branch=True) for way in ways]
    return bundles


def _repeated(facts: Iterable[tuple[str, object]]) -> set[tuple[str, object]]:
    return {fact for fact, times in Counter(facts).items() if times > 1}
