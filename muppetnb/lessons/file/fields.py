"""The keys of a block in a lesson file, declared as annotated fields of a dataclass.

    class Estimate(Question):
        answer: Annotated[Number, Key("The true value.")]

A field's type says what the step holds. Where the file writes that differently, as it writes an experiment
by its id, the type carries a `Written`. Any value in the file may be "@NAME".
"""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from msgspec import Meta

from muppetnb.chance import Experiment
from muppetnb.chance.events import Event
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.outcomes import labelled, pieces
from muppetnb.chance.paths import unfold
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, current_language, naming, speaking, tr
from muppetnb.lessons.arithmetic import NotArithmetic
from muppetnb.lessons.file.events import event_from, outcomes_of
from muppetnb.lessons.file.faults import FollowsFault, LineFault
from muppetnb.lessons.file.folder import picture_bytes
from muppetnb.lessons.file.translation import HEAD_WORDS, NAMES, Translation, inflected, with_local_numbers
from muppetnb.lessons.file.values import NamedValues, names_in
from muppetnb.lessons.pictures import (
    LOST,
    MAX_PICTURES,
    LessonPicture,
    picture_from,
    picture_name,
    with_pictures,
)
from muppetnb.lessons.prose import check_maths, plain
from muppetnb.lessons.typed_numbers import lone_number
from muppetnb.text import listed, quoted, suggestion

MAX_TEXT = 2_000
MAX_WORK = 400_000
"""For a whole file, counted in the outcomes that have to be listed or tested."""

_ID = r"[a-z0-9][a-z0-9_-]{0,59}"
_LIKE_THOUSANDS = re.compile(r"(?<![\w.])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")
_NUMBER = r"(-?(?:[0-9]{1,30}/0*[1-9][0-9]{0,29}|[0-9]{0,30}\.?[0-9]{1,30}))(%?)"

Apparatus = Literal["bag", "die", "spinner"]
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Key:
    """Marks a field as a key of the block. It has to be given, unless the field has a default."""

    description: str
    name: str = ""
    """Its name in the file, if that is not the field's."""
    usual: bool = False
    """The editor shows it from the start, though it may be left out."""
    columns: tuple[str, ...] = ()
    """Of a table: what the editor calls its names, and its values."""
    is_by_number: bool = False
    """Of a table: its names are numbers."""


@dataclass(frozen=True)
class Written:
    """How a type is written in the file, and how it is read from there."""

    format: str
    """Tells an editor which input to offer."""
    type: Any
    read: Callable[[Any, "KeyContext"], Any]


class DeclaredKey(NamedTuple):
    field: str
    type: Any
    declared: Key
    required: bool
    default: Any


@cache
def declared_keys(block: type) -> dict[str, DeclaredKey]:
    """The keys of a dataclass, by their names in the file."""
    hints, keys = get_type_hints(block, localns={"Variants": Any}, include_extras=True), {}
    for each in dataclasses.fields(block):
        hint, required = hints[each.name], each.default is each.default_factory is dataclasses.MISSING
        if found := [note for note in getattr(hint, "__metadata__", ()) if isinstance(note, Key)]:
            keys[found[-1].name or each.name] = DeclaredKey(
                each.name, hint, found[-1], required, each.default
            )
    return keys


class KeyFault(Refusal):
    """A fault in one key of a block, which the reader reports with that key's line."""

    def __init__(self, key: str | KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.path = (key,) if isinstance(key, str) else key


@contextmanager
def at_key(*path: str | int) -> Iterator[None]:
    """Make any refusal inside this a fault of that key, as in `at_key("wrong", "1/2")`."""
    try:
        yield
    except LineFault:
        raise
    except Refusal as refusal:
        inner = refusal.path if isinstance(refusal, KeyFault) else ()
        raise KeyFault((*path, *inner), str(refusal)) from None


class StepMention(NamedTuple):
    """One step names another, which may come later in the file."""

    line: int
    by: str
    key: str
    kinds: tuple[type, ...]
    waits: bool


class AskedEvent(NamedTuple):
    """A number that is written as the chance of an event."""

    experiment: Experiment[Any]
    event: Event
    given: Event | None
    look: Apparatus | None

    @property
    def chance(self) -> Fraction | float:
        return (self.experiment if self.given is None else self.experiment.given(self.given)).p(self.event)


@dataclass
class LessonScope:
    """What the blocks of one file share."""

    values: NamedValues
    experiments: dict[str, Experiment[Any] | None] = field(default_factory=dict)
    """None for one that is faulty."""
    steps: dict[str, Any] = field(default_factory=dict)
    """Those read so far. None for one that is faulty."""
    looks: dict[str, Apparatus] = field(default_factory=dict)
    """What each experiment is drawn as, by its id."""
    mentions: list[StepMention] = field(default_factory=list)
    path: Path = Path()
    is_lenient: bool = False
    """The numbers are a pupil's already, so a listed mistake that they spoil is dropped, and is no fault."""
    uses: dict[str, set[str]] = field(default_factory=dict)
    """The drawn values that each experiment depends on, by its id."""
    rolls: dict[int, float] = field(default_factory=dict)
    """How many rolls or draws one go of each experiment takes on average, by the object's `id()`."""
    work: int = 0
    pictures: dict[str, LessonPicture] = field(default_factory=dict)
    doubts: list[tuple[str, str]] = field(default_factory=list)
    """What `check` should refuse, though the lesson opens: some text of the line in doubt, and the cause."""
    translation: Translation = field(default_factory=Translation)
    block: str = HEAD_WORDS
    """The id of the block that is being read, by which its words are translated."""
    block_text: str = ""
    has_accents: bool = False
    """Then the file is probably not in English."""

    def spend(self, work: int) -> None:
        """Count work that is about to be done. Only the block that passes the limit is at fault."""
        if self.work > MAX_WORK:
            raise FollowsFault
        self.work += work
        if self.work > MAX_WORK:
            raise Refusal(
                tr(
                    "With this, the lesson's experiments and events are too much to work out. Make the "
                    "experiments smaller, or split the lesson in two."
                )
            )

    def markdown(self, written: str) -> str:
        """With each @NAME written out, and each picture read."""
        check_maths(text := with_pictures(self._translated(written), self._picture))
        return text

    def name(self, name: str) -> str:
        """Note a name that is an id as well, for translators. A step's `shown_names` has its translation."""
        self.translation.words(NAMES, name)
        return name

    def _translated(self, written: str) -> str:
        words = self.translation.words(self.block, written.strip())
        text, named = written.replace(written.strip(), words), partial(self.translation.words, NAMES)
        if self.translation.covers(self.block, written.strip()):
            return with_local_numbers(self.values.filled(text, named))
        return self.values.filled(text, named, is_local=current_language() is not ENGLISH)

    def _picture(self, alt: str, file: str) -> str | None:
        """One that can't be shown is described, since a lost picture must not cost a class its marks."""
        if not alt.strip():
            cause = tr(
                "Say what the picture shows, for those who can't see it: ![A bag of sweets]({file}).",
                file=file,
            )
            self.doubts.append((file, cause))
        try:
            if (name := picture_name(file)) not in self.pictures:
                if len(self.pictures) == MAX_PICTURES:
                    raise Refusal(tr("A lesson can have {most} pictures at most.", most=MAX_PICTURES))
                self.pictures[name] = picture_from(name, picture_bytes(self.path, name))
                self.work += len(self.pictures[name].content) // 1_000
        except Refusal as refusal:
            self.doubts.append((file, str(refusal)))
            return LOST if alt.strip() else None
        return self.pictures[name].digest

    def text(self, written: object) -> str:
        """Markdown in the lesson's language, with each @NAME written out."""
        return self._checked(written, self._translated)

    def original(self, written: object) -> str:
        """The same in the language that the file is written in, for what is stored or compared."""
        with speaking(ENGLISH):
            return self._checked(written, self.values.filled)

    def _checked(self, written: object, filled: Callable[[str], str]) -> str:
        if isinstance(written, bool) or not isinstance(written, str | int | float):
            raise Refusal(tr("{value} has to be text in quotes.", value=quoted(written)))
        text = filled(str(written)).strip()
        if len(text) > MAX_TEXT:
            message = N_("That has {count:,} characters, and the limit is {most:,}.")
            raise Refusal(tr(message, count=len(text), most=MAX_TEXT))
        if re.search(r"[\x00-\x09\x0b-\x1f]|\$[^$]*\n(?:eq?|ot)\b", text):
            raise Refusal(tr('Inside "double quotes", write each \\ twice, as in "$\\\\frac{1}{2}$".'))
        check_maths(text := with_pictures(text, self._picture))
        return text

    def number(self, written: object) -> Fraction | float:
        """From 3, "25%", arithmetic or an event. Only a float from the Python file stays a float."""
        if isinstance(written, dict):
            return self.asked_event(written).chance
        if isinstance(written, str | float):  # TOML has dropped a float's last zeros
            self.doubt_points(written if isinstance(written, str) else f"{written:.3f}")
        is_object = self.values.is_name(written) and not self.values.is_drawn(written)
        value = self.values.resolved(written) if is_object else written
        if isinstance(value, str):
            tidied = re.sub(r"\s*([/%-])\s*", r"\1", value.strip().replace("−", "-"))
            if found := re.fullmatch(_NUMBER, tidied):
                return Fraction(found[1]) / (100 if found[2] else 1)
            try:
                return Fraction(self.values.calculated(value))
            except NotArithmetic:
                if (plain_number := lone_number(value)) is not None:
                    return plain_number
                if names_in(value) or "(" in value:
                    raise
        if isinstance(value, bool) or (exact := as_fraction(value)) is None:
            raise Refusal(
                tr(
                    "{value} is not a number. Write it like {examples}.",
                    value=quoted(value),
                    examples=listed(["3", "0.25", '"1/4"', '"25%"'], "or"),
                )
            )
        return value if isinstance(value, float) and value is not written else exact

    def doubt_points(self, numbers: str) -> None:
        """Much of the world means 1500 by 1.500. In English only the spare zero hints at that."""
        for number in _LIKE_THOUSANDS.findall(numbers):
            is_written = number in _LIKE_THOUSANDS.findall(self.block_text)
            if is_written and (number.endswith("0") or self.has_accents):
                cause = tr(
                    "Do you mean {big}? Then write it with no point. Here a point starts the decimals, so if "
                    'you mean that, write "{exact}".',
                    big=number.replace(".", ""),
                    exact=str(Fraction(number)),
                )
                self.doubts.append((number, cause))

    def asked_event(self, table: Mapping[str, Any]) -> AskedEvent:
        if not {"experiment", "event"} <= table.keys() <= {"experiment", "event", "given"}:
            message = N_("An event's chance is written like {example}, and may also have a given.")
            raise Refusal(tr(message, example='{ experiment = "two", event = "red" }'))
        experiment = self.experiment(table["experiment"])
        event = self.event(table["event"], experiment)
        given = self.event(table["given"], experiment) if "given" in table else None
        return AskedEvent(experiment, event, given, self.looks.get(str(table["experiment"]).strip()))

    def experiment(self, written: object) -> Experiment[Any]:
        """One that an `experiment` block describes, by its id, or one from the Python file."""
        if isinstance(found := self.values.resolved(written), Experiment):
            return self.note_names(found)
        if (id := str(found).strip()) not in self.experiments:
            raise Refusal(
                tr("There is no experiment with the id {id}.", id=quoted(id))
                + suggestion(id, self.experiments)
            )
        if (experiment := self.experiments[id]) is None:
            raise FollowsFault
        self.values.used |= self.uses.get(id, set())
        self.spend(len(outcomes_of(experiment)))
        return self.note_names(experiment)

    def note_names(self, experiment: Experiment[Any]) -> Experiment[Any]:
        if self.translation.is_listing:
            named = [*outcomes_of(experiment)]
            with suppress(Refusal):
                for path in unfold(experiment.stages()).everything():
                    named += labelled(path.label), str(getattr(path.node, "name", ""))
            for part in pieces(named):
                self.name(part if isinstance(part, str) else "")
        return experiment

    def event(self, written: object, experiment: Experiment[Any]) -> Event:
        if id(experiment) in self.rolls:  # and not one from the Python file, which is trusted
            self.spend(len(outcomes_of(experiment)) * (1 + str(written).count("{")))
        if isinstance(written, dict):
            self.name(self.values.filled(str(written.get("name", ""))))
        with naming(self.translation.names):
            return event_from(written, experiment, self.values)


class KeyContext(NamedTuple):
    """Where a value stands, for the function that reads it."""

    scope: LessonScope
    name: str
    """Of its key."""
    line: int
    earlier: Mapping[str, Any]
    """The keys that were read before it: in its own table, and in the tables around that."""

    def mention(self, written: object, kinds: tuple[type, ...], waits: bool) -> str:
        if not isinstance(key := self.scope.values.resolved(written), str):
            raise Refusal(tr("{name} has to be the id of a step, in quotes.", name=self.name))
        self.scope.mentions.append(
            StepMention(self.line, self.earlier.get("id", ""), key.strip(), kinds, waits)
        )
        return key.strip()


def step_id(*kinds: type, waits: bool = False) -> Written:
    """The id of a step of one of these kinds, or of any that can be done. With `waits`, it is needed."""
    return Written("step", str, lambda written, at: at.mention(written, kinds, waits))


def earlier_step(kind: type) -> Written:
    """A step of this kind, written as its id. It has to stand before this step, which needs it."""

    def read(written: object, at: KeyContext) -> Any:
        if (key := at.mention(written, (kind,), True)) not in at.scope.steps:
            raise Refusal(tr("{name} has to be the id of a step before this one.", name=at.name))
        if not isinstance(step := at.scope.steps[key], kind):
            raise FollowsFault
        at.scope.values.used |= step.uses  # type: ignore[attr-defined]
        return step

    return Written("step", str, read)


def checked_id(written: object) -> str:
    if not re.fullmatch(_ID, id := str(written).strip()) or not isinstance(written, str | int):
        raise Refusal(
            tr("The id {id} won't do. Use up to 60 small letters, digits and hyphens.", id=quoted(id))
        )
    return id


def _event(written: object, at: KeyContext) -> Event:
    if "experiment" not in at.earlier:
        raise Refusal(tr("{name} needs an experiment. The key 'experiment' is missing here.", name=at.name))
    return at.scope.event(written, at.earlier["experiment"])


def _function(written: object, at: KeyContext) -> Any:
    if not callable(found := at.scope.values.resolved(written)):
        raise Refusal(
            tr('{name} has to name a function of the Python file, as in "@my_function".', name=at.name)
        )
    return found


_Scalar = str | int | float

BlockId = Annotated[
    str, Written("id", str | int, lambda written, at: checked_id(at.scope.values.resolved(written)))
]
Markdown = Annotated[str, Written("markdown", _Scalar, lambda written, at: at.scope.text(written))]
PlainText = Annotated[
    str, Written("text", _Scalar, lambda written, at: inflected(plain(at.scope.text(written))))
]
Name = Annotated[str, Written("text", _Scalar, lambda written, at: at.scope.name(at.scope.original(written)))]
"""Words that are an id as well, such as an outcome's. The step's `shown_names` has what to show for them."""
Untranslated = Annotated[str, Written("text", _Scalar, lambda written, at: at.scope.original(written))]
Number = Annotated[
    Fraction | float,
    Written("number", _Scalar | dict[str, Any], lambda written, at: at.scope.number(written)),
]
ExperimentId = Annotated[
    Experiment[Any], Written("experiment", str | int, lambda written, at: at.scope.experiment(written))
]
EventOf = Annotated[Event, Written("event", Any, _event)]
"""An event of the key `experiment`, which has to be declared before it."""
Function = Annotated[Callable[..., Any], Written("function", str, _function)]
LaterEvent = Annotated[Any, Written("event", Any, lambda written, at: written)]
LaterNumber = Annotated[Any, Written("number", Any, lambda written, at: written)]
"""These two are left for the step to read, in `prepared`. The editor knows what they are."""
StepId = Annotated[str, step_id()]
Texts = Sequence[Markdown]
"""As with any Sequence, one may stand alone in place of a list."""
Positive = Annotated[int, Meta(ge=1)]
