"""A tree, read with an event in mind: the working beside each path, the event's total, and the notes."""

import math
from collections import Counter
from fractions import Fraction
from itertools import groupby
from typing import Any

from muppetnb.chance.diagrams.captions import chance_if_known, given, p_of
from muppetnb.chance.diagrams.notation import Notation, decimal
from muppetnb.chance.events import NO_EVENT, Event, as_test, event_name
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.formatting import chance_text, percent
from muppetnb.chance.nodes import Dropped, Leaf
from muppetnb.chance.outcomes import shown
from muppetnb.chance.paths import MAX_DEPTH, TreePath, follow, route_to, unfold
from muppetnb.errors import Refusal
from muppetnb.language import tr, trn

_MOST_TERMS = 6
_MOST_RUNS = 60
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Working:
    def __init__(self, experiment: Experiment[Any], event: Event, notation: Notation) -> None:
        self.event, self.notation = event, notation
        self.total = chance_if_known(experiment, event)
        self.name = "" if event is NO_EVENT else p_of(event_name(event), experiment)
        self._conditional = bool(given(experiment))
        self._example: list[TreePath] = []  # the steps of a path of the event that is too long to draw
        self._lost = False  # no path of the event was found
        self._root = experiment.stages()
        self.trunk = unfold(self._root)
        self.shares: dict[TreePath, Fraction | None] = {}
        if event is not NO_EVENT:
            self._show_a_path()
            self._share_out()
        self.tips = self.trunk.tips()
        if notation.out_of and len({math.prod(tip.divisors) for tip in self._leaves()}) > 1:
            raise Refusal(
                "Only some of these paths roll again or are ruled out, so their frequencies can't be "
                "compared. Draw it without out_of, or put .given(...) after the last stage."
            )

    def in_event(self, path: TreePath) -> bool:
        """Whether the path leads to the event, as far as can be told."""
        return any(self.shares.get(tip) for tip in path.tips())

    def on_example(self, path: TreePath) -> bool:
        """Whether the path is the start of the one that is written out."""
        return bool(self._example) and path.on_route

    def ending(self, tip: TreePath) -> str:
        if isinstance(tip.node, Leaf):
            return shown(tip.node.outcome, 40)
        if isinstance(tip.node, Dropped):
            return tr("ruled out") if tip.node.back_to is None else tr("roll again")
        share = None if self.notation.out_of else self.shares.get(tip)
        if share:
            return tr("… folded away: {chance} counts", chance=self.notation.chance(share, tip.denominator))
        return tr("… folded away")

    def product(self, path: TreePath) -> str:
        """The branches' chances multiplied together, and divided by those of the conditions met."""
        write = self.notation.figure
        factors = list(map(write, path.factors, path.denominators))
        if len(factors) > 3:
            powers = Counter(factors).items()
            factors = [f"({text}){str(n).translate(_RAISED)}" if n > 1 else text for text, n in powers]
        alike = math.prod(path.denominators) if self._conditional and len(path.divisors) == 1 else None
        working = " × ".join(factors) or "1"
        working += "".join(f" ÷ {write(divisor, alike)}" for divisor in path.divisors)
        result = write(path.chance, path.denominator)
        if working == result:
            return self.notation.chance(path.chance, path.denominator)
        return f"{working} {'=' if self.notation.is_exact(path.chance, path.denominator) else '≈'} {result}"

    def conclusion(self) -> str:
        """The event's paths, added up."""
        if self.event is NO_EVENT:
            return ""
        parts = {tip: share for tip, share in self.shares.items() if share}
        unsure = None in self.shares.values()
        if unsure and self.total is None:
            least = tr("{chance} is at least {share}", chance=self.name, share=percent(self._found()))
            return tr(
                "{chance}: too much is folded away to add up. Simulate it.",
                chance=least if parts else self.name,
            )
        total = self._found() if self.total is None else self.total
        if self.notation.out_of:
            steps = [] if unsure else self._counted(parts, self.notation.out_of)
        else:
            terms = _gathered([self.notation.chance(share, tip.denominator) for tip, share in parts.items()])
            steps = [" + ".join([*terms, tr("the folded paths' share")] if unsure else terms)]
            steps = steps if len(parts) + unsure > 1 else []
            if len(denominators := {tip.denominator for tip in parts}) == 1 and not unsure:
                steps.append(self.notation.step(total, *denominators))
        return self.notation.equation([self.name, *steps], total)

    def notes(self) -> list[str]:
        notes = []
        dropped = [tip.node for tip in self.tips if isinstance(tip.node, Dropped)]
        if not self.notation.out_of and any(node.back_to for node in dropped):
            notes.append(tr("÷ : rolling again shares its chance out among the paths that do finish."))
        if not self.notation.out_of and any(not node.back_to for node in dropped):
            notes.append(
                tr("÷ : only the paths that fit what we know are left, so they share all the chance.")
            )
        if folded := [tip.chance for tip in self.tips if tip.folded]:
            weighed = not dropped and not any(tip.divisors for tip in self.tips)
            share = sum(folded, Fraction(0))
            notes.append(
                tr(
                    "The folded paths go on, and are left out of the picture, with {share} of the chance.",
                    share=chance_text(share),
                )
                if weighed and share < 1
                else tr("The folded paths go on, and are left out of the picture.")
            )
        if self._lost:
            notes.append(tr("The tree is too big to find a path of the event in it."))
        return notes

    def example(self) -> str:
        """The highlighted path in full, if it goes on beyond the picture."""
        if not self._example:
            return ""
        labels, end = [shown(step.label) for step in self._example], self._example[-1]
        runs = [(name, len(list(run))) for name, run in groupby(labels)]
        ordered = len(runs) <= _MOST_RUNS
        told = runs if ordered else Counter(labels).most_common(_MOST_RUNS)
        steps = ", ".join(
            trn("{step} ({n:,} time)", "{step} ({n:,} times)", n, step=name)
            if n > 2
            else ", ".join([name] * n)
            for name, n in told
        )
        steps = steps if ordered else tr("{steps}, in some order", steps=steps)
        return tr("One path in full: {path}", path=f"{steps} → {self.ending(end)}; {self.product(end)}")

    def _show_a_path(self) -> None:
        """Fold the tree another way if none of the event's paths can be seen to its end."""
        happens, tips = as_test(self.event), self.trunk.tips()
        seen = any(isinstance(tip.node, Leaf) and happens(tip.node.outcome) for tip in tips)
        if seen or self.total == 0 or not any(tip.folded for tip in tips):
            return
        if route := route_to(self._root, self.event):
            self.trunk = unfold(self._root, route)
            self._example = follow(self._root, route) if len(route) > MAX_DEPTH else []
        else:
            self._lost = True

    def _share_out(self) -> None:
        happens = as_test(self.event)
        self.shares = {tip: tip.share(happens) for tip in self.trunk.tips()}
        unknown = [tip for tip, share in self.shares.items() if share is None]
        if self.total is not None and (len(unknown) == 1 or self.total == self._found()):
            self.shares |= dict.fromkeys(unknown, self.total - self._found())

    def _counted(self, parts: dict[TreePath, Fraction], out_of: int) -> list[str]:
        """The event's frequencies, over the frequency of all that is not ruled out."""
        leaves = self._leaves()
        if not (leaves and parts):
            return []
        kept = out_of * math.prod(leaves[0].divisors, start=Fraction(1))
        terms = " + ".join(_gathered([decimal(share * kept) for share in parts.values()]))
        added = [f"({terms})/{decimal(kept)}"] if len(parts) > 1 else []
        return [*added, f"{decimal(self._found() * kept)}/{decimal(kept)}"]

    def _leaves(self) -> list[TreePath]:
        return [tip for tip in self.tips if isinstance(tip.node, Leaf)]

    def _found(self) -> Fraction:
        return sum(filter(None, self.shares.values()), Fraction(0))


def _gathered(terms: list[str]) -> list[str]:
    """Few enough terms to write out."""
    if len(terms) > _MOST_TERMS:
        terms = [term if times == 1 else f"{times} × {term}" for term, times in Counter(terms).items()]
    return [*terms[:3], "…", terms[-1]] if len(terms) > _MOST_TERMS else terms
