"""WebKitGTK, which has Safari's engine, on a screen of its own. Playwright can't drive it."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.jupyter import PATIENCE, answers, first_program, free_port, wait_until

NO_WEBKIT = "WebKit was not found. Install it with: apt install webkit2gtk-driver xvfb"


class WebKitPage:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        return waiting.until(lambda _: condition(), f"Gave up waiting for {what}")

    def find(self, selector, text=""):
        """The first such element that is shown and has this text, once there is one."""

        def found():
            script = """return [...document.querySelectorAll(arguments[0])].find(
                (each) => each.checkVisibility() && each.textContent.includes(arguments[1]))"""
            return self.driver.execute_script(script, selector, text)

        return self.until(found, f"{selector} with {text!r}")

    def press(self, label, within=""):
        self.find(f"{within} button", label).click()


@contextmanager
def webkit(home):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (browser and first_program("Xvfb") and first_program("WebKitWebDriver")):
        pytest.skip(NO_WEBKIT)
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1400x24", stdout=subprocess.PIPE)
        environment = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(home),
            "PATH": os.defpath,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        start("WebKitWebDriver", f"--port={(port := free_port())}", env=environment)
        wait_until(lambda: answers(f"http://127.0.0.1:{port}/status"), "WebKit's driver")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(browser)
        options.add_argument("--automation")
        options.add_argument("--geometry=1180x1300")
        yield WebKitPage(stack.enter_context(webdriver.Remote(f"http://127.0.0.1:{port}", options=options)))
