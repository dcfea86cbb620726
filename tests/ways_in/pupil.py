"""What a pupil must be able to do, whichever way they came in. All of it goes through the page."""

from playwright.sync_api import expect

import muppetnb as mnb
from muppetnb.games.fraggle_rock import art as rock
from muppetnb.games.muppet_show import art as show
from tests.browser.table import PICTURE_WIDTH, BoardOnPage

PLAY_NOTEBOOKS = {
    mnb.MuppetShow: "03-play-the-muppet-show.ipynb",
    mnb.FraggleRock: "04-play-fraggle-rock.ipynb",
}
LESSON = "lesson-2-the-well-jump.ipynb"


def go_to_cell(page, code):
    """A notebook leaves the cells that are far from view out of the page, so ask it to scroll."""
    script = """async code => {
        const notebook = jupyterapp.shell.currentWidget.content;
        const isIt = ({model}) => model.type === "code" && model.sharedModel.source.includes(code);
        await notebook.scrollToItem(notebook.activeCellIndex = notebook.widgets.findIndex(isIt), "start");
    }"""
    page.evaluate(script, code)
    return page.locator(".jp-CodeCell", has_text=code).first


def board_in_notebook(page, kind):
    go_to_cell(page, "mnb.play(")
    return BoardOnPage(page, kind().board)


def download_by(button):
    with button.page.expect_download() as download:
        button.click()
    return download.value.path()


def game_on(board, download_by=download_by):
    """A twin of the game on the board, by way of its download."""
    board.button("Save").click()
    file = download_by(board.button("Download the game"))
    board.button("Save").click()
    expect(board.button("Download the game")).to_be_hidden()
    return mnb.load(file)


def play_a_turn(board, touch=False, download_by=download_by):
    """Spin or roll and then move, on the canvas alone. Returns the twin."""
    twin, before = game_on(board, download_by), board.pixels()
    press_space, press = (board.tap, board.canvas.tap) if touch else (board.click, board.canvas.click)
    is_show = isinstance(twin, mnb.MuppetShow)
    control = show.CONTROLS["spin"] if is_show else rock.CONTROLS["green"]
    while not twin.moves:
        scale = board.canvas.bounding_box()["width"] / PICTURE_WIDTH
        press(position={"x": (control.x + 20) * scale, "y": (control.y + 20) * scale})
        twin.spin() if is_show else twin.roll()
        board.expect_to_show(twin)
        if not twin.moves:
            board.steady_pixels()  # another press on the same die at once would be a double tap

    ends = [(move.piece, move.to) for move in twin.moves]
    move = next(move for move in twin.moves if ends.count((move.piece, move.to)) == 1)
    if is_show:
        press_space(move.path[0])
    else:
        board.show_cards()
    press_space(move.to)
    twin.move(move)
    board.expect_to_show(twin)
    assert board.steady_pixels() != before
    return twin


def do_a_self_check(page):
    """Lesson 2's first one: a likely slip by the button, and then the right answer by the Enter key."""
    go_to_cell(page, "mnb.lesson(2)")
    cell = page.locator(".mnb-pages")
    menu = cell.get_by_label("Go to")
    menu.select_option(label=menu.get_by_role("option").filter(has_text="question 2").first.text_content())
    answer, feedback = cell.get_by_label("Your answer"), cell.locator(".mnb-feedback")
    answer.fill("1/6")
    cell.get_by_role("button", name="Check").click()
    expect(feedback).to_contain_text("Not yet. That is one face.")
    answer.fill("2/6")
    answer.press("Enter")
    expect(feedback).to_contain_text("Right!")
