"""A die that is rolled again, and added on, whenever an event happens."""

import itertools
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from muppetnb.chance.distribution import answer
from muppetnb.chance.limits import TooBig
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.one_try import OneTry
from muppetnb.chance.stages.process import Certain, Mapped, Process, Then

_SMALL = 100


class Exploding(Then[Any]):
    """The attempt succeeds when a roll is the last."""

    def __init__(self, attempt: OneTry) -> None:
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

    def exact_variance(self) -> Fraction | None:
        return self.variance()

    def first_chances(self, last: int) -> list[Fraction] | None:
        """With one face to explode on, the algebra can do better."""
        if self.small_faces is None or len(self.small_faces[1]) < 2:
            return None
        return list(itertools.islice(self.chances(Fraction), last + 1))

    @cached_property
    def small_faces(self) -> tuple[dict[int, int], dict[int, int]] | None:
        """The weights of the faces that stop and of those that go on, if all are small whole numbers."""
        try:
            faces = self.before.listed
        except TooBig:
            return None
        if faces.rounded or not all(type(face) is int and 0 <= face <= _SMALL for face in faces.weights):
            return None
        stops = {face: weight for face, weight in faces.weights.items() if self.attempt.succeeds(face)}
        goes = {face: weight for face, weight in faces.weights.items() if face not in stops}
        return None if 0 in goes else (stops, goes)

    def chances(self, divide: Callable[[Any, int], Any]) -> Iterator[Any]:
        """With `small_faces`: the chance of a total of 0, 1, 2 and so on, each from those before it."""
        stops, goes = self.small_faces or ({}, {})
        chances: list[Any] = []
        for total in itertools.count():
            onward = sum(weight * chances[total - face] for face, weight in goes.items() if face <= total)
            chances.append(divide(stops.get(total, 0) + onward, self.before.listed.total))
            yield chances[-1]

    def _onward(self, face: Any) -> Process[Any]:
        return Certain(face) if self.attempt.succeeds(face) else Combined(Certain(face), "+", self)

    def _unless_last(self, face: Any) -> Any:
        return 0 if self.attempt.succeeds(face) else face
