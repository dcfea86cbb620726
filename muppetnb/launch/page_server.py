"""Voilà, serving one page of widgets, with each visitor's own store behind it."""

import html
import os
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import voila.app
from traitlets.config import Config
from voila.tornado.handler import TornadoVoilaHandler

from muppetnb.launch.page_kernels import PageKernels
from muppetnb.launch.visitors import PERSON_HEADER, recognise

FIRST_LINES = "from muppetnb.launch.visitors import use_visitors_store\nuse_visitors_store()\n"
METADATA = {
    "title": "Games of chance",
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
}
# Voilà's page asks other sites for icons and scripts. We use none, and a school's filter may stall on them.
NO_OTHER_SITES = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:; frame-ancestors 'self'"
)


class PageHandler(TornadoVoilaHandler):
    async def get(self, path: str | None = None) -> None:
        if self.current_user and not path:
            self.request.headers[PERSON_HEADER] = recognise(self)
            _ = self.xsrf_token  # reading it sets the cookie that the page needs to stop its kernel
        await super().get(path)


class Voila(voila.app.Voila):
    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, PageHandler if handler is TornadoVoilaHandler else handler, *settings)
            for route, handler, *settings in super().init_handlers()
        ]

    def launch_browser(self) -> None:
        """Voilà's own leaves out the token. By way of a private file, it stays out of the process list."""
        address = self.connection_url.replace("//0.0.0.0:", "//127.0.0.1:")
        link = html.escape(f"{address}?token={self.identity_provider.token}")
        file = Path(self.connection_dir, "open.html")
        file.write_text(f'<meta http-equiv="refresh" content="0;url={link}">', encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()


def serve(folder: Path, code: str, options: list[str]) -> None:
    """Show each visitor the value of `code`, and keep their work in `folder`."""
    os.chdir(folder)
    config = Config(
        Voila=Config(
            auto_token=True, tornado_settings={"headers": {"Content-Security-Policy": NO_OTHER_SITES}}
        ),
        VoilaConfiguration=Config(http_header_envs=[PERSON_HEADER], multi_kernel_manager_class=PageKernels),
    )
    with TemporaryDirectory() as scratch:  # Voilà hands out the files beside its notebook to anybody
        page = Path(scratch, "app.ipynb")
        cell = nbformat.v4.new_code_cell(FIRST_LINES + code)
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=METADATA), page)
        Voila.launch_instance([str(page), *options], config=config)
