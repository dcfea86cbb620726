"""What a table's columns hold. A heading counts only if every word of it is understood."""

import re
from collections.abc import Sequence

from muppetnb.lessons.plan import LessonPlan
from muppetnb.work.names import folded

ID_HEADING = "Markbook id"
"""In a markbook's own download, so that its rows are known again whatever they are called."""

_WORDS = {  # in this order, for "not worked" and "total successes"
    "failures": "failures failure fails failed unsuccessful misses missed losses lost not no other",
    "successes": "successes success successful hits hit wins won worked",
    "tries": "tries trials goes attempts total",
    "name": "group groups name names surname who team pupil student pair table class",
}
_FILLERS = "a all count did how in into it many number of our that the times which"
_ASIDES = r"\([^%]*?\)|\[[^%]*?\]|\bno\.|\bno(?= of)|^no$"
_BOTH_AT_ONCE = r"scores?|results?|successes ?(?:/|out of) ?tries"


def from_headings(headings: Sequence[str], plan: LessonPlan) -> list[str]:
    """A heading may be one of the lesson's own outcomes, such as "back 4"."""
    measure, outcomes = plan.measure, {folded(outcome): outcome for outcome in plan.board.outcomes}
    texts = [folded(heading) for heading in headings]
    named = {outcomes[text] for text in texts if text in outcomes}
    hits = set(measure.hits or [measure.hit])
    misses = set(measure.among or outcomes.values()) - hits
    roles = ["ignore" if text in outcomes else role_of(text, plan) for text in texts]
    by_outcomes = misses <= named and "failures" not in roles
    for place, text in enumerate(texts):
        if outcomes.get(text) in hits and hits <= named:
            roles[place] = "successes"
        elif by_outcomes and outcomes.get(text) in misses:
            roles[place] = "failures"
        elif roles[place] == "tries" and measure.among and named - set(measure.among):
            roles[place] = "ignore"  # such a total counts goes that are no tries
        elif "successes" not in roles and not hits <= named and re.fullmatch(_BOTH_AT_ONCE, text):
            roles[place] = "successes"
    return roles


def further_hits(headings: Sequence[str], plan: LessonPlan) -> int:
    """Where several outcomes are successes and each has its column, those beyond the first."""
    hits = {folded(hit) for hit in plan.measure.hits}
    return len(hits) - 1 if hits and hits <= set(map(folded, headings)) else 0


def role_of(heading: str, plan: LessonPlan) -> str:
    words, hit, goes = _words(heading), _words(plan.measure.hit), f"{plan.board.noun}s"
    hit = hit or {plan.measure.hit}  # one that is all in brackets has no words, and would fit any heading
    roles = [role for role, names in _WORDS.items() if (words - hit) & set(names.split())]
    known = _words(" ".join([*_WORDS.values(), _FILLERS, plan.measure.name, goes])) | hit
    if roles == ["name"] and not hit <= words:
        return "name"
    if not words <= known:
        return "ignore"
    if hit <= words and "failures" not in roles:
        return "successes"
    return roles[0] if roles else "tries" if words - set(_FILLERS.split()) == {goes} else "ignore"


def _words(heading: str) -> set[str]:
    return set(re.findall(r"\w+|[%÷/]", re.sub(_ASIDES, "", folded(heading)).replace("n't", " not")))
