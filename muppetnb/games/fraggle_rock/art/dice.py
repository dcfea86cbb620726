"""The green and the red die, in the tray."""

from functools import lru_cache
from math import pi, sin

from muppetnb.engine.art.die_face import die_face
from muppetnb.engine.art.geometry import placed
from muppetnb.engine.art.icons import turn_symbol
from muppetnb.engine.art.palette import CREAM, MUTED, STOP, WHITE, mix
from muppetnb.engine.art.shapes import Layer, Rect, Shape, Text
from muppetnb.engine.art.timing import slowing
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import Face, Roll, faces_of

MAT = "#2e2047"
CONTROLS = {
    "green": Rect(6, 393, 76, 81, MAT, radius=8),
    "both": Rect(86, 393, 76, 81, MAT, radius=8),
}
HALF_SIDE = 25


@lru_cache(maxsize=256)
def dice(board: RockBoard, roll: Roll | None, share: float = 1) -> Layer:
    """Showing `roll`; or, while `share` is under 1, tumbling towards it. A die not rolled is dim."""
    rolled = () if roll is None else faces_of(roll)
    both = (("green", "green only", "#1c9c46", board.green), ("both", "both dice", STOP, board.red))
    shapes: list[Shape] = []
    for index, (control, label, colour, die) in enumerate(both):
        mat = CONTROLS[control]
        x, y = mat.x + mat.width / 2, mat.y + 32
        shapes += [mat, Text(x, mat.y + 71, label, 11, CREAM if roll is None else MUTED, bold=True)]
        if index >= len(rolled):
            shapes += placed(_die(None, mix(colour, MAT, 0.55 if rolled else 0)), x, y, HALF_SIDE)
        elif share == 1:
            shapes += placed(_die(rolled[index], colour), x, y, HALF_SIDE)
        else:
            face = (
                die.faces[int(slowing(share) * 9 + index * 2) % len(die.faces)]
                if share < 0.75
                else rolled[index]
            )
            bounce = 14 * (1 - share) * abs(sin(share * 2 * pi))
            spin = (1 - slowing(share)) * (-1) ** index
            shapes += placed(_die(face, colour), x, y - bounce, HALF_SIDE * (0.85 + 0.15 * share), spin)
    return tuple(shapes)


def _die(face: Face | None, colour: str) -> Layer:
    if isinstance(face, str):
        return (*die_face(0, colour), *placed(turn_symbol(WHITE), 0, 0.04, 0.7))
    return tuple(die_face(face, colour))
