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
        return self._panel("start", StartPanel)

    def ask(self, key: str) -> Panel:
        """A question."""
        return self.show(key)

    def show(self, key: str) -> Panel:
        """A board, a simulation or a picture."""
        step = self.book.plan.step(key)
        return self._panel(key, lambda book: _PANELS[type(step)](book, step))

    def hand_in(self) -> Panel:
        """All the work, as a code and as a file."""
        return self._panel("hand in", HandInPanel)

    def _panel(self, key: str, make: Callable[[Workbook], Panel]) -> Panel:
        """Made only once, so that running a cell again keeps a game, a long run or a half-written answer."""
        if key not in self._on_show or self._on_show[key].closed:
            self._on_show[key] = make(self.book)
        return self._on_show[key]

    def __repr__(self) -> str:
        return f"<Lesson {self.book.plan.number}: {self.book.plan.title}>"
