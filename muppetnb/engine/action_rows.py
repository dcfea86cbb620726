"""A game as one row for each action. The deal and the seed, which would give away cards, are in none."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from muppetnb.chance.rows import Row

if TYPE_CHECKING:
    from muppetnb.engine.game import Step


class ActionColumns(NamedTuple):
    """What one kind of game adds to the columns that all games have."""

    names: tuple[str, ...]
    fill: "Callable[[Step[Any]], Mapping[str, Any]]"
    """The cells that apply to a step. The rest stay empty."""


def action_rows(steps: "Sequence[Step[Any]]", columns: ActionColumns) -> list[Row]:
    rows: list[Row] = []
    turn = 0
    for number, (last, step) in enumerate(itertools.pairwise(steps), 1):
        event = step.transition
        if event and not (last.transition and last.state.phase in ("move", "jump")):
            turn += 1
        rows.append(
            {
                "action": number,
                "turn": turn if event else None,
                "player": event.before.turn if event else None,
                "kind": step.record[0],
                **dict.fromkeys(columns.names),
                **columns.fill(step),
                "winner": step.state.winner,
                "words": step.sentence,
            }
        )
    return rows
