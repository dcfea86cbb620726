"""A markbook reads the live class of its name."""

import shutil
from pathlib import Path

import pytest

from muppetnb.classes import LiveClass
from muppetnb.course import plan
from muppetnb.lessons.workbook import Workbook
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import to_code


def reopened(folder, name="8B"):
    return of_class(Store(Folder(Path(folder))), name)


def started(folder):
    live = LiveClass(Folder(folder), "8b")
    live.found()
    return live


def roll(workbook, goes):
    workbook.count(workbook.plan.board, [workbook.plan.measure.hit] * goes)
    return workbook


def live_work(live, device, *names, lesson=2):
    first, *partners = (each.id for each in live.join(device, *names))
    return Workbook(plan(lesson), live.store_of(first, *partners))


def signed(name, lesson=2, goes=1):
    workbook = Workbook(plan(lesson), Store(None))
    workbook.sign(name)
    return roll(workbook, goes)


def code(workbook):
    return to_code(workbook.hand_in())


@pytest.fixture
def live(tmp_path):
    return started(tmp_path)


def test_live_work_is_pooled_with_codes_and_a_pair_counts_once(live, tmp_path):
    book = reopened(tmp_path)
    book.add(code(signed("Di", goes=1)))
    roll(live_work(live, "a", "Ann", "Bo"), 4)
    cy = roll(live_work(live, "b", "Cy"), 2)
    assert book.pooled(2) == (7, 7)
    assert {row["name"] for row in book.rows()} == {"Ann", "Bo", "Cy", "Di"}
    assert book.tally(2) is book.tally(2)
    roll(cy, 3)
    assert book.pooled(2) == (10, 10)


def test_renames_merges_and_removals_are_followed(live, tmp_path):
    book = reopened(tmp_path)
    for goes, name in enumerate(["Ann", "Annie", "Bo"], 1):
        roll(live_work(live, name, name), goes)
    ann, annie, bo = live.roster.pupils
    book.merge(annie, ann)
    book.rename(ann, "Ann Lee")
    book.remove_pupil(bo)
    assert [(group.name, group.score.tries) for group in book.tally(2).groups] == [("Ann Lee", 3)]
    book.restore_pupil(bo)
    assert book.pooled(2) == (6, 6)
    assert reopened(tmp_path, "9C").pooled(2) == (0, 0)


def test_a_live_class_s_own_lesson_is_known(live, tmp_path):
    live.offer("socks", Path(shutil.copy(Path(__file__).parents[1] / "cases/socks.md", tmp_path)))
    assert "socks" in reopened(tmp_path).plans
