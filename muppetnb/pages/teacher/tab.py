"""What the tabs of the teacher's page have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from muppetnb.classes import Projection
from muppetnb.markup import html
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.overview import ClassOverview
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import styled

JOIN, CHARTS, EXPLANATIONS, TABLE, FIGURES = "join", "charts", "explanations", "table", "figures"
"""The projector's views."""

_TOGGLE = """<button class="mnb-button mnb-small{{ ' mod-active' if is_on }}" data-act="{{ act }}"
 aria-pressed="{{ is_on | lower }}">{{ label }}</button>"""


def toggle(label: str, is_on: bool, *act: object) -> Markup:
    """A button for a LiveSheet, which shows whether it is on."""
    return html(_TOGGLE, label=label, is_on=is_on, act=" ".join(map(str, act)))


@dataclass(frozen=True)
class TabContext:
    """What the page lends its tabs."""

    overview: ClassOverview
    book: Markbook
    invitation: Invitation
    ask: Callable[[str, str, Callable[[], object]], object]
    """Takes a question, the label of its yes, and what to do then."""


class TeachersTab(Panel):
    outlasts_leaving = True
    """It is only hidden while another is on show, so whatever was half typed in it stays."""

    def __init__(self, context: TabContext) -> None:
        super().__init__(context.overview.live.lock)
        self.context, self.overview = context, context.overview
        self.live, self.plan = self.overview.live, self.overview.plan
        styled(self, "tab")

    def catch_up(self) -> None:
        """Show the overview as it now stands."""

    def sheet(self, **actions: Callable[..., object]) -> LiveSheet:
        actions["project"] = self._project
        return LiveSheet(self, {name: partial(self._act, action) for name, action in actions.items()})

    def projecting(self, label: str, view: str, *ids: str) -> Markup:
        return toggle(label, self.live.pacing.projection == Projection(view, ids), "project", view, *ids)

    def reveal(self, what: str, steps: tuple[str, ...]) -> None:
        """Or hide it again, if it is revealed."""

        def set_revealed(is_revealed: bool) -> None:
            for step in steps:
                self.live.set_revealed(self.plan.id, step, is_revealed)

        if any((self.plan.id, step) in self.live.pacing.revealed for step in steps):
            set_revealed(False)
        else:
            self.context.ask(f"Show {what} to the whole class?", "Reveal it", partial(set_revealed, True))

    def _project(self, view: str, *ids: str) -> None:
        is_on = self.live.pacing.projection == Projection(view, ids)
        self.live.project(*(() if is_on else (view, *ids)))

    def _act(self, action: Callable[..., object], *ids: str) -> None:
        action(*ids)
        self.catch_up()
