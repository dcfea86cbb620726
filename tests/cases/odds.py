"""A kind of step from outside the package: giving a chance as odds."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from markupsafe import Markup

from muppetnb.lessons.kinds import (
    EventOf,
    ExperimentId,
    Key,
    KeyFault,
    Mark,
    SelfCheck,
    Unclear,
    register_kind,
)


def odds_panel(book, step):
    from muppetnb.lessons.widgets.asking import SelfCheckPanel
    from muppetnb.widgets.parts import Words

    class OddsPanel(SelfCheckPanel):
        def form(self):
            return [Words("For : against"), *super().form()]

    return OddsPanel(book, step)


@register_kind("odds", panel=odds_panel)
@dataclass(frozen=True, kw_only=True)
class Odds(SelfCheck):
    """The odds on an event."""

    experiment: Annotated[ExperimentId, Key("The experiment.")]
    event: Annotated[EventOf, Key("The event to give odds on.")]

    def prepared(self, scope):
        if self.experiment.p(self.event) == 1:
            raise KeyFault("event", "A certain event has no odds.")
        return self

    @property
    def ratio(self):
        return self.experiment.p(self.event) / (1 - self.experiment.p(self.event))

    @property
    def solution(self):
        return f"{self.ratio.numerator} : {self.ratio.denominator}"

    def mark(self, typed):
        if not (odds := re.fullmatch(r"(\d+) *: *([1-9]\d*)", typed)):
            raise Unclear("Write it like 2 : 3.")
        ratio = Fraction(int(odds[1]), int(odds[2]))
        if ratio == 1 / self.ratio != self.ratio:
            return Mark(False, "Those are the odds against.", "reversed")
        return Mark(ratio == self.ratio, self.worked if ratio == self.ratio else "Count again.")

    def wrong_answers(self):
        return [("Reversed", "Those are the odds against.")]

    def room_to_answer(self, plan):
        return Markup("<p>____ for, ____ against</p>")

    def summary(self, plan, works):
        tries = [each for work in works.values() for each in self.attempt(work).tries]
        return Markup("<p>Reversed odds: {}</p>").format(sum(each.mistake == "reversed" for each in tries))
