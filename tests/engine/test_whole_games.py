"""Seeded play of whole games, mostly sensible and sometimes random."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.engine.board_file import board_from_text
from tests.boards import TINY_SHOW, act, homeward_move, rock_board
from tests.invariants import check_step

pytestmark = pytest.mark.slow

SEEDS = st.integers(0, 10**6)
LOOPS = rock_board(
    "P . a 1 . . x R\n. . # . . H . .\n2 b . 3 . y . W",
    garden_from="e",
    cave='[["a"], ["b", "heap"], []]',
    garden='[["x"], ["y"]]',
    arrow='["h2", "h3", "g3"]',
)
GAMES = st.one_of(
    st.builds(mnb.MuppetShow, st.integers(2, 4), seed=SEEDS),
    st.builds(mnb.FraggleRock, st.integers(1, 5), targets=st.integers(1, 2), seed=SEEDS),
    st.builds(mnb.MuppetShow, seed=SEEDS, board=st.just(board_from_text(TINY_SHOW))),
    st.builds(mnb.FraggleRock, st.integers(1, 3), targets=st.just(1), seed=SEEDS, board=st.just(LOOPS)),
)


@settings(max_examples=40)
@given(GAMES)
def test_a_whole_game_keeps_the_rules_and_survives_undo_and_saving(game):
    rng = random.Random(game.seed)
    states = [game.state]
    while not game.winner:
        assert len(states) < 5000
        if game.moves and rng.random() < 0.8:
            game.move(homeward_move(game))
        else:
            act(game, rng)
        check_step(states[-1], game.state)
        states.append(game.state)
        rolling = (
            [game.state.after(dice) for dice in ("green", "both")] if game.phase == "roll" else [game.state]
        )
        assert all(sum(state.chance.exact().values()) == 1 for state in rolling if state.chance)

    assert mnb.from_code(game.code) == game
    for state in reversed(states[:-1]):
        game.undo()
        assert game.state == state
    while game.can_redo:
        game.redo()
    assert [step.state for step in game.steps] == states
    assert len(set(states)) > 1
