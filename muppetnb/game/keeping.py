"""Games kept beside a notebook, so that a restart or a crash loses nothing."""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from muppetnb.game.errors import SaveError
from muppetnb.game.game import Game
from muppetnb.game.loading import MAX_SAVE_BYTES, AnyGame, from_text
from muppetnb.game.storage import keep
from muppetnb.rules.files import read_text

GAMES_KEPT = 20


class Kept(NamedTuple):
    file: Path
    game: AnyGame
    bots: dict[str, Any]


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
        """A kept game is an ordinary save, with a note of who the bots were."""
        is_new = file not in self.files()
        keep(file, json.dumps(game.to_data() | {"bots": dict(bots)}))
        for oldest in self.files()[GAMES_KEPT:] if is_new else ():
            with suppress(OSError):
                oldest.unlink()

    @staticmethod
    def take(file: Path) -> Kept:
        text = read_text(file, MAX_SAVE_BYTES, SaveError)
        game = from_text(text, file.name)
        bots = json.loads(text).get("bots") if text.startswith("{") else None
        return Kept(file, game, bots if isinstance(bots, dict) else {})
