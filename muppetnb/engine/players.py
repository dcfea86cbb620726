"""Who is playing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from muppetnb.engine.errors import IllegalMove
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.text import listed, quoted

T = TypeVar("T")


def find_player(typed: object, players: Sequence[str]) -> str:
    """The player that somebody typed, in either letter case."""
    player = str(typed).strip().lower()
    if player not in players:
        message = N_("{typed} is not one of the players. Choose {players}.")
        raise IllegalMove(tr(message, typed=quoted(typed), players=listed(players, "or")))
    return player


def choose_players(wanted: int | Iterable[str], available: Sequence[str], fewest: int) -> tuple[str, ...]:
    """The first so many of the available players, or the ones named."""
    if isinstance(wanted, bool | str) or not isinstance(wanted, int | Iterable):
        raise Refusal(f"players is a number, or a list of names such as {list(available[:2])}.")
    named = () if isinstance(wanted, int) else tuple(find_player(name, available) for name in wanted)
    count = wanted if isinstance(wanted, int) else len(named)
    if not fewest <= count <= len(available):
        message = N_("This game is for {fewest} to {most} players, not {count}.")
        raise Refusal(tr(message, fewest=fewest, most=len(available), count=count))
    for player in named:
        if named.count(player) > 1:
            raise Refusal(tr("Only one player can be {player}.", player=player))
    return named or tuple(available[:count])


def pairs_in(typed: Mapping[str, T], example: str) -> Iterable[tuple[str, T]]:
    """The items of what should be a dict with a piece or player for each key."""
    if not isinstance(typed, Mapping):
        raise IllegalMove(f"Write it as {example}, with curly brackets and a colon, not as {quoted(typed)}.")
    return typed.items()
