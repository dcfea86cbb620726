"""The steps of a game: one path for every action, undo and redo, and the steps as rows for a CSV."""

import itertools
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, Generic, NamedTuple

import traitlets
from traitlets.utils.bunch import Bunch

from muppetnb.chance.rows import Row
from muppetnb.engine.definition import definition_of
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.state import StateT, Transition
from muppetnb.engine.words import GameWords
from muppetnb.language import tr

TRANSITIONS_SHOWN = 12


class Step(NamedTuple, Generic[StateT]):
    """One line of a game's history. The first is the set-up, and each of the others is an action."""

    record: Any
    """What a save keeps of it."""
    state: StateT
    transition: Transition[StateT] | None = None
    """None for the set-up and for `arrange`."""
    arranged_from: StateT | None = None

    @property
    def sentence(self) -> str:
        """Worded when it is read, so that it is in the reader's language and costs play nothing."""
        words = definition_of(self.state.board).words
        if self.transition:
            return words.tell(self.transition)
        if self.arranged_from is not None:
            return words.arrangement(self.arranged_from, self.state)
        return words.opening(self.state.turn, self.record["contest"])


class History(traitlets.HasTraits, Generic[StateT]):
    """The current state, and the steps that led to it. Observe `state` to follow the play."""

    state: StateT = traitlets.Any(read_only=True)  # type: ignore[assignment]

    def begin(self, steps: Sequence[Step[StateT]], undone: Sequence[Step[StateT]] = ()) -> None:
        """What a constructor calls, with the step that sets the game up."""
        self.lock = threading.RLock()
        """Held during every action, since clicks may arrive on another thread than the cells."""
        self._steps, self._undone = list(steps), list(undone)
        self._announce()

    def add_step(self, step: Step[StateT]) -> None:
        self._steps.append(step)
        self._undone.clear()
        self._announce()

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
    def history(self) -> tuple[str, ...]:
        """A sentence or two for the set-up and for each action, with public facts only."""
        return tuple(step.sentence for step in self._steps)

    @property
    def recent_transitions(self) -> tuple[Transition[StateT], ...]:
        """The last few since the board was set up or arranged, oldest first."""
        latest = takewhile(bool, (step.transition for step in reversed(self._steps[-TRANSITIONS_SHOWN:])))
        return tuple(filter(None, latest))[::-1]

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def in_progress(self) -> bool:
        """Has something been played that is not yet finished?"""
        return (self.can_undo or self.can_redo) and not self.state.winner

    def undo(self) -> None:
        """Take back one action."""
        with self.lock:
            if not self.can_undo:
                raise IllegalMove(tr("There is nothing to undo."))
            self._undone.append(self._steps.pop())
            self._announce()

    def redo(self) -> None:
        with self.lock:
            if not self.can_redo:
                raise IllegalMove(tr("There is nothing to redo."))
            self._steps.append(self._undone.pop())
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
        return isinstance(other, History) and self._steps == other._steps


class ActionColumns(NamedTuple):
    """What one kind of game adds to the columns that all games have."""

    names: tuple[str, ...]
    fill: Callable[[Step[Any]], Mapping[str, Any]]
    """The cells that apply to a step. The rest stay empty."""


OUTCOME_COLUMN = ActionColumns(("outcome",), lambda step: {"outcome": _cell(step.record[-1])})


def _cell(stored: object) -> object:
    return json.dumps(stored) if isinstance(stored, list | dict) else stored


def action_rows(steps: Sequence[Step[Any]], columns: ActionColumns, words: GameWords[Any]) -> list[Row]:
    """One row for each action. The deal and the seed, which would give away cards, are in none."""
    rows: list[Row] = []
    turn = 0
    for number, (last, step) in enumerate(itertools.pairwise(steps), 1):
        transition = step.transition
        if transition and (not last.transition or words.begins_turn(last.transition.before, last.state)):
            turn += 1
        rows.append(
            {
                "action": number,
                "turn": turn if transition else None,
                "player": transition.before.turn if transition else None,
                "kind": step.record[0],
                **dict.fromkeys(columns.names),
                **columns.fill(step),
                "winner": step.state.winner,
                "words": step.sentence,
            }
        )
    return rows
