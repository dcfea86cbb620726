"""Lesson 2 as a pupil does it: page by page, and in her copy of the released notebook."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from muppetnb.work.hand_in import from_code, from_json
from tests.browser.axe import serious_findings
from tests.browser.cable import Cable
from tools.notebooks import COURSE

LESSON = "lesson-2-the-well-jump.ipynb"
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/released-notebook-cells.json").read_bytes())
TALL = {"width": 1366, "height": 7000}  # JupyterLab draws only the cells in view
PAINTED = "document.querySelector('canvas.mnb-board')?.getContext('2d').getImageData(99, 99, 1, 1).data[3]"


def cell(notebook, code):
    return notebook.page.locator(".jp-CodeCell").filter(has_text=code).locator(".mnb-panel").first


def click(panel, label):
    panel.get_by_role("button", name=label, exact=True).click()


def test_the_pages_by_keyboard_and_after_a_restart(notebook):
    pupil = notebook(copy_of=COURSE / LESSON, viewport={"width": 1366, "height": 650})
    view, keys = pupil.page.locator(".mnb-pages"), pupil.page.keyboard
    expect(pupil.button("Next")).to_be_in_viewport()
    expect(view.get_by_role("heading")).to_be_in_viewport()
    expect(pupil.page.locator(".jp-CodeCell").first.locator(".cm-content")).to_be_hidden()

    pupil.button("Next").press("Enter")
    expect(view.get_by_role("heading", name="Predict")).to_be_focused()
    expect(view.get_by_label("Your guess")).to_be_visible()
    for key in ("x", "Tab", "Tab", "1", "/", "3", "Enter"):  # JupyterLab would take the x to cut the cell
        keys.press(key)
    expect(view).to_contain_text("Locked in: 1/3")
    assert serious_findings(view) == []
    click(view, "Next")
    click(view, "Roll the die")
    expect(view).to_contain_text("rolled")
    click(view, "Back")
    expect(view.locator("canvas")).to_have_count(0)
    click(view, "Next")
    expect(view).to_contain_text("rolled")
    pupil.page.wait_for_function(PAINTED)

    click(view, "Your name or code")
    view.get_by_label("Name or group").fill("Ann")
    click(view, "Back to the lesson")
    expect(view).to_contain_text("This is the work of Ann.")
    click(view, "Next")
    expect(view.get_by_role("heading", name="Simulate")).to_be_focused()
    pupil.restart()
    pupil.run_all()
    click(view, "Run 10")
    expect(view).to_contain_text("out of 10 trials")
    expect(view).to_contain_text("This is the work of Ann.")


def test_the_released_lesson_2_from_prediction_to_hand_in(notebook):
    pupil = notebook(*RELEASED[LESSON], viewport=TALL)
    guess, board, simulation, exact, compare, explain = (
        cell(pupil, f'("{key}")') for key in ("guess", "board", "simulation", "exact", "compare", "explain")
    )
    hand_in = cell(pupil, "hand_in()")
    expect(hand_in).to_contain_text("Questions still to do: 1, 2")
    expect(board).to_contain_text("This opens after your prediction")
    assert not re.search(r"\b2/5\b|40%", pupil.page.locator(".jp-Notebook").inner_text())

    guess.get_by_label("Your guess").press_sequentially("1 in 3\n")
    expect(guess).to_contain_text("Locked in: 1/3")
    click(board, "Roll the die")
    for _ in range(25):
        pupil.page.keyboard.press("Enter")
    click(board, "10 quick jumps")
    click(simulation, "Run 10,000")
    expect(simulation).to_contain_text("out of 10,000 trials")

    for typed, reply in [
        ("40", "Do you mean 40%?"),
        ("2/6", "What happens on the turn symbol?"),
        ("0,4", "Right!"),
    ]:
        exact.get_by_label("Your answer").fill(typed)
        click(exact, "Check")
        expect(exact).to_contain_text(reply)
    expect(compare.get_by_alt_text("Your prediction, 33.3%")).to_be_visible()
    explain.get_by_label("Your answer").fill("The turn symbol is <b>rolled again</b>.")
    click(explain, "Save my answer")
    expect(explain).to_contain_text("Compare yours with ours")
    code = pupil.value("lesson.code")
    expect(hand_in.get_by_label("Your hand-in code")).to_have_value(code)

    pupil.restart()
    pupil.run_all()
    assert pupil.value("lesson.code") == code
    expect(exact).to_contain_text("Right!")
    expect(simulation).to_contain_text("out of 10,000 trials")
    with pupil.page.expect_download() as download:
        click(hand_in, "Download the file")

    at_home = notebook(
        "import muppetnb as mnb\nlesson = mnb.lesson(2)\nlesson.start()", 'lesson.ask("explain")'
    )
    click(cell(at_home, "start()"), "Go on from a code")
    with at_home.page.expect_file_chooser() as chooser:
        click(cell(at_home, "start()"), "Upload your file")
    chooser.value.set_files(download.value.path())
    expect(at_home.page.get_by_label("Your answer")).to_have_value("The turn symbol is <b>rolled again</b>.")


def test_one_click_hands_in_what_is_on_the_screen_over_a_slow_connection(lab, notebook):
    with Cable(lab.address) as cable:
        pupil = notebook(
            "import muppetnb as mnb\nlesson = mnb.lesson(4)\nlesson.ask('explain')",
            "lesson.hand_in()",
            server=lab._replace(address=cable.link),
            permissions=["clipboard-read", "clipboard-write"],
        )
        page, area = pupil.page, pupil.page.get_by_label("Your answer")
        area.fill("asdf asdf asdf")
        pupil.button("Save my answer").click()
        expect(cell(pupil, "explain")).to_contain_text("Compare yours with ours")
        cable.delay = 0.3
        area.fill("Both dice, mostly")
        with page.expect_download() as download:
            pupil.button("Download the file").click()
        answer = from_json(download.value.path().read_text("utf-8"), "it").answer("explain")
        assert (answer.tries, answer.latest) == (["asdf asdf asdf"], "Both dice, mostly")

        page.get_by_label("Name or group").press_sequentially("Zoë Lee", delay=200)
        area.fill("Both dice, but not near home")
        pupil.button("Copy the code").click()
        expect(page.locator(".mnb-toast")).to_have_text("Copied.")
        work = from_code(page.evaluate("navigator.clipboard.readText()"))
        assert (work.name, work.answer("explain").latest) == ("Zoë Lee", "Both dice, but not near home")
        cable.delay = 0
        pupil.page.goto(lab.url(pupil.file))  # the cable is about to go
        pupil.wait_for_kernel()


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_every_kind_of_panel_fits_and_passes_axe(notebook, theme):
    page = notebook(
        "import muppetnb as mnb\nlesson = mnb.lesson(9)\nlesson.answer('guess', '1/3')",
        "lesson.start()",
        *(f'lesson.show("{key}")' for key in ("guess", "board", "limit", "proof", "design", "explain")),
        "lesson.hand_in()",
        theme=theme,
        viewport=TALL,
    )
    proof, design = cell(page, '("proof")'), cell(page, '("design")')
    proof.get_by_role("radio").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Tab", "Enter"):
        page.page.keyboard.press(key)
    expect(proof).to_contain_text("Not yet. 50% is inside")
    if theme == "Dark":  # so that axe sees both games' controls
        design.get_by_label("Game", exact=True).select_option("Fraggle Rock")
    click(design, "Play 10,000")
    expect(design).to_contain_text("more...")
    click(design, "Stop")
    expect(design).not_to_contain_text("more...")
    panels = page.page.locator(".jp-OutputArea-output > .mnb-panel")
    expect(panels).to_have_count(8)
    for panel in panels.all():
        assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
        assert serious_findings(panel) == []


def test_double_clicks_and_running_everything_again(notebook):
    page = notebook(
        "import muppetnb as mnb\nlesson = mnb.lesson(1)\nlesson.ask('guess')",
        'lesson.show("board")',
        'lesson.ask("spins")',
        viewport=TALL,
    )
    cell(page, "guess").get_by_label("Your guess").press_sequentially("50/50\n")
    board, spins = cell(page, '("board")'), cell(page, '("spins")')
    for panel, label in [(board, "Spin the clapboard"), (spins, "Hint")]:
        panel.get_by_role("button", name=label, exact=True).dblclick(delay=100)
    expect(spins).to_contain_text("Hint:")
    assert page.value("[len(lesson.show('board').game.steps), lesson.ask('spins').answer.hints]") == [2, 1]

    page.reload()
    page.run_all()
    expect(board).to_contain_text("1 spin so far")
    expect(board).to_contain_text("spun Act")
    page.page.wait_for_function(PAINTED)
