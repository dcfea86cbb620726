"""The look that all charts share. Sizes, font sizes too, are in screen pixels.

The colours are Okabe and Ito's, which people with any common colour blindness can tell apart. Charts bring
their own white paper, so they read the same in a dark theme.

matplotlib takes 35 MB, so it is imported by the functions that draw, and never at the top of a module.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from muppetnb.chance.outcomes import shown
from muppetnb.charts import fonts
from muppetnb.language import Language, current_language

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, VERMILION = "#0072b2", "#e69f00", "#009e73", "#d55e00"
SKY, YELLOW = "#56b4e9", "#f0e442"
PALE_BLUE, PALE_ORANGE = "#dbecf7", "#fde7b8"
INK, GREY, FAINT, PAPER = "#1f2430", "#5f6675", "#e3e6ec", "#ffffff"

PIXELS_PER_INCH = 72  # so that matplotlib's points are pixels
SIZE = (560, 300)
SMALL, NORMAL, LARGE = 11, 12, 14

# The widths of the font's letters, as shares of its size. Measuring them would need matplotlib.
_WIDTHS = {0.29: "ijlIJ'", 0.34: " .,:;/\\|f-", 0.41: "()[]!rt", 0.55: "csz?L", 0.61: "aekovxyFPTY"}
_WIDTHS |= {0.64: "0123456789bdghnpquESξ", 0.77: "CDGHNOQU", 0.84: "wM+=<>×÷≈#~→↻", 1: "mW%@…"}
_WIDTH_OF = {letter: width for width, letters in _WIDTHS.items() for letter in letters}

Size = tuple[float, float]
LegendEntries = list[tuple["Artist", str]]


def plot(title: str, x_label: str, y_label: str, size: Size = SIZE, remark: str = "") -> tuple[Figure, Axes]:
    """A figure with one pair of labelled axes. A remark stands under the title."""
    figure = _figure(size)
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.07)
    axes = figure.add_subplot(facecolor=PAPER)
    title = fitted(title, size[0] - 24, LARGE, bold=True)
    figure.suptitle(title, x=12 / size[0], ha="left", size=LARGE, weight="bold", color=INK)
    if remark:
        axes.set_title(fitted(remark, size[0] - 90), loc="left", size=NORMAL, color=INK)
    axes.set_xlabel(x_label, size=NORMAL, color=INK)
    axes.set_ylabel(y_label, size=NORMAL, color=INK)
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
    axes.text(x, y, text, **{"size": size, "color": INK, "va": "center", **options})


def box(axes: Axes, x: float, y: float, size: Size, radius: float = 0, **look: Any) -> None:
    """A rectangle centred on (x, y)."""
    from matplotlib.patches import FancyBboxPatch

    corner = x - size[0] / 2, y - size[1] / 2
    shape = f"round,pad=0,rounding_size={radius}" if radius else "square,pad=0"
    axes.add_artist(FancyBboxPatch(corner, *size, shape, **{"ec": "none", **look}))


def percent_axis(axis: Axis) -> None:
    """Mark shares from 0 to 1 as percentages, with grid lines."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
    write_marks(axis, _percent_mark)
    axis.grid(True, color=FAINT)


def number_axis(axis: Axis, most_marks: int = 8, whole: bool = True) -> None:
    """Mark round numbers."""
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most_marks, integer=whole, steps=[1, 2, 5, 10], min_n_ticks=1))
    write_marks(axis)


def write_marks(axis: Axis, write: Callable[[float], str] = "{:,.10g}".format) -> None:
    """They are written when the picture is first asked for, so the page's language goes with them."""
    axis.set_major_formatter(partial(_mark, current_language(), write))


def swatch(colour: str) -> Artist:
    """A patch of colour for a legend."""
    from matplotlib.patches import Patch

    return Patch(color=colour)


def legend(figure: Figure, entries: Iterable[tuple[Artist, str]]) -> None:
    """One row under the axes, or two if the names are too long for it."""
    if not (entries := list(entries)):
        return
    handles, names = zip(*entries, strict=True)
    fits = sum(text_width(name, SMALL) + 36 for name in names) < figure.bbox.width + 12
    figure.legend(
        handles,
        names,
        loc="outside lower center",
        ncols=len(names) if fits else (len(names) + 1) // 2,
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        handlelength=1.4,
        columnspacing=1.2,
        borderpad=0,
    )


def name(outcome: Any, longest: int = 28) -> str:
    """An outcome, or any text of a user's, as a label."""
    return fonts.printable(shown(outcome, longest))


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = NORMAL, bold: bool = False) -> float:
    """Of its longest line. It errs on the wide side."""
    lines = (sum(_WIDTH_OF.get(x) or fonts.guessed_width(x) for x in line) for line in text.split("\n"))
    return max(lines) * size * (1.13 if bold else 1)


def wrapped(text: str, width: float, size: float = NORMAL, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, unless one word is."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def in_two_lines(text: str, width: float) -> str:
    """If the text is wider than `width`, it is broken at the space that leaves it narrowest."""
    broken = [f"{text[:at]}\n{text[at + 1 :]}" for at, letter in enumerate(text) if letter == " "]
    return min(broken, key=text_width) if broken and text_width(text) > width else text


def fitted(text: str, width: float, size: float = NORMAL, bold: bool = False) -> str:
    """The text, cut short with … if it is wider than `width`."""
    while len(text) > 2 and text_width(text, size, bold) > width:
        text = text[:-2] + "…"
    return text


def _mark(language: Language, write: Callable[[float], str], number: float, place: float) -> str:
    return language.numbers_in(write(number))


def _percent_mark(share: float) -> str:
    return f"{100 * share:.6g}%"


def _figure(size: Size) -> Figure:
    from matplotlib.figure import Figure

    inches = (size[0] / PIXELS_PER_INCH, size[1] / PIXELS_PER_INCH)
    figure = Figure(figsize=inches, dpi=PIXELS_PER_INCH, facecolor=PAPER)
    figure.set_layout_engine("none")
    return figure
