"""What the layout promises, beyond the imports that import-linter checks."""

import ast
import importlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

from muppetnb.lessons.registry import registered_kinds

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "muppetnb"
ABOUT_PARTICULAR_GAMES = ("games", "course", "__init__.py")
GAME_IDS = re.compile(r"muppet[-_]show|fraggle[-_]rock")


def parsed(file):
    return ast.parse(file.read_text(encoding="utf-8"))


def classes_in(file):
    return [node.name for node in parsed(file).body if isinstance(node, ast.ClassDef)]


def aliases_in(file):
    """Names for types, such as `Layer = tuple[Shape, ...]`. Type variables are left out."""
    assigned = [node.targets[0] for node in parsed(file).body if isinstance(node, ast.Assign)]
    return [name for name in map(ast.unparse, assigned) if re.fullmatch(r"([A-Z][a-z]+)+", name)]


def words_in_code(file):
    """Its names, imports and strings. A docstring may give a game as an example."""
    nodes = list(ast.walk(parsed(file)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if node not in docstrings:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def test_shared_code_names_no_games_class_or_id():
    of_the_games = {name for file in (PACKAGE / "games").rglob("*.py") for name in classes_in(file)}
    assert {"MuppetShow", "FraggleRock", "ShowState", "RockBoard"} <= of_the_games
    named = {
        (str(file.relative_to(PACKAGE)), word)
        for file in PACKAGE.rglob("*.py")
        if file.relative_to(PACKAGE).parts[0] not in ABOUT_PARTICULAR_GAMES
        for word in words_in_code(file)
        if word in of_the_games or GAME_IDS.search(word)
    }
    assert sorted(named) == []


def test_no_code_outside_the_kinds_of_step_names_one():
    """Practice makes its questions of these kinds, which is not asking which kind a step is."""
    classes = {base for kind in registered_kinds().values() for base in kind.__mro__}
    of_the_kinds = {each.__name__ for each in classes if each.__module__.startswith("muppetnb.lessons.kinds")}
    assert {"Check", "MultipleChoice", "BuiltQuestion"} <= of_the_kinds
    named = {
        (file.relative_to(PACKAGE).as_posix(), name)
        for file in PACKAGE.rglob("*.py")
        if PACKAGE / "lessons/kinds" not in file.parents
        for node in ast.walk(parsed(file))
        for name in (getattr(node, part, None) for part in ("id", "attr", "name"))
        if name in of_the_kinds
    }
    assert {file for file, _ in named if not file.startswith("course/practice/")} == {"exercises/variants.py"}


def test_no_name_of_a_class_or_type_is_defined_twice():
    homes = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        for name in classes_in(file) + aliases_in(file):
            homes[name].append(str(file.relative_to(PACKAGE)))
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/*.py")), ids=lambda file: file.name)
def test_an_example_uses_public_names_only(file):
    nodes = list(ast.walk(parsed(file)))
    ours = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("muppetnb")]
    assert {node.module for node in ours} == {"muppetnb", "muppetnb.engine", "muppetnb.strategy"}
    for node in ours:
        assert {alias.name for alias in node.names} <= set(importlib.import_module(node.module).__all__)
    assert not [n for n in nodes if isinstance(n, ast.Import) and "muppetnb" in ast.unparse(n)]
    assert not [word for word in words_in_code(file) if re.fullmatch(r"_[a-z_]+", word)]
