"""A die that is rolled again, and added on, whenever an event happens."""

from fractions import Fraction
from typing import Any

from muppetnb.chance.distribution import answer
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.attempt import Attempt
from muppetnb.chance.stages.process import Certain, Mapped, Process, Then


class Exploding(Then[Any]):
    """The attempt succeeds when a roll is the last."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt.base, self._onward)
        self.attempt = attempt

    def mean(self) -> Fraction:
        mean = self.before.mean() / self.attempt.chance
        return answer(mean, self.attempt.rounded or isinstance(mean, float))

    def variance(self) -> Fraction:
        mean, added_to = self.mean(), Mapped(self.before, self._unless_last).mean()
        square = (
            self.before.variance() + self.before.mean() ** 2 + 2 * added_to * mean
        ) / self.attempt.chance
        return answer(square - mean**2, isinstance(square, float))

    def _onward(self, face: Any) -> Process[Any]:
        return Certain(face) if self.attempt.succeeds(face) else Combined(Certain(face), "+", self)

    def _unless_last(self, face: Any) -> Any:
        return 0 if self.attempt.succeeds(face) else face
