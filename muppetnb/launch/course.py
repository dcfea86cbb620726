"""The course's notebooks, and a pupil's own copy of them."""

from collections.abc import Sequence
from pathlib import Path

from muppetnb.storage.files import create_if_missing
from muppetnb.storage.shipped import shipped

FIRST_NOTEBOOK = "00-start-here.ipynb"


def notebooks() -> list[Path]:
    return sorted(shipped("notebooks").glob("[!.]*.ipynb"))


def copy_course(folder: Path) -> str:
    """Add the notebooks that the folder lacks, and say what was done. Nothing is replaced."""
    course = {folder / notebook.name: notebook.read_bytes() for notebook in notebooks()}
    there = [file for file, content in course.items() if not create_if_missing(file, content)]
    changed = [file.name for file in there if not file.is_file() or file.read_bytes() != course[file]]
    counts = f"Copied: {len(course) - len(there)}. Already there: {len(there)}."
    return f"Your notebooks are in {folder}\n{counts}\n{kept_versions(changed)}".rstrip()


def kept_versions(names: Sequence[str]) -> str:
    """Lines that list the files that were left as the user changed them. Empty if there are none."""
    lines = "".join(f"  {name}\n" for name in names)
    advice = "For a fresh copy of one, rename yours and run this again."
    return f"Kept your own version of:\n{lines}{advice}\n" if names else ""
