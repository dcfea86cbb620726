"""Saves the game on a board after every action, and brings it back after a restart."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from muppetnb.game import Game, SaveError, Step
from muppetnb.game.keeping import Kept, Shelf
from muppetnb.game.storage import notebook_folder
from muppetnb.widgets.panel import in_gesture
from muppetnb.widgets.parts import Words
from muppetnb.widgets.play.table import Table

SECONDS_TO_SETTLE = 0.2  # so that the disk never delays the picture
USE_THE_CODE = "To keep this game, copy its code under Save."


@dataclass
class _Slot:
    """Where the game that began with `opening` is kept."""

    opening: Step[Any]
    file: Path | None = None


_slots: WeakValueDictionary[int, _Slot] = WeakValueDictionary()  # all boards of a game write the same file


class Keeper:
    """`note` tells the player whenever the game is not being kept."""

    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        folder = notebook_folder()
        self.shelf = Shelf(folder, table.game.board.game) if folder else None
        self.note = Words(
            "" if folder else f"Nothing is saved by itself here. {USE_THE_CODE}", "quiet", "live"
        )
        self._slot = _slots.setdefault(id(table.game), _Slot(table.game.steps[0]))
        self._owed = False
        table.follow(table.game, "state", self._game_changed)

    def unfinished(self) -> Kept | None:
        """The game that a person last played in this notebook, if it is in progress and is not this one."""
        for file in self.shelf.files() if self.shelf else ():
            try:
                kept = Shelf.take(file)
            except SaveError as error:
                self.note.say(f"Your last game can't be resumed. {error}")
                return None
            if set(kept.game.players) - set(kept.bots):
                return kept if kept.game.in_progress and kept.game != self._game else None
        return None

    def hand_over(self, next_game: Game[Any], file: Path | None) -> None:
        """Finish with this game. The next goes on in its own file, if it has one."""
        self.save_now()
        self._slot.opening, self._slot.file = next_game.steps[0], file

    def save_now(self) -> None:
        if not self._owed or not self.shelf:
            return
        self._owed = False
        game, slot = self._game, self._slot
        if game.steps[0] is not slot.opening:
            slot.opening, slot.file = game.steps[0], None
        if not (game.can_undo or game.can_redo):
            return
        slot.file = slot.file or self.shelf.new_file()
        bots = {player: bot for player, bot in self._table.seats.bots.items() if isinstance(bot, str)}
        try:
            self.shelf.put(slot.file, game, bots)
        except SaveError as error:
            self.note.say(f"{error} {USE_THE_CODE}")
        else:
            self.note.say("")

    def _game_changed(self) -> None:
        """Code saves at once: no timer fires while a cell runs, and the cell may crash the kernel."""
        self._owed = True
        if not (in_gesture() and self._table.later(SECONDS_TO_SETTLE, self.save_now)):
            self.save_now()
