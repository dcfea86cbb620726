"""Maths reads from left to right in every script, but left alone a right-to-left line shows 3 - 1 as 1 - 3.

Text is marked only on its way to the reader, so nothing that is stored or parsed holds a mark.
"""

import re
from html import escape, unescape

from muppetnb.language import current_language

RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"

# In the text that is searched, \x00 stands for a tag that a sum can run through, and \x01 for any other.
_LETTER = "[0-9A-Za-zΑ-ω¹²³⁰-₉¼-¾%′√£$€…]"
_PIECE = rf"(?:{_LETTER}|[.,:](?=[0-9])|!(?=[)/]| [×÷=]))"
_INSIDE = rf"[^()\[\]{{}}\x01{RIGHT_TO_LEFT}]"
_BRACKETS = (
    rf"(?:[(\[{{](?:{_INSIDE}|\({_INSIDE}*\))+[)\]}}]"
    r"|(?<=[A-Za-z])\((?:[^()\x01]|\([^()\x01]*\))+\))"  # P(…) may hold words
)
_TERM = rf"(?:{_LETTER}|{_BRACKETS})(?:{_PIECE}|{_BRACKETS})*"
_MORE = rf"(?:[\s\x00]*(?:[-+−×÷*/^=≈≠<>≤≥±∩∪~→]| : )[\s\x00]*|–)[-−]?{_TERM}"
MATHS = (
    rf"\u2066[^\u2069]*\u2069|(?<!{_LETTER})(https?://[!-~]*[0-9A-Za-z/]|"
    rf"(?<![{RIGHT_TO_LEFT}])[-+−±]{_TERM}(?:{_MORE})*|{_TERM}(?:{_MORE})+|{_LETTER}*{_BRACKETS}(?:{_TERM})?)"
)
"""Its group is a piece of maths, or a link, that has no marks yet. The page's script uses it too."""
BETWEEN_EVENTS = "[|∩∪]"

_TAG = r"(?s)(</?(?:b|strong|em)>)|<(style|title|math)\b.*?</\2>|<[^>]*>|[\x00\x01]"


def is_right_to_left() -> bool:
    return current_language().direction == "rtl"


def maths_isolated(text: str) -> str:
    r"""
    >>> maths_isolated("א 3 - 1, 2, 5.")
    'א \u20663 - 1\u2069, 2, 5.'
    """

    def isolated(found: re.Match[str]) -> str:
        kept_in_order = re.sub(BETWEEN_EVENTS, "\u200e\\g<0>", found[0])
        return f"\u2066{kept_in_order}\u2069" if found[1] else found[0]

    return re.sub(MATHS, isolated, text)


def maths_isolated_in(page: str) -> str:
    """In the text of HTML or SVG."""
    tags = re.finditer(_TAG, page)
    text = unescape(re.sub(_TAG, lambda tag: "\x00" if tag[1] else "\x01", page))
    return re.sub(r"[\x00\x01]", lambda _: next(tags)[0], escape(maths_isolated(text), quote=False))


def as_a_line(text: str) -> str:
    """For a picture, which is never mirrored: a label, in the order of their script."""
    return f"\u2067{text}\u2069" if re.search(f"[{RIGHT_TO_LEFT}]", text) else text
