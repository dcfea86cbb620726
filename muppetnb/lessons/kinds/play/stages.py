"""One go of an experiment, told stage by stage: each draw, roll or spin."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.nodes import Branch, Dropped, Fork, Leaf, past_conditions

MAX_STAGES_TRIED = 5_000


class Drawn(NamedTuple):
    fork: Fork
    branch: Branch
    where: float
    """From 0 to 1: which of the branch's items came, or where in its sector the arrow stopped."""


class StagedGo(NamedTuple):
    outcome: Any
    stages: list[Drawn]
    """Empty if they are too many to follow."""


def staged_go(experiment: Experiment[Any], counts_as: Callable[[Any], str], rng: Random) -> StagedGo:
    """Draw an outcome, and then find random stages that lead to one that counts the same.

    Walking the tree alone would give the wrong chances where conditions lie inside conditions.
    """
    outcome, stages = experiment.draw(rng), list[Drawn]()
    try:
        node = start = experiment.stages()
        for _ in range(MAX_STAGES_TRIED):
            match node := past_conditions(node):
                case Fork(branches=branches):
                    [branch] = rng.choices(branches, [float(each.chance) for each in branches])
                    stages.append(Drawn(node, branch, rng.random()))
                    node = branch.node
                case Dropped(back_to=Fork() as again):
                    node = again
                case Leaf() if counts_as(node.outcome) == counts_as(outcome):
                    return StagedGo(node.outcome, stages)
                case _:
                    node, stages = start, []
    except TooBig:
        pass
    return StagedGo(outcome, [])


def first_fork(experiment: Experiment[Any]) -> Fork | None:
    try:
        node = past_conditions(experiment.stages())
    except TooBig:
        return None
    return node if isinstance(node, Fork) else None
