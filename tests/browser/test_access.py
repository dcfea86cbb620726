"""The keyboard alone, screen readers, and axe-core."""

import re

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from muppetnb.games.fraggle_rock.rules.face_down import FaceDown
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.widgets.play.pages import PAGES
from tests.boards import homeward_move
from tests.browser.axe import serious_findings
from tests.browser.table import BoardOnPage, start_cell

both_games = pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])
FOCUS = "document.activeElement"


def tab_to_and_press(board, label, key):
    """The focus must already be on one of the turn's buttons, and the wanted one a few Tabs away."""
    expect(board.choices.filter(has_text=label).first).to_be_visible()
    labels, here = board.choices.evaluate_all(f"all => [all.map(b => b.textContent), all.indexOf({FOCUS})]")
    assert here >= 0, "the focus was lost"
    wanted = next(index for index, text in enumerate(labels) if label.search(text))
    for _ in range(abs(wanted - here)):
        board.page.keyboard.press("Tab" if wanted > here else "Shift+Tab")
    board.page.keyboard.press(key)


@both_games
def test_a_whole_game_by_keyboard_with_every_turn_announced(notebook, kind):
    twin = kind(seed=5)
    page = notebook(start_cell(kind, "animate=False"))
    board = BoardOnPage(page.page, twin.board)
    announcer = board.panel.locator("[aria-live=polite]:has(.mnb-headline)").element_handle()

    page.page.locator(".jp-Cell").first.focus()
    for _ in range(20):
        page.page.keyboard.press("Tab")
        assert page.page.evaluate(f"{FOCUS}.tagName") != "CANVAS"
        if page.page.evaluate(f"{FOCUS}.matches('.mnb-choices button')"):
            break
        if page.page.evaluate(f"{FOCUS}.matches('.cm-content')"):
            page.page.keyboard.press("Escape")

    while not twin.winner:
        key = ("Enter", "Space")[len(twin.history) % 2]
        if not twin.moves:
            tab_to_and_press(board, re.compile("Spin|Roll both|Jump"), key)
            twin.roll(both=True) if twin.phase == "roll" else twin.take_chance()
        else:
            move = homeward_move(twin)
            if len({other.piece for other in twin.moves}) > 1:
                tab_to_and_press(board, re.compile(re.escape(WORDS.piece(move.piece)), re.IGNORECASE), key)
            if kind is mnb.FraggleRock and FaceDown(twin.state).cards_may_matter:
                tab_to_and_press(board, re.compile("Show my cards"), key)
                expect(board.choices.filter(has_text="Show my cards")).to_have_count(0)
            collecting = ".*collecting" if getattr(move, "collects", None) else "(?!.*collecting)"
            tab_to_and_press(board, re.compile(rf"^{move.to}\b{collecting}"), key)
            twin.move(move)
        board.expect_to_show(twin)
    assert announcer.evaluate("region => region.isConnected && region.textContent.includes('has won')")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_serious_on_any_page_of_either_board(notebook, theme):
    page = notebook(start_cell(mnb.FraggleRock), start_cell(mnb.MuppetShow), theme=theme)
    for index, kind in enumerate([mnb.FraggleRock, mnb.MuppetShow]):
        page.page.locator(".jp-Cell").nth(index).scroll_into_view_if_needed()
        board = BoardOnPage(page.page, kind().board, index)
        board.choices.first.click()
        board.click("c6")
        for title in (kind.title for kind in PAGES):
            board.button(title).click()
            expect(board.button(title)).to_have_class(re.compile("mod-active"))
            if title == "Coach":
                board.button("Hint").click()
            assert serious_findings(board.panel) == [], title
