"""Dates as the page's language writes them."""

from datetime import datetime

from muppetnb.language import ENGLISH, current_language


def date_text(when: datetime, english: str, skeleton: str) -> str:
    """`skeleton` names the parts to show, as CLDR does: "MMMEd" is the weekday, the day and the month."""
    if (language := current_language()) is ENGLISH:
        return english
    from babel.dates import format_skeleton

    return format_skeleton(skeleton, when, locale=language.tag.replace("-", "_"))
