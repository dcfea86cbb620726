"""The rows of a table, and which of them are no group's: totals, averages and forms sent twice."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean

from muppetnb.chance.proportion import Proportion
from muppetnb.text import quoted

_TOTAL = (
    r"\b(?:(?:sub-?)?totals?|sum|overall|altogether|combined|pooled|every(?:one|body)|whole class)\b"
    r"|^(?:all|class|all (?:the )?(?:groups|pupils|students|pairs|teams|tables|together))\W*$"
)
_AVERAGE = r"(?:averages?|avg|mean|median)"
_JUST_AN_AVERAGE = rf"(?:class |group |overall |\w*\d\w* )?{_AVERAGE}(?: (?:per|of|for) .*| \w*\d\w*)?\W*"
_SUMMARY = rf"{_TOTAL}|\b(?:{_AVERAGE}|minimum|maximum|highest|lowest)\b"


@dataclass
class TableLine:
    """It has a `score` if it can be counted, and a `remark` if it is not plainly a group's."""

    number: int
    cells: list[str]
    name: str = ""
    score: Proportion | None = None
    ticked: bool = False
    remark: str = ""
    in_doubt: bool = False
    """Somebody has to say whether it counts."""
    known_as: str = ""
    """Its id, in a markbook's own download."""

    def leave_out(self, reason: str) -> None:
        self.ticked, self.in_doubt, self.remark = False, False, reason

    def query(self, question: str) -> None:
        self.ticked, self.in_doubt, self.remark = False, True, question

    def __str__(self) -> str:
        return f"Row {self.number} ({quoted(' | '.join(filter(None, self.cells)))})"


def untick_summaries(lines: Sequence[TableLine]) -> None:
    """A total or an average is certain only if its name and its figures both say so."""
    lines = [line for line in lines if line.score or line.in_doubt]
    labels = [(line.name or next(filter(None, line.cells))).lower() for line in lines]
    summary = _SUMMARY + r"|^(?:min|max)$" * ({"min", "max"} <= set(labels))  # alone, each is a pupil
    worded = [
        bool(re.search(summary, label)) and not line.known_as
        for line, label in zip(lines, labels, strict=True)
    ]
    scores = [None if is_worded else line.score for line, is_worded in zip(lines, worded, strict=True)]
    for place, (line, label) in enumerate(zip(lines, labels, strict=True)):
        above, below = scores[:place][::-1], scores[place + 1 :]
        runs = [_block(above), above, above + below, _block(below) if worded[place] else []]
        is_sum = any(_is_sum(line, run, least=2 - worded[place]) for run in runs)
        hits = [score.hits for score in above + below if score]
        is_middling = hits and (not line.score or min(hits) <= line.score.hits <= max(hits))
        stands_out = not line.name and all(other.name for other in lines if other is not line)
        if line.known_as:
            continue
        if is_sum and (re.search(_TOTAL, label) or stands_out):
            line.leave_out("It is a total.")
        elif is_middling and re.fullmatch(_JUST_AN_AVERAGE, label):
            line.leave_out("It is an average.")
        elif line.score and worded[place]:
            line.query(
                "It is named like a total or an average, but the figures don't bear that out. Is it a group?"
            )
        elif is_sum:
            line.query("It is the sum of other rows. Is it a group?")
        elif stands_out and line.score and len(hits) > 1 and abs(line.score.hits - fmean(hits)) <= 0.5:
            line.query("It alone has no name, and it is the average of the others. Is it a group?")
        else:
            continue
        scores[place] = None


def untick_repeats(lines: Sequence[TableLine], from_a_form: bool) -> None:
    """Two rows with one name are two groups, unless they look like one that was sent again."""
    earlier: dict[str, list[TableLine]] = {}
    for line in [line for line in lines if line.ticked and (line.known_as or line.name)]:
        namesakes = earlier.setdefault(line.known_as or line.name.casefold(), [])
        twin = next((other for other in namesakes if other.score == line.score), None)
        if twin and (from_a_form or line.known_as):
            line.leave_out(f"It is row {twin.number}, sent again.")
        elif twin or (namesakes and (from_a_form or line.known_as)):
            line.query(f"Is it row {(twin or namesakes[-1]).number} again, or another group?")
        namesakes.append(line)


def _block(scores: Iterable[Proportion | None]) -> list[Proportion | None]:
    """As far as the next row that is no group."""
    return list(takewhile(bool, scores))


def _is_sum(line: TableLine, run: Iterable[Proportion | None], least: int) -> bool:
    scores = [score for score in run if score and score.tries]
    return len(scores) >= least and tuple(map(sum, zip(*scores, strict=True))) == line.score
