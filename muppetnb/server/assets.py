"""Voilà's script and the widgets' own, from Jupyter's data folders. None of Voilà's Python is used."""

import json
import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path
from tornado.web import StaticFileHandler

from muppetnb.errors import Refusal

EXTENSIONS = {
    "@voila-dashboards/widgets-manager8": "voila/labextensions",
    "@jupyter-widgets/jupyterlab-manager": "labextensions",
    "anywidget": "labextensions",
    "ipycanvas": "labextensions",
}
_TYPES = mimetypes.MimeTypes()
"""Python's own table. The module's functions go by Windows's registry, where a script can be plain text."""


def media_type(name: str) -> str:
    return _TYPES.guess_type(name)[0] or "application/octet-stream"


class AssetHandler(StaticFileHandler):
    def get_content_type(self) -> str:
        return media_type(self.path)

    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def compute_etag(self) -> str | None:
        """The file's date serves, and hashing megabytes would keep pages waiting."""
        return None


def asset_routes() -> list[tuple[Any, ...]]:
    folders = {
        "voila/static": _data("voila/templates/base/static"),
        "voila/api/themes": _data("voila/themes"),
        **{f"voila/labextensions/{name}": _data(f"{home}/{name}") for name, home in EXTENSIONS.items()},
    }
    return [(f"{route}/(.*)", AssetHandler, {"path": str(folder)}) for route, folder in folders.items()]


@cache
def page_config(base: str) -> dict[str, object]:
    """What Voilà's script wants to be told."""
    return {
        "appUrl": "voila/",
        "baseUrl": base,
        "themesUrl": "/voila/api/themes",
        "fullStaticUrl": f"{base}voila/static",
        "fullLabextensionsUrl": f"{base}voila/labextensions",
        "jupyterLabTheme": "light",
        "extensionConfig": {},
        "disabledExtensions": [],
        "federated_extensions": [_extension(name, home) for name, home in EXTENSIONS.items()],
    }


def _extension(name: str, home: str) -> dict[str, str]:
    package = json.loads(_data(f"{home}/{name}").joinpath("package.json").read_bytes())
    return {"name": name, **package["jupyterlab"]["_build"]}


def _data(name: str) -> Path:
    """This environment's comes first, as it matches the Python packages."""
    for folder in (*ENV_JUPYTER_PATH, *jupyter_path()):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise Refusal(f"Jupyter's data folders have no {name}. Install muppetnb[app] again.")
