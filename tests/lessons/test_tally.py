"""The class's results, from codes and from tables."""

import csv
import io
import subprocess
import sys
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muppetnb.lessons.course import plan
from muppetnb.lessons.tables import Row, read_table, to_csv
from muppetnb.lessons.tally import Tally
from muppetnb.lessons.workbook import Workbook
from tests.fuzzing import edited_text
from tests.lessons.pupils import jumper

CLEAN = "Group,Successes,Tries\nZoë,8,20\nBack row,11,25\n"
ROWS = [("Zoë", (8, 20)), ("Back row", (11, 25))]


@pytest.fixture
def tally():
    return Tally(plan(2))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,\n\n"),
        CLEAN.replace("ë", "e\u0308"),
        "\ufeff" + CLEAN,
        "Class 8b, Tuesday\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "Total,19,45",
        CLEAN + "Whole class,19,45",
        CLEAN + "Total (2 groups),19,45",
        "No.,Name,Successes,Tries\n1,Zoë,8,20\n2,Back row,11,25\n,Mean,10,23",
        CLEAN + "Average,9.5,22.5",
        "Group,Successes,Tries\nZoë,8,20\nSubtotal,8,20\nBack row,11,25\nSubtotal,11,25\nGrand total,19,45",
        "Group,Successful jumps,Number of jumps\nZoë,8,20\nBack row,11,25",
        "Group,Successes,Unsuccessful jumps\nZoë,8,12\nBack row,11,14",
        "Group,Jumps in pool,Jumps not in pool\nZoë,8,12\nBack row,11,14",
        "Zoë,8,20\nBack row,11,25",
        "Our well jumps\nZoë\t8\t20\nBack row\t11\t25",
        "TRIES;NAME;Succèsses;Share\n20,0;Zoë;8,0;0,4\n25;Back row;11;44%",
        ',Team,Hits,Misses\n,"Zoë",8,12\n,"Back row",11,14',
        "Group,Successes,Tries\nZoë,8,20\nGroup,Successes,Tries\nBack row,11,25",
    ],
    ids=range(25),
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    assert read_table(text)[0] == ROWS


def test_every_line_left_out_is_mentioned():
    title, total = read_table(f"Class 8b\n{CLEAN}Total,19,45")[1]
    assert title == "Row 1 ('Class 8b') was read as a title."
    assert total.startswith("Row 5 ('Total | 19 | 45') is the total")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (CLEAN + "\nSam,21,20", "Row 5 .*21 successes in 20 tries"),
        (CLEAN + "Sam,,20", "Row 4 .*successes is missing"),
        (CLEAN + "Sam,lots,20", "Row 4 .*whole number.*'lots'"),
        (CLEAN + "Sam,A,20", "Row 4 .*whole number.*'A'"),
        (CLEAN + "Sam,-1,20", "Row 4 .*whole number"),
        (CLEAN + "Sam,40%,20", "Row 4 .*whole number"),
        (CLEAN + "Sam,4,5,20", "Row 4 .*4 cells"),
        (CLEAN + "zoë,4,20", "Row 4 .*same name"),
        (CLEAN + "Total,20,45", "Row 4 .*add up to 19 in 45"),
        (CLEAN + "Gesamt,19,45", "Row 4 .*sum of the rows above"),
        ("8,20\n9,20\n17,40", "Row 3 .*sum of the rows above"),
        ("Group,Not worked,Tries\nZoë,12,20", "Row 1 .*headings"),
        (CLEAN + '"Sam,4,20\nAli,5,20\nJo",6,20', "Row 4 .*quotation mark"),
        (CLEAN + "Sam was away", "Row 4 .*missing"),
        ("Sam,4,20\n" + CLEAN, "Row 1 .*above the headings"),
        ("Sam 4 20\nZoë,8,20", "Row 1 .*commas or tabs"),
        ("Gruppe;Treffer;Würfe\nZoë;8;20", "Row 1 .*headings"),
        ("Name,Hits,Misses,Tries\nZoë,8,11,20", "Row 2 .*don't add up"),
        ("Name,Hits,Wins,Tries\nZoë,8,11,20", "Row 1 .*two columns"),
        ("Group,Successes,Tries", "no results"),
    ],
    ids=range(20),
)
def test_a_bad_row_is_named_and_nothing_is_added(tally, text, why):
    with pytest.raises(ValueError, match=f"Nothing was added.*{why}"):
        tally.add_text(text)
    assert tally.groups == []


@given(edited_text(CLEAN) | st.text('ab1 2,;\t\n"', max_size=30))
def test_no_line_of_any_table_is_dropped_silently(text):
    with suppress(ValueError):
        rows, remarks = read_table(text)
        assert all(0 <= hits <= tries for _, (hits, tries) in rows)
        filled = [line for line in text.replace("\r", "\n").split("\n") if any(map(str.isalnum, line))]
        assert '"' in text or len(rows) + len(remarks) + 1 >= len(filled)  # 1 for the headings


def test_names_are_never_formulas_and_come_back_the_same():
    names = ["=1+1", "+44", "-x", "@sum", "'=a", 'say "hi", Zoë', "<b>"]
    text = to_csv(Row(name, (1, 2)) for name in names)
    assert not any(name[0] in "=+-@" for name, *_ in csv.reader(io.StringIO(text)))
    assert [row.name for row in read_table(text)[0]] == names


def test_a_code_counts_once_and_later_work_replaces_it(tally):
    book = jumper(name="Ana")
    early = book.work.code
    assert tally.add_text(f"{early}\n{early}") == [
        "Added Ana: 8 in 20.",
        "Ana is already here, and counts once.",
    ]
    book.count("board", ["pool"])
    tally.add_file("later.json", book.work.to_json().encode())
    assert tally.add_text(early) == ["Ana: a later hand-in of this work, from Ana, counts instead."]
    assert tally.pooled == (9, 21)


def test_two_pupils_with_the_same_results_both_count(tally):
    tally.add_text(" ".join(jumper(name="Sam").work.code for _ in range(2)))
    tally.add_typed("", "8", "20")
    tally.add_typed("", "8", "20")
    assert tally.pooled == (32, 80)
    tally.add_text(tally.csv)
    assert tally.pooled == (32, 80)


def test_a_table_with_no_names_counts_once_too(tally):
    tally.add_text("8,20\n9,20\n7,20")
    assert "already here" in tally.add_text("8,20\n9,20\n7,20")[0]
    assert tally.pooled == (24, 60)


def test_a_code_that_has_lost_its_beginning_is_not_dropped_silently(tally):
    wrapped, headless = textwrap.fill(jumper().work.code, 72), jumper().work.code[3:]
    assert len(tally.add_text(wrapped)) == 1
    assert "its beginning is lost" in tally.add_text(f"{wrapped}\n{headless}")[0]


def test_a_name_typed_again_corrects_its_row(tally):
    tally.add_text(CLEAN)
    assert "is corrected" in tally.add_typed("zoë", "9", "20")[1]
    assert tally.pooled == (20, 45)


def test_good_codes_are_added_and_bad_ones_named(tally):
    pasted = [jumper().work.code[:60], jumper(name="Ana").work.code, Workbook(plan(3)).work.code, "Sam,4,20"]
    rows, cut, added, other = tally.add_text("\n".join(pasted))
    assert "Only the codes were read" in rows
    assert cut.startswith("Code 1 of 3 was not added. This code is cut off")
    assert added == "Added Ana: 8 in 20."
    assert "from lesson 3" in other


def test_predictions_and_the_commonest_wrong_answers(tally):
    pupils = [
        jumper("50%", ["2/6", "33%", "0.4"]),
        jumper("0,25", ["0.333", "1/2"]),
        jumper("1/2", ["2 in 5"]),
    ]
    tally.add_text("\n".join(pupil.work.code for pupil in pupils))
    assert tally.predictions(plan(2).step("guess")) == [0.5, 0.25, 0.5]
    assert tally.progress(plan(2).step("exact")) == (3, 1, 2, {"1/3 ≈ 33.3%": 2, "1/2 = 50%": 1})


def test_a_tally_is_kept_and_clearing_can_be_undone(tmp_path):
    tally = Tally(plan(2), tmp_path)
    tally.add_text(CLEAN)
    tally.add_text(jumper().work.code)
    tally.remove(range(3))
    tally.undo()
    assert len(tally.groups) == 3
    assert Tally(plan(2), tmp_path).groups == tally.groups


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_oversized_input_is_refused_under_a_cap_on_time_and_memory():
    script = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from muppetnb.storage import codes
from muppetnb.lessons.course import plan
from muppetnb.lessons.tally import Tally

tally, bomb = Tally(plan(2)), codes.pack("MNBWORK", "0" * 50_000_000)
tables = ["1,2\\n" * 100_000, "1,2\\n" * 501, "x" * 3_000_000, "1x" * 60_000]
for text in [*tables, "MNBWORK:" * 100_000, bomb * 20]:
    try:
        print(tally.add_text(text)[0][:200])
    except ValueError as refusal:
        print(str(refusal)[:200])
assert not tally.groups
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    causes = [
        "too many rows",
        "500 groups at most",
        "too long",
        "no results",
        "too many codes",
        "unpacks to more",
    ]
    for line, cause in zip(said.splitlines(), causes, strict=True):
        assert cause in line
