"""Lesson 6's figures: a coin picks the dice, and the dice may send Mokey to the Trash Heap."""

from fractions import Fraction
from random import Random
from typing import Any

import muppetnb as mnb
from muppetnb.charts import Chart
from muppetnb.charts.classroom import grid
from muppetnb.language import shown_name, tr

NAMES = ["sent to the heap", "total"]
TURNS, FAIR = 240, Fraction(1, 2)
COINS = {both: Fraction(both) for both in ("1/2", "1/10", "1/4", "3/4", "9/10")}
DICE = {"both": "both dice", "green": "green die"}
PLACES = {"heap": "Trash Heap", "caves": "still in the caves"}
ENDINGS = {f"{dice}-{id}": f"{DICE[dice]}: {place}" for id, place in PLACES.items() for dice in DICE}


def in_the_caves(seed: int) -> mnb.FraggleRock:
    game = mnb.FraggleRock(["mokey"], seed=seed)
    game.arrange({"mokey": "d6"}, todo={"mokey": ["radish"]}, cave=4, garden=0)
    return game


def toss_and_roll(game: mnb.FraggleRock) -> None:
    game.roll(both=Random(game.seed).random() < FAIR)


def how_it_ended(events: Any) -> str | None:
    if not events:
        return None
    before, _, after = events[0]
    return ENDINGS[f"{before.stage}-{'heap' if after.at[0] == ROCK.heap else 'caves'}"]


GAME = in_the_caves(0)
ROCK, CAVEAT = GAME.board, " ".join(GAME.words.caveats(GAME.board))
GREEN_FACES, RED_FACES = (", ".join(map(str, d.faces)).replace("turn", "↻") for d in (ROCK.green, ROCK.red))
RISK = {name: mnb.odds(GAME)["trash heap"].experiment(dice).p(True) for dice, name in DICE.items()}


def turn_with(both: Fraction) -> mnb.Experiment[tuple[str, str]]:
    """(the dice, where she ends up), if the coin says both so often."""

    def roll(dice: str) -> mnb.Experiment[tuple[str, str]]:
        chances = {PLACES["heap"]: RISK[dice], PLACES["caves"]: 1 - RISK[dice]}
        return mnb.Spinner(chances, name="after the roll").map(lambda place: (dice, place))

    return mnb.Spinner({DICE["both"]: both, DICE["green"]: 1 - both}, name="coin").then(roll)


def sent_to_the_heap(ending: str) -> bool:
    return ending in (ENDINGS["both-heap"], ENDINGS["green-heap"])


MOKEY, WEMBLEY = turn_with(FAIR), turn_with(Fraction(1, 10))
TURN = MOKEY.map(": ".join)
AT_THE_HEAP = TURN.given(sent_to_the_heap)

GREEN, RED, AT_LEAST_ONE = ROCK.green.p("turn"), ROCK.red.p("turn"), ROCK.both.p(lambda roll: "turn" in roll)
NOT_GREEN, NOT_RED, ADDED = 1 - GREEN, 1 - RED, GREEN + RED
IF_BOTH, IF_GREEN = RISK.values()
BOTH_AND_HEAP, GREEN_AND_HEAP = TURN.p(ENDINGS["both-heap"]), TURN.p(ENDINGS["green-heap"])
HEAP, WAS_BOTH = BOTH_AND_HEAP + GREEN_AND_HEAP, AT_THE_HEAP.p(ENDINGS["both-heap"])
TRIPS, TRIPS_BY_BOTH, TRIPS_BY_GREEN = TURNS * HEAP, TURNS * BOTH_AND_HEAP, TURNS * GREEN_AND_HEAP
TRIPS_WITHOUT_COIN = TURNS * (IF_BOTH + IF_GREEN)
EVENS = IF_GREEN / (IF_GREEN + IF_BOTH)
NOT_EVENS, GREENS_FOR_EACH = 1 - EVENS, IF_BOTH / IF_GREEN


def table(both: Fraction = FAIR) -> Chart:
    turn = turn_with(both)
    counts = {dice: [TURNS * turn.p((dice, place)) for place in PLACES.values()] for dice in DICE.values()}
    counts["total"] = [first + second for first, second in zip(*counts.values(), strict=True)]
    rows = [[name, *map(str, row), str(sum(row))] for name, row in counts.items()]
    title = tr("{turns} typical turns, if the coin says both {share} of the time", turns=TURNS, share=both)
    return grid(title, [["", *PLACES.values(), "total"], *rows], (135, 32), shown_name(CAVEAT))
