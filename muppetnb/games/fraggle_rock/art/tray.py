"""Fraggle Rock's tray: the two dice, and each player's panel of target cards and radish."""

from collections.abc import Iterator
from math import pi, sin
from typing import NamedTuple

from muppetnb.engine import Layer, Polygon, Rect, Shape, Text, placed
from muppetnb.engine.art.icons import TICK, die_face, turn_symbol
from muppetnb.engine.art.palette import CREAM, GO, INK, MUTED, STOP, WHITE, faded, mix
from muppetnb.engine.art.timing import slowing
from muppetnb.engine.art.tray import PANEL_TOP, Plaque
from muppetnb.games.fraggle_rock.art.paths import GEM, TARGET, gem
from muppetnb.games.fraggle_rock.art.pieces import fraggle
from muppetnb.games.fraggle_rock.art.scenery import RADISH
from muppetnb.games.fraggle_rock.rules import RockBoard, RockState
from muppetnb.games.fraggle_rock.rules.dice import Face, Roll, faces_of
from muppetnb.language import cached_by_language, tr, trn

MAT = "#2e2047"
CONTROLS = {
    "green": Rect(6, 393, 76, 81, MAT, radius=8),
    "both": Rect(86, 393, 76, 81, MAT, radius=8),
}
HALF_SIDE = 25

ROOMY = 240


@cached_by_language(128)
def dice(board: RockBoard, roll: Roll | None, share: float = 1) -> Layer:
    """Showing `roll`; or, while `share` is under 1, tumbling towards it. A die not rolled is dim."""
    rolled = () if roll is None else faces_of(roll)
    both = (("green", tr("green only"), "#1c9c46", board.green), ("both", tr("both dice"), STOP, board.red))
    shapes: list[Shape] = []
    for index, (control, label, colour, die) in enumerate(both):
        mat = CONTROLS[control]
        x, y = mat.x + mat.width / 2, mat.y + 32
        shapes += [
            mat,
            Text(x, mat.y + 71, label, 11, CREAM if roll is None else MUTED, True, max_width=mat.width - 4),
        ]
        if index >= len(rolled):
            shapes += placed(_die(None, mix(colour, MAT, 0.55 if rolled else 0)), x, y, HALF_SIDE)
        elif share == 1:
            shapes += placed(_die(rolled[index], colour), x, y, HALF_SIDE)
        else:
            passing = die.faces[int(slowing(share) * 9 + index * 2) % len(die.faces)]
            face = passing if share < 0.75 else rolled[index]
            bounce = 14 * (1 - share) * abs(sin(share * 2 * pi))
            spin = (1 - slowing(share)) * (-1) ** index
            shapes += placed(_die(face, colour), x, y - bounce, HALF_SIDE * (0.85 + 0.15 * share), spin)
    return tuple(shapes)


def _die(face: Face | None, colour: str) -> Layer:
    if isinstance(face, str):
        return (*die_face(0, colour), *placed(turn_symbol(WHITE), 0, 0.04, 0.7))
    return tuple(die_face(face, colour))


class Cards(NamedTuple):
    """All that the picture may know of a player's cards."""

    played: tuple[int, ...]
    face_up: tuple[int, ...]
    face_down: int
    has_radish: bool


def cards_of(state: RockState, player: str, *, shown: bool) -> Cards:
    targets, seat = state.board.targets.keys(), state.players.index(player)
    face_up = tuple(sorted(targets & state.hands[seat])) if shown else ()
    played = tuple(sorted(targets & state.played[seat]))
    return Cards(played, face_up, state.targets_left(player) - len(face_up), state.has_radish(player))


@cached_by_language(256)
def player_panel(panel: Plaque, cards: Cards) -> Layer:
    name, left = panel.name, panel.left
    if panel.width < ROOMY:
        return (
            *panel.frame(),
            *placed(fraggle(panel.player), left + 21, PANEL_TOP + 14, 9),
            Text(left + 35, PANEL_TOP + 14, name, 13, panel.ink, True, "left", panel.width - 40),
            *placed(_row(cards, panel.width - 14), left + 7, PANEL_TOP + 43),
        )
    return (
        *panel.frame(),
        *placed(fraggle(panel.player), left + 31, PANEL_TOP + 35, 18),
        Text(left + 58, PANEL_TOP + 17, name, 16, panel.ink, True, "left", 80),
        *(
            Text(left + 58, PANEL_TOP + 36 + 14 * line, words, 11, panel.ink, False, "left", 80)
            for line, words in enumerate(_progress(cards))
        ),
        *placed(_row(cards, (panel.width - 150) / 1.28), left + 142, PANEL_TOP + 32, 1.28),
    )


def _progress(cards: Cards) -> tuple[str, str]:
    left = len(cards.face_up) + cards.face_down
    targets = trn("{n} target left", "{n} targets left", left) if left else tr("targets done")
    return targets, tr("has a radish") if cards.has_radish else tr("no radish yet")


def _row(cards: Cards, width: float) -> Iterator[Shape]:
    """From (0, 0) to the right. Too many cards overlap."""
    row = [
        *(_played(number) for number in cards.played),
        *((_card(WHITE, TARGET), *placed(gem(number), 0, 0, 11)) for number in cards.face_up),
        *[_FACE_DOWN] * cards.face_down,
        tuple(_radish(cards.has_radish)),
    ]
    step = min(31, (width - 26) / max(len(row) - 1, 1))
    for slot, card in enumerate(row):
        yield from placed(card, 13 + slot * step, 0)


def _card(fill: str | None, edge: str) -> Rect:
    return Rect(-13, -15.5, 26, 31, fill, edge, 1.4, 4)


def _played(number: int) -> Layer:
    return (
        _card("#d9f5d0", GO),
        Text(0, -3, str(number), 14, INK, True, max_width=22),
        *placed(TICK, 7, 10, 6),
    )


def _radish(collected: bool) -> Iterator[Shape]:
    if collected:
        yield from (_card("#d9f5d0", GO), *placed(RADISH, -1, -1, 12), *placed(TICK, 7, 10, 6))
    else:
        grey = faded(MUTED, 0.8)
        yield _card(None, grey)
        outlines = [Polygon(part.points, None, grey, 0.1) for part in RADISH if isinstance(part, Polygon)]
        yield from placed(outlines, 0, 0, 11)


_FACE_DOWN: Layer = (
    _card(TARGET, "#ffd9ff"),
    *placed([Polygon(GEM, "#6a1c99")], 0, 0, 10),
    Text(0, 0.5, "?", 14, WHITE, bold=True),
)
