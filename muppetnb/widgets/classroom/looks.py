"""Small pieces that the classroom's widgets share. Their looks are in classroom.css."""

from collections.abc import Iterable, Sequence
from html import escape

import ipywidgets

from muppetnb.widgets.parts import row


def single_clicks(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row whose buttons ignore the second click of a double click."""
    return row(*children, classes=["once"])


def text_box(label: str, value: str = "", placeholder: str = "") -> ipywidgets.Text:
    """It sends its text once, on leaving it. Sent key by key, the last keys can arrive after the click."""
    return ipywidgets.Text(
        value, description=label, placeholder=placeholder or "\u200b", continuous_update=False
    )


def text_area(label: str, value: str = "") -> ipywidgets.Textarea:
    return ipywidgets.Textarea(value, description=label, rows=3, continuous_update=False)


def html_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="mnb-sheet"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
