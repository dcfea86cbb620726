"""A player's panel in the tray: target cards face down, face up or played, and the radish."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from muppetnb.art.boards.geometry import placed
from muppetnb.art.boards.icons import TICK
from muppetnb.art.boards.palette import GO, INK, MUTED, WHITE, faded
from muppetnb.art.boards.rock.landmarks import RADISH
from muppetnb.art.boards.rock.paths import GEM, TARGET, gem
from muppetnb.art.boards.rock.pieces import fraggle
from muppetnb.art.boards.tray import PANEL_TOP, Panel
from muppetnb.art.shapes import Layer, Polygon, Rect, Shape, Text
from muppetnb.rules import RockState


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


@lru_cache(maxsize=256)
def player_panel(panel: Panel, cards: Cards) -> Layer:
    row = [
        *(_played(number) for number in cards.played),
        *((_card(WHITE, TARGET), *placed(gem(number), 0, 0, 11)) for number in cards.face_up),
        *[_FACE_DOWN] * cards.face_down,
        tuple(_radish(cards.has_radish)),
    ]
    step = min(31, (panel.width - 40) / max(len(row) - 1, 1))
    return (
        *panel.frame(),
        *placed(fraggle(panel.player), panel.left + 21, PANEL_TOP + 14, 9),
        Text(
            panel.left + 35,
            PANEL_TOP + 14,
            panel.player.title(),
            13,
            panel.ink,
            True,
            "left",
            panel.width - 40,
        ),
        *(
            s
            for slot, card in enumerate(row)
            for s in placed(card, panel.left + 21 + slot * step, PANEL_TOP + 43)
        ),
    )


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
