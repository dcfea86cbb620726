"""Numbers for each space, as colours and labels to lay over a board."""

import math
from collections.abc import Mapping, Sequence

from muppetnb.engine.art.marks import Tints

Rgb = tuple[int, int, int]

NEAR_TO_FAR: Sequence[Rgb] = ((255, 247, 188), (254, 196, 79), (217, 95, 14), (122, 1, 119))
EVEN: Rgb = (245, 245, 245)
BOTH_BETTER: Rgb = (230, 97, 1)
GREEN_BETTER: Rgb = (33, 102, 172)
NEVER = "#444444"


def turns_tints(turns: Mapping[str, float]) -> tuple[Tints, str]:
    """The tints for the turns still needed from each space, and their key."""
    finite = [value for value in turns.values() if value < math.inf]
    low, high = min(finite, default=0), max(finite, default=0)
    tints = tuple(
        (space, _blend(NEAR_TO_FAR, (value - low) / (high - low or 1)), f"{value:.{int(value < 9.95)}f}")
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
        tints.append((space, _blend((EVEN, colour), strength), label if saved else "="))
    return tuple(
        tints
    ), "B: both dice are better. G: green alone is. The deeper the colour, the more it matters"


def _blend(stops: Sequence[Rgb], share: float) -> str:
    position = share * (len(stops) - 1)
    index = min(int(position), len(stops) - 2)
    mixed = (a + (b - a) * (position - index) for a, b in zip(stops[index], stops[index + 1], strict=True))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)
