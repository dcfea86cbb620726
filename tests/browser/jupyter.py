"""Starting Jupyter and Chromium, and driving a notebook. The benchmarks and screenshots use this too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat
from playwright.sync_api import expect, sync_playwright

NO_CHROMIUM = (
    "Chromium was not found. Install it (apt install chromium, or python -m playwright install chromium), "
    "or set CHROMIUM to its path."
)
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first builds no windows
QUIET_CHROMIUM = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # or it imitates one
]
LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 90  # seconds: a busy two-core machine is slow to start a kernel
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

expect.set_options(timeout=30_000)


def find_chromium(playwright):
    return first_program(os.environ.get("CHROMIUM"), *CHROMIUMS, playwright.chromium.executable_path)


def start_chromium(playwright):
    """The browser, or None if there is none."""
    path = find_chromium(playwright)
    return path and playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        browser = start_chromium(playwright)
        yield browser
        if browser:
            browser.close()


def first_program(*names):
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def answers(url):
    try:
        return urllib.request.urlopen(url, timeout=5).status == 200
    except OSError:
        return False


def private_jupyter(home):
    """An environment in which Jupyter neither reads nor changes the user's own settings."""
    folders = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    news = home / "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    news.parent.mkdir(parents=True, exist_ok=True)
    news.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    return os.environ | folders | {"IPYTHONDIR": str(home / "ipython")}


class Server(NamedTuple):
    root: Path
    address: str
    token: str
    app: str

    def url(self, file):
        path = Path(file).relative_to(self.root).as_posix()
        view = f"lab/workspaces/{secrets.token_hex(4)}/tree" if self.app == "lab" else "notebooks"
        return f"{self.address}/{view}/{path}?token={self.token}"


@contextmanager
def serve(folder, app="lab", python=sys.executable):
    """JupyterLab (or app="notebook") on loopback, with `folder`/work as its root."""
    port, token, root = free_port(), os.urandom(16).hex(), folder / "work"
    root.mkdir()
    module, name = {"lab": ("jupyterlab", "LabApp"), "notebook": ("notebook", "JupyterNotebookApp")}[app]
    command = [python, "-m", module, "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--IdentityProvider.token={token}", f"--{name}.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]
    environment = private_jupyter(folder) | {"MUPPETNB_HOME": str(folder / "classes")}
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: answers(f"http://127.0.0.1:{port}/api"), "the Jupyter server")
        yield Server(root, f"http://127.0.0.1:{port}", token, app)
    finally:
        process.terminate()
        process.wait()


class Notebook:
    """One notebook in one browser page. `page` is Playwright's."""

    def __init__(self, browser, server, file, **options):
        self.file = Path(file)
        self._context = browser.new_context(**{"viewport": LAPTOP} | options)
        self.page = self._context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(server.url(file))
        self.wait_for_kernel()

    @staticmethod
    def write(file, cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
        cells = [nbformat.v4.new_code_cell(code) for code in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), file)
        return file

    def leave(self):
        """Close the notebook unsaved and stop its kernel, but keep JupyterLab's page for `open`."""
        self._use_light_theme()
        self.page.evaluate("""async () => {
            const notebook = jupyterapp.shell.currentWidget;
            await notebook.sessionContext.shutdown();
            notebook.dispose();
            jupyterapp.shell.expandLeft();
        }""")
        self._context.clear_permissions()

    def open(self, server, file, viewport=LAPTOP, permissions=()):
        self.file = Path(file)
        self.page.set_viewport_size(viewport)
        if permissions:
            self._context.grant_permissions(permissions)
        self.command("docmanager:open", path=self.file.relative_to(server.root).as_posix())
        self.wait_for_kernel()

    def command(self, name, **arguments):
        """Playwright puts no limit on a script, so a kernel that never answered would hang the whole run."""
        script = """([name, options, seconds]) => new Promise((resolve, reject) => {
            setTimeout(reject, seconds * 1000, new Error(`${name} did not finish`));
            jupyterapp.commands.execute(name, options).then(() => resolve(), reject);
        })"""
        self.page.evaluate(script, [name, arguments, 3 * PATIENCE])

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def run(self, code):
        """Run code in the notebook's kernel, as another cell would, and return what it printed."""
        script = f"""async (code) => {{
            let printed = "";
            const future = {KERNEL}.requestExecute({{code}});
            future.onIOPub = (message) => {{ printed += message.content.text ?? "" }};
            return [(await future.done).content, printed];
        }}"""
        reply, printed = self.page.evaluate(script, code)
        assert reply["status"] == "ok", f"{reply.get('ename')}: {reply.get('evalue')}"
        return printed

    def value(self, expression):
        """The value of a Python expression, by way of JSON."""
        return json.loads(self.run(f"print(__import__('json').dumps({expression}))"))

    def button(self, label):
        return self.page.locator(".mnb-panel").get_by_role("button", name=label, exact=True)

    def set_theme(self, theme):
        """ "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart(self):
        self.page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
        self.wait_for_kernel()

    def errors(self):
        """What the widgets' guard caught, and any cell's traceback."""
        shown = self.page.locator(".mnb-error, .jp-OutputArea-output:has-text('Traceback (most')")
        return [text for text in shown.all_text_contents() if text.strip()]

    def _use_light_theme(self):
        """The theme is a setting of the server, which other tests share."""
        if self.page.locator("body[data-jp-theme-light=false]").count():
            self.set_theme("Light")

    def close(self):
        self._use_light_theme()
        self.page.evaluate("async () => { await jupyterapp.shell.currentWidget?.sessionContext?.shutdown() }")
        self._context.close()
