"""What is kept of one class: its pupils, their work and marks, and the teacher's changes to them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import traitlets
from msgspec.structs import replace

from muppetnb.classes import roster
from muppetnb.classes.changes import KINDS, TOPIC, Contents, HandIn, Listed, Marked, Placed, Titled
from muppetnb.classes.class_list import ListedPupil
from muppetnb.classes.codes import new_code
from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.own_lessons import Taught
from muppetnb.classes.pupils import ClassRegister, Pupil, Source
from muppetnb.classes.relisting import codes_kept, details_of, same_pupils, with_numbers_kept
from muppetnb.classes.results.counts import read_name
from muppetnb.classes.roster import (
    Attached,
    ClassListed,
    Enrolled,
    Identified,
    Merged,
    Removed,
    Renamed,
)
from muppetnb.classes.task_book import TaskBook
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import property_by_language, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.storage import Entry, Store, new_id, stable_id
from muppetnb.storage.store import OWNER
from muppetnb.text import listed
from muppetnb.work.lineage import addressee
from muppetnb.work.names import is_short_for, name_key, partners_in
from muppetnb.work.work import Work

_BY_ITSELF = "itself"
"""The act of attaching work to the pupil who has it already, which leaves nothing to undo."""


class ClassRecord(traitlets.HasTraits):
    """Observe `changes`. Other kernels may have it open too: whatever reads it sees what they have added.

    Pupils are given by their ids or their names.
    """

    changes = traitlets.Int(0)

    def __init__(self, store: Store, id: str, name: str, live: LiveClass | None = None) -> None:
        super().__init__()
        self.store, self.journal = store, store.journal(TOPIC, KINDS, id)
        self._contents, self._entries_read = Contents([]), (0, 0)
        name = name or Contents(self.journal.entries).name
        self.school_class = live or LiveClass(store.folder if store.person == OWNER else None, name, id)
        self.lock, self._register = self.school_class.lock, ClassRegister(roster.Roster(), [])

    @staticmethod
    def of(live: LiveClass) -> "ClassRecord":
        """The one that a class's pupils' pages share."""
        return live.store.shared(
            ClassRecord, lambda: ClassRecord(Store(live.folder), live.id, live.name, live)
        )

    @property
    def name(self) -> str:
        return self.contents.name or self.school_class.name

    @property
    def live(self) -> LiveClass | None:
        """The class, once it has been started live."""
        self.school_class.refresh()
        return self.school_class if self.school_class.exists else None

    def refresh(self) -> None:
        """Take in what other kernels have added."""
        with self.lock:
            self.journal.refresh()
            self.school_class.refresh()
            if self._entries_read != (now := (self.journal.rewrites, len(self.journal.entries))):
                self._contents, self._entries_read = Contents(self.journal.entries), now
                self._migrate()

    @property
    def contents(self) -> Contents:
        self.refresh()
        return self._contents

    @property
    def register(self) -> ClassRegister:
        """Who is who. It is the same object until that changes."""
        with self.lock:
            results = self.contents.standing
            if (self._register.roster, self._register.results) != (self.school_class.roster, results):
                self._register = ClassRegister(self.school_class.roster, results)
            return self._register

    def works_of(self, pupil: Pupil, lesson: str) -> dict[str, Work]:
        """The parts of her work in a lesson, by the id of each hand-in or live account."""
        works, moved = {}, self._register.attached
        for source in pupil.sources:
            if source.hand_in and source.lesson == lesson:
                works[source.id.partition(":")[0]] = source.hand_in.work
            elif source.lesson == lesson or not (source.lesson or f"{source.id}:{lesson}" in moved):
                works |= {id: self.school_class.own_work(id, lesson) for id in source.accounts}
        return {id: work for id, work in works.items() if work.entries or id in self._contents.known}

    def checked_works(self, pupil: Pupil, plan: LessonPlan) -> dict[str, Work]:
        """The same, to be marked: a code's own word that a try was right counts for nothing.

        A pupil with only marks from paper has one empty work.
        """
        works = self.works_of(pupil, plan.id)
        for id in works.keys() & self._contents.known.keys():
            facts = works[id], plan
            if id not in self._checked or self._checked[id][0] != facts:
                self._checked[id] = facts, self.school_class.own_lessons.checked(*facts)
            works[id] = self._checked[id][1]
        if not works and any((plan.id, id) in self._contents.marked_on_paper for id in pupil.ids):
            return {pupil.id: Work(plan.id)}
        return works

    @property_by_language
    def _checked(self) -> dict[str, tuple[object, Work]]:
        return {}

    def marks_in(self, lesson: str) -> dict[Pupil, list[Marked]]:
        """Each pupil's marks, oldest first. One whose work has gone to others, as a pair's does, goes too."""
        everybody, marks = (
            [*self.register.rows, *self._register.removed],
            defaultdict[Pupil, list[Marked]](list),
        )
        if not (given := self._contents.marks.get(lesson)):
            return marks
        by_id, holders = (
            {id: each for each in everybody for id in each.ids},
            defaultdict[str, set[Pupil]](set),
        )
        for pupil in everybody:
            for source in self._sources_in(pupil, lesson):
                for id in source.accounts or [source.id.partition(":")[0]]:
                    holders[id].add(pupil)
        for mark in given:
            holding, own = {pupil for id in mark.results for pupil in holders[id]}, by_id.get(mark.pupil)
            for pupil in [own] if own and (own in holding or not holding) else holding:
                marks[pupil].append(mark)
        return marks

    def pupils(self) -> list[dict[str, str | None]]:
        """Each pupil's `name`, the `code` that signs her in, and her `id` and `email` if a list gave them."""
        with self.lock:
            register, live = self.register, self.school_class
            holders = {each: register.code_holders(each) for each in register.signing_in}
            live.give_codes(*holders.values())
            return [
                {
                    "name": each.name,
                    "id": each.school_id or None,
                    "email": each.email or None,
                    "code": live.code_of(ids),
                }
                for each, ids in holders.items()
            ]

    def code_of(self, pupil: str) -> str:
        with self.lock:
            return self.school_class.code_of(self.register.code_holders(self._register.find(pupil)))

    def new_code(self, pupil: str) -> str:
        """Give her a new code, and return it. Her old one stops working, and she is signed out everywhere."""
        with self.lock:
            ids, now = self.register.code_holders(self._register.find(pupil)), self._register.roster
            codes = [roster.CodeGiven(id, new_code(), replaces=True) for id in ids]
            self._change(*codes, *(roster.Left(id, device) for id in ids for device in now.devices_of(id)))
            return codes[0].code

    def gather_work(self, pupil: Pupil) -> None:
        """Make her a record that can sign in, and that holds all the live work that is hers alone."""
        register = self._register
        if not pupil.record:
            self._settle(pupil)
        for id in set(pupil.accounts).intersection(register.code_holders(pupil)) - {pupil.id}:
            if not any(source.startswith(f"{id}:") for source in register.attached):  # part is another's
                placings = [
                    act
                    for act, entries in register.roster.acts.items()
                    if act != _BY_ITSELF and any(isinstance(e, Attached) and id in e.sources for e in entries)
                ]
                self._change(Merged(id, pupil.id), act=placings[-1] if placings else "")  # undone with it
                # Only that work made her a pupil.
                if not pupil.is_listed and pupil.id not in register.attached:
                    self.keep_apart(pupil.id)

    def keep_apart(self, account: str) -> None:
        """This live work is a pupil's of its own, whomever its name fits."""
        self._change(Attached((account,), (account,)), act=_BY_ITSELF)

    def has_typed_marks(self, pupil: Pupil) -> bool:
        """As from a test or an assignment on paper."""
        tasks, lessons = TaskBook.of(self.school_class), self.contents.marks.values()
        return any(each.pupil in pupil.ids for marks in lessons for each in marks) or any(
            tasks.sitting(task, pupil.ids).has_marks
            for task in (tasks.list.tasks | tasks.list.withdrawn).values()
        )

    def deliver(self, hand_ins: Iterable[HandIn]) -> None:
        """Attach each that was done from one pupil's own link or code to her, whatever its signature."""
        now = self.register.roster
        for each in hand_ins:
            if now.now_known_as(pupil := addressee(each.work)) and each.id not in now.attachments:
                self._change(Attached((each.id,), (pupil,)), act=_BY_ITSELF)

    def enrol(self, class_list: Sequence[ListedPupil]) -> list[str]:
        """Make this the class list, and return its names. Whoever is no longer on it keeps her work."""
        with self.lock:
            register, entries = self.register, list[Entry]()
            members = same_pupils(class_list, register)
            class_list = with_numbers_kept(class_list, members)
            self._settle(*(each for each in register.pupils if each.is_listed))  # a second Sam may be coming
            self._keep_in_sight(each for each in register.pupils if each.record not in members)
            ids = [each.id if each else new_id() for each in members]
            for id, each, member in zip(ids, class_list, members, strict=True):
                name, details = each.name, details_of(each, member)
                if not member or (member.typed_name, member.details) != (name, details):
                    entries += [Renamed(id) if member else Enrolled(id), Identified(name, details)]
            self._change(*entries, *codes_kept(class_list, ids, register), ClassListed(tuple(ids)))
            return [each.name for each in self.register.pupils if each.is_listed]

    def place(self, work: str, *pupils: str, lesson: int | str | None = None) -> None:
        """Say whose the row called `work` is, or only one `lesson` of it. A new name makes a new pupil."""
        with self.lock:
            row = self.register.find(work)
            sources = row.sources if lesson is None else list(self._sources_in(row, str(lesson)))
            if not sources:
                raise Refusal(tr("{name} has no such work.", name=row.name))
            self._change(*self._placing(self._register.attachable(row, sources), pupils, row))

    def rename(self, pupil: str, name: str) -> None:
        with self.lock:
            found, name = self.register.find(pupil), read_name(name)
            if not name_key(name):
                raise Refusal(tr("Type the new name first."))
            if found.is_placed or found.record:
                self._settle(found)
                self._change(Renamed(found.id), Identified(name))
            else:
                self.place(found.id, name)

    def merge(self, pupil: str, into: str) -> None:
        """They are one person. `into` keeps her name, and has the work, the marks and the devices of both."""
        with self.lock:
            one, other = self.register.find(pupil), self._register.find(into)
            if one is other:
                raise Refusal(tr("Choose two different pupils to merge."))
            self._change(*self._settle(other, one, with_devices=True), Merged(one.id, other.id))

    def remove_pupil(self, pupil: str) -> None:
        """Out of the class and off her device. Her work is kept, and `restore_pupil` brings it back."""
        with self.lock:
            found = self.register.find(pupil)
            # Work that may be hers must go on waiting, though only her namesake is left to fit it.
            unsure = [Attached((each.id,), ()) for each in self._register.may_be_hers(found)]
            self._change(*self._settle(found, with_devices=True), *unsure, Removed(found.id))

    def restore_pupil(self, pupil: str) -> None:
        if (found := self.register.find(pupil)) not in self._register.removed:
            raise Refusal(tr("{name} has not been removed.", name=found.name))
        self._change(roster.Restored(found.id))

    def undoable(self) -> list[tuple[str, str]]:
        """The id and a description of each change to the pupils that can be undone, the latest first."""
        now = self.register.roster
        # A list says only what differs from the one before, so lists are undone from the last.
        lists = [id for id, act in now.acts.items() if isinstance(act[-1], ClassListed)]
        fixed = {_BY_ITSELF, *lists[:-1]}
        acts = [(id, _described(act[-1], now)) for id, act in now.acts.items() if id not in fixed]
        return [(id, words) for id, words in reversed(acts) if words]

    def undo_change(self, id: str) -> None:
        with self.lock:
            if id not in dict(self.undoable()):
                raise Refusal(tr("That change can no longer be undone."))
            if isinstance(self._register.roster.acts[id][-1], ClassListed):
                self._keep_in_sight(self._register.pupils)
            self._change(roster.Undone(id))

    def keep_name(self) -> None:
        """Put the class on the folder's list, even while it has no results."""
        if not self.contents.name:
            self.journal.add(Titled(self.name))

    def note(self, entry: Entry) -> None:
        """Add an entry to the markbook's own journal."""
        with self.lock:
            self.keep_name()
            self.journal.add(entry)
            self.changes += 1

    def note_mark(self, pupil: Pupil, mark: Marked) -> None:
        """Keep a mark as this pupil's alone, with the ids of the work that holds its answer."""
        works = self.works_of(pupil, mark.lesson)
        answers = {id: work.answer(mark.question) for id, work in works.items()}
        holding = [id for id, each in answers.items() if each.last_stored == mark.answer]
        holding = holding or [id for id, each in answers.items() if mark.answer in each.tries] or list(works)
        shared = {each.id for each in pupil.sources if self._register.owners(each)[1:]}
        if not (own := tuple(id for id in holding if id not in shared)) and not pupil.record:
            self._settle(pupil)
        # Of two who are merged, it stays with whoever did the pair's work if that is undone.
        sources = (each for each in pupil.sources if each.id in holding and not own)
        signers = [id for each in sources for id in self._signers(pupil, each)] or [pupil.id]
        self.note(replace(mark, results=own, pupil=min(signers, key=pupil.ids.index)))

    def _change(self, *entries: Entry, act: str = "") -> None:
        with self.lock:
            self.keep_name()
            try:
                self.school_class.change_roster(entries, act or new_id())
            finally:
                self.changes += 1

    def _keep_in_sight(self, leaving: Iterable[Pupil]) -> None:
        """Marks from paper may be all the work that a pupil has."""
        for pupil in leaving:
            if not pupil.sources and self.has_typed_marks(pupil):
                self.keep_apart(pupil.id)

    def _enrolment(self, pupil: Pupil) -> list[Entry]:
        return [] if pupil.record else [Enrolled(pupil.id), Identified(pupil.name)]

    def _settle(self, *pupils: Pupil, with_devices: bool = False) -> list[Entry]:
        """Attach to pupils the work that is theirs by its signature, so that it stays whatever comes next.

        That is never undone. Work that waits should wait again after an undo, so its entries are returned.
        """
        entries: defaultdict[bool, list[Entry]] = defaultdict(list)
        for pupil in pupils:
            entries[pupil.is_placed] += self._enrolment(pupil)
            for source in self._register.attachable(pupil, pupil.sources):
                owners, hers = self._register.owners(source), entries[pupil.is_placed]
                if (ids := tuple(each.id for each in owners)) != self._register.attached.get(source.id):
                    hers += [entry for each in owners if each is not pupil for entry in self._enrolment(each)]
                    signers = (id for each in owners for id in self._signers(each, source))
                    hers.append(Attached((source.id,), tuple(signers)))
                if with_devices and source.id in pupil.accounts and ids == (pupil.id,) != (source.id,):
                    hers.append(Merged(source.id, pupil.id))
        if entries[True]:
            self._change(*entries[True], act=_BY_ITSELF)
        return entries[False]

    def _signers(self, pupil: Pupil, source: Source) -> list[str]:
        """Which of those merged into her signed it, so that it goes back if the merge is undone."""
        if source.id in pupil.ids:
            return [source.id]
        now = self._register.roster
        same = [each for each in pupil.sources if each.signature == source.signature]
        works = {each.id: each.hand_in.work.ids for each in same if each.hand_in}
        own = works.get(source.id, frozenset())
        earlier = [id for id in works if id in now.unmerged_attachments and works[id] <= own]
        # Partners who parted may have kept one signature, so the hand-in that it went on from decides.
        alike = [max(earlier, key=lambda id: len(works[id]))] if earlier else list(works)
        as_before = {frozenset(now.unmerged_attachments.get(id, ())).intersection(pupil.ids) for id in alike}
        if len(known := list(filter(None, as_before))) == 1:  # she may have been renamed since
            return sorted(known[0], key=pupil.ids.index)
        names, name_of = partners_in(source.signature), now.name_of
        found = (next((id for id in pupil.ids if is_short_for(each, name_of(id))), "") for each in names)
        return list(dict.fromkeys(filter(None, found))) or [pupil.id]

    def _sources_in(self, pupil: Pupil, lesson: str) -> Iterator[Source]:
        works = self.works_of(pupil, lesson)
        for source in pupil.sources:
            if source.lesson == lesson:
                yield source
            elif not source.lesson and not works.keys().isdisjoint(source.accounts):
                yield source._replace(id=f"{source.id}:{lesson}", lesson=lesson)

    def _placing(self, sources: Sequence[Source], names: Iterable[str], row: Pupil | None) -> Iterator[Entry]:
        """A partner who shares some of the work keeps it."""
        register, pupils = self._register, list[Pupil]()
        for name in filter(name_key, map(read_name, names)):
            found = register.get(name)
            if found not in register.pupils:
                found = register.sure_of(name)
                found = found if row or (found and found.is_listed) else None  # as release 0.2 read the name
            pupils.append(found or Pupil(new_id(), name))
        if row and not pupils:
            raise Refusal(tr("Say whose work it is."))
        for source in sources:
            partners = [each for each in register.owners(source) if row and each is not row]
            owners = list(dict.fromkeys([*partners, *pupils]))
            yield from (entry for each in owners for entry in self._enrolment(each))
            yield Attached((source.id,), tuple(each.id for each in owners))

    def _migrate(self) -> None:
        """Release 0.2 kept the class list and the placed work by names. They go into the roster, once."""
        earlier = self._contents.to_migrate
        self.school_class.own_lessons.take_in(each for each in earlier if isinstance(each, Taught))
        lists = [each for each in earlier if isinstance(each, Listed)]
        placings = [each for each in earlier if isinstance(each, Placed)]
        for entry in list[Listed | Placed]([*lists[-1:], *placings]):
            if self.school_class.roster.has_act(entry.id):
                continue
            with suppress(SaveError):  # a folder that can't be written to still opens
                self._change(*self._migrated(entry), act=entry.id)

    def _migrated(self, entry: Listed | Placed) -> Iterator[Entry]:
        """Nobody who joined becomes a listed pupil, since she may have been removed or placed elsewhere."""
        now = self.register.roster
        if isinstance(entry, Listed):
            known = {each.typed_name: each.id for each in now.class_list}
            ids = {name: known.get(name) or stable_id(entry.id, n) for n, name in enumerate(entry.names)}
            for name in (name for name in ids if name not in known):
                yield from (Enrolled(ids[name]), Identified(name))
            yield ClassListed(tuple(ids.values()))
        else:
            standing = (id for id in entry.results if now.leading_id(id) == id and id not in now.removed)
            placing = list(self._placing([Source(id, "") for id in standing], entry.pupils, None))
            yield from placing or [Attached((), ())]  # or it would be tried again, over later changes


def _described(change: roster.RosterChange, now: roster.Roster) -> str:
    """Empty if there is nothing left to undo."""
    match change:
        case Merged() if now.name_of(change.pupil):
            return tr(
                "{name} was merged into {other}.",
                name=now.name_of(change.pupil),
                other=now.name_of(change.into),
            )
        case Removed() if change.pupil in now.removed:
            return tr("{name} was removed.", name=now.name_of(change.pupil))
        case Renamed() if now.name_of(change.pupil):
            return tr("{name} was renamed.", name=now.name_of(change.pupil))
        case Attached() if change.pupils and all(map(now.name_of, change.pupils)):
            return tr("Some work was placed with {names}.", names=listed(map(now.name_of, change.pupils)))
        case ClassListed():
            return tr("The class list was changed.")
    return ""
