"""Writing and drawing on paper, in points. A page is as narrow as A4 and as short as US Letter."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from muppetnb.charts.style import FAINT, GREY, INK, PAPER
from muppetnb.engine.art.geometry import arc, placed, polar
from muppetnb.engine.art.shapes import Circle, Layer, Line, Picture, Polygon, Rect, Shape, Text
from muppetnb.language import N_, tr

SHORT, LONG, MARGIN = 595, 792, 36
ACROSS = SHORT - 2 * MARGIN
SPINNING = N_(
    "To spin, stand a pencil on the dot through one end of a paper clip, and flick the clip. If it stops on "
    "a line, flick again."
)
_TYPE, _LEADING = 10.5, 13.5
_LETTER = 5.2  # an average one's width
_TOPIC = 84


class PrintedPage:
    """Written from the top down. What doesn't fit goes on to another page."""

    def __init__(self, title: str) -> None:
        self._pages: list[list[Shape]] = [[]]
        self._y: float = MARGIN
        self.heading(title, 17)

    def heading(self, words: str, size: float = 13) -> None:
        self._make_room(100)
        self.draw([Text(0, size / 2 + 5, words, size, INK, True, "left", ACROSS)], size + 12)

    def paragraph(self, words: str, topic: str = "") -> None:
        """A paragraph, with its topic in the margin if it has one."""
        left = _TOPIC if topic else 0
        lines = tuple(_wrapped(words, ACROSS - left))
        margin = [
            Text(0, _LEADING * (row + 0.5), line, _TYPE, INK, True, "left", _TOPIC - 6)
            for row, line in enumerate(textwrap.wrap(topic, 14, break_long_words=False))
        ]
        self.draw([*margin, *placed(lines, left, 0)], _LEADING * max(len(lines), len(margin)) + 6)

    def blanks(self, *labels: str) -> None:
        width, shapes = ACROSS / len(labels), list[Shape]()
        for place, label in enumerate(labels):
            x = place * width
            shapes += Line(((x, 24), (x + width - 16, 24)), GREY), Text(x, 34, label, 10, GREY, align="left")
        self.draw(shapes, 48)

    def table(self, rows: Sequence[Sequence[str]], height: float, headings: bool = True) -> None:
        width = ACROSS / len(rows[0])
        for down, row in enumerate(rows):
            shapes: list[Shape] = []
            for across, cell in enumerate(row):
                x, bold, lines = across * width, headings and 0 in (down, across), cell.split("\n")
                shapes.append(Rect(x, 0, width, height, FAINT if bold else PAPER, GREY, 0.7))
                for number, line in enumerate(lines):
                    middle = height / 2 + 12.5 * (number - (len(lines) - 1) / 2)
                    shapes.append(Text(x + width / 2, middle, line, _TYPE, INK, bold, max_width=width - 6))
            self.draw(shapes, height)
        self._y += 10

    def tiles(self, drawings: Sequence[Layer], width: float, height: float, *, cut: bool = True) -> None:
        """Side by side, each drawn round (0, 0). `cut` gives each a line to cut along."""
        edge = [Rect(-width / 2, -height / 2, width, height, None, INK, 0.6)] * cut
        in_a_row = int(ACROSS // width)
        for first in range(0, len(drawings), in_a_row):
            row = enumerate(drawings[first : first + in_a_row])
            shapes = (placed((*drawing, *edge), (place + 0.5) * width, height / 2) for place, drawing in row)
            self.draw(sum(shapes, ()), height)
        self._y += 10

    def spinners(self, faces: dict[str, Sequence[object]], radius: float) -> None:
        """One for each name, with equal slices."""
        drawings = [tuple(_spinner(name, sides, radius)) for name, sides in faces.items()]
        self.tiles(drawings, ACROSS / 2, 2 * radius + 24, cut=False)

    def draw(self, shapes: Iterable[Shape], height: float) -> None:
        """Shapes that are drawn from (0, 0), down and to the right."""
        self._make_room(height)
        self._pages[-1] += placed(shapes, MARGIN, self._y)
        self._y += height

    def pictures(self) -> list[Picture]:
        return [Picture(SHORT, LONG, (tuple(shapes),)) for shapes in self._pages]

    def _make_room(self, height: float) -> None:
        if self._y + height > LONG - MARGIN:
            self._pages.append([])
            self._y = MARGIN


def rules_pages(game: str, rules: Mapping[str, str]) -> list[Picture]:
    """How to play: each rule, with its topic in the margin."""
    page = PrintedPage(tr("{game}: how to play", game=game))
    for topic, words in rules.items():
        page.paragraph(words, topic)
    return page.pictures()


def board_page(title: str, board: Picture, key: Sequence[tuple[Layer, str]] = ()) -> Picture:
    """Sideways, with a key underneath: emblems with a radius of about 1, and what each means."""
    room = LONG - 2 * MARGIN
    scale, top = min(room / board.width, 386 / board.height), MARGIN + 26
    shapes: list[Shape] = list(placed(sum(board.layers, ()), MARGIN, top, scale))
    right, bottom = MARGIN + scale * board.width, top + scale * board.height
    for x, y, width, height in (  # scenery runs over a picture's edges
        (0, 0, LONG, top),
        (0, bottom, LONG, SHORT - bottom),
        (0, 0, MARGIN, SHORT),
        (right, 0, LONG - right, SHORT),
    ):
        shapes.append(Rect(x, y, width, height, PAPER))
    shapes.append(Text(MARGIN, MARGIN + 9, title, 17, INK, True, "left", room))
    for place, (emblem, words) in enumerate(key):
        x, y = MARGIN + room / 2 * (place % 2), bottom + 10 + 34 * (place // 2)
        shapes += (*placed(emblem, x + 13, y + 13, 11), *placed(_wrapped(words, room / 2 - 44), x + 34, y))
    return Picture(LONG, SHORT, (tuple(shapes),))


def counter(token: Layer, label: str, side: float) -> Layer:
    """A piece on a square of this side, under a flap with its label. Its tile is twice as high as wide."""
    return (
        Text(0, -side / 2, label, side / 3.6, INK, True, max_width=side - 3),
        Line(((-side / 2, 0), (side / 2, 0)), GREY, 0.3),
        *placed(token, 0, side / 2, side * 0.36),
    )


def _wrapped(words: str, width: float) -> Iterator[Text]:
    for number, line in enumerate(textwrap.wrap(words, int(width / _LETTER))):
        yield Text(0, _LEADING * (number + 0.5), line, _TYPE, INK, align="left", max_width=width)


def _spinner(name: str, faces: Sequence[object], radius: float) -> Iterator[Shape]:
    yield Text(0, -radius - 2, name, 12, INK, True)
    edges = pairwise(place / len(faces) for place in range(len(faces) + 1))
    for face, (start, end) in zip(faces, edges, strict=True):
        yield Polygon(((0, 10), *arc(0, 10, radius, start, end)), PAPER, INK, 1)
        at, room = polar(0, 10, radius * 0.72, (start + end) / 2), radius * min(0.45, 4 / len(faces))
        yield Text(*at, str(face), 16, INK, True, max_width=room)
    yield Circle(0, 10, 3, INK)
