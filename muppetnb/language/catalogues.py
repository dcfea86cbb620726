"""Reading gettext catalogues, bringing them up to date, and saying what they lack."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from muppetnb.errors import Refusal
from muppetnb.language.grammar import forms_in, placeholders

_UNFILLED_HEADER = re.compile(rb'(?m)^"[\w-]+: .*(EMAIL@ADDRESS|LL@li\.org).*\n| VERSION(?=\\n")')
_LINE = re.compile(rb'|#.*|(msg\w+(\[\d+\])? +)?".*"')

Fits = Callable[[Message, str], bool]
"""Whether a translation has the values that its message has."""


class UnreadableCatalogue(Refusal):
    """It is in English, since the catalogue may be the one that would word it."""

    def __init__(self, name: str, line: int, cause: Exception) -> None:
        super().__init__(f"{name} can't be read as a gettext catalogue, at line {line}: {cause}")
        self.line = line


class Original(NamedTuple):
    """Some English to translate."""

    text: str | tuple[str, str]
    """A plural has two forms."""
    context: str | None
    file: str


def read_catalogue(path: Path, code: str) -> Catalog:
    """An empty one if there is no such file."""
    if not path.exists():
        return Catalog(locale=code, project="muppetnb", fuzzy=False, header_comment="")
    return catalogue_from(path.read_bytes(), path.name, code)


def catalogue_from(content: bytes, name: str, code: str) -> Catalog:
    number = 0

    def lines() -> Iterator[bytes]:
        nonlocal number
        for line in content.removeprefix(BOM_UTF8).splitlines():
            number += 1
            if not _LINE.fullmatch(line.strip()):  # Babel would cut off a letter in place of a missing quote
                raise ValueError("a text has to be between straight double quotes")
            yield line

    try:
        return read_po(lines(), locale=code, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise UnreadableCatalogue(name, number, error) from None


def same_placeholders(message: Message, translation: str) -> bool:
    """One form of a plural may leave its number out, as in "once"."""
    wanted = {name for each in _each(message.id) for name in placeholders(each)}
    spare = {"n"} if message.pluralizable else set()
    forms = forms_in(translation).values() or [translation]
    return all(placeholders(form) - spare == wanted - spare for form in forms)


def fault_in(message: Message, fits: Fits = same_placeholders) -> str:
    """Why its translation is not shown, or "" if it is."""
    if not all(forms := _each(message.string)):
        return "missing"
    if message.fuzzy:
        return "out of date"
    try:
        return "" if all(fits(message, form) for form in forms) else "other placeholders"
    except ValueError:
        return "unpaired braces"


def usable(catalogue: Catalog, fits: Fits = same_placeholders) -> Iterator[tuple[Message, tuple[str, ...]]]:
    return ((each, _each(each.string)) for each in catalogue if each.id and not fault_in(each, fits))


def updated(catalogue: Catalog, originals: Iterable[Original], guesses: bool = True) -> Catalog:
    """With these messages. If it `guesses`, a reworded one keeps its old translation, marked out of date."""
    template = Catalog(creation_date=catalogue.creation_date)
    for text, context, file in originals:
        template.add(text, context=context, locations=[(file, 0)])
    catalogue.update(template, no_fuzzy_matching=not guesses)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "40% of" for a placeholder
    return catalogue


def catalogue_bytes(catalogue: Catalog) -> bytes:
    write_po(file := BytesIO(), catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return _UNFILLED_HEADER.sub(b"", file.getvalue()).strip() + b"\n"


def faults_in(catalogue: Catalog, fits: Fits = same_placeholders) -> list[str]:
    """A line for each message that is shown in English."""
    faults = ((fault_in(each, fits), each) for each in catalogue if each.id)
    return [f"{fault}: {_each(each.id)[0]!r}" for fault, each in faults if fault]


def _each(forms: str | Iterable[str] | None) -> tuple[str, ...]:
    return (forms or "",) if forms is None or isinstance(forms, str) else tuple(forms)
