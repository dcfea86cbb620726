"""How clicks and buttons add up to an action: a piece and then a space, or a space and then a route."""

from functools import partial
from typing import Any, Generic, TypeVar

import traitlets

from muppetnb.art.boards import Marks
from muppetnb.art.words import piece_name
from muppetnb.game import FraggleRock, Game, MuppetShow
from muppetnb.rules import IllegalMove, RockMove
from muppetnb.rules.fraggle_rock.moves import card_names
from muppetnb.rules.muppet_show.refusals import why_not_piece
from muppetnb.text import sentence
from muppetnb.widgets.play.buttons import Choice

GameT = TypeVar("GameT", bound=Game[Any])


class Picker(traitlets.HasTraits, Generic[GameT]):
    """Remembers the first half of a move, for as long as the game stays where it is."""

    picks = traitlets.Int(0)
    """Goes up with every pick, for observers."""

    def __init__(self, game: GameT) -> None:
        super().__init__()
        self.game = game
        self._picked: str | None = None
        self._picked_at = game.steps[-1]

    @property
    def picked(self) -> str | None:
        return self._picked if self._picked_at is self.game.steps[-1] else None

    def pick(self, picked: str | None) -> None:
        self._picked, self._picked_at = picked, self.game.steps[-1]
        self.picks += 1

    def prompt(self) -> str:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        raise NotImplementedError

    def marks(self) -> Marks:
        raise NotImplementedError

    def click(self, space: str | None, control: str | None) -> None:
        """Act on a click at a space, or on the clapboard or a die, or raise IllegalMove to say why not."""
        raise NotImplementedError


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
        return f"Where does {piece_name(self._piece)} go?" if self._piece else "Which piece will you move?"

    def choices(self) -> list[Choice]:
        game = self.game
        if game.phase == "spin":
            return [Choice("Spin the clapboard", game.spin, primary=True)]
        if not self._piece:
            return [
                Choice(sentence(f"{piece_name(piece)} ({game.positions[piece]})"), partial(self.pick, piece))
                for piece in self._movable
            ]
        ends = [Choice(move.to, partial(game.move, move)) for move in game.moves if move.piece == self._piece]
        return [*ends, Choice("Another piece", partial(self.pick, None))] if len(self._movable) > 1 else ends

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
            raise IllegalMove("First click a piece with a ring round it.")
        if not space:
            raise IllegalMove("That is not a space. Click one of the marked spaces.")
        return game.move(self._piece, space)


class RockPicker(Picker[FraggleRock]):
    def prompt(self) -> str:
        if self.game.phase != "move":
            return ""
        return f"Which way to {self.picked}?" if self.picked else f"Where does {self.game.turn.title()} go?"

    def choices(self) -> list[Choice]:
        game = self.game
        if game.phase == "roll":
            both = partial(game.roll, both=True)
            return [Choice("Roll green", game.roll, primary=True), Choice("Roll both", both, primary=True)]
        if game.phase == "jump":
            return [Choice("Jump!", game.jump, primary=True)]
        moves = [Choice(self._label(move), partial(game.move, move)) for move in self._routes(self.picked)]
        return [*moves, Choice("Another space", partial(self.pick, None))] if self.picked else moves

    def marks(self) -> Marks:
        return Marks(moves=self._routes(self.picked))

    def click(self, space: str | None, control: str | None) -> None:
        game = self.game
        if game.phase == "jump" and (control == "green" or space == game.board.well):
            return game.jump()
        if control:
            return game.roll(both=control == "both")
        game.expect("move")
        if not space or (space == game.positions[game.turn] and not self._routes(space)):
            raise IllegalMove(f"Click one of the marked spaces to walk {game.turn.title()} there.")
        return self.pick(space) if len(self._routes(space)) > 1 else game.move(space)

    def _routes(self, space: str | None) -> tuple[RockMove, ...]:
        return tuple(move for move in self.game.moves if space in (None, move.to))

    def _label(self, move: RockMove) -> str:
        landmark = self.game.board.landmark(move.to)
        label = f"{move.to} ({landmark})" if landmark else move.to
        return f"{label}, collecting {card_names(move.collects)}" if move.collects or self.picked else label
