"""Playing Fraggle Rock on a live board: a space, and then a route if there are several."""

from functools import partial
from typing import TYPE_CHECKING

from muppetnb.engine import Action, Controls, IllegalMove, Marks, Picker, RealDice, SetUpField
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules import TURN, RockState
from muppetnb.games.fraggle_rock.rules.face_down import FaceDown
from muppetnb.games.fraggle_rock.rules.moves import RockMove, card_names
from muppetnb.language import N_, tr, trc
from muppetnb.text import listed

if TYPE_CHECKING:
    from muppetnb.widgets.play.pages import Page


class RockPicker(Picker[FraggleRock]):
    """While the mover's cards are face down, it offers only what it would offer for any hand."""

    def prompt(self) -> str:
        if self.game.phase != "move":
            return ""
        if self.picked:
            return tr("Which way to {space}?", space=self.picked)
        where = tr("Where does {name} go?", name=self.game.words.player(self.game.turn))
        if not self._cards_may_matter:
            return where
        if not self._routes():
            return f"{where} " + tr("That depends on your cards.")
        return f"{where} " + tr("To stop or turn round at a target, show your cards.")

    def choices(self) -> list[Action]:
        game = self.game
        if game.phase == "roll":
            both = partial(game.roll, both=True)
            return [
                Action(tr("Roll green"), game.roll, primary=True),
                Action(tr("Roll both"), both, primary=True),
            ]
        if game.phase == "jump":
            return [Action(tr("Jump!"), game.jump, primary=True)]
        moves = [Action(self._label(move), partial(self._walk, move)) for move in self._routes(self.picked)]
        if self.picked:
            return [*moves, Action(tr("Another space"), partial(self.pick, None))]
        if self.hands and self._cards_may_matter:
            return [*moves, Action(tr("Show my cards and all my moves"), self.hands.turn_up)]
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
            raise IllegalMove(
                tr("Click one of the marked spaces to walk {name} there.", name=game.words.player(game.turn))
            )
        if face_down := self._face_down:
            raise IllegalMove(face_down.why_not(space))
        return game.move(space)

    @property
    def _face_down(self) -> FaceDown | None:
        hidden = self.hands and self.game.phase == "move" and self.game.turn not in self.hands.face_up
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
        if move.collects:
            return tr("{place}, collecting {cards}", place=label, cards=card_names(move.collects))
        return tr("{place}, collecting nothing", place=label) if self.picked else label


def _use_dice(game: FraggleRock, *typed: str) -> None:
    local = trc("ways to type the turn symbol", "t, turn symbol").lower().split(", ")
    symbols = {"t", "c", "turn symbol", *local}
    green, red = (TURN if face.lower() in symbols else face or None for face in typed)
    if not green:
        raise IllegalMove(tr("Type what the green die shows."))
    if game.phase != "jump":
        game.roll(green=green, red=red)
    elif red:
        raise IllegalMove(tr("A jump uses only the green die. Leave Red empty."))
    else:
        game.jump(green)


def _hand(state: RockState) -> str:
    todo, places = state.todo[state.turn], state.board.card_at
    left = [
        tr("{place} at {space}", place=card_names(frozenset({card})), space=at)
        for at, card in places.items()
        if card in todo
    ]
    if left:
        return tr("Left to find: {cards}.", cards=listed(left))
    return tr("Left to find: the way back to the pool.")


def _pages() -> "list[type[Page]]":
    from muppetnb.games.fraggle_rock.widgets.coach import RockCoachPage

    return [RockCoachPage]


CONTROLS = Controls(
    picker=RockPicker,
    who_starts=N_("the highest number"),
    set_up=[SetUpField("targets", N_("Cards each"), (1, 2))],
    real_dice=RealDice(
        (N_("Green"), N_("Red")),
        N_("Type a number, or t for the turn symbol. Leave Red empty if you didn't roll it."),
        _use_dice,
    ),
    hand=_hand,
    pages=_pages,
)
