"""The Muppet Show Game: a theatre."""

from muppetnb.art.boards.show.clapboard import CONTROLS
from muppetnb.art.boards.show.scene import blank, frames, picture
from muppetnb.art.boards.show.stage import layout_of

__all__ = ["CONTROLS", "blank", "frames", "layout_of", "picture"]
