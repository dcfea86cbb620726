"""From a lesson's file to its plan, or to a list of all its faults."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from textwrap import dedent
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.lessons.file.blocks import TomlBlock
from muppetnb.lessons.file.experiments import ExperimentKeys
from muppetnb.lessons.file.faults import FaultyLesson, LineFault, noted_in, on_line
from muppetnb.lessons.file.fields import LessonScope, at_key, checked_id
from muppetnb.lessons.file.links import link_faults
from muppetnb.lessons.file.sections import HEADING, TEXT, FileSection, head_of, sections, written_id
from muppetnb.lessons.file.values import NamedValues, Untrusted, run_python
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.plan import LessonHead, LessonPage, LessonPlan, LessonSource
from muppetnb.lessons.prose import check_maths, plain
from muppetnb.lessons.registry import OTHER_BLOCKS, registered_kinds
from muppetnb.lessons.step import CodeCell, Learned, LessonBlock, LessonStep, Passage, TeachersNote
from muppetnb.storage.files import read_text

MAX_FILE_BYTES = 200_000
MAX_PAGES = 60
MAX_STEPS = 200
MAX_EXPERIMENTS = 40

_EXPERIMENT, _PYTHON = "experiment", "python"
_TEXTS: dict[str, type[Passage | TeachersNote]] = {TEXT: Passage, "learned": Learned, "notes": TeachersNote}


def read_lesson(path: str | os.PathLike[str], trust: bool = False) -> LessonPlan:
    """With `trust`, the Python file beside it is run. Files that have not changed give the same plan."""
    return plan_from(read_source(path, trust))


def read_source(path: str | os.PathLike[str], trust: bool) -> LessonSource:
    file = Path(path).expanduser().resolve()
    text, python = read_text(path, MAX_FILE_BYTES, Refusal), file.with_suffix(".py")
    code = read_text(python, MAX_FILE_BYTES, Refusal) if python != file and python.is_file() else None
    return LessonSource(file, text, code, trust and code is not None)


def own_lesson(path: str | os.PathLike[str], trust: bool = False) -> LessonPlan:
    """A teacher's. With one of the course's ids, its answers would be mixed with that lesson's."""
    plan = read_lesson(path, trust)
    if plan.source and is_reserved(plan.id):
        line = next(
            (at for at, text in enumerate(plan.source.text.split("\n"), 1) if re.match(r"\W*id\b", text)), 1
        )
        cause = f'The id {plan.id!r} is kept for the course. Choose one of your own, such as "my-{plan.id}".'
        raise FaultyLesson(plan.source.path.name, [LineFault(line, cause)])
    return plan


def id_in(file: Path) -> str | None:
    """The id in a file's head, whatever the rest is like. None if it is no lesson."""
    with suppress(Refusal):
        return checked_id(written_id(head_of(read_text(file, MAX_FILE_BYTES, Refusal))))
    return None


def is_reserved(id: str) -> bool:
    return id.isdecimal() or id == "practice"


def kinds_for(source: LessonSource) -> dict[str, type[LessonStep]]:
    """The registered kinds of step, with those that the lesson's own Python file defines."""
    names = _python_names(source.path, source.code) if source.code and source.trusted else {}
    own = [each for each in names.values() if isinstance(each, type) and issubclass(each, LessonStep)]
    return registered_kinds() | {each.block_name: each for each in own if vars(each).get("block_name")}


@lru_cache(maxsize=64)
def _python_names(lesson: Path, code: str) -> dict[str, Any]:
    return run_python(lesson.with_suffix(".py"), code)


@lru_cache(maxsize=64)
def plan_from(source: LessonSource) -> LessonPlan:
    python = source.path.with_suffix(".py")
    if source.code is not None and source.trusted:
        values = NamedValues(_python_names(source.path, source.code))
    else:
        values = NamedValues(unrun="" if source.code is None else python.name)
    try:
        if not source.trusted and "register_kind" in (source.code or ""):
            raise Untrusted
        return _PlanReader(source, values).plan()
    except LineFault as fault:
        raise FaultyLesson(source.path.name, [fault]) from None
    except Untrusted:
        raise Refusal(
            f"{source.path.name} takes values from {python.name}, a program that could do anything on this "
            "computer. If you trust its author, add trust=True, or --trust to a command."
        ) from None


class _PlanReader:
    def __init__(self, source: LessonSource, values: NamedValues) -> None:
        self._source, self._scope = source, LessonScope(values)
        self._kinds = kinds_for(source)
        self._faults: list[LineFault] = []
        self._id_lines: dict[str, int] = {}
        self._steps: dict[str, LessonStep | None] = self._scope.steps

    def plan(self) -> LessonPlan:
        first, *body = sections(self._source.text, [*self._kinds, *OTHER_BLOCKS])
        _check_size(body, self._kinds)
        for section in (experiments := [each for each in body if each.kind == _EXPERIMENT]):
            with noted_in(self._faults, section.line):
                self._experiment(section)
        pages = self._pages(body)
        with noted_in(self._faults, first.line):
            head = self._head(first)
            if not pages and not self._faults:
                raise Refusal("This lesson has nothing after its head.")
        if faults := self._faults + link_faults(self._scope.mentions, self._steps, self._kinds):
            raise FaultyLesson(self._source.path.name, faults)
        steps = [step for page in pages for step in page.steps]
        pooled = (step for step in steps if isinstance(step, Collecting) and head.count in ("", step.key))
        return LessonPlan(
            id=head.id,
            title=head.title,
            number=head.number,
            slug=head.slug,
            topic=head.topic,
            pages=pages,
            steps=steps,
            counted=next(pooled, None),
            notes=head,
            source=self._source,
            definitions=(self._source.code or "", *(each.text for each in experiments)),
        )

    def _pages(self, body: list[FileSection]) -> list[LessonPage]:
        pages: list[tuple[str, list[LessonBlock]]] = [("", [])]
        for section in body:
            with noted_in(self._faults, section.line):
                if section.kind == HEADING:
                    pages.append((plain(self._markdown(section)), []))
                elif section.kind in self._kinds:
                    pages[-1][1].append(self._step(section))
                elif section.kind == _PYTHON:
                    pages[-1][1].append(CodeCell(dedent(section.text)))
                elif section.kind in _TEXTS:
                    pages[-1][1].append(_TEXTS[section.kind](self._markdown(section)))
        return [LessonPage(title, tuple(blocks)) for title, blocks in pages if blocks]

    def _markdown(self, section: FileSection) -> str:
        """Paragraph by paragraph, so that a fault gets its line."""
        line, filled = section.line + (section.kind not in (TEXT, HEADING)), []
        for paragraph in dedent(section.text).split("\n\n"):
            with on_line(line + len(paragraph) - len(paragraph.lstrip("\n"))):
                filled.append(self._scope.values.filled(paragraph))
                check_maths(filled[-1])
            line += paragraph.count("\n") + 2
        return "\n\n".join(filled).strip("\n")

    def _block(self, section: FileSection, known: dict[str, Any]) -> TomlBlock:
        """Its id is `known` at once, so that the blocks that name it don't report its faults again."""
        known.setdefault(id := written_id(section), None)
        block = TomlBlock(section.text, section.line, self._scope)
        line = block.line_of("id")
        if id and (other := self._id_lines.setdefault(id, line)) != line:
            first, second = sorted((line, other))
            raise LineFault(second, f"The id {id!r} is used on line {first} too. Each needs its own.")
        return block

    def _experiment(self, section: FileSection) -> None:
        block = self._block(section, self._scope.experiments)
        with block.with_lines():
            keys = block.read(ExperimentKeys)
            self._scope.experiments[keys.id] = keys.built(block.table, self._scope)

    def _step(self, section: FileSection) -> LessonStep:
        block, mentions = self._block(section, self._steps), self._scope.mentions
        with block.with_lines():
            step = block.read(self._kinds[section.kind])
            needs = tuple(dict.fromkeys(each.key for each in mentions if each.by == step.key and each.waits))
            step = replace(step, needs=needs, line=section.line, written=block.table).prepared(self._scope)
        self._steps[step.key] = step
        return step

    def _head(self, section: FileSection) -> LessonHead:
        block = TomlBlock(section.text, section.line, self._scope)
        with block.with_lines():
            head = block.read(LessonHead)
            for place, keys in enumerate(head.match):
                with at_key("match", place):
                    keys.match  # noqa: B018 - refused now, and not when the guide is made
        return head


def _check_size(body: list[FileSection], steps: Iterable[str]) -> None:
    limits = {
        "pages": ([HEADING], MAX_PAGES),
        "steps": (list(steps), MAX_STEPS),
        "experiments": ([_EXPERIMENT], MAX_EXPERIMENTS),
    }
    for noun, (kinds, most) in limits.items():
        if beyond := [section for section in body if section.kind in kinds][most:]:
            raise LineFault(beyond[0].line, f"A lesson can have {most} {noun} at most. Split it in two.")
