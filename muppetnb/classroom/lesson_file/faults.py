"""What is wrong with a lesson file, and on which line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from muppetnb.errors import Refusal

MAX_LISTED = 20


class LineFault(Refusal):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class FollowsFault(Exception):
    """This can't be read because of a fault elsewhere, which is reported in its own place."""


class FaultyLesson(Refusal):
    def __init__(self, source: str, faults: Iterable[LineFault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        lines = [f"{source}, line {fault.line}: {fault}" for fault in self.faults[:MAX_LISTED]]
        if more := self.faults[MAX_LISTED:]:
            lines.append(f"And {len(more):,} more.")
        super().__init__("\n".join(lines))


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Give this line to any refusal that has none yet."""
    try:
        yield
    except LineFault:
        raise
    except Refusal as refusal:
        raise LineFault(line, str(refusal)) from None


@contextmanager
def noted_in(faults: list[LineFault], line: int) -> Iterator[None]:
    """Note a fault and go on, so that one check finds them all."""
    try:
        with on_line(line):
            yield
    except LineFault as fault:
        faults.append(fault)
    except FollowsFault:
        pass
