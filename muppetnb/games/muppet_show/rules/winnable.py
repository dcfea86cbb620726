"""Whether a Script lets anybody win at all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import distances
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST


def check_winnable(board: ShowBoard, players: Sequence[str]) -> None:
    """Refuses only what is certain: every player has a piece that can't get home even on an empty stage."""
    if not all(_stranded(board, colour) for colour in players):
        return
    piece = _stranded(board, players[0])[0]
    raise BoardError(
        f"Nobody can win with this Script. Its instructions can never take {CAST[board.pieces[piece]].name} "
        f"from {board.starts[piece]} to {board.finals[piece]}, and every player has such a piece. "
        'Add other instructions, such as "either 1".'
    )


@lru_cache(maxsize=8)  # a tournament asks for each game
def _stranded(board: ShowBoard, colour: str) -> list[int]:
    return [piece for piece in board.teams[colour] if not _can_get_home(board, piece)]


def _can_get_home(board: ShowBoard, piece: int) -> bool:
    """A walk may double back here, so any odd count reaches what 1 does, and any even count what 2 does."""
    counts = list(_counts(board, is_set=piece in board.sets))
    ways = []
    for diagonal, near in enumerate([board.routes.sideways, board.routes.diagonal]):
        if steps := [count for count, way in counts if way == diagonal]:
            ways.append((near, any(count % 2 for count in steps)))

    def onward(space: str) -> Iterator[str]:
        for near, has_odd in ways:
            for first in near[space]:
                yield from [first] if has_odd else near[first]

    return board.finals[piece] in distances(board.starts[piece], onward)


def _counts(board: ShowBoard, is_set: bool) -> Iterator[tuple[int, bool]]:
    """(steps, whether diagonal) for each way in which the Script might move such a piece."""
    for kind, steps in set(board.script.values()):
        if not is_set and kind != "set":
            yield steps, kind == "diagonal"
        if is_set and kind in ("set", "either"):
            yield steps, False
        if is_set and kind in ("own", "diagonal", "either"):
            yield 1, False  # rule 5
