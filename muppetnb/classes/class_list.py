"""A class list, as it is pasted or comes out of a school's system."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from muppetnb.classes.results import incoming
from muppetnb.classes.results.counts import read_name
from muppetnb.classes.results.table import MAX_COLUMNS, Columns, Table, TableRow
from muppetnb.errors import Refusal
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.text import counted, listed
from muppetnb.work.names import class_id, name_words

_NAME_ROLES = ("name", "first", "surname")
_WHOSE = r"(?:(?:pupil|student|learner|child|legal|preferred)s?)*"
_HEADINGS = {
    "first": r"(?:first|fore|given|christian|vor)names?|first|prenoms?",
    "surname": r"(?:last|sur|family|nach|familien)names?|last|nomdefamille",
    "name": r"(?:full)?names?|(?:sur|last)(?:name)?(?:fore|first)(?:name)?|noms?(?:prenom|complet)?|eleves?|",
    "id": r"id|idnumber|identifier|upn|(?:admission|(?<=student)|(?<=pupil))(?:number|no)",
    "email": r"(?:adresse)?e?mail(?:address|adresse)?|courriel",
    "sis_id": r"sis(?:user)?id|sourcedid",
    "login": r"(?:sis)?login(?:id)?|username",
    "section": r"section|class|form|[ck]lasse",
    "role": r"roles?",
}
_TITLE = re.compile(
    r"(?:class|register|teacher)\b.*|(?:form|year|set|group)\W+(?:\d.*|\w)|\d+(?: \w$|[a-z]\w{0,2}\b).*", re.I
)
_NOBODY = re.compile(
    r"totals?\b.*|(?:class )?average|\d+ (?:pupils|students)|points possible|student, test|test student|\W*",
    re.I,
)
_NOT_LIKE_A_NAME = re.compile(r"[:@;\t]|\d[/.-]\d|\b\d{4}\b|\b(?:sur)?names?\b", re.I)
_STAFF = re.compile(r"teacher|administrator|aide|proctor|parent|guardian|relative", re.I)
_NUMBERING = re.compile(r"^\d+[.)]\s+")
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


@dataclass
class PupilRow(TableRow):
    pupil: ListedPupil = ListedPupil("")


class ClassListTable(Table[PupilRow]):
    """A class list as it was read, from text or from a list of names.

    >>> [each.name for each in ClassListTable("Surname;First name\\nLee;Ann\\nLee;Ann").pupils]
    ['Ann Lee', 'Ann Lee (2)']
    """

    ROLES: ClassVar = {
        "name": "Whole name",
        "first": "First name",
        "surname": "Surname",
        "id": "Id",
        "email": "Email",
        "sis_id": "SIS id",
        "login": "Login",
        "section": "Section",
        "role": "Role",
        "ignore": "Ignore",
    }

    def __init__(self, source: str | Sequence[str]) -> None:
        self._is_list = not isinstance(source, str)
        if isinstance(source, str):
            super().__init__(source, _split(source), PupilRow)
            if not self._typed:
                raise Refusal("There are no names here.")
            self._heading = max(self._typed, key=self._likeness_to_headings)
            self._heading = self._heading if self._likeness_to_headings(self._heading) else None
        else:
            super().__init__("", [[str(name).strip()] for name in source], PupilRow)
        self._is_typed = not re.search(
            r"[\t;]|,\S|,$", self.text
        )  # the comma of "Lee, Ann" divides no columns
        self.roles = self._roles_by_headings() if self._heading else self._roles_by_content()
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
            pupils[key] = pupil._replace(name=name, school_id="" if is_taken else pupil.school_id)
        return list(pupils.values())

    @property
    def column_fault(self) -> str:
        return (
            ""
            if {*_NAME_ROLES, "none"} & set(self.roles or ["none"])
            else "No column is known to hold names."
        )

    @property
    def summary(self) -> str:
        return f"Ticked: {counted(len(self.pupils), 'pupil')}."

    def choose(self, roles: Columns) -> None:
        """Say what columns hold. Headings that weren't recognised become the headings by being named here."""
        if not self._heading and (named := {column for column in roles if isinstance(column, str)}):
            self._heading = next((row for row in self._typed if named <= set(row.cells)), None)
        if set(roles.values()) & set(_NAME_ROLES) and len(roles) > 1:  # these take the place of any guess
            guessed = [place for place, role in enumerate(self.roles) if role in _NAME_ROLES]
            for place in set(guessed) - self._chosen if self._names_are_guessed else ():
                self.roles[place] = "ignore"
        super().choose(roles)

    @property
    def _names_are_guessed(self) -> bool:
        """No heading says which column has first names and which has surnames."""
        places = [place for place, role in enumerate(self.roles) if role in _NAME_ROLES]
        return any(
            self.roles[place] != "name" and _role_of(self.headings[place]) == "ignore"
            for place in set(places) - self._chosen
        )

    def _column_advice(self) -> str:
        if not self.column_fault and not self._names_are_guessed:
            return ""
        return (
            'It is not clear which columns hold the names. Head them "Name", or "First name" and "Surname", or '
            'say what they hold, by heading or number: columns={1: "surname", 2: "first", 3: "id"}.'
        )

    def _likeness_to_headings(self, row: TableRow) -> int:
        """How many roles it names. A word that others have too, such as a role of "student", names none."""
        roles = {
            cell.casefold(): role
            for place, cell in enumerate(row.cells)
            if (role := _role_of(cell)) != "ignore"
            and not any(
                each.cells[place : place + 1] == [cell] for each in self._typed if each.cells != row.cells
            )
        }
        may_be_a_surname = set(roles) <= {"child", "first", "last"} and len(roles) < 2
        return 0 if may_be_a_surname or not set(roles.values()) & set(_NAME_ROLES) else len(roles)

    def _columns(self) -> list[list[str]]:
        """The cells of each column, beneath any titles and headings."""
        start = self._heading.number if self._heading else 0
        body = [self.padded(row) for row in self._typed if row.number > start and not _is_title(row)]
        return [[cells[place] for cells in body] for place in range(self.width)]

    def _roles_by_headings(self) -> list[str]:
        roles, columns = [_role_of(heading) for heading in self.headings], self._columns()
        if self._heading and len(self._heading.cells) == 1 and not re.search("[\t;]", self.text):
            return [
                "name" if place < 1 or _holds_names(each) else "ignore" for place, each in enumerate(columns)
            ]
        names = [place for place, role in enumerate(roles) if role == "name"]
        halves = {"first", "surname"} & set(roles)
        whole = max(names, key=lambda place: _holds_names(columns[place]), default=None)
        for place in names:
            is_preferred = "preferred" in self.headings[place].casefold() and "surname" in halves
            roles[place] = (
                "first" if is_preferred else "name" if place == whole and len(halves) < 2 else "ignore"
            )
        if len(halves := {"first", "surname"} & set(roles)) == 1:
            (half,), (other,) = halves, {"first", "surname"} - halves
            spare = [
                place for place, role in enumerate(roles) if role == "ignore" and _holds_names(columns[place])
            ]
            if whole is None and spare:
                roles[spare[0]] = other
            elif (
                whole is not None
            ):  # "Name" beside "Vorname" is the surname, unless it holds the first name too
                pairs = list(zip(columns[roles.index(half)], columns[whole], strict=True))
                if 2 * sum(part in name for part, name in pairs) <= len(pairs):
                    roles[whole] = other
        return roles

    def _roles_by_content(self) -> list[str]:
        columns = self._columns()
        names = [place for place, each in enumerate(columns) if self.width == 1 or _holds_names(each)]
        roles = ["email" if any("@" in cell for cell in each) else "ignore" for each in columns]
        is_whole = len(names) == 1 or (len(names) == 2 and self._is_typed)
        for place, half in zip(names, ("first", "surname"), strict=False):
            roles[place] = "name" if is_whole else half
        return roles

    def _value(self, row: TableRow, role: str) -> str:
        """The first cell with this role that holds anything, where a preferred name comes before a legal one."""
        cells = zip(self.padded(row), self.roles, self.headings, strict=True)
        found = [("preferred" in head.casefold(), cell) for cell, its, head in cells if cell and its == role]
        return max(found, key=lambda each: each[0], default=(False, ""))[1]

    def _read_row(self, row: PupilRow) -> None:
        value = {role: self._value(row, role) for role in self.ROLES}
        whole = ", ".join(filter(None, self._cells(row, "name")))
        name = _NUMBERING.sub("", whole or f"{value['first']} {value['surname']}".strip())
        if self._is_above_heading(row) and (_is_title(row) or len(row.cells) < sum(map(bool, self.headings))):
            return row.leave_out("It is a title.")
        if not name and (value["id"] or value["sis_id"] or value["email"]):
            raise Refusal("It has no name.")
        if "\n" in name and re.search(r"[,;\t]", name):
            raise Refusal('A quotation mark (") here swallows the rows after it. Take it out.')
        if not name_words(name):
            return row.leave_out("It has no name.")
        surname = value["surname"] or (name.partition(",")[0] if "," in name else "")
        details = (value["id"] or value["sis_id"], value["email"], surname, value["sis_id"], value["login"])
        row.pupil = ListedPupil(read_name(name), *details, value["section"])
        row.read_as, row.ticked = " · ".join(filter(None, row.pupil[:3])), True
        if self._is_list:
            return None
        if _NOBODY.fullmatch(row.pupil.name) or _STAFF.fullmatch(value["role"]):
            row.leave_out("It is not a pupil.")
        elif self._is_above_heading(row):
            row.query("It stands above the headings. Is it a pupil?")
        elif value["role"] and not re.search(r"student|pupil|learner", value["role"], re.I):
            row.query("Its role is not student. Is it a pupil?")
        elif (
            not self._heading
            and _is_title(row)
            and not any(each.ticked for each in self.rows if each is not row)
        ):
            row.leave_out("It is a title.")
        elif _NOT_LIKE_A_NAME.search(name):
            row.query("It doesn't look like a name. Is it a pupil?")
        return None

    def _compare_rows(self) -> None:
        rows = [row for row in self.rows if row.ticked and not self._is_list]
        filled = [{role for role in set(self.roles) - {"ignore"} if self._value(row, role)} for row in rows]
        usual = max(filled, key=len, default=set())
        earlier: dict[str, PupilRow] = {}
        for row, roles in zip(rows, filled, strict=True):
            pupil = row.pupil
            twin = earlier.setdefault(pupil.school_id or (pupil.email and pupil.email + pupil.name), row)
            if len(roles) == 1 and pupil.name.casefold() in ("date", "points") and len(usual) > 1:
                row.leave_out("It is not a pupil.")
            elif len(roles) == 1 and (len(usual) > 2 or usual == {"first", "surname"}):
                row.query("It lacks what the other rows have. Is it a pupil?")
            elif twin is not row and (pupil.school_id or pupil.email) and twin.pupil.name == pupil.name:
                row.leave_out(f"It is row {twin.number} again.")
            elif twin is not row and pupil.school_id:
                row.query(f"It has the same id as row {twin.number}. Is it another pupil?")
        if not self._heading and len(rows) > 1 and self._may_be_headings(*rows):
            rows[0].query("Is it a pupil, or the headings?", ticked=True)

    def _may_be_headings(self, first: PupilRow, *others: PupilRow) -> bool:
        """Whether a first row could be headings in words that aren't known here."""
        if " " not in first.pupil.name and len(others) > 2 and all(" " in row.pupil.name for row in others):
            return True
        if set(self.roles) == {"name"}:
            return False
        shared = {cell for row in others for cell in enumerate(row.cells)} & set(enumerate(first.cells))
        is_data = any(re.search(r"^\d|@|^.$", cell) for cell in first.cells) or any(
            cell for _, cell in shared
        )
        return not is_data and len(first.cells) > 1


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
    if not isinstance(source, list | tuple) and (
        not isinstance(source, str) or incoming.is_file_name(source)
    ):
        source = sheet_of_class(incoming.sheets_of(source), class_name, sheet)
    table = ClassListTable(source)
    table.settle(columns, skip, keep)
    if source and not table.pupils:
        raise Refusal("There are no names here.")
    return table


def sheet_of_class(sheets: Mapping[str, str], class_name: str, title: str | None = None) -> str:
    """The sheet with this title, or the only one, or the one that is named after the class."""
    named = [each for each in sheets if each.strip() and class_id(each) == class_id(class_name)]
    title = title or next(iter(sheets if len(sheets) == 1 else named), None)
    if title is None or title not in sheets:
        raise Refusal(
            f"Which of the sheets {listed(sheets)} is it? Name it {class_name}, or paste its cells. "
            f"From code, say sheet={next(iter(sheets))!r}."
        )
    return sheets[title]


def read_class_list(text: str) -> list[str]:
    return [pupil.name for pupil in read_table(f"{text}\n" if text else [], "class").pupils]


def _split(text: str) -> list[list[str]]:
    """The rows of cells. Addresses as an email has them, or one line of names, become a row for each."""
    rows = [cells[:MAX_COLUMNS] for cells in split_cells(text)]  # a gradebook's further columns are marks
    filled = [list(filter(None, cells)) for cells in rows if any(cells)]
    if _ADDRESS.search(text.strip().partition("\n")[0]) and "\t" not in text:
        entries = [_ADDRESS.split(entry) for entry in re.split(r"[;\r\n]+|(?<=>)\s*,", text)]
        return [[part.strip(" \"'") for part in entry] for entry in entries]
    if len(filled) == 1 and (len(filled[0]) > 2 or all(" " in cell for cell in filled[0])):
        is_names = all(_role_of(cell) == "ignore" and not re.search(r"^\d|@", cell) for cell in filled[0])
        return [[cell] for cells in split_cells(text) for cell in cells] if is_names else rows
    return rows


def _role_of(heading: str) -> str:
    words = "".join(name_words(re.sub(r"\(.*\)", "", heading)))
    roles = (role for role, form in _HEADINGS.items() if words and re.fullmatch(f"{_WHOSE}(?:{form})", words))
    return next(roles, "ignore")


def _is_title(row: TableRow) -> bool:
    return len(row.cells) == 1 and bool(_TITLE.fullmatch(row.cells[0]))


def _holds_names(column: Sequence[str]) -> bool:
    """Whether it holds names, and not numbers, dates, addresses, a form such as 8B, or M and F."""
    cells = [_NUMBERING.sub("", cell) for cell in column if cell]
    wordy = [
        cell
        for cell in cells
        if re.search(r"[^\W\d]{2}|[^\0-\u2fff]", cell) and not re.search(r"^\d|@", cell)
    ]
    return 2 * len(wordy) > len(cells) and (len(set(cells)) > 2 or len(cells) < 5)
