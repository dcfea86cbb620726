"""Several stages drawn as one, where a tree of all of them would hide the point."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from muppetnb.chance.distribution import Distribution
from muppetnb.chance.experiment import Experiment, as_process
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import in_order
from muppetnb.chance.stages.process import Process
from muppetnb.chance.stages.rolling import Batch, Roller

T = TypeVar("T")


def in_one_stage(experiment: Experiment[T], name: str) -> Experiment[T]:
    """The same experiment, run in the same way, whose tree has just one branch for each outcome."""
    return Experiment(_OneStage(as_process(experiment), name))


class _OneStage(Process[T]):
    before: Process[T]

    def __init__(self, before: Process[T], name: str) -> None:
        self.before, self.name = before, name

    def work_out(self) -> Distribution[T]:
        return self.before.distribution

    def draw(self, rng: Random) -> T:
        return self.before.draw(rng)

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return self.before.run(roller, trials)

    def grow(self, after: Callable[[T], Node]) -> Node:
        ways, total = self.distribution.weights, self.distribution.total
        return Fork(
            self.name, lambda: (Branch.counted(end, ways[end], total, after(end)) for end in in_order(ways))
        )
