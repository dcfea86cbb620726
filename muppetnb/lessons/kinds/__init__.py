"""The kinds of step, by the names of their fenced blocks. Their panels are listed in widgets/panels.py."""

from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.step import LessonStep

STEP_KINDS: dict[str, type[LessonStep]] = {
    "predict": Prediction,
    "check": Check,
    "choice": MultipleChoice,
    "explain": Explanation,
}
