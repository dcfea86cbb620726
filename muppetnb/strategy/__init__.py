"""Odds of a position, best play, reviews, bots and tournaments, for any game."""

from muppetnb.strategy.bots import Policy, Walking, bot_move
from muppetnb.strategy.solving import Solver, best_play, review, solve
from muppetnb.strategy.tournaments import tournament, win_chances, win_graph, winning_chances
from muppetnb.strategy.turn_odds import Odds, chance_odds, odds

__all__ = [
    "Odds",
    "Policy",
    "Solver",
    "Walking",
    "best_play",
    "bot_move",
    "chance_odds",
    "odds",
    "review",
    "solve",
    "tournament",
    "win_chances",
    "win_graph",
    "winning_chances",
]
