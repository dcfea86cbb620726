"""A pupil's tour of a live class in Safari's engine, over plain http."""

import shutil
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import muppetnb as mnb
from tests.browser.webkit import webkit
from tests.live.serving import RunningClass

COINS = Path(__file__).parents[1] / "cases/coins.md"
LIKE_ANOTHER_HOST = "[::ffff:7f00:1]"  # loopback, in a spelling that gets no more trust than plain http does
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));"""
COLOURS = """const canvas = arguments[0];
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size;"""


@pytest.mark.browser
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call
def test_a_pupil_joins_answers_plays_copies_and_comes_back(tmp_path):
    shutil.copy(COINS, tmp_path)
    with RunningClass(tmp_path, "--lesson=coins.md") as run, webkit(tmp_path) as page:
        script = page.driver.execute_script
        page.driver.get(run.pupils_link.replace("127.0.0.1", LIKE_ANOTHER_HOST))
        script(NOTE_ERRORS)
        assert script("return [isSecureContext, navigator.clipboard]") == [False, None]
        page.find("input[type=text]").send_keys("Zoë", Keys.ENTER)
        page.find(".mnb-names", "Zoë")

        page.press("Next")
        page.find(".mnb-pages", "What is the chance of three heads?")
        page.find(".mnb-pages input[type=text]").send_keys("1/8", Keys.ENTER)
        page.find(".mnb-feedback", "Right!")

        page.press("Fraggle Rock")
        canvas = page.find(".mnb-table canvas")
        page.until(lambda: script(COLOURS, canvas) > 100, "the board to be painted")
        before = script("return arguments[0].toDataURL()", canvas)
        page.press("Roll both")
        page.find(".mnb-last", "rolled both dice")
        page.until(lambda: script("return arguments[0].toDataURL()", canvas) != before, "the dice")

        page.press("Save")
        page.press("Copy the code")
        page.press("Copy", within="dialog")  # WebKit copies only during a click
        page.find(".mnb-toast", "Copied.")
        box = script("return document.body.appendChild(document.createElement('textarea'))")
        box.send_keys(Keys.CONTROL, "v")
        assert "rolled both dice" in " ".join(mnb.from_code(box.get_property("value")).history)
        assert script("return errors") == []

        page.driver.refresh()
        page.find(".mnb-last", "rolled both dice")
        run.live.set_paused()
        page.find(".mnb-sign", "Paused")
