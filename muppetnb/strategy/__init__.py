"""Odds of a position, best play, reviews, bots and tournaments."""

from muppetnb.games.fraggle_rock.review import review
from muppetnb.games.fraggle_rock.solver import best_play, solve
from muppetnb.strategy.bots import bot_move
from muppetnb.strategy.tournaments import tournament, winning_chances
from muppetnb.strategy.turn_odds import odds

__all__ = ["best_play", "bot_move", "odds", "review", "solve", "tournament", "winning_chances"]
