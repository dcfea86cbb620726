"""Tables of results, as teachers paste and save them: read rightly, or refused with nothing added."""

import csv
import io
import zipfile
from contextlib import suppress
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.course import plan
from tests.fuzzing import edited_text

HEAD = "Group,Successes,Tries\n"
CLEAN = HEAD + "Zoë,8,20\nBack row,11,25\n"
GROUPS = [("Zoë", (8, 20)), ("Back row", (11, 25))]
OLD_XLS = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + b">\0\3\0\xfe\xff\t\0" + bytes(480)
FORM = "Timestamp,Name,Successes,Tries\n3/12 10:01,Zoë,8,20\n3/12 10:02,Back row,11,25\n"


@pytest.fixture
def book():
    return mnb.markbook("8B")


def groups(book, lesson=2):
    return [(group.name, group.score) for group in book.tally(lesson).groups]


def xlsx(**sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


AS_SAVED = [
    CLEAN,
    CLEAN.replace(",", "\t"),
    CLEAN.replace(",", ";"),
    CLEAN.replace(",", " , "),
    CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r"),
    CLEAN.replace("\n", ",,\n,,,\n\n"),
    CLEAN.replace("ë", "e\u0308"),
    CLEAN.replace(",8,", ",8.000,"),
    CLEAN.replace(",", ";").replace(";8;", ";8,000;"),
    "\ufeff" + CLEAN,
    "Class 8b, Tuesday\n\n" + CLEAN,
    "Lesson,2\nGames won, lost\n" + CLEAN,
    "sep=;\n" + CLEAN.replace(",", ";"),
    "Zoë,8,20\nBack row,11,25",
    "Our well jumps\nZoë\t8\t20\nBack row\t11\t25",
    "TRIES;NAME;Succèsses;Share\n20,0;Zoë;8,0;0,4\n25;Back row;11;44%",
    ',Team,Hits,Misses\n,"Zoë",8,12\n,"Back row",11,14',
    HEAD + "Zoë,8,20,was late\n" + HEAD + "Back row,11,25",
]
WITH_SUMMARIES = [
    *(
        CLEAN + f"{name},19,45"
        for name in ("Total", "Whole class", "All groups", "7A total", "Total (2)", "")
    ),
    *(CLEAN + f"{name},{figures}" for name in ("Avg", "Class average") for figures in ("10,23", "9.5,22.5")),
    "No.,Name,Successes,Tries\n1,Zoë,8,20\n2,Back row,11,25\n,Mean,10,23\nTotal,,19,45",
    HEAD + "Zoë,8,20\nSubtotal,8,20\nBack row,11,25\nSubtotal,11,25\nGrand total,19,45",
    HEAD + "Everyone,19,45\nZoë,8,20\nBack row,11,25",
]
WITH_ABSENCES = [
    HEAD + f"Zoë,8,20\n{row}\nBack row,11,25"
    for row in (
        "Sam,,",
        "Sam,absent,",
        "Sam,ABS,20",
        "Sam,-,-",
        "Sam,,0",
        "Sam was away",
        "Sam,,20,absent",
        "Sam (absent),,20",
        "Sam,not here,",
    )
]
WITH_OTHER_COLUMNS = [
    "Group,Successful jumps,Number of jumps\nZoë,8,20\nBack row,11,25",
    "Group,Successes,Unsuccessful jumps\nZoë,8,12\nBack row,11,14",
    "Group,Jumps in pool,Jumps not in pool\nZoë,8,12\nBack row,11,14",
    "Group (no names needed),Date,Successes,Tries,Successes ÷ tries\n"
    "Zoë,3/12,8,20,2/5\nBack row,3/12,11,25,0.44",
    "Group,Successes (2 or 3),Tries,Successes (%),Predicted successes\nZoë,8,20,40,7\nBack row,11,25,44,9",
    "Group,pool,back 4,back 5,back 6\nZoë,8,4,5,3\nBack row,11,0,7,7",
    "Group,Back 6,Back 5,Back 4,Pool,Total\nZoë,4,5,3,8,20\nBack row,0,7,7,11,25",
    "Group,Jumps that worked,Jumps that didn't\nZoë,8,12\nBack row,11,14",
    "Group,Pool,Other jumps\nZoë,8,12\nBack row,11,14",
    "Group,No. of successes,No of tries\nZoë,8,20\nBack row,11,25",
    "Group,Pool,Back 4,Back 5,Back 6\nZoë,8,4,4,4\nBack row,11,7,,7",
    "Group,Result\nZoë,8/20\nBack row,11 out of 25",
    "Group,Successes,Tries\nZoë,8/20,\nBack row,11/25,25",
    "Zoë,8/20\nBack row,11 / 25",
    "Name,Group,Successes,Tries\n,Zoë,8,20\n,Back row,11,25",
    "Group,Name,Successes,Tries\nZoë,,8,20\nBack row,,11,25",
    "First name,Last name,Successes,Tries\nZoë,,8,20\nBack,row,11,25",
    "Who,Successes,Tries\nZoë,8,20\nBack row,11,25",
    FORM + "3/12 10:03,zoë,8,20",
]


@pytest.mark.parametrize("text", AS_SAVED + WITH_SUMMARIES + WITH_ABSENCES + WITH_OTHER_COLUMNS)
def test_a_table_as_people_save_it_reads_like_a_clean_one(book, text):
    book.add(text, lesson=2)
    assert groups(book) == GROUPS


@pytest.mark.parametrize(
    ("lesson", "text", "pooled"),
    [
        (2, HEAD + "Sam,8,20\nSam,9,20\nMax,7,20\nAll Stars,6,20", (30, 80)),
        (2, "Class,Group,Hits,Tries\n7A,1,8,20\n7A,2,9,20\n7A total,,17,40\n7B,1,8,20\n7B,2,5,20", (30, 80)),
        (2, 'Ann,"4,012","10,000"\nBo,412,1.000\nCy,2 000,5 000', (6424, 16_000)),
        (1, "Group,any Set,own Muppet,Rival’s Muppet,Spins\nA,3,9,2,20", (2, 20)),
        (5, "Group,home on jump 1,home on jump 4,home later,Total\nA,9,2,3,20", (2, 5)),
        (9, "Group,red won,blue won,green won\nA,1,2,3", (3, 6)),
    ],
)
def test_totals(book, lesson, text, pooled):
    book.add(text, lesson=lesson)
    assert book.pooled(lesson) == pooled


def test_every_line_left_out_is_mentioned(book):
    assert repr(book.add(f"Class 8b\n{CLEAN}Sam\nTotal,19,45", lesson=2)).splitlines() == [
        "Added 2 groups.",
        "Row 1 ('Class 8b') was left out. It is a title.",
        "Row 5 ('Sam') was left out. It has no results.",
        "Row 6 ('Total | 19 | 45') was left out. It is a total.",
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (CLEAN + "\nSam,21,20", r"Row 5 .*21 successes in 20 tries.*skip=\[5\]"),
        (CLEAN + "Sam,,20", "Row 4 .*successes is missing"),
        (CLEAN + "Sam,4", "Row 4 .*tries is missing"),
        (CLEAN + "Sam,lots,20", "Row 4 .*whole number.*'lots'"),
        (CLEAN + "Sam,A,20", "Row 4 .*whole number.*'A'"),
        (CLEAN + "Sam,-1,20", "Row 4 .*whole number"),
        (CLEAN + "Sam,40%,20", "Row 4 .*whole number"),
        (CLEAN + "Sam,2/5,20", "Row 4 .*don't add up"),
        (CLEAN + "Sam,8.000,20.000", "Row 4 .*8 in 20, or 8000 in 20000"),
        (CLEAN + "Sam,4,5,20", "Row 4 .*4 cells"),
        ("Zoë,8,20\nSam,4,5,20", "Row 2 .*4 cells"),
        (CLEAN + "zoë,8,20", "Row 4 .*row 2 again"),
        (FORM + "3/12 10:03,Zoë,9,20", "Row 4 .*row 2 again"),
        (CLEAN + "Total,20,45", r"Row 4 .*named like a total.*keep=\[4\]"),
        (CLEAN + "Mean Girls,9,20", "Row 4 .*named like"),
        (CLEAN + "Min,8,20\nMax,11,25", "Row 4 .*named like"),
        (CLEAN + ",10,23", "Row 4 .*average of the others"),
        (CLEAN + "Gesamt,19,45", "Row 4 .*sum of other rows"),
        ("8,20\n9,20\n17,40", "Row 3 .*sum of other rows"),
        (CLEAN + '"Sam,4,20\nAli,5,20\nJo",6,20', "Row 4 .*quotation mark"),
        ("Sam,4,20\n" + CLEAN, "Row 1 .*above the headings"),
        ("Sam 4 20\nZoë,8,20", "Row 1 .*commas or tabs"),
        ("Sam 4 20\n" + CLEAN, "Row 1 .*commas or tabs"),
        ("Name,Hits,Misses,Tries\nZoë,8,11,20", "Row 2 .*don't add up"),
        ("Group,Not worked,Tries\nZoë,12,20", "hold the successes"),
        ("Group,Successes ÷ tries\nZoë,2/5", "hold the successes"),
        ("Group,pool,back 4,back 5\nZoë,8,4,5", "hold the tries"),
        ("Gruppe;Treffer;Würfe\nZoë;8;20", "hold the successes.*columns="),
        ("Name,Hits,Wins,Tries\nZoë,8,11,20", "Two columns"),
        (HEAD, "no results"),
        (CLEAN + "Mittel,10,23", "Row 4 .*Is it a group"),
        (CLEAN + "Snitt,10,23", "Row 4 .*average of the others"),
        ("Ann,8,20\nBo,12,20\nSnitt,10,20", "Row 3 .*average of the others"),
        *(
            (CLEAN + f"{name},5,20", "Row 4 .*named like")
            for name in ("Av.", "Expected", "Theory", "Example")
        ),
        *((CLEAN + row, "Row 4 .*commas or tabs") for row in ("B 6 in 20", "B: 6 out of 20", "B 6-20")),
        ("Successes,8,9\nTries,20,20", "Row 1 .*on its side"),
        ("Group,Pool,Jumps back\nZoë,8,12", "hold the tries"),
        ("Group,No pool,Tries\nZoë,12,20", "hold the successes"),
        ("Group,Didn't reach pool,Tries\nZoë,12,20", "hold the successes"),
    ],
)
def test_what_is_in_doubt_is_named_and_nothing_is_added(book, text, why):
    with pytest.raises(ValueError, match=f"Nothing was added.*{why}"):
        book.add(text, lesson=2)
    assert book.journal.entries == []


@pytest.mark.parametrize(
    ("lesson", "headings"), [(8, "Yellow wins,Games"), (9, "Red wins,Games"), (8, "Red won,Turns")]
)
def test_a_column_that_counts_something_else_is_not_taken(book, lesson, headings):
    with pytest.raises(ValueError, match="No column is known"):
        book.add(f"Group,{headings}\nA,2,5", lesson=lesson)
    book.add(f"Group,{'Red' if lesson == 8 else 'Green'} wins,Games\nA,2,5", lesson=lesson)
    assert book.pooled(lesson) == (2, 5)


def test_a_table_that_repeats_parts_of_two_counts_neither_twice(book):
    book.add("A,8,20\nB,7,20", lesson=2)
    book.add("C,5,20\nD,6,20", lesson=2)
    with pytest.raises(ValueError, match="again="):
        book.add(text := "A,8,20\nB,7,20\nC,5,20\nE,1,20", lesson=2)
    book.add(text, lesson=2, again="correct")
    assert book.pooled(2) == (27, 100)


def test_arguments_settle_what_is_in_doubt(book):
    text = "Gruppe;Würfe;Treffer\nZoë;20;8\nBack row;25;11\nGesamt;45;19\nTotal;10;3"
    columns = {"Gruppe": "name", 2: "tries", "Treffer": "successes"}
    book.add(text, lesson=2, columns=columns, skip=[4], keep=[5])
    assert groups(book) == [*GROUPS, ("Total", (3, 10))]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"lesson": None}, "lesson=2"),
        ({"lesson": 99}, "not 99"),
        ({"columns": {"Hits": "successes"}}, "no column 'Hits'"),
        ({"columns": {2: "wins"}}, "not 'wins'"),
        ({"skip": [9]}, "row 9"),
        ({"again": True}, "not True"),
    ],
)
def test_a_mistaken_argument_is_refused(book, arguments, why):
    with pytest.raises(ValueError, match=why):
        book.add(CLEAN, **{"lesson": 2} | arguments)


@pytest.mark.slow
@given(edited_text(CLEAN) | st.text('ab1 2/,;\t\n"', max_size=30))
def test_no_line_of_any_table_is_dropped_silently(text):
    with suppress(mnb.Refusal):
        table = ResultsTable(text, plan(2))
        assert table.column_fault or all(line.ticked or line.remark for line in table.rows)
        assert all(0 <= line.score.hits <= line.score.tries for line in table.rows if line.ticked)
        filled = [line for line in text.replace("\r", "\n").split("\n") if any(map(str.isalnum, line))]
        assert '"' in text or len(table.rows) + 1 >= len(filled)  # 1 for the headings


@pytest.mark.parametrize("names", [["", "", "", "", ""], ["A,", "B,", "C,", "D,", "E,"]])
def test_a_table_that_has_grown_counts_once(book, names):
    rows = [f"{name}{hits},20" for name, hits in zip(names, [8, 9, 7, 8, 8], strict=True)]
    for length in (3, 3, 5, 5):
        book.add("\n".join(rows[:length]), lesson=2)
    assert book.pooled(2) == (40, 100)


@pytest.mark.parametrize(
    ("again", "pooled"), [("replace", (11, 40)), ("correct", (18, 60)), ("add", (35, 100))]
)
def test_names_that_come_again_overwrite_nothing_unasked(book, again, pooled):
    book.add(HEAD + "1,8,20\n2,9,20\n3,7,20", lesson=2)
    second = HEAD + "1,5,20\n2,6,20"
    with pytest.raises(ValueError, match=r'already has 1 with 8 in 20 .*again="replace"'):
        book.add(second, lesson=2)
    assert book.pooled(2) == (24, 60)
    book.add(second, lesson=2, again=again)
    assert book.pooled(2) == pooled


def test_a_table_replaces_only_the_one_that_it_is_most_like(book):
    for text, again in [("1,8,20\n2,9,20", None), ("1,5,20\n2,6,20", "add"), ("1,8,20\n2,10,20", "replace")]:
        book.add(HEAD + text, lesson=2, again=again)
    assert sorted(score.hits for _, score in groups(book)) == [5, 6, 8, 10]


def test_a_corrected_table_with_no_names_is_asked_about(book):
    book.add("8,20\n9,20\n7,20", lesson=2)
    with pytest.raises(ValueError, match="again="):
        book.add("8,20\n10,20\n7,20", lesson=2)
    book.add("1,20\n2,20\n4,20", lesson=2)
    assert book.pooled(2) == (31, 120)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("8,20\n9,20\n7,20", "5,20\n7,20\n9,20\n6,20\n8,20"),
        ("A,8,20\nB,9,20\nC,7,20", "1,8,20\n2,9,20\n3,7,20"),
        ("1,8,20\n2,11,20", "Group 2,11,20\nGroup 1,8,20"),
    ],
)
def test_figures_that_may_be_another_classs_or_the_same_renamed_are_asked_about(book, first, second):
    book.add(first, lesson=2)
    with pytest.raises(ValueError, match="again="):
        book.add(second, lesson=2)


def test_groups_typed_with_no_names_and_then_their_table_count_once(book):
    for hits in "897":
        book.add_group(2, "", hits, "20")
    book.add("Date,Successes,Tries\n3 May,8,20\n3 May,9,20\n3 May,7,20\n3 May,8,20", lesson=2)
    assert book.pooled(2) == (32, 80)


def test_typed_groups_and_then_their_table_count_once(book):
    book.add_group(2, "zoë", "8", "20")
    book.add_group(2, "Back row", "11/25", "")
    book.add(CLEAN, lesson=2)
    assert book.pooled(2) == (19, 45)


def test_the_download_comes_back_the_same_whatever_the_names(book):
    names = ["=1+1", "+44", "-x", "@sum", "'=a", 'say "hi"; Zoë', "<b>", "Sam", "Sam", "", "Avg", "Total"]
    for name in names:
        book.add_group(2, name, "1", "2", again="add")
    text, before = book.tally(2).csv.decode(), groups(book)
    assert not any(name[0] in "=+-@" for name, *_ in csv.reader(io.StringIO(text)))
    for target in (book, mnb.markbook("other"), mnb.markbook("other")):
        target.add(text, lesson=2)
        assert groups(target) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_excel_saved_it(book, tmp_path, encoding):
    (file := tmp_path / "8B.csv").write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    book.add(file, lesson=2)
    assert groups(book) == GROUPS


def test_xlsx_is_taken_as_it_is(book, tmp_path):
    file = tmp_path / "8B.xlsx"
    rows = [["Our jumps"], [], [None, "Group", "Successes", "Tries"], [None, "Zoë", 8.0, 20], [None, "Sam"]]
    file.write_bytes(
        xlsx(
            notes=[["Read me"]],
            results=[*rows, [None, "Back row", "11", 25], [None, "Total", "=C4+C6", "=D4+D6"]],
        )
    )
    assert "Row 5 ('Sam')" in repr(book.add(str(file), lesson=2))
    assert groups(book) == GROUPS


def test_with_several_sheets_one_is_named(book, tmp_path):
    file = tmp_path / "year 8.xlsx"
    file.write_bytes(
        xlsx(
            A=[["Ann", 1, 2]],
            B=[["Bo", 3, 4]],
            C=[["Name", "Score", "Tries"], ["Cy", datetime(2026, 8, 20), 20]],
        )
    )
    with pytest.raises(ValueError, match="sheet='A', sheet='B' or"):
        book.add(file, lesson=2)
    with pytest.raises(ValueError, match="turned a score into a date"):
        book.add(file, lesson=2, sheet="C")
    book.add(file, lesson=2, sheet="B")
    assert book.pooled(2) == (3, 4)


def packed(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: OLD_XLS, "Save it as .xlsx"),
        (lambda: xlsx(A=[["Ann", 1, 2]])[:900], "damaged"),
        (lambda: packed("<ods/>"), "is not .xlsx"),
        (lambda: packed(bytes(21_000_000)), "unpacks to more"),
        (lambda: xlsx(), "no results"),
        (lambda: b"1,2\n" * 502, "500 rows"),
        (lambda: b"1," * 51, "50 columns"),
        (lambda: b"x" * 600_000, "too long"),
        (lambda: b"x" * 6_000_000, "too big"),
        (lambda: b"MNBWORK:" * 501, "too many codes"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(book, tmp_path, make, why):
    (tmp_path / "file").write_bytes(make())
    with pytest.raises(mnb.Refusal, match=why):
        book.add(tmp_path / "file", lesson=2)
