"""All that the rest of the package knows of The Muppet Show Game."""

from muppetnb.engine.definition import GameDefinition, register_game
from muppetnb.games.muppet_show.art import ShowArt
from muppetnb.games.muppet_show.controls import CONTROLS
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.games.muppet_show.words import WORDS

DEFINITION = register_game(
    GameDefinition(
        game=MuppetShow,
        words=WORDS,
        art=ShowArt(),
        match=ShowMatch,
        controls=CONTROLS,
    )
)
