"""The Muppet Show's columns in `game.rows()`."""

from muppetnb.chance.rows import Row
from muppetnb.engine.action_rows import ActionColumns
from muppetnb.engine.history import Step
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.state import ShowState


def _cells(step: Step[ShowState]) -> Row:
    if not step.transition:
        return {}
    before, outcome, after = step.transition
    cells: Row = {"pieces_home": after.pieces_home(before.turn)}
    if isinstance(outcome, ShowMove):
        return cells | {"piece": outcome.piece, "start": outcome.path[0], "end": outcome.to}
    (act, scene), (kind, steps) = outcome, before.board.script[outcome]
    return cells | {"act": act, "scene": scene, "instruction": kind, "steps": steps}


COLUMNS = ActionColumns(
    ("act", "scene", "instruction", "steps", "piece", "start", "end", "pieces_home"), _cells
)
