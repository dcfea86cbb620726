"""A pupil's answers: kept, handed in, and opened again."""

import errno
import json
import os
import subprocess
import sys
import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

import muppetnb as mnb
from muppetnb.course import plan, plans
from muppetnb.errors import SaveError
from muppetnb.lessons import progress
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.notebooks import Lesson
from muppetnb.storage import codes
from muppetnb.strategy.match import match_from
from muppetnb.work.hand_in import from_code, from_json, to_code, to_json
from tests.fuzzing import edited_data, edited_text
from tests.lessons.pupils import code_of, jumper, quick_goes, right_answer, store_in

FIXTURES = Path(__file__).parents[1] / "fixtures"
GUESS, EXACT = plan(2).step("guess"), plan(2).step("exact")
FILE = (FIXTURES / "hand-in-format-2.json").read_text(encoding="utf-8")
CODE = (FIXTURES / "hand-in-format-2.code.txt").read_text(encoding="utf-8")


def test_format_2_opens_in_every_later_version():
    """Never change these two files."""
    work = from_code(CODE)
    assert work == from_json(FILE, "it") == from_code(to_code(work)) == from_json(to_json(work), "it")
    assert (work.name, progress.own_score(plan(9), work)) == ("Zoë", (2, 3))
    assert [each.right for each in plan(9).step("proof").attempt(work).tries] == [False, True]
    assert progress.design_report(plan(9), work).startswith("red and blue; red starts. 20 games.")


@pytest.mark.slow
def test_a_plain_script_keeps_its_answers_in_the_working_folder(tmp_path):
    script = "import muppetnb as mnb; l = mnb.lesson(2); l.record('board', ['pool']); print(l.code)"
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("JPY", "MUPPETNB"))}
    for _ in range(2):
        code = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=plain, text=True)
    assert from_code(code).counts("board") == {"pool": 2}


def test_answering_from_code():
    lesson = mnb.lesson(1)
    assert lesson.answer("explain", "It is shut, and answered all the same.").right
    assert lesson.book.waiting_for(plan(1).step("explain")) == []
    assert [lesson.answer("exact", given).right for given in ("1/5", 0.075)] == [False, True]
    options = ["b", "A", "All the pairs of an Act and a Scene", "steps"]
    assert [lesson.answer("equal", given).right for given in options] == [False, True, True, False]
    assert lesson.book.work.answer("equal").tries == ["kinds", "pairs", "steps"]


@pytest.mark.parametrize(
    ("mistake", "why"),
    [
        (lambda lesson: lesson.answer("board", "1"), "not a question"),
        (lambda lesson: lesson.record("exact", ["pool"]), "not a board"),
        (lambda lesson: lesson.record("board", ["pool", "back 3"]), "can't end in 'back 3', only 'pool'"),
        (lambda lesson: lesson.record("board", {"pool": -1}), "not a number of goes"),
        (lambda lesson: lesson.record("board", 3), "Give a list"),
        (lambda lesson: lesson.sign("x" * 61), "60 letters"),
        (lambda lesson: lesson.sign("\ud800"), "can't be kept"),
        (lambda lesson: lesson.go_on_from(CODE), "from lesson 9"),
        (lambda lesson: lesson.carry_on("Ann"), "No work is kept"),
    ],
)
def test_a_refusal_changes_nothing(mistake, why):
    lesson = mnb.lesson(2)
    with pytest.raises(mnb.Refusal, match=why):
        mistake(lesson)
    assert lesson.book.work.entries == ()


def test_a_prediction_can_not_be_changed():
    with pytest.raises(ValueError, match="locked in"):
        jumper().answer(GUESS, "2/5")


def test_an_unclear_answer_is_not_recorded():
    book = mnb.lesson(2).book
    with pytest.raises(Unclear):
        book.answer(EXACT, "40")
    assert book.work.entries == ()


def test_hints_and_a_try_come_before_the_answer():
    book = mnb.lesson(2).book
    for _ in EXACT.hints:
        book.help_with(EXACT)
    with pytest.raises(ValueError, match="of your own first"):
        book.help_with(EXACT)
    book.answer(EXACT, "1/3")
    assert not book.is_done("exact")
    book.help_with(EXACT)
    assert book.is_done("exact")


def test_every_try_is_kept():
    tries = [f"1/{n}" for n in range(3, 60)] + ["2/5", "1/2"]
    book = jumper(tries=tries)
    assert from_code(code_of(book)).answer("exact").tries == tries
    assert book.is_done("exact")


def test_rewording_and_reordering_lose_nothing():
    lesson = mnb.lesson(1)
    lesson.answer("equal", "A")
    lesson.record("board", {"rival's Muppet": 2, "any Set": 5})
    choice, board, work = plan(1).step("equal"), plan(1).board, from_code(lesson.code)
    options = [replace(option, text=option.text[::-1]) for option in [*choice.options[1:], choice.options[0]]]
    assert replace(choice, options=options).is_done(work)
    board = replace(board, outcomes={f"{label}!": id for label, id in reversed(board.outcomes.items())})
    assert list(board.goes_by_label(work).values()) == [2, 0, 5, 0, 0]


@pytest.mark.parametrize("course", plans(), ids=lambda course: course.stem)
def test_ids_are_all_different_and_matches_come_back_from_their_keys(course):
    for step in course.steps:
        ids = [option.id for option in step.options] if isinstance(step, MultipleChoice) else []
        ids = list(step.outcomes.values()) if isinstance(step, BoardStep) else ids
        assert len(set(ids)) == len(ids)
    assert all(match_from(match.key) == match for match in course.notes.matches.values())


def test_the_code_of_a_whole_lesson_is_short():
    lesson = mnb.lesson(2)
    for question in plan(2).questions:
        for keys in range(1, 4):
            lesson.book.draft(question, right_answer(question)[:keys])
        lesson.answer(question.key, right_answer(question))
    for outcome in quick_goes(plan(2).board, 20):
        lesson.record("board", [outcome])
    assert len(lesson.code) < 600


def test_a_full_disk_loses_nothing_and_the_lesson_goes_on(tmp_path, monkeypatch):
    book = jumper(tries=[], folder=tmp_path)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert book.answer(EXACT, "2/5").right
    assert "No space left" in book.journal.trouble
    book.sign("again")
    assert book.journal.trouble == ""
    assert Workbook(plan(2), store_in(tmp_path)).work == book.work


def test_a_code_survives_mail():
    wrapped = "\r\n".join(f"> {line}" for line in textwrap.wrap(CODE, 40))
    assert from_code(f"Here you are:\n{wrapped}\nBye") == from_code(CODE)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 3}, "newer format"),
        ({"muppetnb": "game"}, "a saved game"),
        ({"entries": [{"is": "signed", "name": "Ann"}]}, "lost its id"),
        ({"entries": [{"is": "signed", "name": "\ud800"}]}, "has been changed"),
        ({"entries": [{"is": "marked"}]}, "marked"),
        ({"entries": [{"is": "simulated", "step": "a", "hits": 5, "tries": 4}]}, "more results than trials"),
        ({"ids": [1], "times": [1]}, "entries are missing"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_changed_hand_in_is_refused_with_its_cause(change, why):
    with pytest.raises(SaveError, match=why):
        from_code(codes.pack("MNBWORK", json.loads(FILE) | change))


def test_a_cut_off_code_and_a_game_code_are_refused():
    with pytest.raises(SaveError, match="cut off"):
        from_code(CODE[:-30])
    with pytest.raises(SaveError, match="holds a game"):
        from_code(mnb.MuppetShow().code)


OLD_FILE = (FIXTURES / "released-answers/kept/Sam's copy.ipynb/lesson-9.json").read_text(encoding="utf-8")
CONTENTS = [json.loads(FILE), codes.unpack("MNBWORK", CODE), json.loads(OLD_FILE)]


@pytest.mark.slow
@pytest.mark.parametrize("content", CONTENTS, ids=["file", "code", "format 1"])
def test_a_damaged_hand_in_is_refused_or_can_be_used(content):
    @given(edited_text(json.dumps(content)) | edited_data(content).map(json.dumps))
    def check(text):
        lesson = Lesson(plan(9))
        with suppress(SaveError):
            lesson.book.go_on_from(from_json(text, "it"))
        hits, tries = progress.own_score(plan(9), from_code(lesson.code))
        assert hits <= tries
        assert progress.left_to_do(plan(9), lesson.book.work)
        assert isinstance(progress.design_report(plan(9), lesson.book.work), str)

    check()
