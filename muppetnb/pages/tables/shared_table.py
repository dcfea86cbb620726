"""The board of a shared game. It has no tool that could alter the game, or tell more than its seat knows."""

from typing import Any

import ipywidgets

from muppetnb.classes.tables import GameCopy
from muppetnb.engine import Action, IllegalMove
from muppetnb.engine.state import ONLOOKER, View
from muppetnb.language import tr, trc
from muppetnb.pages.tables.seat_list import SeatList, UndoBox
from muppetnb.storage import Store
from muppetnb.widgets.parts import set_class, set_visible, styled
from muppetnb.widgets.play.pages.ahead import AheadPage
from muppetnb.widgets.play.pages.odds import OddsPage
from muppetnb.widgets.play.pages.page import HistoryPage, WordsPage
from muppetnb.widgets.play.screen import Screen, Seats
from muppetnb.widgets.play.tools import PagedTable

SECONDS_BETWEEN_DEVICES = 0.6
"""Every device can play the bots. Each waits this much longer than the last, so usually only one does."""


class SharedSeats(Seats):
    """The seats of a shared game. `people` holds only the players on this device."""

    def __init__(self, copy: GameCopy) -> None:
        super().__init__(copy.game, copy.game.bots)
        self._copy = copy

    @property
    def people(self) -> list[str]:
        return self._copy.own_seats

    def undo(self) -> None:
        self._copy.ask_to_undo()


class SeatScreen(Screen):
    """What one device may see and do. A rival's cards stay face down, even once the game is won."""

    can_open_hands = False

    def __init__(self, copy: GameCopy, seats: SharedSeats) -> None:
        super().__init__(copy.game, seats, open_hands=False)
        self._table = copy.table

    @property
    def may_act(self) -> bool:
        game = self._game
        return game.turn in self.people and game.turn not in game.bots and not game.winner

    def expect_turn(self) -> None:
        game = self._game
        if not self.people:
            raise IllegalMove(tr("You are only watching."))
        if game.winner:
            raise IllegalMove(game.words.not_now(game.state))
        if game.turn in game.bots:
            raise IllegalMove(tr("It is the bot's turn."))
        if not self.may_act:
            raise IllegalMove(tr("It is {name}'s turn.", name=self._table.name_of(game.turn)))

    @property
    def face_up(self) -> frozenset[str]:
        return super().face_up.intersection(self.people)

    @property
    def known(self) -> View[Any]:
        return View.of(self._game.state, next(iter(self.face_up)) if len(self.face_up) == 1 else ONLOOKER)


class SharedHistoryPage(HistoryPage):
    """The history without its download, since a game's own columns might give away a hand."""

    def downloads(self) -> list[ipywidgets.Widget]:
        return []


class SharedTable(PagedTable):
    """One device's board. Call `catch_up` whenever the table has been read. An onlooker gets no tools."""

    def __init__(self, copy: GameCopy, names: bool = True) -> None:
        self.copy, self._names = copy, names
        self._side_boxes: tuple[SeatList, UndoBox] | None = None
        self._held = False
        pages = [SharedHistoryPage, WordsPage, OddsPage, AheadPage] if copy.device else []
        super().__init__(copy.game, None, True, False, Store.here() if copy.device else None, pages)
        seats, undo = self._side_boxes = SeatList(self, copy.table, copy.device, names), UndoBox(self, copy)
        self._undo = self.button(tr("Undo"), self._ask_to_undo, "small")
        leave = self.button(tr("Leave the table"), self._offer_to_leave, "small")
        tools = [self._undo, *self.tabs.values(), self.animation_switch, self.caller.switch, leave]
        # The question comes under the turn's buttons, or a tap meant for one of them could answer it.
        beside = [self.turn_box, undo.box, self.notice, self.question.box, self.drawer, self.caller.box]
        self.lay_out([seats.box, *beside], tools if copy.device else [])
        for tool in tools:
            self.own(tool)
        styled(self, "shared", *["watched"] * (not copy.device))
        self.open_page(None)
        self.catch_up()

    def take_seats(self, game: object, bots: object, open_hands: bool) -> tuple[SharedSeats, SeatScreen]:
        seats = SharedSeats(self.copy)
        return seats, SeatScreen(self.copy, seats)

    def catch_up(self) -> None:
        self.copy.follow()
        was_held, self._held = self._held, self._bots_must_wait
        if was_held and not self._held:
            self.wake_bot()
        self._refresh_side_boxes()

    def choices(self) -> list[Action]:
        """The buttons on offer. There is one even while she waits, so that the keyboard's focus stays."""
        game = self.game
        if self.screen.may_act:
            return self.caller.choices()
        if game.winner and self.copy.device:
            return [Action(tr("Back to the tables"), self._leave, primary=True), *self.pages_after_game()]
        name = self.copy.table.name_of if self._names else game.words.player
        label = (
            tr("Waiting for the bot")
            if game.turn in game.bots
            else tr("Waiting for {name}", name=name(game.turn))
        )
        return [Action(label, self.screen.expect_turn)]

    def refresh(self) -> None:
        super().refresh()
        set_class(self.turn_box, "mnb-off-turn", not self.screen.may_act and not self.game.winner)
        self._refresh_side_boxes()

    def bot_delay(self) -> float:
        table, own = self.copy.table, self.seats.people
        present = [player for player in self.game.players if player in own or table.is_present(player)]
        return self.pace + SECONDS_BETWEEN_DEVICES * (present.index(own[0]) if own else 0)

    def let_bot_act(self) -> None:
        self.copy.table.live.refresh()
        self._held = self._bots_must_wait
        if not self._held:
            super().let_bot_act()

    @property
    def _bots_must_wait(self) -> bool:
        table = self.copy.table
        return not self.copy.device or table.live.pacing.is_paused or bool(table.state.request)

    def _refresh_side_boxes(self) -> None:
        for part in self._side_boxes or ():
            part.refresh()
        if self._side_boxes:
            set_visible(self._undo, not self.game.winner)

    def _ask_to_undo(self) -> None:
        self.seats.undo()
        self.catch_up()

    def _offer_to_leave(self) -> None:
        if self.game.winner:
            self._leave()
        else:
            self.question.ask(
                tr("Leave? A bot will play for you until you come back."),
                trc("a table", "Leave"),
                self._leave,
            )

    def _leave(self) -> None:
        assert self.copy.device
        self.copy.table.leave(self.copy.device)
