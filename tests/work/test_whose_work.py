"""Which work a notebook opens, and which hand-ins are one pupil's."""

import itertools
import shutil

import pytest

import muppetnb as mnb
from muppetnb.course import plan
from muppetnb.lessons.progress import own_score
from muppetnb.pages.notebooks import Lesson
from muppetnb.work.hand_in import from_code
from muppetnb.work.lineage import by_pupil
from muppetnb.work.work import Work
from tests.lessons.pupils import store_in
from tests.widgets.driving import fill, on_show, press, words


def kernel(folder=None, notebook="lesson.ipynb"):
    return Lesson(plan(2), store_in(folder, notebook))


def works(lesson, goes, name=None):
    """Make so many goes, perhaps sign, and hand in."""
    lesson.record("board", {"pool": goes})
    if name is not None:
        lesson.sign(name)
    return lesson.code


def going_on(code):
    lesson = kernel()
    lesson.go_on_from(code)
    return lesson


def open_work(lesson):
    work = lesson.book.catch_up()
    return work.name, work.counts("board").total()


def markbook(*codes):
    """Each row's name and goes, and the class's goes: the same in whichever order the codes come."""
    results = []
    for order in itertools.islice(itertools.permutations(map(from_code, codes)), 24):
        rows = [Work.merged(own) for own in by_pupil(order)]
        named = sorted((row.name, own_score(plan(2), row).tries) for row in rows)
        results.append((named, own_score(plan(2), Work.merged(order)).tries))
    assert all(result == results[0] for result in results)
    return results[0]


@pytest.mark.slow
@pytest.mark.parametrize("afresh", [True, False])
@pytest.mark.parametrize("name", ["", "Ms Lee"])
@pytest.mark.parametrize("notebook", ["lesson.ipynb", "renamed.ipynb"])
def test_a_teachers_folder_copied_to_fifteen_pairs(tmp_path, afresh, name, notebook):
    (tmp_path / "teacher").mkdir()
    teacher = kernel(tmp_path / "teacher")
    works(teacher, 3, name)
    if afresh:
        teacher.start_afresh()
    copies = [shutil.copytree(tmp_path / "teacher", tmp_path / str(pair)) for pair in range(15)]
    codes = [works(kernel(copy, notebook), 20) for copy in copies]
    assert markbook(*codes) == (([("", 20)] * 15, 300) if afresh else ([(name, 23)] * 15, 303))


@pytest.mark.parametrize("pair", ["", "Ann and Bo", "Ann/Bo", "Window table", "Table 1"])
def test_partners_who_go_on_from_one_code_and_sign(pair):
    code = works(kernel(), 20, pair)
    ann, bo = works(going_on(code), 1, "Ann"), works(going_on(code), 2, "Bo")
    assert markbook(ann, bo) == markbook(code, ann, bo) == ([("Ann", 21), ("Bo", 22)], 23)


def test_a_partner_who_does_no_more_keeps_her_row():
    code = works(kernel(), 20, "Ann")
    bo = going_on(code)
    unsigned, signed = works(bo, 1), works(bo, 1, "Bo")
    assert markbook(code, unsigned, signed) == ([("Ann", 20), ("Bo", 22)], 22)


@pytest.mark.parametrize("name", ["", "Ann"])
def test_later_hand_ins_add_even_from_an_earlier_code(name):
    ann = kernel()
    first, second = works(ann, 1, name), works(ann, 2)
    assert markbook(first, second, second) == ([(name, 3)], 3)
    assert markbook(first, second, works(going_on(first), 4)) == ([(name, 7)], 7)


def test_a_corrected_name_stays_one_row():
    ann = kernel()
    first, second = works(ann, 1, "Table 3"), works(ann, 1, "Anne")
    assert markbook(first, second) == ([("Anne", 2)], 2)
    assert markbook(first, second, works(going_on(second), 1, "ann Lee")) == ([("ann Lee", 3)], 3)
    assert markbook(works(ann, 1, "Ann"), works(going_on(second), 4)) == ([("Ann", 7)], 7)


def test_work_that_is_signed_over_to_somebody_else_leaves_its_first_owner_a_row():
    lesson = kernel()
    assert markbook(works(lesson, 20, "Ann"), works(lesson, 1, "Bo")) == ([("Ann", 20), ("Bo", 21)], 21)


@pytest.mark.parametrize(("one", "other"), [("Amy", "May"), ("Dan", "Dana"), ("Sam", "Sam B")])
def test_partners_with_like_names_are_two(one, other):
    code = works(kernel(), 20, one)
    codes = works(going_on(code), 1, one), works(going_on(code), 2, other)
    assert markbook(code, *codes) == ([(one, 21), (other, 22)], 23)


def test_a_notebook_that_borrowed_the_only_work_never_changes_it(tmp_path):
    code = works(kernel(tmp_path, "ann.ipynb"), 20, "Ann")
    kernel(tmp_path, "bo.ipynb")
    works(kernel(tmp_path, "bo.ipynb"), 10)
    assert markbook(code, works(kernel(tmp_path, "bo.ipynb"), 1, "Bo")) == ([("Ann", 20), ("Bo", 31)], 31)
    assert [open_work(kernel(tmp_path, f"{who}.ipynb")) for who in ("ann", "bo")] == [("Ann", 20), ("Bo", 31)]


def test_renaming_twice_and_adding_a_surname_leaves_one_work(tmp_path):
    works(kernel(tmp_path), 1, "Ann")
    works(kernel(tmp_path, "second.ipynb"), 1, "Ann Lee")
    assert open_work(kernel(tmp_path, "third.ipynb")) == ("Ann Lee", 2)


def test_two_sams_are_two():
    assert markbook(works(kernel(), 5, "Sam"), works(kernel(), 5, "Sam")) == ([("Sam", 5)] * 2, 10)


def test_two_kernels_on_one_notebook_share_its_work(tmp_path):
    one, other = kernel(tmp_path), kernel(tmp_path)
    works(other, 4)
    one.sign("Ann")
    assert open_work(one) == open_work(other) == open_work(kernel(tmp_path)) == ("Ann", 4)


def test_a_folder_renamed_while_the_kernel_runs(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    monkeypatch.chdir(tmp_path / "old")
    lesson = kernel(tmp_path / "old")
    works(lesson, 1)
    (tmp_path / "old").rename(tmp_path / "new")
    works(lesson, 1)
    assert open_work(kernel(tmp_path / "new", "renamed.ipynb")) == ("", 2)
    assert not (tmp_path / "old").exists()


def test_signing_the_only_work_in_another_notebook_leaves_its_owner_hers(tmp_path):
    code = works(kernel(tmp_path, "ann.ipynb"), 3, "Ann")
    bo = kernel(tmp_path, "bo.ipynb")
    assert "This is the work of Ann." in words(bo.start())
    fill(bo.start(), Name_or_group="Bo")
    press(bo.start(), "A partner: go on from a copy")
    assert markbook(code, works(bo, 1)) == ([("Ann", 3), ("Bo", 4)], 4)
    assert [open_work(kernel(tmp_path, f"{who}.ipynb")) for who in ("ann", "bo")] == [("Ann", 3), ("Bo", 4)]


def test_a_code_never_mixes_with_a_partners_work_in_the_folder(tmp_path):
    ann, bo = kernel(tmp_path, "ann.ipynb"), kernel(tmp_path, "bo.ipynb")
    code = works(ann, 20)
    bo.go_on_from(code)
    bo.go_on_from(code)
    assert markbook(works(ann, 1, "Ann"), works(bo, 2, "Bo")) == ([("Ann", 21), ("Bo", 22)], 23)
    assert len(bo.book.kept.works()) == 2


@pytest.fixture
def two_works(tmp_path):
    lesson = kernel(tmp_path)
    works(lesson, 1, "<Ann>")
    lesson.start_afresh()
    works(lesson, 2, "Bo")
    return tmp_path


def test_with_several_works_a_new_notebook_asks_once(two_works):
    lesson = kernel(two_works, "renamed.ipynb")
    start, guess = lesson.start(), lesson.ask("guess")
    assert "Who is working?" in words(start)
    assert "This opens after you say who is working" in words(guess)
    with pytest.raises(mnb.Refusal, match="Choose yours first"):
        print(lesson.code)
    [ann] = [
        part
        for part in on_show(start)
        if "<Ann>: 0 of 10 questions, 1 go, " in getattr(part, "description", "")
    ]
    ann.click()
    assert "This is the work of &lt;Ann&gt;." in words(start)
    assert "This opens after" not in words(guess)
    assert open_work(kernel(two_works, "renamed.ipynb")) == ("<Ann>", 1)
    assert open_work(kernel(two_works)) == ("Bo", 2)


def test_an_answer_before_anybody_is_chosen_begins_new_work(two_works):
    lesson = kernel(two_works, "renamed.ipynb")
    lesson.answer("exact", "2/5")
    kept = lesson.book.kept.works().values()
    assert {work.name: work.answer("exact").tries for work in kept} == {"": ["2/5"], "<Ann>": [], "Bo": []}
    lesson.carry_on("bo")
    assert open_work(lesson) == ("Bo", 2)


def test_what_start_afresh_kept_is_two_clicks_away(tmp_path):
    lesson = kernel(tmp_path)
    works(lesson, 3, "Ann")
    start = lesson.start()
    press(start, "Start afresh", "Yes")
    assert (open_work(lesson), start.name.value) == (("", 0), "")
    press(start, "Other work here")
    [ann] = [part for part in on_show(start) if getattr(part, "description", "").startswith("Ann:")]
    ann.click()
    assert (open_work(lesson), start.name.value, lesson.hand_in().name.value) == (("Ann", 3), "Ann", "Ann")
