"""What a game is played on, and its house rules."""

import json
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.language import tr
from muppetnb.storage.codes import check_format

FORMAT = 1
MAX_NAME = 80


class Board:
    """A checked board. It never changes, and two boards with the same content are equal."""

    game: ClassVar[str]
    """The game's id in board files and saves."""
    title: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()
    """What a board's file has to say, besides its format and its game."""
    stock: ClassVar[Path | Mapping[str, Any]] = {}
    """The usual board: its file, or a value for each of `keys`."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        fields.table(
            data, tr("top of the board"), required=("format", "game", *self.keys), optional=("name",)
        )
        check_format(data["format"], FORMAT, "format: " + tr("this board"), error=BoardError)
        self.name = _read_name(data.get("name", "")) or self.title
        self._json = json.dumps({"format": FORMAT, "game": self.game, "name": self.name, **self.read(data)})

    def read(self, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """Check `keys` and set the board's attributes from them. Returns them tidied, for saves."""
        return {key: data[key] for key in self.keys}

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

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self._json)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Board {self.name!r}>"


@lru_cache(maxsize=8)
def _unpickled(kind: type[Board], text: str) -> Board:
    """Remembered, so that a worker works a board's routes out once, and not for every job."""
    return kind(json.loads(text))


def _read_name(value: object) -> str:
    name = " ".join(fields.text(value, "name").split())
    if len(name) > MAX_NAME:
        raise BoardError(
            tr("name: it has {count} letters, and the limit is {limit}.", count=len(name), limit=MAX_NAME)
        )
    for letter in name:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise BoardError(tr("name: it holds {letter!a}, which can't be shown.", letter=letter))
    return name
