"""A test is set, sat through a crash of the server, and handed back, in real browsers."""

import shutil

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.jupyter import PATIENCE
from tests.live.serving import RunningClass, device
from tests.live.teaching import button
from tests.tasks.school import CASES

SOON = {"timeout": PATIENCE * 1000}


def test_a_test_outlasts_a_crash_and_comes_back(browser, tmp_path):
    for name in ("sweets.md", "sweets.png"):
        shutil.copy(CASES / name, tmp_path)
    with (
        RunningClass(tmp_path, "--lesson=sweets.md") as run,
        device(browser, run.teachers_link) as teacher,
        device(browser, run.pupils_link, "Zoe") as zoe,
    ):
        button(zoe, "I have written it down").click()
        button(teacher, "Tasks").click()
        button(teacher, "New test").click()
        teacher.get_by_label("On", exact=True).select_option("A bag of sweets")
        teacher.get_by_label("Minutes").fill("30")
        button(teacher, "Set the test").click()
        button(teacher, "Open the test").click()
        button(zoe, "Start the test").click()
        zoe.get_by_label("Your answer").first.fill("1/99")
        zoe.locator(".mnb-built input").first.fill("2/7")
        zoe.get_by_label("Your answer").last.fill("what?")
        expect(zoe.get_by_text("This can't be read.")).to_be_visible(**SOON)
        assert serious_findings(zoe.locator(".mnb-app")) == []

        run.kill()
        run.start(f"--port={run.port}")
        zoe.reload()
        teacher.goto(run.teachers_link)
        expect(zoe.locator(".mnb-built input").first).to_have_value("2/7", **SOON)
        expect(zoe.locator(".mnb-time-left")).to_contain_text("minutes left")
        button(zoe, "Hand in").click()
        button(zoe, "Yes, hand in").click()
        button(teacher, "Tasks").click()
        button(teacher, "Zoe, question 1b: 0 of 2").click()
        teacher.get_by_label("Mark", exact=True).fill("1")
        teacher.get_by_label("Comment").fill("A good start")
        expect(button(teacher, "Zoe, question 1b: 1 of 2")).to_be_visible(**SOON)
        assert serious_findings(teacher.locator(".mnb-app")) == []
        button(teacher, "Hand back").click()
        button(teacher, "Hand it back").click()
        button(zoe, "Test: A bag of sweets").click()
        expect(zoe.get_by_text("A good start")).to_be_visible(**SOON)
        expect(zoe.get_by_text("1 out of 6")).to_be_visible()
