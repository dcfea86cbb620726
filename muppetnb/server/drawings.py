"""Puts charts in the place of their orders (`charts.deferred`) as a widget's state goes to the browser."""

import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from muppetnb.charts.deferred import ORDER, carry_out
from muppetnb.errors import Refusal
from muppetnb.language import Language, current_language, in_current_language, speaking, tr
from muppetnb.markup import html
from muppetnb.server.workers import Workers

CHARTS_KEPT = 200
UNDER_WAY = "<!--drawing-->"
_NOTE = '<span class="mnb-undrawn" role="status">{{ words }}</span>'


class Drawings:
    """The latest charts of all pages. One that thirty pupils see is drawn once."""

    def __init__(self, workers: Workers) -> None:
        self._workers, self._kept = workers, OrderedDict[bytes, Future[str]]()

    def of(self, order: str) -> Future[str]:
        key = hashlib.sha256(order.encode()).digest()
        if key not in self._kept:
            self._kept[key] = chart = Future[str]()
            job, language = self._workers.submit(partial(carry_out, order)), current_language()
            job.add_done_callback(lambda done: chart.set_result(_picture(done, order, language)))
        self._kept.move_to_end(key)
        if len(self._kept) > CHARTS_KEPT:
            self._kept.popitem(last=False)
        return self._kept[key]


def _picture(job: Future[str], order: str, language: Language) -> str:
    """What a worker fails at is drawn here, since it may need Python that only this process has loaded."""
    with speaking(language):
        try:
            return carry_out(order) if job.exception() else job.result()
        except Refusal as refusal:
            return html(_NOTE, words=str(refusal))
        except Exception:
            logging.getLogger(__name__).exception("A chart could not be drawn.")
            return html(_NOTE, words=tr("This chart could not be drawn."))


class ChartSlots:
    """One trait's charts. The last stay up until the next are drawn, and any in between are skipped."""

    def __init__(self, drawings: Drawings, send_again: Callable[[], object]) -> None:
        self._drawings, self._send_again = drawings, in_current_language(send_again)
        self._shown: list[str] = []
        self._orders: list[str] = []
        self._coming: list[Future[str]] = []

    def fill(self, text: str) -> str:
        orders = ORDER.findall(text)
        if orders != self._orders and not self._coming:
            self._orders, self._coming = orders, list(map(self._drawings.of, orders))
            if not self._take_in():
                for chart in [each for each in self._coming if not each.done()]:
                    chart.add_done_callback(lambda _: self._take_in() and self._send_again())
        fits = len(self._shown) == len(orders)
        charts = iter(self._shown if fits else [html(_NOTE, words=tr("Drawing…"))] * len(orders))
        return ORDER.sub(lambda _: str(next(charts)), text) + UNDER_WAY * bool(self._coming)

    def _take_in(self) -> bool:
        if is_ready := bool(self._coming) and all(each.done() for each in self._coming):
            self._shown, self._coming = [each.result() for each in self._coming], []
        return is_ready
