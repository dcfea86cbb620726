"""The tally as a teacher uses it, with the class calling out numbers."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.reports.test_tables import xlsx

TALL = {"width": 1366, "height": 2000}  # JupyterLab draws only the cells in view
SHEET = [
    ["8B at the well"],
    ["Group", "Successes (2 or 3)", "Tries", "Successes ÷ tries"],
    ["Zoë", 8, 20, 0.4],
    ["Back row", 11, 25, 0.44],
    ["Sam", "absent"],
    ["Window", 31, 20, 1.55],
    ["Door", 6, 20, 0.3],
    ["All groups", 25, 65],
]


def test_calling_out_a_spreadsheet_and_a_restart(notebook, tmp_path):
    teacher = notebook('import muppetnb as mnb\nmnb.tally(1, "8B")', viewport=TALL)
    page, tally = teacher.page, teacher.page.locator(".mnb-panel").first
    tally.get_by_label("Lesson").select_option(index=1)
    expect(tally).to_contain_text("jumps that end in the pool")

    tally.get_by_label("Group", exact=True).click()
    page.keyboard.type("Ann\n8\n20\nBo\n9\nCy\n7\nDi\n7\nEd")  # with no wait for the kernel
    expect(tally).to_contain_text("4 groups: 31 in 80")
    expect(tally.get_by_label("Group", exact=True)).to_have_value("Ed")
    expect(tally.get_by_label("Take out").locator("option")).to_have_text(
        ["Choose a group", "Ann", "Bo", "Cy", "Di"]
    )

    tally.get_by_label("Take out").select_option("Bo")
    tally.get_by_label("Show the exact answer").check()
    teacher.button("Remove this group").dblclick(delay=100)
    expect(tally).to_contain_text("3 groups: 22 in 60")

    (tmp_path / "8B.xlsx").write_bytes(xlsx(results=SHEET))
    with page.expect_file_chooser() as chooser:
        teacher.button("Upload files").click()
    chooser.value.set_files(tmp_path / "8B.xlsx")
    expect(tally).to_contain_text("Ticked: 3 groups, with 25 in 65")
    tally.get_by_label("Row 7").uncheck()
    expect(tally).to_contain_text("Ticked: 2 groups")
    assert tally.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert serious_findings(tally) == []
    teacher.button("Add the ticked rows").dblclick(delay=100)
    expect(tally).to_contain_text("5 groups: 41 in 105")

    teacher.button("Clear this tally").click()
    expect(tally).to_contain_text("No results yet")
    teacher.restart()
    teacher.run_all()
    expect(tally).not_to_contain_text("returns it at any time")
    tally.get_by_label("Lesson").select_option(index=1)
    teacher.button("Bring back").click()
    expect(tally).to_contain_text("5 groups: 41 in 105")
