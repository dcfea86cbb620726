"""An experiment's stages as a tree. It grows only as far as it is read, so it may be huge or endless."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple


class Branch(NamedTuple):
    label: str
    chance: Fraction
    node: "Node"


@dataclass(eq=False)
class Fork:
    """One roll, spin or try."""

    name: str
    grow: Callable[[], Iterable[Branch]]

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        return tuple(self.grow())


class Leaf(NamedTuple):
    outcome: Any


class Passed(NamedTuple):
    """The path met a condition, so from here on its chance is divided by the condition's."""

    chance: Fraction
    node: "Node"


class Dropped(NamedTuple):
    """The path ends with no outcome: it is ruled out, or it goes back to a fork to roll again."""

    back_to: Fork | None


Node = Fork | Leaf | Passed | Dropped
