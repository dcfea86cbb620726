"""The panel of a picture."""

from functools import partial

import ipywidgets

from muppetnb.charts.deferred import chart_html
from muppetnb.lessons.kinds.picture.step import PictureStep
from muppetnb.lessons.widgets.looks import ProseBox
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import row, set_class, styled


class PicturePanel(StepPanel[PictureStep]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture, self._caption = styled(BareHTML(), "picture"), ProseBox("", "live")
        self._buttons = {
            label: self.button(self.step.named(label), partial(self._pick, label))
            for label in self.step.settings
        }
        self._pick(next(iter(self._buttons), ""))
        buttons = [row(*self._buttons.values())] if self._buttons else []
        return [*buttons, self.picture, self._caption]

    def _pick(self, chosen: str) -> None:
        self.whereabouts = (chosen,)
        with self.step.in_own_words():
            self.picture.value = chart_html(self.step.chart, chosen)
        self._caption.say(self.step.caption_at(chosen))
        for label, button in self._buttons.items():
            set_class(button, "mod-active", label == chosen)

    return_to = _pick
