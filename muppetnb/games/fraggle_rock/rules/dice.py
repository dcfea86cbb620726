"""The faces of the dice, and what a roll of them is worth."""

from typing import NamedTuple

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.language import N_, tr, trc
from muppetnb.text import quoted

TURN = "turn"
MAX_FACE = 30

Face = int | str
Roll = Face | tuple[Face, Face]
"""The green die alone, or (green, red)."""


class Worth(NamedTuple):
    symbols: int
    points: int


def faces_of(roll: Roll) -> tuple[Face, ...]:
    return roll if isinstance(roll, tuple) else (roll,)


def worth(roll: Roll) -> Worth:
    """
    >>> worth(("turn", 3))
    Worth(symbols=1, points=3)
    """
    faces = faces_of(roll)
    return Worth(faces.count(TURN), sum(face for face in faces if isinstance(face, int)))


def read_faces(value: object, place: str, *, may_be_empty: bool = False) -> list[Face]:
    """F13: a face is the turn symbol or a whole number from 1."""
    faces: list[Face] = []
    for face in fields.entries(value, place, may_be_empty=may_be_empty):
        if isinstance(face, str) and face.strip().lower() == TURN:
            faces.append(TURN)
        elif type(face) is int and 1 <= face <= MAX_FACE:
            faces.append(face)
        else:
            message = N_(
                '{place}: {face} is not a face. Write "turn", or a whole number from 1 to {most} without '
                "quotes."
            )
            raise BoardError(tr(message, place=place, face=quoted(face), most=MAX_FACE))
    return faces


def face_label(face: object) -> str:
    return trc("the turn symbol, as a face", "turn") if face == TURN else str(face)
