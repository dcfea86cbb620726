"""Markdown that is translated a passage at a time: the notebooks' text, and the teacher's guides."""

import re
from typing import Any

from muppetnb.language import current_language
from muppetnb.lessons.file.translation import with_local_numbers

_CODE_OR_LINK = re.compile(r"`[^`]*`|\]\([^)#]*")


def has_its_code_and_links(message: Any, translation: str) -> bool:
    return set(_CODE_OR_LINK.findall(message.id)) == set(_CODE_OR_LINK.findall(translation))


def translated_passages(catalogue: str, document: str) -> dict[str, str]:
    """In the current language, by their English. One that has changed since it was translated is left out."""
    if not (folder := current_language().folder):
        return {}
    from muppetnb.language.catalogues import read_catalogue, usable

    found = usable(read_catalogue(folder / catalogue, folder.name), has_its_code_and_links)
    return {str(each.id): with_local_numbers(forms[0]) for each, forms in found if each.context == document}
