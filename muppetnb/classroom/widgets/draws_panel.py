"""An experiment run go by go, with the results counted beside it."""

from random import Random

import ipywidgets

from muppetnb.classroom.draws import Draws
from muppetnb.classroom.widgets.step_panel import StepPanel


class DrawsPanel(StepPanel[Draws]):
    def build(self) -> list[ipywidgets.Widget]:
        return [self.button("Have a go", self._go, "primary")]

    def _go(self) -> None:
        self.book.count(self.step, [self.step.experiment.draw(Random())])
