"""The Muppet Show Game: a theatre."""

from muppetnb.games.muppet_show.art.clapboard import CONTROLS
from muppetnb.games.muppet_show.art.scene import blank, frames, picture
from muppetnb.games.muppet_show.art.stage import layout_of

__all__ = ["CONTROLS", "blank", "frames", "layout_of", "picture"]
