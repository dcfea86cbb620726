"""A class list, as it is pasted or comes out of a school's system."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, NamedTuple

from muppetnb.classes.results import incoming
from muppetnb.classes.results.counts import count_figures, read_name
from muppetnb.classes.results.table import MAX_COLUMNS, OPEN_QUOTE, Columns, Table, TableRow
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, tr, trn
from muppetnb.language.languages import language_folders, settings_in
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.work.names import class_id, name_words

_TOP_ROWS = 20  # the headings are among these
_NOTE_LINES = 5
_NAME_ROLES = {"name", "first", "surname"}
_WHOSE = r"(?:(?:pupil|student|learner|child|legal|preferred)s?)*"
_HEADINGS = {
    "first": r"(?:first|fore|given|christian|vor)names?|first|prenoms?",
    "surname": r"(?:last|sur|family|nach|familien)names?|last|nomdefamille",
    "surname2": r"second(?:last|sur|family)name|(?:last|sur)name2",
    "name": r"(?:full)?names?|(?:sur|last)(?:name)?(?:fore|first)(?:name)?|noms?(?:prenom|complet)?|eleves?|",
    "id": r"id|idnumber|identifier|upn|(?:admission|(?<=student)|(?<=pupil))(?:number|no)",
    "email": r"(?:adresse)?e?mail(?:address|adresse)?|courriel",
    "sis_id": r"sis(?:user)?id|sourcedid",
    "login": r"(?:sis)?login(?:id)?|username",
    "section": r"section|class|form|[ck]lasse",
    "role": r"roles?",
}
_PATTERNS = _HEADINGS | {
    "title": r"(?:class|register|teacher)\b.*|(?:form|year|set|group)\W+(?:\d.*|\w)"
    r"|\d+(?: \w$|[a-z]\w{0,2}\b).*",
    "nobody": r"totals?\b.*|(?:class )?average|\d+ (?:pupils|students)|points possible|student, test"
    r"|test student|\W*",
    "not_like_a_name": r"[:@;]|\d[/.-]\d|\b\d{4}\b|\b(?:sur)?names?\b",
    "staff": r"teacher|administrator|aide|proctor|parent|guardian|relative",
    "pupil": r"student|pupil|learner",
    "beneath_headings": r"date|points",
}
_NUMBERING = re.compile(r"^\d+[.)]\s+")
_WORD = re.compile(r"[^\W\d]{2}|[\u3000-\ud7ff]")  # two letters, or one Chinese or Korean character
_ADDRESS = re.compile(r"<([^<>@\s]+@[^<>@\s]+)>")


class ListedPupil(NamedTuple):
    """What a class list says of one pupil. Whatever it doesn't say is empty."""

    name: str
    school_id: str = ""
    email: str = ""
    surname: str = ""
    sis_id: str = ""
    login: str = ""
    section: str = ""
    canvas_id: str = ""


@dataclass
class PupilRow(TableRow):
    pupil: ListedPupil = field(init=False, repr=False, compare=False)
    """There is one if it has `read_as`."""


class ClassListTable(Table[PupilRow]):
    """A class list as it was read, from text or from a list of names.

    >>> [each.name for each in ClassListTable("Surname;First name\\nLee;Ann\\nLee;Ann").pupils]
    ['Ann Lee', 'Ann Lee (2)']
    """

    ROLES: ClassVar = {
        "name": N_("Name"),
        "first": N_("First name"),
        "surname": N_("Surname"),
        "surname2": N_("Second surname"),
        "id": N_("Id"),
        "email": N_("Email"),
        "sis_id": N_("SIS id"),
        "login": N_("Login"),
        "section": NC_("of a class list", "Section"),
        "role": N_("Role"),
        "ignore": N_("Ignore"),
    }

    def __init__(self, source: str | Sequence[str]) -> None:
        text = source if isinstance(source, str) else ""
        super().__init__(text, _split(text) if text else [[str(name).strip()] for name in source], PupilRow)
        if isinstance(source, str) and not self._typed:
            raise Refusal(tr("There are no names here."))
        top = [row for row in self._typed[:_TOP_ROWS] if text and self._count_headings(row)]
        self._heading = max(top, key=self._count_headings, default=None)
        self.roles = self._suggested_roles()
        self._read()

    @property
    def pupils(self) -> list[ListedPupil]:
        """Those of the ticked rows, in order. A namesake gets a number, and no two have one id."""
        pupils: dict[str, ListedPupil] = {}
        for pupil in (row.pupil for row in self.rows if row.ticked):
            name, number = pupil.name, 1
            while (key := " ".join(sorted(name_words(name)))) in pupils:
                name = f"{pupil.name} ({(number := number + 1)})"
            is_taken = any(other.school_id == pupil.school_id for other in pupils.values())
            pupils[key] = pupil._replace(
                name=name, **({"school_id": "", "canvas_id": ""} if is_taken else {})
            )
        return list(pupils.values())

    @property
    def column_fault(self) -> str:
        known = _NAME_ROLES & set(self.roles)
        spare = (self._column(place) for place, role in enumerate(self.roles) if role == "ignore")
        lacks_a_half = (
            known in ({"first"}, {"surname"}) and not self._chosen and any(map(_holds_names, spare))
        )
        is_unclear = lacks_a_half or (self.width and not known)
        return tr("It is not clear which columns hold the names.") if is_unclear else ""

    @property
    def summary(self) -> str:
        return trn("Ticked: {n} pupil.", "Ticked: {n:,} pupils.", len(self.pupils))

    def choose(self, roles: Columns) -> None:
        """Say what columns hold. Headings that weren't recognised become the headings by being named here."""
        if not self._heading and (named := {column for column in roles if isinstance(column, str)}):
            self._heading = next((row for row in self._typed if named <= set(row.cells)), None)
        super().choose(roles)

    @property
    def _is_from_canvas(self) -> bool:
        """By its very headings. Any other system's id could be that of another pupil in Canvas."""
        if {"id", "sis login id"} <= {each.casefold() for each in self.headings}:  # in whatever order
            return True
        return self.headings[0] in ("Student", "LastName") and {"ID", "Section"} <= set(self.headings)

    def _column_advice(self) -> str:
        advice = tr(
            'Head them "Name", or "First name" and "Surname", or say what they hold, '
            "by heading or number: {code}.",
            code='columns={1: "surname", 2: "first"}',
        )
        if not self._heading:
            advice += " " + tr("Add keep=[1] if row 1 is a pupil, or skip=[1] if it is not.")
        return self.column_fault and f"{self.column_fault} {advice}"

    def _count_headings(self, row: TableRow) -> int:
        """How many roles it names, if one is a name's. A word that recurs, such as "student", names none."""
        others = [self.padded(other) for other in self._typed[:_TOP_ROWS] if other.cells != row.cells]
        own = [cell for place, cell in enumerate(row.cells) if all(each[place] != cell for each in others)]
        roles = {cell.casefold(): role for cell in own if (role := _role_of(cell)) != "ignore"}
        is_like_a_name = len(row.cells) == 2 and len(roles) == 1 and ", ".join(row.cells) in self.text
        may_be_a_surname = is_like_a_name or set(roles) in ({"child"}, {"childs"}, {"first"}, {"last"})
        return len(roles) if _NAME_ROLES & set(roles.values()) and not may_be_a_surname else 0

    def _column(self, place: int) -> list[str]:
        """Its cells, beneath any titles and headings."""
        start = self._heading.number if self._heading else 0
        return [self.padded(row)[place] for row in self._typed if row.number > start and not _is_title(row)]

    def _suggested_roles(self) -> list[str]:
        columns = [self._column(place) for place in range(self.width)]
        wordy = [place for place, cells in enumerate(columns) if self.width == 1 or _holds_names(cells)]
        if self._heading and (len(self._heading.cells) > 1 or re.search("[\t;]", self.text)):
            return _roles_by_headings(self.headings, columns)
        # The comma of "Lee, Ann" divides no columns. Two real ones don't say which is the surname.
        is_typed = self._heading or not re.search(r"[\t;]|,\S", self.text)
        names = wordy if len(wordy) == 1 or (is_typed and len(wordy) == 2) else []
        return [
            "name" if place in names else "email" if "@" in "".join(cells) else "ignore"
            for place, cells in enumerate(columns)
        ]

    def _values(self, row: TableRow) -> dict[str, str]:
        """What the row has for each role. Of two columns, a preferred name counts, or else the first."""
        values: dict[str, str] = {}
        for cell, role, heading in zip(self.padded(row), self.roles, self.headings, strict=True):
            if cell and role != "ignore" and (role not in values or "preferred" in heading.casefold()):
                values[role] = cell
        if second := values.pop("surname2", "").strip("-–—. "):  # a dash stands for none
            values["surname"] = f"{values.get('surname', '')} {second}".strip()
        return values

    def _read_row(self, row: PupilRow) -> None:
        value = dict.fromkeys(self.ROLES, "") | self._values(row)
        parts = list(filter(None, self._cells(row, "name")))
        name = _NUMBERING.sub("", ", ".join(parts) or f"{value['first']} {value['surname']}".strip())
        is_above, is_first = self._is_above_heading(row), not any(other.ticked for other in self.rows)
        is_narrow = sum(map(bool, row.cells)) < sum(map(bool, self.headings))
        if "\n" in name and re.search(r"[,;\t]", name):
            raise Refusal(tr(OPEN_QUOTE))
        if (is_above and is_narrow) or (self.text and is_first and _is_title(row)):
            return row.leave_out(tr("It is a title."))
        if name_words(name := read_name(name)):
            school_id, sis_id = _read_id(value["id"]), _read_id(value["sis_id"])
            surname = read_name(value["surname"]) or name.rpartition(",")[0]
            others = value["email"], surname, sis_id, value["login"], value["section"]
            row.pupil = ListedPupil(name, school_id or sis_id, *others, school_id * self._is_from_canvas)
            row.read_as, row.ticked = " · ".join(filter(None, row.pupil[:3])), True
        if not self.text:  # a list from code holds names and nothing else
            return None
        if _pattern("nobody").fullmatch(name or "".join(row.cells)) or _pattern("staff").fullmatch(
            value["role"]
        ):
            return row.leave_out(tr("It is not a pupil."))
        if not row.ticked:
            if value["id"] or value["sis_id"] or value["email"] or _holds_names(row.cells[:1]):
                raise Refusal(tr("It has no name where the other rows have theirs."))
            return row.leave_out(tr("It has no name."))
        if is_above:
            raise Refusal(tr("It stands above the headings. Is it a pupil?"))
        if value["role"] and not _pattern("pupil").search(value["role"]):
            raise Refusal(tr("Its role is not student. Is it a pupil?"))
        if _pattern("not_like_a_name").search(name) or (
            len(parts) > 1 and all(" " in part for part in parts)
        ):
            raise Refusal(tr("It doesn't look like one name. Is it a pupil?"))
        return None

    def _compare_rows(self) -> None:
        rows = [row for row in self.rows if row.ticked and self.text]
        filled = Counter(role for row in rows for role in self._values(row))
        usual = {role for role, count in filled.items() if 2 * count >= len(rows)}
        earlier: dict[str, PupilRow] = {}
        for row in rows:
            name, school_id, email, *_ = row.pupil
            is_bare = len(self._values(row)) == 1 < len(filled)
            twin = earlier.setdefault(school_id or name + email, row) if school_id or email else row
            has_marks = row is rows[0] and len(usual) > 1 and count_figures(row.cells)
            if is_bare and _pattern("beneath_headings").fullmatch(name):  # beneath a gradebook's headings
                row.leave_out(tr("It is not a pupil."))
            elif is_bare and (len(usual) > 2 or usual == {"first", "surname"} or has_marks):
                row.query(tr("It lacks what the other rows have. Is it a pupil?"))
            elif twin is not row and twin.pupil.name == name:
                row.leave_out(tr("It is row {row} again.", row=twin.number))
            elif twin is not row:
                row.query(tr("It has the same id as row {row}. Is it another pupil?", row=twin.number))
        if not self._heading and len(rows) > 1 and self._may_be_headings(*rows):
            rows[0].query(tr("Is it a pupil, and not a title or the headings?"), ticked=True)

    def _may_be_headings(self, first: PupilRow, *others: PupilRow) -> bool:
        """Whether a first row could be headings, in words that aren't known here."""
        if " " not in first.pupil.name and len(others) > 2 and all(" " in row.pupil.name for row in others):
            return True
        below = {cell for row in others for cell in enumerate(row.cells) if cell[1]}
        has_data = any(re.search(r"^\d|@|^.$", cell) for cell in first.cells)
        return set(self.roles) != {"name"} and not has_data and below.isdisjoint(enumerate(first.cells))


def read_table(
    source: str | os.PathLike[str] | Sequence[str],
    class_name: str,
    *,
    sheet: str | None = None,
    columns: Columns | None = None,
    skip: Iterable[int] = (),
    keep: Iterable[int] = (),
) -> ClassListTable:
    """Read names, pasted text or a file with no doubt left, or refuse. Only an empty list has no pupils."""
    if not isinstance(source, str | list | tuple) or incoming.is_file_name(source):
        source = sheet_of_class(incoming.sheets_of(source), class_name, sheet)
    table = ClassListTable(source)
    table.settle(columns, skip, keep)
    if source and not table.pupils:
        raise Refusal(tr("There are no names here."))
    return table


def sheet_of_class(sheets: Mapping[str, str], class_name: str, title: str | None = None) -> str:
    """The sheet with this title, or the one that is named after the class, or the only one but for notes."""
    named = [each for each in sheets if each.strip() and class_id(each) == class_id(class_name)]
    lists = {each: text for each, text in sheets.items() if title or named or not _is_notes(text)}
    return incoming.one_sheet(lists or sheets, title or next(iter(named), None))


def _is_notes(text: str) -> bool:
    """A few lines in one column with no heading, of which half are no names."""
    lines = [line for line in text.splitlines() if line.strip()]
    prose = [each for each in lines if _pattern("not_like_a_name").search(each) or each.count(" ") > 5]
    is_a_table = "\t" in text or any(_role_of(each) != "ignore" for each in lines)
    return not is_a_table and len(lines) <= min(_NOTE_LINES, 2 * len(prose))


def _split(text: str) -> list[list[str]]:
    """The rows of cells. Addresses as an email has them, or one line of names, become a row for each."""
    rows = [cells[:MAX_COLUMNS] for cells in split_cells(text)]  # a gradebook's further columns are marks
    filled = [list(filter(None, cells)) for cells in rows if any(cells)]
    if _ADDRESS.search(text.strip().partition("\n")[0]) and "\t" not in text:
        entries = [_ADDRESS.split(entry) for entry in re.split(r"[;\r\n]+|(?<=>)\s*,", text)]
        return [[part.strip().strip("\"'") for part in entry] for entry in entries]
    if len(filled) == 1 and (len(filled[0]) > 2 or all(" " in cell for cell in filled[0])):
        is_names = all(_role_of(cell) == "ignore" and not re.search(r"^\d|@", cell) for cell in filled[0])
        return [[cell] for cells in split_cells(text) for cell in cells] if is_names else rows
    return rows


def _roles_by_headings(headings: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """Beside half a name, "Name" or "Nom" is the other half, unless its cells hold the first half too."""
    roles = [_role_of(heading) for heading in headings]
    names = [place for place, role in enumerate(roles) if role == "name"]
    for place in names:
        is_first_name = "preferred" in headings[place].casefold() and "surname" in roles
        roles[place] = "first" if is_first_name else "ignore"
    missing = {"first", "surname"} - set(roles)
    if names and missing:
        whole = max(names, key=lambda place: _holds_names(columns[place]))  # "Student" may be her number
        half = next((cells for cells, role in zip(columns, roles, strict=True) if role in _NAME_ROLES), ())
        inside = sum(part in name for part, name in zip(half, columns[whole], strict=False))
        roles[whole] = missing.pop() if half and 2 * inside <= len(half) else "name"
    return roles


@cache
def _pattern(name: str, before: str = "") -> re.Pattern[str]:
    """With the words of every language, since a list need not be in that of the page."""
    others = (settings_in(each).get("class_list", {}).get(name) for each in language_folders().values())
    return re.compile(f"{before}(?:{'|'.join([_PATTERNS[name], *filter(None, others)])})", re.I)


def _role_of(heading: str) -> str:
    words = "".join(name_words(re.sub(r"\(.*\)", "", heading)))
    roles = (role for role in _HEADINGS if words and _pattern(role, _WHOSE).fullmatch(words))
    return next(roles, "ignore")


def _read_id(cell: str) -> str:
    """A spreadsheet may have made 101.0 of an id, or 1.23E+11, in which it is lost."""
    return "" if re.fullmatch(r"[\d.,]+E\+\d+|\W*", cell) else re.sub(r"^(\d+)[.,]0$", r"\1", cell)


def _is_title(row: TableRow) -> bool:
    return len(row.cells) == 1 and bool(_pattern("title").fullmatch(row.cells[0]))


def _holds_names(column: Sequence[str]) -> bool:
    """Whether it holds names, and not numbers, dates, addresses, a form such as 8B, or M and F."""
    cells = [_NUMBERING.sub("", cell) for cell in column if cell]
    wordy = [cell for cell in cells if _WORD.search(cell) and not re.search(r"^\d|@", cell)]
    return 2 * len(wordy) > len(cells) and (len(set(cells)) > 2 or len(cells) < 5)
