"""How clicks and buttons add up to an action: a piece and then a space, or a space and then a route."""

from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import traitlets

from muppetnb.engine.art import Marks
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.words import piece_name
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.face_down import FaceDown
from muppetnb.games.fraggle_rock.rules.moves import RockMove, card_names
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.refusals import why_not_piece
from muppetnb.text import sentence
from muppetnb.widgets.play.buttons import Action

if TYPE_CHECKING:
    from muppetnb.widgets.play.cards import Cards

GameT = TypeVar("GameT", bound=Game[Any])


class Picker(traitlets.HasTraits, Generic[GameT]):
    """Remembers the first half of a move, for as long as the game stays where it is."""

    picks = traitlets.Int(0)
    """Goes up with every pick, for observers."""

    def __init__(self, game: GameT) -> None:
        super().__init__()
        self.game = game
        self._picked: str | None = None
        self._picked_at = game.last_step

    @property
    def picked(self) -> str | None:
        return self._picked if self._picked_at is self.game.last_step else None

    def pick(self, picked: str | None) -> None:
        self._picked, self._picked_at = picked, self.game.last_step
        self.picks += 1

    def prompt(self) -> str:
        raise NotImplementedError

    def choices(self) -> list[Action]:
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

    def choices(self) -> list[Action]:
        game = self.game
        if game.phase == "spin":
            return [Action("Spin the clapboard", game.spin, primary=True)]
        if not self._piece:
            return [
                Action(sentence(f"{piece_name(piece)} ({game.positions[piece]})"), partial(self.pick, piece))
                for piece in self._movable
            ]
        ends = [Action(move.to, partial(game.move, move)) for move in game.moves if move.piece == self._piece]
        return [*ends, Action("Another piece", partial(self.pick, None))] if len(self._movable) > 1 else ends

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
    """While the mover's `cards` are face down, it offers only what it would offer for any hand."""

    def __init__(self, game: FraggleRock, cards: "Cards | None" = None) -> None:
        super().__init__(game)
        self._cards = cards

    def prompt(self) -> str:
        if self.game.phase != "move":
            return ""
        if self.picked:
            return f"Which way to {self.picked}?"
        where = f"Where does {self.game.turn.title()} go?"
        if not self._cards_may_matter:
            return where
        if not self._routes():
            return f"{where} That depends on your cards."
        return f"{where} To stop or turn round at a target, show your cards."

    def choices(self) -> list[Action]:
        game = self.game
        if game.phase == "roll":
            both = partial(game.roll, both=True)
            return [Action("Roll green", game.roll, primary=True), Action("Roll both", both, primary=True)]
        if game.phase == "jump":
            return [Action("Jump!", game.jump, primary=True)]
        moves = [Action(self._label(move), partial(self._walk, move)) for move in self._routes(self.picked)]
        if self.picked:
            return [*moves, Action("Another space", partial(self.pick, None))]
        if self._cards and self._cards_may_matter:
            return [*moves, Action("Show my cards and all my moves", self._cards.turn_up)]
        return moves

    def marks(self) -> Marks:
        return Marks(moves=self._routes(self.picked))

    def click(self, space: str | None, control: str | None) -> None:
        game = self.game
        if game.phase == "jump" and (control == "green" or space == game.board.well):
            return game.jump()
        if control:
            return game.roll(both=control == "both")
        game.expect("move")
        if space and (routes := self._routes(space)):
            return self.pick(space) if len(routes) > 1 else self._walk(routes[0])
        if not space or (space == game.positions[game.turn] and not self._cards_may_matter):
            raise IllegalMove(f"Click one of the marked spaces to walk {game.turn.title()} there.")
        if face_down := self._face_down:
            raise IllegalMove(face_down.why_not(space))
        return game.move(space)

    @property
    def _face_down(self) -> FaceDown | None:
        hidden = self._cards and self.game.phase == "move" and self.game.turn not in self._cards.face_up
        return FaceDown(self.game.state) if hidden else None

    @property
    def _cards_may_matter(self) -> bool:
        return bool((face_down := self._face_down) and face_down.cards_may_matter)

    def _routes(self, space: str | None = None) -> tuple[RockMove, ...]:
        moves = face_down.moves if (face_down := self._face_down) else self.game.moves
        return tuple(move for move in moves if space in (None, move.to))

    def _walk(self, move: RockMove) -> None:
        self.game.move(face_down.meant_by(move) if (face_down := self._face_down) else move)

    def _label(self, move: RockMove) -> str:
        landmark = self.game.board.landmark(move.to)
        label = f"{move.to} ({landmark})" if landmark else move.to
        return f"{label}, collecting {card_names(move.collects)}" if move.collects or self.picked else label
