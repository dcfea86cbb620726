"""The TOML in a lesson file. A reader asks for each key by name and type, and any left over is a fault."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from difflib import get_close_matches
from fractions import Fraction
from typing import Annotated, Any, TypeVar

import msgspec

from muppetnb.chance import Experiment
from muppetnb.chance.events import Event
from muppetnb.chance.formatting import as_fraction
from muppetnb.errors import Refusal
from muppetnb.lessons.file.events import event_from
from muppetnb.lessons.file.faults import FollowsFault, LineFault, bad_toml, in_plain_words, on_line
from muppetnb.lessons.file.fields import Apparatus as Apparatus
from muppetnb.lessons.file.fields import LessonScope as LessonScope
from muppetnb.lessons.file.fields import StepMention as StepMention
from muppetnb.lessons.prose import check_maths
from muppetnb.text import listed, quoted, suggestion

StepT = TypeVar("StepT")

MAX_TEXT = 2_000
MAX_ITEMS = 100
REQUIRED: Any = object()

_LATE_KEY = r"(?m)^\s*(hints|worked|kind|within|needs|skill|standards|exit)\s*="
_FEW = msgspec.Meta(max_length=MAX_ITEMS)
_Table = Annotated[dict[str, Any], _FEW]
_ID = r"[a-z0-9][a-z0-9_-]{0,59}"
_NUMBER = r"(-?(?:[0-9]{1,30}/0*[1-9][0-9]{0,29}|[0-9]{0,30}\.?[0-9]{1,30}))(%?)"


class StepKeys:
    """Any value may be "@NAME". A key with no `default` has to be there."""

    def __init__(self, table: Mapping[str, Any], source: str, line: int, scope: LessonScope) -> None:
        """`source` is the TOML that follows `line`."""
        self._table, self._source, self.line, self.scope = table, source, line, scope
        self._asked: dict[str, None] = {}
        self._inner: list[StepKeys] = []

    @classmethod
    def parse(cls, source: str, line: int, scope: LessonScope) -> "StepKeys":
        try:
            return cls(tomllib.loads(source), source, line, scope)
        except (ValueError, RecursionError) as error:
            raise bad_toml(str(error), source, line) from None

    def __contains__(self, name: str) -> bool:
        self._asked[name] = None
        return name in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    @property
    def id(self) -> str:
        id = str(self.get("id", str | int)).strip()
        if not re.fullmatch(_ID, id):
            raise self.fault(
                "id", f"The id {quoted(id)} won't do. Use up to 60 small letters, digits and hyphens."
            )
        return id

    def get(self, name: str, kind: Any = Any, default: Any = REQUIRED) -> Any:
        """The value, checked against a type that msgspec knows. With no type, it is as it comes."""
        if name not in self:
            return self._default(name, default)
        with self.at(name):
            value = self.scope.values.resolved(self._table[name])
            try:
                return value if kind is Any else msgspec.convert(value, kind)
            except msgspec.ValidationError as error:
                raise Refusal(f"{name}: {in_plain_words(str(error))}.") from None

    def text(self, name: str, default: Any = REQUIRED) -> str:
        """Markdown, with each @NAME written out."""
        if name not in self:
            return self._default(name, default)  # type: ignore[no-any-return]
        with self.at(name):
            if not (text := self.as_text(self._table[name])) and default is REQUIRED:
                raise Refusal(f"{name} is empty.")
            return text

    def texts(self, name: str) -> tuple[str, ...]:
        """A list of Markdown texts, or one alone. It may be left out."""
        written = self.get(name, Any, [])
        with self.at(name):
            return tuple(map(self.as_text, written if isinstance(written, list | tuple) else [written]))

    def number(self, name: str, default: Any = REQUIRED) -> Fraction | float:
        """3, 0.25, "1/4" or "25%"."""
        if name not in self:
            return self._default(name, default)  # type: ignore[no-any-return]
        with self.at(name):
            return self.as_number(self._table[name])

    def function(self, name: str, default: Any = REQUIRED) -> Callable[..., Any]:
        found: Callable[..., Any] = self.get(name, Any, default)
        if name in self and not callable(found):
            raise self.fault(name, f'{name} has to name a function of the Python file, as in "@my_function".')
        return found

    def experiment(self, name: str = "experiment") -> Experiment[Any]:
        """One that an `experiment` block describes, by its id, or one from the Python file."""
        found, known = self.get(name), self.scope.experiments
        if isinstance(found, Experiment):
            return found
        if (id := str(found).strip()) not in known:
            raise self.fault(name, f"There is no experiment with the id {quoted(id)}.{suggestion(id, known)}")
        if (experiment := known[id]) is None:
            raise FollowsFault
        return experiment

    def event(self, experiment: Experiment[Any], name: str = "event", default: Any = REQUIRED) -> Event:
        """An event of this experiment, as the lab takes it."""
        if name not in self:
            return self._default(name, default)
        with self.at(name):
            return event_from(self._table[name], experiment, self.scope.values)

    def step(self, name: str, *kinds: type, default: Any = REQUIRED) -> str:
        """The id of another step: of one of these kinds, or with none given of any that can be done."""
        key: str = self.get(name, str, default)
        return self._mention(name, key, kinds, False) if name in self else key

    def earlier_step(self, name: str, kind: type[StepT]) -> StepT:
        """The step itself, which has to stand before this one. This one waits for it."""
        key = self._mention(name, self.get(name, str), (kind,), True)
        if key not in self.scope.steps:
            raise self.fault(name, f"{name} has to be the id of a step before this one.")
        if not isinstance(step := self.scope.steps[key], kind):
            raise FollowsFault
        return step

    def steps(self, name: str, waits: bool = False) -> tuple[str, ...]:
        """The ids of steps that can be done. With `waits`, this step is shut until they are."""
        keys = self.get(name, Annotated[list[str], _FEW] | str, [])
        return tuple(
            self._mention(name, key, (), waits) for key in ([keys] if isinstance(keys, str) else keys)
        )

    def table(self, name: str) -> "StepKeys":
        """The keys under [name]: none, if it is left out. Loop over it for keys that are the author's own."""
        return self._within(self.get(name, _Table, {}), self.line_of(name) - 1)

    def wrong_answers(self) -> "StepKeys":
        """Under [wrong], TOML would take one of the step's own keys for another answer."""
        wrong = self.table("wrong")
        for name in re.findall(_LATE_KEY, wrong._source):
            if name in wrong._table:
                raise wrong.fault(
                    name, f"Move {name} up, above [wrong]. If it is an answer, put it in quotes."
                )
        return wrong

    def tables(self, name: str) -> list["StepKeys"]:
        """The keys under each [[name]]."""
        tables, lines = self.get(name, Annotated[list[_Table], _FEW], []), self._lines_of(name)
        lines = lines if len(lines) == len(tables) else [self.line_of(name) - 1] * len(tables)
        return [self._within(table, line) for table, line in zip(tables, lines, strict=True)]

    def as_text(self, written: object) -> str:
        if isinstance(written, bool) or not isinstance(written, str | int | float):
            raise Refusal(f"{quoted(written)} has to be text in quotes.")
        text = self.scope.values.filled(str(written)).strip()
        if len(text) > MAX_TEXT:
            raise Refusal(f"That has {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
        if re.search(r"[\x00-\x09\x0b-\x1f]|\$[^$]*\n(?:eq?|ot)\b", text):
            raise Refusal(r"""Inside "double quotes", write each \ twice, as in "$\\frac{1}{2}$".""")
        check_maths(text)
        return text

    def as_number(self, written: object) -> Fraction | float:
        value = self.scope.values.resolved(written)
        if isinstance(value, str) and (found := re.fullmatch(_NUMBER, _without_spaces(value))):
            return Fraction(found[1]) / (100 if found[2] else 1)
        if isinstance(value, bool) or (exact := as_fraction(value)) is None:
            raise Refusal(f'{quoted(value)} is not a number. Write it like 3, 0.25, "1/4" or "25%".')
        return value if isinstance(value, float) and value is not written else exact

    def at(self, name: str) -> AbstractContextManager[None]:
        """A refusal inside this is a fault of that key's line."""
        return on_line(self.line_of(name))

    def fault(self, name: str, cause: str) -> LineFault:
        return LineFault(self.line_of(name), cause)

    def line_of(self, name: str) -> int:
        return next(iter(self._lines_of(name)), self.line)

    def finish(self) -> None:
        """Refuse a key that nobody asked for."""
        for name in self._table:
            if name not in self._asked:
                hint = suggestion(name, self._asked) or f" The keys here are {listed(self._asked)}."
                raise self.fault(name, f"There is no key {quoted(name)} here.{hint}")
        for inner in self._inner:
            inner.finish()

    def _default(self, name: str, default: Any) -> Any:
        if default is not REQUIRED:
            return default
        for near in get_close_matches(name, [key for key in self._table if key not in self._asked], 1, 0.65):
            raise self.fault(near, f"There is no key {quoted(near)} here. Did you mean {name!r}?")
        if self._lines_of(name) and any(isinstance(t, dict) and name in t for t in self._table.values()):
            raise self.fault(name, f"Move {name} up, above the first line in [square brackets].")
        raise LineFault(self.line, f"The key {name!r} is missing here.")

    def _mention(self, name: str, key: str, kinds: tuple[type, ...], waits: bool) -> str:
        by = str(self._table.get("id", "")).strip()
        self.scope.mentions.append(StepMention(self.line_of(name), by, key.strip(), kinds, waits))
        return key.strip()

    def _within(self, table: Mapping[str, Any], line: int) -> "StepKeys":
        rest = "\n".join(self._source.split("\n")[max(0, line - self.line) :])
        self._inner.append(StepKeys(table, rest, max(line, self.line), self.scope))
        return self._inner[-1]

    def _lines_of(self, name: str) -> list[int]:
        """tomllib keeps no lines, so the key is looked for where a line begins."""
        begins = re.compile(rf"""\s*\[*\s*["']?{re.escape(name)}["']?\s*[=\].]""")
        return [
            line for line, text in enumerate(self._source.split("\n"), self.line + 1) if begins.match(text)
        ]


def _without_spaces(number: str) -> str:
    return re.sub(r"\s*([/%-])\s*", r"\1", number.strip().replace("−", "-"))
