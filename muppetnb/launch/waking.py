"""A Jupyter server extension, by which a course notebook wakes when it is opened. `config/` switches it on.

The browser's half is in `labextensions/`. This half serves it, and says which cells it may run unasked.
"""

import json
import pkgutil
from itertools import takewhile
from pathlib import Path

import msgspec
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import ApiPath, to_os_path, url_path_join
from jupyterlab_server import LabServerApp
from tornado import web

from muppetnb.language.cells import without_language
from muppetnb.launch.course import notebooks

LAB_EXTENSIONS = Path(__file__).with_name("labextensions")


def cells_to_wake(cells: list[str], folder: Path) -> list[int]:
    """Which of a notebook's code cells to run: a course notebook's own, up to the first that was changed.

    None if there is a module in the folder, since an `import` of ours might run it.
    """
    if any(pkgutil.iter_modules([str(folder)])):
        return []
    cells = list(map(without_language, cells))
    unchanged = (list(takewhile(cells.__contains__, _code_of(file))) for file in notebooks())
    return [cells.index(code) for code in max(unchanged, key=len)]


def _code_of(file: Path) -> list[str]:
    cells = json.loads(file.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code" and cell["source"]]


class _Opened(msgspec.Struct):
    path: str
    cells: list[str]


class _WakeHandler(APIHandler):
    @web.authenticated
    def post(self) -> None:
        try:
            opened = msgspec.json.decode(self.request.body, type=_Opened)
        except msgspec.DecodeError as error:
            raise web.HTTPError(400, "Send a notebook's path and its code cells.") from error
        file = Path(to_os_path(ApiPath(opened.path), self.contents_manager.root_dir))
        self.finish(json.dumps(cells_to_wake(opened.cells, file.parent)))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    """Every extension is linked before any is loaded, and it is on loading that the paths are read."""
    for point in server.extension_manager.extension_points.values():
        if isinstance(point.app, LabServerApp):
            point.app.labextensions_path = [*point.app.labextensions_path, str(LAB_EXTENSIONS)]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    routes = [(url_path_join(server.base_url, "muppetnb/wake"), _WakeHandler)]
    server.web_app.add_handlers(".*$", routes)  # type: ignore[no-untyped-call]
