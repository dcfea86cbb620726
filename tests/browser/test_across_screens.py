"""Two pupils play one game, on a laptop and on a tablet."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from muppetnb.classes.tables import GameCopy, Tables
from muppetnb.engine.art.tray import PANEL_TOP
from muppetnb.games.fraggle_rock.art.scene import PANELS_LEFT
from tests.browser.axe import serious_findings
from tests.browser.jupyter import PATIENCE, wait_until
from tests.browser.table import BoardOnPage
from tests.live.serving import RunningClass, device, join
from tests.live.tables import catch_up

SMALL_LAPTOP = {"width": 1366, "height": 650}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
SLOWLY = {"timeout": PATIENCE * 1000}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def look(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
    assert page.evaluate("document.body.scrollWidth") == page.viewport_size["width"]


def record(page):
    """Every websocket frame that the page gets from now on."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    return frames


def cards_painted(traffic):
    """The numbers that were written on the players' panels under the board."""
    texts = re.findall(r'\["(\d+)", ?([\d.]+), ?([\d.]+)', traffic)
    return {int(number) for number, x, y in texts if float(x) > PANELS_LEFT and float(y) > PANEL_TOP}


def test_two_screens_share_a_game_and_neither_is_sent_the_others_cards(browser, tmp_path):
    with (
        RunningClass(tmp_path) as run,
        device(browser, run.pupils_link, viewport=SMALL_LAPTOP) as ann,
        device(browser, run.pupils_link, "<b>Bo</b>", **TABLET) as bo,
    ):
        frames = record(ann)
        join(ann, "Ann")
        for page in (ann, bo):
            button(page, "Play together").click()
        ann.get_by_label("Game").select_option("Fraggle Rock")
        ann.get_by_label("Cards each").wait_for()
        look(ann, "lobby-laptop")
        button(ann, "Open a table").click()
        seat = bo.locator(".mnb-table-card button:enabled:visible")
        seat.wait_for()
        look(bo, "lobby-tablet")
        assert serious_findings(bo.locator(".mnb-app")) == []
        seat.tap()
        expect(ann.locator(".mnb-seats")).to_contain_text("<b>Bo</b>", **SLOWLY)
        look(ann, "waiting-laptop")
        button(ann, "Start").click()
        for page in (ann, bo):
            page.locator("canvas").wait_for()

        run.live.refresh()
        [table] = Tables.of(run.live).all()
        watched, seeds = GameCopy(table, None), {table.state.begun.save["setup"]["seed"]}
        game, dealt = watched.game, watched.game.todo
        anns, bos = game.players
        pages = {anns: ann, bos: bo}

        def wait_for(condition):
            def holds():
                ann.wait_for_timeout(1)  # in which Playwright takes in her frames
                catch_up(watched)
                seeds.add(game.seed)
                return condition()

            wait_until(holds, "the table to change")

        def expect_to_show(*screens):
            for page in screens:
                expect(page.locator(".mnb-last")).to_contain_text(game.history[-1], **SLOWLY)

        def act(*screens):
            expect_to_show(*screens)
            done, page = game.actions_done, pages[game.turn]
            page.locator(".mnb-choices button:visible").first.click()
            wait_for(lambda: game.actions_done > done)
            return page

        for page in (ann, bo):
            BoardOnPage(page, game.board, -1)
        waiting = pages[bos if game.turn == anns else anns]
        waiting.locator("canvas").click()
        expect(waiting.locator(".mnb-shared .mnb-notice")).to_contain_text("'s turn", **SLOWLY)
        while len({action.player for action in table.state.actions}) < 2:
            asker = act(ann, bo)
        expect_to_show(ann, bo)

        other, done = ann if asker is bo else bo, game.actions_done
        button(asker, "Undo").click()
        button(other, "Allow it").wait_for()
        look(ann, "undo-laptop")
        look(bo, "undo-tablet")
        expect(button(other, "Allow it")).to_be_in_viewport(ratio=1)
        assert serious_findings(other.locator(".mnb-app")) == []
        button(other, "Allow it").click()
        wait_for(lambda: game.actions_done == done - 1)
        expect_to_show(ann, bo)

        ann.reload()
        expect_to_show(ann)
        BoardOnPage(ann, game.board, -1)
        button(ann, "Who is ahead?").click()
        expect(ann.get_by_label("Chances of winning")).to_be_visible(**SLOWLY)
        look(ann, "odds-laptop")

        bo.goto("about:blank")
        button(ann, "Let a bot take over").wait_for()
        look(ann, "away-laptop")
        button(ann, "Let a bot take over").click()
        wait_for(lambda: game.bots)
        while game.turn == anns:
            act(ann)
        wait_for(lambda: game.turn == anns)
        assert table.state.actions[-1].by_bot
        bo.goto(run.pupils_link)
        button(bo, "Take my seat back").tap()
        wait_for(lambda: not game.bots)
        expect_to_show(ann, bo)
        BoardOnPage(bo, game.board, -1)
        look(bo, "table-tablet")

        with ann.expect_navigation(), bo.expect_navigation():
            run.kill()
            run.start()
        act(ann, bo)
        expect_to_show(ann, bo)

        traffic = "".join(each if isinstance(each, str) else each.decode("latin-1") for each in frames)
        assert [seed for seed in seeds if str(seed) in traffic] == []
        own, found = dealt[anns] - {"radish"}, dealt[bos] - game.todo[bos]
        assert own <= cards_painted(traffic) <= own | found
        hands = " ".join(re.findall(r"Left to find: [^.]*", traffic))
        assert set(map(int, re.findall(r"target (\d+)", hands))) == own
