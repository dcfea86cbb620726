"""English, and the languages that have a folder. Babel and the catalogues load only for those."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache, partial
from numbers import Number
from pathlib import Path
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.language import grammar

LOCALES = Path(__file__).parent.parent / "locales"
SETTINGS = "language.toml"
CATALOGUES = ("messages", "glossary")
CONTEXT_ENDS = "\x04"  # gettext's own mark

_WRITTEN_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+)(?!\.?\d)")
_SEAM = "\0"


class Language:
    """English, in which the messages are written."""

    tag = "en"
    """For a page's `lang`, such as "es-MX"."""
    direction = "ltr"
    decimal, thousands = ".", ","
    folder: Path | None = None
    settings: Mapping[str, Any] = {}

    @property
    def code(self) -> str:
        """Without the country."""
        return self.tag.partition("-")[0]

    def translated(self, message: str, values: Mapping[str, object]) -> str:
        if CONTEXT_ENDS in message:
            message = message.partition(CONTEXT_ENDS)[2]
        return message.format_map(values) if values else message

    def counted(self, one: str, many: str, n: Any, values: Mapping[str, object]) -> str:
        return (one if n == 1 else many).format_map(values)

    def numbers_in(self, text: str) -> str:
        return text

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return find_language, (self.tag,)


ENGLISH = Language()


class TranslatedLanguage(Language):
    """A folder's words, with one country's numbers. What it lacks is shown in English."""

    folder: Path

    def __init__(self, folder: Path, tag: str) -> None:
        from babel import Locale, numbers

        locale = Locale.parse(tag, "-")
        self.folder, self.tag, self.direction = folder, tag, locale.text_direction
        self.decimal, self.thousands = numbers.get_decimal_symbol(locale), numbers.get_group_symbol(locale)
        self.settings, self._category = settings_in(folder), locale.plural_form
        self._marks = str.maketrans({".": self.decimal, ",": self.thousands})
        self._joins = [(re.compile(f"{a}{_SEAM}{b}"), c) for a, b, c in self.settings.get("joins", ())]
        regions = [each for each in self.settings.get("regions", ()) if locale.territory in each["countries"]]
        self._rewording = tuple(pair for each in regions for pair in each["words"].items())
        plurals = frozenset(locale.plural_form.rules.items())
        self._manner = folder, self.decimal, self.thousands, plurals, self._rewording
        self._hash = hash(self._manner)

    def __eq__(self, other: object) -> bool:
        """Countries that write every message alike share their plans, and all else that is cached."""
        return isinstance(other, TranslatedLanguage) and self._manner == other._manner

    def __hash__(self) -> int:
        return self._hash

    def translated(self, message: str, values: Mapping[str, object]) -> str:
        english = message.rpartition(CONTEXT_ENDS)[2]
        return self._inflected(self._table.get(message, [english])[0], english, values)

    def counted(self, one: str, many: str, n: Any, values: Mapping[str, object]) -> str:
        if forms := self._table.get(f"{one}{_SEAM}"):
            return self._inflected(forms[self._plural(abs(int(n))) if n == int(n) else -1], one, values)
        return self._inflected(one if n == 1 else many, one, values)

    def numbers_in(self, text: str) -> str:
        return _WRITTEN_NUMBER.sub(lambda number: number[0].translate(self._marks), text)

    @cached_property
    def _table(self) -> Mapping[str, tuple[str, ...]]:
        return _reworded(self.folder, self._rewording)

    @cached_property
    def _plural(self) -> Callable[[int], int]:
        return _catalogues_in(self.folder)[1]

    def _inflected(self, text: str, english: str, values: Mapping[str, object]) -> str:
        capital = english[:1].isupper()
        if forms := grammar.forms_in(text):
            return grammar.Inflected(
                {tag: self._filled(form, values, capital) for tag, form in forms.items()}
            )
        return self._filled(text, values, capital)

    def _filled(self, text: str, values: Mapping[str, object], capital: bool) -> str:
        if not values:
            return self.numbers_in(text)
        filled = ""
        for literal, name, spec, conversion in grammar.FORMATTER.parse(text):
            literal = self.numbers_in(literal)
            shown = "" if name is None else self._shown(name, spec or "", conversion, values)
            if capital and name and not filled + literal and grammar.tag_of(name, values, lambda _: ""):
                shown = shown[:1].upper() + shown[1:]
            joined = f"{literal}{_SEAM}{shown}"
            for seam, merged in self._joins:
                joined = seam.sub(merged, joined)
            filled += joined.replace(_SEAM, "")
        return filled

    def _shown(self, name: str, spec: str, conversion: str | None, values: Mapping[str, object]) -> str:
        if grammar.is_choice(spec):
            return grammar.chosen(spec, grammar.tag_of(name, values, self._category))
        value = grammar.FORMATTER.get_field(name, (), values)[0]
        if isinstance(value, str) and grammar.is_agreement(spec):
            return grammar.form_of(value, grammar.tag_of(spec, values, self._category) or spec)
        shown = format(grammar.FORMATTER.convert_field(value, conversion), spec)
        return self.numbers_in(shown) if isinstance(value, Number) else shown


@cache
def _catalogues_in(folder: Path) -> tuple[dict[str, tuple[str, ...]], Callable[[int], int]]:
    """The usable translations, and which plural form a number takes."""
    from gettext import c2py

    from muppetnb.language.catalogues import read_catalogue, usable

    read = [read_catalogue(folder / f"{name}.po", folder.name) for name in CATALOGUES]
    table = {}
    for message, forms in (each for catalogue in read for each in usable(catalogue)):
        key = f"{message.id[0]}{_SEAM}" if message.pluralizable else str(message.id)
        table[f"{message.context}{CONTEXT_ENDS}{key}" if message.context else key] = forms
    return table, c2py(read[0].plural_expr)


@cache
def _reworded(folder: Path, rewording: tuple[tuple[str, str], ...]) -> Mapping[str, tuple[str, ...]]:
    """With what a region says otherwise, such as its money."""
    table = _catalogues_in(folder)[0]
    for pattern, words in rewording:
        change = partial(re.compile(pattern).sub, words)
        table = {key: tuple(map(change, forms)) for key, forms in table.items()}
    return table


@cache
def settings_in(folder: Path) -> Mapping[str, Any]:
    return tomllib.loads((folder / SETTINGS).read_text(encoding="utf-8"))


def language_folders() -> dict[str, Path]:
    """By their codes. A translator keeps her own in the folder that MUPPETNB_LOCALES names."""
    return _folders_in(LOCALES, Path(os.environ.get("MUPPETNB_LOCALES") or LOCALES))


@cache
def _folders_in(*homes: Path) -> dict[str, Path]:
    return {file.parent.name: file.parent for home in homes for file in sorted(home.glob(f"*/{SETTINGS}"))}


def languages_offered() -> dict[str, str]:
    """For a menu: each one's name for itself, by its tag."""
    names = [settings_in(folder)["names"] for folder in language_folders().values()]
    return {ENGLISH.tag: "English"} | {tag: name for each in names for tag, name in each.items()}


@lru_cache(maxsize=100)
def find_language(tag: str) -> Language:
    """From a tag as browsers and people write it: es, es-MX or es_mx. An unknown country is left off."""
    code, _, country = str(tag).strip().lower().replace("_", "-").partition("-")
    if code == ENGLISH.tag:
        return ENGLISH
    if code not in (folders := language_folders()):
        known = ", ".join([ENGLISH.tag, *folders])
        raise Refusal(f"muppetnb has no language {str(tag)[:40]!r}. It has {known}.")
    from babel.localedata import exists

    is_known = country.isalnum() and exists(f"{code}_{country.upper()}")
    return _translated(folders[code], f"{code}-{country.upper()}" if is_known else code)


_translated = cache(TranslatedLanguage)
