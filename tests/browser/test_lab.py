import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.jupyter import wait_until

ROOM = 610  # the height of a notebook in JupyterLab on a 1366 by 768 screen


def assert_fits(book):
    panel = book.page.locator(".mnb-panel").first
    assert panel.bounding_box()["height"] <= ROOM
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth + 1")


def test_exploring_by_keyboard(notebook):
    book = notebook("import muppetnb as mnb\nlab = mnb.explore(mnb.well_jump(), seed=1)\nlab")
    page, score = book.page, book.page.locator(".mnb-score")
    book.button("Run 10").press("Enter")
    expect(score).to_contain_text("out of 10 trials")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(score).to_contain_text("out of 110 trials")
    expect(book.button("Run 100")).to_be_focused()
    page.get_by_label("Watch").select_option("pool")
    splashes = book.value("lab.sample.count('pool')")
    expect(score).to_contain_text(f"pool: {splashes} out of")
    assert "2/5" not in page.locator(".mnb-lab").aria_snapshot()

    book.button("Show the exact answer").press("Enter")
    expect(score).to_contain_text("Exact chance: 2/5 = 40%")
    expect(book.button("Hide the exact answer")).to_be_focused()
    expect(score).to_have_attribute("aria-live", "polite")
    for words in ("Exact chances laid over them", "its 95% band"):
        assert (
            page.get_by_alt_text(words).evaluate("async img => (await img.decode(), img.naturalWidth)") > 450
        )
    assert_fits(book)


def test_the_fraggle_jumps_on_the_board(notebook):
    book = notebook("import muppetnb as mnb\nstation = mnb.jump_station(seed=1)\nstation", theme="Dark")
    canvas, score = book.page.locator("canvas.mnb-board"), book.page.locator(".mnb-score")
    expect(score).to_contain_text("No jumps yet")
    at_the_well = canvas.screenshot()
    book.button("Jump 1").click()
    expect(score).to_contain_text("out of 1 jump,")
    wait_until(lambda: not book.value("station.view.moving"), "the jump to end")
    assert canvas.screenshot() != at_the_well
    book.button("Jump 10,000").click()
    expect(score).to_contain_text("out of 10,001 jumps")
    canvas.click()
    expect(book.page.locator(".mnb-callout")).not_to_contain_text("last jump")
    assert_fits(book)


def test_making_a_house_rule_and_playing_by_it(notebook):
    book = notebook(
        "import muppetnb as mnb\nshop = mnb.workshop(seed=1)\nshop", "mnb.odds(mnb.FraggleRock())"
    )
    page = book.page
    expect(page.locator(".mnb-odds")).to_have_count(1)  # a turn's odds bring a style for the whole page
    expect(page.locator(".mnb-rule-odds")).to_have_css("max-width", "none")
    page.get_by_label("Green face 6").select_option("8")
    expect(page.locator(".mnb-lab .mnb-callout:has(.widget-html-content:not(:empty))")).to_contain_text(
        "Tick 8"
    )
    page.get_by_role("checkbox", name="8", exact=True).press("Space")
    expect(page.locator(".mnb-rule-odds")).to_contain_text("3/5 = 60%")
    expect(page.get_by_alt_text("P(pool) = 1/5 + 1/5 + 1/5 = 3/5")).to_be_visible()
    assert_fits(book)

    book.button("Play by these rules").click()
    page.locator(".mnb-choices .mnb-primary:visible").first.click()
    wait_until(lambda: book.value("len(shop.game.history)") == 2, "the first roll")
    assert book.value("shop.game.board.green.faces") == ["turn", 2, 3, 4, 5, 8]


def test_cell_values_show_fractions_pictures_and_users_text(notebook):
    book = notebook(
        "import muppetnb as mnb\nodd = mnb.Die(['$x$ <i>y', 1, 1])\nodd", "odd.p(1)", "odd.tree(1)"
    )
    outputs = book.page.locator(".jp-OutputArea-output")
    expect(outputs.nth(0).locator("tbody tr")).to_have_text(["12/366.7%", "$x$ <i>y1/333.3%"])
    expect(outputs.nth(1)).to_have_text("2/3 ≈ 66.7%")
    expect(outputs.nth(2).locator("img")).to_be_visible()
    book.page.get_by_text("The picture in words").click()
    expect(outputs.nth(3).get_by_text("Tree diagram")).to_be_visible()


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_serious_in_any_of_the_three_widgets(notebook, theme):
    book = notebook(
        "import muppetnb as mnb\nmnb.explore(mnb.well_jump(), seed=1)",
        "mnb.jump_station(seed=1)",
        "mnb.workshop(seed=1)",
        theme=theme,
        viewport={"width": 1366, "height": 2000},
    )
    explorer, station, shop = (book.page.locator(".mnb-panel").nth(index) for index in range(3))
    for panel, run in ((explorer, "Run 100"), (station, "Jump 10")):
        expect(book.button(run)).to_be_visible()
        assert serious_findings(panel) == []
        book.button(run).click()
        panel.get_by_role("button", name="Show the exact answer").click()
        expect(panel.get_by_alt_text("its 95% band")).to_be_visible()
        assert serious_findings(panel) == []

    expect(shop.get_by_alt_text("Tree diagram")).to_be_visible()
    assert serious_findings(shop) == []
    shop.get_by_label("Green face 6").select_option("8")
    book.button("Play by these rules").click()
    expect(shop.locator(".mnb-notice")).to_contain_text("Mend them first")
    assert serious_findings(shop) == []
