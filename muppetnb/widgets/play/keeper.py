"""Saves the game on a board after every action, and brings it back after a restart."""

from pathlib import Path

from muppetnb.game import SaveError
from muppetnb.game.keeping import Kept, Shelf
from muppetnb.game.storage import notebook_folder
from muppetnb.strategy.bots import BOTS
from muppetnb.widgets.panel import in_gesture
from muppetnb.widgets.parts import Words
from muppetnb.widgets.play.table import Table

SECONDS_TO_SETTLE = 0.2  # so that the disk never delays the picture
USE_THE_CODE = "To keep this game, copy its code under Save."


class Keeper:
    """`note` tells the player whenever the game is not being kept."""

    def __init__(self, table: Table) -> None:
        self._table, self._game = table, table.game
        folder = notebook_folder()
        self.shelf = Shelf(folder, table.game.board.game) if folder else None
        self.note = Words(
            "" if folder else f"Nothing is saved by itself here. {USE_THE_CODE}", "quiet", "live"
        )
        self._file: Path | None = None
        self._opening = table.game.steps[0]
        self._owed = False
        table.follow(table.game, "state", self._game_changed)

    def unfinished(self) -> Kept | None:
        """The game last played in this notebook, if it is still in progress and is not this one."""
        files = self.shelf.files() if self.shelf else []
        try:
            kept = Shelf.take(files[0]) if files else None
        except SaveError as error:
            self.note.say(f"Your last game can't be resumed. {error}")
            return None
        return kept if kept and kept.game.in_progress and kept.game != self._game else None

    def take_over(self, kept: Kept) -> None:
        """Carry on in the kept game's own file, against the same bots."""
        self._file, self._opening = kept.file, kept.game.steps[0]
        self._table.seats.bots = {player: bot for player, bot in kept.bots.items() if bot in tuple(BOTS)}

    def save_now(self) -> None:
        if not self._owed or not self.shelf:
            return
        self._owed = False
        game = self._game
        if game.steps[0] is not self._opening:
            self._file, self._opening = None, game.steps[0]
        if not game.can_undo:
            return
        self._file = self._file or self.shelf.new_file()
        bots = {player: bot for player, bot in self._table.seats.bots.items() if isinstance(bot, str)}
        try:
            self.shelf.put(self._file, game, bots)
        except SaveError as error:
            self.note.say(f"{error} {USE_THE_CODE}")
        else:
            self.note.say("")

    def _game_changed(self) -> None:
        """Code saves at once: no timer fires while a cell runs, and the cell may crash the kernel."""
        self._owed = True
        if not (in_gesture() and self._table.later(SECONDS_TO_SETTLE, self.save_now)):
            self.save_now()
