"""One line of odds: something that may happen, and the rolls or spins that count towards it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from muppetnb.chance.figures import Probability, chance_text
from muppetnb.errors import Refusal
from muppetnb.text import listed, quoted

StateT = TypeVar("StateT")


class Case(NamedTuple):
    """One roll or spin. Its `outcome` is None once there is nothing left to roll or spin."""

    outcome: Any
    chance: Fraction
    words: str
    group: str = ""
    """What it is listed under, if anything."""
    share: Fraction = Fraction(1)
    """How much of its chance counts: less than 1 where a jump still has to work."""


@dataclass(frozen=True)
class Line:
    """`line["both"]` is the chance in that column, and `line.cases["both"]` what makes it up."""

    key: str
    label: str
    cases: Mapping[str, tuple[Case, ...]]
    private: bool = False
    """Whether it depends on target cards that the other players may not see."""

    def __getitem__(self, column: str) -> Fraction:
        if column not in self.cases:
            raise KeyError(f"There is no column {quoted(column)} now. Choose {self._columns}.")
        return Probability(sum(case.chance * case.share for case in self.cases[column]))

    @property
    def chances(self) -> dict[str, Fraction]:
        return {column: self[column] for column in self.cases}

    @property
    def chance(self) -> Fraction:
        """The chance, where there is only one column."""
        if len(self.cases) > 1:
            raise Refusal(f"That depends on the dice. Choose a column: {self._columns}.")
        return self[next(iter(self.cases))]

    @property
    def _columns(self) -> str:
        return listed(map(repr, self.cases), "or")

    def __repr__(self) -> str:
        chances = ", ".join(f"{column} {chance_text(chance)}" for column, chance in self.chances.items())
        return f"<{self.label}: {chances}>"


Trials = Mapping[str, Sequence[tuple[Case, StateT]]]
"""For each column, every case with the state that it leads to."""

ALREADY = Case(None, Fraction(1), "")


def count(
    key: str,
    label: str,
    trials: Trials[StateT],
    share: Callable[[Any, StateT], bool | Fraction],
    *,
    private: bool = False,
) -> Line:
    """The line made of the cases to which `share(outcome, state after it)` says yes, or yes in part."""
    cases = {
        column: tuple(
            case._replace(share=Fraction(part))
            for case, after in tried
            if (part := share(case.outcome, after))
        )
        for column, tried in trials.items()
    }
    return Line(key, label, cases, private)
