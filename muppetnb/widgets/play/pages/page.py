"""What every page has."""

from typing import TYPE_CHECKING

import ipywidgets

from muppetnb.art.boards import Marks

if TYPE_CHECKING:
    from muppetnb.widgets.play.tools import FullTable


class Page:
    fills_side = False
    """Does it take the place of the turn's buttons?"""
    foot: tuple[ipywidgets.Widget, ...] = ()
    """What goes under the board, for want of room beside it."""

    def __init__(self, table: "FullTable") -> None:
        self.table, self.game = table, table.game
        self.box = self.build()

    def build(self) -> ipywidgets.Widget:
        raise NotImplementedError

    def opened(self) -> None:
        """Called each time the page is opened."""

    def refresh(self) -> None:
        """Called whenever the game or the table changes while the page is open."""

    def marks(self, marks: Marks) -> Marks:
        """The picture's marks, with whatever this page adds."""
        return marks
