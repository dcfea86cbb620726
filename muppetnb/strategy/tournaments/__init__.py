"""Many games between bots: from the start for a tournament, or from a position for its winning chances."""

from muppetnb.strategy.tournaments.chances import WinningChances, winning_chances
from muppetnb.strategy.tournaments.contest import Tournament, tournament
from muppetnb.strategy.tournaments.playing import Result
from muppetnb.strategy.tournaments.series import Rates

__all__ = ["Rates", "Result", "Tournament", "WinningChances", "tournament", "winning_chances"]
