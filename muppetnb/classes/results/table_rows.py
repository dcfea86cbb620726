"""The rows of a table, and which of them are no group's: totals, averages and forms sent twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.results.counts import is_figure, is_score
from muppetnb.text import quoted

_TOTAL = (
    r"\b(?:(?:sub-?)?totals?|sum|overall|altogether|combined|pooled|every(?:one|body)|whole class)\b"
    r"|^(?:all|class|all (?:the )?(?:groups|pupils|students|pairs|teams|tables|together))\W*$"
)
_AVERAGE = r"(?:class |group )?(?:average|avg|mean)\W*"
_NO_GROUP = (
    rf"{_TOTAL}|\b(?:averages?|avg|ave?|mean|median|minimum|maximum|highest|lowest|expected|theory|example"
    r"|mittel\w*|durchschnitt|moyenne|media|promedio)\b"
)


@dataclass
class TableRow:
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

    @property
    def figures(self) -> int:
        return sum(is_figure(cell) + is_score(cell) for cell in self.cells)

    def leave_out(self, reason: str) -> None:
        self.ticked, self.in_doubt, self.remark = False, False, reason

    def query(self, question: str) -> None:
        self.ticked, self.in_doubt, self.remark = False, True, question

    def __str__(self) -> str:
        return f"Row {self.number} ({quoted(' | '.join(filter(None, self.cells)))})"


def untick_summaries(table: Sequence[TableRow]) -> None:
    """A total or an average is left out only if its name and its figures both say so. Either is a query."""
    rows = [row for row in table if (row.score or row.in_doubt) and not row.known_as]
    labels = [(row.name or next(filter(None, row.cells))).lower() for row in rows]
    no_group = _NO_GROUP + r"|^(?:min|max)$" * ({"min", "max"} <= set(labels))  # alone, each is a pupil
    worded = [bool(re.search(no_group, label)) for label in labels]
    scores = [None if is_worded else row.score for row, is_worded in zip(rows, worded, strict=True)]
    for place, (row, label) in enumerate(zip(rows, labels, strict=True)):
        above, below = scores[:place][::-1], scores[place + 1 :]
        others = [score for score in above + below if score]
        runs = [takewhile(bool, above), above, others, takewhile(bool, below if worded[place] else [])]
        is_sum = any(
            _is_sum(row, [each for each in run if each and each.tries], worded[place]) for run in runs
        )
        is_middling = others and (not row.score or min(others).hits <= row.score.hits <= max(others).hits)
        alone_nameless = not row.name and all(other.name for other in rows if other is not row)
        ends_a_list_of_names = row is rows[-1] and re.fullmatch(r"\D{2,}", row.name)
        if is_sum and (re.search(_TOTAL, label) or alone_nameless):
            row.leave_out("It is a total.")
        elif is_middling and re.fullmatch(_AVERAGE, label):
            row.leave_out("It is an average.")
        elif row.score and worded[place]:
            row.query("It is named like a total, an average or an example. Is it a group?")
        elif is_sum:
            row.query("It is the sum of other rows. Is it a group?")
        elif (alone_nameless or ends_a_list_of_names) and _is_mean(row, others):
            row.query("It is the average of the others. Is it a group?")
        else:
            continue
        scores[place] = None


def untick_repeats(table: Sequence[TableRow], from_a_form: bool) -> None:
    """Two rows with one name are two groups, unless they look like one that was sent again."""
    earlier: dict[str, list[TableRow]] = {}
    for row in [row for row in table if row.ticked and (row.known_as or row.name)]:
        namesakes = earlier.setdefault(row.known_as or row.name.casefold(), [])
        twin = next((other for other in namesakes if other.score == row.score), None)
        if twin and (from_a_form or row.known_as):
            row.leave_out(f"It is row {twin.number}, sent again.")
        elif twin or (namesakes and (from_a_form or row.known_as)):
            row.query(f"Is it row {(twin or namesakes[-1]).number} again, or another group?")
        namesakes.append(row)


def _is_sum(row: TableRow, scores: Sequence[Proportion], worded: bool) -> bool:
    return len(scores) > (not worded) and tuple(map(sum, zip(*scores, strict=True))) == row.score


def _is_mean(row: TableRow, scores: Sequence[Proportion]) -> bool:
    """Where all had as many tries, one group in six is near the mean by luck: a named one must be exact."""
    if not row.score or len(set(scores)) < 2:
        return False
    slack = 0 if row.name and len({score.tries for score in scores}) == 1 else 0.5
    return all(abs(own - fmean(rest)) <= slack for own, *rest in zip(row.score, *scores, strict=True))
