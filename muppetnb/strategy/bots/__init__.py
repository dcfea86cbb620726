"""Computer players for any game, and what a bot of your own needs."""

from muppetnb.strategy.bots.bot import BOTS, AnyBot, Bot, BotError, bot_move, check_bot
from muppetnb.strategy.bots.policies import Policy, bot_names, usual_bot
from muppetnb.strategy.bots.walking import Walking, steps_between, walking_distance

__all__ = [
    "BOTS",
    "AnyBot",
    "Bot",
    "BotError",
    "Policy",
    "Walking",
    "bot_move",
    "bot_names",
    "check_bot",
    "steps_between",
    "usual_bot",
    "walking_distance",
]
