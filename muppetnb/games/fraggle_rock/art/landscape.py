"""The backdrop: rock on the left, garden on the right, and everything on them that never changes."""

from collections.abc import Iterator
from random import Random

from muppetnb.engine.art.geometry import blob, heading, length, part_of, placed, ring
from muppetnb.engine.art.icons import sign
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH
from muppetnb.engine.art.palette import BRASS, CREAM, INK, NIGHT, WHITE, faded, mix
from muppetnb.engine.art.shapes import Layer, Line, Polygon, Rect, Shape, Text
from muppetnb.games.fraggle_rock.art import scenery
from muppetnb.games.fraggle_rock.art.paths import paths, spaces
from muppetnb.games.fraggle_rock.art.scenery import TRASH_HEAP, WATER, WELL, radish_bed
from muppetnb.games.fraggle_rock.art.terrain import (
    RULER_GAP,
    RULER_WIDTH,
    SHELF_LEFT,
    Ground,
    Spot,
    Terrain,
    plan_of,
)
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.language import cached_by_language, tr

ROCK, LAWN = "#35235c", "#79c653"
MOST_PROPS = 60


@cached_by_language(16)
def backdrop(board: RockBoard) -> Layer:
    plan, rng = plan_of(board), Random(board.grid.text)
    return (
        *_lawn(plan.ground.border, rng),
        *_rock(plan.ground.border, rng),
        *_props(plan.ground, rng),
        *_slide(plan),
        *paths(board),
        *spaces(board),
        *_landmarks(board, plan),
        *_rulers(plan),
        *_shelf(plan),
    )


def _lawn(border: float, rng: Random) -> Iterator[Shape]:
    yield Rect(0, 0, WIDTH, HEIGHT, LAWN)
    for _ in range(int(WIDTH - border) // 9):
        patch = blob(
            rng.uniform(border, WIDTH), rng.uniform(0, TRAY_TOP), rng.uniform(16, 38), rng, corners=9
        )
        yield Polygon(patch, mix(LAWN, rng.choice(("#b5e36a", "#4ea845")), 0.3))


def _rock(border: float, rng: Random) -> Iterator[Shape]:
    cliff = tuple((border + rng.uniform(-5, 9), TRAY_TOP * step / 22) for step in range(23))
    yield Line(tuple((x + 5, y) for x, y in cliff), faded(scenery.DARK_LEAF, 0.45), 12)
    yield Polygon(((0, 0), *cliff, (0, TRAY_TOP)), ROCK)
    for _ in range(int(border) // 4):
        radius = rng.uniform(10, 26)
        x, y = rng.uniform(0, border - radius - 6), rng.uniform(0, TRAY_TOP)
        facet = ring(x, y, [radius * rng.uniform(0.7, 1.1) for _ in range(6)], rng.random())
        yield Polygon(facet, mix(ROCK, rng.choice(("#6b4aa8", "#5b3f9e", "#20143d")), 0.3))
    yield Line(cliff, "#6e55a6", 5)


def _props(claimed: Ground, rng: Random) -> Iterator[Shape]:
    """Try places all over the picture, and put something on each one that has room."""
    ground = Ground(claimed.layout, claimed.border, claimed.right, claimed.taken)
    counts = {True: 0, False: 0}
    for smallest, tries in ((13, 300), (9, 400), (5, 120)):
        for _ in range(tries):
            x, y = rng.uniform(0, WIDTH), rng.uniform(0, TRAY_TOP)
            outdoors = x > ground.border
            size = min(ground.room(x, y) - (1 if outdoors else 4), abs(x - ground.border) - 6, 19)
            if size < smallest or (smallest > 5 and sum(counts.values()) >= MOST_PROPS):
                continue
            if smallest > 5:
                props = scenery.GARDEN_PROPS if outdoors else scenery.CAVE_PROPS
                prop = props[counts[outdoors] % len(props)]
                counts[outdoors] += 1
            else:
                prop, size = scenery.grass if outdoors else scenery.glint, 6
            ground.taken.append(Spot(x, y, size + 3))
            yield from placed(prop(rng), x, y, size)


def _slide(plan: Terrain) -> Iterator[Shape]:
    """It passes under the paths, so that it hides no space."""
    width = max(plan.layout.cell * 0.52, 5)
    for colour, share in ((INK, 1.18), ("#ff5fa8", 1), (WATER, 0.58)):
        yield Line(plan.slide, colour, width * share)
    chevron = Line(((-0.8, 0.4), (0, -0.5), (0.8, 0.4)), WHITE, 0.5)
    count = int(length(plan.slide) / max(width * 1.2, 14))
    for step in range(1, count):
        *_, behind, here = part_of(plan.slide, step / count)
        yield from placed([chevron], *here, width * 0.2, heading(behind, here))


def _landmarks(board: RockBoard, plan: Terrain) -> Iterator[Shape]:
    drawings = {board.well: WELL, board.radish: tuple(radish_bed()), board.heap: TRASH_HEAP}
    for space, (x, y, radius) in plan.landmarks.items():
        if radius > 8:
            yield from placed(drawings[space], x, y, radius * 1.08)
    for name, at in plan.signs.items():
        yield from sign(*at, name)


def _shelf(plan: Terrain) -> Iterator[Shape]:
    if plan.has_shelf:
        yield Rect(SHELF_LEFT, 0, WIDTH - SHELF_LEFT, TRAY_TOP, NIGHT)
        yield Rect(SHELF_LEFT, 0, 2, TRAY_TOP, BRASS)
        for name, spot in zip((tr("Caves"), tr("Garden")), plan.turntables, strict=True):
            yield Text(spot.x, spot.y - spot.radius - 16, name, 14, CREAM, bold=True)


def _rulers(plan: Terrain) -> Iterator[Shape]:
    layout = plan.layout
    x, y = layout.left - RULER_GAP, layout.bottom + RULER_GAP
    yield Line(((x, layout.top), (x, y), (layout.right + 8, y)), NIGHT, RULER_WIDTH)
    yield from layout.row_numbers(x, CREAM)
    yield from layout.column_letters(y, CREAM)
