"""A pupil's page in a live class: on a tablet, over a poor line, and behind a proxy."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.axe import serious_findings
from tests.browser.cable import Cable
from tests.browser.jupyter import PATIENCE, free_port
from tests.browser.table import BoardOnPage
from tests.live.proxy import Proxy
from tests.live.serving import RunningClass, device, join

COINS = Path(__file__).parent.parent / "cases/coins.md"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_tablet_comes_back_by_itself_from_a_cut_line_and_a_killed_server(browser, tmp_path):
    shutil.copy(COINS, tmp_path)
    with (
        RunningClass(tmp_path, "--lesson=coins.md") as run,
        Cable(run.pupils_link) as cable,
        device(browser, cable.link, **TABLET) as page,
    ):
        expect(page.get_by_label("Your name or code")).to_be_focused()
        assert serious_findings(page.locator(".mnb-app")) == []
        join(page, "<b>Ann</b>")
        button(page, "Next").tap()
        page.get_by_label("Your answer").fill("1/8")
        button(page, "Check").tap()
        expect(page.locator(".mnb-feedback")).to_contain_text("Right!")
        assert page.evaluate("document.body.scrollWidth") == TABLET["viewport"]["width"]
        assert serious_findings(page.locator(".mnb-app")) == []

        with page.expect_navigation(), cable.cut():
            expect(page.get_by_role("alert")).to_contain_text("will come back by itself")
            run.live.set_paused()
        expect(page.locator(".mnb-sign")).to_contain_text("Paused", timeout=PATIENCE * 1000)
        run.live.set_paused(False)
        expect(page.locator(".mnb-feedback")).to_be_visible()

        with page.expect_navigation():
            with cable.stalled():  # neither end is told, so she types on
                page.get_by_label("Your answer").fill("her last words")
                run.kill()
            run.start()
        expect(page.get_by_label("Your answer")).to_have_value("her last words", timeout=PATIENCE * 1000)
        expect(page.locator(".mnb-feedback")).to_contain_text("Right!")
        page.reload()
        expect(page.get_by_label("Your answer")).to_have_value("her last words", timeout=PATIENCE * 1000)
        assert page.url == cable.link


def test_pupil_and_teacher_behind_a_proxy_under_a_path(browser, tmp_path):
    port = free_port()
    with Proxy(port) as proxy, RunningClass(tmp_path, f"--address={proxy.address}", port=port) as run:
        assert run.pupils_link.startswith(proxy.address)
        with device(browser, run.pupils_link, "Ann") as page:
            button(page, "Fraggle Rock").click()
            board = BoardOnPage(page, mnb.FraggleRock().board, 1)
            opening = board.last.text_content()
            board.button("Roll both").click()
            expect(board.last).not_to_have_text(opening)
            expect(board.last).to_contain_text("rolled both dice")  # whatever they show
        proxy.keeps_path = False
        with device(browser, run.teachers_link) as page:
            assert page.url == f"{proxy.address}teacher"  # so that a projector doesn't show the token
            page.reload()
            expect(page.locator(".mnb-join-link")).to_contain_text(run.pupils_link, timeout=PATIENCE * 1000)
        assert proxy.strays == []
