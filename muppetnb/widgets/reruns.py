"""Running a cell again replaces its boards. Jupyter only hides the old ones, whose bots would play on."""

from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from muppetnb.widgets.panel import Panel, in_gesture


class _Cells:
    def __init__(self) -> None:
        self.made_in_this_run: list[Panel] = []
        self._made_by: dict[str, list[Panel]] = {}

    def after_run(self, result: Any) -> None:
        made, self.made_in_this_run = self.made_in_this_run, []
        if made and result and (cell := result.info.cell_id):
            for earlier in self._made_by.get(cell, ()):
                earlier.close()
            self._made_by[cell] = made


@cache
def _cells_of(shell: Any) -> _Cells:
    cells = _Cells()
    shell.events.register("post_run_cell", cells.after_run)
    return cells


def close_on_rerun(panel: Panel) -> None:
    """Close this panel once the cell that is making it has made another."""
    shell = get_ipython()
    if shell and not in_gesture():
        _cells_of(shell).made_in_this_run.append(panel)
