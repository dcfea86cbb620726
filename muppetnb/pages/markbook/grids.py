"""The grid of pupils by questions, by lessons or by skills, and the tab that shows each."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.chance.formatting import percent
from muppetnb.classes.pupils import Pupil
from muppetnb.language import N_, local_numbers, tr, trc
from muppetnb.lessons.progress import own_score
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import Question
from muppetnb.lessons.skills import SKILLS
from muppetnb.markup import html
from muppetnb.pages.markbook import answers
from muppetnb.pages.markbook.pupils import NOTHING_YET, PupilTools
from muppetnb.pages.markbook.tab import Tab, act
from muppetnb.reports.results import Results
from muppetnb.widgets.parts import Words, column, row, set_visible, styled

_CELL = """{% set tag = "button" if act else "span" %}
<{{ tag }} class="{{ look }}{{ ' mnb-picked' if is_picked }}" title="{{ about }}"
{%- if act %} data-act="{{ act }}" tabindex="{{ index }}" aria-label="{{ label }}"{% endif %}>
{{- text }}</{{ tag }}>"""
_GRID = """\
<div class="mnb-class-grid {{ 'mnb-by-question' if picked else 'mnb-by-topic' }}"
 tabindex="0" role="region" aria-label="{{ label }}">
{% for rows in blocks %}<table style="--columns:{{ headings | length }};--worded:{{ letters | sum }}ch">
{#- #}<thead><tr><th scope="col">
{{- tr("Pupil") }}</th>
{%- for each in headings %}<th scope="col" style="--letters:{{ letters[loop.index0] }}ch">{{ each }}</th>
{%- endfor %}</tr></thead><tbody>
{% for name, cells in rows %}<tr><th scope="row">{{ name }}</th>
{%- for each in cells %}<td>{{ each }}</td>{% endfor %}</tr>{% endfor %}</tbody>
{% if loop.last %}<tfoot><tr><th scope="row">{{ tr("Class") }}</th>
{%- for total in totals %}<td>{{ total }}</td>{% endfor %}</tr></tfoot>{% endif %}
</table>{% endfor %}</div>"""
_NAME = """<bdi>{{ pupil.name }}</bdi>
{%- if not pupil.is_placed %} <small>{{ tr("to place") }}</small>{% endif %}"""
_SCORES = N_("Lessons: {lessons.hits} of {lessons.tries}. Practice: {practice.hits} of {practice.tries}.")
_HINT = N_("Press a cell for a pupil's tries, a number for the class's answers, or a name to change it.")


class GridCell(NamedTuple):
    text: object = ""
    look: str = ""
    about: str = ""
    act: str = ""
    """With one, the cell is a button, which a screen reader calls by its `label`."""
    label: str = ""
    score: tuple[float, int] = (0, 0)
    """What it adds to the class's share at the foot of its column."""


GridRow = tuple[GridCell, list[GridCell]]


def grid(label: str, headings: Sequence[GridCell], *blocks: Sequence[GridRow], picked: str = "") -> Markup:
    """The `blocks` of rows stand side by side. A grid in which a cell can be `picked` has narrow columns."""
    columns = zip(*(cells for rows in blocks for _, cells in rows), strict=True)
    sums = [[sum(cell.score[part] for cell in each) for part in (0, 1)] for each in columns]
    totals = [percent(hits / tries, 2) if tries else "" for hits, tries in sums]

    def cell(each: GridCell, index: int = -1) -> Markup:
        is_picked = bool(picked) and each.act == picked
        return _cell(each.text, each.look, each.about, each.act, each.label, is_picked, index)

    heads = [cell(each, 0) for each in headings]
    drawn = [[(cell(name), list(map(cell, cells))) for name, cells in rows] for rows in blocks]
    letters = [0 if each.act else len(str(each.text)) + 1 for each in headings]
    return html(
        _GRID, label=label, headings=heads, letters=letters, blocks=drawn, totals=totals, picked=picked
    )


@lru_cache(4000, typed=True)  # or text would pass for the Markup that equals it
def _cell(text: object, look: str, about: str, act: str, label: str, is_picked: bool, index: int) -> Markup:
    """A live grid is drawn every second, and few of its cells have changed."""
    return html(_CELL, **locals())


def by_lesson(results: Results) -> Markup:
    def cell(pupil: Pupil, lesson: str) -> GridCell:
        if not (result := results.tallies[lesson].rows.get(pupil.id)):
            return GridCell()
        if not (score := result.score).out_of:
            return GridCell("●", "mnb-is-answered", tr("Begun"))
        return _share(
            score.right,
            score.out_of,
            tr("{tried} tried, {first_try} right first time", tried=score.tried, first_try=score.first_try),
        )

    plans = [tally.plan for tally in results.tallies.values()]
    headings = [GridCell(plan.full_title, about=plan.full_title) for plan in plans]
    rows = [(_name(pupil), [cell(pupil, plan.id) for plan in plans]) for pupil in results.register.rows]
    return grid(tr("Results by lesson"), headings, rows) if rows else Markup()


def by_skill(results: Results) -> Markup:
    def cells(pupil: Pupil) -> list[GridCell]:
        met = {
            id: _share(*each.overall, tr(_SCORES, lessons=each.lessons, practice=each.practice))
            for id, each in results.skills(pupil).items()
        }
        return [met.get(skill, GridCell()) for skill in results.skills_met]

    headings = [GridCell(tr(SKILLS[id]), about=tr(SKILLS[id])) for id in results.skills_met]
    rows = [(_name(pupil), cells(pupil)) for pupil in results.register.rows]
    return grid(tr("Results by skill"), headings, rows) if headings else Markup()


def _name(pupil: Pupil) -> GridCell:
    return GridCell(html(_NAME, pupil=pupil), about=pupil.name, label=pupil.name)


def _share(hits: int, tries: int, about: str) -> GridCell:
    look = "first-time" if 4 * hits >= 3 * tries else "in-the-end" if 2 * hits >= tries else "not-yet"
    return GridCell(f"{hits}/{tries}", f"mnb-is-{look}", about, score=(hits, tries))


class LessonsTab(Tab):
    about = N_("Questions right in the end, out of those that check themselves.")
    grid_of = staticmethod(by_lesson)

    def lay_out(self) -> None:
        self._about, self._grid = Words(), self.sheet()
        self.show(self._about, self._grid)

    def facts(self) -> object:
        return self.view.book.results()

    def draw(self) -> None:
        self._grid.drawing = self.grid_of(self.view.book.results())
        self._about.say(tr(self.about if self._grid.drawing else NOTHING_YET))


class SkillsTab(LessonsTab):
    about = N_("Right first time, out of the questions tried in lessons and practice.")
    grid_of = staticmethod(by_skill)


class QuestionsTab(Tab):
    """The grid of pupils by questions. Beside it is what was pressed in it: a cell, a pupil or a question."""

    most_in_a_block = inf
    more_badges: Sequence[answers.Badge] = ()

    def lay_out(self) -> None:
        self._pupil = self._question = ""
        self._grid, self._details = self.sheet(choose=self._choose), self.sheet(choose=self._choose)
        self._back = self.button(tr("Back to the whole class"), self._choose, "small")
        self._tools, self._above = PupilTools(self.view), self.sheet()
        beside = column(self._back, self.notice, self._details, self._tools, classes=["margin"])
        self._both = row(styled(self._grid, "roll"), beside, classes=["at-a-glance"])
        self.show(self._above, self._both)

    def draw(self) -> None:
        view, questions = self.view, self.view.plan.questions
        pupils = [
            each
            for each in view.register.rows
            if each.is_placed or each.id in view.tally.rows or each.id in view.presence
        ]
        pupil = next((each for each in pupils if each.id == self._pupil), None)
        question = next((each for each in questions if each.key == self._question), None)
        self._pupil, self._question = pupil.id if pupil else "", question.key if question else ""
        names = [tr("Page")] * bool(view.presence) + [trc("of an experiment", "Goes")] * view.plan.pools
        headings = [GridCell(name, about=name) for name in names]
        headings += [
            GridCell(
                number,
                "",
                plain(each.prompt),
                act("choose", "", each.key),
                tr("Question {number}", number=number),
            )
            for number, each in view.plan.labelled
        ]
        picked = act("choose", self._pupil, self._question)
        rows, half = [self._row(each) for each in pupils], ceil(len(pupils) / 2)
        blocks = [rows] if len(rows) <= self.most_in_a_block else [rows[:half], rows[half:]]
        drawn = grid(tr("Pupils by questions"), headings, *blocks, picked=picked)
        self._grid.drawing = drawn + answers.key_to_badges(*self.more_badges) if pupils else ""
        self._details.drawing = self._details_of(pupil, question) if pupils else ""
        self._above.drawing = self.above_the_grid()
        self._tools.turn_to(None if question else pupil)
        set_visible(self._back, pupil or question)

    @property
    def whereabouts(self) -> tuple[str, str]:
        return self._pupil, self._question

    def return_to(self, pupil: str, question: str) -> None:
        self._pupil, self._question = pupil, question

    def above_the_grid(self) -> str:
        return "" if self._grid.drawing else tr(NOTHING_YET)

    def at_a_glance(self) -> Markup:
        """What stands beside the grid while nothing is chosen."""
        return answers.card(self.view.plan.title, tr(_HINT), answers.commonest_in_lesson(self.view.tally))

    def _choose(self, pupil: str = "", question: str = "") -> None:
        is_again = (pupil, question) == (self._pupil, self._question)
        self._pupil, self._question = ("", "") if is_again else (pupil, question)
        self.view.pupil = pupil or self.view.pupil

    def _details_of(self, pupil: Pupil | None, question: Question | None) -> Markup:
        view = self.view
        if not pupil:
            return answers.question_card(view, question) if question else self.at_a_glance()
        if not question:
            presence = view.presence.get(pupil.id)
            practice = answers.practice_tries(view, pupil.id)
            return answers.card(pupil.name, presence.words if presence else "", practice)
        heading = tr("{pupil}, question {number}", pupil=pupil.name, number=view.plan.label(question))
        if result := view.tally.rows.get(pupil.id):
            return answers.tries_card(view.plan, question, result, heading)
        return answers.card(heading, tr("No work in this lesson yet."))

    def _row(self, pupil: Pupil) -> GridRow:
        view, cells = self.view, []
        result, presence = view.tally.rows.get(pupil.id), view.presence.get(pupil.id)
        if view.presence:
            look = answers.STUCK.look if presence and presence.is_stuck_in_practice else ""
            cells.append(GridCell(presence.page, look, presence.words) if presence else GridCell())
        if view.plan.pools:
            cells.append(GridCell((result and own_score(view.plan, result.work).tries) or ""))
        for number, question in view.plan.labelled:
            key, score = question.key, (0, 0)
            look, sign, words = answers.badge_of(view, pupil.id, key)
            words = tr(words)
            if result and question.is_checked:
                score = result.attempts[key].right, result.attempts[key].is_tried
            if result and (marked := result.marks.get(key)) and marked.mark is not None:
                sign, words = local_numbers(str(marked.mark)), tr("Marked {mark}", mark=marked.mark)
                if result.has_changed(key):
                    sign, words = f"{sign} !", tr("Marked {mark}, and changed since", mark=marked.mark)
            look += " mnb-is-here" if presence and key in presence.here else ""
            label = tr("{pupil}, question {number}: {state}", pupil=pupil.name, number=number, state=words)
            cells.append(GridCell(sign, look, words, act("choose", pupil.id, key), label, score))
        look = "mnb-offline" if presence and not presence.is_online else ""
        return _name(pupil)._replace(look=look, act=act("choose", pupil.id, "")), cells
