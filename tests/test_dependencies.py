"""pyproject.toml declares all that the package imports. test_lowest_versions.py tries the bounds."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from tests.ways_in.environments import minimums
from tools.site import PROJECT

pytestmark = pytest.mark.slow


def imported():
    """The top-level name of every import in the package, wherever it stands."""
    for file in (PROJECT / "muppetnb").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared_with_a_minimum():
    declared, providers = set(map(canonicalize_name, minimums())), packages_distributions()
    libraries = set(imported()) - {"muppetnb", *sys.stdlib_module_names}
    assert {"numpy", "tornado"} <= libraries
    missing = [name for name in libraries if declared.isdisjoint(map(canonicalize_name, providers[name]))]
    assert missing == []
