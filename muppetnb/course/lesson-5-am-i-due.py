"""Lesson 5's figures: runs of jumps at the well."""

from typing import Any

import muppetnb as mnb
from muppetnb.charts import Chart

NAMES = ["three misses", "back 4", "back 5", "back 6"]
JUMP = mnb.well_jump()
WAIT = JUMP.until("pool")
HOME_ON = {f"jump-{n}": f"home on jump {n}" for n in (1, 2, 3, 4)} | {"later": "home later"}


def home_on(jumps: int) -> str:
    return HOME_ON.get(f"jump-{jumps}", HOME_ON["later"])


def first_success(events: Any) -> str | None:
    jumps = [event for event in events if event.outcome != "turn"]
    return home_on(len(jumps)) if jumps and jumps[-1].after.winner else None


def jump_again(game: mnb.FraggleRock) -> None:
    if game.phase != "jump":
        game.arrange({game.turn: game.board.well})
    game.jump()


def three_misses(jumps: tuple[str, ...]) -> bool:
    return "pool" not in jumps[:3]


TRIP = JUMP.repeat(4).map(lambda jumps: home_on([*jumps, "pool"].index("pool") + 1))
AFTER_THE_STREAK = (
    JUMP.repeat(4)
    .given(three_misses)
    .map(lambda jumps: "the fourth works" if jumps[3] == "pool" else "it misses too")
)

WORKS, NEXT_WORKS = JUMP.p("pool"), AFTER_THE_STREAK.p("the fourth works")
FAILS, STREAK, FOURTH, MEAN_WAIT = 1 - WORKS, WAIT.at_least(4), WAIT.p(4), float(WAIT.mean())
WITHIN_THREE, WITHIN_FOUR = WAIT.at_most(3), WAIT.at_most(4)
ONE_OF_THREE, ONE_ORDER, THREE_WORK = JUMP.count("pool", 3).p(1), WORKS * FAILS**2, WORKS**3
MISSES_ADDED, SUCCESSES_ADDED, LAST_ADDED, ALL_ADDED = 3 * FAILS, 3 * WORKS, STREAK + WORKS, 3 * FAILS + WORKS


def waits() -> Chart:
    return WAIT.plot()


def counts(fraggles: int) -> Chart:
    return JUMP.count("pool", fraggles).plot()
