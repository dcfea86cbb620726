"""The teacher's tab for asking the class a question, and for a game that it calls."""

from collections.abc import Container
from functools import partial
from typing import cast

from markupsafe import Markup

from muppetnb.classes import LiveClass, Projection
from muppetnb.classes.class_calls import CALLS, ClassCalls
from muppetnb.classes.polls import CLOSED_POLL, OPEN_POLL, ClassPolls
from muppetnb.classes.task_book import TaskBook
from muppetnb.engine.definition import registered_games
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.kinds.poll import PollKind
from muppetnb.lessons.prose import plain
from muppetnb.markup import html, html_table
from muppetnb.pages.asking.wall import class_html, poll_html
from muppetnb.pages.markbook.pupils import lines_with_buttons
from muppetnb.pages.markbook.tab import Chooser, Tab, sheet_button
from muppetnb.pages.teacher.view import LiveView
from muppetnb.text import listed
from muppetnb.widgets.parts import TextArea, TextBox, Words, column, row, set_visible, styled
from muppetnb.widgets.play.call_it.verdict import Judge

EARLIER = 8
KINDS = [
    (N_("A choice"), "choice"),
    (N_("A number"), "number"),
    (N_("A chance"), "chance"),
    (N_("A sentence"), "sentence"),
]

_BUTTONS = '<p class="mnb-controls">{{ buttons | join }}</p>'
_WAITING = '<p>{{ tr_html("Still to answer: <bdi>{names}</bdi>.", names=names) }}</p>'
_ABOUT_CALLS = N_("Bots play on the projector. Before a throw, each pupil says how likely something is.")


def _still_to_answer(live: LiveClass, answered: Container[str]) -> Markup:
    here = {each.id: each for device in live.online() for each in live.roster.on(device)}
    is_free = TaskBook.of(live).is_free_to_ask
    names = sorted(each.name for id, each in here.items() if id not in answered and is_free(each.ids))
    return html(_WAITING, names=listed(names)) if names else Markup()


class PollControls(Tab):
    view: LiveView

    def lay_out(self) -> None:
        self._prompt, self._kind = TextBox(tr("Your question")), Chooser(self, tr("They give"))
        self._options = TextArea(tr("Options, one to a line"), tr("Yes\nNo"), rows=3)
        self._kind.offer([(tr(label), kind) for label, kind in KINDS])
        self._now = self.sheet(ask=partial(self.view.live.put_to_class, OPEN_POLL), allow=self._allow)
        asking = row(self._kind, self.button(tr("Ask the class"), self._ask, "primary"), classes=["once"])
        form = column(self._prompt, self._options, asking, classes=["poll-form"])
        self.show(Words(tr("Ask the class"), "subheading"), form, self.notice, self._now)

    def facts(self) -> object:
        return object()  # the view doesn't follow the answers, so they are read at every poll

    def draw(self) -> None:
        set_visible(self._options, self._kind.value == "choice")
        polls, projection = ClassPolls(self.view.live), self.view.live.pacing.projection
        steps = polls.steps
        key = projection.ids[0] if projection.view in (OPEN_POLL, CLOSED_POLL) else ""
        earlier = [
            (plain(step.prompt), self.view.project_button(tr("Project the answers"), CLOSED_POLL, step.key))
            for step in reversed(steps.values())
            if step.key != key
        ]
        on_the_wall = (
            self._on_the_wall(polls, key, projection.view == OPEN_POLL) if key in steps else Markup()
        )
        self._now.drawing = on_the_wall + lines_with_buttons(tr("Earlier questions"), earlier[:EARLIER])

    def _on_the_wall(self, polls: ClassPolls, key: str, is_open: bool) -> Markup:
        live, answers, allowed = polls.live, polls.answers(key), polls.allowed
        close = sheet_button(tr("Close it, and keep the answers up"), "project", CLOSED_POLL, key)
        drawn = html(_BUTTONS, buttons=[close if is_open else sheet_button(tr("Open it again"), "ask", key)])
        drawn += poll_html(polls, key) + (_still_to_answer(live, answers) if is_open else "")
        if polls.steps[key].is_written:
            lines = [
                (
                    f"{live.roster.name_of(id)}: {each.text}",
                    sheet_button(trc("on the wall", "Project"), "allow", each.id, is_on=each.id in allowed),
                )
                for id, each in sorted(answers.items(), key=lambda each: each[1].at)
            ]
            drawn += lines_with_buttons(tr("Only you see these, until you project them"), lines)
        return drawn

    def _ask(self) -> None:
        kind = cast(PollKind, self._kind.value)
        options = self._options.value.splitlines() if kind == "choice" else []
        ClassPolls(self.view.live).ask(self._prompt.value, kind, options)
        self._prompt.value = ""

    def _allow(self, answer: str) -> None:
        polls = ClassPolls(self.view.live)
        polls.allow(answer, answer not in polls.allowed)


class CallsControls(Tab):
    view: LiveView

    def lay_out(self) -> None:
        self._now = self.sheet(begin=self._begin, on=self._go_on, finish=self._finish, names=self._show_names)
        self.show(Words(tr("The class calls it"), "subheading"), self.notice, self._now)

    def facts(self) -> object:
        return object()

    def draw(self) -> None:
        live = self.view.live
        calls = ClassCalls.latest(live)
        is_up = calls and live.pacing.projection == Projection(CALLS, (calls.id,))
        drawn = self._controls(calls) if calls and is_up else Markup()
        if not (calls and is_up) or calls.now.stage == "over":
            buttons = [
                sheet_button(tr("Start {game}", game=each.game.board_kind.title), "begin", name)
                for name, each in registered_games().items()
            ]
            if calls and not is_up:
                buttons.append(sheet_button(tr("Go back to the last game"), "on", calls.id, ""))
            drawn += html("<p>{{ words }}</p>", words=tr(_ABOUT_CALLS)) + html(_BUTTONS, buttons=buttons)
        if calls and (ranking := calls.ranking()):
            scores = [(live.roster.name_of(id), Judge("", "", made).summary) for id, made in ranking.items()]
            drawn += html_table([tr("Pupil"), trc("in calling throws", "Score")], scores)
        self._now.drawing = drawn

    def _controls(self, calls: ClassCalls) -> Markup:
        now, buttons = calls.now, []
        if now.stage != "over":
            question, line, _ = calls.round(now.round)
            throw = tr("Spin") if line.columns[question.column].verb == "spin" else tr("Roll")
            label = {"calling": tr("Show the dots"), "dots": throw, "thrown": tr("Next question")}[now.stage]
            buttons = [
                sheet_button(label, "on", calls.id, now.id),
                sheet_button(tr("Finish"), "finish", calls.id),
            ]
        buttons.append(sheet_button(tr("Name the top five"), "names", calls.id, is_on=calls.shows_names))
        waiting = _still_to_answer(calls.live, calls.percents_in(now.round)) if now.stage == "calling" else ""
        return html(_BUTTONS, buttons=buttons) + class_html(calls) + waiting

    def _begin(self, game: str) -> None:
        ClassCalls.begin(self.view.live, registered_games()[game].game())

    def _go_on(self, game: str, seen: str) -> None:
        if seen:
            ClassCalls.of(self.view.live, game).go_on(seen)
        else:
            self.view.live.put_to_class(CALLS, game)

    def _finish(self, game: str) -> None:
        question = tr("Finish the game here, and show each pupil how well she judged?")
        self.view.ask(question, tr("Finish it"), ClassCalls.of(self.view.live, game).finish)

    def _show_names(self, game: str) -> None:
        calls = ClassCalls.of(self.view.live, game)
        calls.show_names(not calls.shows_names)


class AskTab(Tab):
    outlasts_leaving = True

    def lay_out(self) -> None:
        self._halves = [styled(kind(self.view), "note") for kind in (PollControls, CallsControls)]
        self.show(row(*self._halves, classes=["halves", "ask-tab"]))

    def refresh(self) -> None:
        for half in self._halves:
            half.refresh()
