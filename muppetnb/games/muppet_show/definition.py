"""All that the rest of the package knows of The Muppet Show Game."""

from muppetnb.engine.definition import GameDefinition
from muppetnb.games.muppet_show.art import ShowArt
from muppetnb.games.muppet_show.bots import expert_muppet, greedy_muppet, steps_left, steps_to
from muppetnb.games.muppet_show.controls import CONTROLS
from muppetnb.games.muppet_show.experiments import script
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.games.muppet_show.odds import show_odds
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.strategy import Walking

MUPPET_SHOW = GameDefinition(
    game=MuppetShow,
    words=WORDS,
    art=ShowArt(),
    policies={"greedy": greedy_muppet, "expert": expert_muppet},
    odds=show_odds,
    walking=Walking(steps_left, steps_to),
    experiments={"script": script},
    spun=["script"],
    match=ShowMatch,
    controls=CONTROLS,
)
