"""Why a move or a whole Script is not allowed, in words that a child can use."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from muppetnb.engine.errors import BoardError
from muppetnb.engine.grid import distances
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST, colour_name, piece_name
from muppetnb.games.muppet_show.rules.script import steps_text
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.language import N_, tr
from muppetnb.text import listed, sentence


def why_not_piece(state: ShowState, piece: str) -> str:
    """Why a piece has no move, when other pieces have."""
    assert state.instruction is not None
    _, colour, is_set, _ = CAST[piece]
    name, kind = piece_name(piece), state.instruction.kind
    if any(index == state.board.index[piece] for index, _, _ in state.strides(state.instruction)):
        return sentence(tr("{name} is boxed in: no route of the right length is clear.", name=name))
    if not is_set and colour not in state.players:
        message = N_("Nobody plays {colour}, so {name} stays in the dressing room.")
        return tr(message, colour=colour_name(colour), name=name)
    if not is_set and state.is_home(piece):
        return tr("{name} is at the footlights and can't be moved.", name=name)
    if is_set and kind != "other" and state.muppets_are_home:
        return sentence(
            tr("{name} is not your Set. With both your Muppets home, your own Set takes one step.", name=name)
        )
    if is_set:
        return sentence(tr("{name} is a Set, and this Scene moves a Muppet.", name=name))
    if kind == "set":
        return tr("{name} is a Muppet, and this Scene moves a Set.", name=name)
    if kind == "other":
        return tr("{name} is your own Muppet, and this Scene moves a rival's.", name=name)
    message = N_("{name} belongs to {colour}, and this Scene doesn't move a rival's Muppet.")
    return tr(message, name=name, colour=colour_name(colour))


def why_not_there(state: ShowState, piece: str, to: str) -> str:
    """Why a piece can't end its move on this space."""
    assert state.instruction is not None
    if all(move.piece != piece for move in state.options):
        return why_not_piece(state, piece)
    name, index = piece_name(piece), state.board.index[piece]
    start = state.at[index]
    if to == start:
        return sentence(
            tr("{name} is on {to} already, and can't come back to it in one move.", name=name, to=to)
        )
    if to in state.at:
        other = piece_name(state.board.pieces[state.at.index(to)])
        return sentence(tr("{name} is on {to}. A space holds one piece.", name=other, to=to))
    own = sorted({stride[1:] for stride in state.strides(state.instruction) if stride[0] == index})
    if any(move.to == to for stride in own for move in state.board.routes.clear_of(0, piece, start, *stride)):
        return tr("The way to {to} is blocked, and {name} can't jump over other pieces.", to=to, name=name)
    lengths = listed((steps_text(*stride) for stride in own), "or")
    diagonal = N_("{name} must take exactly {steps}, never entering a space twice.")
    straight = N_("{name} must take exactly {steps}, never diagonally and never entering a space twice.")
    rule = sentence(tr(diagonal if own[0][1] else straight, name=name, steps=lengths))
    return f"{rule} " + tr("That can't end on {to}.", to=to)


def check_winnable(board: ShowBoard, players: Sequence[str]) -> None:
    """Refuses only what is certain: every player has a piece that can't get home even on an empty stage."""
    if not all(_stranded(board, colour) for colour in players):
        return
    piece = _stranded(board, players[0])[0]
    raise BoardError(
        tr(
            "Nobody can win with this Script. Its instructions can never take {name} from {start} to {end}, "
            'and every player has such a piece. Add other instructions, such as "either 1".',
            name=piece_name(board.pieces[piece]),
            start=board.starts[piece],
            end=board.finals[piece],
        )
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
