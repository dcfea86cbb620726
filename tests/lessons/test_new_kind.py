"""A kind of step that one file outside the package adds, wherever steps are used."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from msgspec.structs import replace

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.lessons import registry
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.file.writer import LessonDocument
from muppetnb.lessons.kinds import Mark, Question, register_kind
from muppetnb.lessons.step import LessonStep
from muppetnb.storage import Store
from tests.lessons.lesson_files import HEAD, block, line_of, saved
from tests.pages.teaching import seen
from tests.widgets.driving import fill, find, press, words

CODE = (Path(__file__).parents[1] / "cases/odds.py").read_text(encoding="utf-8")
LESSON = (
    HEAD
    + block("experiment", 'id = "die"', "die = 6")
    + block(
        "odds", 'id = "six"', 'ask = "Odds on a six?"', 'experiment = "die"', "event = 6", 'hints = "Count."'
    )
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_kinds", registry.registered_kinds())
    saved(tmp_path, CODE, "bets.py")
    saved(tmp_path, LESSON, "bets.md")
    return tmp_path


def test_the_command_checks_it_once_it_is_trusted(folder, capsys):
    assert main(["lesson", "check", "bets.md"]) == 1
    assert "--trust" in capsys.readouterr().err
    assert main(["lesson", "check", "bets.md", "--trust"]) == 0
    assert "No faults. It has 1 page and 1 question." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        ("evnt = 6", "There is no key 'evnt' here. Did you mean 'event'?"),
        ("event = 7", "The experiment can't give 7"),
        ("event = { at_least = 1 }", "A certain event has no odds."),
    ],
)
def test_its_faults_get_their_lines(folder, capsys, faulty, cause):
    saved(folder, LESSON.replace("event = 6", faulty), "bets.md")
    assert main(["lesson", "check", "bets.md", "--trust"]) == 1
    assert f"line {line_of(LESSON, 'event = 6')}: {cause}" in capsys.readouterr().err


def test_it_is_in_the_guide_and_on_the_worksheet(folder):
    assert main(["lesson", "build", "bets.md", "--trust"]) == 0
    guide, sheet = ((folder / f"bets-{name}.html").read_text("utf-8") for name in ("guide", "worksheet"))
    for told in ("Answer: 1 : 5.", "Those are the odds against.", "(1) Count."):
        assert (told in guide, told in sheet) == (True, False)
    assert "Odds on a six?" in sheet
    assert "____ for, ____ against" in sheet


def test_it_is_answered_on_the_page_and_counted_in_the_markbook():
    lesson = mnb.lesson("bets.md", trust=True)
    lesson.sign("Ann")
    page = lesson.pages()
    assert "For : against" in words(page)
    for typed, reply in [("a sixth", "Write it like"), ("5 : 1", "odds against"), ("2:10", "Right!")]:
        fill(page, **{"Your answer": typed})
        press(page, "Check")
        assert reply in words(page)
    code = lesson.code
    Store.use(Store(None))
    book = mnb.markbook("8B", lessons=["bets.md"], trust=True)
    book.add(code)
    [row] = book.rows()
    assert (row["question"], row["right"], row["first_try"]) == ("six", True, False)
    tally = mnb.tally("bets.md", "8B", trust=True)
    fill(tally, **{"Show the exact answer": True, "Show the pupils' answers": True})
    page = seen(tally)
    assert "Reversed odds: 1" in page
    assert "Those are the odds against." in page


def test_it_is_written_back_to_its_file():
    file = LessonDocument("bets.md", trust=True)
    file.change(replace(file.record("six"), event=[5, 6]))
    file.save()
    assert read_lesson("bets.md", trust=True).step("six").solution == "1 : 2"


def test_it_belongs_to_its_lesson_alone(folder):
    read_lesson("bets.md", trust=True)
    with pytest.raises(mnb.Refusal, match="no kind of block called 'odds'"):
        read_lesson(saved(folder, LESSON, "other.md"))


def test_a_kind_that_a_program_registers_serves_every_lesson_and_needs_no_panel(folder):
    @register_kind("word")
    @dataclass(frozen=True, kw_only=True)
    class Word(Question):
        locks = True

        def mark(self, typed):
            return Mark(True, f"You said {typed}.")

    panel = mnb.lesson(saved(folder, HEAD + block("word", 'id = "w"', 'ask = "Well?"'))).ask("w")
    fill(panel, **{"Your answer": "luck"})
    press(panel, "Save my answer")
    assert "You said luck." in words(panel)
    assert find(panel, "Your answer").disabled


@pytest.mark.parametrize(
    ("name", "base", "cause"),
    [
        ("check", Question, "already"),
        ("notes", Question, "already"),
        ("My Kind", Question, "small letters"),
        ("bare", LessonStep, "needs a panel"),
    ],
)
def test_a_kind_that_could_not_work_is_refused(name, base, cause):
    with pytest.raises(mnb.Refusal, match=cause):
        register_kind(name)(type("Mine", (base,), {"__module__": __name__}))


def test_reading_and_marking_load_no_widgets():
    script = (
        "import sys, muppetnb\n"
        "from muppetnb.lessons.file.reader import read_lesson\n"
        "assert read_lesson('bets.md', trust=True).step('six').mark('1:5').right\n"
        "assert not {'ipywidgets', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
