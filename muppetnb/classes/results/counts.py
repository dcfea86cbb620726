"""One group's name and counts, from cells of text."""

import re
import unicodedata
from collections.abc import Sequence

from muppetnb.chance.proportion import Proportion
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, NC_, cached_by_language, tr, trc, trn
from muppetnb.text import quoted
from muppetnb.work.entries import MAX_COUNT, MAX_NAME
from muppetnb.work.names import folded

OUT_OF = NC_("what teachers type between two counts, with commas between", "out of, of, in")
_THOUSANDS = r"[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*"
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_WHOLE = r"\+?(\d+)(?:[.,]0*)?"


@cached_by_language()
def any_of(words: str) -> str:
    """A pattern for folded text: any of a message's words, in English or in the page's language."""
    both = [*ENGLISH.translated(words, {}).split(","), *tr(words).split(",")]
    return "|".join(dict.fromkeys(re.escape(folded(each)) for each in both if each.strip()))


def groups_text(count: int) -> str:
    return trn("{n:,} group", "{n:,} groups", count)


def score_text(score: Proportion) -> str:
    return tr("{hits:,} in {tries:,}", hits=score.hits, tries=score.tries)


def is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,'’\s]*%?", cell)) or is_score(cell)


def is_score(cell: str) -> bool:
    """Successes and tries in one, such as 8/20."""
    return bool(_as_score(cell))


def count_figures(cells: Sequence[str]) -> int:
    """How many numbers the cells hold. A score holds two."""
    return sum(is_figure(cell) + is_score(cell) for cell in cells)


def read_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", typed).split()))
    if len(name) > MAX_NAME:
        raise Refusal(tr("A name can have {most} letters at most.", most=MAX_NAME))
    return name


def read_mark(typed: float | str | None) -> int | float | None:
    """
    >>> read_mark("2,5"), read_mark(3), read_mark(" ")
    (2.5, 3, None)
    """
    if not (text := "" if typed is None else str(typed).strip().replace(",", ".")):
        return None
    if not re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{0,2})?", text):
        raise Refusal(tr("A mark is a number, such as 2 or 1.5, not {typed}.", typed=quoted(typed)))
    return int(mark) if (mark := float(text)).is_integer() else mark


def read_score(successes: Sequence[str], failures: Sequence[str], tries: Sequence[str]) -> Proportion:
    """Several cells of successes, or of failures, are added up. Every way of knowing the tries must agree.

    >>> read_score(["8"], ["4", "8"], []) == read_score(["8.000"], [], ["20"]) == (8, 20)
    True
    """
    if len(successes) == 1 and (both := _as_score(successes[0])):
        hits, out_of = both.groups()
        successes, tries = [hits], [out_of, *filter(None, tries)]
    if len(failures) > 1 and any(failures):  # a column for each outcome, where none is often left blank
        successes, failures = ([cell or "0" for cell in each] for each in (successes, failures))
    cells = {
        trc("goes", "successes"): successes,
        trc("goes", "failures"): failures,
        trc("goes", "tries"): tries if failures or tries else [""],
    }
    scores, faults = set(), []
    for thousands in (False, True):  # within one row, 8.000 and 20.000 are written the same way
        try:
            numbers = [[_count(cell, what, thousands) for cell in each] for what, each in cells.items()]
            scores.add(_score(*numbers))
        except Refusal as fault:
            faults.append(fault)
    if len(scores) > 1:
        small, big = (tr("{hits} in {tries}", hits=hits, tries=tries) for hits, tries in sorted(scores))
        message = N_("This could be {small}, or {big}. Write the numbers with no point or comma.")
        raise Refusal(tr(message, small=small, big=big))
    if not scores:
        raise faults[-1]
    return scores.pop()


def _as_score(cell: str) -> re.Match[str] | None:
    pattern = rf"(\d[\d., ]*?) ?(?:/|{any_of(OUT_OF)}) ?(\d[\d., ]*)"
    return re.fullmatch(pattern, _plain(cell)) if len(cell) < 40 else None


def _count(cell: str, what: str, thousands: bool) -> int:
    text = _plain(cell)
    if not text:
        raise Refusal(tr("The number of {what} is missing.", what=what))
    if len(text) < 40:
        if thousands and re.fullmatch(_THOUSANDS, text):
            return int(re.sub(r"\D", "", text))
        if found := re.fullmatch(_WHOLE, text):
            return int(found[1])
    fault = tr("The {what} must be a whole number from 0 up, not {cell}.", what=what, cell=quoted(cell))
    if re.match(r"\d{4}-\d\d-", text):
        fault += " " + tr("A spreadsheet may have turned a score into a date.")
    raise Refusal(fault)


def _score(successes: list[int], failures: list[int], totals: list[int]) -> Proportion:
    hits = sum(successes)
    tries, *others = {*totals, *([hits + sum(failures)] if failures else [])}
    if others:
        raise Refusal(tr("The successes, failures and tries don't add up."))
    if hits > tries:
        raise Refusal(
            trn(
                "There can't be {hits:,} successes in {n:,} try.",
                "There can't be {hits:,} successes in {n:,} tries.",
                tries,
                hits=hits,
            )
        )
    if tries > MAX_COUNT:
        raise Refusal(tr("There can be {most:,} tries at most.", most=MAX_COUNT))
    return Proportion(hits, tries)


def _plain(cell: str) -> str:
    """The ' in front is a spreadsheet's way of keeping 8/20 from becoming a date."""
    return " ".join(cell.lower().split()).removeprefix("'")
