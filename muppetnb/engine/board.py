"""What the boards of both games have in common."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import Grid, Neighbours
from muppetnb.text import quoted

FORMAT = 1
MAX_NAME = 80


class Board:
    """A checked board. It never changes, and two boards with the same content are equal."""

    game: ClassVar[str]
    title: ClassVar[str]
    neighbours: Neighbours
    """Every space, with the spaces that touch it side to side."""

    def __init__(self, data: Mapping[str, Any], keys: tuple[str, ...]) -> None:
        fields.table(data, "top of the board", required=("format", "game", "map", *keys), optional=("name",))
        _check_format(data["format"])
        self.name = _read_name(data.get("name", "")) or self.title
        self.grid = Grid(fields.text(data["map"], "map"))

    def _seal(self, **content: object) -> None:
        common = {"format": FORMAT, "game": self.game, "name": self.name, "map": self.grid.text}
        self._json = json.dumps(common | content)

    def __setattr__(self, name: str, value: object) -> None:
        if "_json" in vars(self):
            raise AttributeError("A board can't be changed. Make another with with_rules() or load_board().")
        super().__setattr__(name, value)

    @property
    def data(self) -> dict[str, Any]:
        """A fresh copy of everything that the board's file says, tidied."""
        return dict(json.loads(self._json))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Any]]]:
        return type(self), (self.data,)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Board {self.name!r}: {len(self.neighbours)} spaces>"


def _read_name(value: object) -> str:
    name = " ".join(fields.text(value, "name").split())
    if len(name) > MAX_NAME:
        raise BoardError(f"name: it has {len(name)} letters, and the limit is {MAX_NAME}.")
    for letter in name:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise BoardError(f"name: it holds {letter!a}, which can't be shown.")
    return name


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        raise BoardError(f"format: this board is in a newer format ({version}). Update muppetnb to open it.")
    if type(version) is not int or version != FORMAT:
        raise BoardError(f"format: expected {FORMAT}, but found {quoted(version)}.")
