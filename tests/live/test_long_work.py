"""What takes long on a served page keeps no other waiting, and can be stopped."""

import asyncio
import itertools
import os
import pickle
import sys
import threading
from functools import partial
from types import ModuleType, SimpleNamespace

import cloudpickle
import pytest

import muppetnb as mnb
from muppetnb import course
from muppetnb.classes.backups import make_backup
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.papers import exercise_parts, lesson_parts
from muppetnb.engine.art import Marks, picture
from muppetnb.errors import Refusal
from muppetnb.exercises.variants import exercise
from muppetnb.lessons.templates import TEMPLATES
from muppetnb.server import protocol
from muppetnb.widgets import clock, painter
from muppetnb.widgets.lab import long_run
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, is_visible, set_visible
from muppetnb.widgets.transfer import DownloadButton
from tests.live.test_many_pages import served, until
from tests.pages.test_home_page import home_page, only_book
from tests.widgets.driving import press, upload, words


def listened_to(page):
    """The writes to its socket, each a list of messages."""
    writes = []
    page.sockets.append(SimpleNamespace(send=writes.append, close=list))
    page.comms.is_listened_to = True
    return writes


def test_a_slow_simulation_goes_in_slices_and_keeps_its_trials_when_stopped(monkeypatch):
    monkeypatch.setattr(long_run, "time", SimpleNamespace(perf_counter=itertools.count().__next__))

    async def test(pages):
        lab = pages.add("ann", "pupil", "", lambda: mnb.explore(mnb.Die([1, 2]), 1)).comms.root
        stop = lab._long_run.stop_button
        press(lab, "Run 1")
        assert (lab.sample.trials, is_visible(stop)) == (1, False)
        press(lab, "Run 10,000", "Run 10")
        assert (lab.sample.trials, is_visible(stop)) == (1, True)
        await until(lambda: lab.sample.trials > 1)
        assert (lab.sample.trials, lab.sample.experiment, is_visible(stop)) == (10_011, lab.experiment, False)

        press(lab, "Start again", "Run 10", "Start again")
        lab.run(1_000_000)
        label = stop.description
        press(lab, label)
        await asyncio.sleep(0.01)
        assert label == f"Stop ({1_000_000 - lab.sample.trials:,} to go)"

    served(test)


def refuse():
    raise Refusal("No backup was made.")


@pytest.mark.parametrize("make", [lambda: b"%d" % os.getpid(), refuse])
def test_a_big_download_is_made_by_a_worker_and_the_browser_is_always_answered(make):
    async def test(pages):
        page, sent = pages.add("ann", "teacher", "", Panel), []
        with page.entered():
            button = DownloadButton(page.comms.root, "Get", lambda: ("a", make), done=partial(sent.append, 1))
        writes = listened_to(page)
        button.receive({"ticket": 7}, [])
        assert button.disabled
        await until(lambda: not button.disabled)
        page.comms.release()
        [reply] = [each for each in itertools.chain(*writes) if each.content["data"]["method"] == "custom"]
        assert (reply.content["data"]["content"]["ticket"], button.description) == (7, "Get")
        if make is refuse:
            assert (page.comms.root.notice.text, sent) == ("No backup was made.", [])
        else:
            assert (int(reply.buffers[0]) != os.getpid(), sent) == (True, [1])

    served(test)


def test_work_that_cannot_go_to_a_worker_is_done_by_the_server(monkeypatch):
    monkeypatch.setitem(sys.modules, "her_own", her_own := ModuleType("her_own"))
    lock = threading.Lock()

    async def test(pages):
        for work in (lambda: lock and os.getpid(), lambda: her_own and os.getpid()):
            assert await asyncio.wrap_future(pages.workers.submit(work)) == os.getpid()

    served(test)


def test_a_backup_is_made_and_restored_by_workers(tmp_path):
    ClassDirectory(tmp_path / "old").make("8B").live().join("tablet", "Ann")

    async def test(pages):
        content = await asyncio.wrap_future(
            pages.workers.submit(partial(make_backup, ClassDirectory(tmp_path / "old")))
        )
        page = pages.add("her", "home", "", partial(home_page, tmp_path / "new")).comms.root
        upload(page, "Restore one", {"all.mnbackup": content[:-9]})
        await until(lambda: "is damaged" in words(page))
        upload(page, "Restore one", {"all.mnbackup": content})
        await until(lambda: "holds 8B" in words(page))
        press(page, "Restore it")
        await until(lambda: "8B was brought back." in words(page))
        assert [each["name"] for each in only_book(page).pupils()] == ["Ann"]

    served(test)


def test_a_tests_papers_can_be_sent_to_a_worker_to_print():
    questions = [exercise(skill, level, 1) for skill, level in TEMPLATES]
    parts = [part for number, each in enumerate(questions, 1) for part in exercise_parts(each, number)]
    parts += lesson_parts(course.plan(2), None)
    course.plan(2).step("two-rolls").drawn()  # as a page that showed it would have
    sent = pickle.loads(cloudpickle.dumps(parts))
    assert [each.question.solution for each in sent] == [each.asked.solution for each in parts]


def test_a_new_widget_is_one_message_and_a_callbacks_messages_are_one_write():
    async def test(pages):
        page = pages.add("ann", "pupil", "", Panel)
        root, writes = page.comms.root, listened_to(page)
        page.run(lambda: root.show(column(Words("Go on", "quiet"), root.button("Next", list, "small"))))
        await until(lambda: writes)
        assert [[each.kind for each in write] for write in writes] == [["comm_open"] * 3 + ["comm_msg"]]
        words, button = root.children[0].children
        page.run(lambda: set_visible(words, False))
        assert (is_visible(words), is_visible(button)) == (False, True)

    served(test)


@pytest.mark.parametrize(
    ("size", "head"), [(5, "8205"), (125, "827d"), (256, "827e0100"), (65_536, "827f0000000000010000")]
)
def test_a_frame_gives_its_length_as_in_the_websocket_standards_examples(size, head):
    assert protocol.framed(bytes(size)) == bytes.fromhex(head) + bytes(size)


def test_a_steady_flood_is_passed_on_at_the_throttles_rate_and_no_faster(monkeypatch):
    now, timers, calls = 0, [], []
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now / 100))
    monkeypatch.setattr(clock, "later", lambda wait, ring: not timers.append((now + wait * 100, ring)))
    throttled = clock.Throttle(lambda: calls.append(now), burst=2, per_second=2)
    for now in range(6100):
        if timers and timers[0][0] <= now:
            timers.pop(0)[1]()
        if now % 7 == 0 and now < 6000:
            throttled()
    assert 115 <= len(calls) <= 123
    assert calls[-1] >= 5999
    assert max(after - before for before, after in itertools.pairwise(calls)) <= 57


def test_a_backdrop_is_worked_out_once_and_sent_the_same_to_every_page():
    board = picture(mnb.FraggleRock(seed=1).state, [], Marks())

    async def test(pages):
        painter._backdrops.clear()
        sent = []
        for name in ("ann", "bo"):
            writes = listened_to(page := pages.add(name, "pupil", "", Panel))
            with page.entered():
                canvas = painter.Painter(board)
            page.comms.release()
            [(commands, *points)] = [each.buffers for each in writes[0] if each.buffers]
            for layer in canvas._canvases:
                commands = bytes(commands).replace(layer.model_id.encode(), b"")
            sent.append([commands, *map(bytes, points)])
        assert (sent[0], len(painter._backdrops)) == (sent[1], 1)

    served(test)


def test_half_an_emoji_is_still_sent():
    message = protocol.KernelMessage("iopub", protocol.new_header("comm_msg"), {}, {}, {"value": "\ud83d"})
    assert protocol.decode(protocol.encode(message, True), True).content == message.content
