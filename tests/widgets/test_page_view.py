"""A lesson page by page."""

from pathlib import Path

import pytest

from muppetnb.charts import Chart
from muppetnb.course import plan, plans
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.screens import LINES, screens
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.pages.lesson.page_view import HELD, PageView
from tests.lessons.pupils import store_in
from tests.widgets.driving import fill, find, on_show, open_widgets, press, words

SMALL = """+++
id = "small"
title = "Coins"
+++
Hello <b>there</b>.

## Ask

```notes
Secret note.
```

```check
id = "one"
ask = "Heads?"
answer = "1/2"
hints = ["Secret hint."]
```

```check
id = "two"
ask = "Two heads?"
answer = "1/4"
needs = ["one"]
worked = "Half of a half."
```

## So

```learned
Two heads have a quarter.
```

```check
id = "three"
ask = "Three heads?"
answer = "1/8"
exit = true
```

## Go further

Try this.

```python
print(1)
```
"""


@pytest.fixture
def small(tmp_path):
    def open_it(text=SMALL, notebook="lesson.ipynb"):
        Path(file := tmp_path / "small.md").write_text(text, encoding="utf-8")
        return Lesson(read_lesson(file), store_in(tmp_path, notebook))

    return open_it


def test_next_leads_through_every_screen_to_the_hand_in_with_nothing_that_is_not_due(small):
    view, seen = small().pages(), []
    assert find(view, "Back").disabled
    while not find(view, "Next").disabled:
        seen.append(words(view))
        press(view, "Next")
    assert "Hello &lt;b&gt;there&lt;/b&gt;." in seen[0]
    assert "Heads?" in seen[1]
    assert "This opens after question 1." in seen[2]
    assert "This opens after question 2." in seen[3]
    assert "Exit ticket: 1 of 1" in seen[4]
    assert "Questions still to do: 1, 2 and 3." in words(view)
    assert "6 of 6" in words(view)
    for secret in ("Secret", "Two heads", "quarter", "Try this.", "print"):
        assert secret not in "".join(seen)


def test_a_shut_step_leads_to_what_it_waits_for(small):
    view = small().pages()
    fill(view, Go_to="4. So")
    press(view, "Take me there", "Take me there")
    fill(view, Your_answer="1/2")
    press(view, "Check", "Next")
    fill(view, Your_answer="1/3")
    press(view, "Check", "Next")
    assert "Two heads have a quarter." in words(view)
    assert "1 of 3 tasks done" in words(view)


def test_it_comes_back_to_the_same_screen_even_after_a_rewording(small):
    lesson = small()
    press(lesson.pages(), "Next", "Next")
    assert lesson.book.work.entries == ()
    lesson = small()
    assert lesson.pages().screen.steps[0].key == "two"
    lesson.answer("one", "1/2")
    reworded = SMALL.replace("## Ask", "## New\n\nA page more.\n\n## Asking")
    assert small(reworded).pages().screen.steps[0].key == "two"


def test_each_work_has_its_own_place_and_a_code_opens_where_it_was_left(small):
    view = (lesson := small()).pages()
    lesson.sign("Ann")
    lesson.answer("one", "1/2")
    code = lesson.code
    view.go_to("three")
    assert "This is the work of Ann." in words(view)
    press(view, "Not you?", "Start afresh", "Yes")
    fill(view, Name_or_group="Bo")
    press(view, "Back to the lesson")
    assert "1 of 6" in words(view)
    assert "This is the work of Bo." in words(view)
    lesson.carry_on("Ann")
    assert "Three heads?" in words(view)
    lesson.go_on_from(code)
    assert "Heads?" in words(view)

    stranger = small(notebook="copy.ipynb").pages()
    assert "Who is working?" in words(stranger)
    assert find(stranger, "Next").disabled
    press(stranger, "Start afresh")
    assert "Hello" in words(stranger)


def test_turning_pages_leaves_no_widgets_behind_and_closing_frees_all(small):
    before = open_widgets()
    view = small().pages()
    on_the_first = open_widgets()
    press(view, *["Next"] * 5, "Your name or code", *["Back"] * 5)
    assert open_widgets() == on_the_first
    view.close()
    assert open_widgets() == before


def test_a_game_in_progress_outlasts_a_turn_of_the_page():
    before = open_widgets()
    view = (lesson := Lesson(plan(2))).pages()
    lesson.answer("guess", "1/2")
    view.go_to("board")
    [canvas] = [widget for widget in on_show(view) if "mnb-board" in widget._dom_classes]
    press(view, "Back", "Next")
    assert canvas in on_show(view)
    assert canvas.comm
    view.close()
    assert open_widgets() == before


def test_a_live_class_holds_and_reveals_and_has_no_desk(small):
    view, pages = PageView(small().book, desk=False), []
    view.observe(lambda change: pages.append(change.new), "page")
    view.hold(1, 1)
    assert "Heads?" in words(view)
    assert HELD in words(view)
    press(view, "Back", "Next", "Next")
    assert (view.screen.steps[0].key, view.notice.text) == ("two", HELD)
    with pytest.raises(Refusal):
        view.go_to("three")
    view.book.reveal(["two"])
    assert "Half of a half." in words(view)
    view.book.reveal([])
    assert "Half of a half." not in words(view)
    view.hold(None)
    press(view, "Next", "Next")
    assert find(view, "Next").disabled
    assert pages == [1, 2]
    assert not {"Your name or code", "Copy the code"} & {getattr(w, "description", "") for w in on_show(view)}


def test_long_text_is_cut_between_paragraphs_and_none_is_lost(small):
    paragraphs = [f"Paragraph {n}. " + "Some more words. " * 18 for n in range(20)]
    cut = screens(small(SMALL.replace("## Ask\n", "## Ask\n\n" + "\n\n".join(paragraphs))).book.plan)
    assert LINES - 4 < max(screen.lines_of_text for screen in cut) <= LINES
    shown = [b.text.strip() for s in cut if s.page == 1 for b in s.blocks if b not in s.steps]
    assert shown == [paragraph.strip() for paragraph in paragraphs]


@pytest.mark.parametrize("lesson", plans(), ids=lambda lesson: lesson.id)
def test_every_step_of_the_course_is_on_one_screen(lesson):
    cut = screens(lesson)
    assert [step for screen in cut for step in screen.steps] == list(lesson.steps)
    assert len({screen.id for screen in cut}) == len(cut)


def test_coming_back_to_a_simulation_draws_each_chart_once(monkeypatch):
    lesson = Lesson(plan(2), store := store_in(None))
    lesson.answer("guess", "1/3")
    press(lesson.show("simulation"), "Run 10")
    tomorrow = Lesson(plan(2), store)
    tomorrow.book.reveal(["simulation"])
    drawn = []
    monkeypatch.setattr(Chart, "html", lambda chart: drawn.append(chart) or "")
    view = tomorrow.pages()
    view.go_to("simulation")
    assert "out of 10 trials" in words(view)
    assert "Exact chance" in words(view)
    assert len(drawn) == 2
