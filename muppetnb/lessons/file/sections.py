"""A lesson file cut into its head, headings, fenced blocks and the text between them."""

import re
import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from muppetnb.language import tr
from muppetnb.lessons.file.faults import LineFault

HEAD, HEADING, TEXT = "+++", "##", ""

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)")
_HEADING = re.compile(r"\s{0,3}##(?!#)\s*(.*)")


class FileSection(NamedTuple):
    kind: str
    """HEAD, HEADING, TEXT or a fence's name."""
    text: str
    line: int
    """Of the fence, the heading, or the text's first line."""


def head_of(text: str) -> FileSection:
    lines = _lines(text)
    start = next((at for at, line in enumerate(lines) if line), 0)
    marks = [at for at, line in enumerate(lines) if line.strip() == HEAD]
    if marks[:1] != [start] or len(marks) < 2:
        raise LineFault(start + 1, tr("A lesson begins with its id and title, between two lines of +++."))
    return FileSection(HEAD, "".join(f"{line}\n" for line in lines[start + 1 : marks[1]]), start + 1)


def sections(text: str, kinds: Collection[str]) -> list[FileSection]:
    """The head comes first. A fence that is not named for one of the `kinds` is part of the text."""
    lines, found = _lines(text), [head := head_of(text)]
    at = start = head.line + head.text.count("\n") + 1
    while at < len(lines):
        section, end = None, at
        if heading := _HEADING.match(lines[at]):
            section = FileSection(HEADING, heading[1].rstrip("# "), at + 1)
        elif fence := _FENCE.match(lines[at]):
            end, kind = _end_of_fence(lines, at, fence[1], kinds), fence[2].lower()
            inside = "\n".join(lines[at + 1 : end])
            if kind in kinds:
                section = FileSection(kind, inside, at + 1)
            else:
                _refuse_if_misspelt(kind, inside, at + 1, kinds)
        if section:
            found += [*_text(lines, start, at), section]
            start = end + 1
        at = end + 1
    return found + _text(lines, start, at)


def without_notes(text: str) -> str:
    """With the teacher's notes left out."""
    return re.sub(r"(?ims)^\s*?(`{3,}|~{3,}) *notes\b.*?^\s*\1[`~]*\s*?$", "", text)


def _lines(text: str) -> list[str]:
    return [_without_stray_spaces(line) for line in text.split("\n")]


def _without_stray_spaces(line: str) -> str:
    """Word processors and web pages leave no-break spaces where TOML allows none."""
    return re.sub(r"^\s+|\s+(?==)|(?<==)\s+", lambda gap: gap[0].replace("\xa0", " "), line.rstrip())


def _end_of_fence(lines: list[str], start: int, fence: str, kinds: Collection[str]) -> int:
    for at in range(start + 1, len(lines)):
        if (other := _FENCE.match(lines[at])) and other[1].startswith(fence):
            if not other[2]:
                return at
            if other[2].lower() in kinds:
                break
    raise LineFault(start + 1, tr("This block is never closed. End it with a line of {fence}.", fence=fence))


def _refuse_if_misspelt(kind: str, inside: str, line: int, kinds: Collection[str]) -> None:
    """Or its answers and notes would be shown to the pupils as a piece of code."""
    close = get_close_matches(kind, list(kinds), 1, 0.75)
    if close or (kind != "toml" and re.search(r"(?m)^\s*(id|ask|answer)\s*=", inside)):
        hint = (
            tr("Did you mean {name!r}?", name=close[0])
            if close
            else tr("The kinds are {kinds}.", kinds=", ".join(kinds))
        )
        raise LineFault(line, tr("There is no kind of block called {kind!r}.", kind=kind[:40]) + " " + hint)


def _text(lines: list[str], start: int, end: int) -> list[FileSection]:
    first = next((at for at in range(start, min(end, len(lines))) if lines[at]), None)
    return [] if first is None else [FileSection(TEXT, "\n".join(lines[first:end]).rstrip(), first + 1)]


def written_id(block: FileSection) -> str:
    """The id in a block's TOML, even if the rest is faulty. Empty if there is none."""
    found = re.search(r"""(?im)^\s*["']?id["']?\s*=\s*["']*\s*([\w-]+)""", block.text)
    try:
        keys = tomllib.loads(block.text)
        return str(keys.get("id", keys.get("ID", keys.get("Id", "")))).strip()
    except (ValueError, RecursionError):
        return found[1] if found else ""
