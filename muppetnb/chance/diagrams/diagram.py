"""What trees, two-way tables and Venn diagrams have in common."""

from collections.abc import Iterable
from dataclasses import dataclass

from muppetnb.chance.diagrams.notation import Slot


@dataclass(frozen=True, kw_only=True)
class Diagram:
    blanks: frozenset[str] = frozenset()
    remark: str = ""  # goes above it
    conclusion: str = ""
    notes: tuple[str, ...] = ()

    @property
    def slots(self) -> dict[str, Slot]:
        raise NotImplementedError

    def captioned(self, title: str, lines: Iterable[str]) -> str:
        """A description in words: these lines, with all that is written round the diagram."""
        return "\n".join(filter(None, [title, self.remark, *lines, self.conclusion, *self.notes]))
