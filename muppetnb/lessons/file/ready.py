"""The part of a draft that a class can be given: the lesson's file, with each change that is finished."""

from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.sections import HEAD, TEXT
from muppetnb.lessons.file.writer import PICTURE, FilePiece, LessonDocument


class _Passage(NamedTuple):
    """A piece's lines, with the gap before them."""

    piece: FilePiece
    lines: list[str]
    is_new: bool
    change: str | None
    """None if both texts have it. A piece's two versions, or its two places, are one change."""


def ready_part(
    file: LessonDocument, draft: LessonDocument, faults: Sequence[LineFault], opens: Callable[[str], object]
) -> str:
    """An unfinished piece stays as the file has it. Nothing is left out that the draft still has."""
    passages = list(_side_by_side(file, draft))
    unfinished = {
        each.change
        for each in passages
        if each.is_new and any(each.piece.start < fault.line <= each.piece.stop for fault in faults)
    }
    wanted = list(dict.fromkeys(each.change for each in passages if each.change not in {None, *unfinished}))
    if wanted and opens(text := _text(passages, wanted)):
        return text
    taken: list[str | None] = []
    for change in wanted:  # one of them needs what is unfinished, or breaks a piece that was not changed
        if opens(_text(passages, [*taken, change])):
            taken.append(change)
    return _text(passages, taken) if taken else file.text


def _side_by_side(file: LessonDocument, draft: LessonDocument) -> Iterator[_Passage]:
    def name(piece: FilePiece, in_its_place: Sequence[_Passage] = ()) -> str:
        """Text has no id, so it goes by the new text that is like it, or else that stands where it stood."""
        if piece.kind in draft.declarations:
            return HEAD if piece.kind == HEAD else piece.id or piece.kind
        near = [each.piece.text for each in in_its_place if each.piece.text in fresh]
        found = get_close_matches(piece.text, fresh, 1) or get_close_matches(piece.text, near, 1, 0)
        return found[0] if found else piece.text

    old, new = _passages(file, is_new=False), _passages(draft, is_new=True)
    sides = ([each.piece[:2] for each in side] for side in (old, new))
    edits = SequenceMatcher(None, next(sides), next(sides), autojunk=False).get_opcodes()
    changed = [each.piece for how, *_, first, end in edits if how != "equal" for each in new[first:end]]
    fresh = [each.text for each in changed if each.kind not in draft.declarations]
    for how, start, stop, first, end in edits:
        if how == "equal":
            yield from new[first:end]
            continue
        gone = [each._replace(change=name(each.piece, new[first:end])) for each in old[start:stop]]
        for each in (each._replace(change=name(each.piece)) for each in new[first:end]):
            cut = next((at + 1 for at, other in enumerate(gone) if other.change == each.change), 0)
            yield from (*gone[:cut], each)
            del gone[:cut]
        yield from gone


def _passages(document: LessonDocument, is_new: bool) -> list[_Passage]:
    lines, pieces = document.text.split("\n"), document.pieces
    starts = [0, *(each.stop for each in pieces)]
    return [
        _Passage(each, lines[at : each.stop], is_new, None) for at, each in zip(starts, pieces, strict=False)
    ]


def _text(passages: Sequence[_Passage], taken: Collection[str | None]) -> str:
    kept = [each for each in passages if each.change is None or each.is_new == (each.change in taken)]
    lines: list[str] = []
    for each in sorted(kept, key=lambda each: each.piece.kind != HEAD):
        would_run_on = lines and each.piece.kind in (TEXT, PICTURE) and each.lines[0].strip()
        lines += ["", *each.lines] if would_run_on else each.lines
    return "\n".join([*lines, ""])
