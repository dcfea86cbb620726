"""Markov chains: where you go next depends only on where you are."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from muppetnb.chance.chains import absorbing
from muppetnb.chance.chains.durations import Duration
from muppetnb.chance.chains.walks import Walk, Whereabouts
from muppetnb.chance.decimals import settled
from muppetnb.chance.distribution import Distribution, answer
from muppetnb.chance.endless.algebra import runs_away
from muppetnb.chance.experiment import Experiment, NextStage
from muppetnb.chance.formatting import is_short, number_text
from muppetnb.chance.limits import MAX_MOVES, MAX_STATES, MAX_STEPS, TooBig, fill_memory, whole_number
from muppetnb.chance.outcomes import Register, label
from muppetnb.chance.stages.process import Process
from muppetnb.errors import Refusal
from muppetnb.language import tr, trc, trn

if TYPE_CHECKING:
    from muppetnb.charts import Chart

S = TypeVar("S")

_SUSPICIOUS = 2_000  # states, after which it is worth asking whether they ever stop
_SUSPECTS = 4  # states that are asked about, and moves from each


class _Map(NamedTuple):
    """Every state that can be reached, numbered from the start's 0, and the weights of the moves."""

    states: list[Any]
    moves: dict[int, dict[int, int]]
    rounded: bool


class _Step(NextStage):
    ready = frozenset({type(None)})


class Chain(Generic[S]):
    """`step(state)` gives an Experiment over the next states, or None at an end.

    Answers are Fractions up to about 1,000 sparsely linked states and floats beyond; `is_exact` says which.

    >>> from muppetnb.chance import Die
    >>> ruin = Chain(1, lambda coins: None if coins in (0, 3) else Die([coins - 1, coins + 1]))
    >>> ruin.mean_steps(), ruin.ending().p(3)
    (Fraction(2, 1), Fraction(1, 3))
    """

    def __init__(self, start: S, step: Callable[[S], Experiment[S] | S | None]) -> None:
        if not callable(step):
            raise Refusal(
                "step must be a function that gives the next state's Experiment, or None at an end."
            )
        Register[S]().number(start)
        self.start: S = settled(start)
        self._step = _Step(step)
        self._known: dict[S, Process[S] | None] = {}

    def step(self, state: S) -> Experiment[S] | None:
        """Where one step from this state leads, or None if it is an end."""
        move = self._move(settled(state))
        return None if move is None else Experiment(move)

    @property
    def states(self) -> tuple[S, ...]:
        """Every state that can be reached, the nearest first."""
        return tuple(self._map.states)

    @property
    def always_ends(self) -> bool:
        return not self._traps

    @property
    def is_exact(self) -> bool:
        """Whether `mean_steps()` and `ending()` are exact, or worked out in floats."""
        return not (self.always_ends and self._rounded)

    def mean_steps(self) -> Fraction | float:
        """The average number of steps to an end, or `inf` if it may never end."""
        return self._mean() if self.always_ends else math.inf

    def ending(self) -> Experiment[S]:
        """The end that it reaches."""
        self._must_end()
        return Experiment(Whereabouts(Walk(self.start, self._move), self._ends))

    def steps(self) -> Experiment[int]:
        """The number of steps that it takes."""
        self._must_end()
        return Experiment(
            Duration(Walk(self.start, self._move), self._map.moves, self._map.rounded, self._mean)
        )

    def after(self, steps: int) -> Experiment[S]:
        """Where it is after so many steps. Once at an end, it stays there."""
        steps = whole_number(steps, "The number of steps", 0, MAX_STEPS)
        walk = Walk(self.start, self._move, steps)
        return Experiment(Whereabouts(walk, partial(walk.distribution_after, steps)))

    def summary(self) -> str:
        """Its size and its mean number of steps, in words."""
        size = trn("{n:,} state", "{n:,} states", len(self.states))
        if not self.always_ends:
            return tr("{size}; it may never end", size=size)
        mean = self._mean()
        kind = tr("from an exact fraction") if self.is_exact else tr("in floats")
        kind = trc("a mean", "exact") if is_short(mean) else kind
        return tr("{size}; mean steps {mean} ({kind})", size=size, mean=number_text(mean), kind=kind)

    def plot(self) -> Chart:
        """The states, and an arrow for every move."""
        from muppetnb.charts import chain_diagram

        return chain_diagram(self)

    def __repr__(self) -> str:
        try:
            facts = self.summary()
        except TooBig as refusal:
            facts = str(refusal)
        return f"<Chain from {label(self.start)}: {facts}>"

    def _ipython_display_(self) -> None:
        self.plot()._ipython_display_()

    def _move(self, state: S) -> Process[S] | None:
        if state not in self._known:
            if len(self._known) > MAX_STATES:  # an endless chain is being simulated
                self._known.clear()
            self._known[state] = self._step(state)
        return self._known[state]

    @cached_property
    def _map(self) -> _Map:
        register: Register[S] = Register()
        register.number(self.start)
        moves, links, rounded = {}, 0, False
        for number, state in enumerate(register.outcomes):  # the list grows as new states are met
            if (move := self._move(state)) is not None:
                moves[number] = {
                    register.number(to): weight for to, weight in move.distribution.weights.items()
                }
                links, rounded = links + len(moves[number]), rounded or move.distribution.rounded
            excess = _excess(register.outcomes, links, weigh=number % 100 == 0)
            if number - _SUSPICIOUS in range(_SUSPECTS) and self._runs_away(state):
                excess = "states that go on and on"
            if excess:
                self._known.clear()
                raise TooBig(
                    f"This chain has {excess}, and perhaps no last state. "
                    "Give it ends on every side, or ask where it is with .after(n)."
                )
        return _Map(register.outcomes, moves, rounded)

    def _runs_away(self, state: S) -> bool:
        targets = list(move.distribution.weights) if (move := self._move(state)) else []
        return any(runs_away(self._step, state, target) for target in targets[:_SUSPECTS])

    @cached_property
    def _traps(self) -> list[S]:
        """The states from which no end can be reached."""
        states, moves, _ = self._map
        sources = defaultdict(list)
        for source, targets in moves.items():
            for target in targets:
                sources[target].append(source)
        trapped = set(moves)
        free = [number for number in range(len(states)) if number not in moves]
        for number in free:
            freed = trapped.intersection(sources[number])
            trapped -= freed
            free.extend(freed)
        return [states[number] for number in sorted(trapped)]

    def _must_end(self) -> None:
        if self._traps:
            raise Refusal(
                f"This chain may never end: from {label(self._traps[0], quoted=True)} no end can be reached. "
                "Let step() give None there, or ask where it is with .after(n)."
            )

    @cached_property
    def _absorption(self) -> absorbing.Absorption:
        return absorbing.solve(self._map.moves, 0)

    @property
    def _rounded(self) -> bool:
        return self._absorption.rounded or self._map.rounded

    def _mean(self) -> Fraction:
        ends, steps, _ = self._absorption
        return answer(Fraction(steps) / Fraction(sum(ends.values())), self._rounded)

    def _ends(self) -> Distribution[S]:
        ends = sorted(self._absorption.ends.items())
        shares = {self._map.states[end]: Fraction(share) for end, share in ends}
        common = math.lcm(*(share.denominator for share in shares.values()))
        return Distribution(
            {end: int(share * common) for end, share in shares.items() if share}, self._rounded
        )


def _excess(states: list[Any], links: int, weigh: bool) -> str:
    """What is too big about the chain so far, if anything. Weighing is too slow to do for every state."""
    if len(states) > MAX_STATES or links > MAX_MOVES:
        return f"more than {MAX_STATES:,} states or {MAX_MOVES:,} moves"
    return "states too long to keep" if weigh and fill_memory(states) else ""
