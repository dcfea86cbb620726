"""Fraggle Rock for one player, solved for the fewest turns on average."""

from muppetnb.strategy.solver.advice import BestPlay, best_play
from muppetnb.strategy.solver.limits import NoSureFinish
from muppetnb.strategy.solver.solution import Solution, solve

__all__ = ["BestPlay", "NoSureFinish", "Solution", "best_play", "solve"]
