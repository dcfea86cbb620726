"""The repository's files that are installed with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def shipped(path: str) -> Path:
    """A wheel has them inside the package, and a checkout beside it."""
    return _PACKAGE / path if (_PACKAGE / path).exists() else _PACKAGE.parent / path
