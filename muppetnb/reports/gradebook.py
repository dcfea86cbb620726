"""Marks for a school's gradebook: a row for each pupil, and a column for each lesson or assignment."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from muppetnb.classes.pupils import ClassRegister, Pupil
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc
from muppetnb.reports.results import MarksColumn, Results
from muppetnb.storage.spreadsheets import Verbatim, to_csv
from muppetnb.storage.xlsx import XlsxSheet, to_xlsx
from muppetnb.text import listed, quoted
from muppetnb.work.names import UniqueNames, folded, unnumbered

LAYOUTS = {"plain": N_("A plain table"), "canvas": "Canvas", "moodle": "Moodle"}


class Gradebook(NamedTuple):
    headings: list[str]
    rows: list[list[object]]
    remarks: list[str]
    """What the teacher should know before she uses it, such as who has no id."""

    def as_file(self, kind: str) -> bytes:
        if kind == ".xlsx":
            return to_xlsx([XlsxSheet(trc("a class's results", "Marks"), self.headings, self.rows)])
        return to_csv([dict(zip(self.headings, row, strict=True)) for row in self.rows], self.headings)


def gradebook(
    register: ClassRegister, columns: Sequence[MarksColumn], layout: str, said: Iterable[str]
) -> Gradebook:
    """Work that is not done is left empty, and is never a zero."""
    if layout not in LAYOUTS:
        raise Refusal(f"The layout is {listed(map(repr, LAYOUTS), 'or')}, not {quoted(layout)}.")
    pupils, left_out = (register.pupils, []) if layout == "plain" else at_school(register)
    table = _LAY_OUT[layout](pupils, columns)
    headings = list(map(UniqueNames().unique, table.headings))  # two lessons may have one title
    if layout == "canvas":  # which would take the 2 of "Quiz (2)" for the id of an assignment
        headings = [re.sub(r"\((\d\d?)\)$", r"[\1]", each) for each in headings]
    return Gradebook(headings, table.rows, [*table.remarks, *left_out, *said])


def at_school(register: ClassRegister) -> tuple[list[Pupil], list[str]]:
    """The pupils whom a school's system has in this class, and a remark on the others.

    One who has left would stop an import into Moodle, and shift all below her in a copied column.
    """
    leavers = register.leavers
    names = listed(each.name for each in leavers)
    remark = tr("These pupils are no longer on the class list, and are left out: {pupils}.", pupils=names)
    return [each for each in register.pupils if each not in leavers], [remark] if leavers else []


def remarks(results: Results) -> Iterator[str]:
    if waiting := results.register.unplaced:
        yield tr(
            "Work that is not placed yet is left out: {names}.", names=listed(each.name for each in waiting)
        )
    if unmarked := [each.title for each in results.columns if each.has_unmarked]:
        yield tr(
            "In {lessons} some written answers have no mark yet, and add nothing so far.",
            lessons=listed(unmarked),
        )


def by_surname(pupils: Sequence[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: list(map(folded, reversed(_first_and_surname(pupil)))))


def _plain(pupils: Sequence[Pupil], columns: Sequence[MarksColumn]) -> Gradebook:
    headings = [tr("Name"), tr("ID"), tr("Email"), *(each.heading for each in columns)]
    rows = [[Verbatim(each.name), each.school_id, each.email, *_marks(each, columns)] for each in pupils]
    return Gradebook(headings, rows, [])


def _canvas(pupils: Sequence[Pupil], columns: Sequence[MarksColumn]) -> Gradebook:
    rows: list[list[object]] = [["Points Possible", "", "", "", "", *(each.out_of for each in columns)]]
    for pupil in pupils:
        own_id, sis_id, login, section = (
            pupil.details.get(key, "") for key in ("canvas_id", "sis_id", "login", "section")
        )
        ids = own_id, sis_id or ("" if own_id else pupil.school_id)
        name = ", ".join(filter(None, reversed(_first_and_surname(pupil))))
        rows.append([name, *ids, login or pupil.email, section, *_marks(pupil, columns)])
    unknown = [pupil.name for pupil, row in zip(pupils, rows[1:], strict=True) if not any(row[1:4])]
    remark = tr(
        "These pupils have no id, so Canvas can find them only by their names: {pupils}.",
        pupils=listed(unknown),
    )
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(each.title for each in columns)]
    return Gradebook(headings, rows, [remark] if unknown else [])


def _moodle(pupils: Sequence[Pupil], columns: Sequence[MarksColumn]) -> Gradebook:
    """Moodle matches by one column, and stops at a pupil whom it doesn't know."""
    with_id, with_email = [each for each in pupils if each.school_id], [each for each in pupils if each.email]
    known, key = (with_id, "ID number") if len(with_id) >= len(with_email) else (with_email, "Email address")
    rows = [
        [*_first_and_surname(each), each.school_id, each.email, *_marks(each, columns, "-")] for each in known
    ]
    unknown = [each.name for each in pupils if each not in known]
    remark = tr(
        "These pupils have no {column}, by which Moodle must match, and are left out: {pupils}.",
        column=key,
        pupils=listed(unknown),
    )
    headings = ["First name", "Last name", "ID number", "Email address", *(each.title for each in columns)]
    return Gradebook(headings, rows, [remark] if unknown else [])


_LAY_OUT: Mapping[str, Callable[[Sequence[Pupil], Sequence[MarksColumn]], Gradebook]] = {
    "plain": _plain,
    "canvas": _canvas,
    "moodle": _moodle,
}


def _marks(pupil: Pupil, columns: Sequence[MarksColumn], not_done: str | None = None) -> list[object]:
    return [each.marks.get(pupil.id, not_done) for each in columns]


def _first_and_surname(pupil: Pupil) -> tuple[str, str]:
    """By the class list's surname, or else by a comma, or else the last word."""
    name = unnumbered(pupil.record.typed_name if pupil.record else pupil.name)
    surname, comma, first = name.partition(",")
    if comma:
        return first.strip(), surname.strip()
    surname = pupil.details.get("surname", "")
    if not (surname and surname in name):
        surname = name.rpartition(" ")[2]
    before, _, after = name.rpartition(surname)
    return " ".join(f"{before}{after}".split()), surname
