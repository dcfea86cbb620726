"""A table of groups' results as it was read, and which of its rows are totals, averages or repeats."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean
from typing import ClassVar

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.results.columns import ID_HEADING, from_headings, further_hits, role_of
from muppetnb.classes.results.counts import (
    OUT_OF,
    any_of,
    count_figures,
    groups_text,
    is_figure,
    is_score,
    read_name,
    read_score,
    score_text,
)
from muppetnb.classes.results.table import OPEN_QUOTE, Table, TableRow
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, tr, trn
from muppetnb.lessons.plan import LessonPlan
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.work.entries import MAX_NAME
from muppetnb.work.names import folded

_ABSENT = NC_("what teachers type, with commas between", "absent, abs, abs., away, not here, ill, sick, off")
_WHEN_SENT = NC_(
    "what a form calls its own column, with commas between",
    "timestamp, time stamp, start time, completion time, submission time, submitted, submitted at, submitted "
    "on",
)
_TOTAL = NC_(
    "what teachers type, with commas between",
    "total, totals, subtotal, subtotals, sub-total, sub-totals, sum, overall, altogether, combined, pooled, "
    "everyone, everybody, whole class",
)
_ALL = r"^(?:all|class|all (?:the )?(?:groups|pupils|students|pairs|teams|tables|together))\W*$"
_AVERAGE = NC_("what teachers type, with commas between", "average, avg, mean")
_NO_GROUP = NC_(
    "what teachers type, with commas between",
    "averages, av, ave, median, minimum, maximum, highest, lowest, expected, theory, example",
)
_FOREIGN_AVERAGE = r"mittel\w*|durchschnitt|moyenne|media|promedio"


def _is_undivided(cell: str) -> bool:
    """As "Sam 4 20" is, but no date."""
    return bool(
        re.search(rf"(?:^|[\s,;:])\d{{1,3}}(?:[\s,;/-]+| (?:{any_of(OUT_OF)}) )\d{{1,3}}$", cell[-50:])
    )


def _means_absent(cell: str) -> bool:
    return bool(re.fullmatch(rf".*\babsent\b.*|n/?a|[-–—]+|{any_of(_ABSENT)}", folded(cell)))


@dataclass
class ResultRow(TableRow):
    name: str = ""
    score: Proportion | None = None
    known_as: str = ""
    """Its id, in a markbook's own download."""

    @property
    def figures(self) -> int:
        return count_figures(self.cells)

    @property
    def is_absent(self) -> bool:
        return any(map(_means_absent, self.cells))


class ResultsTable(Table[ResultRow]):
    ROLES: ClassVar = {
        "name": N_("Name"),
        "successes": N_("Successes"),
        "tries": NC_("goes", "Tries"),
        "failures": N_("Failures"),
        "ignore": N_("Ignore"),
    }

    def __init__(self, text: str, plan: LessonPlan) -> None:
        super().__init__(text, split_cells(text), ResultRow)
        if not self._typed:
            raise Refusal(tr("There are no results here."))
        first = next((row for row in self._typed if row.figures > 1), ResultRow(len(text) + 1, []))
        self.plan = plan
        self._heading = self._find_heading(first)
        self._expected_cells = len((self._heading or first).cells) or self.width
        self.roles = from_headings(self.headings, plan)
        usual = ["name", "successes"] if any(map(is_score, first.cells)) else ["name", "successes", "tries"]
        if not self._heading and first.cells and len(usual) - len(first.cells) in (0, 1):
            self.roles[: len(first.cells)] = usual[
                -len(first.cells) :
            ]  # a name only if there is room for one
        self._read()

    @property
    def column_fault(self) -> str:
        hits = [cell for row in self._typed for cell in self._cells(row, "successes")]
        worded = [role_of(heading, self.plan) for heading in self.headings]
        if "successes" not in self.roles:
            return tr("No column is known to hold the successes.")
        if not {"tries", "failures"} & set(self.roles) and not any(map(is_score, hits)):
            return tr("No column is known to hold the tries.")
        successes = self.roles.count("successes") - further_hits(self.headings, self.plan)
        twice = max(successes, worded.count("tries"), worded.count("failures")) > 1
        return tr("Two columns could be the same thing.") if twice and not self._chosen else ""

    @property
    def summary(self) -> str:
        scores = [row.score for row in self.rows if row.ticked and row.score]
        total = Proportion(sum(score.hits for score in scores), sum(score.tries for score in scores))
        return tr("Ticked: {groups}, with {score}.", groups=groups_text(len(scores)), score=score_text(total))

    def _column_advice(self) -> str:
        return self.column_fault and (
            tr(
                "{fault} Use the headings Group, Successes and Tries, or say what each column holds, by "
                "heading or number: {example}.",
                fault=self.column_fault,
                example='columns={"Goals": "successes", 3: "tries", 4: "ignore"}',
            )
        )

    def _find_heading(self, first: ResultRow) -> ResultRow | None:
        """The first row that names the most columns, or else the last row of words above the figures."""
        words = [row for row in self._typed if not row.figures and len(row.cells) >= min(2, self.width)]
        roles = {row.number: set(from_headings(row.cells, self.plan)) - {"ignore"} for row in words}
        if named := [row for row in words if "successes" in roles[row.number]]:
            return max(named, key=lambda row: len(roles[row.number]))
        above = [row for row in words if row.number < first.number and not row.is_absent]
        return above[-1] if above else None

    def _read_row(self, row: ResultRow) -> None:
        cells, is_above = row.cells, self._is_above_heading(row)
        hits, misses, tries = (self._cells(row, role) for role in ("successes", "failures", "tries"))
        is_blank = all(not cell or _means_absent(cell) for cell in hits + misses)
        untried = row.is_absent or not any(cell.strip("0") for cell in tries)
        if any("\n" in cell and re.search(r"\d[,;\t] *\d", cell) for cell in cells):
            raise Refusal(tr(OPEN_QUOTE))
        if len(cells) == 1 and not is_score(cells[0]) and _is_undivided(cells[0]):
            raise Refusal(tr("It needs commas or tabs between the name, the successes and the tries."))
        if is_above and row.figures < 2:
            row.leave_out(tr("It is a title."))
        elif (len(cells) == 1 and not row.figures) or (is_blank and untried):
            row.leave_out(tr("It has no results."))
        else:
            row.name = read_name(" ".join(self._cells(row, "name")))
            row.score, row.ticked = read_score(hits, misses, tries), True
            row.read_as = score_text(row.score)
            row.known_as = dict(zip(self.headings, cells, strict=False)).get(ID_HEADING, "")[:MAX_NAME]
            beyond = set(range(self._expected_cells, len(cells))) - self._chosen
            if is_above:
                row.query(tr("It stands above the headings. Is it a group?"))
            elif not self._heading and role_of(row.name, self.plan) == "successes":
                row.query(tr("It is named like a column. Is the table on its side?"))
            elif any(is_figure(cells[place]) for place in beyond):
                row.query(
                    trn(
                        "It has {n} cell, more than the table has columns. Is it read rightly?",
                        "It has {n} cells, more than the table has columns. Is it read rightly?",
                        len(cells),
                    )
                )

    def _compare_rows(self) -> None:
        _untick_summaries(self.rows)
        _untick_repeats(
            self.rows, any(re.fullmatch(any_of(_WHEN_SENT), folded(each)) for each in self.headings)
        )


def _untick_summaries(table: Sequence[ResultRow]) -> None:
    """A total or an average is left out only if its name and its figures both say so. Either is a query."""
    rows = [row for row in table if (row.score or row.in_doubt) and not row.known_as]
    labels = [folded(row.name or next(filter(None, row.cells))) for row in rows]
    total, average = rf"\b(?:{any_of(_TOTAL)})\b|{_ALL}", any_of(_AVERAGE)
    no_group = rf"{total}|\b(?:{average}|{any_of(_NO_GROUP)}|{_FOREIGN_AVERAGE})\b"
    no_group += r"|^(?:min|max)$" * ({"min", "max"} <= set(labels))  # alone, each is a pupil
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
        if is_sum and (re.search(total, label) or alone_nameless):
            row.leave_out(tr("It is a total."))
        elif is_middling and re.fullmatch(rf"(?:class |group )?(?:{average})\W*", label):
            row.leave_out(tr("It is an average."))
        elif row.score and worded[place]:
            row.query(tr("It is named like a total, an average or an example. Is it a group?"))
        elif is_sum:
            row.query(tr("It is the sum of other rows. Is it a group?"))
        elif (alone_nameless or ends_a_list_of_names) and _is_mean(row, others):
            row.query(tr("It is the average of the others. Is it a group?"))
        else:
            continue
        scores[place] = None


def _untick_repeats(table: Sequence[ResultRow], from_a_form: bool) -> None:
    """Two rows with one name are two groups, unless they look like one that was sent again."""
    earlier: dict[str, list[ResultRow]] = {}
    for row in [row for row in table if row.ticked and (row.known_as or row.name)]:
        namesakes = earlier.setdefault(row.known_as or row.name.casefold(), [])
        twin = next((other for other in namesakes if other.score == row.score), None)
        if twin and (from_a_form or row.known_as):
            row.leave_out(tr("It is row {number}, sent again.", number=twin.number))
        elif twin or (namesakes and (from_a_form or row.known_as)):
            row.query(
                tr("Is it row {number} again, or another group?", number=(twin or namesakes[-1]).number)
            )
        namesakes.append(row)


def _is_sum(row: ResultRow, scores: Sequence[Proportion], worded: bool) -> bool:
    return len(scores) > (not worded) and tuple(map(sum, zip(*scores, strict=True))) == row.score


def _is_mean(row: ResultRow, scores: Sequence[Proportion]) -> bool:
    """Where all had as many tries, one group in six is near the mean by luck: a named one must be exact."""
    if not row.score or len(set(scores)) < 2:
        return False
    slack = 0 if row.name and len({score.tries for score in scores}) == 1 else 0.5
    return all(abs(own - fmean(rest)) <= slack for own, *rest in zip(row.score, *scores, strict=True))
