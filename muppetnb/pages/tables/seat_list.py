"""Beside a shared board: who has which seat, and the asking and agreeing that an undo takes."""

from functools import partial

import ipywidgets

from muppetnb.classes.tables import ClassTable, GameCopy
from muppetnb.text import counted, listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible


class SeatList:
    def __init__(self, panel: Panel, table: ClassTable, device: str | None, names: bool = True) -> None:
        self._table, self._device, self._names = table, device, names
        self._rows: dict[str, ipywidgets.Box] = {}
        for player in table.state.seats:
            called = Words(table.definition.words.player(player), "seat-name")
            button = panel.button("", partial(self._swap_with_bot, player), "small")
            self._rows[player] = row(called, Words("", "sitter", "live"), button, classes=["seat"])
        self.box = column(*self._rows.values(), classes=["seats"])
        self.refresh()

    def refresh(self) -> None:
        own = self._own
        for player, line in self._rows.items():
            _, sitter, button = line.children
            sitter.say(self._sitter(player, player in own))
            button.description = self._offer(player, player in own)
            set_visible(button, button.description)
            set_class(line, "mnb-own", player in own)

    @property
    def _own(self) -> list[str]:
        return self._table.seats_of(self._device) if self._device else []

    def _sitter(self, player: str, is_own: bool) -> str:
        table, seat = self._table, self._table.state.seats[player]
        if not seat.pupils:
            return f"the {seat.bot} bot" if seat.bot else "free"
        name = table.name_of(player) if self._names else "a pupil"
        if seat.bot:
            return f"the {seat.bot} bot, for {'you' if is_own else name}"
        if is_own:
            return f"{name} (you)"
        return name if table.state.winner or table.is_present(player) else f"{name} is away"

    def _offer(self, player: str, is_own: bool) -> str:
        state, seat = self._table.state, self._table.state.seats[player]
        if not (self._device and state.begun) or state.winner:
            return ""
        if is_own:
            return "Take my seat back" if seat.bot else ""
        return "" if seat.bot or self._table.is_present(player) else "Let a bot take over"

    def _swap_with_bot(self, player: str) -> None:
        if self._device and player in self._own:
            self._table.come_back(self._device)
        elif self._device:
            self._table.stand_in(self._device, player)
        self.refresh()


class UndoBox:
    def __init__(self, panel: Panel, copy: GameCopy) -> None:
        self._copy, self._request = copy, ""
        self._words = Words("", "callout", "live")
        self._yes = panel.button("Allow it", partial(self._answer, True), "primary")
        self._no = panel.button("", partial(self._answer, False))
        self._count = Words("", "quiet")
        self.box = column(self._words, row(self._yes, self._no), self._count, classes=["undo"])

    def refresh(self) -> None:
        state, own = self._copy.state, self._copy.own_seats
        self._request = state.request.id if state.request else ""
        is_asked = any(player in own for player in state.yet_to_agree)
        is_asking = bool(state.request and state.request.player in own)
        self._no.description = "Never mind" if is_asking else "No"
        set_visible(self._yes, is_asked)
        set_visible(self._no, is_asked or is_asking)
        self._words.say(self._news(is_asked))
        undone = state.throws_undone
        self._count.say(f"{counted(undone, 'throw')} undone in this game." if undone else "")
        set_class(self.box, "mnb-silent", not (self._words.text or undone))
        set_class(self.box, "mnb-unanswered", is_asked)

    def _news(self, is_asked: bool) -> str:
        copy, state = self._copy, self._copy.state
        name = copy.table.name_of if copy.device else copy.game.words.player
        if request := state.request:
            if not is_asked:
                return f"Undo: waiting for {listed(map(name, state.yet_to_agree))} to agree."
            undone = state.actions[request.keep :]
            since = f" That takes back {counted(len(undone) - 1, 'later action')} too." * (len(undone) > 1)
            again = " What was thrown will be thrown afresh." * any(action.is_throw for action in undone)
            what = copy.game.step(request.keep + 1).sentence
            return f"{name(request.player)} asks to undo this: {what}{since}{again}"
        if state.just_undone:
            return f"Undone, back to {name(state.just_undone.player)}'s turn."
        refusers = [by for asker, by in state.turned_down.items() if asker in copy.own_seats and by != asker]
        return f"{name(refusers[0])} said no to the undo." if refusers else ""

    def _answer(self, agrees: bool) -> None:
        if self._copy.device and self._request:
            self._copy.table.answer(self._copy.device, self._request, agrees)
            self._copy.follow()
            self.refresh()
