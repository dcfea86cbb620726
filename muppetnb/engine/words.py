"""A position in words, for screen readers and for text. Public facts only."""

from muppetnb.engine.state import State
from muppetnb.games.fraggle_rock.rules.board import RADISH
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.rules.turntable import Setting
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.text import counted, listed


def piece_name(piece: str) -> str:
    return CAST[piece].name if piece in CAST else piece.title()


def face_name(face: object) -> str:
    return "the turn symbol" if face == TURN else str(face)


def headline(state: State) -> str:
    """Whose turn it is, and what they have to do; or who has won."""
    return f"{state.winner.title()} has won!" if state.winner else f"{state.turn.title()} to {state.phase}"


def task(state: State) -> str:
    """What the player on turn has to move. Empty outside the "move" phase."""
    if isinstance(state, RockState) and state.phase == "move":
        return counted(state.points, "point")
    if not isinstance(state, ShowState) or state.instruction is None:
        return ""
    kind = state.instruction.kind
    if kind in ("set", "other") or not state.muppets_are_home:
        return str(state.instruction)
    any_set = f", or {state.instruction._replace(kind='set')}" if kind == "either" else ""
    return f"1 step for your own Set, as your Muppets are home{any_set}"


def describe(state: State, *, turntables: bool = True) -> list[str]:
    """The headline, then a line for each player and for the rest of the board."""
    to_do = f": {task(state)}." if task(state) else "" if state.winner else "."
    lines = [f"{state.board.name}. {headline(state)}{to_do}"]
    if isinstance(state, ShowState):
        lines += [_team(state, colour) for colour in state.board.colours]
    if isinstance(state, RockState):
        lines += [_fraggle(state, player) for player in state.players]
    if isinstance(state, RockState) and turntables:
        lines.append(_turntable("Cave", state.cave, state.board.cave[state.cave], "holes"))
        lines.append(_turntable("Garden", state.garden, state.board.garden[state.garden], "traps"))
    return lines


def landmarks(state: State) -> list[str]:
    """Where everybody is heading: the part of the picture that never changes."""
    if isinstance(state, ShowState):
        finals = zip(state.board.pieces, state.board.finals, strict=True)
        playing = [f"{piece_name(piece)} {at}" for piece, at in finals if CAST[piece].colour in state.players]
        return [f"Final positions: {listed(playing)}."]
    assert isinstance(state, RockState)
    board = state.board
    heap = f", Trash Heap {board.heap}" if board.heap else ""
    return [
        f"Pool {board.pool}, radish bed {board.radish}, well {board.well}{heap}.",
        f"Targets: {listed(f'{number} at {space}' for number, space in board.targets.items())}.",
    ]


def _team(state: ShowState, colour: str) -> str:
    pieces = [
        f"{piece_name(piece)} {space}{' (home)' if state.is_home(piece) else ''}"
        for piece, space in state.positions.items()
        if CAST[piece].colour == colour
    ]
    progress = f"{state.pieces_home(colour)} of 3 home" if colour in state.players else "not playing"
    return f"{colour.title()} ({progress}): {', '.join(pieces)}."


def _fraggle(state: RockState, player: str) -> str:
    played = state.played[state.players.index(player)] - {RADISH}
    facts = [f"{counted(state.targets_left(player), 'target')} to find"]
    facts += [f"found {card_names(played)}"] if played else []
    facts.append("has a radish" if state.has_radish(player) else "no radish yet")
    return f"{player.title()} on {state.positions[player]}: {', '.join(facts)}."


def _turntable(half: str, position: int, setting: Setting, obstacles: str) -> str:
    closed = (
        f"closed {obstacles}: {listed(sorted(setting.closed))}" if setting.closed else f"all {obstacles} open"
    )
    return f"{half} turntable at {position}{', showing the Trash Heap' if setting.heap else ''}; {closed}."
