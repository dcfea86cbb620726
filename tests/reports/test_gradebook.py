"""Marks as a school's gradebook takes them."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

from muppetnb.course import plan
from muppetnb.errors import Refusal
from muppetnb.language import speaking
from muppetnb.pages.notebooks import view_of
from muppetnb.reports.gradebook import by_surname
from muppetnb.reports.set_work import WorkSetter
from tests.classes.test_class_roll import EXACT, writer
from tests.classes.test_markbook_live import code, reopened, signed
from tests.pages.teaching import seen
from tests.widgets.driving import fill, find, press

LISTS = next(Path(__file__).parents[1].rglob("canvas.csv")).parent
TITLE, OUT_OF = plan(2).full_title, str(sum(each.marks for each in plan(2).questions))


def marked(folder, class_list):
    """Ann has a right answer and a marked one, Bo a wrong one, and the third pupil has only rolled."""
    book = reopened(folder)
    names = book.set_class_list(class_list)
    ann, bo = writer("Ann Lee", "It is rolled again."), signed("Bo Chen")
    ann.answer(EXACT, "2/5")
    bo.answer(EXACT, "1/2")
    book.add(code(ann) + code(bo) + code(signed(names[2])))
    book.mark("Ann Lee", 2, "explain", 0.5)
    return book


def saved(book, folder, layout):
    book.save(folder / "marks.csv", layout=layout)
    return list(csv.reader((folder / "marks.csv").read_text("utf-8-sig").splitlines()))


def test_canvas_gets_its_own_columns_back(tmp_path):
    rows = saved(marked(tmp_path, LISTS / "canvas.csv"), tmp_path, "canvas")
    assert rows[:4] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", TITLE],
        ["Points Possible", "", "", "", "", OUT_OF],
        ["Lee, Ann", "101", "S-01", "alee", "8B", str(EXACT.marks + 0.5)],
        ["Chen, Bo", "102", "S-02", "bchen", "8B", "0"],
    ]
    assert rows[4][-1] == ""


def test_canvas_s_ids_are_known_though_its_columns_were_moved(tmp_path):
    book = marked(tmp_path, "sis login id,id,student\nalee,7,Ann Lee\nbchen,8,Bo Chen\ntchild,9,Tom Child")
    assert saved(book, tmp_path, "canvas")[2][:4] == ["Lee, Ann", "7", "", "alee"]


def test_another_system_s_id_is_not_taken_for_canvas_s(tmp_path):
    book = marked(tmp_path, LISTS / "oneroster.csv")
    assert saved(book, tmp_path, "canvas")[2][1:4] == ["", "u1", "alee"]


def test_a_list_with_a_column_for_the_form_has_no_ids_of_canvas_s(tmp_path):
    book = marked(tmp_path, "Name,ID,Form\nAnn Lee,7,8B\nBo Chen,8,8B\nTom Child,9,8B")
    assert saved(book, tmp_path, "canvas")[2][:3] == ["Lee, Ann", "", "7"]


def test_canvas_keeps_its_ids_after_another_list_and_is_given_none_for_an_assignment(tmp_path):
    book = marked(tmp_path, LISTS / "canvas.csv")
    book.set_class_list("Name,ID\nAnn Lee,S-01\nBo Chen,S-02\nTom Child,S-03")
    for _ in range(2):
        WorkSetter(book).assign_skills(["scale"], title="Homework")
    headings, _, ann, *_ = saved(book, tmp_path, "canvas")
    assert (headings[-2:], ann[:3]) == (["Homework", "Homework [2]"], ["Lee, Ann", "101", "S-01"])


def test_a_pupil_who_has_left_keeps_her_marks_and_stays_out_of_the_school_s_systems(tmp_path):
    book = marked(tmp_path, "Name,ID\nAnn Lee,1\nBo Chen,2\nTom Child,3\nDi Fox,4")
    test = WorkSetter(book).test_on_lesson(plan(2), title="Paper")
    WorkSetter(book).mark(book.tasks.rows(test)[3], next(iter(test.worth)), 1)
    panel = view_of(book)
    press(panel, "Class list")
    fill(panel, Names="Anne Lee\nTom Child")
    press(panel, "Save the list")
    assert "Ann Lee is now Anne Lee." in seen(panel)
    assert "kept with their work: Bo Chen and Di Fox" in seen(panel)
    assert [(row[0], *row[3:]) for row in saved(book, tmp_path, "plain")[3:]] == [
        ("Bo Chen", "0", ""),
        ("Di Fox", "", "1"),
    ]
    with pytest.warns(UserWarning, match="no longer on the class list.*Bo Chen and Di Fox"):
        assert [row[2] for row in saved(book, tmp_path, "moodle")[1:]] == ["1", "3"]
    press(panel, "Marks out")
    fill(panel, For="classroom")
    assert panel.tab._copied().split("\n") == ["", str(EXACT.marks + 0.5)]
    press(panel, "One pupil")
    fill(panel, Pupil="Di Fox", Same_as="Tom Child")
    press(panel, "Merge", "Merge them")
    assert find(panel, "Pupil").label == "Tom Child"
    assert saved(book, tmp_path, "plain")[2][-1] == "1"


def test_work_that_fits_nobody_on_the_list_is_said_to_wait(tmp_path):
    book = marked(tmp_path, ["Ann Lee", "Bo Chen", "Cy Child"])
    assert "under Class list: Annie." in repr(book.add(code(signed("Annie"))))


def test_moodle_gets_a_dash_for_no_work_and_nobody_whom_it_could_not_match(tmp_path):
    book = marked(tmp_path, LISTS / "oneroster.csv")
    book.add(code(signed("Visitor")) + code(signed("Stranger")))
    book.place("Visitor", "Vi Sitor")
    with pytest.warns(UserWarning, match="no ID number.*Vi Sitor.*not placed.*Stranger"):
        headings, *rows = saved(book, tmp_path, "moodle")
    assert headings == ["First name", "Last name", "ID number", "Email address", TITLE]
    assert [(row[1], row[-1]) for row in rows] == [
        ("Lee", str(EXACT.marks + 0.5)),
        ("Chen", "0"),
        ("Child", "-"),
    ]


def test_rows_have_marks_and_no_zero_for_what_is_not_done(tmp_path):
    book = marked(tmp_path, ["Ann Lee", "Bo Chen", "Cy Child"])
    marks = {(row["name"], row["question"]): (row["marks"], row["out_of"]) for row in book.rows()}
    assert [marks[name, "exact"][0] for name in ("Ann Lee", "Bo Chen", "Cy Child")] == [EXACT.marks, 0, None]
    assert (marks["Ann Lee", "explain"][0], marks["Ann Lee", "guess"]) == (0.5, (None, 0))
    with pytest.raises(Refusal, match="'canvas'"):
        book.save(tmp_path / "marks.csv", layout="canvass")


def test_the_page_names_pupils_with_no_id_and_gives_a_column_in_order_of_surname(tmp_path):
    panel = view_of(marked(tmp_path, ["Ann Lee", "Bo Chen", "Cy Child"]))
    press(panel, "Marks out")
    fill(panel, For="canvas")
    assert "only by their names: Ann Lee, Bo Chen and Cy Child" in seen(panel)
    fill(panel, For="classroom")
    assert panel.tab._copied().split("\n") == ["0", "", str(EXACT.marks + 0.5)]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_the_workbook_with_text_as_text(tmp_path):
    book = marked(tmp_path, ["Ann Lee", "Bo Chen", "=1+1 Child"])
    book.save(tmp_path / "book.xlsx")
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", every_sheet, "book.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    sheets = {
        file.stem: list(csv.reader(file.read_text().splitlines())) for file in tmp_path.glob("book-*.csv")
    }
    assert [row[:2] for row in sheets["book-Lessons"][1:]] == [
        ["Ann Lee", "1"],
        ["Bo Chen", "0"],
        ["=1+1 Child", "0"],
    ]
    assert sheets["book-Written answers"][1][4:6] == ["It is rolled again.", "0.5"]


@pytest.mark.parametrize("layout", ["canvas", "moodle"])
def test_an_import_is_the_same_file_where_decimals_have_commas(tmp_path, layout):
    book = marked(tmp_path, LISTS / "canvas.csv")
    in_english = saved(book, tmp_path, layout)
    with speaking("es-ES"):
        book.mark("Ann Lee", 2, "explain", "0,5")
        assert saved(book, tmp_path, layout) == in_english


def test_a_namesakes_number_is_not_her_surname(tmp_path):
    book = reopened(tmp_path)
    book.set_class_list("Name,ID\nAnn Lee,1\nBo Chen,2\nCy Child,3\nCy Child,4")
    assert saved(book, tmp_path, "moodle")[4][:3] == ["Cy", "Child", "4"]
    assert [each.school_id for each in by_surname(book.register.pupils)] == ["2", "3", "4", "1"]
