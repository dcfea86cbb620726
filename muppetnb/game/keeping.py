"""Games kept beside a notebook, so that a restart or a crash loses nothing."""

import copy
import json
import os
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from muppetnb.errors import SaveError
from muppetnb.game.game import Game
from muppetnb.game.loading import MAX_SAVE_BYTES, AnyGame, from_text
from muppetnb.game.storage import keep
from muppetnb.storage.files import read_text
from muppetnb.text import counted, listed

GAMES_KEPT = 20


class Kept(NamedTuple):
    file: Path
    game: AnyGame
    bots: dict[str, Any]

    @property
    def summary(self) -> str:
        """Enough to tell it from the other kept games."""
        game = self.game
        progress = f"{game.winner.title()} won" if game.winner else counted(len(game.steps) - 1, "action")
        return f"{listed(map(str.title, game.players))}, {progress}"


class Shelf:
    """Each game of one kind gets a file of its own, so starting another never overwrites the last."""

    def __init__(self, folder: Path, kind: str) -> None:
        self._folder, self._kind = folder, kind

    def files(self) -> list[Path]:
        """The most recently played first."""
        with suppress(OSError):
            files = self._folder.glob(f"{self._kind}-*.json")
            return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)
        return []

    def new_file(self) -> Path:
        return self._folder / f"{self._kind}-{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(3)}.json"

    def put(self, file: Path, game: Game[Any], bots: Mapping[str, str]) -> None:
        """A kept game is an ordinary save, with a note of the bots, and of how many actions are undone."""
        whole, undone = copy.deepcopy(game), 0
        while whole.can_redo:  # somebody who looks back with Undo has not given up the later moves
            whole.redo()
            undone += 1
        is_new = not os.path.exists(file)
        keep(file, json.dumps(whole.to_data() | {"bots": dict(bots), "undone": undone}))
        for oldest in self.files()[GAMES_KEPT:] if is_new else ():
            with suppress(OSError):
                oldest.unlink()

    @staticmethod
    def take(file: Path) -> Kept:
        text = read_text(file, MAX_SAVE_BYTES, SaveError)
        game = from_text(text, file.name)
        match json.loads(text) if text.startswith("{") else None:
            case {"bots": dict(bots), "undone": int(undone)}:
                for _ in range(min(undone, len(game.steps) - 1)):
                    game.undo()
                return Kept(file, game, bots)
        return Kept(file, game, {})
