"""A game as one row for each action. The deal and the seed, which would give away cards, are in none."""

import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from muppetnb.chance.rows import Row
from muppetnb.engine.history import Step
from muppetnb.engine.words import GameWords


class ActionColumns(NamedTuple):
    """What one kind of game adds to the columns that all games have."""

    names: tuple[str, ...]
    fill: Callable[[Step[Any]], Mapping[str, Any]]
    """The cells that apply to a step. The rest stay empty."""


OUTCOME_COLUMN = ActionColumns(("outcome",), lambda step: {"outcome": _cell(step.record[-1])})


def _cell(stored: object) -> object:
    return json.dumps(stored) if isinstance(stored, list | dict) else stored


def action_rows(steps: Sequence[Step[Any]], columns: ActionColumns, words: GameWords[Any]) -> list[Row]:
    rows: list[Row] = []
    turn = 0
    for number, (last, step) in enumerate(itertools.pairwise(steps), 1):
        transition = step.transition
        if transition and (not last.transition or words.begins_turn(last.transition.before, last.state)):
            turn += 1
        rows.append(
            {
                "action": number,
                "turn": turn if transition else None,
                "player": transition.before.turn if transition else None,
                "kind": step.record[0],
                **dict.fromkeys(columns.names),
                **columns.fill(step),
                "winner": step.state.winner,
                "words": step.sentence,
            }
        )
    return rows
