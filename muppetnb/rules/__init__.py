"""The rules of both games: pure, immutable, and free of random numbers."""

from muppetnb.rules.board import Board
from muppetnb.rules.board_file import board_or_stock, load_board
from muppetnb.rules.errors import AmbiguousMove, BoardError, IllegalMove
from muppetnb.rules.fraggle_rock.board import RockBoard
from muppetnb.rules.fraggle_rock.moves import RockMove
from muppetnb.rules.fraggle_rock.state import RockState
from muppetnb.rules.muppet_show.board import ShowBoard
from muppetnb.rules.muppet_show.moves import ShowMove
from muppetnb.rules.muppet_show.state import ShowState
from muppetnb.rules.state import Event, State

__all__ = [
    "AmbiguousMove",
    "Board",
    "BoardError",
    "Event",
    "IllegalMove",
    "RockBoard",
    "RockMove",
    "RockState",
    "ShowBoard",
    "ShowMove",
    "ShowState",
    "State",
    "board_or_stock",
    "load_board",
]
