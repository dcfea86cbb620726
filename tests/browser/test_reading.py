"""The glossary and reading aloud, with a stand-in for the browser's voices."""

import shutil

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.live.serving import RunningClass, device
from tests.live.teaching import button
from tests.tasks.school import CASES

PHONE = {"width": 360, "height": 700}
VOICES = """voices => {
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  Object.assign(speechSynthesis, {
    getVoices: () => voices.map(([lang, localService]) => ({ lang, localService, default: false })),
    speak: (line) => saying.push(line),
    cancel: () => (window.saying = []),
  }).cancel();
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""


def said(page, name="Read aloud", voice="en-GB", on=":not(.mnb-reply)"):
    page.locator(f"{on} > .mnb-read-aloud[title='{name}']").last.click()
    assert page.evaluate("[...new Set(saying.map((line) => line.voice.lang))]") == [voice]
    return page.evaluate("saying.map((line) => line.text)")


def test_a_class_has_terms_explained_and_questions_read(browser, tmp_path):
    shutil.copy(CASES / "reading.md", tmp_path)
    with (
        RunningClass(tmp_path, "--lesson=reading.md") as run,
        device(browser, run.pupils_link, "Bo", viewport=PHONE) as page,
    ):
        terms, meaning = page.locator(".mnb-term"), page.locator(".mnb-meaning")
        button(page, "I have written it down").click()
        button(page, "Hint").click()
        expect(terms).to_have_text(["fair", "mean", "Independent", "events", "sample space"])
        button(page, "Independent").click()
        expect(meaning).to_contain_text("does not change the chances")
        assert 0 < meaning.bounding_box()["x"] < PHONE["width"] - meaning.bounding_box()["width"]
        page.keyboard.press("Escape")
        expect(meaning).to_be_empty()
        page.keyboard.press("Enter")
        expect(meaning).to_be_visible()
        page.locator(".mnb-screen-title").click()
        expect(meaning).to_be_empty()

        page.evaluate(VOICES, [["en-US", False], ["es-ES", True]])
        expect(button(page, "Read aloud")).to_have_count(0)
        page.evaluate(VOICES, [["en-US", False], ["en-GB", True]])
        assert said(page)[1:] == [
            "Independent events are independent. Is the probability of A given B, is about 2 fifths times "
            "open bracket, 1 minus p, close bracket to the power k minus 1?",
            "7 over 36 divided by 0 point 2 5, an outcome",
            "turn symbol and one half of 1000 squared",
            "5 choose 3",
        ]
        assert serious_findings(page.locator(".mnb-app")) == []
        assert page.evaluate("document.body.scrollWidth") == PHONE["width"]
        button(page, "Read aloud").first.click()
        assert page.evaluate("saying") == []
        [hint] = said(page, on=".mnb-reply")
        assert hint.startswith("Hint: ")
        assert "sample space" in hint
        assert said(page)[0].startswith("A fair die has a mean.")
        button(page, "Next").click()
        page.wait_for_function("!saying.length")

        for words in ("It is biased.", "It is not."):
            page.get_by_label("Your answer").fill(words)
            button(page, "Save my answer").click()
            expect(page.locator(".mnb-feedback")).to_contain_text("Each outcome")
        expect(page.locator(".mnb-feedback")).to_contain_text("It is biased.")
        expect(terms).to_have_text(["outcome"])
        assert "Each outcome counts." in said(page, on=".mnb-feedback .mnb-reply:first-child")[0]

        button(page, "Next").click()
        expect(page.locator(".mnb-picture img")).to_be_visible()
        assert said(page)[1].startswith("Bar chart. Exact chances. blue, blue: one third")
        button(page, "Next").click()
        expect(page.locator(".mnb-built")).to_be_visible()
        assert said(page)[1].startswith("Tree diagram. draw 1. red.")


def test_a_test_is_read_but_not_explained(browser, tmp_path):
    for name in ("sweets.md", "sweets.png"):
        shutil.copy(CASES / name, tmp_path)
    with (
        RunningClass(tmp_path, "--lesson=sweets.md") as run,
        device(browser, run.teachers_link) as teacher,
        device(browser, run.pupils_link, "Bo") as page,
    ):
        button(teacher, "Tasks").click()
        button(teacher, "New test").click()
        teacher.get_by_label("On", exact=True).select_option("A bag of sweets")
        button(teacher, "Set the test").click()
        button(teacher, "Open the test").click()
        page.evaluate(VOICES, [["en-GB", True]])
        button(page, "I have written it down").click()
        button(page, "Start the test").click()
        expect(button(page, "Read aloud")).to_have_count(3)
        story, ask = said(page)
        assert story.startswith("A paper bag, with red and green sweets spilling out. Your bag holds")
        assert ask == "What is the probability that both are the same colour?"
        expect(page.locator(".mnb-sitting .mnb-term")).to_have_count(0)


def test_each_panel_of_a_notebook_keeps_to_its_language(notebook):
    page = notebook(
        "import muppetnb as mnb\nmnb.practice('scale')",
        f"mnb.set_language('es')\nmnb.lesson({str(CASES / 'reading.md')!r})",
        own_page=True,
    ).page
    page.evaluate(VOICES, [["en-GB", True], ["es-MX", True]])
    assert said(page)
    story, ask, *options = said(page, "Leer en voz alta", "es-MX")
    assert story.endswith("es 0 coma 2 5.")
    assert "la probabilidad de A sabiendo que B, es aproximadamente 2 quintos por abre paréntesis" in ask
    assert options[-1] == "combinaciones de 5 tomados de 3 en 3"
    expect(page.locator(".mnb-pages .mnb-term")).to_have_text(["media", "muestra"])
