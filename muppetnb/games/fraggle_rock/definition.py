"""All that the rest of the package knows of Fraggle Rock."""

from muppetnb.engine.definition import GameDefinition, register_game
from muppetnb.games.fraggle_rock.art import RockArt
from muppetnb.games.fraggle_rock.controls import CONTROLS
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.match import RockMatch
from muppetnb.games.fraggle_rock.words import WORDS

DEFINITION = register_game(
    GameDefinition(
        game=FraggleRock,
        words=WORDS,
        art=RockArt(),
        match=RockMatch,
        controls=CONTROLS,
    )
)
