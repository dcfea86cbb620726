"""The pages that open beside the board."""

from collections.abc import Sequence
from typing import Any

from muppetnb.engine import Game, definition_of
from muppetnb.errors import Refusal
from muppetnb.text import listed, quoted
from muppetnb.widgets.play.pages.ahead import AheadPage
from muppetnb.widgets.play.pages.load import LoadPage
from muppetnb.widgets.play.pages.new_game import NewGamePage
from muppetnb.widgets.play.pages.odds import OddsPage
from muppetnb.widgets.play.pages.page import CoachPage, HistoryPage, Page, RealDicePage, WordsPage
from muppetnb.widgets.play.pages.save import SavePage

__all__ = ["PAGES", "CoachPage", "NewGamePage", "Page", "page_called", "pages_of"]

PAGES = (
    NewGamePage,
    RealDicePage,
    HistoryPage,
    WordsPage,
    OddsPage,
    AheadPage,
    CoachPage,
    SavePage,
    LoadPage,
)


def pages_of(game: Game[Any]) -> list[type[Page]]:
    """The usual pages, or the game's own subclasses of them, and then its other pages."""
    own = definition_of(game.board_kind).controls.pages()
    usual = [next((page for page in own if issubclass(page, kind)), kind) for kind in PAGES]
    return [*usual, *(page for page in own if page not in usual)]


def page_called(typed: str, pages: Sequence[type[Page]]) -> type[Page]:
    for page in pages:
        if page.title == typed:
            return page
    titles = listed((repr(page.title) for page in pages), "or")
    raise Refusal(f"There is no page {quoted(typed)}. Choose {titles}.")
