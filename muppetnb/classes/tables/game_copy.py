"""A table's game as an ordinary Game, for one device's board."""

from typing import Any

from muppetnb.classes.tables.class_table import ClassTable
from muppetnb.classes.tables.state import TableAction, UndoAsked
from muppetnb.engine import Game, IllegalMove
from muppetnb.engine.loading import restore
from muppetnb.engine.seeding import stream
from muppetnb.language import tr


class GameCopy:
    """Keeps `game` in step with the table. An action is stored before it is shown, and undone if refused.

    Throws come from the seed and the table's fingerprint. So two pages that play one bot throw the same,
    and after an undo every throw is new: what somebody saw before it tells her nothing.
    """

    def __init__(self, table: ClassTable, device: str | None) -> None:
        """With no device, this is a copy for an onlooker, who can't act."""
        assert table.state.begun
        self.table, self.device, self._begun = table, device, table.state.begun
        self.game: Game[Any] = restore(self._begun.save, tr("This table's game"))
        self.game.lock = table.live.lock
        self._seed, self._is_following = self.game.seed, False
        self.state = table.state
        """The table as the game shows it."""
        self._copy()
        self.game.observe(self._publish, "state")

    @property
    def is_current(self) -> bool:
        """False if two devices dealt at once, and the other deal stands."""
        return self.table.state.begun == self._begun

    @property
    def own_seats(self) -> list[str]:
        return self.table.seats_of(self.device) if self.device else []

    def follow(self) -> None:
        """Catch up with what the table has read."""
        if self.state is not self.table.state and self.is_current:
            self.state = self.table.state
            self._copy()

    def ask_to_undo(self) -> None:
        """Ask the others to go back to just before this device's last action."""
        actions, own = self.state.actions, self.own_seats
        hers = [number for number, each in enumerate(actions) if each.player in own and not each.by_bot]
        if not (hers and self.device):
            raise IllegalMove(tr("You have nothing to take back."))
        keep = hers[-1]
        while self.table.definition.controls.picker.is_half_way(self.game.step(keep)):
            keep -= 1
        self.table.ask_to_undo(self.device, UndoAsked(self.state.fingerprint, actions[keep].player, keep))
        self.follow()

    def _copy(self) -> None:
        game, actions = self.game, self.state.actions
        shared = 0
        while shared < min(game.actions_done, len(actions)):
            if game.step(shared + 1).record != actions[shared].record:
                break
            shared += 1
        self._is_following = True
        try:
            game.seat(self.state.bots)
            if shared < game.actions_done:
                game.replace_with(game.from_steps(game.steps[: shared + 1]), game.bots)
            for action in actions[shared:]:
                game.replay(action.record)
        finally:
            self._is_following = False
        game.reseed(stream(self._seed, self.state.fingerprint).getrandbits(128))

    def _publish(self, _: object) -> None:
        if self._is_following:
            return
        try:
            self.table.act(self.device or "", self._last_action())
        finally:
            self.state = self.table.state if self.is_current else self.state
            self._copy()

    def _last_action(self) -> TableAction:
        game, step = self.game, self.game.last_step
        if not step.transition or game.actions_done != len(self.state.actions) + 1:
            raise IllegalMove(tr("A shared game goes on only by its players' turns."))
        before, _, after = step.transition
        player = game.step(game.actions_done - 1).state.turn
        return TableAction(
            self.state.fingerprint,
            player,
            step.record,
            by_bot=player in game.bots,
            is_throw=before.chance is not None,
            ends_turn=bool(after.winner) or game.words.begins_turn(before, after),
            winner=after.winner,
        )
