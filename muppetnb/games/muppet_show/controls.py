"""Playing The Muppet Show on a live board: a piece, and then a space."""

from functools import partial
from typing import Any

from muppetnb.engine import Action, Controls, IllegalMove, Marks, Picker, RealDice
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.refusals import why_not_piece
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.language import N_, tr, trc
from muppetnb.text import sentence


class ShowPicker(Picker[MuppetShow]):
    @property
    def _movable(self) -> list[str]:
        return list(dict.fromkeys(move.piece for move in self.game.moves))

    @property
    def _piece(self) -> str | None:
        return self._movable[0] if len(self._movable) == 1 else self.picked

    def prompt(self) -> str:
        if self.game.phase != "move":
            return ""
        if self._piece:
            return tr("Where does {piece} go?", piece=WORDS.piece(self._piece))
        return tr("Which piece will you move?")

    def choices(self) -> list[Action]:
        game = self.game
        if game.phase == "spin":
            return [Action(tr("Spin the clapboard"), game.spin, primary=True)]
        if not self._piece:
            return [
                Action(sentence(f"{WORDS.piece(piece)} ({game.positions[piece]})"), partial(self.pick, piece))
                for piece in self._movable
            ]
        ends = [Action(move.to, partial(game.move, move)) for move in game.moves if move.piece == self._piece]
        return (
            [*ends, Action(tr("Another piece"), partial(self.pick, None))] if len(self._movable) > 1 else ends
        )

    def marks(self) -> Marks:
        return Marks(moves=self.game.moves, selected=self._piece)

    def click(self, space: str | None, control: str | None) -> None:
        game = self.game
        if control:
            return game.spin()
        game.expect("move")
        standing = next((piece for piece, at in game.positions.items() if at == space), None)
        if standing in self._movable:
            return self.pick(standing)
        if standing:
            raise IllegalMove(why_not_piece(game.state, standing))
        if not self._piece:
            raise IllegalMove(tr("First click a piece with a ring round it."))
        if not space:
            raise IllegalMove(tr("That is not a space. Click one of the marked spaces."))
        return game.move(self._piece, space)

    def hint(self, option: ShowMove) -> tuple[str, tuple[str, ...]]:
        return trc(
            "after “The bot would”",
            "move {piece} from {start} to {end}",
            piece=WORDS.piece(option.piece),
            start=option.path[0],
            end=option.to,
        ), option.path


def _use_spinners(game: MuppetShow, act: Any, scene: Any) -> None:
    if not (act and scene):
        raise IllegalMove(tr("Type both the Act and the Scene."))
    game.spin(act, scene)


CONTROLS = Controls(
    picker=ShowPicker,
    seats=lambda game: game.board.colours,
    who_starts=N_("the highest number"),
    real_dice=RealDice((N_("Act"), N_("Scene")), N_("Type what your own two spinners show."), _use_spinners),
)
