"""Play across screens. A table is a journal in the class's store, which each device's kernel adds to."""

from muppetnb.classroom.live.tables.class_table import ClassTable
from muppetnb.classroom.live.tables.game_copy import GameCopy
from muppetnb.classroom.live.tables.hall import Tables

__all__ = ["ClassTable", "GameCopy", "Tables"]
