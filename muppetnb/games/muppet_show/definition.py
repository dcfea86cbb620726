"""All that the rest of the package knows of The Muppet Show Game."""

from muppetnb.engine.definition import GameDefinition, register_game
from muppetnb.games.muppet_show.controls import CONTROLS
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.match import ShowMatch

DEFINITION = register_game(
    GameDefinition(
        game=MuppetShow,
        match=ShowMatch,
        controls=CONTROLS,
    )
)
