"""Shapes as SVG. The words stay text, so the browser draws them, in any script."""

from itertools import chain

from muppetnb import markup
from muppetnb.charts import fonts
from muppetnb.engine.art.shapes import Circle, Line, Picture, Polygon, Rect, Shape, Text

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_LETTER = 0.56  # a Latin letter's width, as a share of its size
_PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{{ width }}" height="{{ height }}" '
    'viewBox="{{ x }} {{ y }} {{ width }} {{ height }}" font-family="sans-serif" stroke-linecap="round" '
    'stroke-linejoin="round">{% for tag, attributes, words in elements %}'
    "<{{ tag }}{{ attributes | xmlattr }}>{{ words }}</{{ tag }}>{% endfor %}</svg>"
)


def svg(picture: Picture, window: Rect | None = None) -> str:
    """All of the picture, or only what is inside `window`."""
    x, y, width, height = window[:4] if window else (0, 0, picture.width, picture.height)
    elements = map(_element, chain.from_iterable(picture.layers))
    return fonts.isolated(str(markup.html(_PICTURE, x=x, y=y, width=width, height=height, elements=elements)))


def _element(shape: Shape) -> tuple[str, dict[str, object], str]:
    """Its tag, its attributes and its text."""
    if isinstance(shape, Text):
        return "text", _lettering(shape), fonts.printable(shape.text)
    paint = {
        "fill": getattr(shape, "fill", None) or "none",
        "stroke": shape.stroke,
        "stroke-width": shape.line,
    }
    match shape:
        case Rect(x, y, width, height):
            radius = min(shape.radius, width / 2, height / 2)
            return "rect", {"x": x, "y": y, "width": width, "height": height, "rx": radius, **paint}, ""
        case Circle(x, y, radius):
            return "circle", {"cx": x, "cy": y, "r": radius, **paint}, ""
        case Polygon(points) | Line(points):
            tag = "polygon" if isinstance(shape, Polygon) else "polyline"
            return tag, {"points": " ".join(f"{x:.1f},{y:.1f}" for x, y in points), **paint}, ""


def _lettering(text: Text) -> dict[str, object]:
    length = sum(_LETTER if letter.isascii() else fonts.guessed_width(letter) for letter in text.text)
    return {
        "x": text.x,
        "y": text.y,
        "fill": text.fill,
        "font-size": min(text.size, text.max_width / length) if text.max_width and length else text.size,
        "font-weight": "bold" if text.bold else None,
        "text-anchor": _ANCHORS[text.align],
        "dominant-baseline": "central",
    }
