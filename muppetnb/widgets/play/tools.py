"""The table with all its tools: a row of buttons underneath, each opening a page beside the board."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from muppetnb.engine.controls import Action
from muppetnb.engine.game import Game
from muppetnb.engine.kept import KeptGame
from muppetnb.storage import Store
from muppetnb.strategy.bots import AnyBot
from muppetnb.widgets.play.autosave import Autosave
from muppetnb.widgets.play.paged_table import PagedTable
from muppetnb.widgets.play.pages import NewGamePage, page_called, pages_of
from muppetnb.widgets.play.seats import playable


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
            self.button("Undo", self.seats.undo, "small"),
            self.button("Redo", self.seats.redo, "small"),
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
            stays = " It stays under Load." if self.autosave and self.autosave.works else ""
            self.question.ask(f"This game isn't finished. Leave it?{stays}", "Yes, leave it", switch)
        else:
            switch()

    def keep_now(self) -> None:
        """Keep the game even before its first action, since somebody has set it up."""
        if self.autosave:
            self.autosave.keep()

    def choices(self) -> list[Action]:
        if not self.game.winner:
            return super().choices()
        return [
            Action(kind.after_game, partial(self.open_page, kind), primary=issubclass(kind, NewGamePage))
            for kind in reversed(self.page_kinds)
            if kind.after_game
        ]

    def __repr__(self) -> str:
        """Without the surroundings, which may start at random, so a notebook's text is the same each run."""
        return "\n".join(self.game.words.describe(self.game.state, brief=True))

    def _drop_question(self) -> None:
        """A person who plays on has answered no."""
        if not self.seats.took(self.game.last_step):
            self.question.withdraw()
