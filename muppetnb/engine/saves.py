"""What a save holds: docs/saves.md has the format."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import msgspec

from muppetnb.engine.history import Step
from muppetnb.errors import SaveError
from muppetnb.language import N_, tr

SAVE_FORMAT = 1
MAX_ACTIONS = 100_000

RecordT = TypeVar("RecordT", bound=msgspec.Struct)


class Save(msgspec.Struct):
    board: dict[str, Any]
    setup: dict[str, Any]
    actions: list[Any]


class SetUp(msgspec.Struct):
    """How any game began. A game that deals or shuffles adds fields for what came of that."""

    players: list[str]
    seed: int
    first: str
    contest: list[dict[str, int | str]]


def read_record(data: Mapping[str, Any], kind: type[RecordT]) -> RecordT:
    """Field by field, so that a refusal can name the one at fault."""
    values = {}
    for field in msgspec.structs.fields(kind):
        try:
            values[field.name] = msgspec.convert(data[field.name], field.type)
        except (KeyError, msgspec.ValidationError, UnicodeEncodeError):  # JSON can hold half a character
            raise SaveError(tr("{name!r} is missing or of the wrong kind.", name=field.name)) from None
    return kind(**values)


def stored_form(outcome: object) -> Any:
    """An option or an outcome as a save holds it.

    >>> stored_form(("hold", frozenset({2, 1})))
    ['hold', [1, 2]]
    """
    return json.loads(msgspec.json.encode(outcome, order="deterministic", enc_hook=_as_text))


def _as_text(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"A save can't hold {value!r}. Use text, numbers, or tuples of them.")
    return str(value)


def save_data(steps: Sequence[Step[Any]], bots: Mapping[str, str]) -> dict[str, Any]:
    opening, *actions = steps
    if len(actions) > MAX_ACTIONS:
        message = N_("This game has {count:,} actions, and a save holds at most {limit:,}.")
        raise SaveError(tr(message, count=len(actions), limit=MAX_ACTIONS))
    return {
        "muppetnb": "game",
        "format": SAVE_FORMAT,
        "board": opening.state.board.data,
        "setup": opening.record,
        **({"bots": bots} if bots else {}),
        "actions": [step.record for step in actions],
    }


def save_text(save: Mapping[str, Any]) -> str:
    """One action to a line, so that it can be read."""
    *head, (_, actions) = save.items()
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head]
    body = ",\n  ".join(map(json.dumps, actions))
    return "\n".join(["{", *lines, ' "actions": [', f"  {body}", " ]", "}", ""])
