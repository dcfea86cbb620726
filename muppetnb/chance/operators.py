"""What Python's operators mean for an experiment."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Number
from typing import TYPE_CHECKING, Any, NoReturn

from muppetnb.chance.endless.formulas import Formula
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.outcomes import label
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.process import Certain, Process
from muppetnb.chance.stages.totals import added
from muppetnb.errors import Refusal

if TYPE_CHECKING:
    from muppetnb.chance.experiment import Experiment


def _operator(sign: str, reflected: bool = False) -> Callable[[Operators, Any], Experiment[Any]]:
    def method(self: Operators, other: Any) -> Experiment[Any]:
        from muppetnb.chance.experiment import Experiment

        left, right = map(_operand, (other, self) if reflected else (self, other))
        return Experiment(added(left, right) if sign == "+" else Combined(left, sign, right))

    return method


def _comparison(sign: str) -> Callable[[Operators, Any], NoReturn]:
    def method(self: Operators, other: Any) -> NoReturn:
        _refuse_comparison(sign, other)

    return method


class Operators:
    """Arithmetic makes a new experiment, in which each mention is a run of its own. Comparing is refused."""

    _process: Process[Any]
    __array_ufunc__ = None  # so that numpy's numbers leave the arithmetic to us

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", reflected=True)
    __pow__, __rpow__ = _operator("**"), _operator("**", reflected=True)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))
    __hash__ = object.__hash__

    def __neg__(self) -> Experiment[Any]:
        return 0 - self

    def __abs__(self) -> Experiment[Any]:
        return (1 * self).map(abs)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number | str):
            _refuse_comparison("==", other)
        return self is other

    def __ne__(self, other: object) -> bool:
        if isinstance(other, Number | str):
            _refuse_comparison("!=", other)
        return self is not other


def _operand(value: Any) -> Process[Any]:
    if isinstance(value, Operators):
        return value._process
    if as_fraction(value) is None and not isinstance(value, Formula):
        raise Refusal(
            f"Arithmetic needs experiments or numbers, and {label(value, quoted=True)} is neither. "
            "To change each outcome in another way, use .map(lambda outcome: ...)."
        )
    return Certain(value)


def _refuse_comparison(sign: str, other: Any) -> NoReturn:
    if isinstance(other, Operators):
        fix = f"For two of them, write together(a, b).p(lambda pair: pair[0] {sign} pair[1])."
    else:
        fix = f"For the chance, write .p(lambda outcome: outcome {sign} {label(other, quoted=True)})."
    raise Refusal(f"An experiment has many outcomes, so it can't be compared with {sign}. {fix}")
