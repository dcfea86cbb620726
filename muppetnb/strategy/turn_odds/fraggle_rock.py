"""The odds of a turn in Fraggle Rock."""

from fractions import Fraction
from functools import cache

from muppetnb.chance import Experiment
from muppetnb.rules import RockState
from muppetnb.rules.fraggle_rock.dice import TURN, Roll, faces_of, worth
from muppetnb.rules.fraggle_rock.state import DICE
from muppetnb.rules.grid import distances
from muppetnb.strategy.position import cards_are_hidden
from muppetnb.strategy.turn_odds.lines import ALREADY, Case, Line, Trials, count
from muppetnb.strategy.turn_odds.table import Odds


def rock_odds(state: RockState) -> Odds:
    name, columns = state.turn.title(), (state.stage,) if state.stage in DICE else DICE
    if state.phase == "roll":
        trials = {dice: _rolls(state if state.chance else state.after(dice)) for dice in columns}
        odds = Odds(f"{name}'s coming turn", columns, (*_by_dice(state, trials), *_by_moving(state, trials)))
    elif state.phase == "move":
        lines = _by_moving(state, {"now": [(ALREADY, state)]}) if state.options else ()
        odds = Odds(f"The rest of {name}'s turn", ("now",), lines)
    else:
        odds = Odds(f"{name}'s jump", ("jump",), _by_jumping(state))
    return odds.public if cards_are_hidden(state) else odds


def _rolls(state: RockState) -> list[tuple[Case, RockState]]:
    """Every roll that can decide what happens, with the state after it."""
    board = state.board
    dice: Experiment[Roll] = board.both if state.stage == "both" else board.green
    if state.stage == "jump" and TURN in board.green.faces:
        dice = board.green.again_on(TURN)
    return [
        (Case(roll, chance, " + ".join(map(str, faces_of(roll)))), state.after(roll))
        for roll, chance in dice.exact().items()
    ]


def _by_dice(state: RockState, trials: Trials[RockState]) -> tuple[Line, ...]:
    def to_heap(roll: Roll, _: RockState) -> bool:
        return state.turntables_after(worth(roll).symbols)[2]

    return (
        count("turn symbol", "A turn symbol", trials, lambda roll, _: TURN in faces_of(roll)),
        count("trash heap", "Sent to the Trash Heap", trials, to_heap),
        count("no move", "No move", trials, lambda roll, to: to.phase != "move" and not to_heap(roll, to)),
    )


def _by_moving(state: RockState, trials: Trials[RockState]) -> tuple[Line, ...]:
    well, secret = state.board.well, state.targets_left(state.turn) > 0

    def can_collect(_: Roll, rolled: RockState) -> bool:
        return rolled.phase == "move" and any(move.collects for move in rolled.options)

    def can_reach_well(_: Roll, rolled: RockState) -> bool:
        return rolled.phase == "move" and any(move.to == well for move in rolled.options)

    @cache
    def best_chance(after: RockState) -> Fraction:
        """Of winning before this turn ends."""
        if after.phase == "move":
            return max(best_chance(after.after(move)) for move in after.options)
        if after.phase == "jump":
            return sum((case.chance for case, landed in _rolls(after) if landed.winner), Fraction(0))
        return Fraction(after.phase == "over")

    return (
        count("collect", "Can collect something", trials, can_collect, private=secret),
        count(
            "well", "Can reach the well", trials, can_reach_well, private=secret and _pool_near_well(state)
        ),
        count("can win", "Can go for the win", trials, lambda _, to: best_chance(to) > 0, private=secret),
        count("win", "Goes for it and wins", trials, lambda _, to: best_chance(to), private=secret),
    )


def _pool_near_well(state: RockState) -> bool:
    """Then the well's odds can betray a card: whoever collects their last one can't walk through the pool."""
    board = state.board
    furthest = max(roll.points for roll in board.worths["both"].values())
    return distances(board.pool, board.neighbours.__getitem__)[board.well] < furthest


def _by_jumping(state: RockState) -> tuple[Line, ...]:
    trials = {"jump": _rolls(state)}
    succeeds, hand, secret = state.board.succeeds, state.hands[state.seat], state.targets_left(state.turn) > 0
    return (
        count("slide", "The jump works", trials, lambda face, _: face in succeeds),
        count("back", "Back along the arrow", trials, lambda face, _: face not in succeeds),
        count(
            "collect",
            "Collects something",
            trials,
            lambda _, to: to.hands[state.seat] != hand,
            private=secret,
        ),
        count("win", "Wins", trials, lambda _, to: to.phase == "over", private=secret),
    )
