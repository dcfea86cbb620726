"""Both games in real JupyterLab, by mouse."""

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from tests.boards import homeward_move
from tests.browser.jupyter import wait_until
from tests.browser.table import BoardOnPage, start_cell
from tests.browser.wild_clicks import click_wildly, picture_matches_the_model

both_games = pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])


def open_board(notebook, kind, *more_cells, **options):
    twin = kind(seed=5)
    page = notebook(start_cell(kind), *more_cells, **options)
    return page, BoardOnPage(page.page, twin.board), twin


def click_one_action(board, twin):
    """Do one action by mouse, and the same on a twin of the game."""
    if twin.moves:
        move = homeward_move(twin)
        if isinstance(twin, mnb.MuppetShow):
            board.click(move.path[0])
        else:
            board.show_cards()
        board.click(move.to)
        if len([other for other in twin.moves if other[:2] == move[:2]]) > 1:
            board.choices.filter(has_text=f"{move.to}, collecting").first.click()
            move = next(other for other in twin.moves if other.to == move.to)
        twin.move(move)
    else:
        board.button({"spin": "Spin the clapboard", "roll": "Roll both", "jump": "Jump!"}[twin.phase]).click()
        twin.roll(both=True) if twin.phase == "roll" else twin.take_chance()
    board.expect_to_show(twin)


@both_games
def test_a_whole_game_by_mouse_with_a_reload_on_the_way(notebook, kind):
    page, board, twin = open_board(notebook, kind)
    for _ in range(6):
        click_one_action(board, twin)
    wait_until(lambda: not page.value("table.view.moving"), "the animation to end")
    before = board.steady_pixels()
    page.reload()
    board = BoardOnPage(page.page, twin.board)
    assert board.steady_pixels() == before

    board.panel.get_by_label("Animate").uncheck()
    while not twin.winner:
        click_one_action(board, twin)
    expect(board.headline).to_have_text(f"{twin.winner.title()} has won!")
    assert page.value("game.code") == twin.code


def test_a_board_shown_twice_follows_clicks_and_code(notebook):
    page, board, twin = open_board(notebook, mnb.FraggleRock, "table", "mnb.play(game, tools=False)")
    before = board.pixels()
    click_one_action(board, twin)
    page.run("game.arrange({'gobo': 'p4'})")
    views = [board]
    for index in (1, 2):
        page.page.locator(".jp-Cell").nth(index).scroll_into_view_if_needed()
        views.append(BoardOnPage(page.page, twin.board, index))
    for view in views:
        expect(view.headline).to_have_text("Gobo to jump")
    assert len({view.steady_pixels() for view in views} - {before}) == 1


def test_it_fits_a_small_laptop_is_sharp_and_lets_the_page_scroll(notebook):
    page, board, _ = open_board(notebook, mnb.MuppetShow, "print('\\n' * 80)", device_scale_factor=2)
    board.panel.scroll_into_view_if_needed()
    room = page.page.locator(".jp-WindowedPanel-outer")
    for tool in ("New game", "History", "Odds", "Load"):
        board.button(tool).click()
        size = board.panel.bounding_box()
        assert size["height"] < room.bounding_box()["height"] - 100
        assert board.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert board.canvas.evaluate("canvas => canvas.width >= 2 * canvas.clientWidth")

    top = room.evaluate("room => room.scrollTop")
    board.click("g4")
    expect(board.notice).to_contain_text("has to spin first")
    assert room.evaluate("room => room.scrollTop") == top
    page.page.mouse.wheel(0, 200)
    wait_until(lambda: room.evaluate("room => room.scrollTop") > top, "the page to scroll")


def test_real_dice_the_code_and_a_download_that_uploads_again(notebook, tmp_path):
    page, board, twin = open_board(
        notebook, mnb.FraggleRock, permissions=["clipboard-read", "clipboard-write"]
    )
    board.button("Real dice").click()
    board.panel.get_by_label("Green").fill("4")
    board.panel.get_by_label("Red", exact=True).press_sequentially("t\n", delay=100)
    twin.roll(green=4, red="turn")
    board.expect_to_show(twin)

    board.button("Save").click()
    board.button("Copy the code").click()
    expect(page.page.locator(".mnb-toast")).to_have_text("Copied.")  # until then, it holds an earlier test's
    code = page.page.evaluate("navigator.clipboard.readText()")
    assert mnb.from_code(code) == twin
    with page.page.expect_download() as download:
        board.panel.get_by_role("button", name="Download the game").click()
    download.value.save_as(tmp_path / "game.json")

    page.run("game.arrange({'gobo': 'k6'})")
    board.button("Load").click()
    with page.page.expect_file_chooser() as chooser:
        board.panel.get_by_text("Upload a game").click()
    chooser.value.set_files(tmp_path / "game.json")
    board.button("Yes, leave it").click()
    board.expect_to_show(twin)


def test_a_bot_answers_and_a_closed_board_harms_no_other(notebook):
    cell = "import muppetnb as mnb\nmnb.play(mnb.FraggleRock()).close()\n"
    cell += "game = mnb.MuppetShow(seed=5, first='yellow')\nmnb.play(game, bots={'yellow': 'expert'})"
    board = BoardOnPage(notebook(cell).page, mnb.MuppetShow().board)
    expect(board.headline).to_have_text("Red to spin")
    expect(board.last).to_contain_text("Yellow moved")


def test_after_wild_clicking_the_picture_matches_the_model(notebook):
    page, board, _ = open_board(notebook, mnb.FraggleRock)
    click_wildly(board, 200)
    assert picture_matches_the_model(page, board)
    assert page.value("len(game.history)") > 20


def test_a_double_click_makes_one_action_and_a_rerun_closes_the_old_board(notebook):
    page, board, twin = open_board(notebook, mnb.FraggleRock)
    page.run("game.arrange({'gobo': 'p4'}); earlier = table")
    twin.arrange({"gobo": "p4"})
    twin.jump()
    board.button("Jump!").dblclick(delay=100)
    board.expect_to_show(twin)
    board.steady_pixels()
    assert page.value("game.code") == twin.code
    page.run_all()
    assert page.value("[earlier.closed, table.closed]") == [True, False]
