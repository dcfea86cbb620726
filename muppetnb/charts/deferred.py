"""Charts for a page, which a server draws in another process."""

import pickle
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec

import cloudpickle
from markupsafe import Markup

from muppetnb.charts.chart import Chart
from muppetnb.scope import current_scope

P = ParamSpec("P")

MARK = f"chart-{secrets.token_hex(16)}-"
"""No browser is ever sent this, so no user's text can pass for an order."""
ORDER = re.compile(rf"{MARK}([0-9a-f]+)\.")


def chart_html(make: Callable[P, Chart], *arguments: P.args, **options: P.kwargs) -> Markup:
    """The HTML of `make(...)`, for a widget's trait.

    On a server it is an order for the chart, which is replaced by the chart on its way to the browser.
    """
    drawing = partial(make, *arguments, **options)
    if current_scope().is_served:
        with suppress(
            pickle.PicklingError, TypeError, AttributeError
        ):  # a teacher's own Python may not travel
            return Markup(f"{MARK}{cloudpickle.dumps(drawing).hex()}.")
    return Markup(drawing().html())


def carry_out(order: str) -> str:
    """The chart's HTML, from what `ORDER` captures."""
    chart: Chart = pickle.loads(bytes.fromhex(order))()
    return chart.html()
