"""Fraggle Rock's columns in `game.rows()`: only what everybody at the table sees."""

from muppetnb.chance.rows import Row
from muppetnb.game.action_rows import ActionColumns
from muppetnb.game.game import Step
from muppetnb.rules import RockMove, RockState
from muppetnb.rules.fraggle_rock.board import RADISH
from muppetnb.rules.fraggle_rock.dice import faces_of, worth
from muppetnb.rules.fraggle_rock.moves import in_order


def _cells(step: Step[RockState]) -> Row:
    cells: Row = {"cave": step.state.cave, "garden": step.state.garden}
    if not step.event:
        return cells
    before, outcome, after = step.event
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
