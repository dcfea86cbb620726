"""Steps that name each other: each has to be there, be of the right kind, and be able to open."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from muppetnb.language import N_, tr
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.fields import StepMention
from muppetnb.lessons.step import LessonStep
from muppetnb.text import listed, quoted, suggestion


def link_faults(
    mentions: Sequence[StepMention], steps: Mapping[str, LessonStep | None], kinds: Mapping[str, type]
) -> list[LineFault]:
    """A step is None if it has a fault of its own."""
    faults = [LineFault(each.line, cause) for each in mentions if (cause := _cause(each, steps, kinds))]
    waiting = [each for each in mentions if each.waits]
    order = TopologicalSorter[str]()
    for each in waiting:
        order.add(each.by, each.key)
    try:
        order.prepare()
    except CycleError as error:
        ring = error.args[1][::-1]
        line = next(each.line for each in waiting if [each.by, each.key] == ring[:2])
        message = N_("This step can never open, since each needs the next: {steps}.")
        faults.append(LineFault(line, tr(message, steps=" → ".join(map(repr, ring)))))
    return faults


def _cause(mention: StepMention, steps: Mapping[str, LessonStep | None], kinds: Mapping[str, type]) -> str:
    never = tr("This step can never open.") + " " * mention.waits
    if mention.key not in steps:
        return (
            never
            + tr("There is no step with the id {id}.", id=quoted(mention.key))
            + suggestion(mention.key, steps)
        )
    if (step := steps[mention.key]) is None:
        return ""
    if mention.kinds and not isinstance(step, mention.kinds):
        names = [name for name, kind in kinds.items() if issubclass(kind, mention.kinds)]
        return tr("{id!r} has to be a step of the kind {kinds}.", id=mention.key, kinds=listed(names, "or"))
    if not mention.kinds and not step.task:
        return never + tr("{id!r} is only to look at, so it is never done.", id=mention.key)
    return ""
