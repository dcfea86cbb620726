"""Playing a game of which nothing is known."""

import random

import muppetnb as mnb
from muppetnb.strategy.bots import usual_bot
from tests.boards import act


def after_actions(game, count):
    rng = random.Random(1)
    for _ in range(count):
        act(game, rng)
    return game


def to_a_choice(game):
    while not game.state.options:
        game.take_chance()
    return game


def finished(game):
    """Mostly by a sensible bot, so that it ends soon, and sometimes at random."""
    rng = random.Random(game.seed)
    while not game.winner:
        assert game.actions_done < 5000
        if game.state.options and rng.random() < 0.8:
            game.choose(mnb.bot_move(game, usual_bot(game.board)))
        else:
            act(game, rng)
    return game


def watch(game):
    changes = []
    game.observe(changes.append, "state")
    return changes
