"""Typing results and uploading a class list, key for key as a teacher does."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.classes.test_class_lists import LISTS

TALL = {"width": 1366, "height": 2000}  # JupyterLab draws only the cells in view


def test_results_are_stored_as_they_were_typed(notebook):
    teacher = notebook('import muppetnb as mnb\nmnb.tally(2, "8B")', viewport=TALL)
    page, tally = teacher.page, teacher.page.locator(".mnb-panel").first
    tally.get_by_label("Group", exact=True).click()

    page.keyboard.type("Ann\n8\n20\nBo\n11\n25\nCy\n9\n20\nDi\n7\n20\n")  # with no wait for the kernel
    expect(tally).to_contain_text("4 groups: 35 in 85")
    page.keyboard.type("Ed\n6\n\nFlo\n5\nGus\n4\n30\n1\n3\n\n")  # the tries stay, with or without their Enter
    expect(tally).to_contain_text("8 groups: 53 in 185")
    expect(tally.locator("summary", has_text="8 groups")).to_be_attached()  # the table follows the total

    rows = tally.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].slice(0, 3).map(cell => cell.textContent).join(' '))"
    )
    typed = ["Ann 8 20", "Bo 11 25", "Cy 9 20", "Di 7 20", "Ed 6 20", "Flo 5 20", "Gus 4 30", "1 3 30"]
    assert [row for row in rows if row in typed] == typed
    expect(tally.get_by_label("Group", exact=True)).to_be_focused()
    expect(tally.get_by_label("Group", exact=True)).to_have_value("")


def test_a_class_list_is_looked_over_before_it_is_saved(notebook):
    teacher = notebook('import muppetnb as mnb\nmnb.markbook("8B")', viewport=TALL)
    page, markbook = teacher.page, teacher.page.locator(".mnb-panel").first
    teacher.button("Class list").click()
    with page.expect_file_chooser() as chooser:
        teacher.button("Upload a list").click()
    chooser.value.set_files(LISTS / "canvas.csv")
    expect(markbook).to_contain_text("Ticked: 3 pupils")
    assert markbook.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert serious_findings(markbook) == []

    markbook.get_by_label("Row 4").uncheck()
    expect(markbook).to_contain_text("Ticked: 2 pupils")
    teacher.button("Use this list").dblclick(delay=100)
    expect(markbook.get_by_label("Names")).to_have_value("Lee, Ann\nChild, Tom")
