"""The controls of a form. Each holds one value as the file has it, and None stands for one left out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets

from muppetnb.language import tr
from muppetnb.pages.editor.notation import typed_form
from muppetnb.pages.editor.words import in_words
from muppetnb.text import quoted
from muppetnb.widgets.bare import BareCheckbox, BareDropdown
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, TextBox, column, row, styled

LETTERS_IN_A_ROW = 48


class FormSlot(NamedTuple):
    """Where an input stands."""

    form: Panel
    label: str
    written: Any
    changed: Callable[[], None]
    hint: str = ""
    """Its placeholder."""

    def inner(self, owner: "Composite", label: str, written: Any, hint: str = "") -> "FormSlot":
        return FormSlot(self.form, label, written, owner.collect, hint)


class Input:
    """Until it is touched, `value` is exactly what the file has."""

    widget: ipywidgets.DOMWidget

    def __init__(self, slot: FormSlot) -> None:
        self.slot, self.value = slot, slot.written

    def at(self, path: Sequence[str | int]) -> "Input":
        """The innermost input on the way to that key."""
        return self

    def complaint(self) -> str:
        """What is unfinished here, where the form can put it more plainly than the file's reader."""
        return ""

    def _reads(self, widget: ipywidgets.DOMWidget, read: Callable[[Any], Any]) -> None:
        def changed() -> None:
            self.value = read(widget.value)
            self.slot.changed()

        self.widget = styled(widget, "input")
        self.slot.form.watch(widget, "value", changed)


class LineInput(Input):
    """A box to type in. With `rows`, it takes several lines."""

    def __init__(
        self, slot: FormSlot, read: Callable[[str], Any] = str, shown: str | None = None, rows: int = 0
    ):
        super().__init__(slot)
        if shown is None:
            shown = slot.written if isinstance(slot.written, str) else typed_form(slot.written)
        needed = sum(len(line) // LETTERS_IN_A_ROW + 1 for line in shown.split("\n"))
        if rows or "\n" in shown:
            box = TextArea(slot.label, shown, slot.hint, rows=min(max(rows, needed), 16))
        else:
            box = TextBox(slot.label, shown, slot.hint)
        self._reads(box, lambda typed: read(typed.strip()) if typed.strip() else None)


class Pick(Input):
    """A list to pick from. A value in the file that is not on it is added."""

    def __init__(self, slot: FormSlot, labels: Mapping[Any, str]) -> None:
        super().__init__(slot)
        options = [(label, value) for value, label in {None: slot.hint, **labels}.items()]
        if slot.written not in [value for _, value in options]:
            options.append((typed_form(slot.written), slot.written))
        at = [value for _, value in options].index(slot.written)
        numbered = [(label, place) for place, (label, _) in enumerate(options)]
        menu = BareDropdown(description=slot.label, options=numbered, value=at)
        self._reads(menu, lambda place: options[place][1])


class Tick(Input):
    def __init__(self, slot: FormSlot) -> None:
        super().__init__(slot)
        box = BareCheckbox(value=bool(slot.written), description=slot.label, indent=False)
        self._reads(box, lambda is_ticked: is_ticked or None)


class Composite(Input):
    """An input that is made of others."""

    def collect(self) -> None:
        self.value = self._collected()
        self.slot.changed()

    def _collected(self) -> Any:
        raise NotImplementedError


MakeInput = Callable[[FormSlot], Input]


class KeyGroup(Composite):
    """Keys with an input each. They stay in the order in which they were written, and others are kept.

    With a `fresh_id`, it gets an id when it is first filled in.
    """

    def __init__(self, slot: FormSlot, keys: Mapping[str, MakeInput], fresh_id: str = "") -> None:
        super().__init__(slot)
        self._table = ({"id": fresh_id} if fresh_id else {}) | (slot.written or {})
        self.inputs = {
            name: make(slot.inner(self, _label(slot.label, name), self._table.get(name), in_words(name)))
            for name, make in keys.items()
        }
        self.widget = slot.form.own(row(*(each.widget for each in self.inputs.values()), classes=["group"]))

    def at(self, path: Sequence[str | int]) -> Input:
        inner = self.inputs.get(str(path[0])) if path else None
        return inner.at(path[1:]) if inner else self

    def _collected(self) -> Any:
        table = self._table | {name: each.value for name, each in self.inputs.items()}
        self._table = {name: value for name, value in table.items() if value is not None}
        return self._table if self._table.keys() - {"id"} else None


class Rows(Composite):
    """A list. There are always `spare` empty rows at its end, and one that is emptied is left out."""

    def __init__(self, slot: FormSlot, make: MakeInput, spare: int = 1) -> None:
        super().__init__(slot)
        self._make, self._spare, self.rows = make, spare, list[Input]()
        self.widget = column(classes=["rows"])
        for item in slot.written if isinstance(slot.written, list) else [slot.written]:
            self._add(item)
        self._top_up()

    def at(self, path: Sequence[str | int]) -> Input:
        filled = dict(enumerate(each for each in self.rows if each.value is not None))
        return filled[int(path[0])].at(path[1:]) if path and path[0] in filled else self

    def _collected(self) -> Any:
        self._top_up()
        return [each.value for each in self.rows if each.value is not None] or None

    def _top_up(self) -> None:
        while [each.value for each in self.rows[-self._spare :]] != [None] * self._spare:
            self._add(None)

    def _add(self, written: Any) -> None:
        label = f"{self.slot.label} {len(self.rows) + 1}"
        self.rows.append(self._make(self.slot.inner(self, label, written)))
        self.widget.children = [each.widget for each in self.rows]


class Pairs(Composite):
    """A table whose names are the teacher's own. `columns` has the name's input, and then the value's.

    `unnamed` stands for a name that is left empty. No table can hold a name twice, so until that is mended
    the value is the list of its lines, which is a fault and so waits in the draft.
    """

    def __init__(
        self, slot: FormSlot, columns: Mapping[str, MakeInput], spare: int = 1, unnamed: str = ""
    ) -> None:
        super().__init__(slot)
        self._columns, self._unnamed = list(columns), unnamed
        lines = slot.written
        if not is_doubled(lines):
            left, right = columns
            lines = [
                ({} if name == unnamed else {left: name}) | {right: value}
                for name, value in (lines or {}).items()
            ]
        self._rows = Rows(slot.inner(self, slot.label, lines), lambda each: KeyGroup(each, columns), spare)
        self.widget = styled(self._rows.widget, "pairs")

    def at(self, path: Sequence[str | int]) -> Input:
        names = list(self.value or ())
        return self._rows.at([names.index(path[0])]) if path and path[0] in names else self

    def complaint(self) -> str:
        names = self._names()
        twice = [name for name in names if names.count(name) > 1]
        return tr("Two lines are both {name}. Change one.", name=quoted(twice[0])) if twice else ""

    def _names(self) -> list[str]:
        return [line.get(self._columns[0], self._unnamed) for line in self._rows.value or ()]

    def _collected(self) -> Any:
        if self.complaint():
            return self._rows.value
        values = (line.get(self._columns[1], "") for line in self._rows.value or ())
        return dict(zip(self._names(), values, strict=True)) or None


def is_doubled(written: object) -> bool:
    """Is it what `Pairs` writes while two lines have one name?"""
    return isinstance(written, list) and len(written) > 1 and all(isinstance(each, dict) for each in written)


def _label(outer: str, key: str) -> str:
    return f"{outer} {in_words(key).lower()}" if outer else key
