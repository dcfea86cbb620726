"""Learn probability by playing The Muppet Show Game and Fraggle Rock.

Each name is imported when it is first used, so `import muppetnb` is quick and loads no plotting or widgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from muppetnb.chance import Chain as Chain

_HOMES = {
    "chance": ("Chain", "Die", "Experiment", "Sample", "Spinner", "together"),
    "rules": ("AmbiguousMove", "BoardError", "IllegalMove", "load_board"),
    "rules.experiments": ("both_dice", "green_die", "red_die", "rolls_per_jump", "script", "well_jump"),
    "game": ("FraggleRock", "MuppetShow", "SaveError", "from_code", "load"),
    "strategy": ("best_play", "bot_move", "odds", "review", "tournament", "winning_chances"),
    "widgets.play": ("play",),
    "widgets.lab": ("explore", "jump_station", "workshop"),
    "widgets.classroom": ("lesson", "tally"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'muppetnb' has no attribute {name!r}")
    return getattr(import_module(f"muppetnb.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
