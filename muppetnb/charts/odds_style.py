"""The looks of a table of odds, which is shown both as a cell's value and beside a board."""

from functools import cache
from pathlib import Path

from markupsafe import Markup


@cache
def odds_style() -> Markup:
    return Markup(f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>")
