"""`muppetnb lesson`, and own lessons on the site."""

import json
from pathlib import Path

import nbformat
import pytest

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.course import FILES, plan
from muppetnb.reports.pack.authoring import checked
from tests.lessons.lesson_files import HEAD, SOCKS, block, line_of, saved
from tools import site

MADE = ["socks.ipynb", "socks-guide.html", "socks-worksheet.html"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(["lesson", *words]) == status, capsys.readouterr().err
        return capsys.readouterr()[status]

    return run


@pytest.mark.parametrize(
    ("name", "id"), [("dice", "dice"), ("year 8/Zoë's dice.md", "zoe-s-dice"), ("2", "2-")]
)
def test_a_new_lesson_works_at_once_and_overwrites_nothing(run, name, id):
    assert "muppetnb lesson build" in run("new", name)
    assert "No faults" in run("check", name)
    run("build", name)
    lesson = mnb.lesson(name.removesuffix(".md") + ".md")
    assert lesson.book.plan.id.startswith(id)
    assert lesson.answer("exact", "6/36").right
    assert "is there already" in run("new", name, status=1)


@pytest.mark.parametrize("number", sorted(FILES))
def test_a_copy_of_one_of_ours_is_the_same_lesson_with_an_id_of_its_own(run, number):
    assert "--trust" not in run("copy", str(number), "mine")
    copy = mnb.lesson("mine.md").book.plan
    assert (copy.id, copy.number) == ("mine", 0)
    assert [step.prompt for step in copy.steps] == [step.prompt for step in plan(number).steps]


def test_a_lesson_with_python_is_built_only_on_trust(run):
    assert "numbered 1 to" in run("copy", "99", "jump", status=1)
    run("copy", "2", "jump")
    assert "No faults" in run("check", "jump.md")
    Path("jump.py").write_text("MINE = 1\n")
    assert "--trust" in run("build", "jump.md", status=1)
    assert "the folder jump-for-pupils" in run("build", "jump.md", "--trust")
    assert sorted(each.suffix for each in Path("jump-for-pupils").iterdir()) == [".ipynb", ".md", ".py"]
    assert "trust=True" in Path("jump.ipynb").read_text(encoding="utf-8")


def test_the_check_names_the_line_and_finds_a_shared_id(run, tmp_path):
    saved(tmp_path, SOCKS.replace("take = 2", "taek = 2"))
    assert f"socks.md, line {line_of(SOCKS, 'take = 2')}: " in run("check", "socks.md", status=1)
    saved(tmp_path, SOCKS, "hats.md")
    assert "and so has socks.md" in run("check", "hats.md", status=1)
    assert "can't be opened" in run("check", "shoes.md", status=1)


def test_building_again_keeps_what_was_edited(run, tmp_path):
    saved(tmp_path, SOCKS)
    run("build", "socks.md")
    notebook = nbformat.read("socks.ipynb", as_version=4)
    notebook.cells[1].execution_count = 1
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, "socks.ipynb")
    saved(tmp_path, SOCKS.replace("in the dark", "at dawn"))
    run("build", "socks.md")
    assert all("Socks at dawn" in Path(name).read_text(encoding="utf-8") for name in MADE)

    for name in MADE[:2]:
        Path(name).write_bytes(Path(name).read_bytes().replace(b"at dawn", b"of my own"))
    saved(tmp_path, SOCKS)
    assert "changed: socks.ipynb and socks-guide.html" in run("build", "socks.md", status=1)
    assert [b"of my own" in Path(name).read_bytes() for name in MADE] == [True, True, False]
    run("build", "socks.md", "--replace")
    assert all(b"in the dark" in Path(name).read_bytes() for name in MADE)


def test_what_a_lesson_says_stays_text_in_all_that_is_built(run, tmp_path):
    odd = "<script>x</script> {{ 7 * 7 }} $\\text{<script>}$"
    steps = block(
        "check", 'id = "a"', *(f"{key} = '{odd}'" for key in ("ask", "worked", "hints")), "answer = 1"
    )
    steps += block("choice", 'id = "b"', f"ask = '{odd}'", f"answer = '{odd}'", f"wrong = {{ no = '{odd}' }}")
    texts = "".join(block(kind, odd) for kind in ("notes", "learned"))
    more = f"## {odd}\n{odd}\n{block('python', 'print(1)')}"
    saved(tmp_path, HEAD.replace('"Mine"', f"'{odd}'") + f"## {odd}\n{odd}\n{steps}{texts}{more}")
    run("build", "socks.md")
    for name in MADE:
        text = Path(name).read_text(encoding="utf-8")
        assert "<script>" not in text
        assert "7 * 7" in text or "7 \\\\* 7" in text or "7 &#42; 7" in text


def test_the_site_takes_own_lessons_without_the_teachers_notes(tmp_path):
    file = saved(tmp_path, SOCKS + "\n" + block("notes", "Watch the back row.") + "The end.\n")
    saved(tmp_path, "print('never trusted')", "socks.py")
    site.write_files(files := tmp_path / "files", [checked(file, trust=False)])
    assert sorted(each.name for each in files.glob("socks*")) == ["socks.ipynb", "socks.md"]
    assert "back row" not in (files / "socks.md").read_text(encoding="utf-8")
    assert mnb.lesson(files / "socks.md").book.plan.pages[-1].blocks[-1].text == "The end."
    notebook = json.loads((files / "socks.ipynb").read_text(encoding="utf-8"))
    assert notebook["metadata"]["kernelspec"]["name"] == "python"
    assert 'keep_work_for("socks.ipynb")' in "".join(notebook["cells"][1]["source"])
    with pytest.raises(mnb.Refusal, match="already"):
        site.write_files(tmp_path / "clash", [checked(saved(files, HEAD + "Hi", "00-start-here.md"), False)])
