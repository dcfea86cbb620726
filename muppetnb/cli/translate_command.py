"""`muppetnb translate`: bring a language's catalogues up to date, and list what is still in English."""

import argparse

from muppetnb.errors import Refusal
from muppetnb.language.languages import CATALOGUES, find_language
from muppetnb.storage.files import write_atomically


def _add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("code", metavar="LANGUAGE", help="such as es")


def _translate(options: argparse.Namespace) -> None:
    from muppetnb.language.catalogues import catalogue_bytes, faults_in, read_catalogue, updated
    from muppetnb.language.extraction import originals

    if not (folder := find_language(options.code).folder):
        raise Refusal("English is the original. Name the language to translate into.")
    for name in CATALOGUES:
        catalogue = updated(read_catalogue(path := folder / f"{name}.po", folder.name), originals(name))
        write_atomically(path, catalogue_bytes(catalogue))
        faults = faults_in(catalogue)
        print(
            f"{path}: {len(catalogue) - len(faults):,} of {len(catalogue):,} translated", *faults, sep="\n  "
        )


COMMAND = (_add_options, _translate, "update a language's catalogues, and list what they lack")
