"""Beside a shared board: who has which seat, and the asking and agreeing that an undo takes."""

from functools import partial

import ipywidgets

from muppetnb.classes.tables import ClassTable, GameCopy
from muppetnb.language import tr, trc, trn
from muppetnb.strategy.bots import bot_called
from muppetnb.text import listed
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
            return tr("the {bot} bot", bot=bot_called(seat.bot)) if seat.bot else trc("a seat", "free")
        name = table.name_of(player) if self._names else tr("a pupil")
        if seat.bot and is_own:
            return tr("the {bot} bot, for you", bot=bot_called(seat.bot))
        if seat.bot:
            return tr("the {bot} bot, for {name}", bot=bot_called(seat.bot), name=name)
        if is_own:
            return tr("{name} (you)", name=name)
        return name if table.state.winner or table.is_present(player) else tr("{name} is away", name=name)

    def _offer(self, player: str, is_own: bool) -> str:
        state, seat = self._table.state, self._table.state.seats[player]
        if not (self._device and state.begun) or state.winner:
            return ""
        if is_own:
            return tr("Take my seat back") if seat.bot else ""
        return "" if seat.bot or self._table.is_present(player) else tr("Let a bot take over")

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
        self._yes = panel.button(tr("Allow it"), partial(self._answer, True), "primary")
        self._no = panel.button("", partial(self._answer, False))
        self._count = Words("", "quiet")
        self.box = column(self._words, row(self._yes, self._no), self._count, classes=["undo"])

    def refresh(self) -> None:
        state, own = self._copy.state, self._copy.own_seats
        self._request = state.request.id if state.request else ""
        is_asked = any(player in own for player in state.yet_to_agree)
        is_asking = bool(state.request and state.request.player in own)
        self._no.description = tr("Never mind") if is_asking else tr("No")
        set_visible(self._yes, is_asked)
        set_visible(self._no, is_asked or is_asking)
        self._words.say(self._news(is_asked))
        undone = state.throws_undone
        self._count.say(
            trn("{n} throw undone in this game.", "{n} throws undone in this game.", undone) if undone else ""
        )
        set_class(self.box, "mnb-silent", not (self._words.text or undone))
        set_class(self.box, "mnb-unanswered", is_asked)

    def _news(self, is_asked: bool) -> str:
        copy, state = self._copy, self._copy.state
        name = copy.table.name_of if copy.device else copy.game.words.player
        if request := state.request:
            if not is_asked:
                return tr("Undo: waiting for {names} to agree.", names=listed(map(name, state.yet_to_agree)))
            undone = state.actions[request.keep :]
            first = copy.game.step(request.keep + 1).sentence
            news = [tr("{name} asks to undo this: {event}", name=name(request.player), event=first)]
            if later := len(undone) - 1:
                news.append(
                    trn(
                        "That takes back {n} later action too.",
                        "That takes back {n} later actions too.",
                        later,
                    )
                )
            if any(action.is_throw for action in undone):
                news.append(tr("What was thrown will be thrown afresh."))
            return " ".join(news)
        if state.just_undone:
            return tr("Undone, back to {name}'s turn.", name=name(state.just_undone.player))
        refusers = [by for asker, by in state.turned_down.items() if asker in copy.own_seats and by != asker]
        return tr("{name} said no to the undo.", name=name(refusers[0])) if refusers else ""

    def _answer(self, agrees: bool) -> None:
        if self._copy.device and self._request:
            self._copy.table.answer(self._copy.device, self._request, agrees)
            self._copy.follow()
            self.refresh()
