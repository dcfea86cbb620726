"""HTML from templates. Whatever is filled in stays text, unless it is Markup already."""

from collections.abc import Iterable, Sequence
from functools import cache
from numbers import Number
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from muppetnb.language import current_language, tr, trc, trn
from muppetnb.language.grammar import Inflected

_TEMPLATES = jinja2.Environment(
    autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_compiled = cache(_TEMPLATES.from_string)

_TABLE = """\
<table class="{{ look }} tex2jax_ignore mathjax_ignore">
{%- if caption %}<caption style="caption-side:bottom">{{ caption }}</caption>{% endif %}
{%- if headings %}<thead><tr>
  {%- for heading in headings %}
    {%- if heading %}<th scope="col">{{ heading }}</th>{% else %}<td></td>{% endif %}
  {%- endfor %}</tr></thead>{% endif %}
<tbody>{% for row in rows %}<tr><th scope="row">{{ row[0] }}</th>
  {%- for cell in row[1:] %}<td>{{ cell }}</td>{% endfor %}</tr>{% endfor %}</tbody></table>"""


def html(template: str, /, **values: object) -> Markup:
    """`template` is Jinja, written in this package and never by a user. It can call `tr`.

    >>> html("<b>{{ name }}</b>", name="Ann & <Bo>")
    Markup('<b>Ann &amp; &lt;Bo&gt;</b>')
    """
    return Markup(_compiled(template).render(values))


def tr_html(message: str, /, **values: object) -> Markup:
    """`tr` for a sentence that holds tags, or values that are Markup.

    >>> tr_html("<b>{name}</b> has won!", name="<Bo>")
    Markup('<b>&lt;Bo&gt;</b> has won!')
    """
    safe = {
        name: each if isinstance(each, Number | Inflected) else escape(each) for name, each in values.items()
    }
    return Markup(tr(message, **safe))


_TEMPLATES.globals.update(tr=tr, trc=trc, trn=trn, tr_html=tr_html, language=current_language)


def html_table(
    headings: Sequence[object], rows: Iterable[Sequence[object]], look: str = "mnb-sheet", caption: str = ""
) -> Markup:
    """Each row's first cell is its heading."""
    return html(_TABLE, headings=headings, rows=rows, look=look, caption=caption)


def bar(share: float) -> Markup:
    """A bar beside a figure. It carries its own looks, which an untrusted notebook keeps."""
    return html('<div style="background:#56b4e9;height:0.8em;width:{{ px }}px"></div>', px=round(120 * share))


@cache
def style_sheet(path: Path) -> Markup:
    """For a cell's value, which has to look right with no kernel behind it."""
    return html("<style>{{ css | safe }}</style>", css=path.read_text(encoding="utf-8"))
