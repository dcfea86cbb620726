"""A game in play: its actions, what can be read off it, and its saves."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

import msgspec
import traitlets

from muppetnb.chance import Die
from muppetnb.chance.rows import Row
from muppetnb.engine import art, seeding
from muppetnb.engine.board import Board
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.definition import definition_of
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.history import OUTCOME_COLUMN, ActionColumns, History, Step, action_rows
from muppetnb.engine.players import choose_players, find_player
from muppetnb.engine.saves import SetUp, save_data, save_text, stored_form
from muppetnb.engine.state import ONLOOKER, State, StateT, Transition, View
from muppetnb.engine.words import GameWords
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.storage import codes
from muppetnb.storage.files import write_atomically
from muppetnb.text import listed, quoted

FaceT = TypeVar("FaceT")


class Game(History[StateT]):
    """A game gives `board_kind`, `seats` and `start`. The rest follows from its states."""

    board_kind: ClassVar[type[Board]]
    seats: ClassVar[tuple[str, ...]]
    """Everybody who can play, in the order in which they are seated."""
    fewest_players: ClassVar[int] = 2
    set_up_kind: ClassVar[type[SetUp]] = SetUp
    action_columns: ClassVar[ActionColumns] = OUTCOME_COLUMN

    bots: dict[str, Any] = traitlets.Dict(read_only=True)  # type: ignore[assignment]
    """Who the computer plays on this game's live boards. A save remembers those that go by a name."""
    usual_bots: dict[str, Any] = traitlets.Dict()  # type: ignore[assignment]
    """Those that a board seats unless it is given others."""
    _later_seed: int | None = None

    def __init__(
        self,
        players: int | Iterable[str] = 2,
        *,
        first: str | None = None,
        seed: int | None = None,
        board: Board | None = None,
    ) -> None:
        """Unless it is agreed who is `first`, a lot is drawn."""
        super().__init__()
        board, seed = board_or_stock(board, self.board_kind), seeding.choose_seed(seed)
        seated = choose_players(players, self.seats, self.fewest_players)
        first = seeding.stream(seed, "first").choice(seated) if first is None else first
        self.begin([self.opening(board, SetUp(list(seated), seed, find_player(first, seated), []))])

    @classmethod
    def start(cls, board: Any, players: tuple[str, ...], first: str) -> StateT:
        """The state that a game begins in."""
        raise NotImplementedError

    @classmethod
    def opening(cls, board: Any, set_up: Any) -> Step[StateT]:
        """Step 0, from a `set_up_kind`. It may come from a save, so it is checked."""
        players = choose_players(set_up.players, cls.seats, cls.fewest_players)
        return cls.first_step(cls.start(board, players, find_player(set_up.first, players)), set_up)

    @staticmethod
    def first_step(state: StateT, set_up: SetUp) -> Step[StateT]:
        definition_of(state.board)  # an unregistered game is refused now, and not when it is first shown
        tidy = msgspec.structs.replace(set_up, players=list(state.players), first=state.turn)
        return Step(msgspec.to_builtins(tidy), state)

    @classmethod
    def from_steps(
        cls,
        steps: Sequence[Step[StateT]],
        undone: Sequence[Step[StateT]] = (),
        bots: Mapping[str, Any] | None = None,
    ) -> Self:
        game = cls.__new__(cls)
        traitlets.HasTraits.__init__(game)
        game.begin(steps, undone)
        game.seat(bots or {})
        return game

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def words(self) -> GameWords[StateT]:
        return definition_of(self.board_kind).words

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def seed(self) -> int:
        return int(self.step(0).record["seed"]) if self._later_seed is None else self._later_seed

    def reseed(self, seed: int) -> None:
        """Throw from another seed from now on. A save or a copy goes back to the set-up's."""
        self._later_seed = seed

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def turn(self) -> str:
        return self.state.turn

    @property
    def winner(self) -> str | None:
        return self.state.winner

    @property
    def moves(self) -> tuple[Any, ...]:
        """The legal moves. Empty outside a phase called "move"."""
        state = self.state
        return state.options if state.phase == "move" else ()

    def view(self, player: str | None = None) -> View[StateT]:
        """What a player may know: by default, the player on turn."""
        steps = self.steps
        state = steps[-1].state
        return view_after(steps, [state.turn if player is None else find_player(player, state.players)])

    def describe(self) -> str:
        """The whole position in words."""
        return "\n".join(self.words.describe(self.state))

    def rows(self) -> list[Row]:
        """One flat dict for each action, for pandas or a CSV. No hidden card is in them."""
        return action_rows(self.steps, self.action_columns, self.words)

    def choose(self, option: Any) -> None:
        """Act on one of `state.options`, as a bot returns it."""
        self._take("choose", option)

    def take_chance(self, outcome: Any = None) -> None:
        """Do what `state.chance` says comes next. Give the outcome to use real dice."""
        with self.lock:
            if outcome is None and (chance := self.state.chance) is not None:
                outcome = chance.draw(seeding.stream(self.seed, self.actions_done + 1, "chance"))
            self._take("chance", outcome)

    def replay(self, action: object) -> None:
        """Do a saved action again, through the same checks as the first time."""
        match action:
            case ["choose" | "chance" as kind, stored]:
                self._take(kind, stored)
            case _:
                raise SaveError(tr("{game} has no such action.", game=self.board.title))

    def _take(self, kind: str, given: object) -> None:
        with self.lock:
            state, chance = self.state, self.state.chance
            possible = state.options if kind == "choose" else () if chance is None else tuple(chance.exact())
            if not possible:
                raise IllegalMove(self.words.not_now(state))
            outcome = _one_of(possible, given)
            stored = stored_form(outcome)
            if (twin := _one_of(possible, stored)) != outcome:
                raise TypeError(f"A save could not tell {outcome!r} from {twin!r}: both are {stored!r}.")
            self.act([kind, stored], outcome)

    def act(self, record: list[Any], outcome: object, before: StateT | None = None) -> None:
        """One action, which `replay(record)` does again. It starts from `before`, if that is given."""
        before = self.state if before is None else before
        transition = Transition(before, outcome, before.after(outcome))
        self.add_step(Step(record, transition.after, transition))

    def expect(self, phase: str) -> None:
        """Unless the game is in this phase, raise an IllegalMove that says what comes first."""
        if self.phase != phase:
            raise IllegalMove(self.words.not_now(self.state, phase))

    def face(self, given: object, die: Die[FaceT], name: str) -> FaceT:
        """The face that was read off a real die, or else the one that the seed gives for this action."""
        if given is None:
            return die.draw(seeding.stream(self.seed, self.actions_done + 1, name))
        return seeding.find_face(given, die, name, self.words.face_label)

    @property
    def named_bots(self) -> dict[str, str]:
        """The bots that can be stored: a function of the user's own never is."""
        return {player: bot for player, bot in self.bots.items() if isinstance(bot, str)}

    def seat(self, bots: Mapping[str, Any], *, usual: bool = True) -> None:
        with self.lock:
            seated = {player: bots[player] for player in self.players if player in bots}
            if usual:
                self.usual_bots = seated
            self.set_trait("bots", seated)

    def replace_with(self, other: Self, bots: Mapping[str, Any] | None = None) -> None:
        """Become a copy of another game of the same kind, keeping this one's observers.

        The bots are those given, or else the other game's. If it has none, they stay.
        """
        self.check_same_kind(other)
        steps, undone = other._snapshot()
        with self.lock, self.hold_trait_notifications():
            self._steps, self._undone = steps, undone
            self._announce()
            if bots is None and not other.bots:
                self.seat(self.bots, usual=False)
            else:
                self.seat(other.bots if bots is None else bots)

    def check_same_kind(self, other: "Game[Any]") -> None:
        if other.board.game != self.board.game:
            message = N_("That is a game of {other}, and this is {game}.")
            raise SaveError(tr(message, other=other.board.title, game=self.board.title))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the board, the set-up, the bots and every action to a JSON file, which `mnb.load` opens."""
        write_atomically(path, self.to_json())

    def to_json(self) -> str:
        return save_text(self.to_data())

    @property
    def code(self) -> str:
        """The same as a save, as short text for `mnb.from_code`."""
        return codes.pack("MNBGAME", self.to_data())

    def to_data(self) -> dict[str, Any]:
        """What a save holds, ready for JSON. Read it, but don't change it."""
        return save_data(self.steps, self.named_bots)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_steps, (*self._snapshot(), self.named_bots)

    def __deepcopy__(self, memo: object) -> Self:
        return self.from_steps(*self._snapshot(), self.bots)

    def __repr__(self) -> str:
        return self.describe()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from muppetnb.engine.art.still import mimebundle

        return mimebundle(art.picture(self.state, self.recent_transitions), self.describe())


def view_after(steps: Sequence[Step[StateT]], hands: Collection[str]) -> View[StateT]:
    """The last position for somebody who saw these steps, and the cards of nobody, one player or all."""
    state = steps[-1].state
    player = next(iter(hands)) if len(hands) == 1 else ONLOOKER
    seen = state if 1 < len(hands) == len(state.players) else state.seen_by(player)
    clues = definition_of(state.board).clues
    return View(seen, player, clues(steps) if clues else None)


def _one_of(possible: Sequence[Any], given: object) -> Any:
    """The one that is given: as itself, as a save holds it, or as somebody would type it."""
    typed = str(given).strip().lower()
    for each in possible:
        if given in (each, stored_form(each)):
            return each
    for each in possible:
        if typed == str(each).lower():
            return each
    message = N_("{given} is not possible now. It has to be {possible}.")
    raise IllegalMove(tr(message, given=quoted(given), possible=listed(possible, "or")))


AnyPosition = Game[Any] | View[Any] | State


def state_of(game: AnyPosition) -> State:
    """The position that somebody asks about, whether they hand over a game, a view or a state."""
    state: State = game.state if isinstance(game, Game | View) else game
    if not (isinstance(getattr(state, "board", None), Board) and hasattr(state, "after")):
        raise Refusal(f"This needs a game, such as FraggleRock(), not {quoted(game)}.")
    return state
