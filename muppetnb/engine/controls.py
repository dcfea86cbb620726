"""How a person plays a game on a live board. There are no widgets here, and every part has a default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

import traitlets

from muppetnb.engine.art.game_art import Marks
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.words import phase_verb
from muppetnb.language import N_, tr, trc
from muppetnb.text import listed, sentence

if TYPE_CHECKING:
    from muppetnb.engine.game import Game
    from muppetnb.engine.history import Step
    from muppetnb.engine.state import State
    from muppetnb.widgets.play.pages import Page

GameT = TypeVar("GameT", bound="Game[Any]")


class Action(NamedTuple):
    """What a button says and does."""

    label: str
    action: Callable[[], object]
    primary: bool = False


class Hands(Protocol):
    @property
    def face_up(self) -> frozenset[str]:
        """The players whose cards may be shown."""

    def turn_up(self) -> None:
        """Show the cards of the player on turn."""


class Picker(traitlets.HasTraits, Generic[GameT]):
    """How clicks and buttons add up to an action. As it stands, a button for each option or for the chance.

    It remembers the first half of a move for as long as the game stays where it is.
    Without `hands`, all cards are face up.
    """

    picks = traitlets.Int(0)
    """Goes up with every pick, for observers."""

    def __init__(self, game: GameT, hands: Hands | None = None) -> None:
        super().__init__()
        self.game, self.hands = game, hands
        self._picked: str | None = None
        self._picked_at = game.last_step

    @property
    def picked(self) -> str | None:
        return self._picked if self._picked_at is self.game.last_step else None

    def pick(self, picked: str | None) -> None:
        self._picked, self._picked_at = picked, self.game.last_step
        self.picks += 1

    def prompt(self) -> str:
        return ""

    def choices(self) -> list[Action]:
        game = self.game
        if not game.state.options:
            return [Action(sentence(phase_verb(game.phase)), game.take_chance, primary=True)]
        return [Action(sentence(str(option)), partial(self.choose, option)) for option in game.state.options]

    def choose(self, option: Any) -> None:
        self.game.choose(option)

    def marks(self) -> Marks:
        return Marks()

    def click(self, space: str | None, control: str | None) -> None:
        """Act on a click at a space, or on a die or the like, or raise IllegalMove to say why not."""
        state = self.game.state
        if control and control in state.options:
            self.choose(control)
        elif control == state.phase and state.chance:
            self.game.take_chance()
        else:
            raise IllegalMove(tr("Use the buttons beside the board."))

    def hint(self, option: Any) -> tuple[str, tuple[str, ...]]:
        """The words that follow "The bot would", and the spaces to join with an arrow."""
        return trc("after “The bot would”", "choose {option}", option=option), ()

    @staticmethod
    def is_half_way(step: "Step[Any]") -> bool:
        """Does a click go on past this step? Then so do Undo and Redo."""
        return False


class ThrowingPicker(Picker[GameT]):
    """For a game in which a player chooses to throw: one click makes both the choice and the throw."""

    def choose(self, option: Any) -> None:
        self.game.choose(option)
        if self.is_half_way(self.game.last_step):
            self.game.take_chance()

    @staticmethod
    def is_half_way(step: "Step[Any]") -> bool:
        return step.transition is not None and _chose_to_throw(step.transition.before, step.state)


def _chose_to_throw(before: "State", after: "State") -> bool:
    return bool(before.options) and after.chance is not None and after.turn == before.turn


class SetUpField(NamedTuple):
    """A list under New game. `keyword` is both an argument of the game's class and an attribute of a game."""

    keyword: str
    label: str
    options: Sequence[object]


def _use_result(game: "Game[Any]", typed: str) -> None:
    """Where just one option leads to a throw, typing a result chooses it."""
    state = game.state
    throws = [option for option in state.options if _chose_to_throw(state, state.after(option))]
    chance = state.after(throws[0]).chance if len(throws) == 1 else state.chance
    if chance is None:
        raise IllegalMove(tr("Nothing is left to chance just now."))
    outcomes = {str(outcome).lower(): outcome for outcome in chance.exact()}
    if typed.lower() not in outcomes:
        raise IllegalMove(tr("Type {outcomes}.", outcomes=listed(outcomes, "or")))
    if throws:
        game.choose(throws[0])
    game.take_chance(outcomes[typed.lower()])


class RealDice(NamedTuple):
    """`use` gets the game, and what was typed in each of the `fields`, without spaces round it."""

    fields: Sequence[str] = (N_("Result"),)
    advice: str = N_("Type what your own dice show.")
    use: Callable[..., None] = _use_result


@dataclass(frozen=True, kw_only=True)
class Controls:
    picker: type[Picker[Any]] = Picker
    seats: Callable[[Any], Sequence[str]] = lambda game: game.seats
    """Everybody who could play on this game's board."""
    who_starts: str = N_("as the rules say")
    """Under New game, for when nobody is chosen to start."""
    set_up: Sequence[SetUpField] = ()
    real_dice: RealDice = field(default_factory=RealDice)
    hand: Callable[[Any], str] | None = None
    """For a game with hidden cards: the hand of a state's player on turn, in words."""
    pages: "Callable[[], Sequence[type[Page]]]" = tuple
    """More tools. A function, as they import ipywidgets. A usual page's subclass takes its place."""
