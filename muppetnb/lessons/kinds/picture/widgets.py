"""The panel of a picture."""

from functools import partial

import ipywidgets

from muppetnb.lessons.kinds.picture.step import Exhibit
from muppetnb.lessons.widgets.looks import ProseBox
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.widgets.parts import row, set_class, styled


class ExhibitPanel(StepPanel[Exhibit]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture, self._caption = styled(ipywidgets.HTML(), "picture"), ProseBox("", "live")
        self._buttons = {
            label: self.button(label, partial(self._pick, label)) for label in self.step.settings
        }
        if not self._buttons:
            self._draw()
            return [self.picture, self._caption]
        self._pick(next(iter(self._buttons)))
        return [row(*self._buttons.values()), self.picture, self._caption]

    def _pick(self, chosen: str) -> None:
        self._draw(self.step.settings[chosen])
        for label, button in self._buttons.items():
            set_class(button, "mod-active", label == chosen)

    def _draw(self, *setting: object) -> None:
        caption = self.step.caption
        self.picture.value = self.step.draw(*setting).html()
        self._caption.say(caption if isinstance(caption, str) else caption(*setting))
