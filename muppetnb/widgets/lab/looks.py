"""The style that the lab's widgets add to every panel's."""

from pathlib import Path

import ipywidgets

from muppetnb.widgets.parts import styled

_CSS = Path(__file__).with_name("lab.css").read_text(encoding="utf-8")


def stylesheet() -> ipywidgets.HTML:
    return styled(ipywidgets.HTML(f"<style>{_CSS}</style>"), "asset")
