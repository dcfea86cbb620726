"""A live class's server, started as a teacher starts it, on loopback."""

import re
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from muppetnb.classes import LiveClass
from muppetnb.classes.directory import HOME_VARIABLE, ClassDirectory
from muppetnb.storage.place import Folder
from tests.browser.jupyter import LAPTOP, PATIENCE, free_port, wait_until
from tests.live.wire import WiredDevice
from tests.ways_in.command import MUPPETNB, not_activated

SLOW_TO_LOAD = "[anywidget] Failed to initialize model."  # after 2 s; the script needs no more of it


class RunningClass:
    """`live` is the class as another kernel sees it, so a test can do whatever the teacher can."""

    def __init__(self, folder, *options, name="8B", port=None, command=(MUPPETNB,)):
        self._command = command
        self.folder, self.name, self.port = folder, name, port or free_port()
        self.log = folder / f"{name}.log"
        self.start(f"--port={self.port}", *options)
        self.live = LiveClass(Folder(folder), name)

    def start(self, *options):
        printed = self.folder / f"{self.name}.out"
        with printed.open("w") as out, self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "class", self.name, "--no-browser", *options],
                cwd=self.folder,
                env=not_activated(self.folder / "home"),
                stdout=out,
                stderr=log,
            )

        def links():
            assert self.process.poll() is None, self.log.read_text()
            return re.fullmatch(r"Pupils: (\S+)\nTeacher: (\S+)\n", printed.read_text())

        self.pupils_link, self.teachers_link = wait_until(links, "the class's links").groups()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()


class RunningClasses(RunningClass):
    """`muppetnb class` with no name, for the classes of the `directory` in `folder`/data."""

    def __init__(self, folder, *options, command=(MUPPETNB,)):
        self._command, self.folder, self.log = command, folder, folder / "classes.log"
        self.directory = ClassDirectory(folder / "data")
        self.start(f"--port={free_port()}", *options)

    def start(self, *options):
        environment = not_activated(self.folder / "home") | {HOME_VARIABLE: str(self.directory.path)}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "class", "--no-browser", *options],
                cwd=self.folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with self.process.stdout as printed:
            self.teachers_link = printed.readline().removeprefix("Teacher: ").strip()
        assert self.teachers_link, self.log.read_text()

    def link_to(self, name):
        """The teacher's, to one class."""
        return self.teachers_link.replace("classes?", f"teacher?class={self.directory.named(name)[0].key}&")

    def teacher_of(self, name):
        return WiredDevice(self.link_to(name)).load()

    def pupils_link(self, name):
        """As the teacher's page shows it."""
        teacher = self.teacher_of(name)
        teacher.hang_up()
        return re.search("Pupils join at <b>(.+?)</b>", teacher.words())[1]


@contextmanager
def device(browser, link, name=None, **options):
    """Playwright's page, in a browser of its own, at either link. With a name, it joins."""
    with browser.new_context(**{"viewport": LAPTOP} | options) as context:
        page, failures = context.new_page(), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: failures.append(error.message))
        page.goto(link)
        page.locator(".mnb-app").wait_for()
        if name:
            join(page, name)
        yield page
        assert [failure for failure in failures if failure != SLOW_TO_LOAD] == []
        assert not any(page.locator(".mnb-error").all_text_contents())


def join(page, name):
    page.get_by_label("Your name or code").fill(name)
    page.get_by_label("Your name or code").press("Enter")
    expect(page.locator(".mnb-names")).to_contain_text(name)
