"""A column of odds: the dice or spinners that decide it, and each way that they can fall."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from muppetnb.chance import Die, Experiment, together


class OddsCase(NamedTuple):
    """One roll or spin. Its `outcome` is None once there is nothing left to roll or spin."""

    outcome: Any
    chance: Fraction
    words: str
    group: str = ""
    """What it is listed under, if anything."""
    share: Fraction = Fraction(1)
    """How much of its chance counts: less than 1 where a later roll still has to work."""


@dataclass(frozen=True)
class Column:
    name: str
    """What a tree calls this stage."""
    lead: str
    """The sentence that a question about it starts with."""
    dice: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The faces of none, one or two dice or spinners, by name."""
    verb: str = "roll"
    again_on: frozenset[Any] = frozenset()
    heading: str = ""
    """Only where there are columns to tell apart."""
    note: str = ""
    chance: Experiment[Any] | None = field(default=None, compare=False)
    """What is rolled, where `dice` doesn't say it all."""

    @property
    def experiment(self) -> Experiment[Any]:
        """Its outcomes are those of the cases."""
        if self.chance is not None:
            return self.chance
        if not self.dice:
            return Die(["as it stands"], name=self.name).map(lambda _: None)
        dice = [Die(faces, name=name) for name, faces in self.dice.items()]
        thrown: Experiment[Any] = together(*dice) if len(dice) > 1 else dice[0]
        return thrown.again_on(self.again_on) if self.again_on else thrown


ALREADY = OddsCase(None, Fraction(1), "")
