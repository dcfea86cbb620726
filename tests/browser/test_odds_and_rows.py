import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings

NEAR_THE_WELL = """game = mnb.FraggleRock(players=1, seed=1)
game.arrange({"gobo": "r2"}, todo={"gobo": []}, cave=4, garden=0)"""


@pytest.mark.parametrize(
    ("game", "label", "working"),
    [
        (NEAR_THE_WELL, "Goes for it and wins", "3/6 × 2/5"),
        ("game = mnb.MuppetShow(seed=1)", "Any Set", "7 of 40"),
    ],
    ids=["rock", "show"],
)
def test_a_line_of_odds_opens_by_mouse_and_closes_by_key(notebook, game, label, working):
    opened = notebook(f'import muppetnb as mnb\n{game}\nmnb.play(game, page="Odds")')
    page = opened.page
    why = page.locator(".mnb-odds-why")
    page.locator(".mnb-odds-line", has=page.get_by_role("button", name=label, exact=True)).click()
    expect(why).to_contain_text(working)
    expect(why).to_contain_text("Tried 1,000 times")
    expect(opened.button("Try it 1,000 times again")).to_be_focused()
    expect(why).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".mnb-board")).to_be_in_viewport(ratio=0.6)
    assert serious_findings(page.locator(".mnb-panel")) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(why).to_be_hidden()
    expect(opened.button(label)).to_be_focused()


def test_trials_and_a_tournaments_games_download(notebook):
    tournament = 'mnb.tournament(mnb.MuppetShow, {"Zoë": "greedy", "b": "greedy"}, 4, seed=1)'
    opened = notebook("import muppetnb as mnb\nmnb.explore(mnb.both_dice(), seed=1)", tournament)

    def table_from(control):
        with opened.page.expect_download() as download:
            control.click()
        return pd.read_csv(download.value.path())

    opened.button("Run 10,000").click()
    assert table_from(opened.button("Download the trials (CSV)")).shape == (10_000, 3)
    assert set(table_from(opened.page.get_by_role("link", name="Download the games")).bot_1) == {"Zoë", "b"}
