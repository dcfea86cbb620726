"""A test's questions as HTML: on screen, in print, and marked."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from muppetnb.charts.deferred import picture_html
from muppetnb.classes.papers import PosedPart
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.task_titles import title_of
from muppetnb.classes.tasks import Task
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.printed import answer_box, blanks, lettered_list, printed_page
from muppetnb.lessons.prose import phrase, prose
from muppetnb.markup import html, html_table
from muppetnb.reports.task_results import MarkedPart, TaskRow, TaskState

ADVICE = N_("Give a fraction, or round to three significant figures.")

_LEAD = """<div class="mnb-lead-in tex2jax_ignore mathjax_ignore">{{ passages | join }}
{% if asked.story %}<p>{{ asked.story }}</p>{% endif %}{{ table }}
{% if figures %}{{ figures }}{% elif asked.picture %}<p><i>{{ asked.picture }}</i></p>{% endif %}</div>"""
_MARKED = """<section class="mnb-marked-part{{ ' mnb-missed' if part.is_missed }}">{{ lead }}
<h3>{{ tr("Question {number}", number=asked.label) }} <span>{{ score }}</span></h3>
<div>{{ phrase(asked.prompt) }}</div>{{ options }}
{% if drawn %}{{ drawn }}
{%- elif part.words %}<p>{{ tr_html("Answer given: <b><bdi>{answer}</bdi></b>", answer=part.words) }}</p>
{% elif is_on_screen %}<p><i>{{ tr("No answer was given.") }}</i></p>{% endif %}
{% if part.reply %}<div>{{ phrase(part.reply) }}</div>{% endif %}
{% if part.comment %}<p class="mnb-remarked">
{{- tr_html("Teacher's comment: <bdi>{comment}</bdi>", comment=part.comment) }}</p>{% endif %}
{% if solved %}<h4>{{ tr("The solution") }}</h4>{{ solved }}
{% else %}<div><b>{{ tr("The solution:") }}</b> {{ phrase(asked.solution) }}</div>{% endif %}
<div>{{ phrase(asked.worked) }}</div></section>"""
_SHEET = """<section class="sheet"><h1>{{ title }}</h1>{{ name }}<p class="quiet">{{ advice }}</p>
{% for lead, asked, body in parts %}<div class="question">{{ lead }}
<h3>{{ tr("Question {number}", number=asked.label) }} <span class="quiet">(
{{- trn("{n} mark", "{n} marks", asked.marks) }})</span></h3>{{ body }}</div>
{% endfor %}</section>"""
_PRINT_CSS = """.mnb-lead-in img { max-height: 16em; max-width: 100%; }
.mnb-facts :is(th, td) { padding: 0.15em 0.3em; border: 1px solid #999; text-align: center; }"""


def lead_in(part: PosedPart, is_for_a_page: bool = False) -> Markup:
    """The text, table and pictures that stand above a question."""
    asked, figures = part.asked, Markup()
    if asked.picture and part.question:
        figures = picture_html(part.figures) if is_for_a_page else part.figures()
    table = html_table(asked.table[0], asked.table[1:], "mnb-facts") if asked.table else ""
    return html(_LEAD, asked=asked, passages=map(prose, asked.passages), table=table, figures=figures)


def score_of(row: TaskRow) -> str:
    if row.marks is None:
        return tr("Not marked yet")
    score = _out_of(row.marks, row.out_of)
    return tr("{score} so far", score=score) if row.has_unmarked else score


def _out_of(marks: float, out_of: int) -> str:
    return tr("{marks:g} out of {out_of}", marks=marks, out_of=out_of)


def marked_parts(
    row: TaskRow, book: TaskBook, label: str = "", is_in_words: bool = False
) -> dict[str, Markup]:
    """Each part, or the one with this label, with its answer, mark and solution."""
    is_drawn = row.sitting.paper and not is_in_words
    posed = {each.asked.label: each for each in book.posed(row.task, row.ids)} if is_drawn else {}
    parts = (each for each in row.parts if label in ("", each.asked.label))
    return {p.asked.label: _marked(p._replace(posed=posed.get(p.asked.label, p.posed)), row) for p in parts}


def _marked(part: MarkedPart, row: TaskRow) -> Markup:
    question, score = part.posed.question, ""
    if row.task.is_test or row.task.lesson:  # practice counts questions, and not marks
        waiting = tr("Not marked yet") if part.typed else ""
        score = waiting if part.earned is None else _out_of(part.earned, part.asked.marks)
    return html(
        _MARKED,
        part=part,
        asked=part.asked,
        score=score,
        lead=lead_in(part.posed, is_for_a_page=True),
        options=lettered_list(part.asked.options) if part.asked.options else "",
        drawn=question.drawn(part.typed) if question and part.typed else "",
        solved=question.drawn_solved() if question and part.is_missed else "",
        is_on_screen=row.state is not TaskState.ON_PAPER,
        phrase=phrase,
    )


def printed_test(task: Task, papers: Iterable[tuple[str, Sequence[PosedPart]]], key: bool) -> str:
    """`papers` has each pupil's name and version. The `key` has the answers in place of the room for them."""
    sheets, styles = [], dict[Markup, None]()
    title = tr("{title}: key", title=title_of(task)) if key else title_of(task)
    worth = trn("There is {n} mark.", "There are {n} marks.", sum(task.worth.values()))
    advice = " ".join([tr("Show your working."), tr(ADVICE), worth])
    for name, parts in papers:
        styles |= {part.question.styles(): None for part in parts if part.question}
        printed = [(lead_in(p), p.asked, _printed(p, key)) for p in parts]
        sheets.append(html(_SHEET, title=title, name=blanks(name, tr("Date")), advice=advice, parts=printed))
    return printed_page(title, Markup().join([*styles, *sheets]), _PRINT_CSS)


def _printed(part: PosedPart, key: bool) -> Markup:
    asked, question = part.asked, part.question
    words = html("<div>{{ words }}</div>", words=phrase(asked.prompt))
    words += lettered_list(asked.options) if asked.options else ""
    if question:
        return words + (question.printed_solution if key else question.room_to_answer)(PRACTICE)
    answer = tr("Answer: {solution}.", solution=asked.solution)
    return words + (answer_box(answer, asked.worked) if key else blanks(tr("Answer")))
