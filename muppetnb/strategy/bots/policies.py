"""The ways of choosing that a game offers by name, and what they have in common."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from muppetnb.engine.board import Board
from muppetnb.engine.definition import definition_of
from muppetnb.engine.view import View

Policy = Callable[[View[Any], Random], Any]
"""Gives one of the view's options. Any chance in its choice comes from the `Random`."""

T = TypeVar("T")


def policies_of(board: Board | type[Board]) -> dict[str, Policy]:
    return {"random": random_choice, **definition_of(board).policies}


def bot_names(board: Board | type[Board]) -> tuple[str, ...]:
    """This game's bots, weakest first."""
    return tuple(policies_of(board))


def usual_bot(board: Board | type[Board]) -> str:
    """The simplest bot that tries to win, if the game has one."""
    return bot_names(board)[:2][-1]


def random_choice(view: View[Any], rng: Random) -> Any:
    return rng.choice(view.options)


def lowest(options: Sequence[T], scores: Sequence[float], rng: Random) -> T:
    """The option with the lowest score. A tie is drawn for, so that no direction is favoured."""
    best = min(scores)
    if scores.count(best) == 1:
        return options[scores.index(best)]
    return rng.choice([option for option, score in zip(options, scores, strict=True) if score == best])
