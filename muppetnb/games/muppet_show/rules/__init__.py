"""The Muppet Show Game. M1 to M12 are the rulings in docs/rules.md."""

from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST, COLOURS
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.script import KINDS, Instruction
from muppetnb.games.muppet_show.rules.state import ShowState

__all__ = ["CAST", "COLOURS", "KINDS", "Instruction", "ShowBoard", "ShowMove", "ShowState"]
