"""A class list, as it is pasted or comes out of a school's system."""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile, zip_longest

from muppetnb.classes.results.counts import read_name
from muppetnb.classes.signatures import name_key
from muppetnb.errors import Refusal
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.text import listed, quoted
from muppetnb.work.names import class_id, name_words

MOST_NAMES = 500

_WHOSE = r"(?:(?:pupil|student|learner|child|legal|preferred)s?)*"
_HEADINGS = {
    "first": re.compile(rf"{_WHOSE}(?:(?:first|fore|given|christian)names?|first|preferredname)"),
    "last": re.compile(rf"{_WHOSE}(?:(?:last|sur|family)names?|last)"),
    "whole": re.compile(rf"(?=.){_WHOSE}(?:(?:full)?names?|surname(?:fore|first)name|lastnamefirstname)?"),
}
_TITLE = re.compile(
    r"(?:class|register|teacher)\b.*|(?:form|year|set|group)\W+(?:\d.*|\w)|\d+ ?\w{1,3}\b.*", re.I
)
_NO_NAME = re.compile(r"total\b.*|\d+ (?:pupils|students)|\W*", re.I)
_ADVICE = 'Head the columns "Name", or "First name" and "Surname".'


def read_class_list(text: str) -> list[str]:
    """The names in their order. A namesake gets a number.

    >>> read_class_list("Surname;First name;Form\\nLee;Ann;8B\\nLee;Ann;8B")
    ['Ann Lee', 'Ann Lee (2)']
    """
    rows = [row for row in split_cells(text) if any(row)]
    names: dict[str, str] = {}
    for typed in _under_headings(rows, text) if any(map(_roles, rows)) else _without_headings(rows, text):
        name = given = read_name(re.sub(r"^\d+[.)]\s+", "", typed))
        number = 1
        while name_key(name) in names:
            name = f"{given} ({(number := number + 1)})"
        if not _NO_NAME.fullmatch(given):
            names[name_key(name)] = name
        if len(names) > MOST_NAMES:
            raise Refusal(f"A class list can have {MOST_NAMES} names at most.")
    if text.strip() and not names:
        raise Refusal("There are no names here.")
    return list(names.values())


def sheet_of_class(sheets: Mapping[str, str], class_name: str, title: str | None = None) -> str:
    """The one with this title, or the only one, or the one that is named after the class."""
    named = [each for each in sheets if each.strip() and class_id(each) == class_id(class_name)]
    title = title or next(iter(sheets if len(sheets) == 1 else named), None)
    if title is None or title not in sheets:
        raise Refusal(
            f"Which of the sheets {listed(sheets)} is it? Name it {class_name}, or paste its cells."
        )
    return sheets[title]


def _roles(row: Sequence[str]) -> dict[str, int]:
    """The columns that this row's headings give to names."""
    roles: dict[str, int] = {}
    for column, cell in enumerate(row):
        heading = "".join(name_words(re.sub(r"\(.*\)", "", cell)))
        if role := next((role for role, form in _HEADINGS.items() if form.fullmatch(heading)), None):
            if "name" in heading and role in roles and "name" not in row[roles[role]].casefold():
                del roles[role]  # "Pupil" was her number
            roles.setdefault(role, column)
    return roles


def _under_headings(rows: list[list[str]], text: str) -> list[str]:
    start = next(place for place, row in enumerate(rows) if _roles(row))
    roles, body = _roles(rows[start]), [row for row in rows[start:] if not _roles(row)]
    if len(rows[start]) == 1 and "\t" not in text:
        return [", ".join(filter(None, row)) for row in body]
    if "last" in roles and len(roles) > 1:
        columns = [roles.get("first", roles.get("whole", 0)), roles["last"]]
        columns = columns[:1] if "first" not in roles and _holds_surnames(body, *columns) else columns
    else:
        columns = [roles.get("whole", next(iter(roles.values())))]
    return [" ".join(row[column] for column in columns if column < len(row)) for row in body]


def _holds_surnames(rows: list[list[str]], whole: int, last: int) -> bool:
    return all(row[last] in row[whole] for row in rows if len(row) > max(whole, last))


def _without_headings(rows: list[list[str]], text: str) -> list[str]:
    rows = list(dropwhile(lambda row: _TITLE.fullmatch(row[0]) and not any(row[1:]), rows))
    if len(rows) == 1 and len(rows[0]) > 2:
        return rows[0]
    is_one_column = all(len(row) == 1 for row in rows)
    columns = [each for each in zip_longest(*rows, fillvalue="") if is_one_column or _holds_names(each)]
    if len(columns) > 2:
        raise Refusal(f"It is not clear which columns hold the names, as in {quoted(rows[0])}. {_ADVICE}")
    between = ", " if ", " in text and not re.search(r"[\t;]", text) else " "  # "Lee, Ann", as it is typed
    return [between.join(filter(None, cells)) for cells in zip(*columns, strict=True)]


def _holds_names(column: Sequence[str]) -> bool:
    """As against numbers, dates, addresses, a form such as 8B, or M and F."""
    cells = [re.sub(r"^\d+[.)]\s+", "", cell) for cell in column if cell]
    wordy = [cell for cell in cells if re.search(r"[^\W\d]{2}", cell) and not re.search(r"^\d|@\w+\.", cell)]
    return 2 * len(wordy) > len(cells) and (len(set(cells)) > 2 or len(cells) < 5)
