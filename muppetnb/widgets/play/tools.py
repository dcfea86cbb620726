"""Tables with tools: a row of buttons underneath, each opening a page beside the board."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from muppetnb.engine import Action, Game, Marks
from muppetnb.engine.kept import KeptGame
from muppetnb.language import tr
from muppetnb.storage import Store
from muppetnb.strategy.bots import AnyBot
from muppetnb.widgets.bare import BareCheckbox
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import column, set_class, set_visible
from muppetnb.widgets.play.autosave import Autosave
from muppetnb.widgets.play.pages import NewGamePage, Page, page_called, pages_of
from muppetnb.widgets.play.screen import playable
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
        self.page_kinds, self.kept_as = kinds, type(game)
        self._pages: dict[type[Page], Page] = {}
        super().__init__(game, bots, animate, open_hands, calls_kept_in)
        self.view.earlier_step = lambda: self._page.earlier_step if self._page else None
        self.question = Confirmation(self)
        self.drawer = column(classes=["page"])
        self.tabs = {
            kind: self.button(tr(kind.title), partial(self._toggle, kind), "small") for kind in kinds
        }
        self.animation_switch = BareCheckbox(animate, description=tr("Animate"), indent=False)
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

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self._page and type(self._page), self.game.actions_done, self.picker.picked

    def return_to(self, page: type[Page] | None, actions: int, picked: str | None) -> None:
        self.open_page(page)
        if picked and actions == self.game.actions_done:
            self.picker.pick(picked)

    def is_open(self, page: Page) -> bool:
        return page is self._page

    def pages_after_game(self) -> list[Action]:
        return [
            Action(tr(kind.after_game), partial(self.open_page, kind), primary=issubclass(kind, NewGamePage))
            for kind in reversed(self.page_kinds)
            if kind.after_game
        ]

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


class FullTable(PagedTable):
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
        kinds = pages_of(game)
        first_page = None if page is None else page_called(page, kinds)
        super().__init__(game, bots, animate, open_hands, Store.here() if keep else None, kinds)
        self.caller.switch.value |= call_it
        self.store = Store.here()
        self.autosave = Autosave(self) if keep else None
        back_and_forth = [
            self.button(tr("Undo"), self.seats.undo, "small"),
            self.button(tr("Redo"), self.seats.redo, "small"),
        ]
        offer, note = ([self.autosave.offer.box], [self.autosave.note]) if self.autosave else ([], [])
        self.lay_out(
            [*offer, self.turn_box, self.notice, self.drawer, self.question.box, self.caller.box],
            [*back_and_forth, *self.tabs.values(), self.animation_switch, self.caller.switch, *note],
        )
        if self.autosave:
            given = game.bots
            self.autosave.bring_back_last_game(ask=not carry_on)
            if bots is not None:
                game.seat(given, usual=False)
            if carry_on:  # or coming back before the first throw would deal new cards
                self.keep_now()
        self.open_page(first_page)
        self.watch(game, "state", self._drop_question)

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
            stays = " " + tr("It stays under Load.") if self.autosave and self.autosave.works else ""
            self.question.ask(tr("This game isn't finished. Leave it?") + stays, tr("Yes, leave it"), switch)
        else:
            switch()

    def keep_now(self) -> None:
        """Keep the game even before its first action, since somebody has set it up."""
        if self.autosave:
            self.autosave.keep()

    def choices(self) -> list[Action]:
        return self.pages_after_game() if self.game.winner else super().choices()

    def __repr__(self) -> str:
        """Without the surroundings, which may start at random, so a notebook's text is the same each run."""
        return "\n".join(self.game.words.describe(self.game.state, brief=True))

    def _drop_question(self) -> None:
        """A person who plays on has answered no."""
        if not self.seats.took(self.game.last_step):
            self.question.withdraw()
