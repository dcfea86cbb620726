"""What a pupil meets on opening a notebook, and when a cell goes wrong."""

import os
import subprocess
import sys
from itertools import product

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import muppetnb as mnb
from muppetnb.errors import Refusal
from muppetnb.launch.course import notebooks
from muppetnb.launch.waking import cells_to_wake
from tools.notebooks import COURSE

SHOW, ROCK = COURSE / "03-play-the-muppet-show.ipynb", COURSE / "04-play-fraggle-rock.ipynb"
every_notebook = pytest.mark.parametrize("file", notebooks(), ids=lambda file: file.stem)


def code_cells(file):
    return [
        cell for cell in nbformat.read(file, as_version=4).cells if cell.cell_type == "code" and cell.source
    ]


def code_of(file):
    return [cell.source for cell in code_cells(file)]


@every_notebook
def test_a_course_notebook_wakes_whole(file, tmp_path):
    code = code_of(file)
    assert [code[index] for index in cells_to_wake(code, tmp_path)] == code


def test_no_changed_or_added_code_runs_unasked(tmp_path):
    board, go_further, *_ = code_of(SHOW)
    assert cells_to_wake([board, f"{go_further}\nprint(1)"], tmp_path) == [0]
    assert cells_to_wake(["print(1)", board, "", go_further, "print(2)"], tmp_path) == [1, 3]
    assert cells_to_wake([board.replace("red", "blue"), go_further], tmp_path) == []
    assert cells_to_wake(["import muppetnb; print(1)"], tmp_path) == []


@pytest.mark.parametrize("module", ["muppetnb.py", "numpy/__init__.py"])
def test_nothing_wakes_beside_a_module_that_an_import_might_run(module, tmp_path):
    (tmp_path / module).parent.mkdir(exist_ok=True)
    (tmp_path / module).touch()
    assert cells_to_wake(code_of(SHOW), tmp_path) == []


@every_notebook
def test_code_that_pupils_need_not_read_is_folded_and_undeletable(file):
    cells = nbformat.read(file, as_version=4).cells
    assert cells[0].metadata.deletable is False  # by which run_all.js knows a course notebook
    if "for-teachers" not in file.name:
        to_try = next((n for n, cell in enumerate(cells) if cell.source.startswith("## Go further")), None)
        ours = [cell.metadata for cell in cells[:to_try] if cell.cell_type == "code"]
        assert {(each.deletable, each.jupyter.source_hidden) for each in ours} == {(False, True)}


@pytest.mark.parametrize(
    ("file", "given", "others"),
    [
        (SHOW, "act=1, scene=4", [f"act={a}, scene={s}" for a, s in product(range(1, 5), range(1, 11))]),
        (ROCK, "green=4, red=2", ["green=2", "green=6, red='turn'", "green='turn'", "green='turn', red=2"]),
    ],
    ids=["show", "rock"],
)
def test_go_further_takes_any_throw_and_draws_no_second_board(file, given, others, capsys):
    [cell] = [cell for cell in code_cells(file) if given in cell.source]
    assert [output.output_type for output in cell.outputs] == ["stream"]
    for other in others:
        exec(cell.source.replace(given, other), {"mnb": mnb})
        assert "Ways to move" in capsys.readouterr().out


@pytest.fixture
def shown_by(capsys, monkeypatch):
    """Runs a cell, and gives what it showed."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell puts in its own
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), colors="nocolor")
    shell.user_ns.update(mnb=mnb)

    def run(code):
        assert not shell.run_cell(code).success
        return capsys.readouterr().out.strip()

    yield run
    shell.cleanup()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "code",
    [
        "mnb.MuppetShow().spin(act=9, scene=1)",
        "mnb.load('no-such-game.json')",
        "mnb.bot_move(mnb.MuppetShow(), 'gredy')",
    ],
)
def test_a_refusal_in_a_cell_is_its_own_words_alone(code, shown_by):
    with pytest.raises(Refusal) as refused:
        eval(code)
    assert shown_by(code) == str(refused.value)


def test_a_bug_keeps_its_traceback(shown_by):
    assert "----> 2 1 / 0" in shown_by("x = 1\n1 / 0")


def test_a_failing_bot_shows_its_own_lines_and_none_of_ours(shown_by):
    shown = shown_by(
        "def best(moves):\n    return moves[999]\n"
        "def my_bot(view):\n    return best(view.options)\n"
        "show = mnb.MuppetShow(first='red')\nshow.spin(act=1, scene=4)\nmnb.bot_move(show, my_bot)"
    )
    assert "----> 2     return moves[999]" in shown
    assert shown.splitlines()[-1].startswith("The bot 'my_bot' stopped on line 4 with IndexError")
    assert "bot.py" not in shown


@pytest.mark.slow
def test_the_command_prints_a_name_that_the_pipe_has_no_letter_for(tmp_path):
    command = [sys.executable, "-m", "muppetnb", "copy", tmp_path / "Łukasz"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u0141ukasz" in done.stdout
