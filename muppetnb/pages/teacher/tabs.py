"""The tabs of a live class's page. Most are the markbook's, with something added."""

from pathlib import Path
from typing import ClassVar

from markupsafe import Markup

from muppetnb.classes.lessons import read_own_lesson
from muppetnb.classes.tables import Tables
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc
from muppetnb.markup import html
from muppetnb.pages.markbook import answers
from muppetnb.pages.markbook.charts import class_charts, goes_chart
from muppetnb.pages.markbook.codes import CodesPanel
from muppetnb.pages.markbook.grids import QuestionsTab
from muppetnb.pages.markbook.panel import TALLY, MarkbookTabs
from muppetnb.pages.markbook.pupils import PastChanges, lines_with_buttons
from muppetnb.pages.markbook.tab import Tab, act, sheet_button
from muppetnb.pages.markbook.tally_tab import TallyTab
from muppetnb.pages.tables import FiguresPanel
from muppetnb.pages.teacher.invitation import invitation_card
from muppetnb.pages.teacher.view import CHARTS, FIGURES, JOIN, TABLE, LiveView, revealed_in
from muppetnb.reports.practising import Practising
from muppetnb.reports.presence import IN_PRACTICE
from muppetnb.reports.tally import Tally
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import TextBox, Words, column, row

_GLANCE = """<section class="mnb-note"><h2>
{{- trc("a list of pupils", "Stuck") if stuck else tr("Nobody is stuck") }}
<small>{{ tr("{online} of {all} connected", online=online | sum, all=online | length) }}</small></h2>
<ul class="mnb-chips">
{% for name, number, act in stuck %}<li><button class="mnb-is-stuck" data-act="{{ act }}">
{%- if number %}{{ tr_html("<bdi>{pupil}</bdi> on {question}", pupil=name, question=number) }}
{%- else %}{{ tr_html("<bdi>{pupil}</bdi> in practice", pupil=name) }}{% endif -%}
</button></li>{% endfor %}</ul>{{ mistakes }}</section>"""
_PRACTISING = """{% for skill, pupils in skills.items() %}<h3>{{ skill }}</h3><ul class="mnb-chips">
{% for name, now, act in pupils %}<li><button class="mnb-practising" data-act="{{ act }}">
<bdi>{{ name }}</bdi> {{ now.signs }}</button></li>{% endfor %}</ul>{% endfor %}"""
_IN_PRACTICE = answers.Badge("mnb-is-not-tried", IN_PRACTICE, N_("In practice"))
_NO_CHARTS = '<p class="mnb-note">{{ tr("The charts appear here as the pupils predict and play.") }}</p>'
_TITLED = '<div class="mnb-spread"><h2>{{ title }}</h2>{{ button }}</div>'
_LESSONS = """<h2>{{ tr("Lessons open to the class") }}</h2>
<div class="mnb-lesson-switches">{{ buttons | join }}</div>"""
_ABOUT_UPLOADED = N_("Your own lessons are added and first opened under All classes.")
_ABOUT_OWN = N_("A file in the class's folder. One with Python beside it needs --lesson and --trust.")


class ProgressTab(QuestionsTab):
    """While nothing is chosen in the grid, it has who is stuck and the class's dots beside it."""

    view: LiveView
    most_in_a_block = 15  # so that thirty fit on a laptop's screen
    more_badges = (
        answers.STUCK,
        answers.Badge("mnb-is-not-tried mnb-is-here", "", N_("On it now")),
        _IN_PRACTICE,
    )

    def above_the_grid(self) -> str:
        return "" if self.view.presence else invitation_card(self.view.invitation)

    def at_a_glance(self) -> Markup:
        view, numbers = self.view, {each.key: self.view.plan.label(each) for each in self.view.plan.questions}
        stuck = [
            (view.register.find(id).name, numbers[key], act("choose", id, key))
            for id, each in view.presence.items()
            for key in each.stuck
        ]
        skills: dict[str, list[tuple[str, Practising, str]]] = {}
        for id, each in view.presence.items():
            if each.practising:
                name, choose = view.register.find(id).name, act("choose", id, "")
                skills.setdefault(each.practising.skill, []).append((name, each.practising, choose))
                stuck += [(name, "", choose)] * each.is_stuck_in_practice
        online = [each.is_online for each in view.presence.values()]
        glance = html(_GLANCE, stuck=stuck, online=online, mistakes=answers.commonest_in_lesson(view.tally))
        if skills:
            glance += answers.card(tr("In practice"), html(_PRACTISING, skills=dict(sorted(skills.items()))))
        if view.plan.pools:
            glance += goes_chart(view.charted, revealed_in(view.live, view.lesson))
        return glance


class ResultsTab(TallyTab):
    """The tally with its charts first, where an exact answer is revealed to the pupils too."""

    view: LiveView

    def lay_out(self) -> None:
        super().lay_out()
        self._heading = self.sheet()
        self.show(self.charts, self._heading, self.desk, self.headline, self.tools)

    def draw(self) -> None:
        super().draw()
        title = (
            tr("Real dice, and work from elsewhere") if self.view.plan.pools else tr("Work from elsewhere")
        )
        button = self.view.project_button(tr("Project these charts"), CHARTS, self.view.lesson)
        self._heading.drawing = html(_TITLED, title=title, button=button)

    def revealed(self) -> set[str]:
        return revealed_in(self.view.live, self.view.lesson)

    def charts_of(self, tally: Tally, revealed: set[str]) -> Markup:
        return class_charts(tally, revealed, self.view.exact_button) or html(_NO_CHARTS)


class AnswersTab(Tab):
    def lay_out(self) -> None:
        self._cards = self.sheet()
        self.show(self.notice, self._cards)

    def draw(self) -> None:
        self._cards.drawing = answers.answer_cards(self.view)


class GamesTab(Tab):
    view: LiveView

    def lay_out(self) -> None:
        self._tables = self.sheet()
        self.show(self.notice, self._tables, FiguresPanel(self.view.live))

    def facts(self) -> object:
        return object()  # the view doesn't follow the tables, so they are read at every poll

    def draw(self) -> None:
        tables, project = Tables.of(self.view.live), self.view.project_button
        tables.refresh()
        in_play = [
            (f"{each.title}: {each.who_plays()}", project(trc("on the wall", "Project"), TABLE, each.id))
            for each in tables.in_play()
        ]
        heading = tr("Tables in play") if in_play else tr("No table is in play")
        figures = html(
            _TITLED, title=tr("Finished games"), button=project(tr("Project the figures"), FIGURES)
        )
        self._tables.drawing = answers.card(heading, lines_with_buttons("", in_play)) + figures


class LiveMarkbookTab(MarkbookTabs):
    """Without the grid, the tasks and the tally, which the page has at its top."""

    tabs: ClassVar = {
        name: kind for name, kind in MarkbookTabs.tabs.items() if name not in ("Questions", "Tasks", TALLY)
    }


class ClassTab(Tab):
    """Setting the class up: its link, its door, its codes, its lessons, and pupils who were removed."""

    view: LiveView
    outlasts_leaving = True

    def lay_out(self) -> None:
        self._door, self._lessons = self.sheet(door=self._swing_door), self.sheet(open=self._open_or_close)
        self._file = TextBox(tr("Your own lesson"), placeholder="socks.md")
        self._changes = PastChanges(self.view)
        adding = row(
            self._file, self.button(tr("Open it"), self._add_own, "small", "primary"), classes=["form"]
        )
        self._link, self._codes = BareHTML(), CodesPanel(self.view, lambda: self.view.invitation.link)
        joining = column(self._link, self._door, self._codes, self._changes, classes=["note"])
        own = (
            [Words(tr(_ABOUT_UPLOADED))]
            if self.view.invitation.key
            else [adding, Words(tr(_ABOUT_OWN), "quiet")]
        )
        lessons = column(self._lessons, *own, self.notice, classes=["note"])
        self.show(row(joining, lessons, classes=["halves"]))

    def draw(self) -> None:
        live = self.view.live
        self._link.value = invitation_card(self.view.invitation)
        door = sheet_button(tr("Close the door to newcomers"), "door", is_on=not live.roster.door_is_open)
        self._door.drawing = door + " " + self.view.project_button(tr("Project the link"), JOIN)
        buttons = [
            sheet_button(title, "open", id, is_on=id in live.pacing.open_lessons)
            for id, title in self.view.lesson_titles().items()
        ]
        self._lessons.drawing = html(_LESSONS, buttons=buttons)
        self._codes.refresh()
        self._changes.refresh()

    def _swing_door(self) -> None:
        self.view.live.set_door(not self.view.live.roster.door_is_open)

    def _open_or_close(self, lesson: str) -> None:
        self.view.live.set_open(lesson, lesson not in self.view.live.pacing.open_lessons)

    def _add_own(self) -> None:
        if not (typed := self._file.value.strip().strip('"')):
            raise Refusal(tr("Type the name of the lesson's file first."))
        live = self.view.live
        file = live.own_lessons.path_of(str(Path(typed).expanduser()))
        plan = read_own_lesson(file)
        self.view.book.learn(plan)
        live.offer(plan.id, file)
        live.set_open(plan.id)
        self._file.value = ""
