"""A lesson's pieces in a few words each, and what follows for the others when one is added or removed."""

import re
from collections.abc import Collection, Sequence
from textwrap import shorten
from typing import Any

from markupsafe import Markup

from muppetnb.engine.definition import registered_games
from muppetnb.language import N_, tr
from muppetnb.lessons.file.blocks import TomlBlock
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.fields import LessonScope
from muppetnb.lessons.file.sections import HEAD, HEADING, TEXT
from muppetnb.lessons.file.values import NamedValues
from muppetnb.lessons.file.writer import EXPERIMENT, PICTURE, FilePiece, LessonDocument
from muppetnb.lessons.pictures import picture_alone
from muppetnb.lessons.skills import SKILLS
from muppetnb.markup import html
from muppetnb.pages.editor.fields import KeyShape, Menus, shapes_of
from muppetnb.pages.editor.notation import typed_form
from muppetnb.pages.editor.words import about_kind, in_words

USUAL_KINDS = {
    "check": N_("Number question"),
    "choice": N_("Multiple choice"),
    "explain": N_("Written answer"),
    TEXT: N_("Text"),
    PICTURE: N_("Picture"),
    HEADING: N_("New page"),
    EXPERIMENT: N_("Experiment"),
}
ABOUT_TEXTS = {
    TEXT: N_("Write **bold** or *italic*, and maths like $P(A)$. An empty line starts a paragraph."),
    HEADING: N_("The title of a new page."),
    "learned": N_("The box that names what was learned."),
    "notes": N_("Notes for your guide. Pupils never see them."),
    "python": N_("Code to try, in the notebook only. The lesson never runs it."),
}
_NAMES = USUAL_KINDS | {HEAD: N_("Title and numbers"), HEADING: N_("Page"), "picture": N_("Diagram")}

_OUTLINE = """<ol aria-label="{{ tr("The lesson's parts") }}">
{%- for kind, words, look, fault in lines %}
<li><button data-act="open {{ loop.index0 }}" class="{{ look }}"
 aria-current="{{ (loop.index0 in here) | lower }}">
<small>{{ kind }}{% if fault %} <b>{{ fault }}</b>{% endif %}</small> {{ words }}</button></li>
{%- endfor %}</ol>"""


def name_of(kind: str) -> str:
    return tr(_NAMES[kind]) if kind in _NAMES else in_words(kind)


def other_kinds(document: LessonDocument) -> dict[str, str]:
    """Those that have no button of their own, each with what it is."""
    about = {kind: about_kind(each) for kind, each in document.kinds.items()}
    about |= {kind: tr(words) for kind, words in ABOUT_TEXTS.items()}
    return {kind: f"{name_of(kind)}: {text}" for kind, text in about.items() if kind not in USUAL_KINDS}


def gist(document: LessonDocument, piece: FilePiece) -> str:
    words: object = piece.text
    if piece.kind == PICTURE:
        words = (picture_alone(piece.text) or ("",))[0]
    elif piece.kind == EXPERIMENT:
        keys = {name: value for name, value in (piece.table or {}).items() if name != "id"}
        words = ", ".join(f"{name} {typed_form(value)}" for name, value in keys.items())
        words = re.sub(r'[{}"]| =', "", words)
    elif piece.kind in document.declarations:
        table = piece.table or {}
        words = next((table[name] for name in ("ask", "title", "name", "chart") if name in table), "")
    text = " ".join(re.sub(r"\*\*|(?m:^[|:\- ]+$|^\| )", "", str(words)).split())
    return shorten(text, 70, placeholder="…") if " " in text[:60] else text[:70]


def outline_html(
    document: LessonDocument,
    pieces: Sequence[FilePiece],
    here: range,
    faults: Sequence[LineFault],
    opens: bool,
) -> Markup:
    """Where the lesson `opens`, its faults are only doubts, which hold nothing back."""
    flag = tr("to check") if opens else tr("to finish")
    lines = [
        (
            name_of(piece.kind),
            gist(document, piece),
            "mnb-page-piece" if piece.kind in (HEAD, HEADING) else "mnb-piece",
            flag if faults_in([piece], faults) else "",
        )
        for piece in pieces
    ]
    return html(_OUTLINE, lines=lines, here=here)


def faults_in(pieces: Sequence[FilePiece], faults: Sequence[LineFault]) -> list[LineFault]:
    """Those on these pieces' lines. One that names no key gets the key whose line it is on."""
    found = []
    for piece in pieces:
        for fault in (each for each in faults if piece.start < each.line <= piece.stop):
            path = fault.path
            if not path and piece.table:
                block = TomlBlock(piece.text, piece.start + 1, LessonScope(NamedValues()))
                lines = {block.line_of(name): name for name in piece.table}
                path = tuple(lines[at] for at in sorted(lines) if piece.start + 1 < at <= fault.line)[-1:]
            found.append(LineFault(fault.line, str(fault), path))
    return found


def menus_for(document: LessonDocument, own_id: str) -> Menus:
    named = [each for each in document.pieces if each.kind in document.declarations and each.kind != HEAD]
    others = [each for each in named if each.id != own_id]
    return {
        "step": {
            each.id: f"{name_of(each.kind)}: {gist(document, each)}"
            for each in others
            if each.kind != EXPERIMENT
        },
        "experiment": {
            each.id: gist(document, each) or each.id for each in others if each.kind == EXPERIMENT
        },
        "skill": {id: tr(name) for id, name in SKILLS.items()},
        "game": {id: game.game.board_kind.title for id, game in registered_games().items()},
    }


def needs_experiment(document: LessonDocument, kind: str) -> bool:
    shape = shapes_of(document.declarations[kind]).get("experiment") if kind in document.kinds else None
    return bool(shape and shape.key and (shape.key.required or shape.key.declared.usual))


def remove(document: LessonDocument, places: range) -> None:
    """What waited for a removed step waits for what that did. A key that can't do without it is left."""
    gone = [each for each in document.pieces[places.start : places.stop] if each.kind in document.kinds]
    needs = {each.id: _listed((each.table or {}).get("needs", [])) for each in gone}
    document.delete(*places)
    for at, piece in enumerate(document.pieces if needs else ()):
        if piece.kind in document.declarations and (table := piece.table):
            shapes, mended = shapes_of(document.declarations[piece.kind]), dict(table)
            for name in (name for name in table if name in shapes and _names_steps(shapes[name])):
                if _mentions(table[name], needs):
                    heirs = needs if name == "needs" else dict.fromkeys(needs, ())
                    left = [new for old in _listed(table[name]) for new in heirs.get(str(old), [old])]
                    mended[name] = list(dict.fromkeys(left))
                    if not left:
                        del mended[name]
            if mended != table:
                document.write(at, mended)


def _names_steps(shape: KeyShape) -> bool:
    return bool(shape.key and not shape.key.required) and "step" in (shape.format, shape.item_format)


def _mentions(value: Any, ids: Collection[str]) -> bool:
    return any(str(each) in ids for each in _listed(value))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
