"""Whose work is whose, what the teacher makes of it, and how it leaves the markbook."""

import csv
import io

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from muppetnb.course import plan
from muppetnb.errors import Refusal
from muppetnb.exercises.variants import remade
from muppetnb.work.entries import Practised, Signed
from muppetnb.work.hand_in import to_code
from muppetnb.work.work import Work
from tests.classes.test_markbook_live import code, live_work, reopened, roll, signed, started
from tests.practice.test_exam_practice import RELEASED
from tests.reports.test_tables import xlsx

EXPLAIN, EXACT = plan(2).step("explain"), plan(2).step("exact")
CLASS = ["Ann Lee", "Bo Chen", "Sam Patel", "Sam Jones", "Zoë James"]


@pytest.fixture
def book(tmp_path):
    return reopened(tmp_path)


def hand_in(book, *signatures, lesson=2):
    book.add("\n".join(code(signed(name, lesson)) for name in signatures))


def whose(book):
    return {row.name: [each.signature for each in row.sources] for row in book.register.pupils if row.sources}


def waiting(book):
    return [row.name for row in book.register.unplaced]


def writer(name, text):
    workbook = signed(name)
    workbook.answer(EXPLAIN, text)
    return workbook


def row_of(book, question, name="Ann"):
    return next(row for row in book.rows() if (row["name"], row["question"]) == (name, question))


def test_a_list_from_a_workbook_of_several_classes(book, tmp_path):
    (file := tmp_path / "all.xlsx").write_bytes(xlsx(**{"7A": [["Cy"]], "8 b": [["Name"], ["Ann"]]}))
    assert book.set_class_list(file) == ["Ann"]
    with pytest.raises(Refusal, match="Which of the sheets"):
        reopened(tmp_path, "9C").set_class_list(file)


def test_only_what_is_sure_is_matched(book):
    book.set_class_list(CLASS)
    hand_in(book, "ann", "Sam", "sam p.", "James", "Annie", "Bo & zoe")
    hand_in(book, "Lee, Ann", "Ann Lee", "Bo", "Bo", lesson=3)
    assert whose(book) == {
        "Ann Lee": ["ann", "Lee, Ann", "Ann Lee"],
        "Bo Chen": ["Bo & zoe"],
        "Sam Patel": ["sam p."],
        "Zoë James": ["Bo & zoe"],
    }
    assert waiting(book) == ["Sam", "James", "Annie", "Bo", "Bo (2)"]


def test_placing_lasts_and_teaches_only_where_there_is_one_such_pupil(book, tmp_path):
    book.set_class_list(CLASS)
    hand_in(book, "Annie", "Sam", "Visitor")
    book.place("Annie", "Ann Lee")
    book.place("Sam", "Sam Jones")
    book.place("Visitor", "Vi Sitor")
    hand_in(book, "Annie", "Sam", lesson=3)
    book = reopened(tmp_path)
    assert whose(book) == {"Ann Lee": ["Annie", "Annie"], "Sam Jones": ["Sam"], "Vi Sitor": ["Visitor"]}
    assert waiting(book) == ["Sam"]
    book.place("Ann Lee", "Bo", lesson=3)
    assert whose(book)["Bo Chen"] == whose(book)["Ann Lee"] == ["Annie"]


@pytest.mark.parametrize("class_list", [[], CLASS])
def test_live_work_codes_and_practice_are_one_row(book, tmp_path, class_list):
    book.set_class_list(class_list)
    roll(live_work(started(tmp_path), "a", "Ann"), 2).answer(EXACT, "2/5")
    hand_in(book, "Ann", lesson=3)
    keys = [key for key in RELEASED if key.startswith(f"{EXACT.skill}.1.")][:2]
    tries = [Practised(f"{EXACT.skill}.1.0.ab", "1/2")]
    tries += [Practised(key, str(remade(key, ()).problem.answer), right=True) for key in keys]
    report = book.add(to_code(Work.of("practice", [Signed("ANN"), *tries])))
    assert (repr(report), book.remark) == (f"Practice. Added {book.pupils()[0]['name']}: 3 questions.", "")
    assert list(whose(book).values()) == [["Ann", "Ann", "ANN"]]
    assert [tuple(row.values())[1:] for row in book.skill_rows()] == [(EXACT.skill, 1, 1, 2, 3, 0)]


def test_with_no_list_namesakes_wait(book):
    hand_in(book, "Sam", "Sam", "Bo", "Cy")
    hand_in(book, "Sam", "Bo and Cy", lesson=3)
    assert whose(book) == {"Bo": ["Bo", "Bo and Cy"], "Cy": ["Cy", "Bo and Cy"]}
    assert waiting(book) == ["Sam", "Sam (2)", "Sam (3)"]


def test_a_mark_is_kept_and_flagged_when_the_answer_changes(book, tmp_path):
    book.add(code(ann := writer("Ann", "It is rolled again.")))
    book.mark("ann", 2, "explain", 1.5, "Why?")
    assert tuple(row_of(reopened(tmp_path), "explain").values())[-5:-2] == (1.5, "Why?", False)
    ann.draft(EXPLAIN, "It is rolled again, so it doesn't count.")
    book.add(code(ann))
    book.set_class_list(CLASS)
    assert tuple(row_of(book, "explain", "Ann Lee").values())[-5:-2] == (1.5, "Why?", True)
    with pytest.raises(Refusal, match="not a written answer"):
        book.mark("Ann Lee", 2, "exact", 1)
    with pytest.raises(Refusal, match="A mark is a number"):
        book.mark("Ann Lee", 2, "explain", "nan")


def test_downloads_keep_text_as_text(book, tmp_path):
    text = "=1+1 \x00\x07 _x0041_ and\nmore"
    pupil = writer("007", text)
    pupil.answer(EXACT, "1/2")
    book.add(code(pupil))
    book.mark("007", 2, "explain", 2, "#N/A")
    book.save(tmp_path / "8B.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "8B.xlsx")
    assert sheets.sheetnames == ["Lessons", "Skills", "Questions", "Written answers", "Goes"]
    name, _, _, _, answer, mark, comment = sheets["Written answers"][2][:7]
    assert (name.value, unescape(answer.value), mark.value, comment.value) == ("007", text, 2, "#N/A")
    assert {cell.data_type for cell in (name, answer, comment)} == {"s"}
    assert ("Not right yet", 1, 0, "1/2", "1/2") in [row[4:] for row in sheets["Questions"].values]
    rows = {
        row["question"]: row for row in csv.DictReader(io.StringIO(book.as_file(".csv").decode("utf-8-sig")))
    }
    assert (rows["exact"]["name"], rows["exact"]["last_answer"]) == ("'007", "'1/2")
    assert rows["explain"]["last_answer"] == "'=1+1 ␀␇ _x0041_ and\nmore"
