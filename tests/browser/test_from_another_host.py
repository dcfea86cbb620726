"""A teacher's laptop and a pupil's tablet, each with an address of its own."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.hosts import two_hosts
from tests.live.serving import RunningClass, device
from tests.live.teaching import button, expect_the_roll, open_a_first_lesson, pupils_link, roll_the_dice
from tests.ways_in.command import MUPPETNB, running


@pytest.fixture(scope="module")
def hosts():
    with two_hosts() as pair:
        yield pair


@pytest.fixture(scope="module")
def tablet(hosts, playwright, tmp_path_factory):
    with hosts[1].chromium(playwright, tmp_path_factory.mktemp("tablet")) as browser:
        yield browser


def expect_refused(browser, link):
    with browser.new_context() as context, pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        context.new_page().goto(link)


def test_a_tablet_gets_in_only_with_ip(hosts, tablet, tmp_path):
    laptop = hosts[0]
    with RunningClass(tmp_path, command=[*laptop.prefix, MUPPETNB]) as run:
        link = run.pupils_link.replace("127.0.0.1", laptop.address)
        expect_refused(tablet, link)
        run.kill()
        run.start("--ip=0.0.0.0")
        assert run.pupils_link == link
        assert run.teachers_link.startswith("http://127.0.0.1:")
        with device(tablet, link, "Ann") as page:
            assert not page.evaluate("isSecureContext")
            roll_the_dice(page)
            button(page, "Save").click()
            button(page, "Copy the code").click()
            expect(page.locator(".mnb-toast")).to_have_text("Copied.")
            page.reload()
            expect_the_roll(page)
            assert page.goto(f"http://{laptop.address}:{run.port}/teacher").status == 403


def test_she_lets_the_network_in_and_shuts_it_out(hosts, tablet, playwright, tmp_path):
    laptop = hosts[0]
    with (
        running(
            tmp_path, *laptop.prefix[1:], MUPPETNB, "class", "--no-browser", command=laptop.prefix[0]
        ) as own_link,
        laptop.chromium(playwright, tmp_path) as own_browser,
        device(own_browser, own_link) as home,
    ):
        link = open_a_first_lesson(home).replace("127.0.0.1", laptop.address)
        expect_refused(tablet, link)
        button(home, "Let the school's network in").click()
        expect(home.locator(".mnb-lamp")).to_contain_text("no other device has got through")
        assert pupils_link(home) == link
        with device(tablet, link, "Ann") as page:
            expect(home.locator(".mnb-lamp")).to_contain_text("Another device has got through")
            button(home, "Shut the network out").click()
            expect(page.get_by_role("alert")).to_be_visible()
        expect_refused(tablet, link)
