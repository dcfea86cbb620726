"""A made-up language, a third longer than English and written right to left, in Hebrew letters."""

import base64
import re
import string
from html import unescape
from urllib.parse import unquote

from babel.messages import Catalog

from muppetnb.language.catalogues import catalogue_bytes, read_catalogue
from muppetnb.language.languages import LOCALES, SETTINGS

CODE = "yi"
_LETTERS = str.maketrans(string.ascii_letters, "אבגדהוזחטיכלמנסעפצקרשתךםןף" * 2)
_KEPT_OR_WORD = re.compile(
    r"(\{[^{}]*\}|</?[a-z][^<>]*>|&\w+;|@\w+|\$[^$]+\$|\]\([^)]*\)|`[^`]*`)|[A-Za-z]{2,}|\b[aI]\b"
)
_NAMES = (
    "muppetnb|The Muppet Show|Fraggle Rock|Gobo|Mokey|Wembley|Boober|Red|Miss Piggy|Rowlf|Fozzie Bear|Scooter"
    "|Dr. Teeth|Animal|Statler|Waldorf|Kermit|Gonzo|Canvas|Moodle|Google Classroom|Common Core|US Letter"
)
_NOT_WORDS = re.compile(rf"https?://\S*|\S*\.[a-z]{{2,5}}\b|@\w+|\b(?:{_NAMES}|[A-Z]{{2,4}})\b")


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


def english_in(*texts):
    """Words of two Latin letters or more, apart from proper names, addresses, files, @names and codes."""
    return set(re.findall("[A-Za-z]{2,}", _NOT_WORDS.sub(" ", " ".join(texts).replace("\xa0", " "))))


def words_of_picture(address):
    """Those of an SVG in a data: address."""
    head, _, data = address.partition(",")
    svg = base64.b64decode(data).decode() if head.endswith("base64") else unquote(data)
    return unescape(" ".join(re.findall("([^<>]*)</text>", svg)))


def words_of(page):
    """What HTML shows or reads out, with the text of its pictures."""
    page = re.sub(r"(?s)<(style|script|math|code|pre|textarea)\b.*?</\1>", " ", page)
    told = re.findall(r"""\b(?:aria-label|title|alt|placeholder)=(["'])(.*?)\1""", page, re.DOTALL)
    pictures = map(words_of_picture, re.findall('src="(data:image/svg[^"]*)"', page))
    return unescape(" ".join([re.sub("<[^>]*>", " ", page), *(text for _, text in told), *pictures]))
