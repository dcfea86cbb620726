"""Play across screens. A table is a journal in the class's store, which each device's page adds to."""

from muppetnb.classes.tables.class_table import ClassTable
from muppetnb.classes.tables.directory import Tables
from muppetnb.classes.tables.game_copy import GameCopy

__all__ = ["ClassTable", "GameCopy", "Tables"]
