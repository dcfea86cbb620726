"""The markbook's tables. A colour never stands alone: each cell has its figure or its sign."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.chance.formatting import percent
from muppetnb.classes.class_roll import ClassRoll
from muppetnb.classes.portfolios import Portfolio
from muppetnb.lessons.kinds.diagrams.built import BuiltQuestion
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.skills import SKILLS
from muppetnb.markup import html, html_table
from muppetnb.reports.exports import STATES, Answered, answers_of, skills_met
from muppetnb.text import counted

_SIGNS = {"first": "✓", "later": "(✓)", "wrong": "✗", "shown": "shown", "given": "•", "none": ""}

_GRID = """\
<div class="mnb-marks-grid tex2jax_ignore mathjax_ignore" tabindex="0" role="region" aria-label="{{ label }}">
<table><thead><tr><th scope="col">Pupil</th>
{% for top, under in headings %}
<th scope="col" title="{{ under }}">{{ top }}<small>{{ under }}</small></th>{% endfor %}</tr></thead>
<tbody>{% for row, cells in rows %}<tr><th scope="row">{{ row.name }}
{%- if not row.is_placed %} <small>to place</small>{% endif %}</th>
{%- for cell in cells %}<td class="mnb-went-{{ cell.look }}" title="{{ cell.about }}">{{ cell.text }}</td>
{%- endfor %}</tr>{% endfor %}</tbody>
<tfoot><tr><th scope="row">Class</th>{% for total in totals %}<td>{{ total }}</td>{% endfor %}</tr></tfoot>
</table></div>"""

_KEY = """<span class="mnb-marks-key">
{%- for state, sign in signs.items() if sign %}<span><b class="mnb-went-{{ state }}">{{ sign }}</b> \
{{ names[state] }}</span>{% endfor %}</span>"""

_TRIES = """\
{% for words, picture in tries %}<div class="mnb-try">{{ words }}{{ picture }}</div>{% endfor %}
{% if marked %}<p><b>Mark: {{ "none" if marked.mark is none else marked.mark }}.</b> {{ marked.comment }}
{% if has_changed %}<b>Changed since it was marked.</b>{% endif %}</p>{% endif %}"""


class GridCell(NamedTuple):
    text: str = ""
    look: str = "none"
    about: str = ""
    hits: int = 0
    tries: int = 0


def by_lesson(roll: ClassRoll) -> Markup:
    def cell(row: Portfolio, lesson: str) -> GridCell:
        if not (score := row.score(lesson)):
            return GridCell()
        about = f"{score.tried} tried, {score.first_try} right at the first try"
        return _share(score.right, score.out_of, about) if score.out_of else GridCell("•", "given", "Begun")

    plans = [roll.plans[id] for id in roll.lessons]
    headings = [(f"Lesson {plan.number}" if plan.number else plan.id, plan.title) for plan in plans]
    return _grid(
        "Results by lesson", headings, [(row, [cell(row, id) for id in roll.lessons]) for row in roll.rows]
    )


def by_question(roll: ClassRoll, lesson: str) -> Markup:
    questions = roll.plans[lesson].questions
    headings = [(f"Q{number}", plain(each.prompt)) for number, each in enumerate(questions, 1)]
    rows = [
        (row, [*map(_answer_cell, answers_of(roll, row, lesson))] or [GridCell()] * len(questions))
        for row in roll.rows
        if row.is_placed or row.parcels_in(lesson)
    ]
    return _grid("Results by question", headings, rows)


def key_to_signs() -> Markup:
    return html(_KEY, signs=_SIGNS, names=STATES)


def by_skill(roll: ClassRoll) -> Markup:
    def cells(row: Portfolio) -> list[GridCell]:
        found = {
            id: _share(
                *each.overall, "Lessons: {} of {}. Practice: {} of {}.".format(*each.lessons, *each.practice)
            )
            for id, each in row.skills().items()
        }
        return [found.get(skill, GridCell()) for skill in skills]

    skills = skills_met(roll)
    return _grid(
        "Results by skill", [("", SKILLS[id]) for id in skills], [(row, cells(row)) for row in roll.rows]
    )


def pupil_s_lesson(roll: ClassRoll, row: Portfolio, lesson: str) -> Markup:
    rows = [
        (
            html(
                "{{ number }}. {{ words }}", number=each.number, words=phrase(each.response.question.prompt)
            ),
            html(
                '<span class="mnb-went-{{ state }}">{{ words }}</span>',
                state=each.response.state,
                words=_result(each),
            ),
            _tries(each),
        )
        for each in answers_of(roll, row, lesson)
    ]
    return html_table(["Question", "Result", "Answers"], rows, "mnb-sheet mnb-portfolio")


def pupil_s_skills(row: Portfolio) -> Markup:
    def of(hits: int, tries: int) -> str:
        return f"{hits} of {tries}" if tries else ""

    rows = [
        (SKILLS[id], of(*each.lessons), of(*each.practice), each.level or "")
        for id, each in row.skills().items()
    ]
    return (
        html_table(["Right first time", "In lessons", "In practice", "Level passed"], rows)
        if rows
        else Markup()
    )


def _grid(
    label: str, headings: Sequence[tuple[str, str]], rows: Sequence[tuple[Portfolio, list[GridCell]]]
) -> Markup:
    columns = zip(*(cells for _, cells in rows), strict=True)
    sums = [(sum(cell.hits for cell in each), sum(cell.tries for cell in each)) for each in columns]
    totals = [percent(hits / tries, 2) if tries else "" for hits, tries in sums]
    return html(_GRID, label=label, headings=headings, rows=rows, totals=totals)


def _share(hits: int, tries: int, about: str) -> GridCell:
    look = "first" if 4 * hits >= 3 * tries else "later" if 2 * hits >= tries else "wrong"
    return GridCell(f"{hits}/{tries}", look, about, hits, tries)


def _answer_cell(each: Answered) -> GridCell:
    response = each.response
    if each.marked and each.marked.mark is not None:
        return GridCell(f"{each.marked.mark}{' !' * each.has_changed}", "given", _result(each))
    counts = response.is_checked and response.state != "none"
    return GridCell(_SIGNS[response.state], response.state, _result(each), response.right, counts)


def _result(each: Answered) -> str:
    if each.marked:
        return "Changed since marked" if each.has_changed else "Marked"
    hints = each.response.hints
    return STATES[each.response.state] + f", {counted(hints, 'hint')}" * bool(hints)


def _tries(each: Answered) -> Markup:
    question, response = each.response.question, each.response
    words, pictures = response.words, [Markup()] * len(response.tries)
    if isinstance(question, BuiltQuestion) and words:
        pictures[-1] = question.drawn(response.tries[-1])
    if isinstance(question, Explanation) and response.text not in ("", *words[-1:]):
        words, pictures = [*words, response.text], [*pictures, Markup()]
    tries = zip(words, pictures, strict=True)
    return html(_TRIES, tries=tries, marked=each.marked, has_changed=each.has_changed)
