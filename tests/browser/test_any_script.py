"""A longer language, written right to left, on every screen of a class server and on its printed sheets.

For a picture of each screen, in that language or in a real one:

    SCREENSHOTS=folder SCREENS_IN=es-ES pytest tests/browser/test_any_script.py
"""

import os
import re
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from muppetnb import FraggleRock, course, odds
from muppetnb.classes.polls import ClassPolls
from muppetnb.language import speaking, tr, trc
from muppetnb.language.languages import languages_offered
from muppetnb.lessons.printed import printed_page
from muppetnb.lessons.screens import screens
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook.codes import sign_in_cards
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.tabs import LiveMarkbookTab
from muppetnb.reports.classes import of_class
from muppetnb.reports.papers import printed_test
from muppetnb.reports.set_work import WorkSetter
from tests.browser.fullest import PUPILS_WORDS, worked_at
from tests.browser.test_numbers_in_tables import BROKEN_NUMBERS
from tests.language.made_up import CODE, english_in, words_of_picture, write_made_up_language
from tests.live.made_up_class import REASONS, part_way_through_lesson_2
from tests.live.serving import RunningClasses, device
from tests.live.tables import act
from tests.ways_in.command import running

TAG = os.environ.get("SCREENS_IN", CODE)
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 360, "height": 700}
PAPER = {"width": 690, "height": 1000}
PUPILS = ["Ada", "Ben", "Zoe"]
KEYS_OF_A_FILE = "bag die spinner game together value goal"
ALLOWED = english_in(*PUPILS, *REASONS, *PUPILS_WORDS, *languages_offered().values(), KEYS_OF_A_FILE)

INSPECT = Path(__file__).with_name("any_script.js").read_text(encoding="utf-8")
AT_REST = """() => new Promise((resolve) => {
    const rest = () => setTimeout(() => (changes.disconnect(), resolve()), 150);
    const changes = new MutationObserver(() => (clearTimeout(timer), (timer = rest())));
    let timer = rest();
    changes.observe(document.body, { childList: true, subtree: true });
})"""


class Tour:
    """Keeps all that is wrong with the screens that it is shown, each fault where it was first seen."""

    def __init__(self):
        self.faults, self.figures = {}, set()

    def look(self, page, name, showing="h1", sizes=(LAPTOP, PHONE)):
        page.locator(showing).locator("visible=true").first.wait_for()
        page.evaluate(AT_REST)
        for root in page.locator("html, .mnb-app").all():
            expect(root).to_have_attribute("lang", TAG)
            expect(root).to_have_attribute("dir", "rtl" if TAG == CODE else "ltr")
        for size in sizes if page.viewport_size == sizes[0] else sizes[::-1]:
            page.set_viewport_size(size)
            seen, where = page.evaluate(INSPECT), f"{name} at {size['width']}"
            if seen["faults"]:  # the page's script may not have followed the new size yet
                page.evaluate(AT_REST)
                seen = page.evaluate(INSPECT)
            texts = [*seen["words"], *map(words_of_picture, seen["pictures"])] * (TAG == CODE)
            left = [
                f"English: {words} «{text[:60]}»" for text in texts if (words := english_in(text) - ALLOWED)
            ]
            broken = [f"a number breaks across lines: {each}" for each in page.evaluate(BROKEN_NUMBERS)]
            for fault in [*seen["faults"], *left, *broken]:
                self.faults.setdefault(fault.partition("«")[0], f"{where}: {fault}")
            self.figures.update(seen["figures"])
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{where}.png", full_page=True)

    def press(self, page, label, showing="h1", name=""):
        press(page, label)
        self.look(page, name or label, showing)


def press(page, label, context=None):
    words = trc(context, label) if context else tr(label)
    page.get_by_role("button", name=words, exact=True).last.click()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any-script")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUPPETNB_LOCALES", str(write_made_up_language(folder / "locales")))
        with RunningClasses(folder) as run:
            known = run.directory.make("8")
            run.live, run.book = known.live(), of_class(known.store(), "8")
            run.live.set_open("2")
            part_way_through_lesson_2(run.live, PUPILS[:2])
            run.link = run.pupils_link("8")
            yield run


@pytest.fixture(scope="module")
def pages(browser, run):
    """Each is loaded once, when a test first asks for it."""
    with ExitStack() as stack:
        opened = {}

        def page_at(link):
            if link not in opened:
                opened[link] = stack.enter_context(device(browser, link, locale=TAG, viewport=LAPTOP))
            return opened[link]

        yield page_at


@pytest.fixture
def tour(run):
    with speaking(TAG):
        yield (tour := Tour())
    assert not tour.faults, "\n".join(tour.faults.values())


@pytest.fixture
def zoe(run, pages, tour):
    page = pages(run.link)
    if (box := page.get_by_label(tr("Your name or code"))).count():
        tour.look(page, "joining")
        box.fill("Zoe")
        press(page, "Join")
        tour.look(page, "her code", ".mnb-pupil-code")
        press(page, "I have written it down")
    run.live.refresh()
    run.live.project()
    [page.pupil] = [id for id, each in run.live.roster.pupils.items() if each.name == "Zoe"]
    return page


@pytest.fixture
def teacher(run, pages):
    return pages(run.link_to("8"))


def test_each_kind_of_step(run, tour, zoe):
    shown = set()
    for plan in map(course.plan, (1, 11, 13, 10, 8, 5)):
        book = Workbook(plan, run.live.store_of(zoe.pupil))
        for step in plan.steps:
            worked_at(book, step)
        run.live.set_open(plan.id)
        press(zoe, "Lessons")
        zoe.get_by_role("button", name=plan.full_title).click()
        for number, screen in enumerate(screens(plan)):
            if kinds := {type(step) for step in screen.steps} - shown:
                shown |= kinds
                zoe.get_by_label(tr("Go to"), exact=True).select_option(index=number)
                here = f".mnb-progress :nth-child({number + 1}).mnb-here"
                tour.look(zoe, " ".join(sorted(kind.__name__ for kind in kinds)), here)
    assert shown == {type(step) for plan in course.plans() for step in plan.steps}
    tour.press(zoe, "Lessons", ".mnb-lesson-list")
    zoe.locator(".mnb-names").click()
    tour.look(zoe, "her device", ".mnb-seating input")
    assert tour.figures >= {"a sum", "a formula", "a scale", "bars", "mnb-built-numbers", "mnb-built-shading"}


def test_practice_and_both_games(tour, zoe):
    tour.press(zoe, "Practice", ".mnb-exercise")
    tour.press(zoe, "My skills", ".mnb-skills")
    for game in "The Muppet Show", "Fraggle Rock":
        press(zoe, game)
        expect(zoe.locator(".mnb-door.mod-active")).to_have_text(tr(game))
        tour.look(zoe, game, "canvas")
        for tab in zoe.locator(".mnb-tools button").all()[2:]:
            tab.click()
            expect(tab).to_have_class(re.compile("mod-active"))
            tour.look(zoe, f"{game} {tab.inner_text()}", ".mnb-page > *")
            for line in zoe.locator(".mnb-odds-line > button:visible").all()[:1]:
                line.click()
                tour.look(zoe, f"{game} reasons", ".odds-reasons")
    tour.press(zoe, "Play together", ".mnb-lobby")
    tour.press(zoe, "Open a table", ".mnb-seats")
    zoe.locator(".mnb-waiting-room .mnb-primary:visible").first.click()
    tour.look(zoe, "a shared table", "canvas")
    assert tour.figures >= {"a sum", "canvas", "svg"}
    assert ("a mirrored row" in tour.figures) == (TAG == CODE)


def test_the_teachers_tabs_and_the_projector(run, tour, zoe, teacher):
    teacher.get_by_label(tr("Showing")).select_option(course.plan(2).full_title)
    for name in TeacherPage.tabs:
        teacher.locator(".mnb-marquee").get_by_role("button", name=tr(name), exact=True).click()
        tour.look(teacher, name, f".mnb-marquee .mod-active:text-is('{tr(name)}')")
        for inner in LiveMarkbookTab.tabs if name == "Markbook" else ():
            tour.press(teacher, inner, name=f"Markbook {inner}")
    press(teacher, "Progress")
    teacher.locator("tbody td button").nth(3).click()
    tour.look(teacher, "tries", ".mnb-try-list")
    with teacher.expect_popup() as opened:
        teacher.locator("[target=projector]").click()
    projector = opened.value
    for view, showing in (("charts", "2"), ".mnb-class-charts img"), (("join",), ".mnb-joined"):
        run.live.project(*view)
        tour.look(projector, f"projector {view[0]}", showing, [LAPTOP])

    ClassPolls(run.live).ask("1/6 + 1/3 = ?", "chance")
    tour.look(zoe, "asked", ".mnb-question input")
    zoe.locator(".mnb-question input").fill("1/2")
    zoe.keyboard.press("Enter")
    tour.look(projector, "projector poll", ".mnb-poll img", [LAPTOP])
    tour.press(teacher, "Ask", ".mnb-poll img", "asking")
    teacher.locator("[data-act^=begin]").last.click()
    tour.look(zoe, "calling", ".mnb-percents")
    tour.look(projector, "projector calls", "canvas", [LAPTOP])
    tour.look(teacher, "calls", "[data-act^=finish]")
    press(teacher, "Pause everybody")
    tour.look(zoe, "paused", ".mnb-sign")
    press(teacher, "Paused: carry on")
    projector.close()


def test_an_assignment_and_a_test(run, tour, zoe, teacher):
    press(teacher, "Tasks")
    tour.press(teacher, "New assignment", "select")
    press(teacher, "Cancel")
    tour.press(teacher, "New test", "select")
    press(teacher, "Cancel")
    setter = WorkSetter(run.book)
    setter.assign_skills(["sample-space"])
    press(zoe, "Lessons")
    zoe.locator(".mnb-lesson-list button").first.click()
    tour.look(zoe, "an assignment", ".mnb-exercise")
    task = setter.test_on_lesson(course.plan(2), minutes=30)
    setter.tasks.set_open(task, True)
    tour.look(zoe, "a test", f"button:text-is('{tr('Start the test')}')")
    tour.press(zoe, "Start the test", ".mnb-time-left")
    zoe.get_by_label(tr("Your answer")).first.fill("1/99")
    tour.press(zoe, "Hand in")
    press(zoe, "Yes, hand in")
    teacher.get_by_label(tr("Task"), exact=True).select_option(index=0)
    teacher.locator("tbody tr:has-text('Zoe') td button").first.click()
    tour.look(teacher, "marking", ".mnb-margin input")
    tour.press(teacher, "Hand back")
    press(teacher, "Hand it back")
    tour.look(zoe, "her first page", f"text={trc('tasks', 'Handed back')}")
    zoe.locator(".mnb-lesson-list button", has_text=course.plan(2).title).first.click()
    tour.look(zoe, "handed back", ".mnb-marked-part")

    sheet = zoe.context.new_page()
    for key in False, True:
        sheet.set_content(printed_test(task, [("Zoe", setter.tasks.posed(task, [zoe.pupil]))], key))
        tour.look(sheet, f"printed test {key=}", sizes=[PAPER])
    sheet.set_content(sign_in_cards("8", [{"name": "Zoe", "code": "2345"}], run.link, [TAG]).decode())
    tour.look(sheet, "sign-in cards", "h2", sizes=[PAPER])
    sheet.close()


def test_home_the_editor_the_pack_and_notices(run, tour, pages):
    home = pages(run.teachers_link)
    tour.look(home, "home", ".mnb-class-card")
    tour.press(home, "Write a lesson", ".mnb-outline")
    for kind in "Number question", "Multiple choice", "Experiment":
        tour.press(home, kind, ".mnb-piece-form")
    sheet, stem = home.context.new_page(), f"lessons/{course.plan(2).stem}"
    for name in "index", "curriculum", f"{stem}-guide", f"{stem}-worksheet", f"{stem}-key":
        sheet.goto(urljoin(run.teachers_link, f"pack/{name}.html"))
        tour.look(sheet, Path(name).name, "main h1", [PAPER])
    for name in ".", "no-such-class", "sign-out":
        sheet.goto(urljoin(run.teachers_link, name))
        tour.look(sheet, f"notice {name}", "#mnb-curtain")


def test_the_app(browser, tour, tmp_path):
    with running(tmp_path, "app", "--no-browser") as link, device(browser, link, locale=TAG) as page:
        press(page, "Fraggle Rock")
        page.get_by_role("button", name=tr("Roll both")).wait_for()
        page.get_by_role("checkbox", name=tr("Call it")).check()
        press(page, "Roll both")
        tour.look(page, "app call it", "button:text-is('30%')")
        tour.press(page, "30%", ".mnb-verdict", "app called")
        tour.press(page, "The well jump", ".mnb-station canvas", "app jump")
        tour.press(page, "Work it out", ".mnb-question", "app questions")
        game = FraggleRock(seed=2)
        while 'class="odds-tree"' not in (
            reasons := odds(game)._repr_html_()
        ):  # until a roll can lead to more
            act(game)
        page.set_content(printed_page("2", Markup(reasons.replace("<details", "<details open"))))
        tour.look(page, "a tree of odds", ".odds-tree", [PAPER])
    assert "a tree of odds" in tour.figures
