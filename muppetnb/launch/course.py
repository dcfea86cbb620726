"""The course's notebooks, and a pupil's own copy of them."""

from dataclasses import dataclass, field
from pathlib import Path

from muppetnb.storage.files import create_if_missing
from muppetnb.storage.shipped import shipped

FIRST_NOTEBOOK = "00-start-here.ipynb"


def notebooks() -> list[Path]:
    return sorted(shipped("notebooks").glob("[!.]*.ipynb"))


@dataclass
class Copied:
    """What became of each notebook. Printed, it says so."""

    folder: Path
    new: list[str] = field(default_factory=list)
    same: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        kept = len(self.same) + len(self.changed)
        lines = [f"Your notebooks are in {self.folder}", f"Copied: {len(self.new)}. Already there: {kept}."]
        if self.changed:
            lines += ["Kept your own version of:", *(f"  {name}" for name in self.changed)]
            lines += ["For a fresh copy of one, rename yours and run this again."]
        return "\n".join(lines)


def copy_course(folder: Path) -> Copied:
    """Add the notebooks that the folder lacks. Whatever is there already stays as it is."""
    copied = Copied(folder)
    for notebook in notebooks():
        target, content = folder / notebook.name, notebook.read_bytes()
        if create_if_missing(target, content):
            copied.new.append(notebook.name)
        else:
            is_same = target.is_file() and target.read_bytes() == content
            (copied.same if is_same else copied.changed).append(notebook.name)
    return copied
