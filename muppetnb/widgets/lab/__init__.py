"""The widget for running experiments."""

from typing import Any

from muppetnb.chance import Experiment
from muppetnb.chance.events import NO_EVENT, Event
from muppetnb.widgets.lab.explorer import Explorer

__all__ = ["Explorer", "explore"]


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
