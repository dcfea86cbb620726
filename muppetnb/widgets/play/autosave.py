"""Keeps the game on a board after every action, and brings it back after a restart."""

from functools import partial
from typing import TYPE_CHECKING, Any

from muppetnb.engine.game import Game
from muppetnb.engine.kept import KeptGame, Recorder
from muppetnb.errors import SaveError
from muppetnb.language import N_, tr
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import Words

if TYPE_CHECKING:
    from muppetnb.widgets.play.tools import FullTable

OFFER_STANDS_FOR = 10
"""People's actions. Until then, the game on offer is still the one that this notebook comes back to."""
LOOK_AGAIN_SECONDS = 2
USE_THE_CODE = N_("To keep this game, copy its code under Save.")


class Autosave:
    """`note` tells the player whenever the game is not being kept."""

    def __init__(self, table: "FullTable") -> None:
        self._table, self._game = table, table.game
        self._recorder = Recorder.of(table.game, table.store)
        self.games = self._recorder.games
        self.offer = Confirmation(table, on_no=self._game_changed)
        self._actions_since_offer = 0
        self.note = Words("", "quiet", "live")
        self._tell_of_trouble()
        table.watch(table.game, "state", self._game_changed)
        table.watch(table.game, "bots", self._game_changed)
        table.every(LOOK_AGAIN_SECONDS, self._update_warning)

    @property
    def works(self) -> bool:
        return not self._trouble

    def other_games(self) -> list[KeptGame]:
        return [kept for kept in self.games.all() if kept.tip.id != self._recorder.tip]

    def bring_back_last_game(self, ask: bool) -> None:
        kept = (None if ask else self.games.last_open()) or self.games.to_resume()
        if self.games.remarks:
            self.note.say(
                tr("Not every earlier game can be resumed in full. {remark}", remark=self.games.remarks[0])
            )
        if not kept or kept.tip.id == self._recorder.tip:
            return
        try:
            last = kept.open()
        except SaveError as error:
            self.note.say(tr("Your last game can't be resumed. {error}", error=error))
            return
        if not ask:
            self._table.switch_to(last, kept, ask=False)
        elif last != self._game or last.can_redo or last.bots not in ({}, self._game.named_bots):
            question = tr(
                "Carry on with your last game? {game} Others are under Load.", game=self.describe(kept)
            )
            self.offer.ask(question, tr("Resume"), partial(self._resume, last, kept))

    def describe(self, kept: KeptGame) -> str:
        elsewhere = kept.dealt.board != self._game.state.board.data
        return f"{kept.summary}." + (
            " " + tr("It has another board or other house rules.") if elsewhere else ""
        )

    def hand_over(self, other: Game[Any], kept: KeptGame | None) -> None:
        """Finish with this game, which is about to become the other."""
        if self._game.can_undo or self._game.can_redo:
            self._recorder.record(as_last_game=False)
        self.offer.withdraw()
        if kept:
            self._recorder.go_on_from(kept, other)

    def keep(self) -> None:
        """Keep the game, as the one to come back to."""
        self.offer.withdraw()
        self._record()

    def _resume(self, last: Game[Any], kept: KeptGame) -> None:
        self._table.switch_to(last, kept, ask=not self.works)

    def _game_changed(self) -> None:
        self._actions_since_offer += not self._table.seats.took(self._game.last_step)
        if self._actions_since_offer > OFFER_STANDS_FOR:
            self.offer.withdraw()
        if self._game.can_undo or self._game.can_redo or self._recorder.journal:
            self._record()

    def _record(self) -> None:
        self._recorder.record(as_last_game=not self.offer.is_open)
        self._tell_of_trouble()

    @property
    def _trouble(self) -> str:
        if not self._table.store.folder:
            return tr("Nothing is saved by itself here.")
        return self._recorder.journal.trouble if self._recorder.journal else ""

    def _update_warning(self) -> None:
        """A failed write is tried again by itself, so the trouble may end with no action."""
        if self.note.text.endswith(tr(USE_THE_CODE)):
            self._tell_of_trouble()

    def _tell_of_trouble(self) -> None:
        self.note.say(f"{self._trouble} {tr(USE_THE_CODE)}" if self._trouble else "")
