"""Diagrams built in a real browser: by the keyboard alone, and by a finger on a tablet."""

import json

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.lessons.test_building import CASE

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


def open_steps(notebook, *keys, **options):
    start = f"import muppetnb as mnb\nlesson = mnb.lesson({str(CASE)!r})"
    page = notebook(start, *(f"lesson.show({key!r})" for key in keys), **options)
    cards = page.page.locator(".mnb-card:has(.mnb-built)")
    expect(cards).to_have_count(len(keys))
    return page, cards.all()


def press(page, *keys):
    for key in keys:
        page.page.keyboard.press(key)


def last_try(page, key):
    stored = json.loads(page.value(f"lesson.book.work.answer({key!r}).tries[-1]"))
    return {place.partition("#")[0]: text for place, text in stored.items()}


def test_by_keyboard(notebook):
    page, cards = open_steps(notebook, "tree", "either", "scale", "sketch")
    tree, shade, scale, sketch = cards

    tree.get_by_role("textbox", name="red", exact=True).focus()
    page.page.keyboard.type("3/8\n5/8\n3/8\n5/8\n3/7\n4/7\n")
    expect(tree.locator(".mnb-feedback")).to_contain_text("You put it back")
    expect(tree.get_by_role("img", name="wrong")).to_have_count(2)
    expect(tree.get_by_role("textbox", name="blue, then blue")).to_be_focused()
    press(page, *["Shift+Tab"] * 3)
    page.page.keyboard.type("0.29")
    expect(tree.get_by_role("img", name="wrong")).to_have_count(1)  # a changed box loses its cross
    press(page, "Tab", *"5/7", "Enter")
    expect(tree.locator(".mnb-feedback")).to_contain_text("Right!")

    shade.get_by_role("checkbox", name="A only").focus()
    press(page, "Space", "Tab", "Tab", "Space", "Tab", "Space", "Tab", "Enter")
    expect(shade.locator(".mnb-feedback")).to_contain_text("Right!")

    scale.get_by_role("slider").first.focus()
    press(page, "Home", *["ArrowUp"] * 5, "Tab", *["PageUp"] * 3, "Tab", "Home", "Tab", "Enter")
    expect(scale.locator(".mnb-feedback")).to_contain_text("Right!")
    assert last_try(page, "scale") == {"twenty": "0.05", "low": "0.8", "never": "0"}

    sketch.get_by_role("slider", name="Bar for 9").focus()
    press(page, *["End", "ArrowDown", "Tab"] * 3, "End")
    expect(sketch.locator(".mnb-bars-total")).to_have_text("97%")
    assert [finding for card in cards for finding in serious_findings(card)] == []
    press(page, "Tab", "Enter")
    expect(sketch.locator(".mnb-feedback")).to_contain_text("Your highest: 12. The true highest: 7.")


def test_by_touch_and_after_a_restart(notebook):
    page, cards = open_steps(notebook, "venn", "overlap", "scale", "sketch", theme="Dark", **TABLET)
    venn, shade, scale, sketch = cards

    def spot(locator, across, down):
        box = locator.bounding_box()
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def tap(locator, across, down):
        locator.scroll_into_view_if_needed()
        page.page.touchscreen.tap(**spot(locator, across, down))

    for across, down in (0.5, 0.21), (0.5, 0.39), (0.4, 0.75), (0.31, 0.57), (0.69, 0.57):  # beside the boxes
        tap(shade.locator(".mnb-drawing"), across, down)
    shade.get_by_role("button", name="Check").tap()
    expect(shade.locator(".mnb-feedback")).to_contain_text("Right!")

    for rail, across in zip(scale.locator(".mnb-rail").all(), [0.5, 0.8, -0.02], strict=True):
        tap(rail, across, 0.5)
    scale.get_by_role("button", name="Check").tap()
    expect(scale.locator(".mnb-feedback")).to_contain_text("needn't be equally likely")
    assert last_try(page, "scale") == {"twenty": "0.5", "low": "0.8", "never": "0"}

    sketch.scroll_into_view_if_needed()
    finger = page.page.context.new_cdp_session(page.page)
    first, *_, last = sketch.locator(".mnb-rail").all()
    for number, rail in enumerate([first, last]):  # one level stroke, too fast to be reported on the way
        touch = {"type": "touchMove" if number else "touchStart", "touchPoints": [spot(rail, 0.5, 0.6)]}
        finger.send("Input.dispatchTouchEvent", touch)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(sketch.locator(".mnb-bars-total")).to_have_text("110%")

    overlap = venn.get_by_role("textbox", name="A and B")
    overlap.tap()
    page.page.keyboard.type("3")
    sketch.get_by_role("button", name="Lock it in").tap()
    expect(sketch.locator(".mnb-feedback")).to_contain_text("all level")
    assert [finding for card in cards for finding in serious_findings(card)] == []
    assert page.page.evaluate(
        "[...document.querySelectorAll('.mnb-built')].every(d => d.scrollWidth <= d.clientWidth)"
    )

    overlap.evaluate("box => box.closest('.mnb-card').classList.add('before-the-restart')")
    page.restart()
    page.run_all()
    expect(page.page.locator(".before-the-restart")).to_have_count(0)
    expect(overlap).to_have_value("3")


def test_both_stages_of_a_tree_show_on_a_phone_and_what_does_not_fit_says_so(notebook):
    page = notebook("import muppetnb as mnb\nmnb.lesson(2).show('two-rolls')")
    tree = page.page.locator(".mnb-built")
    expect(tree.get_by_role("textbox")).to_have_count(6)
    tree.evaluate("tree => tree.style.width = '295px'")  # what a card leaves of a phone's 375
    assert tree.evaluate("tree => tree.scrollWidth <= tree.clientWidth")
    assert all(box.bounding_box()["width"] >= 44 for box in tree.get_by_role("textbox").all())
    expect(tree).to_have_attribute("data-more", "")
    tree.evaluate("tree => tree.style.width = '180px'")
    expect(tree).to_have_attribute("data-more", "right")
    assert "Swipe for more" in tree.evaluate("tree => getComputedStyle(tree, '::before').content")
    tree.evaluate("tree => tree.scrollTo(1000, 0)")
    expect(tree).to_have_attribute("data-more", "left")
