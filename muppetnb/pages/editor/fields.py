"""Which input a key gets. That follows from its type in the record, so no kind needs a form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from msgspec import inspect

from muppetnb.language import N_, NC_, tr, trc
from muppetnb.lessons.file.fields import DeclaredKey
from muppetnb.lessons.file.records import record_type
from muppetnb.pages.editor.inputs import (
    Composite,
    FormSlot,
    Input,
    KeyGroup,
    LineInput,
    MakeInput,
    Pairs,
    Pick,
    Rows,
    Tick,
    is_doubled,
)
from muppetnb.pages.editor.notation import (
    typed_form,
    typed_variable,
    value_of,
    variable_of,
    with_local_marks,
    with_points,
)
from muppetnb.pages.editor.words import in_words
from muppetnb.storage import new_id
from muppetnb.widgets.parts import Words, column, set_visible

Menus = Mapping[str, Mapping[str, str]]
"""For a format such as "experiment": each id that a key can have, with its label."""

_CONDITIONS = {
    "not": NC_("a condition", "is not"),
    "at_least": NC_("a condition", "is at least"),
    "at_most": NC_("a condition", "is at most"),
    "has": NC_("a condition", "has at least one"),
    "first": NC_("a condition", "the first is"),
    "second": NC_("a condition", "the second is"),
    "third": NC_("a condition", "the third is"),
    "same": NC_("a condition", "all are the same"),
    "differ": NC_("a condition", "not all are the same"),
    "name": NC_("a condition", "is called"),
}
_EVENT, _GIVEN = N_("The chance that the outcome"), N_("Given that it (you can leave this empty)")
_ONE_LINE = N_("Two lines have the same condition. Put their outcomes on one, with commas between.")
_TEXTS = ("markdown", "text", "function")


class KeyShape:
    """What a record's type says of one value."""

    def __init__(self, kind: inspect.Type) -> None:
        self._schema: dict[str, Any] = {}
        self.key: DeclaredKey | None = None
        self._members = list(self._unwrapped(kind))
        self.format: str = self._schema.get("format", "")
        self.words: list[str] = self._schema.get("examples", [])

    def member(self, *kinds: type) -> Any:
        return next((each for each in self._members if isinstance(each, kinds)), None)

    @property
    def item_format(self) -> str:
        listing = self.member(inspect.ListType)
        return KeyShape(listing.item_type).format if listing else ""

    def needs_list(self, value: object) -> bool:
        """Can this value stand here only as the one item of a list?"""
        if isinstance(value, list | None) or not self.member(inspect.ListType):
            return False
        if not isinstance(value, str):
            return not self.member(inspect.DictType if isinstance(value, dict) else inspect.IntType)
        texts = [each for each in self._members if isinstance(each, inspect.StrType)]
        return not any(re.match(each.pattern or "", value) for each in texts)

    def is_only(self, kind: type) -> bool:
        """Apart from "@NAME" and its `words`, which any value may be."""
        names = [each for each in self._members if "@" in (getattr(each, "pattern", None) or "")]
        return all(isinstance(each, kind) or each in names for each in self._members)

    def _unwrapped(self, kind: inspect.Type, is_outer: bool = True) -> Iterator[inspect.Type]:
        if isinstance(kind, inspect.Metadata):
            notes = kind.extra_json_schema or {}
            self._schema |= {name: note for name, note in notes.items() if is_outer or name == "examples"}
            self.key = self.key or (kind.extra or {}).get("key")
            yield from self._unwrapped(kind.type, is_outer)
        elif isinstance(kind, inspect.UnionType):
            for each in kind.types:
                yield from self._unwrapped(each, is_outer=False)
        else:
            yield kind


@lru_cache(maxsize=64)
def shapes_of(declaration: type) -> dict[str, KeyShape]:
    """The keys of a kind of block."""
    return _shapes(inspect.type_info(record_type(declaration)))


def fresh_id(kind: str) -> str:
    """At random, so that it is never that of something removed, under which pupils' work may be stored."""
    return f"{kind[:40]}-{new_id()[:6]}"


def input_for(shape: KeyShape, menus: Menus, slot: FormSlot) -> Input:
    written, key = slot.written, shape.key
    is_table = isinstance(written, dict | None) or is_doubled(written)
    spare = 2 if key and key.declared.usual else 1
    if shape.format in menus:
        return Pick(slot, menus[shape.format])
    if shape.format == "event":
        return EventInput(slot)
    if shape.format == "number" and (isinstance(written, dict) or (key and key.required)):
        return NumberInput(slot, menus)
    if shape.format == "variables" and is_table:
        return Pairs(slot, {"name": LineInput, "values": _variable})
    if shape.format in (*_TEXTS, "number") and not isinstance(written, list | dict):
        return (
            _number(slot)
            if shape.format == "number"
            else LineInput(slot, rows=int(shape.format == "markdown"))
        )
    if (table := shape.member(inspect.DictType)) and is_table:
        left, right = (key and key.declared.columns) or ("Name", "Value")
        values = partial(input_for, KeyShape(table.value_type), menus)
        names = _number if key and key.declared.is_by_number else LineInput
        return Pairs(slot, {left.lower(): names, right.lower(): values}, spare if written is None else 1)
    if listing := shape.member(inspect.ListType):
        item = KeyShape(listing.item_type)
        if item.format or item.member(inspect.StructType):
            return Rows(slot, partial(input_for, item, menus), spare)
    if (record := shape.member(inspect.StructType)) and isinstance(written, dict | None):
        shapes = _shapes(record)
        makes = {name: partial(input_for, each, menus) for name, each in shapes.items() if name != "id"}
        return KeyGroup(slot, makes, fresh_id(slot.label.split()[0].lower()) if "id" in shapes else "")
    return _plain_input(shape, slot)


def _plain_input(shape: KeyShape, slot: FormSlot) -> Input:
    default = shape.key.default if shape.key else None
    if shape.member(inspect.BoolType) and shape.is_only(inspect.BoolType):
        if default is False and isinstance(slot.written, bool | None):
            return Tick(slot)
        return Pick(slot._replace(hint=tr("as usual")), {True: tr("yes"), False: tr("no")})
    if shape.words and shape.is_only(inspect.StrType):
        words = {
            word: in_words(word).lower() for word in shape.words if word != default or word == slot.written
        }
        return Pick(slot._replace(hint=in_words(default).lower() if default in shape.words else ""), words)
    if shape.is_only(inspect.StrType):
        return LineInput(slot)
    hint = ", ".join(shape.words) or (str(default) if type(default) is int and default else slot.hint)

    def read(typed: str) -> Any:
        value = value_of(typed)
        return [value] if shape.needs_list(value) else value

    return LineInput(slot._replace(hint=hint), read, typed_form(slot.written))


def _shapes(record: Any) -> dict[str, KeyShape]:
    return {field.name: KeyShape(field.type) for field in record.fields}


def _number(slot: FormSlot) -> Input:
    """She may copy the quotes from a fault's example, which is written as the file has it."""
    shown = with_local_marks(slot.written) if isinstance(slot.written, str) else None
    return LineInput(slot, lambda typed: with_points(typed.strip('"“”')), shown)


def _variable(slot: FormSlot) -> Input:
    return LineInput(slot._replace(hint=tr("3, 4, 5 or 8 to 12")), variable_of, typed_variable(slot.written))


def _outcomes(slot: FormSlot) -> Input:
    shown = "" if slot.written == "" else typed_form(slot.written)
    return LineInput(slot._replace(hint=tr("red, or 2, 4, 6")), value_of, shown)


class EventInput(Composite):
    """Conditions on an outcome, which all have to hold."""

    def __init__(self, slot: FormSlot) -> None:
        super().__init__(slot)
        written = {} if slot.written is None else slot.written
        table = dict(written) if isinstance(written, dict) else {"is": written}
        if isinstance(table.get("same"), bool):
            table["same" if table.pop("same") else "differ"] = ""
        conditions = {key: tr(words) for key, words in _CONDITIONS.items()}
        columns: dict[str, MakeInput] = {
            "condition": lambda each: Pick(each._replace(hint=trc("a condition", "is")), conditions),
            "outcomes": _outcomes,
        }
        lines = written if is_doubled(written) else table
        self._conditions = Pairs(slot.inner(self, slot.label, lines), columns, unnamed="is")
        self.widget = self._conditions.widget

    def complaint(self) -> str:
        return self._conditions.complaint() and tr(_ONE_LINE)

    def _collected(self) -> Any:
        if self.complaint():
            return self._conditions.value
        table = dict(self._conditions.value or {})
        for name in table.keys() & {"same", "differ"}:
            del table[name]
            table["same"] = name == "same"
        if "name" in table:
            table["name"] = typed_form(table["name"])
        return table["is"] if list(table) == ["is"] else table or None


class NumberInput(Composite):
    """A number or arithmetic, or else the chance of an event, from which working and mistakes follow."""

    def __init__(self, slot: FormSlot, menus: Menus) -> None:
        super().__init__(slot)
        is_event = isinstance(slot.written, dict)
        label = tr("{label}: work it out from an experiment", label=slot.label)
        self._by_event = Tick(slot.inner(self, label, is_event))
        self._number = _number(
            slot.inner(self, slot.label, None if is_event else slot.written, tr("3/8, 0.25 or 25%"))
        )
        keys: dict[str, MakeInput] = {
            "experiment": lambda each: Pick(each._replace(hint=tr("Which experiment?")), menus["experiment"]),
            "event": EventInput,
            "given": EventInput,
        }
        only = {"experiment": next(iter(menus["experiment"]))} if len(menus["experiment"]) == 1 else None
        self._chance = KeyGroup(slot.inner(self, slot.label, slot.written if is_event else only), keys)
        experiment, event, given = (each.widget for each in self._chance.inputs.values())
        self._asked = column(experiment, Words(tr(_EVENT), "quiet"), event, Words(tr(_GIVEN), "quiet"), given)
        set_visible(self._by_event.widget, is_event or menus["experiment"])
        self.widget = column(self._number.widget, self._by_event.widget, self._asked)
        self._show()

    def at(self, path: Sequence[str | int]) -> Input:
        return self if self._by_event.value else self._number

    def complaint(self) -> str:
        if not self._by_event.value:
            return ""
        experiment, event, given = self._chance.inputs.values()
        if experiment.value is None or event.value is None:
            return tr("Say which outcomes count.") if experiment.value else tr("Choose the experiment.")
        return event.complaint() or given.complaint()

    def _collected(self) -> Any:
        self._show()
        if not self._by_event.value:
            return self._number.value
        return self._chance.value

    def _show(self) -> None:
        set_visible(self._number.widget, not self._by_event.value)
        set_visible(self._asked, self._by_event.value)
