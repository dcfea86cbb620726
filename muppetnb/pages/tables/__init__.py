"""Play across screens: a pupil's room, and what the teacher and the projector show of it."""

from muppetnb.pages.tables.figures_panel import FiguresPanel
from muppetnb.pages.tables.room import TableRoom, WatchedTable

__all__ = ["FiguresPanel", "TableRoom", "WatchedTable"]
