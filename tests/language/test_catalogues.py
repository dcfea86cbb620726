"""Every language is whole, and the code's messages can be translated."""

import ast
import subprocess
import sys

import pytest

from muppetnb.cli import main
from muppetnb.cli.translate_command import catalogues_of
from muppetnb.language import speaking, tr
from muppetnb.language.catalogues import faults_in, read_catalogue, updated
from muppetnb.language.grammar import placeholders
from muppetnb.language.languages import LOCALES

PACKAGE = LOCALES.parent
TEXTS = {"tr": [0], "say": [0], "tr_html": [0], "trc": [1], "trn": [0, 1]}


@pytest.mark.slow
@pytest.mark.parametrize("folder", sorted(LOCALES.iterdir()), ids=lambda folder: folder.name)
def test_nothing_is_missing_out_of_date_left_over_or_has_other_placeholders(folder):
    for file, originals, fits in catalogues_of(folder):
        catalogue = updated(read_catalogue(file, folder.name), originals, guesses=False)
        assert faults_in(catalogue, fits) + list(catalogue.obsolete) == [], (
            f"Run muppetnb translate: {file.name}"
        )


def called(call):
    return getattr(call.func, "id", "")


def calls_in(node, function=None):
    if isinstance(node, ast.Call) and called(node) in TEXTS:
        yield node, function
    for name, value in ast.iter_fields(node):
        is_body = name == "body" and isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from calls_in(child, node if is_body else function)


def names_given(call, function):
    keywords = call.keywords
    if call.func.id == "say":
        calls = [each for each in ast.walk(function) if isinstance(each, ast.Call)]
        [saying] = [each for each in calls if called(each) == "saying"]
        keywords = keywords + saying.keywords
    return {each.arg for each in keywords} | ({"n"} if call.func.id == "trn" else set())


def marked_as(text, function, module):
    """The messages that a name was last given, in this function or else at the top of its module."""
    for nodes in (ast.walk(function or text), module.body) if isinstance(text, ast.Name) else ():
        earlier = [each for each in nodes if isinstance(each, ast.Assign) and each.lineno < text.lineno]
        if named := [each for each in earlier if ast.unparse(each.targets[0]) == text.id]:
            last = ast.walk(max(named, key=lambda each: each.lineno))
            return [each.args[0] for each in last if isinstance(each, ast.Call) and called(each) == "N_"]
    return [text]


def faults_of(call, function, module):
    given_texts = [call.args[at] for at in TEXTS[call.func.id] if at < len(call.args)]
    texts = [each for text in given_texts for each in marked_as(text, function, module)]
    given = names_given(call, function)
    if not function:
        yield "is translated once, on import"
    if any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts):
        yield "is glued together"
    if getattr(function, "name", "") == "_phrases":  # those of spoken maths, which the page's script fills in
        return
    for text in (each.value for each in texts if isinstance(each, ast.Constant) and None not in given):
        if (
            lacking := {
                name.partition(".")[0] for name in placeholders(text) if name.split(".")[0].isidentifier()
            }
            - given
        ):
            yield f"is not given {lacking}"


@pytest.mark.parametrize(
    "source",
    [
        'def f(): return tr("{a} {b}", a=1)',
        'def f():\n say = saying(a=1)\n return say("{a} {b} {c}", c=2)',
        'def f():\n message = N_("{a} {b}")\n return tr(message, a=1)',
        'BOTH = N_("{a} {b}")\ndef f(): return tr(BOTH, a=1)',
    ],
)
def test_a_missing_value_is_found(source):
    [(call, function)] = calls_in(module := ast.parse(source))
    assert list(faults_of(call, function, module)) == ["is not given {'b'}"]


@pytest.mark.slow
def test_each_message_is_whole_has_its_values_and_is_translated_when_it_is_shown():
    assert [
        f"{file.relative_to(PACKAGE)}:{call.lineno} {fault}"
        for file in PACKAGE.rglob("*.py")
        for module in [ast.parse(file.read_text(encoding="utf-8"))]
        for call, function in calls_in(module)
        for fault in faults_of(call, function, module)
    ] == []


@pytest.mark.slow
def test_one_folder_makes_a_language(tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "fr").mkdir()
    (folder / "language.toml").write_text('[names]\nfr-FR = "Français"\n', encoding="utf-8")
    monkeypatch.setenv("MUPPETNB_LOCALES", str(tmp_path))
    assert main(["translate", "fr"]) == 0
    assert "missing: 'Lesson {number}: {title}'" in capsys.readouterr().out
    assert {file.name for file in folder.iterdir()} == {file.name for file in (LOCALES / "es").iterdir()}
    blank = 'msgid "Lesson {number}: {title}"\nmsgstr "'
    text = (file := folder / "messages.po").read_text(encoding="utf-8")
    file.write_text(text.replace(blank, blank + "Leçon {number} : {title}"), encoding="utf-8")
    with speaking("fr"):
        assert tr("Lesson {number}: {title}", number=1.5, title="A") == "Leçon 1,5 : A"
        assert tr("Undo") == "Undo"


@pytest.mark.slow
def test_english_loads_no_catalogue(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = (
        "import sys, muppetnb as m; m.lesson(2); m.practice(); m.play(m.FraggleRock()); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "muppetnb.language" in loaded
    assert "babel" not in loaded
