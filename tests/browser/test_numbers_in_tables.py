"""No number in any table breaks across lines, however little room there is.

The tour in test_any_script.py looks for the same on each live page.
"""

import re

import ipywidgets

import muppetnb as mnb
from muppetnb import course
from muppetnb.classes import LiveClass
from muppetnb.exercises.sheets import for_the_pack
from muppetnb.exercises.variants import exercise
from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.markbook.panel import MarkbookPanel
from muppetnb.pages.markbook.tab import TabFrame
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.reports.classes import of_class
from muppetnb.reports.pack.pack import GUIDES, pack_file
from muppetnb.reports.set_work import WorkSetter
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.browser import _PageScript
from tests.browser.fullest import states
from tests.live.made_up_class import NAMES, part_way_through_lesson_2
from tests.live.tables import Kernel, act, begun
from tests.widgets.driving import on_show

BROKEN_NUMBERS = r"""() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (!text.parentElement.closest("td, th, .odds-cell")) continue;
    for (const { 0: number, index } of text.data.matchAll(/[−+]?\d+([.,\/]\d+)*%?/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + number.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(number);
    }
  }
  return broken;
}"""


def tables_in(widget, around="{}"):
    """The HTML that holds a table, inside the classes of the boxes that it is in."""
    around = around.replace("{}", f'<div class="{" ".join(widget._dom_classes)}">{{}}</div>')
    text = widget.value if isinstance(widget, ipywidgets.HTML) else getattr(widget, "drawing", "")
    if isinstance(text, str) and re.search("<table|odds-cell", text):
        yield around.replace("{}", in_a_widget(text))
    for child in getattr(widget, "children", ()):
        if any(on_show(child)):
            yield from tables_in(child, around)


def in_a_widget(html):
    content = f'<div class="widget-html-content">{html}</div>'
    return f'<div class="mnb-panel"><div class="widget-html">{content}</div></div>'


def tables_in_tabs(frame, page):
    for name in frame.tabs:
        frame.guard(frame.turn_to)(name)
        yield from tables_in_tabs(frame.tab, page) if isinstance(frame.tab, TabFrame) else tables_in(page)


def a_live_classes_tables(folder):
    (live := LiveClass(Folder(folder), "8B")).found()
    live.set_open("2")
    part_way_through_lesson_2(live, NAMES[:3])
    ann = Kernel(folder, "Zed")
    copy = ann.copy(begun([ann], "fraggle-rock", 2))
    while not copy.game.winner:
        act(copy.game)
    setter = WorkSetter(book := of_class(Store(live.folder), "8B"))
    setter.assign_skills(["sample-space"])
    setter.test_on_lesson(course.plan(2), minutes=30)
    page = TeacherPage(book, Invitation("http://x/abc", False, 60))
    yield from tables_in_tabs(page, page)


def every_table():
    book = mnb.markbook("8B")
    for number in course.numbers():
        lesson = mnb.lesson(number)
        for _ in states(lesson):
            yield from tables_in(lesson.pages())
        book.add(lesson.code)
        yield from tables_in(mnb.tally(number, "8B"))
    yield from tables_in_tabs(page := MarkbookPanel(book), page)
    rock = mnb.FraggleRock(seed=1)
    yield from tables_in(mnb.play(rock, page="Odds"))
    yield from tables_in(mnb.workshop())
    values = [mnb.odds(rock), mnb.win_chances(rock, games=7), mnb.both_dice(), mnb.script().simulate(7)]
    values.append(mnb.tournament(mnb.FraggleRock, ["greedy", "random"], games=2, seed=1))
    while not rock.winner:
        rock.choose(mnb.bot_move(rock, "greedy")) if rock.state.options else rock.take_chance()
    yield from (in_a_widget(value._repr_html_()) for value in [*values, mnb.review(rock)])
    yield from (
        in_a_widget(exercise(skill, level, 1).table_html()) for skill in SKILLS for level in (1, 2, 3)
    )


def printed_pages(home):
    """Each has its own styles, and is the same for every lesson but for its tables."""
    stems = [f"lessons/{plan.stem}" for plan in course.plans()]
    for ending in "guide", "worksheet", "key":
        yield "".join(pack_file(home, f"{stem}-{ending}.html").decode() for stem in stems)
    yield from (pack_file(home, f"{name}.html").decode() for name in ("index", "curriculum", *GUIDES))
    yield "".join(for_the_pack().values())


def broken_in(page, html):
    page.set_content(html)
    for width in (1280, 800, 270, 120):
        page.set_viewport_size({"width": width, "height": 800})
        yield from page.evaluate(BROKEN_NUMBERS)


def test_no_number_breaks_across_lines(browser, tmp_path):
    tables = "".join(dict.fromkeys([*every_table(), *a_live_classes_tables(tmp_path)]))
    assert tables.count("<table") > 60
    assert "mnb-game-figures" in tables
    with browser.new_context() as context:
        page = context.new_page()
        for html in (
            *printed_pages(tmp_path),
            f"<!doctype html><style>{_PageScript().styles}</style>{tables}",
        ):
            assert list(broken_in(page, html)) == []
        page.add_style_tag(content="td { overflow-wrap: anywhere !important }")
        assert page.evaluate(BROKEN_NUMBERS), "the sweep can't see a break"
