"""The transitions of Fraggle Rock as films."""

from collections.abc import Iterator
from math import pi, sin

from muppetnb.engine.art import overlays
from muppetnb.engine.art.geometry import between, part_of
from muppetnb.engine.art.marks import Marks
from muppetnb.engine.art.shapes import Picture
from muppetnb.engine.art.timing import Pose, shares, smoothly, walk
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.art.dice import dice
from muppetnb.games.fraggle_rock.art.pieces import PLAYER_COLOURS, pieces
from muppetnb.games.fraggle_rock.art.scene import RockTransitions, fixtures, picture, tray_of, walked
from muppetnb.games.fraggle_rock.art.terrain import layout_of, plan_of
from muppetnb.games.fraggle_rock.rules.dice import TURN, worth
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import RockState


def frames(transitions: RockTransitions, marks: Marks) -> Iterator[Picture]:
    """The pictures between the last transition's before and after."""
    *earlier, transition = transitions
    before, outcome, after = transition
    board, layout = before.board, layout_of(before.board)
    still = picture(before, earlier, marks)
    backdrop, fixed, tray, standing = still.layers
    if before.chance is not None:
        for share in (*shares(0.36), 1):
            tray = tray_of(before, marks, dice(board, outcome, share))
            yield still._replace(layers=(backdrop, fixed, tray, standing))
    for cave, garden in _turning(transition):
        fixed = fixtures(board, cave, garden, marks.tints)
        yield still._replace(layers=(backdrop, fixed, tray, standing))
    turned = before._replace(cave=after.cave, garden=after.garden)
    for pose in _poses(transition):
        trail = overlays.trail(layout, pose.trail, PLAYER_COLOURS[pose.piece]) if pose.trail else ()
        yield still._replace(layers=(backdrop, fixed, tray, (*trail, *pieces(turned, marks, pose))))


def _symbols(transition: Transition[RockState]) -> int:
    """How far a turntable turns. At the well, none does."""
    is_roll = transition.before.phase == "roll" and transition.before.chance is not None
    return worth(transition.outcome).symbols if is_roll else 0


def _turning(transition: Transition[RockState]) -> Iterator[tuple[float, float]]:
    before, symbols = transition.before, _symbols(transition)
    in_garden = before.positions[before.turn] in before.board.in_garden
    for share in (*shares(0.24), 1) if symbols else ():
        turned = symbols * smoothly(share)
        yield (before.cave, before.garden + turned) if in_garden else (before.cave + turned, before.garden)


def _poses(transition: Transition[RockState]) -> Iterator[Pose]:
    before, outcome, _ = transition
    layout = layout_of(before.board)
    if isinstance(outcome, RockMove):
        yield from walk(before.turn, layout.centres(outcome.path))
    elif path := walked(transition):
        yield from walk(before.turn, layout.centres(path), longest=0.6)
    elif before.phase == "jump":
        yield from _wobble(before) if outcome == TURN else _slide(before)
    elif before.turntables_after(_symbols(transition))[2]:
        yield from _flight(transition)


def _wobble(state: RockState) -> Iterator[Pose]:
    layout = layout_of(state.board)
    x, y = layout.centre(state.board.well)
    for share in shares(0.4):
        sway = sin(share * 4 * pi) * (1 - share / 2)
        yield Pose(state.turn, (x + sway * layout.piece_radius * 0.3, y), size=1.1, tilt=sway * 0.07)


def _slide(state: RockState) -> Iterator[Pose]:
    plan = plan_of(state.board)
    ride = (plan.layout.centre(state.board.well), *plan.slide)
    for share in shares(1.16):
        yield Pose(state.turn, part_of(ride, smoothly(share))[-1], tilt=0.08 * sin(share * 6 * pi))


def _flight(transition: Transition[RockState]) -> Iterator[Pose]:
    """Head over heels to the Trash Heap."""
    player, layout = transition.before.turn, layout_of(transition.before.board)
    start, end = (layout.centre(state.positions[player]) for state in (transition.before, transition.after))
    for share in shares(0.4):
        x, y = between(start, end, smoothly(share))
        height = sin(share * pi)
        yield Pose(player, (x, y * (1 - 0.35 * height)), size=1 + 0.5 * height, tilt=share)
