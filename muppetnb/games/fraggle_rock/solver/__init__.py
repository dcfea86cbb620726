"""Fraggle Rock for one player, solved for the fewest turns on average."""

from muppetnb.games.fraggle_rock.solver.advice import BestPlay, best_play
from muppetnb.games.fraggle_rock.solver.cache import NoSureFinish
from muppetnb.games.fraggle_rock.solver.solution import Solution, solve

__all__ = ["BestPlay", "NoSureFinish", "Solution", "best_play", "solve"]
