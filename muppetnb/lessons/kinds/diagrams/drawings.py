"""Diagrams as HTML, with the pupil's boxes on them. Their looks are in diagrams.css."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Diagram
from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.chance.diagrams.tree import TreeDiagram
from muppetnb.chance.diagrams.venn import VennDiagram
from muppetnb.charts import style
from muppetnb.charts.drawing import AnswerBox, DiagramDrawing, Lettering, Stroke
from muppetnb.charts.tables import table_drawing
from muppetnb.charts.trees import tree_drawing
from muppetnb.charts.venns import venn_drawing
from muppetnb.language import NC_, tr
from muppetnb.markup import html

BoxMark = Literal["", "right", "wrong", "unclear"]

_TEXT_BOX, _SMALL_TEXT_BOX, _TICK_BOX = (58, 28), (46, 28), (18, 18)
"""The sizes of inputs, in a drawing's own units."""

_IN_WORDS = {
    "right": NC_("a box", "right"),
    "wrong": NC_("a box", "wrong"),
    "unclear": NC_("a box", "unclear"),
}
_SIGNS = {"right": "✓", "wrong": "✗", "unclear": "?"}
_THEMED = {style.INK: "ink", style.GREY: "line", style.FAINT: "faint", style.PAPER: "paper"}
_THEMED |= {style.PALE_BLUE: "pale", style.BLUE: "blue"}

_FRAME = """\
<div class="mnb-built mnb-built-{{ look }} tex2jax_ignore mathjax_ignore"
 role="group" dir="ltr" aria-label="{{ name }}">
{%- if remark %}<div class="mnb-remark" dir="auto">{{ remark }}</div>{% endif %}{{ content }}</div>"""

_BOX = """\
<span class="mnb-space" data-verdict="{{ box.verdict }}" data-checked="{{ box.text }}">
{%- if live -%}
<input type="text" name="{{ box.id }}" value="{{ box.text }}" aria-label="{{ box.about }}"
 maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false"
 {%- if box.verdict %} aria-description="{{ box.verdict_in_words }}"{% endif %}>
{%- else -%}
<span><span class="mnb-unseen">{{ box.about }}: </span>{{ box.text }}</span>
{%- endif %}{{ box.sign }}</span>"""

_SIGN = '<b class="mnb-box-mark" role="img" aria-label="{{ verdict }}">{{ sign }}</b>'

_TICK = """\
{% if live %}<input type="checkbox" name="{{ id }}" aria-label="{{ about }}"{{ ' checked' if shaded }}>
{%- elif shaded %}<span class="mnb-shaded mnb-unseen">{{ tr("{part}: shaded", part=about) }}</span>
{%- endif %}"""

# Every position is a share of the whole, so that the drawing can narrow while its inputs keep their size.
_DRAWING = """\
{% macro across(x) %}{{ (100 * x / drawing.width) | round(2) }}%{% endmacro %}
{% macro down(y) %}{{ (100 * y / drawing.height) | round(2) }}%{% endmacro %}
{% macro at(shape) %}left:{{ across(shape.x) }};top:{{ down(shape.y) }}{% endmacro %}
<div class="mnb-drawing{{ ' mnb-round' if drawing.is_round }}"
 style="--width:{{ drawing.width | int }};--height:{{ drawing.height | int }};
 --least:{{ drawing.least_scale }}">
<svg viewBox="0 0 {{ drawing.width }} {{ drawing.height }}" preserveAspectRatio="none" aria-hidden="true">
{% for each in strokes %}
<polyline points="{% for x, y in each.points %}{{ '%.1f,%.1f ' % (x, y) }}{% endfor %}"
 style="stroke:{{ themed(each.colour) }};stroke-width:{{ each.width + 0.3 }};
 {{ 'stroke-dasharray:%s %s' % each.dashes if each.dashes else 'stroke-linecap:round' }}"/>{% endfor %}</svg>
{% for each in spots %}
{% if each.id is undefined %}
<span class="mnb-spot mnb-to-{{ each.align }}" style="{{ at(each) }};--size:{{ each.size }};
color:{{ themed(each.colour) }}{{ ';font-weight:700' if each.bold }}{{ ';font-style:italic' if each.italic }}
{%- if each.tile %};min-width:{{ across(each.tile[0]) }};min-height:{{ down(each.tile[1]) }};z-index:1;
background:{{ themed(each.fill) }};border-radius:{{ each.radius }}px{% endif %}
{%- if each.edge != "none" %};border:1px solid {{ themed(each.edge) }}{% endif %}">
{%- if each.about %}<span class="mnb-unseen">{{ each.about }}: </span>{% endif %}{{ each.text }}</span>
{% elif shading %}
<label class="mnb-shadable" style="z-index:{{ 1 + each.layer }};clip-path:polygon(
{%- for x, y in each.outline %}{{ across(x) }} {{ down(y) }}{{ ',' if not loop.last }}{% endfor %})">
<span class="mnb-spot" style="{{ at(each) }}">{{ contents[each.id] }}</span></label>
{% else %}
<span class="mnb-spot mnb-blank" style="{{ at(each) }};--box:{{ across(each.size[0]) }}">
{{- contents[each.id] }}</span>
{% endif %}
{% endfor %}</div>"""


class FilledBox(NamedTuple):
    """A blank place, with what the pupil has put there."""

    id: str
    about: str
    text: str
    verdict: BoxMark = ""

    @property
    def verdict_in_words(self) -> str:
        return tr(_IN_WORDS[self.verdict])

    @property
    def sign(self) -> Markup:
        if not self.verdict:
            return Markup()
        return html(_SIGN, verdict=self.verdict_in_words, sign=_SIGNS[self.verdict])


def framed(look: str, name: str, content: Markup, remark: str = "") -> Markup:
    return html(_FRAME, look=look, name=name, content=content, remark=remark)


def fill_in_html(diagram: Diagram, boxes: Iterable[FilledBox], live: bool) -> Markup:
    """The diagram, with these of its places blank."""
    contents = {box.id: html(_BOX, box=box, live=live) for box in boxes}
    match diagram := replace(diagram, blanks=frozenset(contents)):
        case TreeDiagram():
            drawing = tree_drawing(diagram, _TEXT_BOX)
        case TableDiagram():
            drawing = table_drawing(diagram, _TEXT_BOX if len(diagram.columns) < 5 else _SMALL_TEXT_BOX)
        case VennDiagram():
            drawing = venn_drawing(diagram, _TEXT_BOX if len(diagram.rings) == 2 else _SMALL_TEXT_BOX)
    return _drawing_html(drawing, contents, shading=False)


def shading_html(
    diagram: TableDiagram | VennDiagram, parts: Mapping[str, str], shaded: Collection[str], live: bool
) -> Markup:
    """The diagram, with a tick box in each of the `parts`: their ids, and their names in words."""
    contents = {id: html(_TICK, id=id, about=parts[id], shaded=id in shaded, live=live) for id in parts}
    if isinstance(diagram := replace(diagram, blanks=frozenset(parts)), VennDiagram):
        return _drawing_html(venn_drawing(diagram, _TICK_BOX), contents, shading=True)
    drawing = table_drawing(replace(diagram, cells=diagram.inner_cells), _TICK_BOX)
    return _drawing_html(drawing, contents, shading=True)


def _drawing_html(drawing: DiagramDrawing, contents: Mapping[str, Markup], *, shading: bool) -> Markup:
    content = html(
        _DRAWING,
        drawing=drawing,
        strokes=[each for each in drawing.shapes if isinstance(each, Stroke)],
        spots=[each for each in drawing.shapes if isinstance(each, Lettering | AnswerBox)],
        themed=lambda colour: f"var(--{_THEMED[colour]})" if colour in _THEMED else colour,
        contents=contents,
        shading=shading,
    )
    diagram = drawing.diagram
    return framed("shading" if shading else "numbers", diagram.title, content, diagram.remark)
