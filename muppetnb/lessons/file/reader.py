"""From a lesson's file to its plan, or to a list of all its faults."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, Language, current_language, speaking, tr
from muppetnb.lessons.file.blocks import TomlBlock
from muppetnb.lessons.file.borrowing import COURSE, COURSE_FILES, based_on, borrowed_names
from muppetnb.lessons.file.experiments import ExperimentKeys
from muppetnb.lessons.file.faults import FaultyLesson, LineFault, noted_in, on_line
from muppetnb.lessons.file.fields import KeyFault, LessonScope, at_key, checked_id, declared_keys
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, lesson_text, picture_stamps, translations_of
from muppetnb.lessons.file.links import link_faults
from muppetnb.lessons.file.sections import (
    HEAD,
    HEADING,
    TEXT,
    FileSection,
    head_of,
    sections,
    without_notes,
    written_id,
)
from muppetnb.lessons.file.translation import (
    HEAD_WORDS,
    NAMES,
    PAGE_WORDS,
    Translation,
    Wording,
    catalogue_file,
    table_in,
)
from muppetnb.lessons.file.values import NamedValues, Untrusted, names_in, python_names
from muppetnb.lessons.file.variables import variables_from
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.plan import LessonHead, LessonPage, LessonPlan, LessonSource
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.registry import OTHER_BLOCKS, registered_kinds
from muppetnb.lessons.step import CodeCell, Learned, LessonBlock, LessonStep, Passage, TeachersNote
from muppetnb.lessons.variants import FileReading, Variants
from muppetnb.storage.files import read_text
from muppetnb.work.entries import DrawnValues

MAX_PAGES = 60
MAX_STEPS = 200
MAX_EXPERIMENTS = 40

_WORK_OF_A_STEP = 200
_EXPERIMENT, _PYTHON = "experiment", "python"
_TEXTS: dict[str, type[Passage | TeachersNote]] = {TEXT: Passage, "learned": Learned, "notes": TeachersNote}


def read_lesson(path: str | os.PathLike[str], trust: bool = False) -> LessonPlan:
    """With `trust`, the Python file beside it is run. Files that have not changed give the same plan."""
    return plan_from(read_source(path, trust))


def read_source(path: str | os.PathLike[str], trust: bool) -> LessonSource:
    file = Path(path).expanduser().resolve()
    text, python = lesson_text(path), file.with_suffix(".py")
    code = read_text(python, MAX_FILE_BYTES, Refusal) if python != file and python.is_file() else None
    return LessonSource(file, text, code, trust and code is not None, translations_of(file))


def own_lesson(path: str | os.PathLike[str], trust: bool = False) -> LessonPlan:
    """A teacher's. With one of the course's ids, its answers would be mixed with that lesson's."""
    plan = read_lesson(path, trust)
    if plan.source and is_reserved(plan.id):
        line = next(
            (at for at, text in enumerate(plan.source.text.split("\n"), 1) if re.match(r"\W*id\b", text)), 1
        )
        cause = tr(
            'The id {id!r} is kept for the course. Choose one of your own, such as "my-{id}".', id=plan.id
        )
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
    names = python_names(source.path, source.code) if source.code and source.trusted else {}
    own = [each for each in names.values() if isinstance(each, type) and issubclass(each, LessonStep)]
    return registered_kinds() | {each.block_name: each for each in own if vars(each).get("block_name")}


def plan_from(source: LessonSource) -> LessonPlan:
    """In the page's language, and the example if it varies. The same files give the same plan."""
    return _plan_from(source, current_language(), picture_stamps(source.path, source.text))


def words_to_translate(source: LessonSource, into: str = "") -> list[Wording]:
    """In the order of the file, with the names last."""
    translation = Translation(is_listing=True, lists_numbers=into == ENGLISH.code)
    with speaking(ENGLISH):
        plan_from(source.as_written)  # refused here if it is faulty
        if (example := _example(source, translation).plan) and example.variants:
            example.variants.tried  # noqa: B018 - each draw may bring other names
    return sorted(translation.asked, key=lambda each: each[0] == NAMES)


@lru_cache(maxsize=8)
def for_pupils(source: LessonSource) -> LessonSource:
    """With no notes, in its text or its translations."""
    source = source._replace(text=without_notes(source.text))
    translations = tuple((code, _cut_to(source, code, content)) for code, content in source.translations)
    return source._replace(translations=translations)


def _cut_to(source: LessonSource, code: str, catalogue: bytes) -> bytes:
    from muppetnb.language.catalogues import Original, catalogue_bytes, catalogue_from, updated  # loads Babel

    whole = catalogue_from(catalogue, catalogue_file(source.path, code).name, code)
    wanted = (Original(text, context, source.path.name) for context, text in words_to_translate(source, code))
    return catalogue_bytes(updated(whole, wanted, guesses=False))


@lru_cache(maxsize=128)
def _plan_from(source: LessonSource, language: Language, pictures: object) -> LessonPlan:
    try:
        if not source.trusted and "register_kind" in (source.code or ""):
            raise Untrusted
        reading = _example(source, _translation_of(source))
    except LineFault as fault:
        raise FaultyLesson(source.path.name, [fault]) from None
    except Untrusted:
        message = N_(
            "{name} takes values from {stem}.py, a program that could do anything on this computer. If you "
            "trust its author, add trust=True, or --trust to a command."
        )
        raise Refusal(tr(message, name=source.path.name, stem=source.path.stem)) from None
    if not reading.plan:
        raise FaultyLesson(source.path.name, reading.faults)
    return reading.plan


def _translation_of(source: LessonSource) -> Translation:
    """One that is based on a lesson of the course has that one's translation, where its words match."""
    language, lent = current_language(), COURSE_FILES.get(based_on(source.text), source.path)
    found, ours = {}, language.folder and language.folder / f"{lent.stem}.po"
    if ours and lent.parent.resolve() == COURSE and ours.exists():
        found[ours.name] = ours.read_bytes()
    own = dict(source.translations).get(language.code)
    if own and find_spec("babel"):  # an English static site has no Babel
        found[catalogue_file(source.path, language.code).name] = own
    table = {key: words for name, content in found.items() for key, words in table_in(content, name).items()}
    return Translation(table if found else None)


def _example(source: LessonSource, translation: Translation) -> FileReading:
    language = current_language()

    def read(
        variants: Variants | None = None, values: DrawnValues = (), is_lenient: bool = False
    ) -> FileReading:
        with speaking(language):  # a variant may be asked for from another page
            return _PlanReader(source, translation, variants, values, is_lenient).reading()

    try:
        head = TomlBlock((section := head_of(source.text)).text, section.line, LessonScope(NamedValues()))
    except LineFault:
        if "vary" in source.text.partition(HEAD)[2].partition(HEAD)[0]:
            raise  # or every @name would be a fault too
        return read()
    if "vary" not in head.table:
        return read()
    with head.with_lines(), at_key("vary"):
        for name in head.table["vary"] if isinstance(head.table["vary"], dict) else ():
            if name in declared_keys(LessonHead) and name not in names_in(source.text):
                raise KeyFault(
                    name, tr("Move {name} up, above [vary]. Below it, it is a value to draw.", name=name)
                )
        variables = variables_from(head.table["vary"])
    variants: Variants = Variants(variables, lambda *how: read(variants, *how))
    return variants.example


class _PlanReader:
    def __init__(
        self,
        source: LessonSource,
        translation: Translation,
        variants: Variants | None,
        values: DrawnValues,
        is_lenient: bool,
    ) -> None:
        names = borrowed_names(source.text)
        if source.code is not None and source.trusted:
            names = {**(names or {}), **python_names(source.path, source.code)}
        unrun = f"{source.path.stem}.py" if source.code is not None and not source.trusted else ""
        named = NamedValues(names, unrun, dict(values), variants.variables.formulas if variants else None)
        self._source, self._variants, self._values = source, variants, values
        self._scope = LessonScope(named, path=source.path, is_lenient=is_lenient, translation=translation)
        self._scope.has_accents = bool(re.search("[¿¡À-ÖØ-öø-ž]", source.text))
        for name in (names or {}).get("NAMES", ()):
            self._scope.name(name)
        self._kinds = kinds_for(source)
        self._faults: list[LineFault] = []
        self._doubts: list[LineFault] = []
        self._id_lines: dict[str, int] = {}
        self._steps: dict[str, LessonStep | None] = self._scope.steps
        self._shows_answers = True

    def reading(self) -> FileReading:
        plan = self._plan()
        work = self._scope.work + _WORK_OF_A_STEP * len(self._steps)
        return FileReading(self._values, plan, self._steps, self._faults, work)

    def _plan(self) -> LessonPlan | None:
        first, *body = sections(self._source.text, [*self._kinds, *OTHER_BLOCKS])
        _check_size(body, self._kinds)
        for section in (experiments := [each for each in body if each.kind == _EXPERIMENT]):
            with self._within(section):
                self._experiment(section)
        with self._within(first):
            head = self._head(first)
            self._shows_answers = head.show_answer
        pages = self._pages(body)
        if not pages and not self._faults:
            self._faults.append(LineFault(first.line, tr("This lesson has nothing after its head.")))
        self._faults += link_faults(self._scope.mentions, self._steps, self._kinds)
        if self._faults:
            return None
        steps = [step for page in pages for step in page.steps]
        played = [step for step in steps if isinstance(step, Collecting) and head.count in ("", step.key)]
        counted = next((step for step in played if not step.uses), None)
        return LessonPlan(
            id=head.id,
            title=head.title,
            number=head.number,
            slug=head.slug,
            topic=head.topic,
            pages=pages,
            steps=steps,
            counted=counted,
            played=played[0] if played else None,
            notes=head,
            source=self._source,
            definitions=(self._source.code or "", *(each.text for each in experiments)),
            values=dict(self._values),
            variants=self._variants,
            pictures=self._scope.pictures,
            doubts=self._doubts,
            language=current_language(),
        )

    @contextmanager
    def _within(self, section: FileSection) -> Iterator[None]:
        """Note a section's fault and its doubts, each on its line, and go on."""
        self._scope.values.used, self._scope.block_text = set(), section.text
        self._scope.block = HEAD_WORDS if section.kind == HEAD else PAGE_WORDS
        with noted_in(self._faults, section.line):
            yield
        first = section.line + (section.kind not in (TEXT, HEADING))
        for words, cause in dict.fromkeys(self._scope.doubts):
            lines = [(at, text) for at, text in enumerate(section.text.split("\n"), first) if words in text]
            line = min(
                lines, key=lambda each: not each[1].lstrip().startswith(words), default=[section.line]
            )[0]
            self._doubts.append(LineFault(line, cause))
        self._scope.doubts.clear()

    def _pages(self, body: list[FileSection]) -> list[LessonPage]:
        pages: list[tuple[str, list[LessonBlock]]] = [("", [])]
        for section in body:
            with self._within(section):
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
                filled.append(self._scope.markdown(paragraph))
            line += paragraph.count("\n") + 2
        return "\n\n".join(filled).strip("\n")

    def _block(self, section: FileSection, known: dict[str, Any]) -> TomlBlock:
        """Its id is `known` at once, so that the blocks that name it don't report its faults again."""
        known.setdefault(id := written_id(section), None)
        block, self._scope.block = TomlBlock(section.text, section.line, self._scope), id
        line = block.line_of("id")
        if id and (other := self._id_lines.setdefault(id, line)) != line:
            first, second = sorted((line, other))
            raise LineFault(
                second,
                tr("The id {id!r} is used on line {first} too. Each needs its own.", id=id, first=first),
            )
        return block

    def _experiment(self, section: FileSection) -> None:
        block = self._block(section, self._scope.experiments)
        with block.with_lines():
            keys = block.read(ExperimentKeys)
            self._scope.experiments[keys.id] = keys.built(block.table, self._scope)
            self._scope.uses[keys.id] = self._scope.values.used

    def _step(self, section: FileSection) -> LessonStep:
        block, mentions = self._block(section, self._steps), self._scope.mentions
        with block.with_lines():
            step = block.read(self._kinds[section.kind])
            needs = tuple(dict.fromkeys(each.key for each in mentions if each.by == step.key and each.waits))
            step = replace(step, needs=needs, line=section.line, written=block.table)
            step = replace(step, shown_names=self._scope.translation.names).prepared(self._scope)
        if isinstance(step, SelfCheck) and "show_answer" not in block.table:
            step = replace(step, show_answer=self._shows_answers)
        if self._variants:
            uses = frozenset(self._scope.values.used)
            step = replace(step, values=self._values, uses=uses, variants=self._variants)
        self._steps[step.key] = step
        return step

    def _head(self, section: FileSection) -> LessonHead:
        block = TomlBlock(section.text, section.line, self._scope)
        with block.with_lines():
            head = block.read(LessonHead)
            varied = section.text.partition("[vary]")[2].partition("\n[")[0]
            self._scope.doubt_points(re.sub("#.*", "", varied))
            for place, keys in enumerate(head.match):
                with at_key("match", place):
                    keys.match  # noqa: B018 - refused now, and not when the guide is made
        return head


def _check_size(body: list[FileSection], steps: Iterable[str]) -> None:
    limits = {
        N_("A lesson can have {most} pages at most. Split it in two."): ([HEADING], MAX_PAGES),
        N_("A lesson can have {most} steps at most. Split it in two."): (list(steps), MAX_STEPS),
        N_("A lesson can have {most} experiments at most. Split it in two."): (
            [_EXPERIMENT],
            MAX_EXPERIMENTS,
        ),
    }
    for refusal, (kinds, most) in limits.items():
        if beyond := [section for section in body if section.kind in kinds][most:]:
            raise LineFault(beyond[0].line, tr(refusal, most=most))
