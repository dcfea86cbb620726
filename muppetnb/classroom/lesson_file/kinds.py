"""The kinds of step, by the names of their fenced blocks. Their panels are listed in widgets/panels.py."""

from muppetnb.classroom.activities import Arena, Comparison, Exhibit, Trial
from muppetnb.classroom.draws import Draws, Simulation
from muppetnb.classroom.questions import Check, Explanation, MultipleChoice, Prediction
from muppetnb.classroom.step import LessonStep

STEP_KINDS: dict[str, type[LessonStep]] = {
    "predict": Prediction,
    "check": Check,
    "choice": MultipleChoice,
    "explain": Explanation,
    "play": Draws,
    "simulate": Simulation,
    "picture": Exhibit,
    "compare": Comparison,
    "board": Trial,
    "arena": Arena,
}
