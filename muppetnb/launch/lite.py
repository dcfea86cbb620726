"""What a notebook on the JupyterLite site needs to be told."""

import os


def keep_work_for(notebook: str) -> None:
    """JupyterLite doesn't tell a kernel its notebook's name, which is the hint of whose work to open."""
    os.environ["JPY_SESSION_NAME"] = notebook
