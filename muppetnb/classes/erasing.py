"""Deleting a pupil or a class for good, from every file of the store that holds their names or work."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from muppetnb.classes import released
from muppetnb.classes.changes import (
    KINDS,
    TOPIC,
    Change,
    Contents,
    GroupCount,
    HandIn,
    Listed,
    Marked,
    Placed,
    Received,
)
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.roster import Attached
from muppetnb.errors import SaveError
from muppetnb.language import N_, tr, trn
from muppetnb.storage import Entry, Store, new_id
from muppetnb.storage.files import delete, read_text, require_closed
from muppetnb.text import listed
from muppetnb.work import hand_in
from muppetnb.work.entries import MAX_NAME, LessonEntry, Signed
from muppetnb.work.lineage import same_pupil
from muppetnb.work.names import NameIndex, is_short_for, name_key, name_words, partners_in
from muppetnb.work.work import Work

_FINAL = N_("Copies in this folder's notebooks go too. Nothing can bring them back.")


def names_held(record: ClassRecord) -> list[str]:
    """The pupils' names, and then any that only a typed group, an earlier list or work that is out has."""
    register = record.register
    names = {name_key(each.name) or each.name: each.name for each in [*register.rows, *register.removed]}
    index, others = NameIndex(names.values()), map(_signature, _in_no_row(record))
    for name in [*others, *(each.name for each in register.roster.pupils.values() if not each.has_joined)]:
        if name_key(name) and not index.sure(name):
            names.setdefault(name_key(name), name)
    return list(names.values())


class PupilErasure:
    """Finds all that is one pupil's. What she did with a partner stays his, without her name."""

    def __init__(self, record: ClassRecord, pupil: str) -> None:
        self.record, register = record, record.register
        held = [name for name in names_held(record) if name_key(name) == name_key(pupil)]
        self.pupil = register.get(pupil) or (Pupil("", held[0]) if held else register.find(pupil))
        self.name, self._rest = self.pupil.name, [each for each in register.rows if each is not self.pupil]
        self._partners = {
            source.id: names
            for source in self.pupil.sources
            if (names := [each.name for each in register.owners(source) if each is not self.pupil])
        }
        self._in_branches = {each.id for row in self._rest if row.is_branch for each in row.sources}
        own = [each for each in self.pupil.sources if each.id not in self._partners]
        used = [
            *(each.signature for each in own),
            *(self.pupil.record.all_names if self.pupil.record else ()),
        ]
        # She may have gone on under a partner's name, which must stay on his work.
        signatures = [each for each in used if register.sure_of(each) not in self._rest]
        self._aliases = set(map(name_key, [self.name, *signatures])) - {""}
        signed = [
            each.signature for row in self._rest for each in row.sources if each.id not in self._partners
        ]
        theirs = [
            name for name in [*(each.name for each in self._rest), *signed] if not partners_in(name)[1:]
        ]
        theirs += [each.name for each in self._rest if each.is_listed]
        self._others, self._others_keys = NameIndex(theirs), set(map(name_key, theirs))

        works = [each.hand_in.work for each in own if each.hand_in]
        self.ids = {each.id for each in own} | {self.pupil.id}
        """Of all that goes: hand-ins, typed rows, and records in the roster."""
        self.ids |= {
            each.id
            for each in _in_no_row(record)
            if self._is_hers(_signature(each)) or _grew_into(each, works)
        }
        in_use = {id for row in self._rest for id in (row.id, *row.accounts)}
        unused = [*register.roster.pupils.values(), *register.roster.removed.values()]
        self.ids |= {each.id for each in unused if each.id not in in_use and self._is_hers(each.name)}
        self.results = [each for each in record.contents.known.values() if each.id in self.ids]
        self._entries = {id for each in self.results if isinstance(each, HandIn) for id in each.work.ids}

    @property
    def question(self) -> str:
        names = {"name": self.name, "group": self.record.name}
        asked = [tr("Delete {name} from {group} for good, with the work and marks?", **names), tr(_FINAL)]
        if unsure := [each.name for each in self._unsure]:
            asked.append(tr("Work that is not placed yet stays: {names}.", names=listed(unsure)))
        return " ".join(asked)

    @property
    def _unsure(self) -> list[Pupil]:
        def may_be_hers(row: Pupil) -> bool:
            signature = row.sources[0].signature
            return any(map(self._may_be_hers, [signature, *partners_in(signature)]))

        return [each for each in self._rest if not each.is_placed and may_be_hers(each)]

    def carry_out(self) -> None:
        """Her record in the roster goes last, so that after a failure she can still be found."""
        record, school_class = self.record, self.record.school_class
        require_closed(*_markbook_paths(record), *school_class.folders(self.ids))
        marks = self._her_marks()
        self._keep_what_was_moved()
        revised = {id: self._revised_result(each) for id, each in record.contents.known.items()}
        touched = {id for id, each in record.contents.known.items() if revised[id] is not each}
        for file in released.files_of(record.store, record.journal.id):
            released.take_out_of(file, touched)
        _erase_copies(record, self.results)
        if self.pupil.is_listed and (unsure := self._unsure):  # or her namesake, the only one left, gets it
            waiting = tuple(each.id for row in unsure for each in row.sources)
            school_class.change_roster([Attached(waiting, ())], new_id())
        record.journal.rewrite(partial(_revised, revised, marks))
        for id, member in [*school_class.roster.pupils.items(), *school_class.roster.removed.items()]:
            if id in self.ids:
                school_class.erase_member(id)
            elif (name := self._unsigned(member.typed_name, id, self._is_hers)) not in (
                member.typed_name,
                "",
            ):
                school_class.forget_names(id, name)  # two had signed in as one

    def _her_marks(self) -> set[str]:
        """The ids of the marks that are on her work, or were given to her, and count for nobody else."""
        ids = self.ids.union(self.pupil.ids, *(each.accounts for each in self.pupil.sources))
        found = set[str]()
        for lesson, given in self.record.contents.marks.items():
            marks = self.record.marks_in(lesson)
            kept = {each.id for pupil in marks if pupil is not self.pupil for each in marks[pupil]}
            found |= {each.id for each in given if each.id not in kept and ids & {each.pupil, *each.results}}
        return found

    def _keep_what_was_moved(self) -> None:
        """A lesson that was moved from her live work to another pupil becomes a hand-in of his."""
        for source in {each for row in self._rest for each in row.sources if each.is_live and each.lesson}:
            if (account := source.id.partition(":")[0]) in self.ids:
                code = hand_in.to_code(self.record.school_class.work(account, source.lesson))
                self.record.note(Change("import", (HandIn(id=source.id, lesson=source.lesson, code=code),)))

    def _is_hers(self, signature: str) -> bool:
        """Going by the name alone, which must fit nobody else."""
        key = name_key(signature)
        if key and key == name_key(self.name):
            return key not in self._others_keys
        return self._may_be_hers(signature) and not self._others.fitting(signature)

    def _may_be_hers(self, signature: str) -> bool:
        return name_key(signature) in self._aliases or is_short_for(signature, self.name)

    def _unsigned(self, signature: str, id: str, is_hers: Callable[[str], bool]) -> str:
        """A signature without her part of it."""
        her_words = set(name_words(" ".join([self.name, *self._aliases])))
        if id in self._partners and her_words.intersection(name_words(signature)):
            names = self._partners[id]
            signed = [each for each in partners_in(signature) if her_words.isdisjoint(name_words(each))]
            if id in self.record.register.attached and len(signed) == len(names):
                names = signed  # a partner who was merged would take the other's name, and be her namesake
            return " and ".join(names)[:MAX_NAME]
        parts = partners_in(signature)
        kept = [part for part in parts if not is_hers(part)]
        return signature if kept == parts else " and ".join(kept)[:MAX_NAME]

    def _revised_result(self, result: Received) -> Received | None:
        if result.id in self.ids:
            return None
        if isinstance(result, GroupCount):
            name = self._unsigned(result.name, result.id, self._is_hers)
            return result if name == result.name else replace(result, name=name, table=new_id())
        entries = tuple(self._revised_signature(entry, result) for entry in result.work.entries)
        if entries == result.work.entries:
            return result
        return HandIn(id=result.id, lesson=result.lesson, code=hand_in.to_code(Work(result.lesson, entries)))

    def _revised_signature(self, entry: LessonEntry, result: HandIn) -> LessonEntry:
        if not isinstance(entry, Signed):
            return entry
        if self.pupil.is_branch or result.id in self._in_branches:  # nobody knows yet whose the name is
            return entry
        is_hers = self._may_be_hers if entry.id in self._entries else self._is_hers
        return replace(entry, name=self._unsigned(entry.name, result.id, is_hers))


def class_question(record: ClassRecord) -> str:
    what = tr("{name} and its live class", name=record.name) if record.live else record.name
    asked = trn(
        "Delete {what} for good, with {n} name and all the work and marks?",
        "Delete {what} for good, with {n:,} names and all the work and marks?",
        len(names_held(record)),
        what=what,
    )
    return f"{asked} {tr(_FINAL)}"


def erase_class(record: ClassRecord) -> None:
    require_closed(*_markbook_paths(record), *record.school_class.folders())
    delete(*released.files_of(record.store, record.journal.id))
    _erase_copies(record, record.contents.known.values())
    record.school_class.delete()
    record.journal.erase()


def _markbook_paths(record: ClassRecord) -> list[Path]:
    """Its store has the other markbooks and the notebooks' work too, where copies may be."""
    store = record.store
    return [store.path(), *released.files_of(store, record.journal.id)] if store.folder else []


def _revised(results: dict[str, Received | None], marks: set[str], entry: Entry) -> Entry | None:
    """Entries by names are in the roster by now."""
    if isinstance(entry, Change):
        return replace(entry, adds=tuple(filter(None, (results.get(each.id, each) for each in entry.adds))))
    return None if isinstance(entry, Listed | Placed) or entry.id in marks else entry


def _erase_copies(record: ClassRecord, results: Iterable[Received]) -> None:
    """Of hand-ins that were pasted into another class and taken out again, or done in this very folder."""
    hand_ins = {each.id: each for each in results if isinstance(each, HandIn)}
    for journal in record.store.journals(TOPIC, KINDS):
        contents = Contents(journal.entries)
        strays = {id for id in hand_ins if id in contents.known and id not in contents}
        if strays and journal is not record.journal:
            journal.rewrite(partial(_without, strays))
    for lesson in {each.lesson for each in hand_ins.values()}:
        if re.fullmatch(r"[a-z0-9_-]{1,60}", lesson):  # a code may claim any lesson
            works = [each.work for each in hand_ins.values() if each.lesson == lesson]
            _erase_notebook_work(record.store, lesson, works)


def _without(ids: set[str], entry: Entry) -> Entry | None:
    if isinstance(entry, Change):
        return replace(entry, adds=tuple(each for each in entry.adds if each.id not in ids))
    is_about_them = isinstance(entry, Placed | Marked) and entry.results and ids.issuperset(entry.results)
    return None if is_about_them else entry


def _erase_notebook_work(store: Store, lesson: str, works: list[Work]) -> None:
    def is_among_them(kept: Work) -> bool:
        return any(kept.name == work.name and not kept.ids.isdisjoint(work.ids) for work in works)

    topic = f"lesson-{lesson}"
    for file in [*store.released_files(f"{topic}.json"), *store.released_files(f"{topic}-earlier-*.json")]:
        kept = None
        with suppress(SaveError):
            kept = hand_in.from_json(read_text(file, hand_in.MAX_FILE_BYTES, SaveError), file.name)
        if kept and is_among_them(kept):
            delete(file)
    for journal in store.journals(topic, LessonEntry):
        if is_among_them(Work(lesson, tuple(journal.entries))):
            journal.erase()


def _in_no_row(record: ClassRecord) -> list[Received]:
    """Typed groups, and whatever is taken out."""
    contents = record.contents
    return [
        each for each in contents.known.values() if isinstance(each, GroupCount) or each.id not in contents
    ]


def _signature(result: Received) -> str:
    return result.name if isinstance(result, GroupCount) else result.work.name


def _grew_into(result: Received, works: list[Work]) -> bool:
    return isinstance(result, HandIn) and any(
        work.lesson == result.lesson and same_pupil(result.work, work) for work in works
    )
