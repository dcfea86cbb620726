"""The markbook as a teacher sees it, in a notebook and on the live class's page."""

from muppetnb.pages.markbook.panel import MarkbookPanel

__all__ = ["MarkbookPanel"]
