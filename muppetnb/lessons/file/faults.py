"""What is wrong with a lesson file, and on which line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.text import listed

MAX_LISTED = 20

_TYPE_NAMES = {
    "str": N_("text in quotes"),
    "int": N_("a whole number"),
    "float": N_("a number"),
    "bool": N_("true or false"),
    "array": N_("a list in [ ]"),
    "object": N_("a table"),
}
_COMPLAINTS = {
    r"Invalid enum value (?P<value>.*)": N_("it can't be {value}"),
    r"Expected (?P<wanted>.*), got (?P<given>.*)": N_("expected {wanted}, got {given}"),
    r"Expected (?P<wanted>.*) of length (?P<limit>.*)": N_("expected {wanted} of length {limit}"),
    r"Expected (?P<wanted>.*)": N_("expected {wanted}"),
}


class LineFault(Refusal):
    """`path` leads to the key at fault in its block, if that is known. The key may be missing."""

    def __init__(self, line: int, cause: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(cause)
        self.line, self.path = line, path

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.line, str(self), self.path)


class FollowsFault(Exception):
    """This can't be read because of a fault elsewhere, which is reported in its own place."""


class FaultyLesson(Refusal):
    def __init__(self, source: str, faults: Iterable[LineFault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        lines = [
            tr("{file}, line {line}: {fault}", file=source, line=fault.line, fault=fault)
            for fault in self.faults[:MAX_LISTED]
        ]
        if more := self.faults[MAX_LISTED:]:
            lines.append(tr("And {count:,} more.", count=len(more)))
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


def in_plain_words(complaint: str) -> str:
    """One of msgspec's. It has many, and those that a teacher is likely to meet are reworded."""
    cause, place = re.fullmatch(r"(?s)(.*?)(?: - at `\$(.*)`)?", complaint).groups()  # type: ignore[union-attr]
    cause = re.sub(
        r"\b(str|int|float|bool|array|object)\b(?=[` ])", lambda name: tr(_TYPE_NAMES[name[0]]), cause
    )
    cause = re.sub(r"`([^`]*)`", lambda types: listed(types[1].split(" | "), "or"), cause)
    for pattern, words in _COMPLAINTS.items():
        if found := re.fullmatch(pattern, cause):
            cause = tr(words, **found.groupdict())
    return cause if place is None else tr("{cause}, at {place}", cause=cause, place=place)


def bad_toml(complaint: str, source: str, line: int) -> LineFault:
    found = re.search(r" \(at (?:line (\d+).*|end of document)\)", complaint)
    lines = source.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if found and found[1] else len(lines)
    text, hint = lines[number - 1], ""
    if re.search("[“”‘’]", re.sub(r'".*"', "", text)):
        hint = tr('Use straight quotes, like "these".')
    elif "\\" in text:
        hint = tr(r'Inside "double quotes", write each \ twice.')
    elif re.fullmatch(r"""[^=]*=[^"'\[{]+""", text) or re.match(r"""[^"'=]*/[^=]*=""", text):
        hint = tr('Words and fractions go in quotes, like "1/2".')
    cause = complaint[: found.start()] if found else complaint[:100]
    return LineFault(
        line + number,
        f"{tr('This is not TOML: {cause}.', cause=cause[:1].lower() + cause[1:])} {hint}".rstrip(),
    )
