"""The clapboard as an experiment. It is read off the board, so a house rule changes it."""

from muppetnb.chance import Experiment
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.muppet_show.rules.board import ShowBoard


def script(board: ShowBoard | None = None) -> Experiment[str]:
    """Spin the Act and the Scene, and read the instruction, such as "own 3"."""
    stage = board_or_stock(board, ShowBoard)
    return stage.clapboard.map(lambda spin: stage.script[spin].code)
