import multiprocessing
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.bots import BotError
from muppetnb.strategy.tournaments import tournament, winning_chances

pytestmark = pytest.mark.slow

CELL = """
from muppetnb.strategy.bots import walking_distance

def gain(view, option):
    return walking_distance(view) - walking_distance(view, option)

def homeward(view):
    return max(view.options, key=lambda option: gain(view, option))

def broken(view):
    return view.optoins[0]
"""


@pytest.fixture(scope="module")
def notebook():
    """Like a notebook's functions, these claim to live in __main__, where no worker can find them."""
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return names


@pytest.fixture(scope="module", params=["1 process", "2 processes", "3 threads", "dask"])
def executor(request):
    if request.param == "dask":
        options = {
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
            "scheduler_kwargs": {"dashboard": False},
        }
        with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
            yield client.get_executor()
    elif request.param == "3 threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    else:
        with ProcessPoolExecutor(int(request.param[0]), multiprocessing.get_context("spawn")) as pool:
            yield pool


@pytest.mark.parametrize(("kind", "options"), [(MuppetShow, {}), (FraggleRock, {"targets": 1})])
def test_workers_change_no_result(executor, notebook, kind, options):
    entrants = [notebook["homeward"], "expert", "greedy"]
    alone = tournament(kind, entrants, 70, seed=1, progress=False, **options)
    shared = tournament(kind, entrants, 70, seed=1, progress=False, executor=executor, **options)
    assert shared.results == alone.results


def test_workers_change_no_winning_chance(executor):
    rock = FraggleRock(seed=1, board=FraggleRock().board.with_rules(red=[1, "turn"]))
    rock.roll(green=4)
    shared = winning_chances(rock, games=30, seed=1, executor=executor, progress=False)
    assert shared.results == winning_chances(rock, games=30, seed=1).results


def test_a_bots_mistake_comes_back_from_a_worker(executor, notebook):
    with pytest.raises(BotError, match=r"Game 1: The bot 'broken' stopped on line 11 .*optoins"):
        tournament(MuppetShow, [notebook["broken"], "greedy"], 4, seed=1, executor=executor)


def test_a_bot_that_cannot_travel_is_explained():
    lock = threading.Lock()
    with pytest.raises(BotError, match="can't be sent to the workers"):
        tournament(MuppetShow, [lambda view: lock and view.options[0], "greedy"], executor=Executor())


class InterruptedAtThirdBatch(Executor):
    def __init__(self):
        self.futures = []

    def submit(self, function, *arguments):
        future = Future()
        if len(self.futures) < 2:
            future.set_result(function(*arguments))
        elif len(self.futures) == 2:
            future.set_exception(KeyboardInterrupt())
        self.futures.append(future)
        return future


def test_interrupting_keeps_finished_batches_and_cancels_the_rest():
    executor = InterruptedAtThirdBatch()
    result = tournament(MuppetShow, ["greedy", "greedy"], 640, seed=1, executor=executor)
    assert result.interrupted
    assert result.results == tournament(MuppetShow, ["greedy", "greedy"], 20, seed=1).results
    assert {future.cancelled() for future in executor.futures[3:]} == {True}
