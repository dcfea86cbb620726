"""A question in parts, with a picture and the pupil's own numbers."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.axe import serious_findings

SWEETS = Path(__file__).parents[1] / "cases/sweets.md"


def test_her_numbers_stay_in_view_beside_the_last_part(notebook):
    cell = f"import muppetnb as mnb\nmnb.lesson({str(SWEETS)!r})"
    pupil = notebook(cell, viewport={"width": 1366, "height": 650})
    view = pupil.page.locator(".mnb-pages")
    expect(view.get_by_alt_text("A paper bag")).to_have_js_property("naturalWidth", 360)
    red, green = map(int, re.findall(r"\d+", (stem := view.get_by_text("Your bag holds")).inner_text()))
    last = view.get_by_label("Your answer").last
    last.press_sequentially(f"{red * (red - 1) + green * (green - 1)}/{(red + green) * (red + green - 1)}\n")
    expect(view.locator(".mnb-feedback").last).to_contain_text("Right!")
    expect(stem).to_be_in_viewport()
    assert serious_findings(view) == []
