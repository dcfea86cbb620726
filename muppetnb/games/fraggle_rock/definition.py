"""All that the rest of the package knows of Fraggle Rock."""

from muppetnb.engine.definition import GameDefinition, register_game
from muppetnb.games.fraggle_rock.game import FraggleRock

DEFINITION = register_game(
    GameDefinition(
        game=FraggleRock,
    )
)
