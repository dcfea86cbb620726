"""The kinds of step, by the names of their fenced blocks. Their panels are listed in widgets/panels.py."""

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

STEP_KINDS: dict[str, type[LessonStep]] = {
    "predict": Prediction,
    "check": Check,
    "choice": MultipleChoice,
    "explain": Explanation,
    "tree": TreeFillIn,
    "frequency-tree": FrequencyTreeFillIn,
    "table": TableFillIn,
    "venn": VennFillIn,
    "shade": Shading,
    "scale": Placing,
    "sketch": Sketch,
    "play": Draws,
    "simulate": Simulation,
    "picture": Exhibit,
    "compare": Comparison,
    "board": Trial,
    "arena": Arena,
    "secret": SecretSpinner,
    "evidence": EvidenceCheck,
    "verdict": Verdict,
}
