"""The working and the usual mistakes for an event's chance, which follow from its experiment."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from muppetnb.chance.events import as_test
from muppetnb.chance.nodes import Leaf
from muppetnb.chance.paths import TreePath, unfold
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import AskedEvent

MOST_PATHS_WORKED = 6
_TOO_NEAR = Fraction(1, 100)


class Misconception(NamedTuple):
    """A known mistake: the answer that it leads to, and the reply to it."""

    value: Fraction | int
    reply: str
    id: str = ""
    """Needed only where its value is not the same for every pupil. Otherwise the value is its id."""
    name: str = ""
    """What the teacher's pages count it under, where its value is not the same for every pupil."""


_MISTAKES = {
    "put-back": (
        N_("Put it back"),
        N_("You put it back. One has been taken out by then: how many are left?"),
    ),
    "only-total-shrunk": (
        N_("One fewer in all, but not of its kind"),
        N_("Yes, there is one fewer in all. There is also one fewer of the kind that was taken."),
    ),
    "only-kind-shrunk": (
        N_("One fewer of its kind, but not in all"),
        N_("Yes, there is one fewer of the kind that was taken. So there is also one fewer in all."),
    ),
    "not-put-back": (
        N_("Did not put it back"),
        N_("Each one is put back, so every draw has the same chances."),
    ),
    "one-path": (
        N_("Only one of the ways"),
        N_("That is one way for it to happen. Find the others, and add them."),
    ),
    "added": (N_("Added along a path"), N_("You added along a path. For this and then that, multiply.")),
    "complement": (N_("The opposite event"), N_("That is the chance that it does not happen.")),
    "all-alike": (
        N_("Took the outcomes as equally likely"),
        N_("You counted the outcomes as if they were equally likely. Are they?"),
    ),
    "odds": (N_("Compared with the rest"), N_("That compares it with the rest. Compare it with everything.")),
    "unconditional": (
        N_("Left out what is known"),
        N_("That leaves out what you know. Count only the cases that fit."),
    ),
    "joint": (
        N_("Both, and not one given the other"),
        N_("That is the chance of both. Divide by that of what you know."),
    ),
    "reversed": (
        N_("The condition the wrong way round"),
        N_("That is the other way round. Which one do you know?"),
    ),
}


def usual_mistakes(asked: AskedEvent) -> list[Misconception]:
    """Only those that can be told from each other and from the answer, even when they are rounded."""
    answer = Fraction(asked.chance)
    found = list(dict.fromkeys(_if_given(asked) if asked.given is not None else _plain(asked, answer)))
    uses = Counter(value for _, value in found)
    return [
        Misconception(value, tr(_MISTAKES[id][1]), id, tr(_MISTAKES[id][0]))
        for id, value in found
        if uses[value] == 1 and value and value != 1 and abs(value - answer) > min(_TOO_NEAR, answer / 10)
    ]


def working(asked: AskedEvent) -> str:
    """The products along its paths, added up. Empty if there are too many, or nothing to multiply."""
    paths = _paths(asked)[1] if asked.given is None else []
    if not 0 < len(paths) <= MOST_PATHS_WORKED or len(paths[0]) < 2:
        return ""
    products = (" × ".join(f"{_ways(each)}/{each.denominators[-1]}" for each in path) for path in paths)
    return f"{' + '.join(products)} = {asked.chance}."


def _if_given(asked: AskedEvent) -> Iterator[tuple[str, Fraction]]:
    alone = Fraction(asked.experiment.p(asked.event))
    both = Fraction(asked.chance) * Fraction(asked.experiment.p(asked.given))
    yield from [("unconditional", alone), ("joint", both), ("reversed", both / alone)]


def _plain(asked: AskedEvent, answer: Fraction) -> Iterator[tuple[str, Fraction]]:
    yield "complement", 1 - answer
    every, paths = _paths(asked)
    if not paths:
        return
    yield "all-alike", Fraction(len(paths), len(every))
    if len(paths[0]) == 1:
        yield from [("odds", answer / (1 - answer))] if answer < 1 else []
        return
    if len(paths) > 1:
        yield from (("one-path", path[-1].chance) for path in paths)
    else:
        yield "added", sum(paths[0][-1].factors, Fraction(0))
    yield from _of_a_bag(asked, every, paths)


def _of_a_bag(
    asked: AskedEvent, every: list[list[TreePath]], paths: list[list[TreePath]]
) -> Iterator[tuple[str, Fraction]]:
    """A pupil who forgets what was taken also has the paths that can't happen, so those have to be absent."""
    counts, draws = {path[0].label: _ways(path[0]) for path in every}, len(every[0])
    size = sum(counts.values())
    same, shrinking = (size,) * draws, tuple(range(size, size - draws, -1))
    is_whole = len(every) == len(counts) ** draws and all(each.label in counts for p in every for each in p)
    if not (asked.look == "bag" and is_whole and size >= draws):
        return
    labels = [[each.label for each in path] for path in paths]
    kept = sum(prod(counts[kind] for kind in path) for path in labels)
    taken = sum(prod(counts[kind] - path[:at].count(kind) for at, kind in enumerate(path)) for path in labels)
    if all(path[-1].denominators == shrinking for path in every):
        yield "put-back", Fraction(kept, prod(same))
        yield "only-total-shrunk", Fraction(kept, prod(shrinking))
        yield "only-kind-shrunk", Fraction(taken, prod(same))
    elif all(path[-1].denominators == same for path in every):
        yield "not-put-back", Fraction(taken, prod(shrinking))


def _paths(asked: AskedEvent) -> tuple[list[list[TreePath]], list[list[TreePath]]]:
    """All the tree's paths, branch by branch, and the event's. None unless the tree is small and plain."""
    every = list(_onwards(unfold(asked.experiment.stages())))
    ends = [path[-1].node if path and not path[-1].divisors else None for path in every]
    if len(leaves := [end for end in ends if isinstance(end, Leaf)]) < len(every):
        return [], []
    happens = as_test(asked.event)
    return every, [path for path, leaf in zip(every, leaves, strict=True) if happens(leaf.outcome)]


def _onwards(fork: TreePath) -> Iterator[list[TreePath]]:
    if not fork.children:
        yield []
    for child in fork.children:
        yield from ([child, *rest] for rest in _onwards(child))


def _ways(branch: TreePath) -> int:
    return int(branch.factors[-1] * branch.denominators[-1])
