"""Fraggle Rock. F1 to F13 are the rulings in docs/rules.md."""

from muppetnb.games.fraggle_rock.rules.board import RADISH, Card, RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import DICE, FRAGGLES, RockState

__all__ = ["DICE", "FRAGGLES", "RADISH", "TURN", "Card", "Face", "RockBoard", "RockMove", "RockState"]
