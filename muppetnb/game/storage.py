"""Where a pupil's work is kept, and how it is written."""

import os
from pathlib import Path

from muppetnb.errors import SaveError
from muppetnb.storage.files import write_atomically


def notebook_folder() -> Path | None:
    """The hidden folder for this notebook's games and answers. None where no notebook is known."""
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return notebook.parent / ".muppetnb" / notebook.name if notebook.suffix == ".ipynb" else None


def keep(path: Path, text: str) -> None:
    """Write a file in the notebook's hidden folder, which may not exist yet."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"Nothing can be saved beside this notebook: {error.strerror}.") from None
    write_atomically(path, text)
