"""An experiment's stages as a tree. It grows only as far as it is read, so it may be huge or endless."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from muppetnb.chance.outcomes import branch_label


class Branch(NamedTuple):
    """One way out of a fork. With `out_of`, its chance is written as it was counted: 2/6, not 1/3."""

    label: str
    chance: Fraction
    node: "Node"
    out_of: int | None = None  # the equally likely ways at the fork, such as the socks still in the drawer

    @classmethod
    def counted(cls, outcome: Any, ways: int, out_of: int, node: "Node") -> "Branch":
        return cls(branch_label(outcome), Fraction(ways, out_of), node, out_of)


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


def past_conditions(node: Node) -> Node:
    while isinstance(node, Passed):
        node = node.node
    return node
