"""Filling in a translation so that its words agree. docs/languages.md has the notation."""

import re
from collections.abc import Callable, Mapping
from numbers import Real
from string import Formatter
from typing import Any, Self

FORMATTER = Formatter()
_TAG = re.compile(r"(?:^| )\[([a-z]+)\] ")


class Inflected(str):
    """A translated word with its forms, by tags such as "f" or "mp". It is the first, and has that tag."""

    forms: Mapping[str, str]

    def __new__(cls, forms: Mapping[str, str]) -> Self:
        word = super().__new__(cls, next(iter(forms.values())))
        word.forms = forms
        return word

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return Inflected, (self.forms,)


def forms_in(translation: str) -> dict[str, str]:
    """
    >>> forms_in("[m] rojo [f] roja"), forms_in("rojo")
    ({'m': 'rojo', 'f': 'roja'}, {})
    """
    before, *parts = _TAG.split(translation) if translation.startswith("[") else [translation]
    return {} if before else dict(zip(parts[::2], parts[1::2], strict=True))


def form_of(word: str, tag: str) -> str:
    return _by_tag(word.forms, tag) if isinstance(word, Inflected) else word


def _by_tag(forms: Mapping[str, str], tag: str) -> str:
    """A plural category that is left out, such as Spanish's for millions, takes the form for "other"."""
    return forms.get(tag, forms.get("other", next(iter(forms.values()))))


def tag_of(name: str, values: Mapping[str, object], category: Callable[[Any], str]) -> str:
    """The gender of the value with this name, or a number's plural `category`. "" if it has neither."""
    value = FORMATTER.get_field(name, (), values)[0] if name.partition(".")[0] in values else None
    if isinstance(value, Real):
        return category(int(number) if (number := float(value)).is_integer() else number)
    return next(iter(value.forms)) if isinstance(value, Inflected) else ""


def is_choice(spec: str) -> bool:
    """As in {thing:m=un|f=una}, which shows a word of the translator's and not the value."""
    return "|" in spec


def chosen(spec: str, tag: str) -> str:
    return _by_tag({key: word for key, _, word in (each.partition("=") for each in spec.split("|"))}, tag)


def is_agreement(spec: str) -> bool:
    """As in {colour:f} or {colour:thing}, and unlike {n:,} or {mean:.2f}."""
    return spec[:1].isalpha()


def placeholders(text: str) -> set[str]:
    """The values that a message or a translation shows. ValueError if its braces don't pair."""
    fields = FORMATTER.parse(text)
    return {name for _, name, spec, _ in fields if name is not None and not is_choice(spec or "")}
