"""Shapes as PNGs and as vector figures."""

import base64
import io
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from PIL import Image

import muppetnb as mnb
from muppetnb.engine.art import blank, picture
from muppetnb.engine.art.shapes import Circle, Line, Picture, Polygon, Rect, Text
from muppetnb.engine.art.still import figure, mimebundle, png


def painted(*shapes, scale=1):
    drawing = Picture(200, 100, ((Rect(0, 0, 200, 100, "#000000"),), shapes))
    return Image.open(io.BytesIO(png(drawing, scale))).convert("RGB")


def inked(*shapes, scale=1):
    """(left, top, right, bottom) of what was painted."""
    return painted(*shapes, scale=scale).convert("L").point(lambda grey: grey > 40).getbbox()


@pytest.mark.parametrize(
    ("shape", "box"),
    [
        (Rect(10, 20, 30, 40, "#ffffff"), (10, 20, 40, 60)),
        (Rect(10, 20, 30, 40, None, "#ffffff", 4, 99), (8, 18, 42, 62)),
        (Circle(50, 30, 10, "#ffffff"), (40, 20, 60, 40)),
        (Polygon(((10, 10), (30, 10), (30, 30)), "#ffffff"), (10, 10, 30, 30)),
        (Line(((20, 20), (60, 20)), "#ffffff", 10), (15, 15, 65, 25)),
    ],
)
@pytest.mark.parametrize("scale", [1, 2])
def test_shapes_land_where_they_say(shape, box, scale):
    assert inked(shape, scale=scale) == tuple(edge * scale for edge in box)


def test_shapes_are_painted_in_order_and_can_be_seen_through():
    image = painted(Rect(0, 0, 100, 100, "#ff0000"), Rect(50, 0, 100, 100, "#0000ff80"))
    assert image.getpixel((25, 50)) == (255, 0, 0)
    assert image.getpixel((75, 50)) == pytest.approx((127, 0, 128), abs=3)


def test_text_is_aligned_centred_on_its_height_and_kept_within_its_width():
    left, top, right, bottom = inked(Text(100, 50, "HHHH", 20, "#ffffff"))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((100, 50), abs=2)
    assert inked(Text(100, 50, "HHHH", 20, "#ffffff", align="left"))[0] == pytest.approx(100, abs=3)
    assert inked(Text(100, 50, "HHHH", 20, "#ffffff", align="right"))[2] == pytest.approx(100, abs=3)
    left, _, right, _ = inked(Text(100, 50, "H" * 20, 20, "#ffffff", max_width=80))
    assert 74 <= right - left <= 81


def test_users_text_stays_text():
    def width(text):
        left, _, right, _ = inked(Text(100, 50, text, 20, "#ffffff"))
        return right - left

    assert width("$x$") > 2.5 * width("x")
    assert width(r"$\frac{$ <b>") > 80
    assert inked(Text(100, 50, " ", 20, "#ffffff")) is None
    board = mnb.MuppetShow().state.board.with_rules(name=r"$\oops$ & co")
    assert png(blank(board), scale=0.5).startswith(b"\x89PNG")


def test_a_notebooks_own_layout_and_resolution_change_nothing():
    shape = Line(((20, 20), (60, 20)), "#ffffff", 10)
    with mpl.rc_context({"figure.autolayout": True, "figure.dpi": 30}):
        assert inked(shape) == (15, 15, 65, 25)


@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])
def test_the_bundle_is_a_small_png_and_the_description(kind):
    data, metadata = mimebundle(picture(kind(seed=1).state), "In words")
    assert (set(data), data["text/plain"]) == ({"image/png", "text/plain"}, "In words")
    assert metadata == {"image/png": {"width": 720}}
    file = base64.b64decode(data["image/png"])
    assert Image.open(io.BytesIO(file)).size == (1080, 720)
    assert len(file) < 130_000


def test_a_printed_board_is_all_vectors():
    file = io.BytesIO()
    figure(blank(mnb.FraggleRock().board)).savefig(file, format="pdf")
    assert file.getvalue().startswith(b"%PDF")
    assert b"/Subtype /Image" not in file.getvalue()


def test_a_board_named_in_another_script_is_left_for_the_browser_to_draw():
    board = blank(mnb.MuppetShow().board.with_rules(name="王小明 <b>"))
    data, _ = mimebundle(board, "In words")
    drawn = ElementTree.fromstring(data["image/svg+xml"])
    assert len(drawn) == sum(map(len, board.layers))
    assert any("王小明" in (element.text or "") for element in drawn)
    assert "image/png" not in data
