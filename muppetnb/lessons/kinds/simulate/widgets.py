"""The panel of a simulation."""

from collections import Counter

import ipywidgets

from muppetnb.chance import Sample
from muppetnb.chance.simulation import thinned
from muppetnb.language import tr
from muppetnb.lessons.file.events import named
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.widgets.lab import explore
from muppetnb.widgets.parts import Words
from muppetnb.work.entries import Forgot


class SimulationPanel(StepPanel[Simulation]):
    holds_a_game = True  # only the total of each run is stored, and its curve needs the trials in order

    def build(self) -> list[ipywidgets.Widget]:
        step = self.step
        is_one_outcome = not callable(step.event) and step.event in list(step.outcomes)
        event = step.event if is_one_outcome else named(step.is_hit, step.event_words)
        with step.in_own_words():
            self.explorer = explore(step.experiment, event, offer_exact=False)
        self._noted: Counter[object] = Counter()
        self.watch(self.explorer, "sample", self._note)
        self._earlier = Words("", "callout")
        return [self.explorer, self._earlier]

    def refresh(self) -> None:
        step = self.step
        is_due = bool(step.reveal) and not self.book.outstanding([step.reveal])
        with step.in_own_words(), self.explorer.hold_trait_notifications():  # so the charts are drawn once
            self._take_up_her_runs()
            self.explorer.revealed = is_due or step.key in self.book.revealed

    def _take_up_her_runs(self) -> None:
        step, work = self.step, self.book.work
        score = step.simulated(work)
        left_out = work.simulated(step.key).tries - score.tries
        words = tr(
            "The experiment has changed, so this leaves out your earlier trials: {trials:,} in all.",
            trials=left_out,
        )
        self._earlier.say(words if left_out else "")
        if score != step.score_of(self._noted):
            sample = Sample.from_stretches(thinned(step.runs(work)), step.experiment)
            self._noted = sample.counts
            self.explorer.take_up(sample)

    def _note(self) -> None:
        before, self._noted = self._noted, self.explorer.sample.counts
        if more := self._noted - before:
            self.book.add(self.step.entry_for(more))
        elif before and not self._noted:
            self.book.add(Forgot(self.step.key))
