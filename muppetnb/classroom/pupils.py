"""Which hand-ins are one pupil's work.

Nothing in a hand-in says who made it, since whatever said so would be copied with it. What tells is how two
hand-ins parted. Work that grew in one place is one pupil's, whatever it is signed. Work that grew two ways
with no code between was in a folder that was copied. After a code, the name decides.
"""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import takewhile

from muppetnb.classroom import format_1
from muppetnb.classroom.entries import LessonEntry, Resumed, Signed
from muppetnb.classroom.work import Work


def by_pupil(hand_ins: Iterable[Work]) -> list[list[Work]]:
    """The hand-ins of one lesson, in a list for each pupil. The order in which they come makes no difference.

    `Work.merged` gives a pupil's whole work. Two pupils' work may share entries.
    """
    pupils: list[list[Work]] = []
    for work in sorted(hand_ins, key=_fullest_first):
        kin = [own for own in pupils if not work.ids.isdisjoint(own[0].ids) or work.ids == own[0].ids]
        in_place = (own for own in kin if any(_grew_in_place(work, later) for later in own))
        by_code = (own for own in kin if all(same_pupil(work, other) for other in _furthest(own)))
        if own := next(in_place, None) or next(by_code, None):
            own.append(work)
        else:
            pupils.append([work])
    for pair in list(pupils):
        if len(partners := [own for own in pupils if _is_partner_in(own[0], pair)]) > 1:
            partners[0].extend(pair)
            pupils.remove(pair)
    return pupils


def same_pupil(one: Work, other: Work) -> bool:
    if one.ids.isdisjoint(other.ids):
        return one.ids == other.ids
    earlier, later = sorted([one, other], key=_fullest_first, reverse=True)
    left, right = _beyond(earlier, later), _beyond(later, earlier)
    if any(map(format_1.is_converted, left + right)):  # that format doesn't say where a code was used
        grew = all(map(format_1.is_converted, left)) and format_1.grew_into(earlier, later)
        return _may_become(earlier.name, later.name) if grew else _signed_alike(one, other)
    if not left:
        before_the_code = takewhile(lambda entry: not isinstance(entry, Resumed), right)
        names = [earlier.name, *(entry.name for entry in before_the_code if isinstance(entry, Signed))]
        return _may_become(names[-1], later.name)
    codes = isinstance(left[0], Resumed) + isinstance(right[0], Resumed)
    if not (one.name or other.name):
        return codes == 1  # a code that two went on from, unsigned, was more likely shared than used twice
    kept_name, new_name = (later, earlier) if _signs(left) else (earlier, later)
    corrected = (
        _signs(left) != _signs(right) and kept_name.name and _may_become(kept_name.name, new_name.name)
    )
    return codes > 0 and bool(_signed_alike(one, other) or corrected)


def _fullest_first(work: Work) -> tuple[int, int, list[str]]:
    revision = max((entry.at for entry in work.entries if format_1.is_converted(entry)), default=0)
    return -revision, -len(work.ids), sorted(work.ids)


def _beyond(work: Work, other: Work) -> list[LessonEntry]:
    extra = work.ids - other.ids
    return [entry for entry in work.entries if entry.id in extra]


def _grew_in_place(earlier: Work, later: Work) -> bool:
    return earlier.ids <= later.ids and not any(isinstance(each, Resumed) for each in _beyond(later, earlier))


def _furthest(works: list[Work]) -> list[Work]:
    return [work for work in works if not any(work.ids < other.ids for other in works)]


def _is_partner_in(work: Work, pair: list[Work]) -> bool:
    """Did "Ann" go on from all the work of "Ann and Bo"?"""
    named = set() < set(_words(work.name)) < set(_words(pair[0].name))
    return named and all(each.ids < work.ids for each in pair)


def _signs(entries: list[LessonEntry]) -> bool:
    return any(isinstance(entry, Signed) for entry in entries)


def _signed_alike(one: Work, other: Work) -> bool:
    return bool(one.name) and _words(one.name) == _words(other.name)


def _may_become(name: str, later: str) -> bool:
    """Is the later name the same one, perhaps spelt better or made longer?

    >>> _may_become("Sma", "Sam T"), _may_become("Anne", "Ann Lee"), _may_become("Table 1", "Table 2")
    (True, True, False)
    """
    old, new = _words(name), _words(later)
    return len(old) <= len(new) and all(map(_respelt, old, new))


def _respelt(word: str, later: str) -> bool:
    close = sorted(word) == sorted(later) or SequenceMatcher(None, word, later).ratio() >= 0.75
    return word == later or (close and word.isalpha())


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.casefold())
    letters = (each for each in plain if not unicodedata.combining(each))
    return "".join(" " if unicodedata.category(each)[0] == "P" else each for each in letters).split()
