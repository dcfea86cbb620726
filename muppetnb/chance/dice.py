"""Dice and spinners, where every experiment starts."""

import math
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, TypeVar

from muppetnb.chance.decimals import settled
from muppetnb.chance.endless.rays import formulas_in
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.formatting import as_fraction, decimal_text
from muppetnb.chance.limits import MAX_FACES, TooBig
from muppetnb.chance.outcomes import added_up, in_order, label
from muppetnb.chance.stages import nesting
from muppetnb.chance.stages.process import Mapped, Rolled, Spun
from muppetnb.errors import Refusal

T_co = TypeVar("T_co", covariant=True)

_ROUNDING = 1e-12  # chances that a formula gave in floats may miss 1 by this much


class Die(Experiment[T_co]):
    """Equally likely faces. A face may appear more than once; `name` labels the roll in trees.

    >>> Die(["miss", "miss", "miss", 1, 2, 3], name="first die").p("miss")
    Fraction(1, 2)
    """

    def __init__(self, faces: Iterable[T_co], *, name: str = "") -> None:
        if isinstance(faces, Mapping):
            raise Refusal("A die's faces are equally likely. For weights, use Spinner({...}).")
        if isinstance(faces, str) or not isinstance(faces, Iterable):
            raise Refusal('List the faces, as in Die([1, 2, 3, 4, 5, 6]) or Die(["heads", "tails"]).')
        # A set's order changes from run to run, and seeded results must not.
        self._faces: tuple[T_co, ...] = settled(
            tuple(islice(in_order(faces) if isinstance(faces, Set) else faces, MAX_FACES + 1))
        )
        if not self._faces:
            raise Refusal("A die needs at least one face, as in Die([1, 2, 3, 4, 5, 6]).")
        _check_outcomes(self._faces)
        if nesting.is_inside() and formulas_in(self._faces):  # the algebra's formulas can't be keys
            super().__init__(Mapped(Rolled(tuple(range(len(self._faces))), name), self._faces.__getitem__))
        else:
            super().__init__(Rolled(self._faces, name))

    @property
    def faces(self) -> tuple[T_co, ...]:
        return self._faces

    def draw(self, rng: Random) -> T_co:
        faces = self._faces
        return faces[int(rng.random() * len(faces))]


class Spinner(Experiment[T_co]):
    """Outcomes with weights. If all are below 1 they are chances, and must add up to 1. 0.1 means 1/10.

    >>> Spinner({"win": 1, "lose": 3}).p("win")
    Fraction(1, 4)
    """

    def __init__(self, weights: Mapping[T_co, float | Fraction | Decimal], *, name: str = "") -> None:
        if not isinstance(weights, Mapping):
            raise Refusal(
                'Give each outcome a weight, as in Spinner({"win": 1, "lose": 3}). '
                "For equally likely outcomes, use Die([...])."
            )
        _check_outcomes(tuple(weights))
        shares = _shares(weights)
        if not any(shares.values()):
            raise Refusal('A spinner needs a weight above 0, as in Spinner({"win": 1, "lose": 3}).')
        common = math.lcm(*(share.denominator for share in shares.values()))
        wholes = {
            outcome: share.numerator * (common // share.denominator) for outcome, share in shares.items()
        }
        if max(wholes.values()) < common and abs((total := sum(wholes.values())) / common - 1) > _ROUNDING:
            raise Refusal(
                f"These chances add up to {decimal_text(Fraction(total, common), 12)}, not 1. "
                "Write a third as 1/3. For weights in a ratio, use whole numbers, "
                'as in Spinner({"win": 1, "lose": 3}).'
            )
        sectors = added_up((settled(outcome), whole) for outcome, whole in wholes.items() if whole)
        super().__init__(Spun(sectors, name, [outcome for outcome, whole in wholes.items() if not whole]))


def _check_outcomes(outcomes: tuple[Any, ...]) -> None:
    if len(outcomes) > MAX_FACES:
        raise TooBig(f"A die or spinner can have {MAX_FACES:,} faces at most.")
    if any(isinstance(outcome, Experiment) for outcome in outcomes):
        raise Refusal("An experiment can't be a face. To roll it next, use .then(lambda face: ...).")


def _shares(weights: Mapping[Any, Any]) -> dict[Any, Fraction | int]:
    """In floats, 1 - 0.9995 is 0.0004999999999999449. Taken from 1 again, it shows what was meant."""
    shares = {outcome: _weight(outcome, weight) for outcome, weight in weights.items()}
    floats = {x: weight for x, weight in weights.items() if isinstance(weight, float) and 0 < weight < 1}
    if not floats or sum(shares.values()) == 1:
        return shares
    meant = dict(shares)
    for outcome, weight in floats.items():
        rest = 1 - _weight(outcome, 1 - weight)
        if rest and rest.denominator < shares[outcome].denominator:
            meant[outcome] = rest
    return meant if sum(meant.values()) == 1 else shares


def _weight(outcome: Any, weight: Any) -> Fraction | int:
    share = weight if type(weight) is int else as_fraction(settled(weight))
    if share is not None and share.numerator >= 0:
        return share
    fault = "is not a number" if share is None else "is negative"
    raise Refusal(
        f"The weight of {label(outcome, quoted=True)}, {weight!r}, {fault}. "
        "Use 0 or more, such as 3, 0.25 or Fraction(1, 3)."
    )
