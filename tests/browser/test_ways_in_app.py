"""`muppetnb app`, on a tablet and on a projector."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.axe import serious_findings
from tests.browser.jupyter import PATIENCE, wait_until
from tests.browser.table import BoardOnPage
from tests.ways_in.command import running
from tests.ways_in.pupil import play_a_turn

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
SCREENS = [(1920, 1080), (1366, 768), (1024, 768), (820, 1180)]
GAMES = {"The Muppet Show": mnb.MuppetShow, "Fraggle Rock": mnb.FraggleRock}


@pytest.fixture
def app(browser, tmp_path):
    @contextmanager
    def open_app(**options):
        with running(tmp_path, "app", "--no-browser") as link, browser.new_context(**options) as context:
            page, failures, fetched = context.new_page(), [], []
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda error: failures.append(error.message))
            page.on("response", lambda response: fetched.append(response.url))
            page.goto(link)
            yield page
            assert failures == []
            assert not any(page.locator(".mnb-error").all_text_contents())
            assert [url for url in fetched if url.startswith("http") and "//127.0.0.1:" not in url] == []

    return open_app


def door(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_both_games_the_well_jump_and_a_self_check_by_touch(app, tmp_path):
    with app(**TABLET) as page:
        for index, (name, kind) in enumerate(GAMES.items(), start=1):  # the app itself is panel 0
            door(page, name).tap()
            board = BoardOnPage(page, kind().board, index)
            twin = play_a_turn(board, touch=True)
            assert board.button("Undo").bounding_box()["height"] >= 44

        door(page, "The well jump").tap()
        door(page, "Jump 100").tap()
        expect(page.locator(".mnb-score")).to_contain_text("out of 100 jumps")
        story = page.locator(".mnb-station .mnb-callout")
        expect(story).to_contain_text("On the last jump")
        page.locator(".mnb-station canvas").tap()
        expect(story).not_to_contain_text("On the last jump")

        door(page, "Work it out").tap()
        question = page.locator(".mnb-floor .mnb-panel", has_text="Now the whole jump")
        for answer, reply in (("1/3", "turn symbol"), ("40%", "Right!")):
            question.get_by_label("Your answer").tap()
            question.get_by_label("Your answer").fill(answer)
            question.get_by_role("button", name="Check").tap()
            expect(question.locator(".mnb-feedback")).to_contain_text(reply)

        door(page, "Fraggle Rock").tap()
        board.expect_to_show(twin)
        assert board.is_painted()
        assert "import" not in page.locator("body").inner_text()

        kept = tmp_path / "muppetnb-notebooks/.muppetnb"
        wait_until(lambda: len(list(kept.glob("*/*.json"))) == 2, "both games to be kept")
        page.reload()  # which starts a new kernel
        door(page, "Fraggle Rock").tap()
        board.button("Resume").tap()
        board.expect_to_show(twin)


def test_every_room_fits_every_screen_and_passes_axe(app):
    with app() as page:
        for name in [*GAMES, "The well jump"]:
            door(page, name).click()
            expect(door(page, name)).to_contain_class("mod-active")
            if name not in GAMES:
                door(page, "Jump 100").click()
                expect(page.locator(".mnb-chart img")).to_have_count(2)
            for width, height in SCREENS:
                page.set_viewport_size({"width": width, "height": height})
                page.wait_for_function("width => document.body.scrollWidth === width", arg=width)
                whole, canvas = (page.locator(part).bounding_box() for part in (".mnb-app", "canvas:visible"))
                assert whole["height"] <= height, (name, width, height)
                assert canvas["width"] > width * (0.55 if name in GAMES else 0.3), (name, width, height)
            assert serious_findings(page.locator(".mnb-app")) == []
