"""Practice in a real JupyterLab, on a small laptop's screen."""

from playwright.sync_api import expect

from tests.luck import KERNEL_STARTUP

ROOM = 530  # what JupyterLab leaves of a screen 650 pixels high
TALLEST = [("at-least-one", 3, "home_within_some_spins"), ("multiply", 3, "reach_the_well_and_jump")]


def test_the_tallest_questions_fit_and_work_by_keyboard(notebook):
    book = notebook(
        KERNEL_STARTUP + "import muppetnb as mnb\npanel = mnb.practice()\npanel",
        viewport={"width": 1366, "height": 650},
    )
    page = book.page
    card, box = page.locator(".mnb-practice"), page.get_by_label("Your answer")
    expect(box).to_be_visible()
    for skill, level, template in TALLEST:
        book.run(
            f"panel._skill.value, panel._level.value = {skill!r}, {level}\n"
            f"while panel.drill.question.template != {template!r}: panel._go_on()"
        )
        ask = book.run("print(panel.drill.question.problem.ask)").strip()
        expect(card).to_contain_text(ask)
        box.fill(book.run("print(panel.drill.question.check.misconceptions[0].value)").strip())
        box.press("Enter")
        expect(card).to_contain_text("Not yet")
        book.button("Hint").click()
        book.button("Another hint").click()
        expect(card.locator(".mnb-hint")).to_have_count(2)
        assert card.bounding_box()["height"] <= ROOM
        assert page.locator(".mnb-asked > :first-child").evaluate(
            "text => text.scrollWidth <= text.clientWidth"
        )

        box.fill(book.run("print(panel.drill.question.problem.answer)").strip())
        box.press("Enter")
        expect(card).to_contain_text("Right!")
        expect(card.locator(".mnb-right")).to_be_focused()
        page.keyboard.press("Enter")
        expect(card).to_contain_text("Right!")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(card).not_to_contain_text("Right!")
        expect(card.locator(".mnb-exercise input").first).to_be_focused()

    book.run(
        "panel._skill.value, panel._level.value = 'venn', 2\n"
        "while not panel.drill.question.problem.before: panel._go_on()\n"
        "step = panel.drill.question.parts[0].question\n"
        "panel.book.answer(step, step.as_typed({id: step.slots[id].value for id in step.places}))"
    )
    expect(box).to_be_visible()
    assert box.bounding_box()["x"] > card.bounding_box()["x"] + 550, "Part (b) stands beside the diagram."
