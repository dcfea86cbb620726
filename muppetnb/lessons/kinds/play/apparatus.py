"""A bag, a die or a spinner, drawn from one fork of an experiment. Their looks are in play.css."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from markupsafe import Markup
from PIL import ImageColor

from muppetnb.chance.nodes import Fork
from muppetnb.chance.outcomes import shown
from muppetnb.language import local_numbers, tr
from muppetnb.language.languages import language_folders, settings_in
from muppetnb.lessons.file.fields import Apparatus
from muppetnb.lessons.kinds.play.stages import Drawn
from muppetnb.markup import html
from muppetnb.text import separated

MOST_ITEMS = 60
"""More than these are drawn as the sectors of a spinner."""

_COLOUR_BLIND_SAFE = {"red": "#c8401e", "blue": "#0072b2", "green": "#007a58", "yellow": "#f0e442"}
_PALETTE = ["#56b4e9", "#e69f00", "#8fd6b4", "#e3a5c7", "#f0e442", "#b9a8f0", "#f4a582", "#c9c9c9"]

_TOKEN = """<span class="mnb-token mnb-token-{{ look }} {{ state }}" title="{{ name }}"
 style="--fill:{{ fill }};--on:{{ ink }}">{{ face }}</span>"""
_ITEMS = """<div class="mnb-apparatus mnb-{{ look }}{{ " mnb-crowded" if tokens | length > 18 }}" role="img"
 aria-label="{{ words }}">{{ tokens | join }}</div>"""
_SPINNER = """<svg class="mnb-apparatus" viewBox="-104 -104 208 208" role="img" aria-label="{{ words }}">
{% for path, fill, ink, name, x, y in sectors %}
<path d="{{ path }}" fill="{{ fill }}" stroke="#333"/>
<text x="{{ x }}" y="{{ y }}" fill="{{ ink }}">{{ name }}</text>
{% endfor %}
<path class="mnb-arrow{{ " mnb-spun" if turn }}" style="--turn:{{ turn }}turn" d="M0-50L7 0 0 12-7 0Z"
 fill="#222" stroke="#fff" stroke-width="1.5"/><circle r="3" fill="#fff"/></svg>"""


class Colours:
    """The items' colours. One that is named for a colour has it, and any other keeps its first."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}

    def of(self, name: str) -> tuple[str, str]:
        """Its fill, and an ink that can be read on that."""
        if word := _colour_named(name):
            fill = _COLOUR_BLIND_SAFE.get(word, word)
        else:
            fill = self._given.setdefault(name, _PALETTE[len(self._given) % len(_PALETTE)])
        red, green, blue = ((part / 255) ** 2.2 for part in ImageColor.getrgb(fill)[:3])
        return fill, "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


@lru_cache(500)
def _colour_named(name: str) -> str:
    """Its CSS name, if it is a colour in any language, since a lesson need not be in that of the page."""
    tables = (settings_in(each).get("colours", {}) for each in language_folders().values())
    found = (css for table in tables for css, words in table.items() if re.fullmatch(words, name, re.I))
    return next((each for each in (name.lower(), *found) if each in ImageColor.colormap), "")


def token(
    name: str, look: Apparatus, colours: Colours, state: str = "", letters: int | None = None
) -> Markup:
    """A colour's name is cut to so many `letters`."""
    is_colour = bool(_colour_named(name))
    fill, ink = colours.of(name)
    if not is_colour and (look == "die" or name[-1:] in "♣♦♥♠"):
        fill, ink = "#fff", _COLOUR_BLIND_SAFE["red"] if name[-1:] in "♦♥" else "#000"
    words = _shown(name)
    face = words[:letters].capitalize() if is_colour and letters else words
    return html(_TOKEN, name=words, face=face, look=look, fill=fill, ink=ink, state=state)


def apparatus(fork: Fork, look: Apparatus, colours: Colours, drawn: Drawn | None = None) -> Markup:
    """Draw a bag, die or spinner, with what was `drawn` lifted out, lit up or pointed at."""
    out_of = fork.branches[0].out_of
    if look == "spinner" or not out_of or out_of > MOST_ITEMS:
        return _spinner(fork, colours, drawn)
    tokens, counts = [], [int(branch.chance * out_of) for branch in fork.branches]
    initials = [_shown(branch.label)[:1].lower() for branch in fork.branches]
    for branch, count, initial in zip(fork.branches, counts, initials, strict=True):
        letters = min(initials.count(initial), 2)  # azul and amarillo must differ by more than colour
        chosen = int(drawn.where * count) if drawn and drawn.branch is branch else None
        states = ("mnb-chosen" * (place == chosen) for place in range(count))
        tokens += [token(branch.label, look, colours, state, letters) for state in states]
    items = separated(
        f"{n} × {_shown(branch.label)}" for branch, n in zip(fork.branches, counts, strict=True)
    )
    words = tr("A bag with {items}", items=items) if look == "bag" else tr("A die with {items}", items=items)
    return html(_ITEMS, look=look, tokens=tokens, words=words)


def _shown(label: str) -> str:
    return words if (words := shown(label)) != label else local_numbers(label)


def _spinner(fork: Fork, colours: Colours, drawn: Drawn | None) -> Markup:
    edges = [0.0, *accumulate(float(branch.chance) for branch in fork.branches)]
    sectors, turn = [], 0.0
    for branch, (start, end) in zip(fork.branches, pairwise(edges), strict=True):
        short = _shown(branch.label)[:9]
        name = short if end - start > 0.02 + 0.008 * len(short) else ""
        sectors.append((_sector(start, end), *colours.of(branch.label), name, *_point((start + end) / 2, 72)))
        if drawn and drawn.branch is branch:
            turn = round(2 + start + (end - start) * (0.1 + 0.8 * drawn.where), 4)
    words = tr("A spinner with {items}", items=separated(_shown(each.label) for each in fork.branches[:20]))
    return html(_SPINNER, sectors=sectors, turn=turn, words=words)


def _sector(start: float, end: float) -> str:
    """A sector's SVG path. It has two arcs, since one can't be a whole circle."""
    first, middle, last = ("{} {}".format(*_point(turn, 100)) for turn in (start, (start + end) / 2, end))
    return f"M0 0L{first}A100 100 0 0 1 {middle}A100 100 0 0 1 {last}Z"


def _point(turn: float, radius: float) -> Sequence[float]:
    return round(radius * math.sin(turn * math.tau), 1), round(-radius * math.cos(turn * math.tau), 1)
