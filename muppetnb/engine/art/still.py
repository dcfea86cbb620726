"""Pictures that need no kernel: PNGs and SVGs for notebooks, and vector figures for printing."""

from __future__ import annotations

import base64
import io
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from muppetnb.charts import fonts
from muppetnb.engine.art.shapes import Circle, Line, Picture, Polygon, Rect, Shape, Text
from muppetnb.engine.art.svg import svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.path import Path
    from PIL.Image import Image

UNITS_PER_INCH = 72  # so that a unit is a point, which is what matplotlib measures lines in
NARROWING = 0.9  # matplotlib's own font is wider than a browser's
BASELINE = 0.35  # how far below their middle letters stand, as a share of their size
EDGE_COLOURS = 96
ALIGNMENT = {"left": 0, "center": 0.5, "right": 1}


def figure(picture: Picture) -> Figure:
    """The picture as vectors, 72 units to the inch. `figure(picture).savefig("board.pdf")` prints it."""
    from matplotlib.collections import PathCollection
    from matplotlib.figure import Figure

    drawing = Figure(figsize=(picture.width / UNITS_PER_INCH, picture.height / UNITS_PER_INCH))
    drawing.set_layout_engine("none")
    axes = drawing.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    shapes = list(chain.from_iterable(picture.layers))
    outlines = PathCollection(
        [_outline(shape) for shape in shapes],
        facecolors=[getattr(shape, "fill", None) or "none" for shape in shapes],
        edgecolors=[getattr(shape, "stroke", None) or "none" for shape in shapes],
        linewidths=[getattr(shape, "line", 0) for shape in shapes],
        capstyle="round",
        joinstyle="round",
        antialiaseds=True,
        snap=False,
    )
    axes.add_collection(outlines, autolim=False)
    return drawing


def png(picture: Picture, scale: float = 1.5) -> bytes:
    """The picture at `scale` pixels to the unit, in 256 colours to keep notebooks small."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    drawing = figure(picture)
    drawing.set_dpi(UNITS_PER_INCH * scale)
    pixels, size = FigureCanvasAgg(drawing).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    file = io.BytesIO()
    image.quantize(palette=_palette(image), dither=Image.Dither.NONE).save(file, "png")
    return file.getvalue()


def mimebundle(picture: Picture, description: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The (data, metadata) that `_repr_mimebundle_` returns."""
    words = "".join(shape.text for layer in picture.layers for shape in layer if isinstance(shape, Text))
    if fonts.needs_browser(words):
        return {"image/svg+xml": svg(picture), "text/plain": description}, {}
    data = {"image/png": base64.b64encode(png(picture)).decode("ascii"), "text/plain": description}
    return data, {"image/png": {"width": picture.width}}


def _palette(image: Image) -> Image:
    """The commonest colours as they are, so that flat areas keep theirs, and a spread of others for edges."""
    from PIL import Image

    counted = image.getcolors(image.width * image.height) or []
    commonest = [colour for _, colour in sorted(counted, reverse=True)[: 256 - EDGE_COLOURS]]
    spread = image.reduce(2).quantize(EDGE_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*np.array(commonest).ravel().tolist(), *spread])
    return palette


def _outline(shape: Shape) -> Path:
    from matplotlib.patches import BoxStyle
    from matplotlib.path import Path

    match shape:
        case Rect(x, y, width, height):
            radius = min(shape.radius, width / 2, height / 2)
            return BoxStyle.Round(pad=0, rounding_size=radius)(x, y, width, height, 1)
        case Circle(x, y, radius):
            return Path.circle((x, y), radius)
        case Polygon(points):
            return Path([*points, points[0]], closed=True)
        case Line(points):
            return Path(points)
        case Text():
            return _lettering(shape)


def _lettering(text: Text) -> Path:
    from matplotlib.transforms import Affine2D

    letters, length = _letters(fonts.printable(text.text), text.bold)
    size = text.size
    if text.max_width is not None and length * size > text.max_width:
        size = text.max_width / length
    left = text.x - ALIGNMENT[text.align] * length * size
    return letters.transformed(Affine2D().scale(size, -size).translate(left, text.y + BASELINE * size))


@lru_cache(maxsize=1024)
@fonts.quietly()
def _letters(words: str, bold: bool) -> tuple[Path, float]:
    """The outlines of the words at size 1, and their length. They are never read as maths."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import TextToPath
    from matplotlib.transforms import Affine2D

    if not words.strip():
        return Path([(0, 0)]), 0
    setter = TextToPath()
    font = FontProperties(family=fonts.families_for(words), weight="bold" if bold else "normal", size=1)
    points, codes = setter.get_text_path(font, words, ismath=False)
    length, _, _ = setter.get_text_width_height_descent(words, font, ismath=False)
    shrink = Affine2D().scale(NARROWING / setter.FONT_SCALE, 1 / setter.FONT_SCALE)
    return Path(points, codes).transformed(shrink), length * NARROWING
