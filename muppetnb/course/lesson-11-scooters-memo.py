"""Lesson 11's answers, from the boxes of The Muppet Show's Script."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import muppetnb as mnb

_stage = mnb.MuppetShow().board
SPIN = mnb.script()
BOXES = len(_stage.script)


def moves_a_set(line: str) -> bool:
    return line.startswith(("set", "either"))


def moves_my_muppet(line: str) -> bool:
    return line.startswith(("own", "diagonal", "either"))


def is_one_step(line: str) -> bool:
    return line.endswith(" 1")


def _region(line: str) -> str:
    if moves_a_set(line):
        return "Set or my Muppet" if moves_my_muppet(line) else "only a Set"
    return "only my Muppet" if moves_my_muppet(line) else "a rival's Muppet"


def _boxes(event: Callable[[str], bool]) -> int:
    return int(SPIN.p(event) * BOXES)


def start(seed: int) -> mnb.MuppetShow:
    return mnb.MuppetShow(first="red", seed=seed)


def region_spun(events: Sequence[Any]) -> str | None:
    spins = (event.outcome for event in events if event.before.phase == "spin")
    return next((_region(_stage.script[spin].code) for spin in spins), None)


REGION = SPIN.map(_region)
SET, MINE, ONE_STEP = map(_boxes, (moves_a_set, moves_my_muppet, is_one_step))
BOTH = _boxes(lambda line: moves_a_set(line) and moves_my_muppet(line))
EITHER = _boxes(lambda line: moves_a_set(line) or moves_my_muppet(line))
SET_ONLY, MINE_ONLY, RIVAL, ADDED = SET - BOTH, MINE - BOTH, BOXES - EITHER, SET + MINE
ADDED_PERCENT = 100 * ADDED // BOXES

P_SET, P_MINE, P_BOTH, P_EITHER, P_RIVAL = (Fraction(n, BOXES) for n in (SET, MINE, BOTH, EITHER, RIVAL))
P_JUST_ONE, P_NOT_BOTH, P_NOT_SET, P_MULTIPLIED = P_EITHER - P_BOTH, 1 - P_BOTH, 1 - P_SET, P_SET * P_MINE
SET_OR_RIVAL = SET + RIVAL

SET_AND_ONE = _boxes(lambda line: moves_a_set(line) and is_one_step(line))
P_SET_OR_ONE = SPIN.p(lambda line: moves_a_set(line) or is_one_step(line))
P_SET_PLUS_ONE = Fraction(SET + ONE_STEP, BOXES)
P_SET_OR_ONE_NOT_BOTH = P_SET_OR_ONE - Fraction(SET_AND_ONE, BOXES)

MINE_GIVEN_SET = SPIN.p(moves_my_muppet, given=moves_a_set)
SET_GIVEN_MINE = SPIN.p(moves_a_set, given=moves_my_muppet)
