"""A server lets go of things as they end. What waited for a full collection would swell it, and stall it."""

import gc
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import Future
from functools import partial

import cloudpickle
import pytest
from ipycanvas import Canvas

import muppetnb as mnb
from muppetnb import course
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.language import speaking
from muppetnb.lessons.kinds.arena.runs import Run
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.storage import Store
from muppetnb.widgets import painter
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.slices import Slices
from tests.live.test_many_pages import served, until


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(("step", "needs_collecting"), [("guess", False), ("board", True)])
def test_a_closed_panel_is_freed_though_its_page_stays(step, needs_collecting, no_collections, monkeypatch):
    """A board and its parts refer to each other, but the page's canvas manager must not keep them."""
    monkeypatch.setattr(painter, "SECONDS_TO_DRAIN", 0)

    async def test(pages):
        page = pages.add("ann", "pupil", "", Panel)
        with page.entered():
            Store.use(Store(None))
            (lesson := mnb.lesson(2)).book.answer(lesson.book.plan.step("guess"), "1/2")
            shown = weakref.ref(panel_for(lesson.book, lesson.book.plan.step(step)))
            shown().close()
        await until(lambda: not any(isinstance(each.widget, Canvas) for each in page.comms.open.values()))
        if needs_collecting:
            gc.collect()
        assert shown() is None

    served(test)


def test_a_timer_that_has_rung_holds_nothing(no_collections):
    async def test(pages):
        page, rung = pages.add("ann", "pupil", "", Panel), []
        held = weakref.ref(callback := partial(rung.append, True))
        page.later(0, callback)
        del callback
        await until(lambda: rung)
        assert held() is None

    served(test)


def test_finished_work_is_freed_with_its_result(no_collections):
    async def test(pages):
        job = pages.workers.submit(partial(set, "abc"))
        await until(job.done)
        result = weakref.ref(job.result())
        del job
        await until(lambda: result() is None)

    served(test)


@pytest.mark.parametrize("kind", [mnb.FraggleRock, mnb.MuppetShow])
def test_games_that_are_opened_again_share_one_board(kind, tmp_path):
    (game := kind(seed=1)).save(tmp_path / "game.json")
    assert mnb.load(tmp_path / "game.json").state.board is game.state.board


def test_an_arenas_games_take_no_object_each():
    play, _ = (run := Run(ShowMatch(("red", "blue")), seed=1)).next_games()
    played = [play(0), play(1)]
    for _ in range(50):
        run.take(pickle.loads(pickle.dumps(played)))
    assert run.results == played * 50
    assert len(set(map(id, run.results))) <= 2


def test_a_worker_plays_an_arenas_games_without_importing_widgets(monkeypatch):
    sent, panel = [], Panel()
    monkeypatch.setattr(panel, "in_background", lambda work, _: sent.append(work) or Future())
    Slices(panel, Run(ShowMatch(("red", "blue"))).next_games, print, 0).add(1)
    panel.close()
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)()), 'ipywidgets' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], input=cloudpickle.dumps(sent[0]))
    assert printed.split() == [b"1", b"False"]


def test_countries_that_write_numbers_alike_share_a_lessons_plan():
    def plan_for(tag):
        with speaking(tag):
            plan = course.plan(2)
            assert plan.in_current_language() is plan
            return plan

    assert plan_for("es") is plan_for("es-ES") is plan_for("es-GQ")
    assert plan_for("es-AR") is plan_for("es-CO")
    assert plan_for("es-MX") is plan_for("es-419")
    assert len({id(plan_for(tag)) for tag in ("en", "es", "es-MX", "es-CR")}) == 4
