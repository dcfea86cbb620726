"""Fraggle Rock's columns in `game.rows()`: only what everybody at the table sees."""

from muppetnb.chance.rows import Row
from muppetnb.engine.action_rows import ActionColumns
from muppetnb.engine.history import Step
from muppetnb.games.fraggle_rock.rules.board import RADISH
from muppetnb.games.fraggle_rock.rules.dice import faces_of, worth
from muppetnb.games.fraggle_rock.rules.moves import RockMove, in_order
from muppetnb.games.fraggle_rock.rules.state import RockState


def _cells(step: Step[RockState]) -> Row:
    cells: Row = {"cave": step.state.cave, "garden": step.state.garden}
    if not step.transition:
        return cells
    before, outcome, after = step.transition
    seat, player = before.seat, before.turn
    collected = before.hands[seat] - after.hands[seat]
    cells |= {
        "start": before.at[seat],
        "end": after.at[seat],
        "collected": " and ".join(RADISH if c == RADISH else f"target {c}" for c in in_order(collected))
        or None,
        "targets_left": after.targets_left(player),
        "has_radish": after.has_radish(player),
    }
    if isinstance(outcome, RockMove):
        return cells
    faces = faces_of(outcome)
    cells |= dict(zip(("green", "red"), faces, strict=False))
    return cells | {"dice": len(faces), **worth(outcome)._asdict()}


_DICE = ("dice", "green", "red", "symbols", "points")
_AFTERWARDS = ("end", "collected", "targets_left", "has_radish", "cave", "garden")
COLUMNS = ActionColumns((*_DICE, "start", *_AFTERWARDS), _cells)
