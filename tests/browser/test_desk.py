"""The editor in JupyterLab, the teacher's top bar, and stopping a long simulation."""

import re
import sys

from playwright.sync_api import expect

from muppetnb.lessons.file.reader import read_lesson
from tests.browser.test_switching_language import switch
from tests.browser.test_teaching import SMALL_LAPTOP, SOON, button
from tests.live.serving import RunningClass, RunningClasses, device

SLOW = """+++
id = "slow"
title = "Slow"
+++

```experiment
id = "die"
die = 6
```

```simulate
id = "many"
experiment = "die"
event = 6
```
"""
SLOWLY = """import time, muppetnb.cli
from muppetnb.widgets.lab import Explorer
simulate = Explorer._simulate
Explorer._simulate = lambda self, trials: time.sleep(trials / 100) or simulate(self, trials)
muppetnb.cli.main()"""


def test_a_question_is_written_and_tried_in_a_notebook(notebook):
    book = notebook("import muppetnb as mnb\nmnb.edit('mine.md')", viewport=SMALL_LAPTOP)
    editor = book.page.locator(".mnb-editor")
    book.button("Number question").click()
    expect(editor).to_contain_text("Pupils get your changes, except")
    editor.get_by_label("Ask", exact=True).press_sequentially("A bad day, mid odds?")  # Jupyter's shortcuts
    editor.get_by_label("Answer", exact=True).fill("3/8")
    editor.get_by_label("Your answer").fill("0.375")
    book.button("Check").click()
    expect(editor.locator(".mnb-feedback")).to_contain_text("Right!")
    [question] = read_lesson(book.file.with_name("mine.md")).questions
    assert (question.prompt, question.answer) == ("A bad day, mid odds?", 3 / 8)


def test_the_top_bar_stays_put_and_a_form_outlasts_a_change_of_language(browser, tmp_path):
    with RunningClasses(tmp_path) as run:
        run.directory.make("8B").live().set_open("2")
        with device(browser, run.link_to("8B"), viewport=SMALL_LAPTOP) as page:
            button(page, "Ask").click()
            before = [page.locator(".mnb-marquee").bounding_box(), button(page, "Tasks").bounding_box()]
            page.get_by_label("Your question").fill("Well?")
            button(page, "Ask the class").click()
            button(page, "Pause everybody").click()
            expect(button(page, "Paused: carry on")).to_be_visible(**SOON)
            assert [
                page.locator(".mnb-marquee").bounding_box(),
                button(page, "Tasks").bounding_box(),
            ] == before
            button(page, "Tasks").click()
            button(page, "New test").click()
            page.get_by_label("Title").fill("Half ty")
            switch(page, "es-ES")
            expect(page.get_by_label("Título")).to_have_value("Half ty")


def test_what_is_typed_in_the_editor_as_the_line_goes_is_there_after_a_reload(browser, tmp_path):
    with RunningClasses(tmp_path) as run, device(browser, run.teachers_link) as page:
        button(page, "Write a lesson").click()
        button(page, "Written answer").click()
        page.get_by_label("Ask", exact=True).fill("Why?")
        expect(page.locator(".mnb-outline")).to_contain_text("Why?", **SOON)
        page.evaluate("() => { WebSocket.prototype.send = () => {} }")
        page.get_by_label("Model", exact=True).fill("Because.")
        page.get_by_label("Model", exact=True).blur()
        page.reload()
        expect(page.locator(".mnb-preview")).to_contain_text("Why?", **SOON)
        [file] = (tmp_path / "data" / "lessons").glob("*.md")
        assert read_lesson(file).questions[0].model == "Because."


def test_a_long_simulation_is_stopped_and_keeps_its_trials(browser, tmp_path):
    (tmp_path / "slow.md").write_text(SLOW)
    with (
        RunningClass(tmp_path, "--lesson=slow.md", command=(sys.executable, "-c", SLOWLY)) as run,
        device(browser, run.pupils_link, "Ann") as page,
    ):
        button(page, "Run 10,000").click()
        stop = page.get_by_role("button", name="Stop")
        stop.click(delay=200)  # its label changes between the press and the release
        expect(stop).to_be_hidden()
        expect(page.locator(".mnb-score")).to_contain_text("out of", **SOON)
        trials = re.search(r"out of ([\d,]+)", page.locator(".mnb-score").inner_text())[1]
        assert 0 < int(trials.replace(",", "")) < 10_000
