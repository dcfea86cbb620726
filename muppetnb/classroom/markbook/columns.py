"""What a table's columns hold, as far as their headings say."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from muppetnb.classroom.lesson_plan import LessonPlan

Role = Literal["name", "successes", "tries", "failures", "ignore"]

ID_HEADING = "Markbook id"
"""In a markbook's own download, so that its rows are known again whatever they are called."""

_WORDS: dict[Role, str] = {  # in this order, for "not worked", "total successes" and "group total"
    "failures": "failures failure fails failed unsuccessful misses missed losses lost not",
    "successes": "successes success successful hits hit wins won worked",
    "tries": "tries trials goes attempts total jumps spins rolls turns games",
    "name": "group groups name names surname team pupil student pair table class",
}
_RATIO = r"[%÷/]|\b(?:rate|share|per|percent\w*|proportion|fraction|relative|chance|probability)\b"
_GUESS = r"\b(?:predict\w*|guess\w*|expected)\b"
_BOTH_AT_ONCE = r"scores?|results?|successes ?(?:/|out of) ?tries"
_WHEN_SENT = r"time ?stamp|(?:start|completion|submission) time|submitted(?: at| on)?"


class Columns(NamedTuple):
    roles: list[Role]
    doubt: str = ""
    """Why these roles can't be used until somebody has chosen."""


def from_headings(headings: Sequence[str], plan: LessonPlan) -> Columns:
    """A heading may be one of the lesson's own outcomes, such as "back 4"."""
    measure, folded = plan.measure, [_folded(heading) for heading in headings]
    outcomes = {_folded(outcome): outcome for outcome in plan.board.outcomes}
    roles = ["ignore" if text in outcomes else _role(text, _folded(measure.hit)) for text in folded]
    if roles.count("successes") + (_folded(measure.hit) in folded) > 1 or roles.count("tries") > 1:
        doubt = "Two columns could be the same thing."
    else:
        doubt = "Two columns could be the failures." * (roles.count("failures") > 1)
    listed = [outcomes.get(text) for text in folded]
    misses = set(measure.among or outcomes.values()) - {measure.hit}
    if measure.hit in listed:
        roles[listed.index(measure.hit)] = "successes"
    if misses <= set(listed) and "failures" not in roles:
        roles = [
            "failures" if outcome in misses else role for outcome, role in zip(listed, roles, strict=True)
        ]
    if measure.among and set(listed) - {None, *measure.among}:  # then a total counts goes that are no tries
        roles = ["ignore" if role == "tries" else role for role in roles]
    if "successes" not in roles:
        roles = [
            "successes" if re.fullmatch(_BOTH_AT_ONCE, text) else role
            for text, role in zip(folded, roles, strict=True)
        ]
    return Columns(roles, doubt)


def without_headings(cells: Sequence[str], scored: bool) -> list[Role]:
    """A name if there is room for one, the successes, and the tries unless it is `scored` like 8/20."""
    roles: list[Role] = ["name", "successes"] if scored else ["name", "successes", "tries"]
    return roles[-len(cells) :] if len(roles) - len(cells) in (0, 1) else []


def is_when_sent(heading: str) -> bool:
    """Forms add such a column to their answers."""
    return bool(re.fullmatch(_WHEN_SENT, _folded(heading)))


def may_name_rows(heading: str) -> bool:
    return not is_when_sent(heading) and not re.search(r"\b(?:date|day|time|lesson)\b", _folded(heading))


def _role(heading: str, hit: str) -> Role:
    main = re.sub(r"\(.*?\)|\[.*?\]", "", heading)
    words = set(re.findall(r"[a-z]+", main))
    known = [role for role, names in _WORDS.items() if words & set(names.split())]
    if known == ["name"] and hit not in words:
        return "name"
    if "%" in heading or re.search(rf"{_RATIO}|{_GUESS}|\d", main):
        return "ignore"
    if hit in words and "failures" not in known:
        return "successes"
    return known[0] if known else "ignore"


def _folded(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading.replace("’", "'").replace("_", " "))
    return " ".join(
        "".join(letter for letter in letters if not unicodedata.combining(letter)).lower().split()
    )
