"""The table with all its tools: a row of buttons underneath, each opening a page beside the board."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from muppetnb.art.boards import Marks
from muppetnb.art.words import describe
from muppetnb.errors import Refusal
from muppetnb.game import FraggleRock, MuppetShow
from muppetnb.game.keeping import Kept
from muppetnb.strategy.bots import BOTS, AnyBot
from muppetnb.text import listed, quoted
from muppetnb.widgets.parts import column, set_class, set_visible
from muppetnb.widgets.play.buttons import Choice
from muppetnb.widgets.play.keeper import Keeper
from muppetnb.widgets.play.pages import PAGES, Page
from muppetnb.widgets.play.question import Question
from muppetnb.widgets.play.table import Table


class FullTable(Table):
    _page: Page | None = None

    def __init__(
        self,
        game: MuppetShow | FraggleRock,
        bots: Mapping[str, AnyBot],
        animate: bool,
        open_hands: bool,
        page: str | None,
        keep: bool,
    ) -> None:
        if page is not None and page not in PAGES:
            raise Refusal(f"There is no page {quoted(page)}. Choose {listed(map(repr, PAGES), 'or')}.")
        super().__init__(game, bots, animate, open_hands)
        self.question, self._offer = Question(self), Question(self)
        self.keeper = Keeper(self) if keep else None
        self._pages: dict[str, Page] = {}
        self._drawer = column(classes=["page"])
        self._tabs = {title: self.button(title, partial(self._toggle, title), "small") for title in PAGES}
        self._animate = ipywidgets.Checkbox(animate, description="Animate", indent=False)
        self.watch(self._animate, "value", self._switch_animation)
        back_and_forth = [
            self.button("Undo", self.seats.undo, "small"),
            self.button("Redo", self.seats.redo, "small"),
        ]
        self.lay_out(
            [self._offer.box, self.turn_box, self.notice, self._drawer, self.question.box],
            [
                *back_and_forth,
                *self._tabs.values(),
                self._animate,
                *([self.keeper.note] if self.keeper else []),
            ],
        )
        self.open_page(page)
        if kept := self.keeper and self.keeper.unfinished():
            elsewhere = " It has another board or other house rules." if kept.game.board != game.board else ""
            question = f"Carry on with your last game ({kept.summary})?{elsewhere} Older ones are under Load."
            self._offer.ask(question, "Resume", partial(self.resume, kept))
        self.watch(game, "state", self._drop_question)

    def open_page(self, title: str | None) -> None:
        """Open a page beside the board, or with None close it. Each is built when first needed."""
        if title and title not in self._pages:
            self._pages[title] = PAGES[title](self)
            self.own(self._pages[title].box)
        self._page = self._pages[title] if title else None
        for name, tab in self._tabs.items():
            set_class(tab, "mod-active", name == title)
        self._drawer.children = [self._page.box] if self._page else []
        self.foot.children = self._page.foot if self._page else ()
        set_visible(self._drawer, self._page)
        set_visible(self.turn_box, not (self._page and self._page.fills_side))
        if self._page:
            self._page.opened()
        self.redraw()

    def switch_to(self, other: Any, bots: Mapping[str, AnyBot], kept_in: Path | None = None) -> None:
        """Put another game on this board, asking first if that would end a game in progress."""

        def switch() -> None:
            if self.keeper:
                self.keeper.hand_over(other, kept_in)
            if self.cards:
                self.cards.peek.value = False
            self.seats.bots = dict(bots)
            self.game.replace_with(other)
            self.open_page(None)

        self.game.check_same_kind(other)
        if self.game.in_progress:
            self.question.ask("This game isn't finished. Leave it?", "Yes, leave it", switch)
        else:
            switch()

    def resume(self, kept: Kept) -> None:
        bots = {player: bot for player, bot in kept.bots.items() if bot in BOTS}
        self.switch_to(kept.game, bots, kept.file)

    def marks(self) -> Marks:
        return self._page.marks(super().marks()) if self._page else super().marks()

    def choices(self) -> list[Choice]:
        if not self.game.winner:
            return super().choices()
        look_back = [Choice("Luck or skill?", partial(self.open_page, "Coach"))] if self.cards else []
        return [*look_back, Choice("Play again", partial(self.open_page, "New game"), primary=True)]

    def refresh(self) -> None:
        super().refresh()
        if self._page:
            self._page.refresh()

    def close(self) -> None:
        if keeper := getattr(self, "keeper", None):
            keeper.save_now()
        super().close()

    def __repr__(self) -> str:
        """Without the turntables, which start at random, so that a notebook's text is the same each run."""
        return "\n".join(describe(self.game.state, turntables=False))

    def _toggle(self, title: str) -> None:
        self.question.withdraw()
        self.open_page(None if self._page and self._page is self._pages.get(title) else title)

    def _drop_question(self) -> None:
        """A person who plays on has answered no."""
        if not self.seats.took(self.game.steps[-1]):
            self.question.withdraw()
            self._offer.withdraw()

    def _switch_animation(self) -> None:
        self.view.animate = self._animate.value
        self.view.cut_short()
