"""What every page has."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.storage.store import OWNER

if TYPE_CHECKING:
    from muppetnb.widgets.play.tools import FullTable


class Page:
    title: ClassVar[str]
    after_game = ""
    """The label of a button that offers this page once the game is won."""
    fills_side = False
    """Does it take the place of the turn's buttons?"""
    foot: tuple[ipywidgets.Widget, ...] = ()
    """What goes under the board, for want of room beside it."""

    def __init__(self, table: "FullTable") -> None:
        self.table = table
        self.game: Any = table.game
        self.box = self.build()

    @property
    def folder(self) -> Path | None:
        """Where files are saved and opened. None for a visitor to the app, who has no business there."""
        store = self.table.store
        if store.person != OWNER:
            return None
        return store.folder.path if store.folder else Path()

    def build(self) -> ipywidgets.Widget:
        raise NotImplementedError

    def opened(self) -> None:
        """Called each time the page is opened."""

    def refresh(self) -> None:
        """Called whenever the game or the table changes while the page is open."""

    def marks(self, marks: Marks) -> Marks:
        """The picture's marks, with whatever this page adds."""
        return marks
