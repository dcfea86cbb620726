"""Opening the panel that a step's kind was registered with."""

from pkgutil import resolve_name
from typing import Any, cast

from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.lessons.workbook import Workbook


def panel_for(book: Workbook, step: LessonStep) -> StepPanel[Any]:
    panel = type(step).panel
    return cast(StepPanel[Any], (resolve_name(panel) if isinstance(panel, str) else panel)(book, step))
