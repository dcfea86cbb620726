"""Fraggle Rock: caves and a garden."""

from muppetnb.art.boards.rock.dice import CONTROLS
from muppetnb.art.boards.rock.motion import frames
from muppetnb.art.boards.rock.plan import layout_of
from muppetnb.art.boards.rock.scene import blank, picture

__all__ = ["CONTROLS", "blank", "frames", "layout_of", "picture"]
