"""A yes-or-no question beside the board."""

from collections.abc import Callable

from muppetnb.language import tr
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible


class Confirmation:
    def __init__(self, panel: Panel, on_no: Callable[[], object] = lambda: None) -> None:
        self._on_no = on_no
        self._action: Callable[[], object] | None = None
        self._words = Words("", "callout", "live")
        self._yes = panel.button("", self._agree, "primary")
        self._answers = row(self._yes, panel.button(tr("No"), self._decline))
        self.box = column(self._words, self._answers)
        self.withdraw()

    @property
    def is_open(self) -> bool:
        return self._action is not None

    def ask(self, question: str, yes: str, action: Callable[[], object]) -> None:
        self._action, self._yes.description = action, yes
        self._words.say(question)
        set_visible(self._answers, True)

    def withdraw(self) -> None:
        self._action = None
        self._words.say("")
        set_visible(self._answers, False)

    def _decline(self) -> None:
        self.withdraw()
        self._on_no()

    def _agree(self) -> None:
        action = self._action
        self.withdraw()
        if action:
            action()
