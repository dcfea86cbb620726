"""Tables and Venn diagrams as HTML, with the pupil's boxes on them. Their looks are in diagrams.css."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.chance.diagrams.venn import RADIUS, VennDiagram
from muppetnb.lessons.kinds.diagrams.fill_in import Space
from muppetnb.markup import html

SIGNS = {"right": "✓", "wrong": "✗", "unclear": "?"}

_FRAME = """\
<div class="mnb-built mnb-built-{{ look }} tex2jax_ignore mathjax_ignore"
 role="group" aria-label="{{ name }}">
{%- if remark %}<div class="mnb-remark">{{ remark }}</div>{% endif %}{{ content }}</div>"""

_BOX = """\
<span class="mnb-space{{ ' mnb-blank' if space.blank }}" data-verdict="{{ space.verdict }}"
 data-checked="{{ space.text }}">
{%- if live and space.blank -%}
<input type="text" name="{{ space.id }}" value="{{ space.text }}" aria-label="{{ space.about }}"
 maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false"
 {%- if space.verdict %} aria-description="{{ space.verdict }}"{% endif %}>
{%- else -%}
<span><span class="mnb-unseen">{{ space.about }}: </span>{{ space.text }}</span>
{%- endif %}{{ sign }}</span>"""

_SIGN = '<b class="mnb-box-mark" role="img" aria-label="{{ verdict }}">{{ sign }}</b>'

_TICK = """\
{% if live %}<input type="checkbox" name="{{ id }}" aria-label="{{ about }}"{{ ' checked' if shaded }}>
{%- elif shaded %}<span class="mnb-shaded mnb-unseen">{{ about }}: shaded</span>{% endif %}"""

_TABLE = """\
<table><thead>
<tr><td></td><th colspan="{{ table.columns | length }}" scope="colgroup" class="mnb-stage-name">
{{- table.across }}</th></tr>
<tr><th scope="col" class="mnb-stage-name">{{ table.down }}</th>
{%- for heading in columns %}<th scope="col">{{ heading }}</th>{% endfor %}</tr></thead><tbody>
{% for heading in rows %}{% set row = loop.index0 %}<tr><th scope="row">{{ heading }}</th>
{%- for _ in columns %}{% set cell = cells.get((row, loop.index0)) %}
<td{% if cell and "total" in cell.slot.id %} class="mnb-total"{% endif %}>
{%- if not cell %}–{% elif totals %}<small>{{ cell.outcome }}</small>{{ contents[cell.slot.id] }}
{%- else %}<label class="mnb-shadable">{{ contents[cell.slot.id] }}{{ cell.outcome }}</label>{% endif %}</td>
{%- endfor %}</tr>{% endfor %}</tbody></table>"""

# A region is clipped by each of its rings in turn, and lies on top of those that are in fewer.
_VENN = """\
{% macro at(x, y) %}{{ (100 * x / width) | round(2) }}% {{ (100 * y / height) | round(2) }}%{% endmacro %}
{% macro spot(x, y) %}left:{{ at(x, y) | replace(" ", ";top:") }}{% endmacro %}
<div class="mnb-sets" style="aspect-ratio:{{ width }}/{{ height }}">
{% for region in venn.regions if shading %}
{% set rings = within[region.slot.id] %}
{% for ring in rings %}<span class="mnb-layer" style="z-index:{{ rings | length }};
clip-path:ellipse({{ at(radius, radius) }} at {{ at(*ring.centre) }})">{% endfor %}
<label class="mnb-layer mnb-shadable"><span class="mnb-spot" style="{{ spot(*region.middle) }}">
{{- contents[region.slot.id] }}</span></label>
{% for ring in rings %}</span>{% endfor %}
{% endfor %}
<svg viewBox="0 0 {{ width }} {{ height }}" aria-hidden="true">
{% for x, y in venn.rings | map(attribute="centre") %}<circle cx="{{ x }}" cy="{{ y }}" r="{{ radius }}"/>
{% endfor %}</svg>
{% for ring in venn.rings %}<b class="mnb-ring-{{ ring.letter }}">{{ ring.title }}</b>{% endfor %}
<i aria-hidden="true">ξ</i>
{% for region in venn.regions if not shading %}
<span class="mnb-spot" style="{{ spot(*region.middle) }}">{{ contents[region.slot.id] }}</span>
{% endfor %}</div>"""


def framed(look: str, name: str, content: Markup, remark: str = "") -> Markup:
    return html(_FRAME, look=look, name=name, content=content, remark=remark)


def sign_of(space: Space) -> Markup:
    return html(_SIGN, verdict=space.verdict, sign=SIGNS[space.verdict]) if space.verdict else Markup()


def boxes(spaces: Mapping[str, Space], live: bool) -> dict[str, Markup]:
    return {id: html(_BOX, space=space, live=live, sign=sign_of(space)) for id, space in spaces.items()}


def tick_box(id: str, about: str, shaded: bool, live: bool) -> Markup:
    return html(_TICK, id=id, about=about, shaded=shaded, live=live)


def table_html(table: TableDiagram, contents: Mapping[str, Markup], *, shading: bool = False) -> Markup:
    """`contents` is what stands in each cell. A table for shading has no totals."""
    last: Sequence[str] = () if shading else ("Total",)
    content = html(
        _TABLE,
        table=table,
        rows=[*table.rows, *last],
        columns=[*table.columns, *last],
        cells={(cell.row, cell.column): cell for cell in table.cells},
        contents=contents,
        totals=not shading,
    )
    return framed("table", "Two-way table", content, table.remark)


def venn_html(venn: VennDiagram, contents: Mapping[str, Markup], *, shading: bool = False) -> Markup:
    within = {
        region.slot.id: [ring for ring, is_in in zip(venn.rings, region.inside, strict=True) if is_in]
        for region in venn.regions
    }
    width, height = venn.frame
    content = html(
        _VENN,
        venn=venn,
        width=width,
        height=height,
        radius=RADIUS,
        within=within,
        contents=contents,
        shading=shading,
    )
    return framed("venn", "Venn diagram", content, venn.remark)
