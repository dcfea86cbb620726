"""The base of every page beside the board, and the simple ones: History, In words, Real dice and Coach."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets

from muppetnb.engine import IllegalMove, Marks, Step
from muppetnb.language import N_, tr
from muppetnb.storage.store import OWNER
from muppetnb.strategy.bots import bot_called, bot_move, bot_names
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import TextBox, Words, column, html_list, row, set_visible, styled
from muppetnb.widgets.transfer import rows_button

if TYPE_CHECKING:
    from muppetnb.widgets.play.tools import FullTable

LINES_SHOWN = 200


class Page:
    title: ClassVar[str]
    """In English, as `play(page=...)` names it. It is translated on its button."""
    after_game = ""
    """The label of a button that offers this page once the game is won."""
    fills_side = False
    """Does it take the place of the turn's buttons?"""
    foot: tuple[ipywidgets.Widget, ...] = ()
    """What goes under the board, for want of room beside it."""

    def __init__(self, table: "FullTable") -> None:
        self.table = table
        self.game: Any = table.game
        self.box = self.build()

    @property
    def folder(self) -> Path | None:
        """Where files are saved and opened. None for a visitor to the app, who has no business there."""
        store = self.table.store
        if store.person != OWNER:
            return None
        return store.folder.path if store.folder else Path()

    def build(self) -> ipywidgets.Widget:
        raise NotImplementedError

    @property
    def earlier_step(self) -> int | None:
        """The number of a step that the board is to show in place of the last."""
        return None

    def opened(self) -> None:
        """Called each time the page is opened."""

    def refresh(self) -> None:
        """Called whenever the game or the table changes while the page is open."""

    def marks(self, marks: Marks) -> Marks:
        """The picture's marks, with whatever this page adds."""
        return marks


class HistoryPage(Page):
    """Its lines have the numbers of the CSV's actions. Once the game is won it has all, for the reviews."""

    title = N_("History")

    def build(self) -> ipywidgets.Widget:
        self._lines, self._most = BareHTML(), LINES_SHOWN
        self._more = self.table.button(tr("Earlier lines"), self._show_more, "small")
        return column(row(*self.downloads()), self._lines, row(self._more))

    def downloads(self) -> list[ipywidgets.Widget]:
        return [rows_button(self.table, "actions", self.game.rows, "small")]

    def refresh(self) -> None:
        numbers = range(self.game.actions_done, -1, -1)[: None if self.game.winner else self._most]
        lines = [f"{number}. {self.game.step(number).sentence}" for number in numbers]
        self._lines.value = html_list(lines, tr("History, newest first"))
        set_visible(self._more, numbers[-1])

    def _show_more(self) -> None:
        self._most += LINES_SHOWN
        self.refresh()


class WordsPage(Page):
    title = N_("In words")

    def build(self) -> ipywidgets.Widget:
        return BareHTML()

    def refresh(self) -> None:
        state = self.game.state
        self.box.value = html_list(
            [*self.game.words.describe(state)[1:], *self.game.words.landmarks(state)], tr("The position")
        )


class RealDicePage(Page):
    title = N_("Real dice")

    def build(self) -> ipywidgets.Widget:
        self._dice = self.table.definition.controls.real_dice
        self._fields = [TextBox(tr(label)) for label in self._dice.fields]
        use = self.table.button(tr("Use these"), self._use, "primary")
        return column(Words(tr(self._dice.advice), "quiet"), row(*self._fields), row(use), classes=["form"])

    def _use(self) -> None:
        self.table.screen.expect_turn()
        self._dice.use(self.game, *(field.value.strip() for field in self._fields))
        for field in self._fields:
            field.value = ""


class CoachPage(Page):
    """Advice may depend on the cards, so asking for it turns the asker's cards face up."""

    title = N_("Coach")

    def build(self) -> ipywidgets.Widget:
        self._hinted_at: Step[Any] | None = None
        self._route: tuple[str, ...] = ()
        self.advice = styled(BareHTML(), "live")
        self.requests = row(self.table.button(tr("Hint"), lambda: self.table.when_solved(self._hint)))
        return column(self.requests, self.advice)

    def advise(self) -> tuple[list[str], tuple[str, ...]]:
        """The lines of a hint, and the spaces to join with an arrow."""
        bot = bot_names(self.game.board)[-1]
        words, route = self.table.picker.hint(bot_move(self.game, bot))
        return [tr("The {bot} bot would {move}.", bot=bot_called(bot), move=words)], route

    @property
    def hint_holds(self) -> bool:
        return self._hinted_at is self.game.last_step and self.table.screen.cards_are_up

    def refresh(self) -> None:
        set_visible(self.requests, not self.game.winner)
        if not self.hint_holds:
            self.advice.value = ""

    def marks(self, marks: Marks) -> Marks:
        return marks._replace(route=self._route) if self.hint_holds else marks

    def _hint(self) -> None:
        if not self.table.screen.may_act:
            raise IllegalMove(tr("The bot needs no hint. Ask again on your own turn."))
        self.table.screen.turn_up()
        lines, self._route = self.advise()
        self._hinted_at = self.game.last_step
        self.advice.value = html_list(lines, tr("Hint"))
        self.table.redraw()
