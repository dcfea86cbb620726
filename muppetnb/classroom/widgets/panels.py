"""The panel that shows each kind of step. The kinds are listed in lesson_file/kinds.py."""

from collections.abc import Callable
from typing import Any

from muppetnb.classroom.activities import Arena, Comparison, Exhibit, Trial
from muppetnb.classroom.building.diagrams import FrequencyTreeFillIn, TableFillIn, TreeFillIn, VennFillIn
from muppetnb.classroom.building.scale import Placing
from muppetnb.classroom.building.shading import Shading
from muppetnb.classroom.building.sketch import Sketch
from muppetnb.classroom.draws import Draws, Simulation
from muppetnb.classroom.questions import Check, Explanation, MultipleChoice, Prediction
from muppetnb.classroom.secret_spinner import SecretSpinner
from muppetnb.classroom.step import LessonStep
from muppetnb.classroom.verdicts import EvidenceCheck, Verdict
from muppetnb.classroom.widgets.arena import ArenaPanel
from muppetnb.classroom.widgets.asking import ExplanationPanel, PredictionPanel, SelfCheckPanel
from muppetnb.classroom.widgets.building import BuiltCheckPanel, SketchPanel
from muppetnb.classroom.widgets.draws_panel import DrawsPanel
from muppetnb.classroom.widgets.pictures import ComparisonPanel, ExhibitPanel, SimulationPanel
from muppetnb.classroom.widgets.secret_spinner import EvidencePanel, SecretSpinnerPanel, VerdictPanel
from muppetnb.classroom.widgets.step_panel import StepPanel
from muppetnb.classroom.widgets.trial_board import TrialPanel
from muppetnb.classroom.workbook import Workbook

PANELS: dict[type[LessonStep], Callable[[Workbook, Any], StepPanel[Any]]] = {
    Prediction: PredictionPanel,
    Check: SelfCheckPanel,
    MultipleChoice: SelfCheckPanel,
    Explanation: ExplanationPanel,
    TreeFillIn: BuiltCheckPanel,
    FrequencyTreeFillIn: BuiltCheckPanel,
    TableFillIn: BuiltCheckPanel,
    VennFillIn: BuiltCheckPanel,
    Shading: BuiltCheckPanel,
    Placing: BuiltCheckPanel,
    Sketch: SketchPanel,
    Draws: DrawsPanel,
    Simulation: SimulationPanel,
    Exhibit: ExhibitPanel,
    Comparison: ComparisonPanel,
    Trial: TrialPanel,
    Arena: ArenaPanel,
    SecretSpinner: SecretSpinnerPanel,
    EvidenceCheck: EvidencePanel,
    Verdict: VerdictPanel,
}


def panel_for(book: Workbook, step: LessonStep) -> StepPanel[Any]:
    return PANELS[type(step)](book, step)
