"""Voilà, serving the app's one page."""

import html
import os
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import voila.app
from traitlets.config import Config

CODE = """\
import os
from muppetnb.widgets.app import App
os.chdir({folder!r})
App()"""
METADATA = {
    "title": "Games of chance",
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
}
# Voilà's page asks other sites for icons and scripts. We use none, and a school's filter may stall on them.
NO_OTHER_SITES = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:; frame-ancestors 'self'"
)
ABANDONED_SECONDS = 30 * 60  # a tablet doesn't say when it closes a page


class Voila(voila.app.Voila):
    def launch_browser(self) -> None:
        """Voilà's own leaves out the token. By way of a private file, it stays out of the process list."""
        address = self.connection_url.replace("//0.0.0.0:", "//127.0.0.1:")
        link = html.escape(f"{address}?token={self.identity_provider.token}")
        file = Path(self.connection_dir, "open.html")
        file.write_text(f'<meta http-equiv="refresh" content="0;url={link}">', encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()


def serve(folder: Path, options: list[str]) -> None:
    """Voilà hands out the files beside its notebook to anybody, so that gets a folder of its own."""
    os.environ["JPY_SESSION_NAME"] = str(folder / "app.ipynb")  # so that games are kept as a notebook's are
    config = Config(
        Voila=Config(
            auto_token=True, tornado_settings={"headers": {"Content-Security-Policy": NO_OTHER_SITES}}
        ),
        MappingKernelManager=Config(cull_idle_timeout=ABANDONED_SECONDS),
    )
    with TemporaryDirectory() as scratch:
        page = Path(scratch, "app.ipynb")
        cell = nbformat.v4.new_code_cell(CODE.format(folder=str(folder)))
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=METADATA), page)
        Voila.launch_instance([str(page), *options], config=config)
