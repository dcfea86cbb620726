"""The kinds of step, by the names of their fenced blocks. Their panels are listed in widgets/panels.py."""

from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.diagrams import FrequencyTreeFillIn, TableFillIn, TreeFillIn, VennFillIn
from muppetnb.lessons.kinds.diagrams.scale import Placing
from muppetnb.lessons.kinds.diagrams.shading import Shading
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.step import LessonStep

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
}
