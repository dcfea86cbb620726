"""What a notebook on the JupyterLite site needs to be told."""

import os
from pathlib import Path

BROWSER_STORAGE = "/drive"


def keep_work_for(notebook: str) -> None:
    """JupyterLite doesn't tell a kernel which notebook it runs, and games and answers are kept by notebook.

    Where the browser offers no storage this does nothing, and so the widgets say that nothing is kept.
    """
    if Path.cwd().is_relative_to(BROWSER_STORAGE):
        os.environ["JPY_SESSION_NAME"] = str(Path.cwd() / notebook)
