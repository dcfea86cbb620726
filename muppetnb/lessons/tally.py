"""A whole class's results for one lesson, from hand-ins, tables and typing."""

import json
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import traitlets

from muppetnb.errors import Refusal, SaveError
from muppetnb.lessons import tables
from muppetnb.lessons.entries import MAX_NAME
from muppetnb.lessons.hand_in import MAX_FILE_BYTES
from muppetnb.lessons.kept_file import KeptFile
from muppetnb.lessons.plan import Plan
from muppetnb.lessons.progress import marks, own_score
from muppetnb.lessons.questions import Prediction, Question, SelfCheck
from muppetnb.lessons.stations import Score
from muppetnb.lessons.tables import MAX_GROUPS, Row
from muppetnb.lessons.work import Work
from muppetnb.storage import codes
from muppetnb.storage.files import decode
from muppetnb.text import counted, sentence

FORMAT = 1
MAX_KEPT_BYTES = 50_000_000


class Group(NamedTuple):
    name: str
    score: Score
    work: Work | None = None


class Progress(NamedTuple):
    """How the class got on with one question. `wrong` counts each answer once for each pupil who gave it."""

    tried: int
    first_time: int
    in_the_end: int
    wrong: Counter[str]


def _headless_code(text: str, codes_found: Sequence[str]) -> str:
    """The first long string of a code's letters that is part of no code."""
    whole, place = "".join(codes_found), 0
    for letters in re.findall(r"[A-Za-z0-9+/]{60,}", text):
        if (place := whole.find(letters, place)) < 0:
            return str(letters)
    return ""


class Tally(traitlets.HasTraits):
    """Observe `changes`. Each way of adding returns a line for everything that it did or left undone."""

    changes = traitlets.Int(0)

    def __init__(self, plan: Plan, folder: Path | None = None) -> None:
        super().__init__()
        self.plan, self.lock = plan, threading.RLock()
        self.file = KeptFile(folder / f"tally-{plan.number}.json" if folder else None)
        self.groups: list[Group] = self.file.load(self._from_json, MAX_KEPT_BYTES) or []
        self._earlier: list[list[Group]] = []

    def add_typed(self, name: str, successes: str, tries: str) -> list[str]:
        try:
            return self._add_rows([tables.make_row(name, successes, tries)])
        except ValueError as fault:
            raise Refusal(sentence(str(fault))) from None

    def add_text(self, text: str) -> list[str]:
        """Any number of pupils' codes, or one table."""
        if len(text) > codes.MAX_CODE_LENGTH:
            raise Refusal(f"This is too long: the limit is {codes.MAX_CODE_LENGTH:,} characters.")
        if found := codes.find_codes(text):
            return self._add_codes(found, text)
        if not text.strip():
            raise Refusal("Paste some codes or a table into the box first.")
        try:
            rows, remarks = tables.read_table(text)
            return [*self._add_rows(rows), *remarks]
        except ValueError as fault:
            raise Refusal(f"Nothing was added. {fault}") from None

    def add_file(self, name: str, content: bytes) -> list[str]:
        """A hand-in, or a text file of codes, or a table."""
        if content.startswith(b"PK\x03\x04"):
            raise Refusal("This is a packed file. Save a spreadsheet as CSV, or paste its cells.")
        text = decode(content, name, MAX_FILE_BYTES, SaveError)
        if not text.lstrip().startswith("{"):
            return self.add_text(text)
        with self._changing():
            return [self._add_work(Work.from_json(text, "This file"))]

    def remove(self, places: Sequence[int]) -> None:
        with self._changing():
            self.groups = [group for place, group in enumerate(self.groups) if place not in places]

    def undo(self) -> None:
        with self.lock:
            if not self._earlier:
                raise Refusal("There is nothing to undo.")
            self.groups = self._earlier.pop()
            self._save()

    @property
    def pooled(self) -> Score:
        return Score(*(sum(group.score[part] for group in self.groups) for part in (0, 1)))

    @property
    def typed_in(self) -> list[int]:
        """The places of the groups that came from no hand-in."""
        return [place for place, group in enumerate(self.groups) if not group.work]

    @property
    def csv(self) -> str:
        return tables.to_csv(Row(name, score) for name, score, _ in self.groups)

    def answers(self, question: Question) -> list[tuple[str, str]]:
        """(group, last answer) for everybody who gave one."""
        marked = [(group.name, marks(question, group.work)) for group in self.groups if group.work]
        return [(name, tries[-1][0]) for name, tries in marked if tries]

    def predictions(self, question: Prediction) -> list[Fraction]:
        return [question.value(typed) for _, typed in self.answers(question)]

    def progress(self, question: SelfCheck) -> Progress:
        works = [group.work for group in self.groups if group.work and marks(question, group.work)]
        first_time = in_the_end = 0
        wrong: Counter[str] = Counter()
        for work in works:
            tries, unaided = marks(question, work), not work.answers[question.key].shown
            first_time += tries[0][1].right
            in_the_end += unaided and any(mark.right for _, mark in tries)
            wrong.update(sorted({question.shown(typed) for typed, mark in tries if not mark.right}))
        return Progress(len(works), first_time, in_the_end, wrong)

    def _add_codes(self, found: Sequence[str], text: str) -> list[str]:
        if len(found) > MAX_GROUPS:
            raise Refusal(f"There are too many codes here: the limit is {MAX_GROUPS}.")
        report = []
        if tables.has_results("\n".join(line for line in text.splitlines() if "MNB" not in line)):
            report.append(
                "Only the codes were read. The rows of numbers were not added: paste them on their own."
            )
        if stray := _headless_code(text, found):
            report.append(f"A code was not added, because its beginning is lost. Look for {stray[:20]}")
        with self._changing():
            for number, code in enumerate(found, 1):
                try:
                    report.append(self._add_work(Work.from_code(code)))
                except ValueError as fault:
                    report.append(f"Code {number} of {len(found)} was not added. {fault}")
        return report

    def _add_work(self, work: Work) -> str:
        group = self._group_of(work, self.groups)
        for place, other in enumerate(self.groups):
            if other.work and other.work.id == work.id:
                if other.work == work:
                    return f"{other.name} is already here, and counts once."
                if other.work.revision > work.revision:
                    return f"{group.name}: a later hand-in of this work, from {other.name}, counts instead."
                self.groups[place] = group
                return f"{group.name}: this later work replaces the earlier hand-in from {other.name}."
        self._append(group)
        return f"Added {group.name}: {group.score.hits:,} in {group.score.tries:,}."

    def _group_of(self, work: Work, others: Sequence[Group]) -> Group:
        if work.lesson != self.plan.number:
            raise SaveError(
                f"It is from lesson {work.lesson}, and this tally is for lesson {self.plan.number}."
            )
        name, label = tables.tidy_name(work.name), work.id[:4]
        strangers = [other for other in others if not other.work or other.work.id != work.id]
        if any(tables.same_name(name, other.name) for other in strangers):
            name = f"{name[: MAX_NAME - 7]} ({label})"
        return Group(name or f"Hand-in {label}", own_score(self.plan, work), work)

    def _add_rows(self, rows: Sequence[Row]) -> list[str]:
        if self._has_these_nameless(rows):
            return [f"These {len(rows)} rows are already here, and count once."]
        report = []
        with self._changing():
            before = len(self.groups)
            for name, score in rows:
                namesakes = [g for g in self.groups[:before] if tables.same_name(name, g.name)]
                if any(group.score == score for group in namesakes):
                    report.append(f"{name} is already here, and counts once.")
                elif old := next((group for group in namesakes if not group.work), None):
                    self.groups[self.groups.index(old)] = Group(name, score)
                    report.append(f"{name} was {old.score.hits:,} in {old.score.tries:,}, and is corrected.")
                else:
                    self._append(Group(name, score))
            self._name_the_nameless()
        return [f"Added {counted(len(self.groups) - before, 'group')}.", *report]

    def _has_these_nameless(self, rows: Sequence[Row]) -> bool:
        """One group can have the same results as another. A whole table that does was pasted twice."""
        if len(rows) < 3 or any(row.name for row in rows):
            return False
        new, here = [row.score for row in rows], [group.score for group in self.groups]
        return any(here[first : first + len(new)] == new for first in range(len(here)))

    def _name_the_nameless(self) -> None:
        taken = {group.name for group in self.groups}
        spare = (name for number in range(1, 2 * MAX_GROUPS) if (name := f"Unnamed {number}") not in taken)
        self.groups = [group if group.name else group._replace(name=next(spare)) for group in self.groups]

    def _append(self, group: Group) -> None:
        if len(self.groups) == MAX_GROUPS:
            raise Refusal(f"A tally holds {MAX_GROUPS} groups at most.")
        self.groups.append(group)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """All of a change happens, or none of it."""
        with self.lock:
            before = list(self.groups)
            try:
                yield
            except BaseException:
                self.groups = before
                raise
            if self.groups != before:
                self._earlier.append(before)
                self._save()

    def _save(self) -> None:
        groups = [work.code if work else [name, *score] for name, score, work in self.groups]
        self.file.save(json.dumps({"muppetnb": "tally", "format": FORMAT, "groups": groups}, indent=1))
        self.changes += 1

    def _from_json(self, text: str, source: str) -> list[Group]:
        data = codes.parse_json(text, source)
        try:
            if (data["muppetnb"], data["format"]) != ("tally", FORMAT) or len(data["groups"]) > MAX_GROUPS:
                raise ValueError
            groups: list[Group] = []
            for kept in data["groups"]:
                if isinstance(kept, str):
                    groups.append(self._group_of(Work.from_code(kept), groups))
                else:
                    groups.append(Group(*tables.make_row(*map(str, kept))))
            return groups
        except (ValueError, TypeError, KeyError):
            raise SaveError(f"{source} is damaged, or comes from a newer muppetnb.") from None
