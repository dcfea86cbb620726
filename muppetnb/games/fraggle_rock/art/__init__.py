"""Fraggle Rock: caves and a garden."""

from muppetnb.games.fraggle_rock.art.dice import CONTROLS
from muppetnb.games.fraggle_rock.art.motion import frames
from muppetnb.games.fraggle_rock.art.scene import blank, picture
from muppetnb.games.fraggle_rock.art.terrain import layout_of

__all__ = ["CONTROLS", "blank", "frames", "layout_of", "picture"]
