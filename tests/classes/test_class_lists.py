"""Class lists as schools have them: read rightly, or refused with the argument that settles it."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muppetnb.classes.class_list import ClassListTable, ListedPupil, read_table, sheet_of_class
from muppetnb.errors import Refusal
from tests.fuzzing import edited_text
from tests.reports.test_tables import OLD_XLS, xlsx

LISTS = Path(__file__).parent / "lists"
CLASS = ["Ann Lee", "Bo Chen", "Tom Child"]
SURNAMES_FIRST = ["Lee, Ann", "Chen, Bo", "Child, Tom"]
EMAILS = ["ann@school.example", "bo@school.example", "tom@school.example"]


def pupils(source, **arguments):
    return read_table(source, "8B", **arguments).pupils


def names(source, **arguments):
    return [pupil.name for pupil in pupils(source, **arguments)]


def table(top, line, bottom=""):
    people = [("Ann", "Lee"), ("Bo", "Chen"), ("Tom", "Child")]
    lines = [line.format(n=n, first=first, last=last) for n, (first, last) in enumerate(people, 1)]
    return "\n".join(filter(None, [top, *lines, bottom]))


@pytest.mark.parametrize(
    ("file", "expected", "ids", "emails"),
    [
        ("addresses.txt", ["Ann Lee", "Bo Chen", "Child, Tom"], [], EMAILS),
        ("canvas.csv", SURNAMES_FIRST, ["101", "102", "103"], []),
        ("classroom.csv", CLASS, [], EMAILS),
        ("excel-german.csv", [*CLASS, "Zoë Müller"], [], []),
        ("oneroster.csv", CLASS, ["S-01", "S-02", "S-03"], EMAILS),
    ],
)
def test_the_files_of_school_systems(file, expected, ids, emails):
    read = pupils(LISTS / file)
    assert [pupil.name for pupil in read] == expected
    assert [pupil.school_id for pupil in read if pupil.school_id] == ids
    assert [pupil.email for pupil in read if pupil.email] == emails


def test_what_an_import_into_canvas_needs_is_kept():
    assert pupils(LISTS / "canvas.csv")[0] == ListedPupil(
        "Lee, Ann", "101", "", "Lee", "S-01", "alee", "8B", "101"
    )


@pytest.mark.parametrize(
    "text",
    [
        table("", " {first}  {last} \n"),
        table("Class 8B", "{n}. {first} {last}", "3 pupils"),
        table("", "{n},{first} {last},8B,F"),
        table("", "{first} {last}, 8B"),
        table("Pupil's name", "{first} {last}"),
        table("Élève", "{first} {last}"),
        table("8B maths\n\nLegal Surname;Forename;Email", "{last};{first};{n}@b.c", "Total;;3"),
        table("Students\nSurname,First name", "{last},{first}", "Surname,First name"),
        table("Student,Student name,Parent name", "00{n},{first} {last},Jo {last}"),
        table("ID,Name", "{n},{first} {last}", "Total,"),
        table("Name,Surname", "{first},{last}"),
        table("Name,Surname", "{first} {last},{last}"),
        table("Name,Preferred name", "{first} {last},Nick{n}"),
        table("Name;Vorname", "{last};{first}"),
        table("Nom;Prénom;Classe", "{last};{first};4B"),
        table("Prénom,Nom de famille,Adresse de courriel", "{first},{last},{n}@b.c"),
        table("Last,First", "{last},{first}"),
        table("Legal Forename,Legal Surname,Preferred Forename", "Legal{n},{last},{first}"),
        table("Preferred Forename,Forename,Surname", ",{first},{last}"),
        table("Surname,Preferred name", "{last},{first}"),
        table("Name" + ",Quiz" * 70, "{first} {last}" + ",7" * 70),
        table("", "{first} {last} <{n}@b.c>"),
        "Name,Email\nAnn Lee,\nBo Chen,bo@b.c\nTom Child,",
        "Name,ID\nAnn Lee,1\nBo Chen,2\nAnn Lee,1\nTom Child,3",
        "Ann Lee, Bo Chen, Tom Child",
        table("Student,ID,Quiz\n,,Manual Posting\nPoints Possible,,10", "{first} {last},{n},7"),
        table(
            '"First name","Last name","ID number",Institution,"Email address","Quiz: Dice (Real)"',
            "{first},{last},,Oak School,{n}@b.c,-",
        ),
        table("Details,,Marks\nName,ID,Quiz", "{first} {last},{n},7"),
        table("Name,ID,Quiz\nPoints\xa0Possible,,10", "{first}\xa0{last},{n},7"),
        table("", '\xa0"{first} {last}"\xa0<{n}@b.c>'),
    ],
)
def test_a_list_as_people_have_it(text):
    assert names(text) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        table("", "{last}, {first}"),
        table("Name", "{last}, {first}"),
        table("Name,Form", '"{last}, {first}",8B'),
        table("Student_Number\tLastFirst\tGrade_Level", "10{n}\t{last}, {first}\t8"),
        table("", "{last}, {first} <{n}@b.c>;").replace("\n", " "),
    ],
)
def test_surname_first_in_one_cell(text):
    assert [(pupil.name, pupil.surname) for pupil in pupils(text)] == [
        (name, name.split(",")[0]) for name in SURNAMES_FIRST
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Child, Tom", "Last, Jo", "Date, Ken"],
        ["Lee, Ann", "Childs, Tom", "Learner, Jo"],
        ["Set Aung", "50 Cent"],
        ["1 Ann Lee", "2 Bo Chen"],
        ["王芳", "李"],
    ],
)
def test_plain_names_are_all_kept(lines):
    assert names("\n".join(["```", *lines, "```"])) == names(lines) == lines


def test_a_list_from_code_holds_only_names():
    listed = ["Child", "Name", "Total", "Lee, Ann", "Sam"]
    assert names([*listed, "", "sam"]) == [*listed, "sam (2)"]
    assert names([]) == []


SURNAME_FIRST = {1: "surname", 2: "first"}


@pytest.mark.parametrize(
    ("text", "why", "arguments"),
    [
        (table("", "{last}\t{first}"), r"columns=.*keep=\[1\]", {"columns": SURNAME_FIRST, "keep": [1]}),
        (table("", "{last},{first},8B"), "columns=", {"columns": SURNAME_FIRST}),
        (table("", "{first} {last},student"), "columns=", {"columns": {1: "name"}}),
        (table("", "{n},{first},{last},F"), "columns=", {"columns": {2: "first", 3: "surname"}}),
        (
            table("", "{first},{last},Oak{n}"),
            "columns=",
            {"columns": {1: "first", 2: "surname"}, "keep": [1]},
        ),
        (table("Cognome;Nome", "{last};{first}"), r"skip=\[1\]", {"columns": SURNAME_FIRST, "skip": [1]}),
        (
            table("Efternamn,Förnamn", "{last},{first}"),
            "columns=",
            {"columns": {"Efternamn": "surname", 2: "first"}},
        ),
        (table("Surname,Known as", "{last},{first}"), "columns=", {"columns": {"Known as": "first"}}),
        (table("Leerling", "{first} {last}"), r"Row 1 .*skip=\[1\]", {"skip": [1]}),
        (table("Volledige naam;Klas", "{first} {last};8B"), "Row 1 .*headings", {"skip": [1]}),
        (table("Our maths set", "{first} {last}\t8B"), "Row 1 .*title", {"skip": [1]}),
        ("Ann Lee\nName\nBo Chen\nTom Child", r"above the headings.*keep=\[1\]", {"keep": [1]}),
        (
            table("Nachname,Vorname,E-Mail\nPunkte,,,20", "{last},{first},{n}@b.c"),
            "Row 2 .*lacks",
            {"skip": [2]},
        ),
        (table("Name,ID,Quiz\nOut of,,20", "{first} {last},{n},7"), "Row 2 .*lacks", {"skip": [2]}),
        (table("Name,Role", "{first} {last},Student", "Pat Day,Designer"), "Row 5 .*role", {"skip": [5]}),
        (table("Name,ID", "{first} {last},{n}", "Tim Child,3"), "same id as row 4", {"skip": [5]}),
        (table("Name,ID", "{first} {last},{n}", ",4"), "Row 5 .*no name.*Mend it", {"skip": [5]}),
        (table("", "{n},{first} {last}", "Cy Li"), "Row 4 .*no name", {"skip": [4]}),
        (table("", "{first} {last}", "Printed 12/10/2026"), "Row 4 .*one name", {"skip": [4]}),
        (table("", "{first} {last}", "Cy Li, Di Wu"), "Row 4 .*one name", {"skip": [4]}),
        (table("", "{first} {last} <{n}@b.c>", "cy@b.c"), "Row 4", {"skip": [4]}),
        (table("Name,Form", "{first} {last},8B", '"Cy Li,8B\nDi Wu,8B'), "quotation mark", {"skip": [5]}),
    ],
)
def test_a_doubt_is_refused_and_an_argument_settles_it(text, why, arguments):
    with pytest.raises(Refusal, match=why):
        names(text)
    assert names(text, **arguments) == CLASS


def test_unknown_headings_do_not_join_the_class_once_their_columns_are_known():
    with pytest.raises(Refusal, match=r"Row 1 .*skip=\[1\]"):
        names(table("Cognome;Nome", "{last};{first}"), columns=SURNAME_FIRST)


def test_ids_as_a_spreadsheet_leaves_them():
    read = pupils("Name,ID\nAnn,101.0\nBo,007\nCy,1.23E+11\nDi,1.23E+11\nEd,-\nFlo,-")
    assert [pupil.school_id for pupil in read] == ["101", "007", "", "", "", ""]


def test_namesakes_get_a_number_and_no_two_pupils_one_id():
    read = pupils("Name,ID\nSam Lee,1\nSam Lee,2\nJo Lee,2", keep=[4])
    assert [pupil[:2] for pupil in read] == [("Sam Lee", "1"), ("Sam Lee (2)", "2"), ("Jo Lee", "")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë Müller", "Éloïse O’Neill", "José Muñoz", "Søren Åberg", "Šárka Weiß"])
def test_accents_survive_however_the_file_was_saved(tmp_path, encoding, name):
    (file := tmp_path / "8B.csv").write_bytes(f"Name\r\n{name}\r\n".encode(encoding))
    assert names(file) == [name]


@pytest.mark.parametrize(
    "content", [b"", b"\xef\xbb\xbf", b" \r\n,,\r\n", b"Surname,First name,Email\n", xlsx()]
)
def test_an_empty_file_is_refused(tmp_path, content):
    (file := tmp_path / "8B.csv").write_bytes(content)
    with pytest.raises(Refusal, match="no names"):
        names(file)


@pytest.mark.parametrize("content", [OLD_XLS, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0"])
def test_a_file_that_is_no_table_is_refused(tmp_path, content):
    (file := tmp_path / "8B.xls").write_bytes(content)
    with pytest.raises(Refusal, match=r"Save it as \.xlsx"):
        names(file)


@settings(derandomize=True)
@given(edited_text((LISTS / "canvas.csv").read_text()) | st.text('Name ab1<@>,;\t\n"', max_size=30))
def test_no_row_is_left_out_without_a_reason(text):
    with suppress(Refusal):
        read = ClassListTable(text)
        assert read.column_fault or all(row.ticked or row.remark for row in read.rows)
        assert len(read.pupils) == sum(row.ticked for row in read.rows)


@pytest.mark.parametrize("name", ["唬残厉黎", "Ágúst Þór", "Åsa"])
def test_utf_8_is_never_taken_for_windows_text(tmp_path, name):
    (file := tmp_path / "8B.csv").write_bytes(f"Name,ID\n{name},8\nBack row,11\nO'Neil,1200\nDi,3\n".encode())
    assert names(file)[0] == name


def test_characters_that_cant_be_seen_are_no_part_of_a_name():
    assert names("Name,ID\nAnn Lee\0,1\n\u202aBo Chen\u202c,2\nTom Chi\xadld,3") == CLASS


def test_a_sheet_of_notes_is_passed_over_and_one_of_names_is_not():
    notes, other = "Exported from SIMS\nExported on 2026-11-21", "Name\nCy Wu\nDi Fox"
    assert sheet_of_class({"Read me": notes, "Sheet": other}, "8B") == other
    with pytest.raises(Refusal, match="sheet='One' or sheet='Two'"):
        sheet_of_class({"Read me": notes, "One": "Name\tID\nAnn Lee\t1", "Two": other}, "8B")
