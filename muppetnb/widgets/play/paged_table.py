"""A table with pages that open beside the board."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.engine.game import Game
from muppetnb.storage import Store
from muppetnb.strategy.bots import AnyBot
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import column, set_class, set_visible
from muppetnb.widgets.play.pages import Page
from muppetnb.widgets.play.table import GameTable


class PagedTable(GameTable):
    """A subclass lays out `tabs`, `drawer`, `question` and `animation_switch` among its own tools."""

    _page: Page | None = None

    def __init__(
        self,
        game: Game[Any],
        bots: Mapping[str, AnyBot] | None,
        animate: bool,
        open_hands: bool,
        calls_kept_in: Store | None,
        kinds: Sequence[type[Page]],
    ) -> None:
        self.page_kinds = kinds
        self._pages: dict[type[Page], Page] = {}
        super().__init__(game, bots, animate, open_hands, calls_kept_in)
        self.question = Confirmation(self)
        self.drawer = column(classes=["page"])
        self.tabs = {kind: self.button(kind.title, partial(self._toggle, kind), "small") for kind in kinds}
        self.animation_switch = ipywidgets.Checkbox(animate, description="Animate", indent=False)
        self.watch(self.animation_switch, "value", self._switch_animation)

    def open_page(self, kind: type[Page] | None) -> None:
        """Open a page beside the board, or with None close it. Each is built when first needed."""
        if kind and kind not in self._pages:
            self._pages[kind] = kind(self)
            self.own(self._pages[kind].box)
        self._page = self._pages[kind] if kind else None
        self.question.withdraw()
        for other, tab in self.tabs.items():
            set_class(tab, "mod-active", other is kind)
        self.drawer.children = [self._page.box] if self._page else []
        self.foot.children = self._page.foot if self._page else ()
        set_visible(self.drawer, self._page)
        set_visible(self.turn_box, not (self._page and self._page.fills_side))
        if self._page:
            self._page.opened()
        self.redraw()

    def is_open(self, page: Page) -> bool:
        return page is self._page

    def forget_cards(self) -> None:
        super().forget_cards()
        self._refresh_closed_pages()

    def _refresh_closed_pages(self) -> None:
        for page in self._pages.values():
            if page is not self._page:  # a closed page's words are still in the browser
                page.refresh()

    def refresh_all(self) -> None:
        super().refresh_all()
        self._refresh_closed_pages()

    def marks(self) -> Marks:
        return self._page.marks(super().marks()) if self._page else super().marks()

    def refresh(self) -> None:
        super().refresh()
        if self._page:
            self._page.refresh()

    def _toggle(self, kind: type[Page]) -> None:
        self.open_page(None if type(self._page) is kind else kind)

    def _switch_animation(self) -> None:
        self.view.animate = self.animation_switch.value
        self.view.cut_short()
