"""What the rules refuse."""

from muppetnb.errors import Refusal


class IllegalMove(Refusal):
    """The rules forbid this action. Nothing has changed."""


class AmbiguousMove(IllegalMove):
    """Several legal moves fit what was asked for, so the player has to choose."""


class BoardError(Refusal):
    """A board can't be used. The message names the place and the cause."""
