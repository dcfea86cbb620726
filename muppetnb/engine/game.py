"""What both games share: one path for every action, undo and redo, observers, saving."""

import json
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import traitlets
from traitlets.utils.bunch import Bunch

from muppetnb.chance import Die
from muppetnb.chance.rows import Row
from muppetnb.engine import seeding
from muppetnb.engine.action_rows import ActionColumns, action_rows
from muppetnb.engine.board import Board
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.players import find_player
from muppetnb.engine.state import StateT, Transition
from muppetnb.engine.view import View
from muppetnb.engine.words import describe
from muppetnb.errors import SaveError
from muppetnb.storage import codes
from muppetnb.storage.files import write_atomically

SAVE_FORMAT = 1
MAX_ACTIONS = 100_000
EVENTS_SHOWN = 12

FaceT = TypeVar("FaceT")


class Step(NamedTuple, Generic[StateT]):
    """One line of a game's history. The first is the set-up, and each of the others is an action."""

    record: Any
    """What a save keeps of it."""
    state: StateT
    sentence: str
    transition: Transition[StateT] | None = None
    """None for the set-up and for `arrange`."""


class Game(traitlets.HasTraits, Generic[StateT]):
    """The current state, and the steps that led to it. Observe `state` to follow the play."""

    board_kind: ClassVar[type[Board]]
    _action_columns: ClassVar[ActionColumns]
    state: StateT = traitlets.Any(read_only=True)  # type: ignore[assignment]
    bots: dict[str, Any] = traitlets.Dict(read_only=True)  # type: ignore[assignment]
    """Who the computer plays on this game's live boards. A save remembers those that go by a name."""

    def _begin(self, steps: Sequence[Step[StateT]], undone: Sequence[Step[StateT]] = ()) -> None:
        self.lock = threading.RLock()
        """Held during every action, since clicks may arrive on another thread than the cells."""
        self._steps, self._undone = list(steps), list(undone)
        self.usual_bots: dict[str, Any] = {}
        """Those that a board seats unless it is given others."""
        self._announce()

    @classmethod
    def _from_steps(
        cls,
        steps: Sequence[Step[StateT]],
        undone: Sequence[Step[StateT]] = (),
        bots: Mapping[str, Any] | None = None,
    ) -> Self:
        game = cls.__new__(cls)
        traitlets.HasTraits.__init__(game)
        game._begin(steps, undone)
        game.seat(bots or {})
        return game

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def seed(self) -> int:
        return int(self._steps[0].record["seed"])

    @property
    def phase(self) -> str:
        """What comes next: "spin" or "roll", "move", "jump", or "over"."""
        return self.state.phase

    @property
    def turn(self) -> str:
        return self.state.turn

    @property
    def winner(self) -> str | None:
        return self.state.winner

    @property
    def positions(self) -> dict[str, str]:
        return self.state.positions

    @property
    def moves(self) -> tuple[Any, ...]:
        """The legal moves. Empty outside the "move" phase."""
        state = self.state
        return state.options if state.phase == "move" else ()

    @property
    def steps(self) -> tuple[Step[StateT], ...]:
        """A copy, which a long game makes slow. `step` and `last_step` copy nothing."""
        return tuple(self._steps)

    @property
    def last_step(self) -> Step[StateT]:
        return self._steps[-1]

    @property
    def actions_done(self) -> int:
        return len(self._steps) - 1

    @property
    def actions_undone(self) -> int:
        return len(self._undone)

    def step(self, number: int) -> Step[StateT]:
        """The set-up is step 0. Past `actions_done` come the steps that can be redone."""
        ahead = number - self.actions_done
        return self._undone[-ahead] if ahead > 0 else self._steps[number]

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

    @property
    def history(self) -> tuple[str, ...]:
        """A sentence or two for the set-up and for each action, with public facts only."""
        return tuple(step.sentence for step in self._steps)

    @property
    def recent_transitions(self) -> tuple[Transition[StateT], ...]:
        """The last few spins, rolls and moves since the board was set up or arranged, oldest first."""
        events = takewhile(bool, (step.transition for step in reversed(self._steps[-EVENTS_SHOWN:])))
        return tuple(event for event in events if event)[::-1]

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    @property
    def in_progress(self) -> bool:
        """Has something been played that is not yet finished?"""
        return (self.can_undo or self.can_redo) and not self.winner

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def view(self, player: str | None = None) -> View[StateT]:
        """What a player may know: by default, the player on turn."""
        state = self.state
        return View.of(state, state.turn if player is None else find_player(player, state.players))

    def describe(self) -> str:
        """The whole position in words."""
        return "\n".join(describe(self.state))

    def rows(self) -> list[Row]:
        """One flat dict for each action, for pandas or a CSV. No hidden card is in them."""
        return action_rows(self.steps, self._action_columns)

    def choose(self, option: Any) -> None:
        """Act on one of `state.options`, as a bot returns it."""
        raise NotImplementedError

    def take_chance(self) -> None:
        """Spin or jump: whatever `state.chance` says comes next."""
        raise NotImplementedError

    def undo(self) -> None:
        """Take back one action."""
        with self.lock:
            if not self.can_undo:
                raise IllegalMove("There is nothing to undo.")
            self._undone.append(self._steps.pop())
            self._announce()

    def redo(self) -> None:
        with self.lock:
            if not self.can_redo:
                raise IllegalMove("There is nothing to redo.")
            self._steps.append(self._undone.pop())
            self._announce()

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
        if other.board_kind is not self.board_kind:
            raise SaveError(
                f"That is a game of {other.board_kind.title}, and this is {self.board_kind.title}."
            )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the board, the set-up, the bots and every action to a JSON file, which `mnb.load` opens."""
        write_atomically(path, self.to_json())

    def to_json(self) -> str:
        """The text of a save: one action to a line, so that it can be read."""
        *head, (_, actions) = self.to_data().items()
        lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head]
        body = json.dumps(actions)[1:-1].replace("], [", "],\n  [")
        return "\n".join(["{", *lines, ' "actions": [', f"  {body}", " ]", "}", ""])

    @property
    def code(self) -> str:
        """The same as a save, as short text for `mnb.from_code`."""
        return codes.pack("MNBGAME", self.to_data())

    def to_data(self) -> dict[str, Any]:
        """What a save holds, ready for JSON. Read it, but don't change it."""
        opening, *actions = self.steps
        if len(actions) > MAX_ACTIONS:
            raise SaveError(
                f"This game has {len(actions):,} actions, and a save holds at most {MAX_ACTIONS:,}."
            )
        return {
            "muppetnb": "game",
            "format": SAVE_FORMAT,
            "board": opening.state.board.data,
            "setup": opening.record,
            **({"bots": self.named_bots} if self.named_bots else {}),
            "actions": [step.record for step in actions],
        }

    @classmethod
    def _reopen(cls, board: Any, setup: dict[str, Any]) -> Self:
        """The game as a save says it was set up."""
        raise NotImplementedError

    def _replay(self, action: object) -> None:
        """Do a saved action again, through the same checks as the first time."""
        raise NotImplementedError

    def expect(self, phase: str) -> None:
        """Unless the game is in this phase, raise an IllegalMove that says what comes first."""
        if self.phase == phase:
            return
        if self.winner:
            raise IllegalMove(f"The game is over: {self.winner.title()} has won.")
        first = {"spin": "spin", "roll": "roll", "move": "make a move", "jump": "finish the jump at the well"}
        only_at_well = "A Fraggle jumps only at the well. " if phase == "jump" else ""
        raise IllegalMove(f"{only_at_well}{self.turn.title()} has to {first[self.phase]} first.")

    def _face(self, given: object, die: Die[FaceT], name: str) -> FaceT:
        if given is None:
            return die.draw(seeding.stream(self.seed, len(self._steps), name))
        return seeding.find_face(given, die, name)

    def _play(
        self, record: list[Any], before: StateT, outcome: object, tell: Callable[[Transition[StateT]], str]
    ) -> None:
        event = Transition(before, outcome, before.after(outcome))
        self._append(Step(record, event.after, tell(event), event))

    def _append(self, step: Step[StateT]) -> None:
        self._steps.append(step)
        self._undone.clear()
        self._announce()

    def _announce(self) -> None:
        old, new = self.state, self._steps[-1].state
        self.set_trait("state", new)
        if new == old:  # traitlets keeps quiet about an equal value, but an action has happened
            self.notify_change(Bunch(name="state", old=old, new=new, owner=self, type="change"))

    def _snapshot(self) -> tuple[list[Step[StateT]], list[Step[StateT]]]:
        with self.lock:
            return list(self._steps), list(self._undone)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._steps == other._steps

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_steps, (*self._snapshot(), self.named_bots)

    def __deepcopy__(self, memo: object) -> Self:
        return self._from_steps(*self._snapshot(), self.bots)

    def __repr__(self) -> str:
        return self.describe()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from muppetnb.engine.art import picture
        from muppetnb.engine.art.still import mimebundle

        return mimebundle(picture(self.state, self.recent_transitions), self.describe())
