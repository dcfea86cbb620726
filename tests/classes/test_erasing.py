"""After deleting for good, no file holds her name or her work."""

import json

import pytest

from muppetnb.classes.erasing import names_held
from muppetnb.course import plan
from muppetnb.errors import Refusal
from muppetnb.lessons.workbook import Workbook
from muppetnb.reports.classes import markbooks
from muppetnb.storage import Store
from muppetnb.work.hand_in import from_code
from tests.classes.stored import text_in
from tests.classes.test_class_roll import EXPLAIN, hand_in, row_of, whose, writer
from tests.classes.test_markbook_live import code, live_work, reopened, roll, signed, started


def everything_in(folder):
    return text_in(folder).casefold()


def released_tally(folder, *groups):
    (file := folder / ".muppetnb/8B.ipynb/tally-2.json").parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"muppetnb": "tally", "format": 1, "groups": groups}))
    return file


@pytest.fixture
def book(tmp_path):
    """Xenia is everywhere that she can be."""
    xenia = writer("Xenia", "Her secret words.")
    partner = Workbook(plan(2), Store(None))
    partner.go_on_from(signed("Xenia and Bo", goes=3).hand_in())
    partner.sign("Bo")
    released_tally(tmp_path, code(xenia), ["Xenia Quill", 1, 5], ["Xenia + Cy", 2, 10], ["Di", 3, 20])
    book, live = reopened(tmp_path), started(tmp_path)
    book.set_class_list(["Xenia Quill", "Bo"])
    book.set_class_list(["Xenia Quill", "Bo", "Cy"])
    roll(live_work(live, "a", "Xenia", "Cy"), 4)
    live_work(live, "b", "Xenia Q").answer(EXPLAIN, "More secret words.")
    book.remove_pupil(list(live.roster.pupils)[-1])
    book.add(code(partner))
    hand_in(book, "Xeni", "Cy & Xenia", lesson=3)
    book.place("Xeni", "Xenia Quill")
    book.mark("Xenia Quill", 2, "explain", 1, "A secret comment")
    hand_in(book, "Xenia", lesson=4)
    book.undo(4)
    wrong_class = reopened(tmp_path, "9C")
    wrong_class.add(code(xenia))
    wrong_class.undo(2)
    Workbook(plan(2), book.store).go_on_from(from_code(code(xenia)))
    return book


def test_a_pupil_is_gone_and_her_partners_keep_their_work(book, tmp_path):
    book.confirm_groups(2)
    other_kernel, before = reopened(tmp_path), book.pooled(2)
    assert "Xenia Quill" in whose(other_kernel)
    with pytest.raises(Refusal, match="for_good=True"):
        book.delete_pupil("Xenia Quill")
    assert "secret words" in everything_in(tmp_path)
    book.delete_pupil("xenia quill", for_good=True)
    other_kernel.add("Ed,0,100", lesson=2)
    for each in (book, other_kernel, reopened(tmp_path)):
        assert names_held(each) == ["Bo", "Cy", "Di", "Ed"]
        assert each.pooled(2) == (before.hits - 2, before.tries - 6 + 100)
        assert each.pooled(3).tries == 1
    assert not [word for word in ("xeni", "quill", "secret") if word in everything_in(tmp_path)]


def test_a_class_is_gone_and_the_next_is_untouched(book, tmp_path):
    hand_in(reopened(tmp_path, "9C"), "Ann")
    other_kernel = reopened(tmp_path)
    with pytest.raises(Refusal, match="and its live class"):
        book.delete()
    book.delete(for_good=True)
    assert not [word for word in ("xeni", "secret", '"bo"', '"8b"') if word in everything_in(tmp_path)]
    assert other_kernel.rows() == book.rows() == []
    assert [each.name for each in markbooks(reopened(tmp_path, "9C").store)] == ["9C"]
    assert list(whose(reopened(tmp_path, "9C"))) == ["Ann"]


@pytest.mark.parametrize(("name", "left"), [("Sam", "second"), ("Sam (2)", "first")])
def test_a_namesake_stays(tmp_path, name, left):
    book = reopened(tmp_path)
    book.add(code(writer("Sam", "I came first.")) + code(writer("Sam", "I came second.")))
    book.delete_pupil(name, for_good=True)
    assert row_of(book, "explain", "Sam")["last_answer"] == f"I came {left}."


def test_two_who_signed_in_as_one(tmp_path):
    book = reopened(tmp_path)
    book.set_class_list(["Xenia Quill", "Bo"])
    roll(live_work(started(tmp_path), "a", "Xenia and Bo"), 2)
    book.delete_pupil("Xenia Quill", for_good=True)
    assert (whose(book), book.pooled(2)) == ({"Bo": ["Bo"]}, (2, 2))
    assert "xenia" not in everything_in(tmp_path)


def test_what_may_be_another_pupil_s_stays_and_the_question_says_so(tmp_path):
    book = reopened(tmp_path)
    book.set_class_list(["Sam Jones", "Sam Patel", "Xenia Quill"])
    hand_in(book, "Sam", "Xenia and Zed")
    with pytest.raises(Refusal, match="not placed yet stays: Sam"):
        book.delete_pupil("Sam Jones")
    for name in ("Sam Jones", "Xenia Quill"):
        book.delete_pupil(name, for_good=True)
    assert (whose(book), names_held(book)) == ({}, ["Sam Patel", "Sam", "Zed"])


def test_lines_from_a_newer_release_outlast_a_rewrite(tmp_path):
    hand_in(book := reopened(tmp_path), "Ann", "Bo")
    (book.store.path("markbook", book.journal.id) / "new.jsonl").write_text('{"is":"future"}\n')
    book.delete_pupil("Ann", for_good=True)
    assert "future" in everything_in(tmp_path)
    assert "damaged or from a newer" in book.remark
