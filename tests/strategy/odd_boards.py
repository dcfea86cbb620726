"""Small Fraggle Rock boards with awkward corners, for checking the solver and the odds."""

import random

from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import column_name
from muppetnb.games.fraggle_rock.rules.board import RockBoard


def small_board(rows, *, green=("turn", 1, 2), red=("turn", 1), succeeds=(1, 2), arrow=(), **more):
    turntables = {"cave": more.get("cave", [[]]), "garden": more.get("garden", [[]])}
    last_column = column_name(len(rows[0].split()) - 1)
    return RockBoard(
        {
            "format": 1,
            "game": "fraggle-rock",
            "map": "\n".join(rows),
            "garden_from": more.get("garden_from", last_column),
            "arrow": list(arrow),
            "dice": {"green": list(green), "red": list(red)},
            "well": {"succeeds": list(succeeds)},
            "turntables": turntables,
        }
    )


def random_board(seed):
    """Loops, dead ends, islands, holes that never open, and an arrow over whatever is beside the well."""
    rng = random.Random(seed)
    while True:
        try:
            return _try_board(rng)
        except BoardError:
            continue


def _try_board(rng):
    width, height = rng.choice([(6, 3), (4, 4), (6, 2), (5, 4)])
    marks = [*"PRWH12aabb"]
    marks += rng.choices(".#", k=width * height - len(marks))
    rng.shuffle(marks)
    rows = [" ".join(marks[row * width : (row + 1) * width]) for row in range(height)]
    garden_from = rng.randrange(1, width)

    def turntable(in_half, extras):
        letters = sorted({m for n, m in enumerate(marks) if m.islower() and in_half(n % width)})
        return [[m for m in letters + extras if rng.random() < 0.4] for _ in range(rng.randint(1, 4))]

    shape = {
        "garden_from": "abcdef"[garden_from],
        "cave": turntable(lambda column: column < garden_from, ["heap"]),
        "garden": turntable(lambda column: column >= garden_from, []),
    }
    plain = small_board(rows, **shape)
    trail = [plain.well]
    while len(trail) < 5 and (onward := [s for s in plain.neighbours[trail[-1]] if s not in trail]):
        trail.append(rng.choice(onward))
    green = rng.choices(["turn", "turn", 1, 2, 3, 4, 5], k=rng.randint(1, 4))
    succeeds = [face for face in range(1, 6) if face >= len(trail) or rng.random() < 0.3]
    red = rng.choices(["turn", "turn", 1, 2, 4], k=rng.randint(1, 3))
    return small_board(rows, green=green, red=red, succeeds=succeeds, arrow=trail[1:], **shape)
