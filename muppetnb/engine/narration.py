"""The history's sentences. They hold public facts only."""

from collections.abc import Iterable

from muppetnb.engine.seeding import Contest
from muppetnb.engine.state import State, Transition
from muppetnb.engine.words import face_name, piece_name
from muppetnb.games.fraggle_rock.rules.dice import faces_of, worth
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.games.fraggle_rock.rules.refusals import why_stuck
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.text import counted, listed, sentence


def opening(first: str, contest: Contest, verb: str) -> str:
    rounds = [
        listed(f"{p.title()} {verb} {face_name(face)}" for p, face in faces.items()) for faces in contest
    ]
    return f"{'; then '.join(rounds)}, so {first.title()} starts." if rounds else f"{first.title()} starts."


def arrangement(before: State, after: State, also: Iterable[str] = ()) -> str:
    moved = [f"{piece_name(p)} on {at}" for p, at in after.positions.items() if at != before.positions[p]]
    changes = [*moved, *also]
    what = f", with {listed(changes)}" if changes else ""
    if after.winner:
        return f"The board was arranged{what}.{_win(after)}"
    return f"The board was arranged{what}. {after.turn.title()} is to {after.phase}."


def spin(event: Transition[ShowState]) -> str:
    before, (act, scene), after = event
    instruction = before.board.script[act, scene]
    told = f"{before.turn.title()} spun Act {act}, Scene {scene}: {instruction}."
    if after.options:
        return told
    if before.strides(instruction):
        return f"{told} Every route is blocked, so there is no legal move and the turn passes."
    return f"{told} Every rival Muppet is at the footlights, so there is no legal move and the turn passes."


def show_move(event: Transition[ShowState]) -> str:
    before, move, after = event
    name, _, is_set, _ = CAST[move.piece]
    told = f"{before.turn.title()} moved {name} from {move.path[0]} to {move.to}."
    if after.is_home(move.piece):
        told += " " + sentence(f"{name} is {'in its final position' if is_set else 'at the footlights'}.")
    return told + _win(after)


def roll(event: Transition[RockState]) -> str:
    before, outcome, after = event
    name, faces = before.turn.title(), faces_of(outcome)
    symbols, points = worth(outcome)
    dice = "both dice" if len(faces) > 1 else "the green die"
    told = f"{name} rolled {dice}: {listed(map(face_name, faces))}."
    if symbols:
        half = "garden" if before.at[before.seat] in before.board.in_garden else "cave"
        told += f" The {half} turntable turned {counted(symbols, 'place')}."
    if before.turntables_after(symbols)[2]:
        return f"{told} It stopped on the Trash Heap, so {name} went there and the turn is over."
    if after.phase == "move":
        return told
    reason = why_stuck(after._replace(seat=before.seat), points)
    return f"{told} {name} can't move, because {reason}, so the turn passes."


def rock_move(event: Transition[RockState]) -> str:
    before, move, after = event
    to = before.board.landmark(move.to)
    way = "out and back" if move.to == move.path[0] else f"from {move.path[0]}"
    told = f"{before.turn.title()} walked {way} to {f'{to} at ' if to else ''}{move.to}"
    return f"{told}{_collected(event)}.{_win(after)}"


def jump(event: Transition[RockState]) -> str:
    before, face, after = event
    told = f"{before.turn.title()} rolled {face_name(face)} at the well"
    if after.phase == "jump":
        return f"{told}, and must roll again."
    if face in before.board.succeeds:
        return f"{told}. The jump worked: down the slide to the pool!{_win(after)}"
    back = f"back {counted(face, 'space')} to {after.at[before.seat]}"
    return f"{told}. The jump failed: {back}{_collected(event)}.{_win(after)}"


def _collected(event: Transition[RockState]) -> str:
    seat = event.before.seat
    cards = event.before.hands[seat] - event.after.hands[seat]
    return f", collecting {card_names(cards)}" if cards else ""


def _win(state: State) -> str:
    return f" {state.winner.title()} wins!" if state.winner else ""
