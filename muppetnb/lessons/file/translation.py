"""A lesson's words in another language: a gettext catalogue, with the id of each step as the context."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, current_language, local_numbers, tr
from muppetnb.language.grammar import Inflected, forms_in
from muppetnb.lessons.maths import MATHS

HEAD_WORDS, PAGE_WORDS, NAMES = "(head)", "(text)", "(name)"
"""The contexts of what has no id."""

Wording = tuple[str, str]
"""A context, and some words as the file has them."""
LanguageCode = Annotated[str, msgspec.Meta(pattern=r"^[a-z]{2,3}\Z")]
"""From outside, where it is to be part of a file's name."""
Catalogues = tuple[tuple[str, bytes], ...]
"""A lesson's own, each with its language's code."""

_KEPT = re.compile(r"(\]\([^)]*\)|`[^`]*`|<?https?://\S+)")
_WORD = re.compile(r"(?<![\w@\\])[^\W\d_]{2,}")
_MARKED = re.compile(r"\d(?:[.,]|\{,\})\d")
_MUST_STAY = re.compile(r"@\{?(\w+)|!\[[^\]]*\](\([^)]*\))")


class Translation:
    """With no `table`, the lesson's words are as they were written."""

    def __init__(
        self,
        table: Mapping[Wording, str] | None = None,
        is_listing: bool = False,
        lists_numbers: bool = False,
    ) -> None:
        """It `lists_numbers` for a lesson that is not in English, whose 0,5 has to be translated too."""
        self._table, self.is_listing, self._lists_numbers = table, is_listing, lists_numbers
        self.asked: dict[Wording, None] = {}
        """If it `is_listing`, all the words that were looked up, which are what there is to translate."""
        named = {name: words for (context, name), words in (table or {}).items() if context == NAMES}
        self.names = {name: inflected(local_numbers(words)) for name, words in named.items()}

    @property
    def changes_nothing(self) -> bool:
        """Nor do numbers take other marks."""
        return self._table is None and current_language() is ENGLISH

    def words(self, context: str, written: str) -> str:
        if self.is_listing and (_WORD.search(written) or (self._lists_numbers and _MARKED.search(written))):
            self.asked[context, written] = None
        return self._table.get((context, written), written) if self._table else written

    def covers(self, context: str, written: str) -> bool:
        """Other text keeps its own numbers: it may be in any language, so 1.000 may be a thousand."""
        return self._table is not None and ((context, written) in self._table or not _WORD.search(written))


def with_local_numbers(markdown: str) -> str:
    """Links and code stay as they are."""
    parts = _KEPT.split(re.sub(r"(?<=\d)\{,\}(?=\d)", ",", markdown))
    parts[::2] = map(local_numbers, parts[::2])
    return MATHS.sub(lambda maths: _tight(maths[0]), "".join(parts))


def local_value(number: str, mention: re.Match[str], in_maths: bool) -> str:
    """The same for one number, which takes the place of its @name."""
    if any(kept.start() <= mention.start() < kept.end() for kept in _KEPT.finditer(mention.string)):
        return number
    local = local_numbers(number.replace("{,}", ","))
    return _tight(local) if in_maths else local


def _tight(tex: str) -> str:
    """TeX leaves a gap after a comma, unless that is in braces."""
    return re.sub(r"(?<=\d),(?=\d)", "{,}", tex)


def inflected(words: str) -> str:
    return Inflected(forms) if (forms := forms_in(words)) else words


def keeps_values(message: Any, translation: str) -> bool:
    """It has the @names and the pictures of its original, and no others."""
    return set(_MUST_STAY.findall(message.id)) == set(_MUST_STAY.findall(translation))


def catalogue_file(lesson: Path, code: str) -> Path:
    return lesson.with_suffix(f".{code}.po")


def reworded(catalogues: Catalogues, change: Callable[[str], str]) -> Catalogues:
    """With a change that was made to the lesson's text, so that its words still find their translations."""
    from muppetnb.language.catalogues import UnreadableCatalogue, catalogue_bytes, catalogue_from

    found = dict(catalogues)
    for code, content in catalogues:
        with suppress(UnreadableCatalogue):  # it is refused when that language is asked for
            catalogue = catalogue_from(content, "", code)
            changed = [each for each in catalogue if isinstance(each.id, str) and change(each.id) != each.id]
            for each in changed:
                each.id, each.string = change(str(each.id)), change(str(each.string))
            found[code] = catalogue_bytes(catalogue) if changed else content
    return tuple(found.items())


@lru_cache(maxsize=32)
def table_in(content: bytes, name: str) -> dict[Wording, str]:
    from muppetnb.language.catalogues import UnreadableCatalogue, catalogue_from, usable

    try:
        found = usable(catalogue_from(content, name, current_language().code), keeps_values)
    except UnreadableCatalogue as fault:
        message = N_(
            "{name} can't be read at line {line}. It has to be saved as UTF-8, with each text between "
            "straight double quotes."
        )
        raise Refusal(tr(message, name=name, line=fault.line)) from None
    return {(each.context or "", str(each.id).strip()): forms[0].strip() for each, forms in found}
