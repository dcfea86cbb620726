"""The Muppet Show Game: a theatre."""

from muppetnb.engine.art import GameArt
from muppetnb.games.muppet_show.art.clapboard import CONTROLS
from muppetnb.games.muppet_show.art.pieces import PLAYER_COLOURS
from muppetnb.games.muppet_show.art.printed import printed
from muppetnb.games.muppet_show.art.scene import blank, frames, picture
from muppetnb.games.muppet_show.art.theatre import layout_of
from muppetnb.games.muppet_show.rules.state import ShowState


class ShowArt(GameArt[ShowState]):
    controls = CONTROLS
    colours = PLAYER_COLOURS
    picture = staticmethod(picture)
    frames = staticmethod(frames)
    layout = staticmethod(layout_of)
    blank = staticmethod(blank)
    printed = staticmethod(printed)
