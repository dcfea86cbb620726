"""In a page's kernel: which of a browser's messages reach the widgets.

Left to itself, ipywidgets lets a browser set any trait, and press a button that is disabled.
"""

import logging
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

INPUTS = {"value", "index", "selected_index"}


def guarding(page: Any) -> str:
    """Pass every message by `page.admits(content)`, if it has that. Returns the id of the page's widget."""
    kernel = get_ipython().kernel  # type: ignore[union-attr]
    _adopt_early_widgets(kernel)
    logging.getLogger("Comm").setLevel(logging.ERROR)  # a tap on what has just gone is no news
    deliver = kernel.shell_handlers["comm_msg"]

    def check(stream: object, identity: object, message: dict[str, Any]) -> None:
        comm = kernel.comm_manager.comms.get(message["content"]["comm_id"])
        widget = getattr(getattr(comm, "_msg_callback", None), "__self__", None)
        data = message["content"]["data"]
        if data["method"] in ("request_state", "request_states") or may_pass(page, widget, data):
            deliver(stream, identity, message)
        elif getattr(widget, "comm", None) and (data["method"] == "update" or "typed" in data["content"]):
            widget.send_state()  # type: ignore[union-attr]  # so that the page shows what the kernel holds

    kernel.shell_handlers["comm_msg"] = check
    return str(page.model_id)


def may_pass(page: Any, widget: Any, data: dict[str, Any]) -> bool:
    if data["method"] == "update" and not data["state"].keys() <= INPUTS:
        return False
    is_admitted = not hasattr(page, "admits") or page.admits(data.get("content", {}))
    # Deciding may have closed the widget.
    return bool(is_admitted and getattr(widget, "comm", None) and not getattr(widget, "disabled", False))


def _adopt_early_widgets(kernel: Any) -> None:
    """A forked kernel's ipywidgets, and ipycanvas's one manager, are older than the kernel."""
    ipywidgets.register_comm_target()
    for comm in kernel.comm_manager.comms.values():
        comm.kernel = kernel
