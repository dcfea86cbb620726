"""The live board on awkward screens, and under presses that nobody meant."""

import re

from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.table import BoardOnPage

FULLEST = """import muppetnb as mnb
game = mnb.FraggleRock(["gobo", "mokey", "wembley"], first="gobo", seed=45)
game.roll(both=True)
table = mnb.play(game, {"wembley": "expert"}, animate=False, open_hands=True)
table"""
SCREENS = {"tablet": (820, 1180), "netbook": (1280, 600), "laptop": (1366, 768)}
IN_SIGHT = {
    "New game": "button:text-is('Start')",
    "Real dice": "button:text-is('Use these')",
    "History": "li",
    "In words": "li",
    "Odds": ".mnb-odds-line .odds-cell",
    "Coach": "button:text-is('Hint')",
    "Save": "button:text-is('Download the game')",
    "Load": "button:text-is('Open the code')",
}
CUT_OFF = """(node) => {
    const { top, bottom } = node.getBoundingClientRect();
    let most = 0;
    for (let box = node.parentElement; box.closest(".mnb-side"); box = box.parentElement) {
        const edge = box.getBoundingClientRect();
        if (getComputedStyle(box).overflowY !== "visible")
            most = Math.max(most, edge.top - top, bottom - edge.bottom);
    }
    return most;
}"""


def faults_of_the_pages(board, screen):
    for title, main_thing in IN_SIGHT.items():
        board.button(title).click()
        expect(board.button(title)).to_have_class(re.compile("mod-active"))
        needed = [board.panel.locator(".mnb-page").locator(main_thing).first]
        if title not in ("New game", "Save", "Load"):
            needed += [board.headline, board.choices.first]
        for part in needed:
            expect(part).to_be_visible()
        for part in needed:
            if (pixels := part.evaluate(CUT_OFF)) > 1:
                yield f"{screen}, {title}: {pixels:.0f} px of {part.text_content()!r} are cut off"
        size = board.panel.bounding_box()
        if size["height"] > board.page.viewport_size["height"] - 100:
            yield f"{screen}, {title}: {size['height']:.0f} px high"
        if board.panel.evaluate("panel => panel.scrollWidth > panel.clientWidth"):
            yield f"{screen}, {title}: too wide"


def test_every_page_has_room_beside_a_long_list_of_moves(notebook):
    book = notebook(FULLEST)
    board = BoardOnPage(book.page, mnb.FraggleRock().board)
    assert board.choices.filter(has_text="collecting").count() >= 5
    assert book.value("[kind.title for kind in table.page_kinds]") == list(IN_SIGHT)
    faults = []
    for screen, (width, height) in SCREENS.items():
        book.page.set_viewport_size({"width": width, "height": height})
        faults += faults_of_the_pages(board, screen)

    book.command("application:toggle-left-area")  # now an upright tablet has room for the side column
    book.page.set_viewport_size({"width": 900, "height": 1180})
    faults += faults_of_the_pages(board, "wide tablet")
    assert faults == []
