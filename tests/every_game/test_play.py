"""States, seeds, undo, observers, copies, views and rows."""

import copy
import io
import pickle
import random

import numpy as np
import pandas as pd
import pytest

import muppetnb as mnb
from muppetnb.storage.spreadsheets import to_csv
from tests.every_game.playing import after_actions, finished, to_a_choice, watch


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_state_of_a_whole_game_has_a_chance_or_options_or_a_winner(kind, players):
    game = finished(kind(players, seed=players))
    assert len(game.players) == players
    for step in game.steps:
        state = step.state
        assert [state.chance is not None, bool(state.options), bool(state.winner)].count(True) == 1
        assert {state.turn, state.winner} <= {*game.players, None}
        assert (state.phase == "over") == bool(state.winner) == (step is game.last_step)
        assert len(set(state.options)) == len(state.options)
        assert hash(state) == hash(copy.copy(state))
        if state.chance:
            assert sum(state.chance.exact().values()) == 1
        if step.transition:
            before, outcome, after = step.transition
            assert before.after(outcome) == after == state


def test_whoever_is_named_starts_and_otherwise_anybody_may(kind):
    players = kind().players
    assert [kind(first=player.upper()).turn for player in players] == list(players)
    assert {kind(seed=seed).turn for seed in range(20)} == set(players)
    for wrong in ({"first": "nobody"}, {"players": 99}, {"seed": "x"}):
        with pytest.raises(mnb.Refusal):
            kind(**wrong)


def test_the_same_seed_and_choices_give_the_same_game_without_global_randomness(kind):
    before = random.getstate(), np.random.get_state()[1].tolist()
    fresh = after_actions(kind(3), 40)
    assert after_actions(kind(3, seed=fresh.seed), 40) == fresh
    assert after_actions(kind(3, seed=fresh.seed + 1), 40).history != fresh.history
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_what_the_rules_forbid_is_refused_and_changes_nothing(kind):
    game = finished(kind(seed=2))
    code, changes = game.code, watch(game)
    option = next(step.state.options[0] for step in game.steps if step.state.options)
    for action in (game.take_chance, lambda: game.choose(option)):
        with pytest.raises(mnb.IllegalMove, match="game is over"):
            action()
    assert (game.code, changes) == (code, [])
    for step in game.steps[:6] + game.steps[-2:]:
        for wrong in ((9, 99), "sideways", None):
            with pytest.raises(mnb.IllegalMove):
                step.state.after(wrong)

    game = to_a_choice(kind(seed=2))
    with pytest.raises(mnb.IllegalMove):
        game.choose("sideways")
    assert game == to_a_choice(kind(seed=2))


def test_undo_and_redo_pass_through_every_state_and_notify_once_each(kind):
    game = kind(seed=1)
    changes = watch(game)
    states = [step.state for step in finished(game).steps]
    while game.can_undo:
        game.undo()
    while game.can_redo:
        game.redo()
    assert [change.new for change in changes] == states[1:] + states[-2::-1] + states[1:]


def test_undo_cannot_change_the_dice_and_a_new_action_drops_what_could_be_redone(kind):
    game = after_actions(kind(seed=1), 20)
    history = game.history
    while game.can_undo:
        game.undo()
    assert not after_actions(copy.copy(game), 1).can_redo
    assert after_actions(game, 20).history == history


@pytest.mark.parametrize("clone", [copy.deepcopy, copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_equal_and_independent(kind, clone):
    game = after_actions(kind(seed=3), 9)
    game.undo()
    changes = watch(game)
    twin = clone(game)
    assert twin == game
    twin.redo()
    after_actions(twin, 5)
    assert (len(game.history), changes) == (9, [])
    game.redo()
    assert after_actions(game, 5) == twin


def test_only_the_view_of_the_player_on_turn_has_options(kind):
    game = to_a_choice(after_actions(kind(3, seed=1), 7))
    assert game.view() == game.view(game.turn)
    for player in game.players:
        view = game.view(player)
        assert (view.player, view.phase, view.board) == (player, game.phase, game.board)
        assert view.options == (game.state.options if player == game.turn else ())
        assert view.state.seen_by(player) == view.state


def test_a_long_game_opens_in_pandas(kind):
    game = finished(kind(3, seed=1))
    table = pd.read_csv(io.BytesIO(to_csv(game.rows())))
    assert list(table.words) == list(game.history[1:])
    assert list(table.turn.unique()) == list(range(1, table.turn.max() + 1))
    assert table.turn.max() == (table.player != table.player.shift()).sum()
    assert (table.groupby("turn").player.nunique() == 1).all()
    assert list(table.winner.dropna()) == [game.winner]
    assert mnb.from_code(game.code).rows() == game.rows()
