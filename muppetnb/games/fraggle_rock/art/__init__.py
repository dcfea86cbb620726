"""Fraggle Rock: caves and a garden."""

from muppetnb.engine.art import GameArt
from muppetnb.games.fraggle_rock.art.pieces import PLAYER_COLOURS
from muppetnb.games.fraggle_rock.art.printed import printed
from muppetnb.games.fraggle_rock.art.scene import blank, frames, picture
from muppetnb.games.fraggle_rock.art.terrain import layout_of
from muppetnb.games.fraggle_rock.art.tray import CONTROLS
from muppetnb.games.fraggle_rock.rules.state import RockState


class RockArt(GameArt[RockState]):
    controls = CONTROLS
    colours = PLAYER_COLOURS
    picture = staticmethod(picture)
    frames = staticmethod(frames)
    layout = staticmethod(layout_of)
    blank = staticmethod(blank)
    printed = staticmethod(printed)
