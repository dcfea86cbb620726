"""The form for one piece of a lesson."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
import msgspec
import traitlets

from muppetnb.language import N_, tr
from muppetnb.lessons.file.blocks import KEY_MISSING
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.fields import declared_keys
from muppetnb.lessons.file.folder import MAX_PHOTO_BYTES, add_picture
from muppetnb.lessons.pictures import ENDINGS, picture_alone
from muppetnb.lessons.questions import SelfCheck
from muppetnb.markup import html
from muppetnb.pages.editor.fields import KeyShape, Menus, input_for, shapes_of
from muppetnb.pages.editor.inputs import FormSlot, Input, KeyGroup, LineInput, MakeInput, Pairs, Rows, Tick
from muppetnb.pages.editor.words import in_words
from muppetnb.storage import stable_id
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.panel import Panel, family
from muppetnb.widgets.parts import TextArea, TextBox, Words, column, row, set_class, set_visible, styled
from muppetnb.widgets.transfer import UploadButton

PieceContent = str | Mapping[str, Any]

MISSING = N_("Fill this in.")
_LABEL = "<b>{{ name }}</b> {{ about }}"
_OF_ANY_QUESTION = declared_keys(SelfCheck)
_UNSHOWN = ("id", "based_on")


class FormBody(Scripted, ipywidgets.Box):
    """The script puts the cursor in its first box, if it has the class mnb-new."""

    role = "editor-form"


class FormPlace(msgspec.Struct):
    at: int
    kind: str
    text: str | None
    """None for a piece that is not written yet."""


class LostTyping(msgspec.Struct):
    place: FormPlace
    typed: dict[str, str]
    """By the label of each box."""


class FormHolder(Scripted, ipywidgets.Box):
    """The browser keeps what is typed until it has arrived. The file's next editor is given the rest."""

    role = "form-holder"
    lesson = traitlets.Dict().tag(sync=True)
    place = traitlets.Dict().tag(sync=True)

    def __init__(self, file: Path, take_up: Callable[[LostTyping], None]) -> None:
        super().__init__(lesson={"id": stable_id(str(file)), "stem": file.stem})
        self._take_up = take_up
        styled(self, "column")

    def mark(self, at: int, kind: str, text: str | None) -> None:
        self.place = msgspec.structs.asdict(FormPlace(at, kind, text))

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with suppress(msgspec.ValidationError):
            self._take_up(msgspec.convert(message, LostTyping))


class PieceForm(Panel):
    """`write` is given the piece's text or keys after every change, and something that tells which field."""

    keeps_own_inputs = True  # the file has them, and another language would read their numbers otherwise

    def __init__(self, write: Callable[[PieceContent, object], None]) -> None:
        super().__init__()
        self._write, self._fault, self.body = write, Words("", "fault", "live"), FormBody()

    def show_faults(self, faults: Sequence[LineFault]) -> None:
        self._fault.say(" ".join(map(str, faults)))

    def holds(self, typed: Mapping[str, str]) -> bool:
        held = {label: box.value.strip() for label, box in self._boxes().items()}
        return all(held.get(label) == text.strip() for label, text in typed.items())

    def fill(self, typed: Mapping[str, str]) -> bool:
        """False if it has no box for some of it."""
        for label, text in typed.items():
            if box := self._boxes().get(label):
                box.value = text
        return self.holds(typed)

    def _boxes(self) -> dict[str, TextBox | TextArea]:
        return {each.description: each for each in family(self.body) if isinstance(each, TextBox | TextArea)}

    def _lay_out(self, *parts: ipywidgets.Widget) -> None:
        self.body.children = parts
        self.show(self.notice, styled(self.body, "column"))

    def _changed(self, content: PieceContent, field: object = None) -> None:
        self.notice.say("")
        self._write(content, (self, field))


class TextForm(PieceForm):
    def __init__(
        self, write: Callable[[PieceContent, object], None], name: str, about: str, text: str, rows: int
    ):
        super().__init__(write)
        self._text: Input = LineInput(
            FormSlot(self, name, text, lambda: self._changed(self._text.value or "")), rows=rows
        )
        self._lay_out(Words(about, "about"), self._text.widget, self._fault)


class PictureForm(PieceForm):
    def __init__(self, write: Callable[[PieceContent, object], None], lesson: Path, text: str) -> None:
        super().__init__(write)
        alt, self._file = picture_alone(text) or ("", "")
        self._lesson = lesson
        self._alt = LineInput(FormSlot(self, tr("What it shows"), alt, self._put), rows=2)
        upload = UploadButton(
            self, tr("Choose a picture"), self._take, accept=",".join(ENDINGS), max_bytes=MAX_PHOTO_BYTES
        )
        self._chosen = Words(Path(self._file).name, "quiet")
        about = tr("For pupils who can't see it, such as “A bag with 3 red sweets and 5 green ones”.")
        self._lay_out(
            row(upload, self._chosen), _label(tr("What it shows"), about), self._alt.widget, self._fault
        )

    def show_faults(self, faults: Sequence[LineFault]) -> None:
        is_wordless = self._file and not self._alt.value
        self._fault.say(tr(MISSING) if is_wordless else " ".join(map(str, faults)))

    def _take(self, name: str, content: bytes) -> None:
        self._file = add_picture(self._lesson, name, content)
        self._chosen.say(name)
        self._put()
        self._alt.widget.focus()

    def _put(self) -> None:
        alt = " ".join((self._alt.value or "").translate(str.maketrans("[]\\`", "()/'")).split())
        self._changed(f"![{alt}]({self._file})" if alt or self._file else "", self._file)


class KeysForm(PieceForm):
    """Made from a block's record. Keys that are needed, usual or written show, and the rest on request."""

    def __init__(
        self,
        write: Callable[[PieceContent, object], None],
        declaration: type,
        table: Mapping[str, Any],
        menus: Menus,
    ) -> None:
        super().__init__(write)
        shapes = {name: each for name, each in shapes_of(declaration).items() if name not in _UNSHOWN}
        self._needed = [name for name, each in shapes.items() if each.key and each.key.required]
        makes: dict[str, MakeInput] = {name: partial(_top_input, shapes[name], menus) for name in shapes}
        makes |= {
            name: LineInput for name in table if name not in (*shapes, *_UNSHOWN)
        }  # to empty a stray key
        self._table, self._keys = table, KeyGroup(FormSlot(self, "", dict(table), self._put), makes)
        self._id = {"id": table["id"]} if "id" in table else {}
        self._faults = {name: Words("", "fault", "live") for name in makes}
        self._marked: list[Input] = []
        own = [name for name, each in shapes.items() if each.key and each.key.declared.usual]
        own.sort(key=lambda name: name in _OF_ANY_QUESTION)
        first = dict.fromkeys(name for name in (*self._needed, *own, *table) if name in makes)
        fields = {name: self._field(name, shapes.get(name)) for name in makes}
        self._rest = [name for name in makes if name not in first]
        self._more = column(*(fields[name] for name in self._rest), classes=["fields"])
        self._opener = self.button(tr("More settings"), self._open_the_rest, "small")
        set_visible(self._more, False)
        set_visible(self._opener, self._rest)
        self._lay_out(self._fault, *(fields[name] for name in first), row(self._opener), self._more)

    def show_faults(self, faults: Sequence[LineFault]) -> None:
        told = {name: [tr(MISSING)] for name in self._needed if self._keys.inputs[name].value is None}
        for each in self._marked:
            set_class(each.widget, "mnb-faulty", False)
        self._marked, others = [], []
        for fault in faults:
            if (name := str(fault.path[0]) if fault.path else "") not in self._faults:
                others.append(fault)
                continue
            self._marked.append(at := self._keys.at(fault.path))
            set_class(at.widget, "mnb-faulty", True)
            is_missing = at.value is None and str(fault) == tr(KEY_MISSING, name=fault.path[-1])
            told.setdefault(name, []).append(tr(MISSING) if is_missing else str(fault))
        for name, entry in self._keys.inputs.items():
            if complaint := entry.complaint():
                told[name] = [complaint]
        for name, words in self._faults.items():
            words.say(" ".join(dict.fromkeys(told.get(name, ()))))
        if told.keys() & set(self._rest):
            self._open_the_rest()
        super().show_faults(others)

    def _field(self, name: str, shape: KeyShape | None) -> ipywidgets.Box:
        about = tr(shape.key.declared.description) if shape and shape.key else ""
        entry = self._keys.inputs[name]
        if isinstance(entry, Tick):
            return column(entry.widget, Words(about, "about"), self._faults[name], classes=["field"])
        parts = [entry.widget, self._faults[name]]
        if isinstance(entry, Rows | Pairs):  # under its spare rows, a fault could be out of sight
            parts.reverse()
        return column(_label(in_words(name), about), *parts, classes=["field"])

    def _open_the_rest(self) -> None:
        set_visible(self._more, True)
        set_visible(self._opener, False)

    def _put(self) -> None:
        before, self._table = self._table, dict(self._keys.value or self._id)
        changed = {name for name in {*before, *self._table} if before.get(name) != self._table.get(name)}
        self._changed(self._table, changed)


def _top_input(shape: KeyShape, menus: Menus, slot: FormSlot) -> Input:
    slot = slot._replace(label=in_words(slot.label), hint="")
    if shape.format == "markdown" and not isinstance(slot.written, list | dict):
        return LineInput(slot, rows=2 if shape.key and shape.key.required else 1)
    return input_for(shape, menus, slot)


def _label(name: str, about: str) -> ipywidgets.HTML:
    return styled(BareHTML(html(_LABEL, name=name, about=about)), "about")
