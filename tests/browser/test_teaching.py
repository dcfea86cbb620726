"""A pupil, the teacher and the projector, each in a real browser, in a class of thirty."""

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.jupyter import PATIENCE
from tests.live.made_up_class import NAMES, answer, part_way_through_lesson_2, seat
from tests.live.serving import RunningClass, device

SMALL_LAPTOP = {"width": 1366, "height": 650}
SOON = {"timeout": PATIENCE * 1000}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_teacher_watches_pauses_reveals_and_projects(browser, tmp_path):
    with RunningClass(tmp_path, "--lesson=2") as run:
        part_way_through_lesson_2(run.live, NAMES[:-2])
        with (
            device(browser, run.teachers_link, viewport=SMALL_LAPTOP) as teacher,
            device(browser, run.pupils_link, "Zoe") as zoe,
        ):
            button(teacher, "Ben").click()
            teacher.get_by_label("Name", exact=True).fill("Half typ")
            button(zoe, "Next").click()
            zoe.get_by_label("Your guess").fill("1/3")
            zoe.get_by_label("Your guess").press("Enter")
            expect(button(teacher, "Zoe, question 1: Answered")).to_be_visible(**SOON)
            expect(teacher.get_by_label("Name", exact=True)).to_have_value("Half typ")
            expect(teacher.get_by_label("Name", exact=True)).to_be_focused()

            button(teacher, "Ada").focus()
            teacher.keyboard.press("ArrowRight")
            answer(seat(run.live, "Abe"), "guess", "1/2")  # every row moves down
            expect(button(teacher, "Abe")).to_be_visible(**SOON)
            teacher.keyboard.press("Enter")
            expect(teacher.get_by_role("heading", name="Ada, question 1")).to_be_visible(**SOON)
            expect(teacher.locator(".mnb-grid-key")).to_be_in_viewport(ratio=1)
            assert serious_findings(teacher.locator(".mnb-app")) == []

            button(teacher, "Answers").click()
            expect(teacher.get_by_text("That is the first roll alone")).to_be_visible(**SOON)
            assert serious_findings(teacher.locator(".mnb-app")) == []

            button(teacher, "Pause everybody").click()
            expect(zoe.get_by_role("heading", name="Paused")).to_be_visible(**SOON)
            button(teacher, "Paused: carry on").click()

            with teacher.expect_popup() as opened:
                teacher.get_by_role("link", name="Projector").click()
            projector = opened.value
            expect(projector.get_by_role("img", name="Each dot is a prediction")).to_be_visible(**SOON)
            expect(projector.get_by_role("img", name="The exact chance")).to_have_count(0)
            button(teacher, "Results").click()
            button(teacher, "Reveal the exact answer").first.click()
            button(teacher, "Reveal it").click()
            expect(projector.get_by_role("img", name="The exact chance is 2/5")).to_have_count(3, **SOON)
            assert not set(NAMES) & set(projector.locator("body").inner_text().split())
            run.live.hold("2", 5, 5)
            expect(zoe.locator(".mnb-pages")).to_contain_text("as if the turn symbol", **SOON)
            assert serious_findings(teacher.locator(".mnb-app")) == []
            assert serious_findings(projector.locator(".mnb-app")) == []
