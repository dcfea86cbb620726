"""What a table's columns hold. A heading counts only if every word of it is understood."""

import re
from collections.abc import Sequence

from muppetnb.classes.results.counts import any_of
from muppetnb.language import ENGLISH, NC_, cached_by_language, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.work.names import folded

ID_HEADING = "Markbook id"
"""In a markbook's own download, so that its rows are known again whatever they are called."""

_WORDS = {  # in this order, for "not worked" and "total successes"
    "failures": NC_(
        "words of a heading",
        "failures failure fails failed unsuccessful misses missed losses lost not no other",
    ),
    "successes": NC_("words of a heading", "successes success successful hits hit wins won worked"),
    "tries": NC_("words of a heading", "tries trials goes attempts total"),
    "name": NC_(
        "words of a heading", "group groups name names surname who team pupil student pair table class"
    ),
}
_FILLERS = NC_("words of a heading", "a all count did how in into it many number of our that the times which")
_ASIDES = r"\([^%]*?\)|\[[^%]*?\]|\bno\.|\bno(?= of| de\b)|^no$"
_BOTH_AT_ONCE = NC_("what teachers type, with commas between", "score, scores, result, results")


def from_headings(headings: Sequence[str], plan: LessonPlan) -> list[str]:
    """A heading may be one of the lesson's own outcomes, such as "back 4"."""
    measure, outcomes = plan.measure, _outcomes(plan)
    texts = [folded(heading) for heading in headings]
    named = {outcomes[text] for text in texts if text in outcomes}
    hits = set(measure.hits or [measure.hit])
    misses = set(measure.among or outcomes.values()) - hits
    roles = ["ignore" if text in outcomes else role_of(text, plan) for text in texts]
    both_at_once = rf"{any_of(_BOTH_AT_ONCE)}|successes ?(?:/|out of) ?tries"
    by_outcomes = misses <= named and "failures" not in roles
    for place, text in enumerate(texts):
        if outcomes.get(text) in hits and hits <= named:
            roles[place] = "successes"
        elif by_outcomes and outcomes.get(text) in misses:
            roles[place] = "failures"
        elif roles[place] == "tries" and measure.among and named - set(measure.among):
            roles[place] = "ignore"  # such a total counts goes that are no tries
        elif "successes" not in roles and not hits <= named and re.fullmatch(both_at_once, text):
            roles[place] = "successes"
    return roles


def further_hits(headings: Sequence[str], plan: LessonPlan) -> int:
    """Where several outcomes are successes and each has its column, those beyond the first."""
    hits, outcomes = set(plan.measure.hits), _outcomes(plan)
    return len(hits) - 1 if hits and hits <= {outcomes.get(folded(each)) for each in headings} else 0


def role_of(heading: str, plan: LessonPlan) -> str:
    words, goes = _words(heading), _words(plan.board.nouns["nouns"])
    hit = _words(plan.measure.hit) or {plan.measure.hit}  # one all in brackets would fit any heading
    if (shown := _words(plan.board.named(plan.measure.hit))) and shown <= words:
        hit = shown
    roles = [role for role, names in _WORDS.items() if (words - hit) & _known(names)]
    known = hit.union(goes, _words(plan.measure.name), *map(_known, [*_WORDS.values(), _FILLERS]))
    if roles == ["name"] and not hit <= words:
        return "name"
    if not words <= known:
        return "ignore"
    if hit <= words and "failures" not in roles:
        return "successes"
    return roles[0] if roles else "tries" if words - _known(_FILLERS) == goes else "ignore"


def _outcomes(plan: LessonPlan) -> dict[str, str]:
    """By their labels, and by the words that the page shows for them."""
    return {folded(name): each for each in plan.board.outcomes for name in (plan.board.named(each), each)}


@cached_by_language()
def _known(words: str) -> set[str]:
    """English is understood on every page, since a markbook's own download is in English."""
    return set(folded(f"{ENGLISH.translated(words, {})} {tr(words)}").split())


def _words(heading: str) -> set[str]:
    return set(re.findall(r"\w+|[%÷/]", re.sub(_ASIDES, "", folded(heading)).replace("n't", " not")))
