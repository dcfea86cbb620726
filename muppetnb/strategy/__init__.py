"""Odds of a position, best play, reviews, bots and tournaments."""

from muppetnb.strategy.bots import bot_move
from muppetnb.strategy.game_review import review
from muppetnb.strategy.solver import best_play, solve
from muppetnb.strategy.tournaments import tournament, winning_chances
from muppetnb.strategy.turn_odds import odds

__all__ = ["best_play", "bot_move", "odds", "review", "solve", "tournament", "winning_chances"]
