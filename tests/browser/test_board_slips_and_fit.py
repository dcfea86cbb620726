"""The live board on awkward screens, and under presses that nobody meant."""

import re

from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.jupyter import wait_until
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
    "Who is ahead?": ".mnb-ahead svg",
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
CELLS = "jupyterapp.shell.currentWidget.model.toJSON().cells.map((cell) => [cell.cell_type, cell.source])"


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


def test_slips_of_the_hand_make_no_move_and_cut_no_cell(notebook):
    cell = "import muppetnb as mnb\ngame = mnb.FraggleRock(first='gobo', seed=7)\nmnb.play(game)"
    cells = [cell, "mnb.explore(mnb.well_jump())"]
    book = notebook(*cells, viewport={"width": 1366, "height": 1600})
    page, twin = book.page, mnb.FraggleRock(first="gobo", seed=7)
    board = BoardOnPage(page, twin.board)
    [(x, y)] = board.spots_to_play(twin, 1)
    assert (twin.turn, twin.phase) == ("mokey", "roll")

    board.canvas.click(position={"x": x, "y": y}, button="right")
    page.keyboard.press("Escape")
    assert book.value("game.actions_done") == 0
    expect(page.locator(".lm-Menu")).to_have_count(0)
    board.canvas.dblclick(position={"x": x, "y": y}, delay=150)
    board.expect_to_show(twin)
    assert book.value("game.actions_done") == 1
    expect(board.notice).to_have_text("")

    for part in (board.canvas, board.headline, board.button("History"), book.button("Run 10")):
        part.click(position={"x": 8, "y": 8})
        page.keyboard.type("xmdda1")
        assert page.evaluate(CELLS) == [["code", source] for source in cells]
    saved = book.file.read_bytes()
    page.keyboard.press("Control+s")
    wait_until(lambda: book.file.read_bytes() != saved, "Jupyter to save", seconds=30)

    board.button("Roll both").focus()
    page.keyboard.down("Enter")
    expect(board.last).to_contain_text("Mokey rolled both")
    expect(board.choices.first).to_be_focused()
    done = book.value("game.actions_done")
    page.keyboard.down("Enter")  # held, so it repeats
    page.keyboard.up("Enter")
    assert book.value("game.actions_done") == done
