"""What every chart says of its experiment: what is given, and the event's chance."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from muppetnb.chance.events import NO_EVENT, Event, event_name, is_nameless
from muppetnb.chance.experiment import Experiment, as_process
from muppetnb.chance.limits import TooBig
from muppetnb.chance.stages.one_try import OneTry
from muppetnb.chance.stages.process import Process, Together
from muppetnb.chance.stages.retries import Conditioned
from muppetnb.language import tr

_MOST_LISTED = 5  # outcomes, to tell a nameless condition by


def refuse_if_mistyped(experiment: Experiment[Any], event: Event) -> None:
    if event is not NO_EVENT:
        as_process(experiment).check(event)


def chance_if_known(experiment: Experiment[Any], event: Event) -> Fraction | None:
    """A mistyped event is refused, as it is by `p`."""
    try:
        return None if event is NO_EVENT else experiment.p(event)
    except TooBig:
        return None


def given(experiment: Experiment[Any] | None) -> str:
    """The conditions that the experiment is under, the earliest first, or "" if there are none."""
    if experiment is None:
        return ""
    return "; ".join(dict.fromkeys(reversed(list(_conditions(as_process(experiment))))))


def given_remark(experiment: Experiment[Any] | None) -> str:
    return tr("Given: {condition}.", condition=known) if (known := given(experiment)) else ""


def p_of(name: str, experiment: Experiment[Any]) -> str:
    """P(2), or P(2 | 2, 4 or 6)."""
    return f"P({name} | {known})" if (known := given(experiment)) else f"P({name})"


def _conditions(stage: Process[Any] | None) -> Iterator[str]:
    while stage is not None:
        if isinstance(stage, Conditioned):
            if not stage.loops:
                yield _name(stage.attempt)
            stage = stage.attempt.base
            continue
        if isinstance(stage, Together) and len(set(stage.parts)) > 1:
            for number, part in reversed(list(enumerate(stage.parts, 1))):
                yield from (
                    tr("{condition} in part {number}", condition=known, number=number)
                    for known in _conditions(part)
                )
        elif repeated := _repeated(stage):
            yield from (tr("{condition} each time", condition=known) for known in _conditions(repeated))
        stage = stage.before


def _repeated(stage: Process[Any]) -> Process[Any] | None:
    """The stage that this one runs again and again."""
    if isinstance(stage, Together):
        return next(iter(stage.parts), None)
    repeated: Process[Any] | None = getattr(getattr(stage, "attempt", stage), "base", None)
    return repeated


def _name(condition: OneTry) -> str:
    if not is_nameless(condition.event):
        return event_name(condition.event)
    try:
        kept = set(filter(condition.succeeds, condition.base.distribution.weights))
    except TooBig:
        return tr("the condition")
    name = event_name(kept) if len(kept) <= _MOST_LISTED else ""
    return name if name and "…" not in name else tr("the condition")
