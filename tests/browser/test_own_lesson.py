"""A teacher's own lesson, from its first page to her markbook."""

import re
from pathlib import Path

from playwright.sync_api import expect

from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.notebook import notebook_json
from tests.browser.axe import serious_findings

SOCKS = Path(__file__).parents[1] / "cases/socks.md"


def test_socks_from_the_first_page_to_the_markbook(notebook, tmp_path):
    (file := tmp_path / "socks.ipynb").write_text(notebook_json(read_lesson(SOCKS), str(SOCKS)), "utf-8")
    pupil = notebook(
        copy_of=file,
        viewport={"width": 1366, "height": 650},
        permissions=["clipboard-read", "clipboard-write"],
    )
    view = pupil.page.locator(".mnb-pages")

    def turn_to(words):
        pupil.button("Next").click()
        expect(view.locator(".mnb-leaf")).to_contain_text(words)

    def answer(typed, button, reply):
        view.get_by_role("textbox").fill(typed)
        pupil.button(button).click()
        expect(view.locator(".mnb-feedback")).to_contain_text(reply)

    expect(view).to_contain_text("A drawer holds 3 red socks")
    answer("1/2", "Lock it in", "Locked in: 1/2")
    turn_to("Aim for 20")
    pupil.button("Draw").click()
    pupil.button("Draw again").click()
    expect(view.locator(".mnb-bag .mnb-token")).to_have_count(7)
    view.get_by_label("Real results").press_sequentially("red red x 2, red blue x 7\n")
    expect(view).to_contain_text("10 goes so far")
    assert serious_findings(view) == []
    turn_to("No trials yet")
    pupil.button("Run 100").click()
    expect(view).to_contain_text("out of 100 trials")

    turn_to("Fill in the branches")
    view.get_by_role("textbox", name="red", exact=True).focus()
    pupil.page.keyboard.type("3/8\n5/8\n2/7\n5/7\n3/7\n4/7\n")
    expect(view.locator(".mnb-feedback")).to_contain_text("Right!")
    turn_to("Question 3")
    expect(view.locator("math")).to_be_visible()
    answer("17/32", "Check", "You put the first sock back")
    answer("13/28", "Check", "Right!")
    turn_to("expected gain")
    answer("-1/14", "Check", "Right!")
    turn_to("sure of a pair")
    view.get_by_role("radio", name="3").check()
    pupil.button("Check").click()
    expect(view.locator(".mnb-feedback")).to_contain_text("Right!")
    turn_to("not independent")
    answer("One sock is <b>gone</b>.", "Save my answer", "Compare yours with ours")

    turn_to("All done")
    view.get_by_label("Name or group").fill("Ann")
    pupil.button("Copy the code").click()
    expect(pupil.page.locator(".mnb-toast")).to_have_text("Copied.")
    code = pupil.page.evaluate("navigator.clipboard.readText()")

    teacher = notebook(
        f"import muppetnb as mnb\nbook = mnb.markbook('8B', lessons=[{str(SOCKS)!r}])\nmnb.tally('socks')",
        viewport={"width": 1366, "height": 2000},
    )
    tally = teacher.page.locator(".mnb-panel").first
    tally.get_by_label("Codes or a table").fill(code)
    teacher.button("Add what I pasted").click()
    expect(tally).to_contain_text(re.compile(r"1 group: [23] in 10"))
    rows = {row["question"]: row for row in teacher.value("book.rows()")}
    assert {(row["name"], row["lesson"]) for row in rows.values()} == {("Ann", "socks")}
    marks = {key: (rows[key]["right"], rows[key]["first_try"]) for key in ("tree", "match", "bet", "sure")}
    assert marks == {"tree": (True, True), "match": (True, False), "bet": (True, True), "sure": (True, True)}
