import ipywidgets
import pytest
from ipycanvas import Canvas, hold_canvas

import muppetnb as mnb
from muppetnb.course import plan
from muppetnb.engine import art as boards
from muppetnb.errors import Refusal
from muppetnb.scope import Scope
from muppetnb.widgets.painter import Painter
from muppetnb.widgets.panel import Panel
from tests.widgets.driving import choices


@pytest.mark.parametrize("bug", [ValueError, KeyError])
def test_what_is_no_refusal_is_an_error_with_its_traceback(bug, panel_bugs):
    def faulty_callback():
        raise bug("<b>")

    panel = Panel()
    panel.button("Go", faulty_callback).click()
    assert panel.notice.text == ""
    assert bug.__name__ in panel.error.text
    assert "in faulty_callback" in panel.error.value
    assert "<b>" not in panel.error.value
    assert panel_bugs.pop().exc_info[0] is bug


@pytest.mark.xfail(raises=ZeroDivisionError, strict=True)
def test_a_bug_that_a_panel_catches_fails_the_test():
    Panel().button("Go", lambda: 1 / 0).click()


@pytest.mark.slow
def test_a_lesson_sends_the_script_and_the_styles_once():
    earlier = set(widgets := ipywidgets.widget._instances)
    with Scope().entered():
        lesson = mnb.lesson(4)
        assert len([lesson.show(step.key) for step in plan(4).steps]) > 5
    sent = [str(widgets[id].get_state()) for id in widgets.keys() - earlier]
    for sign in ("function setUpPage", "--mnb-accent:", ".mnb-card {", ".mnb-lab {"):
        assert sum(sign in state for state in sent) == 1, sign


def test_ipycanvas_still_forgets_its_canvas_when_the_painter_says_so():
    """The painter sets a private attribute. Without it, a reloaded page paints on the wrong canvas."""
    canvas = Canvas()
    painter = Painter(boards.picture(mnb.FraggleRock().state))
    manager = painter._canvas_manager

    def commands_sent():
        with hold_canvas():
            canvas.fill_rect(0, 0, 1)
            return len(manager._commands_cache)

    assert (commands_sent(), commands_sent()) == (2, 1)  # the first also names the canvas
    painter._paint_layers({}, page_may_be_new=True)
    assert commands_sent() == 2


def test_a_tap_aimed_at_an_earlier_position_or_another_label_does_nothing():
    game = mnb.FraggleRock(seed=5)
    table, before = mnb.play(game), len(game.steps)
    roll = {"scene": table.taps.scene, "slot": 0, "label": choices(table)[0]}
    on_board = {"scene": table.taps.scene, "across": 0.5, "down": 0.5}
    table.taps.receive(roll, [])
    assert (len(game.steps), table.notice.text) == (before + 1, "")
    for late in (roll, on_board, roll | {"scene": table.taps.scene}):
        table.taps.receive(late, [])
        assert len(game.steps) == before + 1
        assert "did nothing" in table.notice.text


def test_in_a_flood_of_moves_a_tap_counts_exactly_when_its_buttons_are_the_positions(monkeypatch):
    monkeypatch.setattr("muppetnb.widgets.clock.BURST", 0)
    monkeypatch.setattr("muppetnb.widgets.clock.later", lambda *_: True)  # every redraw is still owed
    game = mnb.FraggleRock(seed=5)
    table = mnb.play(game)

    def tap():
        table.taps.receive({"scene": table.taps.scene, "slot": 0, "label": "Roll green"}, [])
        return game.actions_done

    game.roll(green="turn")
    assert tap() == 1
    game.roll(green="turn")
    table.refresh()  # as when cards turn face down, which can't wait
    assert tap() == 3


def test_every_repeats_through_a_refusal_until_the_panel_closes(monkeypatch):
    timers, calls = [], []
    monkeypatch.setattr("muppetnb.widgets.panel.later", lambda _, callback: timers.append(callback))

    def action():
        calls.append(1)
        raise Refusal("Not now.")

    panel = Panel()
    panel.every(1, action)
    assert not calls
    timers.pop()()
    timers.pop()()
    panel.close()
    timers.pop()()
    assert (len(calls), timers) == (2, [])
