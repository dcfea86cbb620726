"""What takes the place of a pupil's room while the class is being asked. Partners answer one by one."""

import time

from markupsafe import Markup
from msgspec.structs import replace

from muppetnb.classes import LiveClass
from muppetnb.classes.class_calls import CALLS, ClassCalls
from muppetnb.classes.lessons import is_asking
from muppetnb.classes.polls import ClassPolls
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.pages.asking.wall import NOTHING_CALLED, judged, question_html
from muppetnb.pages.markbook.tab import sheet_button
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, set_visible, styled
from muppetnb.widgets.play.call_it import PERCENTS
from muppetnb.widgets.play.call_it.verdict import verdict_html

FALLING_SECONDS = 2.5
"""For the projector to show the throw."""

_CALLER = """<section class="mnb-caller">{% if name %}<h3><bdi>{{ name }}</bdi></h3>{% endif %}
{% if buttons %}<div class="mnb-percents" role="group" aria-label="{{ tr("Your call") }}">
{{- buttons | join }}</div>
{% endif %}<p role="status">{{ words }}</p>{{ parts | join }}</section>"""


class AskedPanel(Panel):
    """Empty, except while there is something to answer."""

    def __init__(self, live: LiveClass, device: str) -> None:
        super().__init__(live.lock)
        self._live, self._device = live, device
        self._built_for: object = None
        self._inside = column(classes=["floor"])
        self.show(self._inside)
        styled(self, "put-to-class")

    def refresh(self, is_free: bool) -> bool:
        """Follow the class, unless she may not be interrupted. Returns whether she is being asked."""
        live, projection = self._live, self._live.pacing.projection
        names = {id: live.roster.name_of(live.roster.leading_id(id)) for id in live.seated_on(self._device)}
        wanted = (projection, names) if is_free and is_asking(live) else None
        if wanted != self._built_for:
            earlier, self._inside.children, self._built_for = self._inside.children, [], wanted
            for panel in earlier:
                panel.close()
            if wanted and names:
                kind = _Calling if projection.view == CALLS else _Answering
                self._inside.children = [kind(live, projection.ids[0], names)]
        return bool(self._inside.children)


class _Answering(Panel):
    def __init__(self, live: LiveClass, key: str, names: dict[str, str]) -> None:
        super().__init__(live.lock)
        plan, parts = ClassPolls(live).plan(key), []
        for id, name in names.items():
            set_visible(whose := Words(name, "whose"), len(names) > 1)
            parts += [whose, panel_for(Workbook(plan, live.store_of(id)), plan.step(key))]
        self.show(*parts, Words(tr("Your name is not shown on the projector."), "quiet"))


class _Calling(Panel):
    def __init__(self, live: LiveClass, game: str, names: dict[str, str]) -> None:
        super().__init__(live.lock)
        self._calls, self._names = ClassCalls.of(live, game), names
        self._sheet = LiveSheet(self, {"call": self._call})
        self.show(self.notice, self._sheet)
        self.watch(live, "changes", self._draw)
        self._draw()

    def _call(self, *words: str) -> None:
        match words:
            case [pupil, round, percent] if pupil in self._names and percent in map(str, PERCENTS):
                self._calls.call(pupil, int(round) if round.isdecimal() else -1, int(percent))
                self._draw()
            case _:
                raise Refusal(tr("Press one of the chances."))

    def _draw(self) -> None:
        now = self._calls.now
        wait = now.at / 1000 + FALLING_SECONDS - time.time() if now.stage == "thrown" else 0
        is_falling = 0 < wait <= FALLING_SECONDS and self.later(wait, self._draw)
        cards = Markup().join(self._card(id, "dots" if is_falling else now.stage) for id in self._names)
        self._sheet.drawing = question_html(self._calls) + cards

    def _card(self, pupil: str, stage: str) -> Markup:
        calls, round, name = self._calls, self._calls.now.round, self._names[pupil]
        percent, words, buttons, parts = calls.percents_of(pupil).get(round), "", [], []
        if stage == "calling":
            buttons = [
                sheet_button(f"{each}%", "call", pupil, str(round), str(each), is_on=each == percent)
                for each in PERCENTS
            ]
            words = (
                tr("You can change your call until the dots appear.") if percent else tr("Look at the board.")
            )
        elif stage == "dots":
            words = (
                tr("You called {percent}%. Look up!", percent=percent)
                if percent
                else tr("This one is closed. Look up!")
            )
        else:
            if stage == "thrown":
                question, line, throws = calls.round(round)
                parts.append(Markup(verdict_html(name, replace(question, percent=percent), line, throws)))
            parts.append(judged(name, calls.calls_of(pupil)))
            words = "" if any(parts) else tr(NOTHING_CALLED)
        return html(_CALLER, name=name * (len(self._names) > 1), buttons=buttons, words=words, parts=parts)
