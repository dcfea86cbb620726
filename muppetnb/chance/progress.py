"""A progress bar that appears only once a job has proved to be long."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from muppetnb.language import tr

T = TypeVar("T")

QUIET_SECONDS = 2.0


def with_progress(
    pieces: Iterable[T], total: int, unit: str, size: Callable[[T], int] = lambda piece: 1
) -> Iterator[T]:
    """Yield the pieces of a job, each of which gets `size(piece)` of the total done."""
    pieces, done = iter(pieces), 0
    quiet_until = time.monotonic() + QUIET_SECONDS
    for piece in pieces:
        yield piece
        done += size(piece)
        if time.monotonic() >= quiet_until and done < total:
            break
    else:
        return

    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

    threadless = type("Bar", (tqdm,), {"monitor_interval": 0})  # JupyterLite has no threads
    unit = f" {tr(unit)}"
    with threadless(total=total, initial=done, unit=unit, unit_scale=total > 9999, leave=False) as bar:
        for piece in pieces:
            yield piece
            bar.update(size(piece))
