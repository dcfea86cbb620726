"""All that the rest of the package knows of Fraggle Rock."""

from muppetnb.engine.definition import GameDefinition, register_game
from muppetnb.games.fraggle_rock.controls import CONTROLS
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.match import RockMatch

DEFINITION = register_game(
    GameDefinition(
        game=FraggleRock,
        match=RockMatch,
        controls=CONTROLS,
    )
)
