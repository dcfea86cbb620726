"""The look that all charts share. Sizes, font sizes too, are in screen pixels.

The colours are Okabe and Ito's, which people with any common colour blindness can tell apart. Charts bring
their own white paper, so they read the same in a dark theme.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import TextToPath
from matplotlib.ticker import FuncFormatter, MaxNLocator

from muppetnb.chance.outcomes import label

BLUE, ORANGE, GREEN, VERMILION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY, YELLOW = "#cc79a7", "#56b4e9", "#f0e442"
PALE_BLUE, PALE_ORANGE = "#dbecf7", "#fde7b8"
INK, GREY, FAINT, PAPER = "#1f2430", "#5f6675", "#e3e6ec", "#ffffff"

PIXELS_PER_INCH = 72  # so that matplotlib's points are pixels
SIZE = (560, 300)
SMALL, NORMAL, LARGE = 11, 12, 14
FONT = "DejaVu Sans"

Size = tuple[float, float]


def plot(title: str, x_label: str, y_label: str, size: Size = SIZE) -> tuple[Figure, Axes]:
    """A figure with one pair of labelled axes."""
    figure = _figure(size)
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.07)
    axes = figure.add_subplot(facecolor=PAPER)
    title = fitted(title, size[0] - 24, LARGE, bold=True)
    figure.suptitle(title, x=12 / size[0], ha="left", size=LARGE, weight="bold", color=INK)
    axes.set_xlabel(plain(x_label), size=NORMAL, color=INK)
    axes.set_ylabel(plain(y_label), size=NORMAL, color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(colors=GREY, labelcolor=INK, labelsize=SMALL)
    axes.set_axisbelow(True)
    return figure, axes


def sheet(size: Size) -> tuple[Figure, Axes]:
    """A blank figure to draw a diagram on: x runs right and y down, in pixels."""
    figure = _figure(size)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, size[0]), ylim=(size[1], 0))
    axes.set_axis_off()
    return figure, axes


def write(axes: Axes, x: float, y: float, text: str, size: float = NORMAL, **options: Any) -> None:
    """Text centred on `y` and starting at `x`, unless the options say otherwise."""
    axes.text(x, y, plain(text), **{"size": size, "color": INK, "va": "center", "family": FONT, **options})


def percent_axis(axis: Axis) -> None:
    """Mark shares from 0 to 1 as percentages, with grid lines."""
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.6g}%"))
    axis.grid(True, color=FAINT)


def legend(figure: Figure, entries: Iterable[tuple[Artist, str]]) -> None:
    """One row under the axes."""
    handles, names = zip(*entries, strict=True)
    figure.legend(
        handles,
        [plain(name) for name in names],
        loc="outside lower center",
        ncols=len(names),
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        handlelength=1.4,
        columnspacing=1.2,
        borderpad=0,
    )


def name(outcome: Any, longest: int = 28) -> str:
    """An outcome, or any text of a user's, as a label."""
    return label(plain(label(outcome, longest)), longest)


def plain(text: str) -> str:
    """The text, with each character that the font lacks spelt out: 🐸 becomes [frog face]."""
    return "".join(
        letter if letter == "\n" or ord(letter) in _letters() else _spelt(letter) for letter in text
    )


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = NORMAL, bold: bool = False) -> float:
    font = FontProperties(family=[FONT], size=size, weight="bold" if bold else "normal")
    return float(TextToPath().get_text_width_height_descent(plain(text), font, ismath=False)[0])


def fitted(text: str, width: float, size: float = NORMAL, bold: bool = False) -> str:
    """The text, cut short with … if it is wider than `width`."""
    text = plain(text)
    while len(text) > 2 and text_width(text, size, bold) > width:
        text = text[:-2] + "…"
    return text


def _figure(size: Size) -> Figure:
    inches = (size[0] / PIXELS_PER_INCH, size[1] / PIXELS_PER_INCH)
    figure = Figure(figsize=inches, dpi=PIXELS_PER_INCH, facecolor=PAPER)
    figure.set_layout_engine("none")
    return figure


@cache
def _letters() -> frozenset[int]:
    faces = (FontProperties(family=[FONT], weight=weight) for weight in ("normal", "bold"))
    regular, bold = (frozenset(get_font(findfont(face)).get_charmap()) for face in faces)
    return regular & bold


def _spelt(letter: str) -> str:
    if unicodedata.category(letter) == "So":
        return f"[{unicodedata.name(letter).lower()}]"
    return f"[U+{ord(letter):04X}]"
