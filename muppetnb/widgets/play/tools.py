"""The table with all its tools: a row of buttons underneath, each opening a page beside the board."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.engine.controls import Action
from muppetnb.engine.game import Game
from muppetnb.engine.kept import KeptGame
from muppetnb.storage import Store
from muppetnb.strategy.bots import AnyBot
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import column, set_class, set_visible
from muppetnb.widgets.play.autosave import Autosave
from muppetnb.widgets.play.pages import NewGamePage, Page, page_called, pages_of
from muppetnb.widgets.play.seats import playable
from muppetnb.widgets.play.table import GameTable


class FullTable(GameTable):
    _page: Page | None = None

    def __init__(
        self,
        game: Game[Any],
        bots: Mapping[str, AnyBot] | None,
        animate: bool,
        open_hands: bool,
        page: str | None,
        keep: bool,
        carry_on: bool,
        call_it: bool,
    ) -> None:
        self._kinds = pages_of(game)
        first_page = None if page is None else page_called(page, self._kinds)
        self._pages: dict[type[Page], Page] = {}
        super().__init__(game, bots, animate, open_hands, Store.here() if keep else None)
        self.caller.switch.value |= call_it
        self.store, self.question = Store.here(), Confirmation(self)
        self.autosave = Autosave(self) if keep else None
        self._drawer = column(classes=["page"])
        self._tabs = {
            kind: self.button(kind.title, partial(self._toggle, kind), "small") for kind in self._kinds
        }
        self._animate = ipywidgets.Checkbox(animate, description="Animate", indent=False)
        self.watch(self._animate, "value", self._switch_animation)
        back_and_forth = [
            self.button("Undo", self.seats.undo, "small"),
            self.button("Redo", self.seats.redo, "small"),
        ]
        offer, note = ([self.autosave.offer.box], [self.autosave.note]) if self.autosave else ([], [])
        self.lay_out(
            [*offer, self.turn_box, self.notice, self._drawer, self.question.box, self.caller.box],
            [*back_and_forth, *self._tabs.values(), self._animate, self.caller.switch, *note],
        )
        if self.autosave:
            given = game.bots
            self.autosave.bring_back_last_game(ask=not carry_on)
            if bots is not None:
                game.seat(given, usual=False)
        self.open_page(first_page)
        self.watch(game, "state", self._drop_question)

    def open_page(self, kind: type[Page] | None) -> None:
        """Open a page beside the board, or with None close it. Each is built when first needed."""
        if kind and kind not in self._pages:
            self._pages[kind] = kind(self)
            self.own(self._pages[kind].box)
        self._page = self._pages[kind] if kind else None
        self.question.withdraw()
        for other, tab in self._tabs.items():
            set_class(tab, "mod-active", other is kind)
        self._drawer.children = [self._page.box] if self._page else []
        self.foot.children = self._page.foot if self._page else ()
        set_visible(self._drawer, self._page)
        set_visible(self.turn_box, not (self._page and self._page.fills_side))
        if self._page:
            self._page.opened()
        self.redraw()

    def is_open(self, page: Page) -> bool:
        return page is self._page

    def switch_to(self, other: Any, kept: KeptGame | None = None, *, ask: bool = True) -> None:
        """Put another game on this board with its bots, asking first if this one is in progress.

        `kept` is where the other game was opened from, if it is one of the kept games.
        """

        def switch() -> None:
            if self.autosave:
                self.autosave.hand_over(other, kept)
            self.game.replace_with(other, playable(other.bots, other.board))
            self.keep_now()
            self.open_page(None)

        self.game.check_same_kind(other)
        if ask and self.game.in_progress:
            stays = " It stays under Load." if self.autosave and self.autosave.works else ""
            self.question.ask(f"This game isn't finished. Leave it?{stays}", "Yes, leave it", switch)
        else:
            switch()

    def keep_now(self) -> None:
        """Keep the game even before its first action, since somebody has set it up."""
        if self.autosave:
            self.autosave.keep()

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

    def choices(self) -> list[Action]:
        if not self.game.winner:
            return super().choices()
        return [
            Action(kind.after_game, partial(self.open_page, kind), primary=issubclass(kind, NewGamePage))
            for kind in reversed(self._kinds)
            if kind.after_game
        ]

    def refresh(self) -> None:
        super().refresh()
        if self._page:
            self._page.refresh()

    def __repr__(self) -> str:
        """Without the surroundings, which may start at random, so a notebook's text is the same each run."""
        return "\n".join(self.game.words.describe(self.game.state, brief=True))

    def _toggle(self, kind: type[Page]) -> None:
        self.open_page(None if type(self._page) is kind else kind)

    def _drop_question(self) -> None:
        """A person who plays on has answered no."""
        if not self.seats.took(self.game.last_step):
            self.question.withdraw()

    def _switch_animation(self) -> None:
        self.view.animate = self._animate.value
        self.view.cut_short()
