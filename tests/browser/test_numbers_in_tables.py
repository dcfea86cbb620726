"""No number in any table breaks across lines, however little room there is."""

import re

import ipywidgets

import muppetnb as mnb
from muppetnb import course
from muppetnb.exercises.variants import exercise
from muppetnb.lessons.skills import SKILLS
from muppetnb.widgets.browser import _PageScript
from tests.browser.fullest import states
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


def every_table():
    book = mnb.markbook("8B")
    for number in course.numbers():
        lesson = mnb.lesson(number)
        for _ in states(lesson):
            yield from tables_in(lesson.pages())
        book.add(lesson.code)
        yield from tables_in(mnb.tally(number, "8B"))
    rock = mnb.FraggleRock(seed=1)
    yield from tables_in(mnb.play(rock, page="Odds"))
    yield from tables_in(mnb.workshop())
    values = [mnb.odds(rock), mnb.win_chances(rock, games=7), mnb.both_dice(), mnb.script().simulate(7)]
    while not rock.winner:
        rock.choose(mnb.bot_move(rock, "greedy")) if rock.state.options else rock.take_chance()
    yield from (in_a_widget(value._repr_html_()) for value in [*values, mnb.review(rock)])
    yield from (
        in_a_widget(exercise(skill, level, 1).table_html()) for skill in SKILLS for level in (1, 2, 3)
    )


def test_no_number_breaks_across_lines(browser):
    tables = "".join(dict.fromkeys(every_table()))
    assert tables.count("<table") > 50
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(f"<!doctype html><style>{_PageScript().styles}</style>{tables}")
        for width in (120, 270, 800, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(BROKEN_NUMBERS) == []
        page.add_style_tag(content="td { overflow-wrap: anywhere !important }")
        page.set_viewport_size({"width": 120, "height": 800})
        assert page.evaluate(BROKEN_NUMBERS), "the sweep can't see a break"
