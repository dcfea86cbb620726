"""Printed pages: their frame, which needs no internet, and the pieces that steps are printed with."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from muppetnb.language import bidi
from muppetnb.lessons.prose import phrase
from muppetnb.markup import html

_FRAME = Path(__file__).with_name("printed.html")
_BLANKS = '<p class="blanks">{% for label in labels %}<span>{{ label }}</span>{% endfor %}</p>'
_OPTIONS = '<ol type="A">{% for option in options %}<li>{{ option }}</li>{% endfor %}</ol>'


def printed_page(title: str, body: Markup, css: str = "") -> str:
    """`body` brings its own <h1>. The classes that it can use are listed in printed.html."""
    page = str(html(_FRAME.read_text(encoding="utf-8"), title=title, body=body, css=Markup(css)))
    return bidi.maths_isolated_in(page) if bidi.is_right_to_left() else page


def blanks(*labels: str) -> Markup:
    """A row of labels, each with a line to write on."""
    return html(_BLANKS, labels=labels)


def lettered_list(options: Iterable[str]) -> Markup:
    return html(_OPTIONS, options=map(phrase, options))


def ring_one_letter() -> Markup:
    return html('<p class="quiet">{{ tr("Ring one letter.") }}</p>')


def answer_box(lead: str, words: str = "") -> Markup:
    """An answer for the teacher. `words` is Markdown."""
    return html('<div class="answer"><b>{{ lead }}</b> {{ words }}</div>', lead=lead, words=phrase(words))
