"""What a lesson's notebook calls: one method for each cell."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from muppetnb.lessons import questions, stations
from muppetnb.lessons.plan import Plan
from muppetnb.lessons.workbook import Workbook
from muppetnb.widgets.classroom.arena import ArenaPanel
from muppetnb.widgets.classroom.asking import ExplanationPanel, PredictionPanel, SelfCheckPanel
from muppetnb.widgets.classroom.desk import HandInPanel, StartPanel
from muppetnb.widgets.classroom.pictures import ComparisonPanel, ExhibitPanel, SimulationPanel
from muppetnb.widgets.classroom.trial_board import TrialPanel
from muppetnb.widgets.panel import Panel

_PANELS: dict[type, Callable[[Workbook, Any], Panel]] = {
    questions.Prediction: PredictionPanel,
    questions.Check: SelfCheckPanel,
    questions.Choice: SelfCheckPanel,
    questions.Explanation: ExplanationPanel,
    stations.Trial: TrialPanel,
    stations.Simulation: SimulationPanel,
    stations.Exhibit: ExhibitPanel,
    stations.Comparison: ComparisonPanel,
    stations.Arena: ArenaPanel,
}


class Lesson:
    """What `mnb.lesson` returns."""

    def __init__(self, plan: Plan, folder: Path | None = None) -> None:
        self.book = Workbook(plan, folder)
        self._on_show: dict[str, Panel] = {}

    @staticmethod
    @cache
    def in_folder(plan: Plan, folder: Path | None) -> "Lesson":
        """Always the same lesson, so that running the first cell again loses nothing."""
        return Lesson(plan, folder)

    def start(self) -> Panel:
        """Say where the answers are kept, and offer to go on from a code."""
        return self._instead_of_the_last("start", StartPanel(self.book))

    def ask(self, key: str) -> Panel:
        """A question."""
        return self.show(key)

    def show(self, key: str) -> Panel:
        """A board, a simulation or a picture."""
        step = self.book.plan.step(key)
        return self._instead_of_the_last(key, _PANELS[type(step)](self.book, step))

    def hand_in(self) -> Panel:
        """All the work, as a code and as a file."""
        return self._instead_of_the_last("hand in", HandInPanel(self.book))

    def _instead_of_the_last(self, key: str, panel: Panel) -> Panel:
        if key in self._on_show:
            self._on_show[key].close()
        self._on_show[key] = panel
        return panel

    def __repr__(self) -> str:
        return f"<Lesson {self.book.plan.number}: {self.book.plan.title}>"
