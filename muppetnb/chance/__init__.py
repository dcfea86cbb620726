"""Dice, spinners, experiments, samples and Markov chains. Nothing here knows about a game."""

from muppetnb.chance.dice import Die, Spinner
from muppetnb.chance.experiment import Experiment, Until, together
from muppetnb.chance.limits import TooBig

__all__ = ["Die", "Experiment", "Spinner", "TooBig", "Until", "together"]
