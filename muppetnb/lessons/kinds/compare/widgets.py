"""The panel of a comparison."""

import ipywidgets

from muppetnb.charts.classroom import Estimate, side_by_side
from muppetnb.charts.deferred import chart_html
from muppetnb.language import tr
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import styled


class ComparisonPanel(StepPanel[Comparison]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture = styled(BareHTML(), "picture")
        self._drawn: list[Estimate] = []
        return [self.picture]

    def refresh(self) -> None:
        if (estimates := self._estimates()) != self._drawn:
            self._drawn = estimates
            self.picture.value = chart_html(side_by_side, self.step.title, estimates, self.step.exact)

    def _estimates(self) -> list[Estimate]:
        plan, work, step = self.book.plan, self.book.work, self.step
        prediction = plan.step(step.prediction)
        assert isinstance(prediction, Prediction)
        estimates = [
            Estimate(tr("Your prediction"), prediction.value(each.typed))
            for each in prediction.attempt(work).tries
        ]
        own = tr("On the board") if isinstance(plan.played, BoardStep) else tr("Your goes")
        scores = {own: plan.played.score(work)} if step.own_goes and plan.played else {}
        if step.simulation and isinstance(simulation := plan.step(step.simulation), Simulation | Arena):
            scores[tr("Simulated")] = simulation.simulated(work)
        return estimates + [Estimate.of(label, score) for label, score in scores.items() if score.tries]
