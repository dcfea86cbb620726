"""The grid of pupils by questions, as one piece of HTML."""

from math import ceil

from markupsafe import Markup

from muppetnb.lessons.progress import own_score
from muppetnb.lessons.prose import plain
from muppetnb.markup import html
from muppetnb.reports.live_attempts import QuestionState
from muppetnb.reports.overview import ClassOverview, PupilRow

ROWS_ON_A_SCREEN = 15
Choice = tuple[str, int | None]
"""A pupil's id and the place of a question. With only one of them, it is a whole row or column."""

_GRID = """<div class="mnb-class-grid">{% for rows in blocks %}
<table aria-label="Pupils by questions, part {{ loop.index }}" style="--questions:{{ questions | length }}">
<thead><tr><th scope="col">Pupil</th><th scope="col">Page</th>
{%- if pools %}<th scope="col">Goes</th>{% endif %}
{% for question in questions %}<th scope="col"><button data-act="question {{ loop.index0 }}"
 class="{{ 'mnb-picked' if chosen == ('', loop.index0) }}" tabindex="{{ 0 if loop.first else -1 }}"
 aria-label="Question {{ loop.index }}" title="{{ question }}">{{ loop.index }}</button></th>{% endfor %}
</tr></thead><tbody>{{ rows | join }}</tbody></table>{% endfor %}</div>
<p class="mnb-grid-key">{% for state in states %}
<span><i class="{{ state.look }}" aria-hidden="true">{{ state.sign }}</i> {{ state.words }}</span>{% endfor %}
<span><i class="mnb-is-not-started mnb-is-here"></i> on it now</span></p>"""
_ROW = """<tr class="{{ 'mnb-offline' if not row.is_online }}"><th scope="row">
<button data-act="pupil {{ row.id }}" tabindex="{{ -1 if cells else 0 }}" title="{{ row.name }}"
 class="{{ 'mnb-picked' if chosen == (row.id, none) }}"><bdi>{{ row.name }}</bdi></button></th>
<td title="{{ where }}">{{ page }}</td>{% if goes is not none %}<td>{{ goes or "" }}</td>{% endif %}
{% for state, is_here in cells %}<td><button data-act="tries {{ row.id }} {{ loop.index0 }}" tabindex="-1"
 class="{{ state.look }}{{ ' mnb-is-here' if is_here }}{{ ' mnb-picked' if chosen == (row.id, loop.index0) }}"
 aria-label="{{ row.name }}, question {{ loop.index }}: {{ state.words }}">{{ state.sign }}</button></td>
{%- endfor %}</tr>"""


def whereabouts(overview: ClassOverview, row: PupilRow) -> str:
    page = "" if row.screen is None else f"page {row.screen + 1}, {overview.screens[row.screen].title}"
    if row.is_online and not row.elsewhere:
        return f"On {page}" if page else "Has not opened this lesson"
    now = f"In {row.elsewhere}" if row.is_online else "Not connected"
    return f"{now}. Was on {page}" if page else now


class PupilGrid:
    """Only the rows that have changed are drawn again."""

    def __init__(self, overview: ClassOverview) -> None:
        self._overview = overview
        self._prompts = [plain(question.prompt) for question in overview.plan.questions]
        self._rows: dict[str, tuple[PupilRow, Choice | None, Markup]] = {}

    def drawn(self, chosen: Choice | None) -> Markup:
        rows = [
            self._row(row, chosen if chosen and chosen[0] == row.id else None) for row in self._overview.rows
        ]
        half = ceil(len(rows) / 2)
        return html(
            _GRID,
            blocks=[rows] if len(rows) <= ROWS_ON_A_SCREEN else [rows[:half], rows[half:]],
            questions=self._prompts,
            pools=self._overview.plan.pools,
            chosen=chosen,
            states=QuestionState,
        )

    def _row(self, row: PupilRow, chosen: Choice | None) -> Markup:
        if (known := self._rows.get(row.id)) and known[0] is row and known[1] == chosen:
            return known[2]
        overview, plan = self._overview, self._overview.plan
        screen = row.screen if row.is_online and not row.elsewhere else None
        page = (
            "off" if not row.is_online else "away" if row.elsewhere else "" if screen is None else screen + 1
        )
        cells = zip(row.attempts, plan.questions, strict=True)
        drawn = html(
            _ROW,
            row=row,
            chosen=chosen,
            page=page,
            where=whereabouts(overview, row),
            goes=own_score(plan, row.work).tries if plan.pools else None,
            cells=[(attempt.state, overview.is_at(screen, question)) for attempt, question in cells],
        )
        self._rows[row.id] = row, chosen, drawn
        return drawn
