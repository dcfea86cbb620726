"""Every screen of every lesson fits a small laptop, in JupyterLab with its file browser open.

For one lesson, with a picture of each screen:

    SCREENSHOTS=folder pytest tests/browser/test_screens.py -k lesson-2-
"""

import os
from pathlib import Path

import pytest

from muppetnb.course import plans
from tests.browser.jupyter import Notebook

ROOT = Path(__file__).parents[2]
SMALL_LAPTOP = {"width": 1366, "height": 650}
LESSONS = {plan.stem: plan.number for plan in plans()} | {"socks": str(ROOT / "tests/cases/socks.md")}

# How far the lesson overruns the notebook's window, down and across, once it has stopped changing.
OVERRUN = """async (state) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    const look = () => document.querySelector(`.mnb-pages.state-${state}:has(.mnb-leaf > .mnb-panel)`);
    for (let before, calm = 0, tries = 0; calm < 2; await pause()) {
        if (++tries > 900) throw new Error("The screen never came to rest.");
        const ready = look() && [...look().querySelectorAll("img")].every((image) => image.complete);
        const now = ready && `${look().offsetHeight} ${look().querySelectorAll("*").length}`;
        calm = now && now === before ? calm + 1 : 0;
        before = now;
    }
    const lesson = look();
    lesson.scrollIntoView({ block: "nearest" });
    const wide = [lesson, ...lesson.querySelectorAll(".mnb-built")].map((e) => e.scrollWidth - e.clientWidth);
    return [lesson.offsetHeight - lesson.closest(".jp-WindowedPanel-outer").clientHeight, Math.max(...wide)];
}"""


@pytest.fixture(scope="module")
def pupil(browser, lab):
    """One page and one kernel serve all the lessons, since starting them takes longer than a lesson does."""
    (folder := lab.root / "screens").mkdir()
    page = Notebook(browser, lab, Notebook.write(folder / "test.ipynb", ["lesson"]), viewport=SMALL_LAPTOP)
    page.run(f"import sys\nsys.path.insert(0, {str(ROOT)!r})")
    page.run("import muppetnb as mnb\nfrom tests.browser.fullest import states")
    page.run("from tests.luck import seed_entropy")
    yield page
    page.close()


@pytest.mark.parametrize("name", LESSONS)
def test_every_screen_fits_with_answers_and_feedback_showing(pupil, name):
    pupil.run(f"seed_entropy({name!r})")
    pupil.run(f"lesson = mnb.lesson({LESSONS[name]!r})\nwalk = enumerate(states(lesson))")
    pupil.run_all()
    too_big, visited = [], set()
    while state := pupil.value("next(walk, None)"):
        count, (number, what) = state
        visited.add(number)
        down, across = pupil.page.evaluate(OVERRUN, count)
        if down > 0 or across > 1:
            too_big.append(f"Screen {number}, {what}: {down} px too high, {across} px too wide")
            print(too_big[-1])
        if folder := os.environ.get("SCREENSHOTS"):
            pupil.page.screenshot(path=f"{folder}/{name}-{number:02}.png")
        assert pupil.errors() == []
    assert len(visited) == pupil.value("len(lesson.pages().screens)")
    pupil.run("lesson.pages().close()")
    assert not too_big, "\n".join(too_big)
