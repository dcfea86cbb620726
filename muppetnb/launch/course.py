"""The course's notebooks, and a pupil's own copy of them."""

from collections.abc import Sequence
from pathlib import Path

from muppetnb.language import ENGLISH, current_language
from muppetnb.storage.files import create_if_missing, delete
from muppetnb.storage.shipped import shipped

FIRST_NOTEBOOK = "00-start-here.ipynb"


def notebooks() -> list[Path]:
    return sorted(shipped("notebooks").glob("[!.]*.ipynb"))


def course_files() -> dict[str, bytes]:
    """The notebooks in the current language, by their names."""
    if current_language() is ENGLISH:
        return {file.name: file.read_bytes() for file in notebooks()}
    from muppetnb.launch.notebook_words import translated_notebook

    return {file.name: translated_notebook(file) for file in notebooks()}


def copy_course(folder: Path) -> str:
    """Add the notebooks that the folder lacks, and say what was done.

    Nothing is replaced, but for an English one that was never changed, when another language is asked for.
    """
    course = {folder / name: content for name, content in course_files().items()}
    for english in notebooks() if current_language() is not ENGLISH else ():
        if (file := folder / english.name).is_file() and file.read_bytes() == english.read_bytes():
            delete(file)
    there = [file for file, content in course.items() if not create_if_missing(file, content)]
    changed = [file.name for file in there if not file.is_file() or file.read_bytes() != course[file]]
    counts = f"Copied: {len(course) - len(there)}. Already there: {len(there)}."
    return f"Your notebooks are in {folder}\n{counts}\n{kept_versions(changed)}".rstrip()


def kept_versions(names: Sequence[str]) -> str:
    """Lines that list the files that were left as the user changed them. Empty if there are none."""
    lines = "".join(f"  {name}\n" for name in names)
    advice = "For a fresh copy of one, rename yours and run this again."
    return f"Kept your own version of:\n{lines}{advice}\n" if names else ""
