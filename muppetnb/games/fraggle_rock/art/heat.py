"""Numbers for each space, as colours and labels to lay over a board."""

import math
from collections.abc import Mapping

from muppetnb.engine.art.marks import Tints
from muppetnb.engine.art.palette import mix

NEAR_TO_FAR = ("#fff7bc", "#fec44f", "#d95f0e", "#7a0177")
EVEN, BOTH_BETTER, GREEN_BETTER = "#f5f5f5", "#e66101", "#2166ac"
NEVER = "#444444"


def turns_tints(turns: Mapping[str, float]) -> tuple[Tints, str]:
    """The tints for the turns still needed from each space, and their key."""
    finite = [value for value in turns.values() if value < math.inf]
    low, high = min(finite, default=0), max(finite, default=0)
    tints = tuple(
        (space, _shade((value - low) / (high - low or 1)), f"{value:.{int(value < 9.95)}f}")
        if value < math.inf
        else (space, NEVER, "∞")
        for space, value in turns.items()
    )
    return tints, "Turns still needed from each space, on average: the paler, the fewer"


def dice_tints(both_saves: Mapping[str, float]) -> tuple[Tints, str]:
    """The tints for which dice are better on each space, and their key."""
    tints = []
    for space, saved in both_saves.items():
        colour, label = (BOTH_BETTER, "B") if saved > 0 else (GREEN_BETTER, "G")
        strength = 0.35 + 0.65 * min(1, abs(saved)) if saved else 0
        tints.append((space, mix(EVEN, colour, strength), label if saved else "="))
    key = "B: both dice are better. G: green alone is. The deeper the colour, the more it matters"
    return tuple(tints), key


def _shade(share: float) -> str:
    position = share * (len(NEAR_TO_FAR) - 1)
    index = min(int(position), len(NEAR_TO_FAR) - 2)
    return mix(NEAR_TO_FAR[index], NEAR_TO_FAR[index + 1], position - index)
