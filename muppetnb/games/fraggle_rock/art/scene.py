"""A position in Fraggle Rock as a picture, and its transitions as films."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import pi, sin

from muppetnb.engine.art import overlays, tray
from muppetnb.engine.art.game_art import Marks, Tints
from muppetnb.engine.art.geometry import between, part_of
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH
from muppetnb.engine.art.shapes import Layer, Picture
from muppetnb.engine.art.timing import Pose, shares, smoothly, walk
from muppetnb.engine.state import Transition, last_throw
from muppetnb.games.fraggle_rock.art.landscape import backdrop
from muppetnb.games.fraggle_rock.art.obstacles import obstacles, tags, turntable
from muppetnb.games.fraggle_rock.art.pieces import PLAYER_COLOURS, pieces
from muppetnb.games.fraggle_rock.art.terrain import layout_of, plan_of
from muppetnb.games.fraggle_rock.art.tray import CONTROLS, cards_of, dice, player_panel
from muppetnb.games.fraggle_rock.rules import RockBoard, RockMove, RockState
from muppetnb.games.fraggle_rock.rules.dice import TURN, worth
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.language import cached_by_language

PANELS_LEFT = CONTROLS["both"].x + CONTROLS["both"].width + 12
CAVE_WHEEL, GARDEN_WHEEL = "#8a63e0", "#2f9e44"

RockTransitions = Sequence[Transition[RockState]]


def picture(state: RockState, transitions: RockTransitions, marks: Marks) -> Picture:
    layers = (
        backdrop(state.board),
        fixtures(state.board, state.cave, state.garden, marks.tints),
        tray_of(state, marks, dice(state.board, last_throw(transitions))),
        (*_trail(state.board, transitions), *pieces(state, marks)),
    )
    return Picture(WIDTH, HEIGHT, layers)


def blank(board: RockBoard) -> Picture:
    return Picture(
        WIDTH, TRAY_TOP, (backdrop(board), (*obstacles(board, None), *_wheels(board, None, None)), (), ())
    )


@cached_by_language(128)
def fixtures(board: RockBoard, cave: float, garden: float, tints: Tints) -> Layer:
    """A turntable's position is fractional while it turns."""
    closed = board.closed(round(cave) % len(board.cave), round(garden) % len(board.garden))
    return (*_wheels(board, cave, garden), *_on_spaces(board, closed, tints))


@lru_cache(maxsize=128)
def _on_spaces(board: RockBoard, closed: frozenset[str], tints: Tints) -> Layer:
    tinted = {space for space, _, _ in tints}
    return *obstacles(board, closed), *overlays.tints(layout_of(board), tints), *tags(board, closed, tinted)


def _wheels(board: RockBoard, cave: float | None, garden: float | None) -> Layer:
    in_caves, in_garden = plan_of(board).turntables
    cave_wheel = turntable(board.cave, cave, in_caves, CAVE_WHEEL)
    return cave_wheel + turntable(board.garden, garden, in_garden, GARDEN_WHEEL)


def tray_of(state: RockState, marks: Marks, shown_dice: Layer) -> Layer:
    panels = [
        player_panel(panel, cards_of(state, panel.player, shown=panel.player in marks.hands))
        for panel in tray.panels(state, WORDS, PLAYER_COLOURS, PANELS_LEFT)
    ]
    return sum(panels, (*tray.BASE, *shown_dice, tray.status(state, WORDS, marks.caption, PANELS_LEFT)))


def walked(transition: Transition[RockState]) -> tuple[str, ...]:
    """The spaces that a Fraggle went along on foot: in a move, or back from the well."""
    before, outcome, _ = transition
    if isinstance(outcome, RockMove):
        return outcome.path
    if before.phase == "jump" and isinstance(outcome, int) and outcome not in before.board.succeeds:
        return (before.board.well, *before.board.arrow[:outcome])
    return ()


def _trail(board: RockBoard, transitions: RockTransitions) -> Layer:
    layout = layout_of(board)
    for transition in reversed(transitions):
        if path := walked(transition):
            return overlays.trail(layout, layout.centres(path), PLAYER_COLOURS[transition.before.turn])
        if transition.before.at != transition.after.at:  # a flight or a slide leaves no footprints
            break
    return ()


def frames(transitions: RockTransitions, marks: Marks) -> Iterator[Picture]:
    """The pictures between the last transition's before and after."""
    *earlier, transition = transitions
    before, outcome, after = transition
    board, layout = before.board, layout_of(before.board)
    still = picture(before, earlier, marks)
    back, fixed, below, standing = still.layers
    if before.chance is not None:
        for share in (*shares(0.36), 1):
            below = tray_of(before, marks, dice(board, outcome, share))
            yield still._replace(layers=(back, fixed, below, standing))
    for cave, garden in _turning(transition):
        fixed = fixtures(board, cave, garden, marks.tints)
        yield still._replace(layers=(back, fixed, below, standing))
    turned = before._replace(cave=after.cave, garden=after.garden)
    for pose in _poses(transition):
        trail = overlays.trail(layout, pose.trail, PLAYER_COLOURS[pose.piece]) if pose.trail else ()
        yield still._replace(layers=(back, fixed, below, (*trail, *pieces(turned, marks, pose))))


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
