"""The base of every widget: one guard for all callbacks, and letting go on close."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any, TypeVar

import ipywidgets
import traitlets

from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.markup import html
from muppetnb.scope import current_scope
from muppetnb.storage.saves import SAVES, Where
from muppetnb.widgets.bare import Bare, BareButton
from muppetnb.widgets.browser import send_page_script
from muppetnb.widgets.clock import Throttle, later
from muppetnb.widgets.parts import Words, css

T = TypeVar("T")
WidgetT = TypeVar("WidgetT", bound=ipywidgets.Widget)

_BUG = """\
{{ text }}<details><summary>{{ tr("Details for a bug report") }}</summary>\
<pre tabindex="0">{{ trace }}</pre></details>"""

_running = threading.local()


def in_gesture() -> bool:
    """Did a click or a timer start what is running now, rather than code in a cell?"""
    return getattr(_running, "cause", None) is not None


def in_click() -> bool:
    return getattr(_running, "cause", None) == "click"


class BugReport(Words):
    def report(self, error: Exception) -> None:
        self.text = f"{tr('Something went wrong.')} {type(error).__name__}: {error}"
        self.value = html(_BUG, text=self.text, trace="".join(traceback.format_exception(error)))
        logging.getLogger(__name__).error("A widget's callback failed.", exc_info=error)


class Panel(Bare, ipywidgets.VBox):
    """Jupyter shows a callback's exception nowhere, so every callback goes through `guard`.

    A Refusal appears in `notice`, and anything else is a bug, which appears in `error` and is logged.
    A panel that watches a game shares that game's lock, so that the two can't deadlock.
    Its callbacks run in the page that made it, even where a server's pages share what they watch.
    """

    def __init__(self, lock: "threading.RLock | None" = None) -> None:
        layout = None if current_scope().is_served else ipywidgets.Layout()  # a cell may set its width
        super().__init__(layout=layout, _dom_classes=("mnb-panel", send_page_script()))
        self._lock = lock or threading.RLock()
        self._scope, self._on_close = current_scope(), ExitStack()
        self._jobs: set[Future[Any]] = set()
        self._owned: list[ipywidgets.Widget] = []
        self.closed = False
        self.notice = Words("", "notice", "live")
        self.error = BugReport("", "error", "live")

    def show(self, *children: ipywidgets.Widget) -> None:
        """Set the content. The notice goes underneath, unless the content has a place for it."""
        placed = any(widget is self.notice for child in children for widget in family(child))
        self.children = [*children, *([] if placed else [self.notice]), self.error]

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap something that a person sets off."""
        guarded = self._catching(callback)

        def gesture(*arguments: object) -> None:
            self.notice.say("")
            self.error.say("")
            _caused_by("click", lambda: guarded(*arguments))

        return gesture

    def button(self, label: str, action: Callable[[], object], *classes: str) -> ipywidgets.Button:
        """Classes: "primary" for the main thing to do, "small" for a tool."""
        button = self.own(BareButton(description=label, _dom_classes=css("button", *classes)))
        button.on_click(self.guard(lambda _: action()))
        return button

    def watch(self, source: traitlets.HasTraits, name: str, callback: Callable[[], object]) -> None:
        """Call back on every change of a trait, until this panel is closed."""
        self._observe(source, name, self._catching(callback))

    def follow(self, source: traitlets.HasTraits, name: str, redraw: Callable[[], object]) -> None:
        """Like `watch`, for redrawing: a flood of changes gives only a few calls."""
        self._observe(source, name, Throttle(self._catching(redraw)))

    def later(self, seconds: float, callback: Callable[[], object]) -> bool:
        """Call back after a while, unless closed by then. False where there are no timers."""
        with self._scope.entered():
            return later(seconds, self._as_timer(callback))

    def every(self, seconds: float, action: Callable[[], object]) -> None:
        """Call `action` after each such interval, until the panel is closed."""

        def tick() -> None:
            self.every(seconds, action)  # first, so that an exception doesn't end the polling
            action()

        self.later(seconds, tick)

    def follow_saves(self, where: Where, catch_up: Callable[[], object], seconds: float) -> None:
        """Call `catch_up` when those journals are written to, about once in `seconds` at most.

        Only a server is told of that. A kernel calls it after each such interval.
        """
        if self._scope.is_served:
            throttled = Throttle(self._as_timer(catch_up), 2, 1 / seconds)
            # Even this page's own write is still under way, so the call comes later.
            self._on_close.callback(SAVES.listen(where, lambda: self._scope.later(0, throttled)))
        else:
            self.every(seconds, catch_up)

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        """Call `then` with the result of `work`, unless the job is cancelled or the panel closed first.

        A server pickles `work` and runs it in another process. A kernel does both at once.
        """
        job = self._scope.submit(work)

        def finish(_: object) -> None:
            self._jobs.discard(job)
            if not job.cancelled():
                self._catching(lambda: then(job.result()))()

        self._jobs.add(job)
        job.add_done_callback(finish)
        return job

    def own(self, widget: WidgetT) -> WidgetT:
        """Close this widget with the panel, even if it is not on show then."""
        self._owned.append(widget)
        return widget

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The (data, metadata) that stand for this widget where no kernel runs, such as a PNG."""
        return {"text/plain": repr(self)}, {}

    def close(self) -> None:
        if getattr(self, "closed", True):
            return
        self.closed = True
        self._on_close.close()
        for job in list(self._jobs):
            job.cancel()
        for widget in [widget for part in (*self.children, *self._owned) for widget in family(part)]:
            _close_with_trimmings(widget)
        if self.layout:
            self.layout.close()
        super().close()

    def _observe(self, source: traitlets.HasTraits, name: str, callback: Callable[[], object]) -> None:
        def changed(_: object) -> None:
            self._scope.notify(callback)

        source.observe(changed, name)
        self._on_close.callback(source.unobserve, changed, name)

    def _as_timer(self, callback: Callable[[], object]) -> Callable[[], None]:
        return lambda: _caused_by("timer", self._catching(callback))

    def _catching(self, callback: Callable[..., object]) -> Callable[..., None]:
        def guarded(*arguments: object) -> None:
            with self._lock, self._scope.entered():
                try:
                    if not self.closed:
                        callback(*arguments)
                except Refusal as refusal:
                    self.notice.say(str(refusal))
                except Exception as error:
                    self.error.report(error)

        return guarded

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.still()
        return (super()._repr_mimebundle_(**options) or {}) | data, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _caused_by(cause: str, action: Callable[[], None]) -> None:
    before, _running.cause = getattr(_running, "cause", None), cause
    try:
        action()
    finally:
        _running.cause = before


def family(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from family(child)


def _close_with_trimmings(widget: ipywidgets.Widget) -> None:
    widget.close()
    for name in ("layout", "style"):  # each is a widget of its own, which ipywidgets leaves open
        if trimming := getattr(widget, name, None):
            trimming.close()
