"""Widgets for running experiments and trying house rules."""

from typing import Any

from muppetnb.chance import Experiment
from muppetnb.chance.events import NO_EVENT, Event
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.widgets.station import JumpStation
from muppetnb.games.fraggle_rock.widgets.workshop import Workshop
from muppetnb.widgets.lab.explorer import Explorer

__all__ = ["Explorer", "JumpStation", "Workshop", "explore", "jump_station", "workshop"]


def explore(
    experiment: Experiment[Any], event: Event = NO_EVENT, *, seed: int | None = None, offer_exact: bool = True
) -> Explorer:
    """Buttons that run an experiment, with its counts and its running frequency.

    event: what to keep an eye on. Without it, the pupil picks an outcome from a list.
    offer_exact: False leaves out the button that shows the exact answer.
    """
    if not isinstance(experiment, Experiment):
        raise TypeError(
            "explore needs an experiment, as in mnb.explore(mnb.well_jump()). Mind the inner brackets."
        )
    return Explorer(experiment, event, seed, offer_exact).on_its_own()


def jump_station(
    board: RockBoard | None = None,
    event: Event = "pool",
    *,
    seed: int | None = None,
    offer_exact: bool = True,
) -> JumpStation:
    """Like `explore`, for the well jump, with a Fraggle jumping on the board."""
    return JumpStation(board_or_stock(board, RockBoard), event, seed, offer_exact)


def workshop(board: RockBoard | None = None, *, seed: int | None = None, revealed: bool = True) -> Workshop:
    """Change the dice and the numbers that make the jump, see the odds change, and play by those rules.

    revealed: False hides the tree and the odds until the pupil asks for them.
    """
    return Workshop(board_or_stock(board, RockBoard), seed, revealed)
