"""The notebooks that are copied or written in Spanish."""

import re
import shlex
from unittest import mock

import nbformat
import pytest
from markupsafe import Markup

from muppetnb import course
from muppetnb.cli import main
from muppetnb.language import speaking
from muppetnb.language.cells import without_language
from muppetnb.launch.course import FIRST_NOTEBOOK, notebooks
from muppetnb.launch.waking import cells_to_wake
from muppetnb.reports.pack import pack
from tools.notebooks import run
from tools.site import assignment_page

SETTING = 'import muppetnb as mnb\nmnb.set_language("es")'
each_notebook = pytest.mark.parametrize("english", notebooks(), ids=lambda file: file.stem)


def copy(folder, language="es"):
    assert main(["copy", str(folder), "--language", language]) == 0
    return folder


def cells(file, kind):
    return [cell.source for cell in nbformat.read(file, as_version=4).cells if cell.cell_type == kind]


def links(file):
    return re.findall(r"\]\(([^)]*)\)", " ".join(cells(file, "markdown")))


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    return copy(tmp_path_factory.mktemp("course"))


@each_notebook
def test_the_text_is_spanish_with_the_same_links(spanish, english):
    nbformat.validate(notebook := nbformat.read(file := spanish / english.name, as_version=4))
    assert not any(cell.get("outputs") for cell in notebook.cells)
    assert not set(cells(file, "markdown")) & set(cells(english, "markdown"))
    prose = re.sub(r"`[^`]*`|\]\([^)]*\)", "", " ".join(cells(file, "markdown")))
    assert not re.findall(r"\b(?:the|and|of|is|you)\b", prose)
    assert links(file) == links(english)


@each_notebook
def test_the_code_only_gains_the_language_and_still_wakes(spanish, english):
    code, original = cells(spanish / english.name, "code"), cells(english, "code")
    assert code[0].startswith(SETTING)
    assert list(map(without_language, code)) == original
    assert cells_to_wake(code, spanish) == cells_to_wake(original, spanish) != []


def test_a_changed_setting_does_not_wake(spanish):
    [code] = cells(spanish / FIRST_NOTEBOOK, "code")
    assert cells_to_wake([code.replace('("es")', '("es"); print(1)')], spanish) == []


def test_the_first_notebook_calls_each_lesson_by_its_title(spanish):
    contents = cells(spanish / FIRST_NOTEBOOK, "markdown")[-1]
    titles = re.findall(r"^\d+\. \[(.*)\]", contents, re.MULTILINE)
    with speaking("es"):
        for title, plan in zip(titles, course.plans(), strict=True):
            assert title in plan.title


def test_numbers_in_the_text_follow_the_country(spanish, tmp_path):
    lab = "the-lab-for-teachers.ipynb"
    assert "con probabilidad 0,3" in " ".join(cells(spanish / lab, "markdown"))
    assert "con probabilidad 0.3" in " ".join(cells(copy(tmp_path, "es-MX") / lab, "markdown"))
    assert 'mnb.set_language("es-MX")' in cells(tmp_path / lab, "code")[0]


def test_untouched_english_copies_are_replaced_but_never_a_changed_one(spanish, tmp_path, capsys):
    mine = copy(tmp_path, "en") / FIRST_NOTEBOOK
    mine.write_bytes(changed := mine.read_bytes().replace(b"seed=3", b"seed=4"))
    copy(tmp_path)
    assert f"Kept your own version of:\n  {FIRST_NOTEBOOK}\nFor" in capsys.readouterr().out
    expected = {file.name: file.read_bytes() for file in spanish.iterdir()} | {FIRST_NOTEBOOK: changed}
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == expected
    copy(tmp_path, "en")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == expected


def run_in_spanish(*files):
    """They share a kernel, but each starts in English, in an empty folder and with no names defined."""
    afresh = """\
import os, tempfile, muppetnb.storage
os.chdir(tempfile.mkdtemp(dir="."))
muppetnb.storage.Store.use(None)
muppetnb.set_language("en")
%reset -f"""
    language = "print(mnb.language.current_language().tag)"
    code = [cell for file in files for cell in (*cells(file, "code"), language, afresh)]
    run(notebook := nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code))))
    assert [cell.outputs[0].text for cell in notebook.cells if cell.source == language] == ["es\n"] * len(
        files
    )
    assert "Traceback" not in nbformat.writes(notebook)


@pytest.mark.slow
def test_the_code_runs(spanish):
    run_in_spanish(*(spanish / english.name for english in notebooks()))


@pytest.mark.slow
def test_the_packs_markbook_stays_spanish_when_opened_as_its_front_page_says(tmp_path):
    assert main(["teacher", str(tmp_path), "--language", "es"]) == 0
    page = (tmp_path / pack.FRONT_PAGE).read_text("utf-8")
    commands = [Markup(each).unescape() for each in re.findall(r">muppetnb (teacher [^<]*)<", page)]
    assert [" --language es" in command for command in commands] == [True] * 3
    with mock.patch("muppetnb.cli.writing_commands.open_lab"):
        assert main(shlex.split(commands[0])) == 0
    assert cells(tmp_path / pack.RESULTS, "code")[0].startswith(SETTING)
    run_in_spanish(tmp_path / pack.RESULTS)


def test_a_spanish_sites_assignments_open_in_spanish():
    assert "set_language" not in assignment_page()
    with speaking("es"):
        assert 'mnb.set_language("es")' in assignment_page()
