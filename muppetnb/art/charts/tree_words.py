"""What a tree says: the sum beside each path, the event's total, and the whole tree as an outline."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.events import NO_EVENT, Event, as_test, event_name
from muppetnb.chance.figures import chance_text, is_short, percent
from muppetnb.chance.nodes import Dropped, Leaf
from muppetnb.chance.outcomes import label
from muppetnb.chance.paths import Path

_MOST_TERMS = 6
_POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def brief(chance: Fraction) -> str:
    """A fraction if it fits on a branch, or else a percentage."""
    return str(chance) if is_short(chance) and chance.denominator < 1_000_000 else percent(chance)


def product(path: Path) -> str:
    """The branches' chances multiplied together, and divided by those of the conditions met."""
    if isinstance(path.node, Dropped):
        return ""
    factors = [brief(factor) for factor in path.factors]
    if len(factors) > 3:
        factors = [f"({text}){_POWERS[n]}" if n > 1 else text for text, n in Counter(factors).items()]
    working = " × ".join(factors) or "1"
    working += "".join(f" ÷ {brief(divisor)}" for divisor in path.divisors)
    result = brief(path.chance)
    return working if working == result else f"{working} {'≈' if '%' in result else '='} {result}"


def ending(path: Path) -> str:
    if isinstance(path.node, Leaf):
        return label(path.node.outcome, 40)
    if isinstance(path.node, Dropped):
        return "ruled out" if path.node.back_to is None else "roll again"
    return "… folded away"


class Reading:
    """A tree, read with an event in mind."""

    def __init__(self, trunk: Path, experiment: Experiment[Any], event: Event) -> None:
        self.trunk, self.event, self.tips = trunk, event, trunk.tips()
        self.shares: dict[Path, Fraction | None] = {}
        self.total: Fraction | None = None
        if event is NO_EVENT:
            return
        try:
            self.total = experiment.p(event)
        except TooBig:
            self.total = None
        happens = as_test(event)
        self.shares = {tip: tip.share(happens) for tip in self.tips}
        unknown = [tip for tip, share in self.shares.items() if share is None]
        if self.total is not None and (len(unknown) == 1 or self.total == self._found()):
            self.shares |= dict.fromkeys(unknown, self.total - self._found())

    def counts(self, path: Path) -> bool:
        """Whether the path leads to the event, as far as can be told."""
        return any(self.shares.get(tip) for tip in path.tips())

    def ending(self, tip: Path) -> str:
        share = self.shares.get(tip)
        return ending(tip) + (f": {brief(share)} counts" if tip.folded and share else "")

    def sum(self) -> str:
        """The event's paths, added up."""
        if self.event is NO_EVENT:
            return ""
        parts = [share for share in self.shares.values() if share]
        terms = [brief(part) for part in parts]
        if len(terms) > _MOST_TERMS:
            terms = [term if times == 1 else f"{times} × {term}" for term, times in Counter(terms).items()]
        if len(terms) > _MOST_TERMS:
            terms = [*terms[:3], "…", terms[-1]]
        start = f"P({event_name(self.event)})"
        if None in self.shares.values():
            if self.total is None:
                found = f" is at least {percent(self._found())}:" if parts else ":"
                return f"{start}{found} too much is folded away to add up. Simulate it."
            terms.append("the folded paths' share")
        working = f" = {' + '.join(terms)}" if len(parts) > 1 or None in self.shares.values() else ""
        result = chance_text(self._found() if self.total is None else self.total)
        return f"{start}{working} {result if result.startswith('≈') else f'= {result}'}"

    def notes(self) -> list[str]:
        notes = []
        dropped = [tip.node for tip in self.tips if isinstance(tip.node, Dropped)]
        if any(node.back_to for node in dropped):
            notes.append("÷ : rolling again shares its chance out among the paths that do finish.")
        if any(not node.back_to for node in dropped):
            notes.append("÷ : only the paths that fit what we know are left, so they share all the chance.")
        if folded := [tip.chance for tip in self.tips if tip.folded]:
            weighed = not dropped and not any(tip.divisors for tip in self.tips)
            share = sum(folded, Fraction(0))
            size = f", with {chance_text(share)} of the chance" if weighed and share < 1 else ""
            notes.append(f"The folded paths go on, and are left out of the picture{size}.")
        return notes

    def description(self) -> str:
        lines = ["Tree diagram.", *self._outline(self.trunk, 0), self.sum(), *self.notes()]
        return "\n".join(filter(None, lines))

    def _outline(self, path: Path, depth: int) -> Iterator[str]:
        branch = f"{path.label} ({brief(path.factors[-1])})" if path.factors else "start"
        if path.children:
            yield f"{'  ' * depth}{branch}, then {getattr(path.node, 'name', '') or 'one of'}:"
        else:
            facts = filter(
                None, [self.ending(path), product(path), "highlighted" if self.counts(path) else ""]
            )
            yield f"{'  ' * depth}{branch} → {'; '.join(facts)}"
        for child in path.children:
            yield from self._outline(child, depth + 1)

    def _found(self) -> Fraction:
        return sum(filter(None, self.shares.values()), Fraction(0))
