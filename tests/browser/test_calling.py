from playwright.sync_api import expect

from tests.browser.axe import serious_findings


def test_a_call_by_keyboard_and_its_answer_fit_a_small_screen(notebook):
    opened = notebook(
        "import muppetnb as mnb\nmnb.play(mnb.MuppetShow(seed=2), call_it=True)",
        viewport={"width": 1366, "height": 650},
    )
    page = opened.page
    opened.button("Spin the clapboard").press("Enter")
    expect(opened.button("Skip")).to_be_focused()
    expect(opened.button("95%")).to_be_in_viewport(ratio=1)
    page.keyboard.press("3")
    verdict = page.locator(".mnb-verdict")
    expect(verdict).to_contain_text("called 30%")
    expect(verdict).to_contain_text("3 of 40 equally likely spins")
    expect(verdict.locator("p").first).to_be_in_viewport(ratio=1)
    page.keyboard.press("3")
    assert serious_findings(page.locator(".mnb-panel")) == []
    expect(page.locator(".mnb-choices :focus")).to_be_visible()
