"""The pages that open beside the board."""

from muppetnb.widgets.play.pages.coach import CoachPage
from muppetnb.widgets.play.pages.load import LoadPage
from muppetnb.widgets.play.pages.new_game import NewGamePage
from muppetnb.widgets.play.pages.odds import OddsPage
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.play.pages.reading import HistoryPage, WordsPage
from muppetnb.widgets.play.pages.real_dice import RealDicePage
from muppetnb.widgets.play.pages.save import SavePage

__all__ = ["PAGES", "Page"]

PAGES: dict[str, type[Page]] = {
    "New game": NewGamePage,
    "Real dice": RealDicePage,
    "History": HistoryPage,
    "In words": WordsPage,
    "Odds": OddsPage,
    "Coach": CoachPage,
    "Save": SavePage,
    "Load": LoadPage,
}
