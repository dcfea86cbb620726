"""The usual mistakes in a tree, and the numbers that each would leave in this one."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from muppetnb.chance.diagrams.tree import ROOT
from muppetnb.chance.nodes import Dropped, Leaf
from muppetnb.chance.paths import TreePath
from muppetnb.language import N_
from muppetnb.lessons.kinds.diagrams.built import Mistake
from muppetnb.lessons.kinds.diagrams.fill_in import Addition, Trace

NOT_SHRUNK = Mistake(
    "not-shrunk",
    N_("A bag that didn't shrink"),
    N_("You put it back. One has been taken out by then: how many are left, and how many of each kind?"),
)
ONLY_TOTAL_SHRUNK = Mistake(
    "only-total-shrunk",
    N_("One fewer in all, but not of its kind"),
    N_("Yes, there is one fewer in all. There is also one fewer of the kind that was taken."),
)
ONLY_KIND_SHRUNK = Mistake(
    "only-kind-shrunk",
    N_("One fewer of its kind, but not in all"),
    N_("Yes, there is one fewer of the kind that was taken. So there is also one fewer in all."),
)
SHRUNK = Mistake(
    "shrunk",
    N_("Took one away when nothing is removed"),
    N_("Nothing is used up here. The second go has just the same chances as the first."),
)
UNCHANGED = Mistake(
    "unchanged",
    N_("Copied the stage before"),
    N_("You copied the stage before. Here the chances depend on what has just happened."),
)
OTHER_FORK = Mistake(
    "other-fork",
    N_("Another fork's chances"),
    N_("That would be right after a different branch. Follow this path from the start: what has happened?"),
)
SWAPPED = Mistake(
    "swapped", N_("Branches swapped"), N_("Two numbers have changed places. Read each branch's label.")
)
ALL_ALIKE = Mistake(
    "all-alike",
    N_("Took the branches as equally likely"),
    N_("You shared equally between the branches. Are they equally likely? Count the ways for each."),
)
SHARED_TOO_SOON = Mistake(
    "shared-too-soon",
    N_("Left out the branch that goes again"),
    N_(
        "A branch is about one go, and going again is one of the things that can happen in it. Count that "
        "too."
    ),
)
PATH_ON_BRANCH = Mistake(
    "path-on-branch",
    N_("A whole path's chance on one branch"),
    N_("That is the chance of the whole path. A branch has the chance of its own step, once you are there."),
)
WAYS = Mistake(
    "ways",
    N_("Counts in place of probabilities"),
    N_("That is the number of ways. A probability is that number over how many there are in all."),
)
ADDED = Mistake(
    "added", N_("Added along a path"), N_("You added along a path. For this and then that, multiply.")
)
NOT_SHARED = Mistake(
    "not-shared",
    N_("Forgot the paths that are dropped"),
    N_("Some paths go again or are ruled out. The rest must share all the chance: divide by their total."),
)
LAST_BRANCH = Mistake(
    "last-branch",
    N_("Only a path's last branch"),
    N_("That is only the last branch. A path needs every one of its branches to happen, so multiply them."),
)
OF_EVERYONE = Mistake(
    "of-everyone",
    N_("A share of the wrong total"),
    N_("You took a share of everything. Take it of only those that came along the branch before."),
)
PERCENTAGES = Mistake(
    "percentages",
    N_("Percentages in place of frequencies"),
    N_("That is the percentage. A frequency tree says how many: take that percentage of the number before."),
)
NOT_ONE = Mistake(
    "not-one",
    N_("Branches that don't add to 1"),
    N_("The branches from one point must add up to 1, since one of them has to happen. Yours don't."),
)
NOT_ALL = Mistake(
    "not-all",
    N_("Branches that don't add to the number before"),
    N_("The branches from one number must add up to that number: none get lost on the way. Yours don't."),
)


def in_a_tree(trunk: TreePath, out_of: int | None) -> Iterator[Trace | Addition]:
    for id, fork, before in _forks(trunk):
        ids, reach = _ids(id, fork), math.prod(fork.factors, start=Fraction(out_of or 1))
        chances = [child.factors[-1] for child in fork.children]
        found = [
            (mistake, [reach * chance if out_of else chance for chance in mistaken])
            for mistake, mistaken in _mistaken_chances(fork, before)
        ]
        if out_of:
            found += [(OF_EVERYONE, [out_of * chance for chance in chances])]
            found += [(PERCENTAGES, [100 * chance for chance in chances])]
        else:
            found += [(PATH_ON_BRANCH, [reach * chance for chance in chances]), (WAYS, _ways(fork))]
            yield from _path_traces(ids, fork)
        yield from (Trace(mistake, dict(zip(ids, values, strict=True))) for mistake, values in found)
        if not out_of and (kept := _without_dropped(ids, fork)):
            yield Trace(SHARED_TOO_SOON, kept)
        yield Addition(NOT_ALL if out_of else NOT_ONE, ids, id if out_of else Fraction(1))


def _forks(
    path: TreePath, id: str = ROOT, before: TreePath | None = None
) -> Iterator[tuple[str, TreePath, TreePath | None]]:
    if path.children:
        yield id, path, before
    for child_id, child in zip(_ids(id, path), path.children, strict=True):
        yield from _forks(child, child_id, path)


def _ids(id: str, fork: TreePath) -> list[str]:
    return [str(n) if id == ROOT else f"{id}.{n}" for n in range(1, len(fork.children) + 1)]


def _ways(fork: TreePath) -> list[Fraction]:
    return [child.factors[-1] * child.denominators[-1] for child in fork.children]


def _mistaken_chances(fork: TreePath, before: TreePath | None) -> Iterator[tuple[Mistake, list[Fraction]]]:
    chances = [child.factors[-1] for child in fork.children]
    if before and (earlier := _chances_at(before, fork)):
        size, size_before = fork.children[0].denominators[-1], fork.denominators[-1]
        ways = [chance * size_before for chance in earlier]
        left = [n - (child.label == fork.label) for n, child in zip(ways, fork.children, strict=True)]
        if size == size_before - 1 and left == _ways(fork):
            yield NOT_SHRUNK, earlier
            yield ONLY_TOTAL_SHRUNK, [n / size for n in ways]
            yield ONLY_KIND_SHRUNK, [n / size_before for n in left]
        elif earlier != chances:
            yield UNCHANGED, earlier
        elif size_before > 1:
            yield SHRUNK, [n / (size_before - 1) for n in left]
    for other in before.children if before else ():
        if other is not fork and (theirs := _chances_at(other, fork)):
            yield OTHER_FORK, theirs
    if len(chances) == 2:
        yield SWAPPED, chances[::-1]
    yield ALL_ALIKE, [Fraction(1, len(chances))] * len(chances)


def _chances_at(other: TreePath, fork: TreePath) -> list[Fraction]:
    """The chances that the fork's branches have at another fork, if it has them all."""
    theirs = {child.label: child.factors[-1] for child in other.children}
    labels = [child.label for child in fork.children]
    return [theirs[label] for label in labels] if set(labels) <= set(theirs) else []


def _without_dropped(ids: Sequence[str], fork: TreePath) -> dict[str, Fraction]:
    kept = {
        id: child.factors[-1]
        for id, child in zip(ids, fork.children, strict=True)
        if not (isinstance(child.node, Dropped) and child.node.back_to)
    }
    return {id: chance / sum(kept.values()) for id, chance in kept.items()} if len(kept) < len(ids) else {}


def _path_traces(ids: Sequence[str], fork: TreePath) -> Iterator[Trace]:
    for id, tip in zip(ids, fork.children, strict=True):
        if isinstance(tip.node, Leaf):
            yield Trace(NOT_SHARED, {f"path {id}": math.prod(tip.factors, start=Fraction(1))})
            yield Trace(ADDED, {f"path {id}": sum(tip.factors, Fraction(0))})
            yield Trace(LAST_BRANCH, {f"path {id}": tip.factors[-1]})
