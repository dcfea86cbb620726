"""The observable model: actions, history, undo and saves."""

from muppetnb.errors import SaveError
from muppetnb.game.fraggle_rock import FraggleRock
from muppetnb.game.game import Game, Step
from muppetnb.game.loading import from_code, load
from muppetnb.game.muppet_show import MuppetShow
from muppetnb.game.view import View

__all__ = ["FraggleRock", "Game", "MuppetShow", "SaveError", "Step", "View", "from_code", "load"]
