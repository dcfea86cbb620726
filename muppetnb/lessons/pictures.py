"""The pictures in a lesson's text. They come from its own folder, and reach a page inside an <img>."""

import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.markup import html
from muppetnb.text import quoted

MAX_PICTURE_BYTES = 1_000_000
MAX_PICTURES = 30
ENDINGS = (".png", ".jpg", ".jpeg", ".svg")

_ALT = r"!\[(?P<alt>(?:[^\[\]]|\[[^\[\]]*\]){0,1000})\]"
_WRITTEN = re.compile(
    rf"(?s)(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\\.|{_ALT}\((?P<file>(?:[^()\n]|\([^()\n]*\)){{0,300}})\)"
)
_FENCED = re.compile(
    r"(?ms)^(?P<top>[ \t]*(?P<fence>`{3,}) *(?P<kind>[\w-]*)[^`\n]*\n)(?P<body>.*?)(?P<end>^[ \t]*(?P=fence))"
)
LOADED = re.compile(rf"{_ALT}\(picture:(?P<digest>[0-9a-f]{{24}})\)")
"""How a picture stands in a step's text, once its file has been read."""
LOST = "0" * 24
"""The digest of one that could not be read."""

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_SVG = "http://www.w3.org/2000/svg svg"
_ACTIVE = {"script", "iframe", "embed", "object", "handler", "listener"}

_addresses: dict[str, str] = {}
"""By digest, so that every variant and every edit of a lesson shares one copy."""


class LessonPicture(NamedTuple):
    content: bytes
    digest: str


def picture_from(name: str, content: bytes) -> LessonPicture:
    """Refused unless it is a PNG, a JPEG or an SVG with no script, and small enough."""
    if len(content) > MAX_PICTURE_BYTES:
        message = N_("{name} is too big: the limit is {most:,} bytes. Save it smaller.")
        raise Refusal(tr(message, name=name, most=MAX_PICTURE_BYTES))
    if name.lower().endswith(".svg"):
        _check_svg(name, content)
        kind = "image/svg+xml"
    elif not (kind := next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), "")):
        raise Refusal(
            tr("{name} is not really a PNG or a JPEG. Open it, and save it again as one.", name=name)
        )
    if (digest := sha256(content).hexdigest()[:24]) not in _addresses:
        _addresses[digest] = f"data:{kind};base64,{b64encode(content).decode()}"
    return LessonPicture(content, digest)


def picture_name(written: str) -> str:
    """The way to its file from the lesson's folder, with / between folders."""
    name = unquote(re.sub(r"""\s+(".*"|'.*')$""", "", written.strip()).strip("<>")).replace("\\", "/")
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or re.search(r"[:\x00-\x1f]", name):
        raise Refusal(
            tr("The picture {name} is not in the lesson's folder. Copy it there.", name=quoted(name))
        )
    if path.suffix.lower() not in ENDINGS:
        raise Refusal(tr("The picture {name} has to be a .png, a .jpg or an .svg file.", name=quoted(name)))
    return str(path)


def with_pictures(text: str, replace: Callable[[str, str], str | None]) -> str:
    """`replace` is given each picture's alt text and file as written, and returns its digest or None."""

    def loaded(found: re.Match[str]) -> str:
        digest = None if found["file"] is None else replace(found["alt"], found["file"])
        return f"![{' '.join(found['alt'].split())}](picture:{digest})" if digest else found[0]

    return _WRITTEN.sub(loaded, text) if "![" in text else text


def picture_alone(text: str) -> tuple[str, str] | None:
    """The alt text and the file, if the text is one picture and nothing else."""
    found = _WRITTEN.fullmatch(text.strip())
    return (found["alt"], found["file"]) if found and found["file"] is not None else None


def pictures_moved(text: str, folder: str) -> str:
    """With each picture's file named inside this folder, if it isn't already."""

    def moved(found: re.Match[str]) -> str:
        with suppress(Refusal):
            if found["file"] and not (name := picture_name(found["file"])).startswith(f"{folder}/"):
                return f"![{found['alt']}]({folder}/{name.replace('%', '%25')})"
        return found[0]

    return _throughout(text, moved)


def picture_files_in(text: str) -> list[str]:
    """As a lesson's whole file writes them."""
    files: list[str] = []

    def noted(found: re.Match[str]) -> str:
        files.append(found["file"])
        return found[0]

    if "![" in text:  # pages ask several times a second
        _throughout(text, noted)
    return [*filter(None, files)]


def _throughout(text: str, replace: Callable[[re.Match[str]], str]) -> str:
    """In a whole file, a step's block is fenced as code is, but its pictures are real."""
    parts, done = list[str](), 0
    for block in _FENCED.finditer(text):
        body = block["body"] if block["kind"] in ("", "python") else _WRITTEN.sub(replace, block["body"])
        parts += _WRITTEN.sub(replace, text[done : block.start()]), block["top"], body, block["end"]
        done = block.end()
    return "".join(parts) + _WRITTEN.sub(replace, text[done:])


def picture_html(alt: str, digest: str) -> Markup:
    if digest not in _addresses:
        return html("<i>[{{ alt }}]</i>", alt=alt)
    return html(
        '<img class="mnb-photo" src="{{ address }}" alt="{{ alt }}">', address=_addresses[digest], alt=alt
    )


def _check_svg(name: str, content: bytes) -> None:
    """An <img> runs no script, but the file is also handed to pupils, who could open it by itself."""
    tags: list[str] = []

    def refuse(*_: object) -> None:
        message = N_("{name} holds a script or other active content. Save it as a plain SVG, or as a PNG.")
        raise Refusal(tr(message, name=name))

    def check(tag: str, attributes: dict[str, str]) -> None:
        tags.append(tag)
        is_active = any(
            key.split()[-1].lower().startswith("on") or re.search(r"(?i)javascript:", "".join(value.split()))
            for key, value in attributes.items()
        )
        if is_active or tag.split()[-1].lower() in _ACTIVE:
            refuse()

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = check
    parser.EntityDeclHandler = refuse
    parser.ProcessingInstructionHandler = lambda target, _: refuse() if target == "xml-stylesheet" else None
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        if isinstance(error, Refusal):
            raise
        tags.clear()
    if tags[:1] != [_SVG]:
        raise Refusal(
            tr("{name} is not an SVG that browsers can show. Open it, and save it again.", name=name)
        )
