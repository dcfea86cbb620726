"""A pupil's answers: kept, handed in, and opened again."""

import errno
import json
import os
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given

import muppetnb as mnb
from muppetnb.errors import SaveError
from muppetnb.lessons.course import plan
from muppetnb.lessons.reading import Unclear
from muppetnb.lessons.tally import Tally
from muppetnb.lessons.work import MAX_TRIES, Work
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import codes
from tests.fuzzing import edited_data, edited_text
from tests.lessons.pupils import jumper

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE, CODE = ((FIXTURES / name).read_text(encoding="utf-8") for name in ("hand-in.json", "hand-in-code.txt"))
GUESS, EXACT = plan(2).step("guess"), plan(2).step("exact")


def test_the_first_hand_in_opens_in_every_later_version():
    """Never change these two files."""
    assert Work.from_code(CODE) == Work.from_json(FILE, "it")
    tally = Tally(plan(2))
    assert tally.add_text(CODE) == ["Added Zoë's table: 8 in 20."]
    assert tally.progress(EXACT) == (1, 0, 1, {"1/3 ≈ 33.3%": 1})
    assert [str(guess) for guess in tally.predictions(GUESS)] == ["1/3"]


def test_answers_outlive_the_kernel_and_each_notebook_has_its_own(tmp_path):
    book = jumper(folder=tmp_path / "one")
    assert Workbook(plan(2), tmp_path / "one").work == book.work
    assert not Workbook(plan(2), tmp_path / "two").is_done("guess")


def test_a_prediction_can_not_be_changed():
    with pytest.raises(ValueError, match="locked in"):
        jumper().answer(GUESS, "2/5")


def test_an_unclear_answer_is_not_recorded():
    book = Workbook(plan(2))
    with pytest.raises(Unclear):
        book.answer(EXACT, "40")
    assert book.work.answers == {}


def test_hints_and_a_try_come_before_the_answer():
    book = Workbook(plan(2))
    for _ in EXACT.hints:
        book.help_with(EXACT)
    with pytest.raises(ValueError, match="of your own first"):
        book.help_with(EXACT)
    book.answer(EXACT, "1/3")
    assert not book.is_done("exact")
    book.help_with(EXACT)
    assert book.is_done("exact")


def test_endless_tries_keep_the_first_ones_and_the_right_one():
    book = jumper(tries=[f"1/{n}" for n in range(3, 60)] + ["2/5", "1/2"])
    tries = Work.from_code(book.work.code).answers["exact"].tries
    assert (tries[0], tries[-1], len(tries)) == ("1/3", "1/2", MAX_TRIES)
    assert book.is_done("exact")


def test_a_full_disk_leaves_the_earlier_save_and_the_lesson_goes_on(tmp_path, monkeypatch):
    book = jumper(tries=[], folder=tmp_path)
    before = (tmp_path / "lesson-2.json").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert book.answer(EXACT, "2/5").right
    assert "No space left" in book.file.trouble
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]
    book.sign("again")
    assert book.file.trouble == ""
    assert Workbook(plan(2), tmp_path).is_done("exact")


def test_a_folder_that_can_not_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    book = jumper(folder=tmp_path / "file" / "folder")
    assert "Nothing can be saved" in book.file.trouble
    assert book.is_done("exact")


@pytest.mark.parametrize(
    "content", [FILE[:100], FILE.replace('"format": 1', '"format": 2')], ids=["cut", "newer"]
)
def test_a_kept_file_that_can_not_be_opened_is_set_aside(tmp_path, content):
    (tmp_path / "lesson-2.json").write_text(content)
    assert "has been kept as" in jumper(folder=tmp_path).file.remark
    assert [file.read_text() for file in tmp_path.glob("*earlier*")] == [content]


def test_starting_afresh_keeps_the_earlier_work(tmp_path):
    book = jumper(folder=tmp_path)
    old = book.work
    assert Work.from_json(book.replace(Work(2)).read_text(), "it") == old
    assert not Workbook(plan(2), tmp_path).is_done("guess")


def test_a_code_survives_mail():
    wrapped = "\r\n".join(f"> {line}" for line in textwrap.wrap(CODE, 40))
    assert Work.from_code(f"Here you are:\n{wrapped}\nBye") == Work.from_code(CODE)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "newer format"),
        ({"muppetnb": "game"}, "a saved game"),
        ({"lesson": 12}, "lesson can't be 12"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "\ud800"}, "has been changed"),
        ({"counts": {"board": {"pool": -1}}}, "count can't be -1"),
        ({"runs": {"simulation": [5, 4]}}, "not the result"),
        ({"answers": dict.fromkeys(map(str, range(101)))}, "at most 100"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_changed_hand_in_is_refused_with_its_cause(change, why):
    with pytest.raises(SaveError, match=why):
        Work.from_code(codes.pack("MNBWORK", json.loads(FILE) | change))


def test_a_cut_off_code_and_a_game_code_are_refused():
    with pytest.raises(SaveError, match="cut off"):
        Work.from_code(CODE[:-30])
    with pytest.raises(SaveError, match="holds a game"):
        Work.from_code(mnb.MuppetShow().code)


@given(edited_text(FILE) | edited_text(CODE) | edited_data(json.loads(FILE)).map(json.dumps))
def test_a_damaged_hand_in_is_refused_or_can_be_used(text):
    tally = Tally(plan(2))
    with suppress(ValueError):
        tally.add_file("hand-in", text.encode(errors="replace"))
    assert len(tally.groups) <= 1
    assert tally.pooled.hits <= tally.pooled.tries
    assert tally.progress(EXACT).tried <= 1
    assert all(0 <= guess <= 1 for guess in tally.predictions(GUESS))
