"""A made-up language, a third longer than English and written right to left, in Hebrew letters."""

import re
import string

from babel.messages import Catalog

from muppetnb.language.catalogues import catalogue_bytes, read_catalogue
from muppetnb.language.languages import LOCALES, SETTINGS

CODE = "yi"
_LETTERS = str.maketrans(string.ascii_letters, "אבגדהוזחטיכלמנסעפצקרשתךםןף" * 2)
_KEPT_OR_WORD = re.compile(
    r"(\{[^{}]*\}|</?[a-z][^<>]*>|&\w+;|@\w+|\$[^$]+\$|\]\([^)]*\)|`[^`]*`)|[A-Za-z]{2,}|\b[aI]\b"
)


def made_up(english):
    """Placeholders, tags, @names, maths and lone letters stay."""
    return _KEPT_OR_WORD.sub(lambda m: m[1] or (m[0] + m[0][: len(m[0]) // 2]).translate(_LETTERS), english)


def write_made_up_language(home):
    """Into a folder for MUPPETNB_LOCALES. It has each catalogue and message that Spanish has."""
    (folder := home / CODE).mkdir(parents=True)
    (folder / SETTINGS).write_text(f'[names]\n{CODE} = "{made_up("Made up")}"\n', encoding="utf-8")
    for file in (LOCALES / "es").glob("*.po"):
        catalogue = Catalog(locale=CODE, fuzzy=False)
        for each in filter(lambda each: each.id, read_catalogue(file, "es")):
            words = tuple(map(made_up, each.id)) if each.pluralizable else made_up(each.id)
            catalogue.add(each.id, words, context=each.context)
        (folder / file.name).write_bytes(catalogue_bytes(catalogue))
    return home
