"""The markbook of a class of 30, on a laptop's screen."""

import openpyxl
from playwright.sync_api import expect

from muppetnb.course import plan
from muppetnb.lessons.kinds.check import Check
from tests.browser.axe import serious_findings
from tests.classes.test_class_roll import EXPLAIN
from tests.classes.test_markbook_live import code, signed

TREE = plan(2).step("two-rolls")
FIRST = ["Ann", "Bo", "Cyrus", "Divya", "Eli", "Femi", "Gus", "Hana", "Ivo", "Zoë"]
CLASS = [f"{first} {last}" for first in FIRST for last in ("Lee", "Okafor", "Wiśniewska")]


def codes():
    for number, name in enumerate([*CLASS[1:], "Annie"]):
        for lesson in (1, 2, 3):
            pupil = signed(name, lesson)
            checks = [each for each in plan(lesson).questions if isinstance(each, Check)]
            for place, check in enumerate(checks[: len(checks) - number % 3]):
                if (number + place) % 3 == 0:
                    pupil.answer(check, "0")
                if (number * place) % 5 != 1:
                    pupil.answer(check, f"{float(check.answer):.4f}")
            if lesson == 2:
                pupil.answer(TREE, TREE.as_typed(dict.fromkeys(TREE.places, "1/2")))
                pupil.answer(EXPLAIN, "The turn symbol is rolled again, so only five faces count.")
            yield code(pupil)


def test_placing_marking_and_downloading(notebook, tmp_path):
    (tmp_path / "codes.txt").write_text("\n".join(codes()))
    cell = f"import muppetnb as mnb\nbook = mnb.markbook('8B')\nbook.set_class_list({CLASS})\n"
    cell += f"book.add({str(tmp_path / 'codes.txt')!r})\nbook"
    teacher = notebook(cell, viewport={"width": 1366, "height": 650})
    page, panel = teacher.page, teacher.page.locator(".mnb-markbook")

    def visit(tab, words):
        teacher.button(tab).click()
        expect(panel).to_contain_text(words)
        panel.evaluate("panel => panel.scrollIntoView()")
        assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
        assert serious_findings(panel) == []

    visit("Lessons", "Annie")
    visit("1 to place", "Work to place: 1")
    panel.get_by_label("Belongs to").select_option("Ann Lee")
    teacher.button("Place it").dblclick(delay=100)
    expect(panel).to_contain_text("No work is waiting")
    visit("Written answers", "A good answer")
    panel.get_by_label("Lesson").select_option(index=1)
    expect(panel).to_contain_text("0 of 30 marked")
    panel.get_by_label("Mark", exact=True).first.click()
    for typed in ("2", "Well put.", "1"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    expect(panel).to_contain_text("2 of 30 marked")
    visit("Questions", "Right after tries")
    visit("Skills", "lessons and practice")
    visit("One pupil", "Well put.")
    expect(panel).not_to_contain_text('{"')

    with page.expect_download() as download:
        teacher.button("Download .xlsx").click()
    download.value.save_as(tmp_path / "8B.xlsx")
    written = list(openpyxl.load_workbook(tmp_path / "8B.xlsx")["Written answers"].values)
    assert (written[1][0], *written[1][5:7]) == ("Ann Lee", 2, "Well put.")
    assert teacher.errors() == []
