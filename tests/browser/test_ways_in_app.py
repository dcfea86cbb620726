"""`muppetnb app`, on a tablet and on a projector."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.axe import serious_findings
from tests.browser.cable import Cable
from tests.browser.jupyter import PATIENCE, free_port
from tests.browser.table import BoardOnPage
from tests.ways_in.command import running
from tests.ways_in.pupil import game_on, play_a_turn

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
SCREENS = [(1920, 1080), (1366, 768), (1024, 768), (820, 1180)]
SLOW_TO_LOAD = "[anywidget] Failed to initialize model."  # after 2 s; the script needs no more of it
GAMES = {"The Muppet Show": mnb.MuppetShow, "Fraggle Rock": mnb.FraggleRock}


@pytest.fixture
def link(tmp_path):
    with running(tmp_path, "app", "--no-browser") as link:
        yield link


@pytest.fixture
def app(browser, link):
    """Each call is another visitor's browser."""

    @contextmanager
    def open_app(link=link, **options):
        with browser.new_context(**options) as context:
            page, failures, fetched = context.new_page(), [], []
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda error: failures.append(error.message))
            page.on("response", lambda response: fetched.append(response.url))
            page.goto(link)
            expect(door(page, "Fraggle Rock")).to_be_visible(timeout=PATIENCE * 1000)
            yield page
            assert [failure for failure in failures if failure != SLOW_TO_LOAD] == []
            assert not any(page.locator(".mnb-error").all_text_contents())
            assert [url for url in fetched if url.startswith("http") and "//127.0.0.1:" not in url] == []

    return open_app


def reloaded_board(page, kind):
    page.reload()  # which opens a new page on the server
    expect(page.locator(".mnb-table")).to_be_visible(timeout=PATIENCE * 1000)
    return BoardOnPage(page, kind().board)


def door(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_both_games_the_well_jump_and_a_self_check_by_touch(app):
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
        question = page.locator(".mnb-floor .mnb-panel", has_text="very first roll")
        for answer, reply in (("1/6", "That is one face"), ("2/6", "Right!")):
            question.get_by_label("Your answer").tap()
            question.get_by_label("Your answer").fill(answer)
            question.get_by_role("button", name="Check").tap()
            expect(question.locator(".mnb-feedback")).to_contain_text(reply)

        door(page, "Fraggle Rock").tap()
        board.expect_to_show(twin)
        assert board.is_painted()
        assert "import" not in page.locator("body").inner_text()

        reloaded_board(page, mnb.FraggleRock).expect_to_show(twin)
        door(page, "Work it out").tap()
        expect(question.locator(".mnb-feedback")).to_contain_text("Right!")


def test_two_visitors_take_turns_and_reload_and_each_has_only_their_own(app):
    with app() as ann, app() as bo:
        door(ann, "Fraggle Rock").click()
        door(bo, "Fraggle Rock").click()
        boards = [BoardOnPage(page, mnb.FraggleRock().board, 2) for page in (ann, bo)]
        twins = [play_a_turn(board) for board in boards]
        assert twins[0] != twins[1]

        boards = [reloaded_board(page, mnb.FraggleRock) for page in (ann, bo)]
        assert [game_on(board) for board in boards] == twins
        twins = [play_a_turn(board) for board in boards]

        bo.evaluate("() => { navigator.sendBeacon = () => true }")  # a tablet doesn't say that it is going
        assert game_on(reloaded_board(bo, mnb.FraggleRock)) == twins[1]


def test_the_app_comes_back_from_a_cut_line_and_a_restart_and_taps_meanwhile_are_not_moves(browser, tmp_path):
    port = free_port()
    with browser.new_context(**TABLET) as context, ExitStack() as first_run:
        link = first_run.enter_context(running(tmp_path, "app", "--no-browser", port=port))
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        with Cable(link) as cable:
            page.goto(cable.link)
            board = BoardOnPage(page, mnb.MuppetShow().board, 1)
            twin = play_a_turn(board, touch=True)
            with page.expect_navigation(), cable.cut():
                expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
                board.choices.first.tap(force=True)
            expect(board.headline).to_be_visible(timeout=PATIENCE * 1000)
            assert game_on(board) == twin

            first_run.close()
            with running(tmp_path, "app", "--no-browser", port=port):
                page.wait_for_event("load")
                expect(board.headline).to_be_visible(timeout=PATIENCE * 1000)
                assert game_on(board) == twin
                assert "Traceback" not in (tmp_path / "server.log").read_text()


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
