"""Voilà's script and the widgets' own, from Jupyter's data folders. None of Voilà's Python is used."""

import json
import mimetypes
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path
from tornado.httputil import format_timestamp
from tornado.web import HTTPError, RequestHandler

from muppetnb.errors import Refusal

EXTENSIONS = {
    "@voila-dashboards/widgets-manager8": "voila/labextensions",
    "@jupyter-widgets/jupyterlab-manager": "labextensions",
    "anywidget": "labextensions",
    "ipycanvas": "labextensions",
}
SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60
_TYPES = mimetypes.MimeTypes()
"""Python's own table. The module's functions go by Windows's registry, where a script can be plain text."""


def media_type(name: str) -> str:
    return _TYPES.guess_type(name)[0] or "application/octet-stream"


class AssetHandler(RequestHandler):
    """From memory. A class that joins asks for thousands, and Tornado's handler goes to the disk for each."""

    def initialize(self, folder: Path) -> None:
        self._files = _files_in(folder)

    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def get(self, name: str) -> None:
        if name not in self._files:
            raise HTTPError(404)
        content, headers = _asset(self._files[name])
        for header, value in headers.items():
            self.set_header(header, value)
        if "v" in self.request.arguments:  # its address changes when it does
            self.set_header("Cache-Control", f"max-age={SECONDS_IN_A_YEAR}")
        if self.check_etag_header():
            self.set_status(304)
        else:
            self.write(content)


@cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}


@cache
def _asset(file: Path) -> tuple[bytes, dict[str, str]]:
    content, changed = file.read_bytes(), file.stat().st_mtime
    return content, {
        "Content-Type": media_type(file.name),
        "Last-Modified": format_timestamp(changed),
        "Etag": f'"{zlib.crc32(content):x}"',
    }


def asset_routes() -> list[tuple[Any, ...]]:
    folders = {
        "voila/static": _data("voila/templates/base/static"),
        "voila/api/themes": _data("voila/themes"),
        **{f"voila/labextensions/{name}": _data(f"{home}/{name}") for name, home in EXTENSIONS.items()},
    }
    return [(f"{route}/(.*)", AssetHandler, {"folder": folder}) for route, folder in folders.items()]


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
