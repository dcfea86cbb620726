"""The panel that shows each kind of step. The kinds are listed in lesson_file/kinds.py."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.lessons.workbook import Workbook

PANELS: dict[type[LessonStep], Callable[[Workbook, Any], StepPanel[Any]]] = {
}


def panel_for(book: Workbook, step: LessonStep) -> StepPanel[Any]:
    panel = type(step).panel if step.block_name else PANELS[type(step)]
    return (resolve_name(panel) if isinstance(panel, str) else panel)(book, step)  # type: ignore[no-any-return]
