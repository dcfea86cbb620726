"""Many pages in one process: what they share, and what stays apart."""

import asyncio
import gc
import os
import random
import weakref
from functools import partial

import pytest
import traitlets
from jupyter_server.services.kernels.connection import base
from tornado.web import Application

import muppetnb as mnb
from muppetnb.charts.deferred import MARK, chart_html
from muppetnb.games.fraggle_rock.solver import cache
from muppetnb.scope import current_scope
from muppetnb.server import listening, protocol
from muppetnb.server.drawings import UNDER_WAY
from muppetnb.server.open_pages import OpenPages
from muppetnb.server.protocol import KernelMessage, new_header
from muppetnb.storage import Entry, Store, journal, saves
from muppetnb.storage.place import Folder
from muppetnb.widgets import panel
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words
from tests.browser.jupyter import PATIENCE, free_port
from tests.widgets.driving import press, words


class Shared(traitlets.HasTraits):
    changes = traitlets.Int(0)


class Noted(Entry, frozen=True):
    pass


def served(test):
    """Run a coroutine that takes the server's pages."""

    async def run():
        pages = OpenPages()
        try:
            await test(pages)
        finally:
            for page in pages.open:
                page.close()
            pages.workers.stop()

    asyncio.run(run())


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def news(monkeypatch):
    news = saves.SaveNews()
    for module in (journal, panel):
        monkeypatch.setattr(module, "SAVES", news)
    return news


def test_a_change_reaches_each_page_in_its_own_scope_and_a_fault_stays_in_its_page():
    shared = Shared()

    def follower():
        made = Panel()
        made.watch(shared, "changes", lambda: made.show(Words(f"Change {shared.changes}")))
        return made

    def faulty():
        made = Panel()
        made.error.report = lambda error: made.notice.say(repr(error))
        made.watch(shared, "changes", lambda: 1 / 0)
        return made

    async def test(pages):
        broken, one, other = (pages.add("ann", "pupil", "", build) for build in (faulty, follower, follower))
        one.run(lambda: setattr(shared, "changes", 1))
        assert (words(one.comms.root).strip(), other.comms.root.children) == ("Change 1", ())
        await until(lambda: other.comms.root.children)
        assert "ZeroDivisionError" in broken.comms.root.notice.text
        for page, stranger in ((one, other), (other, one)):
            made = page.comms.root.children[0].model_id
            assert (made in page.comms.open, made in stranger.comms.open) == (True, False)

    served(test)


def test_a_closed_page_leaves_nothing_behind_but_its_unsaved_work(tmp_path, news):
    shared, ticks = Shared(), []
    (in_the_way := Store(Folder(tmp_path)).path("notes")).parent.mkdir(parents=True)
    in_the_way.touch()
    news.look(in_the_way.parent.parent)

    def build():
        Store.use(Store(Folder(tmp_path)))
        table = mnb.play(mnb.FraggleRock(seed=1))
        stray = Panel()  # which is on no page's show
        stray.watch(shared, "changes", partial(ticks.append, "change"))
        stray.follow_saves("own", partial(ticks.append, "save"), 0.01)
        stray.every(0.01, partial(ticks.append, "timer"))
        Store.here().journal("notes", Noted, "one").add(Noted())
        return table

    async def test(pages):
        page = pages.add("ann", "pupil", "", build)
        widgets = [weakref.ref(each.widget) for each in page.comms.open.values()]
        await until(lambda: ticks)
        page.close()
        ticks.clear()
        shared.changes += 1
        in_the_way.unlink()
        await until(lambda: Store(Folder(tmp_path)).journal("notes", Noted, "one").entries)
        gc.collect()
        assert (ticks, [each() for each in widgets if each()]) == ([], [])

    served(test)


def test_a_journal_hears_of_every_write_and_otherwise_reads_nothing(tmp_path, news, monkeypatch):
    stores = Store(Folder(tmp_path)).path().parent
    stores.mkdir(parents=True)
    news.look(stores)
    rng = random.Random(1)
    here, there, elsewhere = (Store(Folder(tmp_path)).journal("notes", Noted, "one") for _ in range(3))
    for written in range(1, 61):
        writer = rng.choice([here, there, elsewhere])
        with monkeypatch.context() as patch:
            if writer is elsewhere:
                patch.setattr(journal, "SAVES", saves.SaveNews())
            writer.add(Noted())
        if rng.random() < 0.4:
            news.look(stores)
            here.refresh(), there.refresh()
            assert len(here.entries) == len(there.entries) == written
    news.look(stores)
    here.refresh()
    monkeypatch.setattr(here, "_folder", lambda: pytest.fail("It looked at the disk."))
    news.look(stores)
    assert not here.refresh()


@pytest.mark.slow
def test_charts_solves_and_arenas_are_done_by_workers_and_can_be_stopped():
    async def test(pages):
        assert await asyncio.wrap_future(pages.workers.submit(os.getpid)) != os.getpid()

        page = pages.add("ann", "pupil", "", Words)
        with page.entered():
            for faces in ([1, 2], [1, 2, 3], [1, 2, 3, 4]):
                page.comms.root.value = chart_html(mnb.Die(faces).plot)

        def sent():
            return page.comms.root.comm.with_charts({"value": page.comms.root.value})["value"]

        assert MARK not in sent()
        await until(lambda: UNDER_WAY not in sent())
        assert sent() == mnb.Die([1, 2, 3, 4]).plot().html()

        game = mnb.FraggleRock(seed=77)
        cache.SOLVED_HANDS._kept.clear()
        page = pages.add("bo", "pupil", "", lambda: mnb.play(game, bots={game.turn: "expert"}))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(cache, "best_values", lambda hand: pytest.fail("The server solved a hand."))
            await until(lambda: game.actions_done)
        page.close()

        def arena():
            Store.use(Store(None))
            assert current_scope().is_served
            return mnb.lesson(8).show("bots")

        page = pages.add("cy", "pupil", "", arena)
        with page.entered():
            shown = page.comms.root
            for key in shown.step.needs:
                shown.book.answer(shown.book.plan.step(key), "1/2")
            press(shown, "Play 10,000")
            assert shown.run.games == 0
            await until(lambda: shown.run.games)
            press(shown, "Stop")
            played = shown.run.games
            await asyncio.wrap_future(pages.workers.submit(os.getpid))
            assert played == shown.run.games == shown._totals().games < 10_000

    served(test)


@pytest.mark.parametrize("is_v1", [True, False])
@pytest.mark.parametrize("buffers", [[], [b"", b"\xff\x00"]])
def test_a_message_is_read_as_jupyter_writes_it(is_v1, buffers):
    message = KernelMessage("shell", new_header("comm_msg"), {}, {}, {"é": [1]}, buffers)
    raw = protocol.encode(message, is_v1)
    assert protocol.decode(raw, is_v1) == message
    if is_v1:
        assert base.serialize_msg_to_ws_v1(base.deserialize_msg_from_ws_v1(raw)[1], "shell") == raw
    elif buffers:
        assert base.deserialize_binary_message(raw)["buffers"] == buffers


def test_connections_past_the_limit_wait_for_a_place(monkeypatch):
    monkeypatch.setattr(listening, "MOST_CONNECTIONS", 2)

    async def test(_):
        listener, port = listening.Listener(Application(), "127.0.0.1", None), free_port()
        listener.listen(port)
        ends = [await asyncio.open_connection("127.0.0.1", port) for _ in range(3)]
        for _, writer in ends:
            writer.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
        replies = [asyncio.ensure_future(reader.readline()) for reader, _ in ends]
        await until(lambda: replies[0].done() and replies[1].done())
        assert not replies[2].done()
        ends[0][1].close()
        assert b"404" in await replies[2]
        listener.stop()
        for _, writer in ends:
            writer.close()

    served(test)
