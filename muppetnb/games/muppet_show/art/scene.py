"""A position in The Muppet Show Game as a picture, and its transitions as films."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from muppetnb.engine.art import overlays, tray
from muppetnb.engine.art.game_art import Marks, Tints
from muppetnb.engine.art.geometry import Points, placed
from muppetnb.engine.art.icons import sign_width
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH
from muppetnb.engine.art.palette import MUTED, mix
from muppetnb.engine.art.shapes import Layer, Picture, Shape, Text
from muppetnb.engine.art.timing import Pose, shares, walk
from muppetnb.engine.state import Transition, last_throw
from muppetnb.games.muppet_show.art.clapboard import SLATE, clapboard
from muppetnb.games.muppet_show.art.pieces import PLAYER_COLOURS, figure, ghost, standing
from muppetnb.games.muppet_show.art.theatre import backdrop, finals, layout_of, name_plates
from muppetnb.games.muppet_show.rules import CAST, ShowBoard, ShowMove, ShowState
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.language import cached_by_language, tr, trc

PANELS_LEFT = SLATE.x + SLATE.width + 12

ShowTransitions = Sequence[Transition[ShowState]]


def picture(state: ShowState, transitions: ShowTransitions, marks: Marks) -> Picture:
    move = next((e.outcome for e in reversed(transitions) if isinstance(e.outcome, ShowMove)), None)
    trail = _trail(state, move.piece, layout_of(state.board).centres(move.path)) if move else ()
    slate = clapboard(state.board, last_throw(transitions))
    return _picture(state, marks, slate, (*trail, *_pieces(state, marks)))


def frames(transitions: ShowTransitions, marks: Marks) -> Iterator[Picture]:
    """The pictures between the last transition's before and after."""
    *earlier, (before, outcome, _) = transitions
    board, spin = before.board, last_throw(earlier)
    if isinstance(outcome, ShowMove):
        for pose in walk(outcome.piece, layout_of(board).centres(outcome.path)):
            yield _picture(before, marks, clapboard(board, spin), tuple(_travelling(before, pose)))
    else:
        pieces = picture(before, earlier, marks).layers[-1]
        for share in shares(0.8):
            yield _picture(before, marks, clapboard(board, outcome, spin, share), pieces)


def blank(board: ShowBoard) -> Picture:
    return Picture(WIDTH, TRAY_TOP, (backdrop(board), tuple(name_plates(board)), (), ()))


def _picture(state: ShowState, marks: Marks, slate: Layer, pieces: Layer) -> Picture:
    fixtures = _fixtures(state.board, state.players, marks.tints)
    words = tray.status(state, WORDS, marks.caption, PANELS_LEFT)
    panels = [
        _panel(panel, _progress(state, panel.player))
        for panel in tray.panels(state, WORDS, PLAYER_COLOURS, PANELS_LEFT)
    ]
    return Picture(
        WIDTH, HEIGHT, (backdrop(state.board), fixtures, sum(panels, (*tray.BASE, *slate, words)), pieces)
    )


@lru_cache(maxsize=32)
def _fixtures(board: ShowBoard, players: tuple[str, ...], tints: Tints) -> Layer:
    return (*finals(board, players), *overlays.tints(layout_of(board), tints))


def _progress(state: ShowState, player: str) -> tuple[tuple[str, bool], ...]:
    return tuple(
        (piece, state.is_home(piece)) for piece in state.board.pieces if CAST[piece].colour == player
    )


@cached_by_language(256)
def _panel(panel: tray.Plaque, progress: tuple[tuple[str, bool], ...]) -> Layer:
    """The team's three pieces: outlines, filled in as they get home."""
    top, roomy = tray.PANEL_TOP, panel.width > 200
    done = sum(home for _, home in progress)
    count = tr("{count} of 3 home", count=done)
    if panel.width < max(140, 9 * len(panel.name) + sign_width(count) + 10):
        count = tr("{count} of 3", count=done)
    shapes = [
        *panel.frame(),
        Text(
            panel.left + 12,
            top + 13,
            panel.name,
            14,
            panel.ink,
            True,
            "left",
            panel.width - 14 - sign_width(count),
        ),
        Text(panel.left + panel.width - 8, top + 13, count, 11, panel.ink, align="right"),
    ]
    outline = mix(PLAYER_COLOURS[panel.player], panel.ink, 0.4)
    for slot, (piece, home) in enumerate(progress):
        x, y = panel.left + 4 + (panel.width - 8) * (slot + 0.5) / 3, top + (36 if roomy else 42)
        shapes += placed(figure(piece) if home else ghost(piece, outline), x, y, 13 if roomy else 14)
        if roomy:
            name = trc("a piece of scenery", "Set") if CAST[piece].is_set else CAST[piece].name
            shapes.append(Text(x, top + 56.5, name, 11, panel.ink if panel.lit else MUTED, max_width=70))
    return tuple(shapes)


def _trail(state: ShowState, piece: str, route: Points) -> Layer:
    return overlays.trail(layout_of(state.board), route, PLAYER_COLOURS[CAST[piece].colour])


def _pieces(state: ShowState, marks: Marks) -> Iterator[Shape]:
    layout = layout_of(state.board)
    printed = {*state.board.finals, *marks.tinted}
    movers = {move.piece for move in marks.moves}
    for piece, space in state.positions.items():
        if piece in movers or piece == marks.selected:
            yield from overlays.halo(
                layout.centre(space), layout.piece_radius, chosen=piece == marks.selected
            )
    for move in marks.moves:
        if move.piece == marks.selected:
            yield from overlays.end_space(layout, move.to, plain=move.to not in printed)
    yield from overlays.hint(layout, marks.route)
    yield from _standing(state)
    if state.winner:
        yield from overlays.banner(WORDS.wins(state.winner), PLAYER_COLOURS[state.winner])


def _standing(state: ShowState, but: str | None = None) -> Iterator[Shape]:
    layout = layout_of(state.board)
    for piece, space in state.positions.items():
        if piece != but:
            in_play = CAST[piece].colour in state.players
            yield from standing(
                piece, layout.centre(space), layout.piece_radius, in_play, state.is_home(piece)
            )


def _travelling(state: ShowState, pose: Pose) -> Iterator[Shape]:
    layout = layout_of(state.board)
    yield from _trail(state, pose.piece, pose.trail)
    yield from _standing(state, but=pose.piece)
    yield from placed(figure(pose.piece), *pose.at, layout.piece_radius * pose.size)
