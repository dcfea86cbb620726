"""A mark that is given in an assignment's grid, whatever happens next."""

import pytest

from muppetnb.language import speaking
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import Store
from muppetnb.work.hand_in import to_code
from tests.language.test_own_lesson import CARAMELOS, into_english
from tests.pages.teaching import seen, tap
from tests.tasks.school import QUIZ

PLAIN = QUIZ.replace("[vary]\nred = [3, 4, 5, 6, 7]\n", "").replace("@red", "3")


@pytest.fixture
def task(school):
    return school.setter.assign_lesson(school.quiz(PLAIN))


def hand_in(school, name, *tries, lesson="quiz"):
    pupil = Workbook(school.book.plan(lesson), Store(None))
    pupil.sign(name)
    go_on(school, pupil, *tries)
    return pupil


def go_on(school, pupil, *tries):
    for key, typed in tries:
        pupil.answer(pupil.plan.step(key), typed)
    school.book.add(to_code(pupil.hand_in()))


def give(school, task, name, label, mark):
    school.setter.mark(school.row(task, name), label, mark)


def marks(school):
    """Each pupil's total, which the lesson's column, the assignment's and every download must agree on."""
    found = {name: cells for name, _, _, *cells in school.book.gradebook("plain").rows}
    totals = {name: cells[-1] for name, cells in found.items() if cells[-1] is not None}
    assert all(cells[0] == cells[-1] for cells in found.values())
    rows = [each for each in school.book.rows() if each["marks"] is not None]
    assert totals == {e["name"]: sum(r["marks"] for r in rows if r["name"] == e["name"]) for e in rows}
    return totals


def test_part_marks_give_way_when_a_corrected_lesson_makes_her_right(school):
    task = school.setter.assign_lesson(school.quiz(PLAIN.replace("3 / (3 + 10)", "1/7")))
    hand_in(school, "Ann Lee", ("red", "3/13"))
    give(school, task, "Ann Lee", "1", 1)
    school.quiz(PLAIN)
    assert marks(school) == {"Ann Lee": 2}


def test_a_mark_for_a_right_answer_outlasts_a_merge_with_an_earlier_one(school, task):
    hand_in(school, "Ann Lee", ("red", "6/26"))
    hand_in(school, "Bo Diaz", ("red", "3/13"))
    give(school, task, "Bo Diaz", "1", 0)
    school.book.merge("Bo Diaz", "Ann Lee")
    assert marks(school) == {"Ann Lee": 0}


@pytest.mark.parametrize("language", ["en", "es-ES"])
def test_a_mark_given_during_a_wrong_merge_goes_back_to_whoever_answered(school, task, language):
    hand_in(school, "Ann Lee", ("likelier", "Green"))
    with speaking(language):
        hand_in(school, "Bo Diaz", ("red", "0.25" if language == "en" else "0,25"))
    school.book.merge("Bo Diaz", "Ann Lee")
    give(school, task, "Ann Lee", "1", 1.5)
    school.book.undo_change(school.book.undoable()[0][0])
    assert marks(school) == {"Ann Lee": 1, "Bo Diaz": 1.5}


def test_a_mark_goes_out_and_comes_back_with_its_hand_in(school, task):
    hand_in(school, "Ann Lee", ("red", "1/2"))
    give(school, task, "Ann Lee", "1", 1)
    school.book.undo("quiz")
    assert marks(school) == {}
    school.book.restore(school.book.contents.known)
    assert marks(school) == {"Ann Lee": 1}


def test_marks_for_an_assignment_on_paper_count_go_back_and_outlast_the_list(school, task):
    give(school, task, "Ann Lee", "3", 2)
    assert marks(school) == {"Ann Lee": 2}
    tap(school.teacher(), "Ann Lee, question 3: 2 of 3")
    assert school.row(task, "Ann Lee").can_go_back
    school.book.set_class_list(["Di Fox"])
    give(school, task, "Di Fox", "1", 1)
    assert marks(school) == {"Ann Lee": 2, "Di Fox": 1}
    school.book.undo_change(school.book.undoable()[0][0])
    assert marks(school) == {"Ann Lee": 2, "Di Fox": 1}
    give(school, task, "Di Fox", "1", None)
    assert [row.pupil.name for row in school.book.tally("quiz").rows.values()] == ["Ann Lee"]


def test_a_mark_can_be_changed_after_it_has_gone_back(school, task):
    hand_in(school, "Ann Lee", ("red", "1/2"))
    school.setter.hand_back([school.row(task, "Ann Lee")])
    give(school, task, "Ann Lee", "1", 1.5)
    school.restart()
    assert marks(school) == {"Ann Lee": 1.5}


def test_the_grid_and_the_workbook_tell_of_an_answer_that_has_changed(school, task):
    ann = hand_in(school, "Ann Lee", ("likelier", "Red"))
    give(school, task, "Ann Lee", "2", 0.5)
    go_on(school, ann, ("likelier", "Blue"))
    [sheet] = [each for each in school.book.sheets() if each.title == "Written answers"]
    assert sheet.rows[0][4:] == ["Blue", 0.5, "", "Red"]
    tap(teacher := school.teacher(), "Ann Lee, question 2: 0.5 of 1")
    assert "Changed since it was marked." in seen(teacher)


@pytest.mark.parametrize("layout", ["canvas", "moodle"])
def test_an_imports_columns_keep_their_names_in_any_language_and_after_a_translation(school, layout):
    plan = school.quiz(CARAMELOS.replace('"caramelos"', '"quiz"'))
    with speaking("es-ES"):
        school.setter.assign_lesson(plan)
    hand_in(school, "Ann Lee", ("cual", "La mitad"))
    for change in (lambda: None, lambda: into_english(plan.source.path), school.restart):
        change()
        for language in ("es-ES", "en"):
            with speaking(language):
                assert school.book.gradebook(layout).headings[-2:] == ["Caramelos", "Assignment: Caramelos"]


def test_a_column_keeps_its_name_when_another_of_that_title_is_begun(school):
    school.setter.assign_lesson(school.quiz(PLAIN), title="A quiz")
    [before] = school.book.gradebook("canvas").headings[5:]
    hand_in(school, "Ann Lee", ("red", "1/2"))
    assert school.book.gradebook("canvas").headings[5:] == ["A quiz", before]
