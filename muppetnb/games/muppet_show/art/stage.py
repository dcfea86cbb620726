"""The spaces of the theatre: floorboards, dressing rooms, backstage and final positions."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from muppetnb.engine.art.geometry import arc, placed, square, star
from muppetnb.engine.art.layout import WIDTH, Layout
from muppetnb.engine.art.palette import BRASS, GOLD, INK, WHITE, faded, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Rect, Shape, Text
from muppetnb.games.muppet_show.art.pieces import PLAYER_COLOURS, ghost
from muppetnb.games.muppet_show.rules import CAST, TEAM_NAMES, ShowBoard

WOOD = ("#e9b673", "#d9a05b")
JOINT = "#7d4a22"


@lru_cache(maxsize=16)
def layout_of(board: ShowBoard) -> Layout:
    return Layout.fitted(board, 62, 41, WIDTH - 62, 361)


def floor(layout: Layout) -> Iterator[Shape]:
    half = layout.cell / 2
    rows = list(layout.runs(layout.board.neighbours, 1, 0))
    for (left, y), (right, _) in rows:
        yield Rect(left - half, y - half, right - left + layout.cell, layout.cell, WOOD[0], JOINT, half / 16)
    if layout.detailed:
        yield from _floorboards(layout)
    else:
        for column in range(1, layout.board.grid.width):
            x = layout.left + column * layout.cell
            yield Line(((x, layout.top), (x, layout.bottom)), faded(JOINT, 0.6), half / 12)


def _floorboards(layout: Layout) -> Iterator[Shape]:
    """Chequered, which makes diagonals easy to follow."""
    rng, cell = Random(layout.board.grid.text), layout.cell
    for space in layout.board.neighbours:
        x, y = layout.centre(space)
        wood = mix(WOOD[sum(layout.board.grid.cells[space]) % 2], JOINT, rng.uniform(0, 0.06))
        yield Rect(x - cell / 2, y - cell / 2, cell, cell, wood, JOINT, cell / 34)
        if cell >= 30:
            yield Rect(x - cell / 2, y - cell / 6, cell, cell / 3, None, faded(JOINT, 0.16), 0.8)
            grain_x, grain_y = x + cell * rng.uniform(-0.4, 0.1), y + cell * rng.choice((-0.33, 0, 0.33))
            yield Line(((grain_x, grain_y), (grain_x + cell * 0.3, grain_y)), faded(JOINT, 0.14), 1)


def starts(board: ShowBoard) -> Iterator[Shape]:
    layout = layout_of(board)
    for piece, space in zip(board.pieces, board.starts, strict=True):
        colour = PLAYER_COLOURS[CAST[piece].colour]
        x, y = layout.centre(space)
        has_headroom = layout.space_at(x, y - layout.cell) is None
        drawing = (
            _backstage(colour) if CAST[piece].is_set else _door(colour, -0.82 if has_headroom else -0.48)
        )
        yield from placed(drawing, x, y, layout.cell)


def _door(colour: str, top: float) -> Layer:
    def arch(half: float) -> tuple[tuple[float, float], ...]:
        crown = tuple((x, top + 0.3 + y * 0.62) for x, y in arc(0, 0, half, -0.25, 0.25))
        return ((-half, 0.49), *crown, (half, 0.49))

    return (
        Polygon(arch(0.48), "#f7dfa5", INK, 0.03),
        Polygon(arch(0.41), mix(colour, INK, 0.22)),
        Rect(-0.27, 0.02, 0.5, 0.36, mix(colour, INK, 0.08), mix(colour, INK, 0.45), 0.025, 0.04),
        Circle(0.32, -0.02, 0.045, GOLD, INK, 0.015),
        Polygon(star(0, top + 0.27, 0.19), "#fff0a8", mix(BRASS, INK, 0.5), 0.025),
    )


def _backstage(colour: str) -> Layer:
    """A dark bay, taped out on the floor."""
    corner = Line(((-0.4, -0.18), (-0.4, -0.4), (-0.18, -0.4)), colour, 0.07)
    return (
        Rect(-0.5, -0.5, 1, 1, mix("#4a3a4d", colour, 0.18), JOINT, 0.03),
        *(shape for quarter in range(4) for shape in placed([corner], 0, 0, 1, quarter / 4)),
        Polygon(star(0, 0, 0.17), faded(colour, 0.6)),
    )


def name_plates(board: ShowBoard) -> Iterator[Shape]:
    """Each start and home for a printed board: in words and in black and white, for photocopies."""
    layout = layout_of(board)
    for piece, start, home in zip(board.pieces, board.starts, board.finals, strict=True):
        yield from placed(_plate(piece, "START", WHITE, INK), *layout.centre(start), layout.cell)
        yield from placed(_plate(piece, "HOME", INK, WHITE), *layout.centre(home), layout.cell)


def _plate(piece: str, word: str, band: str, ink: str) -> Layer:
    colour = CAST[piece].colour
    return (
        Rect(-0.47, -0.47, 0.94, 0.94, WHITE, PLAYER_COLOURS[colour], 0.06),
        Rect(-0.44, 0.24, 0.88, 0.2, band),
        Text(0, 0.34, word, 0.19, ink, True),
        Text(0, -0.34, TEAM_NAMES[colour], 0.18, INK, True),
        *placed(ghost(piece, INK), 0, 0, 0.21),
    )


def finals(board: ShowBoard, players: tuple[str, ...]) -> Iterator[Shape]:
    """Each piece's outline in a pool of light. Those of the colours that nobody plays stay dim."""
    layout = layout_of(board)
    for piece, space in zip(board.pieces, board.finals, strict=True):
        x, y = layout.centre(space)
        colour = PLAYER_COLOURS[CAST[piece].colour]
        in_play = CAST[piece].colour in players
        if in_play:
            yield square(
                x, y, layout.piece_radius * 2.15, mix(colour, "#fffbe8", 0.82), colour, layout.cell / 18
            )
        ink = mix(colour, INK, 0.52) if in_play else faded(JOINT, 0.4)
        yield from placed(ghost(piece, ink), x, y, layout.piece_radius * 0.84)
