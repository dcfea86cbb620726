"""Deleting a pupil or a class for good, from every file of the store that holds their names or work."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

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
from muppetnb.classes.portfolios import Portfolio
from muppetnb.classes.signatures import NameIndex, is_short_for, name_key, partners_in
from muppetnb.errors import Refusal, SaveError
from muppetnb.exercises.record import PRACTICE
from muppetnb.storage import Entry, Store, new_id
from muppetnb.storage.files import delete_file, read_text
from muppetnb.text import counted, listed, quoted, suggestion
from muppetnb.work import hand_in
from muppetnb.work.entries import MAX_NAME, LessonEntry, Signed
from muppetnb.work.lineage import same_pupil
from muppetnb.work.names import name_words
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.reports.markbook import Markbook

_FINAL = "Copies in this folder's notebooks go too. Nothing can bring them back."


def names_held(book: "Markbook") -> list[str]:
    """The rows' names, and then any that only a typed group, a removed pupil or work that is out has."""
    names = {name_key(row.name) or row.name: row.name for row in book.roll.rows}
    index = NameIndex(names.values())
    others = [_signature(each) for each in _in_no_row(book)]
    others += [each.name for each in book.live.roster.removed.values()] if book.live else []
    for name in others:
        if name_key(name) and not index.sure(name):
            names.setdefault(name_key(name), name)
    return list(names.values())


class PupilErasure:
    """All that is hers. What she did with a partner stays his, without her name."""

    def __init__(self, book: "Markbook", name: str) -> None:
        self.book, self.name, roll = book, _held_as(book, name), book.roll
        row = next((each for each in roll.rows if each.name == self.name), Portfolio(self.name, {}))
        self._rest = [each for each in roll.rows if each is not row]
        self._partners: dict[str, list[str]] = {}
        for other in self._rest:
            for id in row.ids & other.ids:
                self._partners.setdefault(id, []).append(other.name)
        own = [parcel for parcel in row.parcels if parcel.ids[0] not in self._partners]
        self._aliases = {name_key(self.name), *(name_key(parcel.signature) for parcel in own)} - {""}
        theirs = [each.name for each in self._rest]
        theirs += [each.signature for each in roll.parcels if each.ids[0] not in row.ids]
        theirs = [each for each in theirs if each in roll.contents.class_list or not partners_in(each)[1:]]
        self._others, self._others_keys = NameIndex(theirs), set(map(name_key, theirs))

        works = [work for parcel in own for work in parcel.works.values()]
        removed = book.live.roster.removed.values() if book.live else ()
        self.ids = row.ids - self._partners.keys()
        self.ids |= {
            each.id for each in _in_no_row(book) if self._is_hers(_signature(each)) or _grew_into(each, works)
        }
        self.ids |= {each.id for each in removed if self._is_hers(each.name)}
        self.results = [each for each in book.contents.known.values() if each.id in self.ids]
        works += [each.work for each in self.results if isinstance(each, HandIn)]
        self._entries = {id for work in works for id in work.ids}

    @property
    def question(self) -> str:
        unsure = [each.name for each in self._unsure]
        staying = f" Work that is not placed yet stays: {listed(unsure)}." * bool(unsure)
        return (
            f"Delete {self.name} from {self.book.name} for good, with the work and marks? {_FINAL}{staying}"
        )

    @property
    def _unsure(self) -> list[Portfolio]:
        return [
            each for each in self._rest if not each.is_placed and self._may_be_hers(each.parcels[0].signature)
        ]

    def carry_out(self) -> None:
        """The markbook's own journal comes last, so that after a failure she can still be found."""
        book = self.book
        revised = {id: self._revised_result(each) for id, each in book.contents.known.items()}
        touched = {id for id, each in book.contents.known.items() if revised[id] is not each}
        for file in released.files_of(book.store, book.journal.id):
            released.take_out_of(file, touched)
        _erase_copies(book, self.results)
        if live := book.live:
            for id, pupil in [*live.roster.pupils.items(), *live.roster.removed.items()]:
                if id in self.ids:
                    live.delete_pupil(id)
                elif (name := self._unsigned(pupil.name, id, self._is_hers)) not in (pupil.name, ""):
                    live.forget_names(id, name)  # two had signed in as one
        if book.contents.class_list and self._unsure:  # or her namesake would get it, as the only one left
            book.journal.add(Placed(tuple(id for each in self._unsure for id in each.ids), ()))
        book.journal.rewrite(lambda entry: self._revised(entry, revised))

    def _is_hers(self, signature: str) -> bool:
        """Going by the name alone, which must fit nobody else."""
        key = name_key(signature)
        if key and key == name_key(self.name):
            return key not in self._others_keys
        return self._may_be_hers(signature) and not self._others.fitting(signature)

    def _may_be_hers(self, signature: str) -> bool:
        return name_key(signature) in self._aliases or is_short_for(signature, self.name)

    def _unsigned(self, signature: str, id: str, is_hers: Callable[[str], bool]) -> str:
        if id in self._partners and set(name_words(signature)) & set(
            name_words(" ".join([self.name, *self._aliases]))
        ):
            return " and ".join(self._partners[id])[:MAX_NAME]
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
        is_hers = self._may_be_hers if entry.id in self._entries else self._is_hers
        return replace(entry, name=self._unsigned(entry.name, result.id, is_hers))

    def _revised(self, entry: Entry, results: dict[str, Received | None]) -> Entry | None:
        def others(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(
                each for each in names if name_key(each) != name_key(self.name) and not self._is_hers(each)
            )

        match entry:
            case Change():
                return replace(
                    entry, adds=tuple(filter(None, (results.get(each.id, each) for each in entry.adds)))
                )
            case Listed():
                return replace(entry, names=others(entry.names))
            case Placed() if not self.ids.issuperset(entry.results):
                return replace(entry, pupils=others(entry.pupils))
            case Placed() | Marked() if not self.ids.isdisjoint(entry.results):
                return None
        return entry


def class_question(book: "Markbook") -> str:
    live = " and its live class" * bool(book.live)
    names = counted(len(names_held(book)), "name")
    return f"Delete {book.name}{live} for good, with {names} and all the work and marks? {_FINAL}"


def erase_class(book: "Markbook") -> None:
    for file in released.files_of(book.store, book.journal.id):
        delete_file(file)
    _erase_copies(book, book.contents.known.values())
    if live := book.live:
        live.delete()
    book.journal.erase()


def _erase_copies(book: "Markbook", results: Iterable[Received]) -> None:
    """Of hand-ins that were pasted into another class and taken out again, or done in this very folder."""
    hand_ins = {each.id: each for each in results if isinstance(each, HandIn)}
    for journal in book.store.journals(TOPIC, KINDS):
        contents = Contents(journal.entries)
        strays = {id for id in hand_ins if id in contents.known and id not in contents}
        if strays and journal is not book.journal:
            journal.rewrite(partial(_without, strays))
    for lesson in {each.lesson for each in hand_ins.values()} & {*book.plans, PRACTICE.id}:
        _erase_notebook_work(
            book.store, lesson, [each.work for each in hand_ins.values() if each.lesson == lesson]
        )


def _without(ids: set[str], entry: Entry) -> Entry | None:
    if isinstance(entry, Change):
        return replace(entry, adds=tuple(each for each in entry.adds if each.id not in ids))
    return None if isinstance(entry, Placed | Marked) and ids.issuperset(entry.results) else entry


def _erase_notebook_work(store: Store, lesson: str, works: list[Work]) -> None:
    def is_among_them(kept: Work) -> bool:
        return any(kept.name == work.name and not kept.ids.isdisjoint(work.ids) for work in works)

    topic = f"lesson-{lesson}"
    for file in [*store.released_files(f"{topic}.json"), *store.released_files(f"{topic}-earlier-*.json")]:
        kept = None
        with suppress(SaveError):
            kept = hand_in.from_json(read_text(file, hand_in.MAX_FILE_BYTES, SaveError), file.name)
        if kept and is_among_them(kept):
            delete_file(file)
    for journal in store.journals(topic, LessonEntry):
        if is_among_them(Work(lesson, tuple(journal.entries))):
            journal.erase()


def _held_as(book: "Markbook", name: str) -> str:
    held = names_held(book)
    for each in [name] if name in held else held:
        if name_key(each) == name_key(name):
            return each
    raise Refusal(f"There is nobody called {quoted(name)} in this markbook.{suggestion(name, held)}")


def _in_no_row(book: "Markbook") -> list[Received]:
    """Typed groups, whatever is taken out, and work on lessons that are not known."""
    shown = {id for parcel in book.roll.parcels for id in parcel.ids}
    return [each for each in book.contents.known.values() if each.id not in shown]


def _signature(result: Received) -> str:
    return result.name if isinstance(result, GroupCount) else result.work.name


def _grew_into(result: Received, works: list[Work]) -> bool:
    return isinstance(result, HandIn) and any(
        work.lesson == result.lesson and same_pupil(result.work, work) for work in works
    )
