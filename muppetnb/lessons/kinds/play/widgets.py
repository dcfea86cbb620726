"""An experiment run draw by draw, with the results counted beside it."""

from random import Random

import ipywidgets

from muppetnb.chance.outcomes import shown
from muppetnb.engine import seeding
from muppetnb.language import NC_, tr
from muppetnb.lessons.kinds.play.apparatus import Colours, apparatus, token
from muppetnb.lessons.kinds.play.stages import StagedGo, first_fork, staged_go
from muppetnb.lessons.kinds.play.step import PlayStep
from muppetnb.lessons.widgets.go_counts import QUICK, go_counts, goes_in_words, quick_goes
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.markup import html
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

CLICKS = 3
"""The most that one go takes. The last of them does all the stages that are left."""
MOST_SHOWN = 12

_VERBS = {
    "bag": (NC_("from a bag", "Draw"), NC_("from a bag", "Draw again")),
    "die": (NC_("a button", "Roll"), NC_("a button", "Roll again")),
    "spinner": (NC_("a button", "Spin"), NC_("a button", "Spin again")),
}
_SCENE = """<div class="mnb-scene">{{ apparatus or "<div></div>" | safe }}
<div>{{ "… " if more }}{{ tokens | join }}</div><b>{{ verdict }}</b></div>"""


class PlayPanel(StepPanel[PlayStep]):
    def build(self) -> list[ipywidgets.Widget]:
        step = self.step
        self._rng, self._colours = Random(seeding.choose_seed(None)), Colours()
        self._go: StagedGo | None = None
        self._shown = 0
        self._scene, self._counts = styled(BareHTML(), "live"), BareHTML()
        self._next = self.button("", self._advance, "primary")
        self._quick = self.button(quick_goes(step), self._quick_goes)
        self.real = TextBox(tr("Real results"), "", tr("like {example}", example=step.example))
        self._added = Words("", "quiet", "live")
        typed = styled(
            single_clicks(self.real, self.button(tr("Add them"), self._add_real, "primary", "small")), "form"
        )
        beside = column(self._counts, row(self._quick), typed, self._added, self.notice)
        return [row(column(self._scene, row(self._next)), beside, classes=["draws"])]

    def refresh(self) -> None:
        step, work, go = self.step, self.book.work, self._go
        latest = step.label_of(go.outcome) if go and self._is_over else None
        self._counts.value = go_counts(step, work, latest)
        self._next.description = tr(_VERBS[step.look][not self._is_over])
        set_visible(self._quick, step.offers_quick_goes(work))
        with step.in_own_words():
            self._scene.value = self._scene_html()

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self._go, self._shown, self._colours

    def return_to(self, go: StagedGo | None, shown: int, colours: Colours) -> None:
        self._go, self._shown, self._colours = go, shown, colours
        self.refresh()

    @property
    def _is_over(self) -> bool:
        return not self._go or self._shown >= len(self._go.stages)

    def _advance(self) -> None:
        if not self._go or self._is_over:
            self._go, self._shown = staged_go(self.step.experiment, self.step.label_of, self._rng), 0
        self._shown = self._shown + 1 if self._shown + 1 < CLICKS else len(self._go.stages)
        self._added.say("")
        if self._is_over:
            self.book.count(self.step, [self.step.label_of(self._go.outcome)])
        else:
            self.refresh()

    def _quick_goes(self) -> None:
        outcomes = (self.step.experiment.draw(self._rng) for _ in range(QUICK))
        self.book.count(self.step, map(self.step.label_of, outcomes))

    def _add_real(self) -> None:
        self.book.count(self.step, results := self.step.typed_results(self.real.value))
        self.real.value = ""
        self._added.say(tr("Added {goes}.", goes=goes_in_words(results.total(), self.step)))

    def _scene_html(self) -> str:
        step, go = self.step, self._go
        so_far = go.stages[: self._shown] if go else []
        last = so_far[-1] if so_far else None
        fork = last.fork if last else first_fork(step.experiment)
        verdict = ""
        if go and self._is_over:
            said = tr("✓ that counts") if step.is_hit(go.outcome) else tr("not this time")
            verdict = f"{shown(go.outcome)}: {said}"
        return html(
            _SCENE,
            apparatus=apparatus(fork, step.look, self._colours, last) if fork else "",
            more=len(so_far) > MOST_SHOWN,
            tokens=[
                token(each.branch.label, step.look, self._colours, "mnb-just-drawn" * (each is last))
                for each in so_far[-MOST_SHOWN:]
            ],
            verdict=verdict,
        )

    def blank_lines(self) -> list[str]:
        aim = tr("Aim for {goes}.", goes=goes_in_words(self.step.goes, self.step))
        return super().blank_lines() if self.step.needs else [aim]
