"""Many games between bots: from the start for a tournament, or from a position for its winning chances."""

from muppetnb.strategy.tournaments.chances import WinningChances, win_chances
from muppetnb.strategy.tournaments.contest import Tournament, tournament
from muppetnb.strategy.tournaments.graph import WinGraph, win_graph
from muppetnb.strategy.tournaments.playing import Result
from muppetnb.strategy.tournaments.series import Rates

winning_chances = win_chances  # its name in 0.2

__all__ = [
    "Rates",
    "Result",
    "Tournament",
    "WinGraph",
    "WinningChances",
    "tournament",
    "win_chances",
    "win_graph",
    "winning_chances",
]
