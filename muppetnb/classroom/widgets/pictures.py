"""The steps that show a chart: a simulation, an exhibit, and a prediction beside what happened."""

from collections import Counter
from functools import partial

import ipywidgets

from muppetnb.chance import Sample
from muppetnb.chance.proportion import Proportion
from muppetnb.chance.simulation import thinned
from muppetnb.charts.classroom import Estimate, side_by_side
from muppetnb.classroom.activities import Comparison, Exhibit, Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.entries import Forgot, Simulated
from muppetnb.classroom.progress import own_score, simulated_score
from muppetnb.classroom.questions import Prediction
from muppetnb.classroom.widgets.looks import ProseBox
from muppetnb.classroom.widgets.step_panel import StepPanel
from muppetnb.widgets.lab import explore
from muppetnb.widgets.parts import row, set_class, styled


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


class ExhibitPanel(StepPanel[Exhibit]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture, self._caption = styled(ipywidgets.HTML(), "picture"), ProseBox("", "live")
        self._buttons = {
            label: self.button(label, partial(self._pick, label)) for label in self.step.settings
        }
        if not self._buttons:
            self._draw()
            return [self.picture, self._caption]
        self._pick(next(iter(self._buttons)))
        return [row(*self._buttons.values()), self.picture, self._caption]

    def _pick(self, chosen: str) -> None:
        self._draw(self.step.settings[chosen])
        for label, button in self._buttons.items():
            set_class(button, "mod-active", label == chosen)

    def _draw(self, *setting: object) -> None:
        caption = self.step.caption
        self.picture.value = self.step.draw(*setting).html()
        self._caption.say(caption if isinstance(caption, str) else caption(*setting))


class ComparisonPanel(StepPanel[Comparison]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture = styled(ipywidgets.HTML(), "picture")
        self._drawn: list[Estimate] = []
        return [self.picture]

    def refresh(self) -> None:
        if (estimates := self._estimates()) != self._drawn:
            self._drawn = estimates
            self.picture.value = side_by_side(self.step.title, estimates, self.step.exact).html()

    def _estimates(self) -> list[Estimate]:
        plan, work, step = self.book.plan, self.book.work, self.step
        prediction = plan.step(step.prediction)
        assert isinstance(prediction, Prediction)
        estimates = [
            Estimate("Your prediction", prediction.value(typed)) for typed, _ in prediction.marks(work)
        ]
        own = "On the board" if isinstance(plan.counted, Trial) else "Your goes"
        scores = {
            own: own_score(plan, work) if step.own_goes else Proportion(0, 0),
            "Simulated": simulated_score(plan.step(step.simulation), work)
            if step.simulation
            else Proportion(0, 0),
        }
        return estimates + [Estimate.of(label, score) for label, score in scores.items() if score.tries]
