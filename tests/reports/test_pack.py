"""The teacher's pack, and the guide and worksheet that are made from a lesson's file."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from muppetnb.course import plan, plans
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.standards import AP, GCSE, STANDARDS
from muppetnb.lessons.step import Learned, TeachersNote
from muppetnb.reports.pack import pack
from muppetnb.reports.pack.curriculum import ROUTES, UNTRIED, left_out, practised_in
from muppetnb.reports.pack.folder import LEDGER, refresh
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.worksheets import worksheet_html
from tests.reports.light_pack import lighten_pack
from tools.notebooks import CURRICULUM, curriculum_text

SOCKS = Path(__file__).parents[1] / "cases/socks.md"
each_lesson = pytest.mark.parametrize(
    "lesson", [*plans(), read_lesson(SOCKS)], ids=lambda lesson: lesson.stem
)


@pytest.fixture
def no_course(monkeypatch):
    """The pack without what takes long to draw."""
    lighten_pack(monkeypatch)


@pytest.mark.slow
def test_the_pack_is_whole_and_needs_no_internet(tmp_path):
    written = pack.write_pack(tmp_path, [SOCKS]).written
    files = {file.relative_to(tmp_path).as_posix(): file for file in tmp_path.rglob("*.*")}
    assert sorted([*written, LEDGER, "own-lessons/files.txt"]) == sorted(files)
    sheets = sum(lesson.pools for lesson in plans()) + 1
    assert len(re.findall(rb"/Type /Page\b", files["tally-sheets.pdf"].read_bytes())) == sheets
    nbformat.validate(nbformat.read(files["class-results.ipynb"], as_version=4))

    linked = {tmp_path / "index.html"}
    for file in tmp_path.rglob("*.html"):
        page = file.read_text("utf-8")
        assert "<script" not in page
        assert all(source.startswith("data:") for source in re.findall(r' src="(.*?)"', page))
        links = re.findall(r'<a href="(?!https?:)([^"#]+)', page)
        linked |= {(file.parent / unquote(link)).resolve() for link in links}
    assert linked == {file for file in files.values() if file.suffix in (".html", ".pdf")}
    for name in ("index.html", "curriculum.html", "lessons/lesson-2-the-well-jump-guide.html"):
        assert UNTRIED in files[name].read_text("utf-8")


def test_our_files_are_refreshed_and_the_teachers_never(tmp_path):
    (tmp_path / "hers").write_text("was here")
    old, new = (dict.fromkeys(["hers", "edited", "a/plain", "deleted"], text) for text in (b"old", b"new"))
    assert refresh(tmp_path, old) == (["edited", "a/plain", "deleted"], ["hers"])
    assert refresh(tmp_path, old) == ([], ["hers"])
    (tmp_path / "edited").write_text("my notes")
    (tmp_path / "deleted").unlink()
    for written in (["a/plain", "deleted"], []):
        assert refresh(tmp_path, new) == (written, ["hers", "edited"])
    assert [(tmp_path / name).read_text() for name in new] == ["was here", "my notes", "new", "new"]

    (tmp_path / LEDGER).write_text("{damaged")
    assert refresh(tmp_path, old).written == []


def test_a_lessons_python_is_run_only_on_trust_and_a_refusal_writes_nothing(tmp_path, no_course):
    (file := tmp_path / "mine.md").write_text(SOCKS.read_text("utf-8").replace('"13/28"', '"@P"'), "utf-8")
    file.with_suffix(".py").write_text("P = '13/28'")
    with pytest.raises(Refusal, match="--trust"):
        pack.write_pack(tmp_path / "pack", [file])
    assert not (tmp_path / "pack").exists()
    assert "own-lessons/mine-guide.html" in pack.write_pack(tmp_path / "pack", [file], trust=True).written


@pytest.mark.slow
@each_lesson
def test_the_guide_has_every_answer_and_the_worksheet_none(lesson):
    guide, key = guide_html(lesson), worksheet_html(lesson, key=True)
    sheet, _, afterwards = worksheet_html(lesson).partition("<h1>For afterwards</h1>")
    for question in lesson.questions:
        assert all(phrase(question.prompt) in page for page in (guide, key, sheet))
        answers = [question.model] if isinstance(question, Explanation) else []
        answers += [question.worked] if isinstance(question, SelfCheck) else []
        for answer in map(phrase, filter(None, answers)):
            assert (answer in guide, answer in key, answer in sheet + afterwards) == (True, True, False)
        if isinstance(question, Check):
            assert question.solution.rstrip(".") in unescape(guide)
            for words in map(phrase, [*question.hints, *(known.reply for known in question.misconceptions)]):
                assert (words in guide, words in sheet) == (True, False)
    for block in (block for page in lesson.pages for block in page.blocks):
        if isinstance(block, Learned | TeachersNote):
            assert (block.html in guide, block.html in sheet) == (True, False)
            assert (block.html in afterwards) == isinstance(block, Learned)


def test_the_committed_curriculum_is_current_and_no_answer_is_committed_with_it():
    assert CURRICULUM.read_text("utf-8") == curriculum_text(), "Run `make notebooks`."
    assert not list(CURRICULUM.parent.glob("lesson-*"))


def test_the_course_names_only_known_standards_and_all_of_both_exams():
    named = {code for lesson in plans() for code in practised_in(lesson)}
    assert {*GCSE.standards, *AP.standards} <= named <= set(STANDARDS)
    assert practised_in(plan(2))["GCSE.P5"] == ["activity"]
    assert practised_in(read_lesson(SOCKS)) == {}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_route_takes_no_lesson_before_those_that_it_needs(route):
    for place, number in enumerate(route.lessons):
        assert set(map(int, re.findall(r"\d+", plan(number).notes.before))) <= set(route.lessons[:place])
    assert left_out(route) == []


@pytest.mark.parametrize(("id", "cause"), [("socks", "and so has"), ("2", "kept for the course")])
def test_an_own_lesson_in_the_pack_needs_an_id_of_its_own(tmp_path, no_course, id, cause):
    (other := tmp_path / "other.md").write_text(
        SOCKS.read_text("utf-8").replace('"socks"', f'"{id}"'), "utf-8"
    )
    with pytest.raises(Refusal, match=cause):
        pack.write_pack(tmp_path / "pack", [SOCKS, other])
