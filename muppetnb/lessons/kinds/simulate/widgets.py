"""The panel of a simulation."""

from collections import Counter

import ipywidgets

from muppetnb.chance import Sample
from muppetnb.chance.simulation import thinned
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.widgets.lab import explore
from muppetnb.work.entries import Forgot, Simulated


class SimulationPanel(StepPanel[Simulation]):
    def build(self) -> list[ipywidgets.Widget]:
        self.explorer = explore(self.step.experiment, self.step.event, offer_exact=False)
        self._noted: Counter[object] = Counter()
        self.watch(self.explorer, "sample", self._note)
        return [self.explorer]

    def refresh(self) -> None:
        step = self.step
        is_due = bool(step.reveal) and not self.book.outstanding([step.reveal])
        with self.explorer.hold_trait_notifications():  # so that the charts are drawn once
            self._take_up_her_runs()
            self.explorer.revealed = is_due or step.key in self.book.revealed

    def _take_up_her_runs(self) -> None:
        step, work = self.step, self.book.work
        if work.simulated(step.key) != (step.hits_in(self._noted), self._noted.total()):
            runs = [step.counts_of(run) for run in work.remembered(step.key, Simulated)]
            sample = Sample.from_stretches(thinned([run for run in runs if run]), step.experiment)
            self._noted = sample.counts
            self.explorer.take_up(sample)

    def _note(self) -> None:
        before, self._noted = self._noted, self.explorer.sample.counts
        if more := self._noted - before:
            self.book.add(self.step.entry_for(more))
        elif before and not self._noted:
            self.book.add(Forgot(self.step.key))
