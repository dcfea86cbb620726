"""Lesson 4's figures: the two dice, and a finish in which the average misleads."""

from typing import Any

import muppetnb as mnb
from muppetnb.charts import Chart
from muppetnb.charts.classroom import amounts, grid
from muppetnb.language import tr, trc

GAME = mnb.FraggleRock()
ROCK, CAVEAT = GAME.board, " ".join(GAME.words.caveats(GAME.board))
DICE = {"green": "green die", "both": "both dice"}
PLACES = {"home": "home", "heap": "Trash Heap", "out": "not home yet"}
ENDINGS = {f"{dice}-{id}": f"{DICE[dice]}: {place}" for dice in DICE for id, place in PLACES.items()}
GREEN_FACES, RED_FACES = (", ".join(map(str, d.faces)).replace("turn", "↻") for d in (ROCK.green, ROCK.red))


def points(*faces: Any) -> int:
    return sum(face for face in faces if face != "turn")


def symbol_or_not(faces: str, name: str) -> mnb.Die[str]:
    return mnb.Die([face if face == "↻" else "number" for face in faces.split(", ")], name=name)


WITH_A_SYMBOL = [roll for roll in ROCK.both.exact() if "turn" in roll]
ROLL = ROCK.both.map(lambda roll: "a turn symbol" if "turn" in roll else "no turn symbol")
SYMBOLS = mnb.together(symbol_or_not(GREEN_FACES, "green die"), symbol_or_not(RED_FACES, "red die"))
GREEN, RED, TWO = ROCK.green.p("turn"), ROCK.red.p("turn"), ROCK.both.p(("turn", "turn"))
AT_LEAST_ONE, NONE = ROLL.p("a turn symbol"), ROLL.p("no turn symbol")
TWO_BOXES, ADDED, JUST_ONE = 36 * TWO, GREEN + RED, AT_LEAST_ONE - TWO

GREEN_MEAN, RED_MEAN = (die.map(points).mean() for die in (ROCK.green, ROCK.red))
GREEN_NUMBERS, RED_NUMBERS = (die.again_on("turn").mean() for die in (ROCK.green, ROCK.red))
BOTH_MEAN = ROCK.both.map(lambda roll: points(*roll)).mean()
GREEN_POINTS, TWO_GREENS, WITH_RED_NUMBERS = 6 * GREEN_MEAN, 2 * GREEN_MEAN, GREEN_MEAN + RED_NUMBERS


def close_finish(seed: int) -> mnb.FraggleRock:
    game = mnb.FraggleRock(["gobo"], seed=seed)
    game.arrange({"gobo": "c6"}, todo={"gobo": []}, cave=4, garden=0)
    return game


def last_turn(events: Any) -> str | None:
    if not events or (state := events[-1].after).phase == "move":
        return None
    place = "home" if state.winner else "heap" if state.at[0] == ROCK.heap else "out"
    return ENDINGS[f"{events[0].before.stage}-{place}"]


HOME_BY_GREEN, HOME_BY_BOTH = (mnb.odds(close_finish(0))["can win"].experiment(d).p(True) for d in DICE)


def all_rolls() -> Chart:
    rows = [["", *(trc("a die", "red {face}", face=red) for red in RED_FACES.split(", "))]]
    for green, name in zip(ROCK.green.faces, GREEN_FACES.split(", "), strict=True):
        rolls = [(green, red) for red in ROCK.red.faces]
        boxes = (f"{points(*roll)} {'↻' * roll.count('turn')}".strip() for roll in rolls)
        rows.append([trc("a die", "green {face}", face=name), *boxes])
    note = tr("Each box shows the points, and a ↻ for each turn symbol.")
    return grid(tr("Every way both dice can land"), rows, (84, 30), note)


def turns_needed() -> Chart:
    hand, finish = (3, 9, "radish"), mnb.best_play(close_finish(0).state).options
    turns = {
        tr("Whole game, always green die"): mnb.solve(hand, dice="green").average_turns(),
        tr("Whole game, always both dice"): mnb.solve(hand, dice="both").average_turns(),
        tr("Whole game, choosing each turn"): mnb.solve(hand).average_turns(),
        tr("This finish, green die now"): finish["green"],
        tr("This finish, both dice now"): finish["both"],
    }
    return amounts(tr("One Fraggle alone, with targets 3 and 9"), tr("Average turns to get home"), turns)
