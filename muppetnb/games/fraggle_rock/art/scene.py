"""A position in Fraggle Rock as a picture."""

from collections.abc import Sequence
from functools import lru_cache

from muppetnb.engine.art import overlays, tray
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH
from muppetnb.engine.art.marks import Marks, Tints
from muppetnb.engine.art.shapes import Layer, Picture
from muppetnb.engine.state import Transition, last_throw
from muppetnb.games.fraggle_rock.art.cards import cards_of, player_panel
from muppetnb.games.fraggle_rock.art.dice import CONTROLS, dice
from muppetnb.games.fraggle_rock.art.landscape import backdrop
from muppetnb.games.fraggle_rock.art.obstacles import obstacles, tags
from muppetnb.games.fraggle_rock.art.pieces import PLAYER_COLOURS, pieces
from muppetnb.games.fraggle_rock.art.terrain import layout_of, plan_of
from muppetnb.games.fraggle_rock.art.turntables import turntable
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.words import WORDS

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


@lru_cache(maxsize=128)
def fixtures(board: RockBoard, cave: float, garden: float, tints: Tints) -> Layer:
    """A turntable's position is fractional while it turns."""
    closed = board.closed(round(cave) % len(board.cave), round(garden) % len(board.garden))
    return (*_wheels(board, cave, garden), *_on_spaces(board, closed, tints))


@lru_cache(maxsize=128)
def _on_spaces(board: RockBoard, closed: frozenset[str], tints: Tints) -> Layer:
    tinted = {space for space, _, _ in tints}
    return (
        *obstacles(board, closed),
        *overlays.tints(layout_of(board), tints),
        *tags(board, closed, tinted),
    )


def _wheels(board: RockBoard, cave: float | None, garden: float | None) -> Layer:
    in_caves, in_garden = plan_of(board).turntables
    return turntable(board.cave, cave, in_caves, CAVE_WHEEL) + turntable(
        board.garden, garden, in_garden, GARDEN_WHEEL
    )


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
