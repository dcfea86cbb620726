"""Text in any script. A browser draws it with the reader's fonts; a PNG or a PDF needs them here."""

import logging
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from muppetnb.errors import Refusal
from muppetnb.language import bidi
from muppetnb.text import listed

FONT = "DejaVu Sans"  # comes with matplotlib
BROWSER_FONTS = f"'{FONT}',Verdana,sans-serif"  # Verdana is as wide, and is on Windows and the Mac

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = f"[{bidi.RIGHT_TO_LEFT}]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?:[ \u200c]+{_RIGHT_TO_LEFT}+)*")
_NEEDS_SHAPING = re.compile(f"{_RIGHT_TO_LEFT}|[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")
_USE_SVG = "A chart can be saved as .svg, which a browser draws with its own fonts."


def printable(text: str) -> str:
    """The text without control characters, which no font draws and no SVG may hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def isolated(svg: str) -> str:
    """Arabic and Hebrew words, marked off so that the numbers beside them keep their order."""
    if bidi.is_right_to_left():  # whole sentences, and not just names
        return re.sub("[^<>]+(?=</text>)", lambda text: bidi.as_a_line(text[0]), bidi.maths_isolated_in(svg))
    return _RIGHT_TO_LEFT_WORDS.sub("\u2067\\g<0>\u2069", svg)


def lacking(text: str, family: str = FONT) -> list[str]:
    """The text's characters that the font does not have."""
    if family == FONT and text.isascii():
        return []
    return [
        letter for letter in dict.fromkeys(text) if _shows(letter) and ord(letter) not in _letters(family)
    ]


def guessed_width(letter: str) -> float:
    """Of a character that the font lacks, as a share of the font's size. It errs on the wide side."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return 1.3
    return 1 if unicodedata.east_asian_width(letter) in "WF" else 0.7


def needs_browser(text: str) -> bool:
    """Whether matplotlib's own font can't be relied on for this text."""
    return bool(lacking(text) or _NEEDS_SHAPING.search(text))


def families_for(text: str) -> list[str]:
    """Fonts on this computer that have all the text's characters between them."""
    from matplotlib import ft2font
    from matplotlib.font_manager import fontManager

    families, missing = [FONT], lacking(text)
    for family in sorted({font.name for font in fontManager.ttflist}) if missing else ():
        rest = missing if family.startswith("Last Resort") else lacking("".join(missing), family)
        if len(rest) < len(missing):
            families.append(family)
        if not (missing := rest):
            break
    if missing:
        raise Refusal(
            f"A PNG or a PDF needs a font with {listed(missing[:5])}, and matplotlib finds none on this "
            f"computer. Install one, such as a Noto font. {_USE_SVG}"
        )
    if (joined := _NEEDS_SHAPING.search(text)) and not hasattr(ft2font, "__libraqm_version__"):
        raise Refusal(f"A PNG or a PDF with letters such as {joined[0]} needs matplotlib 3.11. {_USE_SVG}")
    return families


@contextmanager
def quietly() -> Iterator[None]:
    """Without matplotlib's complaints: that a font has no bold, or lacks what the browser will draw."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            yield
    finally:
        log.setLevel(level)


def _shows(letter: str) -> bool:
    joins_or_selects = unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"
    return letter != "\n" and not joins_or_selects


@cache
@quietly()
def _letters(family: str) -> frozenset[int]:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    faces = (FontProperties(family=[family], weight=weight) for weight in ("normal", "bold"))
    regular, bold = (frozenset(get_font(findfont(face)).get_charmap()) for face in faces)
    return regular & bold
