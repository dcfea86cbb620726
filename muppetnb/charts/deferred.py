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
from muppetnb.language import in_current_language
from muppetnb.scope import current_scope

P = ParamSpec("P")

MARK = f"chart-{secrets.token_hex(16)}-"
"""No browser is ever sent this, so no user's text can pass for an order."""
ORDER = re.compile(rf"{MARK}([0-9a-f]+)\.")


def chart_html(make: Callable[P, Chart], *arguments: P.args, **options: P.kwargs) -> Markup:
    """The HTML of the chart `make(...)`, for a widget's trait."""
    return picture_html(partial(_html_of, partial(make, *arguments, **options)))


def picture_html(draw: Callable[[], str]) -> Markup:
    """What `draw` returns. On a server it is an order for that, which is filled on its way to the browser."""
    if current_scope().is_served:
        with suppress(pickle.PicklingError, TypeError, AttributeError):  # a lesson's Python may not travel
            return Markup(f"{MARK}{cloudpickle.dumps(in_current_language(draw)).hex()}.")
    return Markup(draw())


def carry_out(order: str) -> str:
    """The HTML, from what `ORDER` captures."""
    return str(pickle.loads(bytes.fromhex(order))())


def _html_of(make: Callable[[], Chart]) -> str:
    return make().html()
