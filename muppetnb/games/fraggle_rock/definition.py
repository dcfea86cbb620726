"""All that the rest of the package knows of Fraggle Rock."""

from muppetnb.engine.definition import GameDefinition
from muppetnb.games.fraggle_rock import experiments
from muppetnb.games.fraggle_rock.art import RockArt
from muppetnb.games.fraggle_rock.bots import expert_fraggle, greedy_fraggle, steps_left, steps_to
from muppetnb.games.fraggle_rock.controls import CONTROLS
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.match import RockMatch
from muppetnb.games.fraggle_rock.odds import rock_odds
from muppetnb.games.fraggle_rock.review import review
from muppetnb.games.fraggle_rock.solver import best_play, solve
from muppetnb.games.fraggle_rock.solver.cache import groundwork
from muppetnb.games.fraggle_rock.unseen import cards_ruled_out, deal_unseen
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.strategy import Solver, Walking

FRAGGLE_ROCK = GameDefinition(
    game=FraggleRock,
    words=WORDS,
    art=RockArt(),
    policies={"greedy": greedy_fraggle, "expert": expert_fraggle},
    odds=rock_odds,
    deal_unseen=deal_unseen,
    clues=cards_ruled_out,
    walking=Walking(steps_left, steps_to),
    solver=Solver(solve, best_play, review, groundwork),
    experiments={
        "green_die": experiments.green_die,
        "red_die": experiments.red_die,
        "both_dice": experiments.both_dice,
        "well_jump": experiments.well_jump,
        "rolls_per_jump": experiments.rolls_per_jump,
        "target_cards": experiments.target_cards,
    },
    match=RockMatch,
    controls=CONTROLS,
)
