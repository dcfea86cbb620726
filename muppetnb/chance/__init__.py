"""Dice, spinners, experiments, samples and Markov chains. Nothing here knows about a game."""

from muppetnb.chance.bags import Bag, deck
from muppetnb.chance.chains.chain import Chain
from muppetnb.chance.dice import Die, Spinner
from muppetnb.chance.events import any_of
from muppetnb.chance.experiment import Experiment, Until, together
from muppetnb.chance.limits import TooBig
from muppetnb.chance.proportion import wilson
from muppetnb.chance.sample import Classes, Sample

__all__ = [
    "Bag",
    "Chain",
    "Classes",
    "Die",
    "Experiment",
    "Sample",
    "Spinner",
    "TooBig",
    "Until",
    "any_of",
    "deck",
    "together",
    "wilson",
]
