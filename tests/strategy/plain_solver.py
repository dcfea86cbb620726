"""The plain way to solve Fraggle Rock: list every walk with the real rules, then iterate the values.

It shares no code with the solver, and is both its cross-check and the baseline for its speed.
"""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np

from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.fraggle_rock.rules.state import RockState


def plain_solve(board, todo, dice=("green", "both"), well=True, tolerance=1e-10):
    """{(space, cave, garden, hand): turns still needed}, for the hand and every smaller one."""
    turns = {}
    for size in range(len(todo) + 1):
        for hand in map(frozenset, combinations(todo, size)):
            turns |= _solve_hand(board, hand, turns, dice, well, tolerance)
    return {place: needed + (place[0] == board.well) for place, needed in turns.items()}


def list_choices(board, hand, dice, well):
    """{place: [(turns, [(chance, the places where the roll can end)]) for each choice of dice]}"""
    rolls = {name: _different_rolls(board, name) for name in dice}
    jumps = Counter(face for face in board.green.faces if face != TURN)
    listed = {}

    def ends(state, name, roll):
        """Many rolls lead to the same walk, which is listed once."""
        symbols, points = board.worths[name][roll]
        walk = state.at, state.turntables_after(symbols), points
        if walk not in listed:
            listed[walk] = _ends(state.after(name).after(roll), well)
        return listed[walk]

    choices = {}
    for space, cave, garden in product(board.neighbours, range(len(board.cave)), range(len(board.garden))):
        state = RockState(board, ("gobo",), (space,), (hand,), (frozenset(),), cave, garden, 0)
        if space == board.well:
            jumping = state._replace(stage="jump", options=())
            landings = [(n / jumps.total(), [_place(jumping.after(face))]) for face, n in jumps.items()]
            choices[_place(state)] = [(0, landings)]
        elif hand or space != board.pool:
            choices[_place(state)] = [
                (1, [(chance, ends(state, name, roll)) for roll, chance in rolls[name]]) for name in dice
            ]
    return choices


def _different_rolls(board, dice):
    """One roll for each number of symbols and points, with the chance of all that are like it."""
    example, chances = {}, Counter()
    for roll, chance in (board.both if dice == "both" else board.green).exact().items():
        chances[example.setdefault(board.worths[dice][roll], roll)] += float(chance)
    return list(chances.items())


def _place(state):
    return state.at[0], state.cave, state.garden, state.hands[0]


def _ends(state, well):
    if state.phase != "move":
        return [_place(state)]
    moves = [move for move in state.options if well or move.to != state.board.well] or state.options
    return [(move.to, state.cave, state.garden, state.hands[0] - move.collects) for move in moves]


def _solve_hand(board, hand, smaller, dice, well, tolerance):
    choices = list_choices(board, hand, dice, well)
    settings = product(range(len(board.cave)), range(len(board.garden)))
    won = {} if hand else {(board.pool, *setting, hand): 0.0 for setting in settings}
    known = smaller | won
    safe = _safe_places(choices, {place for place, needed in known.items() if needed < math.inf})
    known |= {place: math.inf for place in choices if place not in safe}
    solved = _iterate({place: choices[place] for place in safe}, known, tolerance) if safe else {}
    return won | {place: solved.get(place, math.inf) for place in choices}


def _safe_places(choices, goals):
    """The places from which some way of playing is sure to reach a goal."""
    safe = set(choices)
    while True:
        allowed, reached = safe | goals, set(goals)
        while found := [
            place
            for place in safe - reached
            if any(
                any(not reached.isdisjoint(ends) for _, ends in rolls)
                and all(not allowed.isdisjoint(ends) for _, ends in rolls)
                for _, rolls in choices[place]
            )
        ]:
            reached.update(found)
        if reached >= safe:
            return safe
        safe &= reached


def _iterate(choices, known, tolerance):
    """Value iteration over the lists, flattened so that NumPy can do the sums."""
    number = {place: n for n, place in enumerate([*choices, *known])}
    ends, chances, costs, first_end, first_roll, first_choice = [], [], [], [], [], []
    for options in choices.values():
        first_choice.append(len(costs))
        for cost, rolls in options:
            costs.append(cost)
            first_roll.append(len(chances))
            for chance, places in rolls:
                chances.append(chance)
                first_end.append(len(ends))
                ends += [number[place] for place in places]
    ends, chances, costs, first_end, first_roll, first_choice = map(
        np.array, (ends, chances, costs, first_end, first_roll, first_choice)
    )
    values = np.array([0.0] * len(choices) + list(known.values()))
    while True:
        best_moves = np.minimum.reduceat(values[ends], first_end)
        better = np.minimum.reduceat(costs + np.add.reduceat(chances * best_moves, first_roll), first_choice)
        change = np.abs(better - values[: len(choices)]).max()
        values[: len(choices)] = better
        if change < tolerance:
            return dict(zip(choices, better.tolist(), strict=True))
