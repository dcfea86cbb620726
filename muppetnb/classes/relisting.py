"""Who on a new class list is who on the old."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from muppetnb.classes import roster
from muppetnb.classes.class_list import ListedPupil
from muppetnb.classes.pupils import ClassRegister
from muppetnb.classes.roster import Member
from muppetnb.storage import Entry
from muppetnb.work.names import (
    NameIndex,
    UniqueNames,
    may_become,
    name_key,
    name_words,
    share_a_name,
    unnumbered,
)

_IDS = "school_id", "sis_id"
_PLACE = re.compile(r"\d\d?")
"""So short an id is a place in the register, where the next pupil may well have the same surname."""


def same_pupils(class_list: Sequence[ListedPupil], register: ClassRegister) -> list[Member | None]:
    """For each on a new list, her record if she has one: by school id, else by email, else by name."""
    placed = {each.id for each in [*register.pupils, *register.removed]}
    once, removed = register.roster.ever_listed, register.roster.removed
    known = [*register.roster.pupils.values(), *(each for each in removed.values() if each.id in once)]
    left = [each for each in known if each.id in placed or not each.has_joined]
    listed = register.roster.class_list
    left.sort(key=lambda each: (each not in listed, each.id not in placed))  # a leaver's id may be in use
    goes_by_ids = not _is_renumbered(class_list, listed)
    index = NameIndex(each.name for each in class_list)
    fitting = {each.id: index.sure(each.typed_name) for each in left if each.id in placed}
    fits = Counter(fitting.values())
    new_emails = Counter(each.email.casefold() for each in class_list)
    old_emails = Counter(each.details.get("email", "").casefold() for each in left)

    def ids_differ(new: ListedPupil, old: Member) -> bool:
        return goes_by_ids and bool(new.school_id and old.details.get("school_id"))

    def by_id(new: ListedPupil, old: Member) -> bool:
        """Where there is a sign that the id may have been passed on, the name must be like hers too."""
        if not (goes_by_ids and _share_an_id(new, old)):
            return False
        is_place = all(map(_PLACE.fullmatch, [new.school_id, old.details.get("school_id", "")]))
        emails = {new.email.casefold(), old.details.get("email", "").casefold()} - {""}
        is_sure = old in listed and not is_place and len(emails) < 2
        return is_sure or any((_is_nearly if is_place else _is_like)(new.name, e) for e in old.all_names)

    def by_email(new: ListedPupil, old: Member) -> bool:
        """Not by one that twins have from a parent."""
        is_own = (email := new.email.casefold()) and new_emails[email] == old_emails[email] == 1
        return bool(is_own) and email == old.details.get("email", "").casefold()

    def by_name(new: ListedPupil, old: Member) -> bool:
        is_alike = _plain_key(new.name) == _plain_key(old.typed_name)
        return is_alike and (old.has_borrowed_id or not ids_differ(new, old))

    def by_name_and_number(new: ListedPupil, old: Member) -> bool:
        return old in listed and name_key(new.name) == name_key(old.typed_name) and by_name(new, old)

    def by_part_of_a_name(new: ListedPupil, old: Member) -> bool:
        return fitting.get(old.id) == new.name and fits[new.name] == 1 and not ids_differ(new, old)

    def by_spelling(new: ListedPupil, old: Member) -> bool:
        """One has gone from the list and one has come, and nobody else is as like either."""
        if old not in listed or ids_differ(new, old) or not _is_respelt(old.typed_name, new.name):
            return False
        gone = [each for each in left if each in listed and _is_respelt(each.typed_name, new.name)]
        come = [each for each, has in zip(class_list, found, strict=True) if not has]
        return len(gone) == sum(_is_respelt(old.typed_name, each.name) for each in come) == 1

    found: list[Member | None] = [None] * len(class_list)
    rule: Callable[[ListedPupil, Member], bool]
    for rule in (by_id, by_email, by_name_and_number, by_name, by_part_of_a_name, by_spelling):
        for place, new in enumerate(class_list):
            if not found[place] and (old := next((old for old in left if rule(new, old)), None)):
                found[place] = old
                left.remove(old)
    unlisted = _removed_unlisted(register.roster)
    return [old or unlisted.pop(name_key(new.name), None) for new, old in zip(class_list, found, strict=True)]


def _removed_unlisted(now: roster.Roster) -> dict[str, Member]:
    """By name. They come last, and only by a whole name, since one may have been a joke or a second account.

    Release 0.2, whose changes have no act, removed only an account and never the pupil of that name.
    """
    changes = (each for act in now.acts.values() for each in act)
    ids = {each.pupil for each in changes if isinstance(each, roster.Removed) and each.act} - now.ever_listed
    return {name_key(each.typed_name): each for each in now.removed.values() if each.id in ids}


def with_numbers_kept(
    class_list: Sequence[ListedPupil], members: Sequence[Member | None]
) -> list[ListedPupil]:
    """A namesake keeps her number wherever she now stands, since papers and hand-ins have it."""
    kept = {
        place: old.typed_name
        for place, (new, old) in enumerate(zip(class_list, members, strict=True))
        if old and _plain_key(new.name) == _plain_key(old.typed_name)
        if (new.name, old.typed_name) != (unnumbered(new.name), unnumbered(old.typed_name))
    }
    names = UniqueNames(kept.values())
    return [
        each._replace(name=kept.get(place) or names.unique(unnumbered(each.name) if kept else each.name))
        for place, each in enumerate(class_list)
    ]


def details_of(new: ListedPupil, old: Member | None) -> dict[str, str]:
    """What the list doesn't say stays as it was, and so does an id that a spreadsheet has only shortened."""
    known = old.details if old else {}
    said = {key: value for key, value in new._asdict().items() if value and key != "name"}
    shortened = {key for key in _IDS if known.get(key, "").lstrip("0") == said.get(key)}
    return known | {key: value for key, value in said.items() if key not in shortened}


def codes_kept(class_list: Sequence[ListedPupil], ids: Sequence[str], register: ClassRegister) -> list[Entry]:
    """A pupil who was known only by her signature keeps her code when a list gives her a record."""
    listed_as = {each.name: id for each, id in zip(class_list, ids, strict=True)}
    index, codes = NameIndex(listed_as), register.roster.codes
    names = {
        each.id: index.sure(each.name) for each in register.pupils if not each.record and each.id in codes
    }
    fits = Counter(names.values())
    return [
        roster.CodeGiven(listed_as[name], codes[id]) for id, name in names.items() if name and fits[name] == 1
    ]


def _share_an_id(new: ListedPupil, old: Member) -> bool:
    """Whatever zeros a spreadsheet has dropped. One system's id may be another's SIS id."""
    hers, known = (
        {each.get(key, "").casefold().lstrip("0") for key in _IDS} - {""}
        for each in (new._asdict(), old.details)
    )
    if new.sis_id and old.details.get("sis_id"):  # both have both, which must not be crossed
        return any(getattr(new, key).casefold() == old.details.get(key, "").casefold() for key in _IDS)
    return not hers.isdisjoint(known)


def _is_renumbered(class_list: Sequence[ListedPupil], listed: Sequence[Member]) -> bool:
    """Are its ids another system's, or places in the register that have shifted?

    So they are if several pupils have new ones, or if one has another's, or hers has gone to another.
    """
    numbered = [each for each in listed if each.details.get("school_id") and not each.has_borrowed_id]
    moved = 0
    for new in (each for each in class_list if each.school_id):
        named = [old for old in numbered if _plain_key(old.typed_name) == _plain_key(new.name)]
        if named and not any(_share_an_id(new, old) for old in named):
            takers = [each.name for each in class_list if any(_share_an_id(each, old) for old in named)]
            if any(_share_an_id(new, old) for old in numbered) or not all(
                share_a_name(_plain_key(each), _plain_key(new.name)) for each in takers
            ):
                return True
            moved += not takers
    return moved > 1


def _plain_key(name: str) -> str:
    return name_key(unnumbered(name))


def _is_nearly(one: str, other: str) -> bool:
    is_part = share_a_name(_plain_key(one), _plain_key(other))
    return is_part or may_become(one, other) or may_become(other, one)


def _is_like(one: str, other: str) -> bool:
    return _is_nearly(one, other) or not set(_plain_key(one).split()).isdisjoint(_plain_key(other).split())


def _is_respelt(old: str, new: str) -> bool:
    """Some word must be just the same, since Amy may have made way for May."""
    is_close = may_become(old, new) or may_become(new, old)
    return is_close and not set(name_words(old)).isdisjoint(name_words(new))
