"""A game from outside the package, in real JupyterLab."""

import re
from pathlib import Path

from playwright.sync_api import expect

import muppetnb as mnb
from examples import pig
from tests.browser.axe import serious_findings
from tests.browser.table import BoardOnPage
from tests.browser.test_access import tab_to_and_press

PLAY = """import muppetnb as mnb
table = mnb.play(Pig(first="pink", seed=5), {"blue": "hold at 20"}, animate=False)
table.pace = 0
table"""


def test_pig_is_played_by_keyboard_against_a_bot_and_resumes(notebook):
    page = notebook(Path(pig.__file__).read_text(encoding="utf-8"), PLAY)
    twin = pig.Pig(first="pink", seed=5)

    def board_on_page():
        page.page.locator(".jp-Cell").nth(1).scroll_into_view_if_needed()
        return BoardOnPage(page.page, twin.board)

    def play_until(done):
        while not done():
            choice = mnb.bot_move(twin) if twin.state.options else "roll"
            tab_to_and_press(board, re.compile(choice, re.IGNORECASE), "Enter")
            if twin.state.options:
                twin.choose(choice)
            if choice == "roll":
                twin.take_chance()
            while twin.turn == "blue" and not twin.winner:
                twin.choose(mnb.bot_move(twin)) if twin.state.options else twin.take_chance()
            board.expect_to_show(twin)

    board = board_on_page()
    board.choices.first.focus()
    play_until(lambda: twin.state.score("pink") and twin.state.pot)
    board.button("Odds").press("Enter")
    expect(board.panel).to_contain_text("1/6")
    assert serious_findings(board.panel) == []

    page.restart()
    page.run_all()
    board = board_on_page()
    board.button("Resume").press("Enter")
    board.expect_to_show(twin)
    expect(board.choices.first).to_be_focused()
    play_until(lambda: twin.winner)
    assert page.value("table.game.history") == list(twin.history)
