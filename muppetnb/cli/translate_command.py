"""`muppetnb translate`: bring catalogues up to date, and list what is still in English."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.errors import Refusal
from muppetnb.language.languages import find_language
from muppetnb.launch.course import notebooks
from muppetnb.storage.files import write_atomically

if TYPE_CHECKING:
    from muppetnb.language.catalogues import Fits, Original


class ToTranslate(NamedTuple):
    file: Path
    originals: list["Original"]
    fits: "Fits"


def catalogues_of(folder: Path) -> Iterator[ToTranslate]:
    """All that a language's folder has to hold."""
    from muppetnb.course import FILES
    from muppetnb.language.catalogues import Original, same_placeholders
    from muppetnb.language.extraction import originals
    from muppetnb.launch.notebook_words import CATALOGUE, notebook_originals
    from muppetnb.lessons.passages import has_its_code_and_links
    from muppetnb.pages.editor.words import CONTEXT, declared_words
    from muppetnb.reports.pack.documents import GUIDES, GUIDES_CATALOGUE, guide_passages

    declared = [Original(words, CONTEXT, "pages/editor/words.py") for words in declared_words()]
    yield ToTranslate(folder / "messages.po", originals("messages") + declared, same_placeholders)
    yield ToTranslate(folder / "glossary.po", originals("glossary"), same_placeholders)
    cells = [each for file in notebooks() for each in notebook_originals(file)]
    yield ToTranslate(folder / CATALOGUE, cells, has_its_code_and_links)
    passages = [Original(text, name, f"{name}.md") for name in GUIDES for text in guide_passages(name)]
    yield ToTranslate(folder / GUIDES_CATALOGUE, passages, has_its_code_and_links)
    for _, lesson in sorted(FILES.items()):
        yield _of_lesson(lesson, folder / f"{lesson.stem}.po", trust=True)


def _of_lesson(lesson: Path, catalogue: Path, trust: bool, into: str = "") -> ToTranslate:
    from muppetnb.language.catalogues import Original
    from muppetnb.lessons.file.reader import read_source, words_to_translate
    from muppetnb.lessons.file.translation import keeps_values

    found = words_to_translate(read_source(lesson, trust), into)
    return ToTranslate(catalogue, [Original(words, id, lesson.name) for id, words in found], keeps_values)


def _add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("code", metavar="LANGUAGE", help="such as es")
    command.add_argument("lesson", nargs="?", type=Path, metavar="FILE", help="a lesson of your own")
    command.add_argument("--trust", action="store_true", help="run the Python file beside it")


def _translate(options: argparse.Namespace) -> None:
    from muppetnb.language.catalogues import catalogue_bytes, faults_in, read_catalogue, updated
    from muppetnb.lessons.file.folder import is_zipped
    from muppetnb.lessons.file.translation import catalogue_file

    language, lesson = find_language(options.code), options.lesson
    if lesson and is_zipped(lesson):
        raise Refusal(f"Extract {lesson.name} first, and name its .md file.")
    if lesson:
        wanted = [_of_lesson(lesson, catalogue_file(lesson, language.code), options.trust, language.code)]
    elif language.folder:
        wanted = list(catalogues_of(language.folder))
    else:
        raise Refusal("English is the original. Name another language, or a lesson that is written in one.")
    for file, originals, fits in wanted:
        catalogue = updated(read_catalogue(file, language.code), originals)
        write_atomically(file, catalogue_bytes(catalogue))
        faults = faults_in(catalogue, fits)
        print(
            f"{file}: {len(catalogue) - len(faults):,} of {len(catalogue):,} translated", *faults, sep="\n  "
        )


COMMAND = (_add_options, _translate, "update a language's catalogues, and list what they lack")
