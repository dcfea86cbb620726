"""Pupils of one class, and panels of one notebook, each in a language of its own."""

import re
import shutil

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.jupyter import PATIENCE
from tests.browser.test_live_class import COINS, button
from tests.live.serving import RunningClass, device

PHONE = {"width": 360, "height": 700}
SLOWLY = {"timeout": PATIENCE * 1000}


def switch(page, tag):
    with page.expect_navigation():
        page.locator("#mnb-language select").select_option(tag)
    expect(page.locator(".mnb-app")).to_have_attribute("lang", tag, **SLOWLY)


def test_switching_loses_nothing_and_changes_nobody_elses_page(browser, tmp_path):
    shutil.copy(COINS, tmp_path)
    with (
        RunningClass(tmp_path, "--lesson=coins.md") as run,
        device(browser, run.pupils_link, "Bo") as bo,
        device(browser, run.pupils_link, locale="es-AR", viewport=PHONE) as ana,
    ):
        expect(ana.locator("html")).to_have_attribute("lang", "es-AR")
        ana.get_by_label("Tu nombre o tu código").fill("Ana")
        switch(ana, "es-MX")
        expect(ana.get_by_label("Tu nombre o tu código")).to_have_value("Ana")
        button(ana, "Entrar").click()
        button(ana, "Ya lo he anotado").click()
        assert ana.evaluate("document.body.scrollWidth") == PHONE["width"]
        assert serious_findings(ana.locator("#mnb-language")) == []

        button(bo, "Next").click()
        bo.get_by_label("Your answer").fill("1/8")
        switch(bo, "es-ES")
        expect(bo.locator(".mnb-question input")).to_have_value("1/8")
        expect(bo.locator(".mnb-feedback")).to_have_text("")

        button(bo, "Práctica").click()
        bo.locator(".mnb-practice select").first.select_option(index=1)
        switch(bo, "en")
        asked = bo.locator(".mnb-exercise .mnb-prompt").inner_text()
        bo.locator(".mnb-exercise input").first.fill("2/7")
        switch(bo, "es-ES")
        switch(bo, "en")
        assert bo.locator(".mnb-exercise .mnb-prompt").inner_text() == asked
        expect(bo.locator(".mnb-exercise input").first).to_have_value("2/7")

        button(bo, "Play together").click()
        button(bo, "Open a table").click()
        button(ana, "Jugar en grupo").click()
        ana.locator(".mnb-table-card button:enabled:visible").first.click()
        switch(ana, "en")
        for page in (ana, bo):
            expect(page.locator(".mnb-seats")).to_contain_text("Ana", **SLOWLY)


def test_each_panel_of_a_notebook_has_its_own_language(notebook):
    play = "mnb.play(mnb.FraggleRock())"
    page = notebook(f"import muppetnb as mnb\n{play}", f"mnb.set_language('es-MX')\n{play}").page
    expect(page.locator(".mnb-panel[lang=en] .mnb-board")).to_have_accessible_name(re.compile("The game"))
    expect(page.locator(".mnb-panel[lang=es-MX] .mnb-board")).to_have_accessible_name(re.compile("El tab"))
