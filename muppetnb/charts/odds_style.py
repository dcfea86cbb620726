"""The looks of the tables of odds and of wins. They go out with a cell's value, so they need no kernel."""

from pathlib import Path

from muppetnb.markup import style_sheet


def odds_style() -> str:
    return style_sheet(Path(__file__).with_name("odds_style.css"))


def rates_style() -> str:
    return style_sheet(Path(__file__).with_name("rates_style.css"))
