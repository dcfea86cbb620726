"""Computer players for both games, and what a bot of your own needs."""

from muppetnb.strategy.bots.bot import BOTS, AnyBot, Bot, BotError, bot_move, check_bot
from muppetnb.strategy.bots.walking import steps_between, walking_distance

__all__ = ["BOTS", "AnyBot", "Bot", "BotError", "bot_move", "check_bot", "steps_between", "walking_distance"]
