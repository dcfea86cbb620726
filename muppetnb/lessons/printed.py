"""The frame of every page in the teacher's pack: one file that needs no internet, for a screen or paper."""

from pathlib import Path

from markupsafe import Markup

from muppetnb.markup import html

_FRAME = Path(__file__).with_name("printed.html")


def printed_page(title: str, body: Markup, css: str = "") -> str:
    """`body` brings its own <h1>. The classes that it can use are listed in printed.html."""
    return str(html(_FRAME.read_text(encoding="utf-8"), title=title, body=body, css=Markup(css)))
