"""Estimates against exact answers on small boards, what a viewer may know, and the graph of a game."""

import math
import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

import muppetnb as mnb
from examples.pig import Pig, PigState
from muppetnb.engine import View
from muppetnb.engine.board_file import board_from_text
from muppetnb.engine.state import ONLOOKER
from muppetnb.games.fraggle_rock.unseen import cards_ruled_out, deal_unseen
from tests.boards import TINY_SHOW, act, homeward_move, rock_board


def exact_chance(start, player, choices=lambda state: state.options):
    """By solving the game's equations, when each of a state's `choices` is as likely as the next."""
    states, places, moves = [start], {start: 0}, []
    for state in states:
        picked = choices(state) if state.options else ()
        ways = [(option, 1 / len(picked)) for option in picked]
        for outcome, chance in state.chance.exact().items() if state.chance else ways:
            after = state.after(outcome)
            if places.setdefault(after, len(states)) == len(states):
                states.append(after)
            moves.append((places[state], places[after], float(chance)))
    source, target, chance = map(np.array, zip(*moves, strict=True))
    won = np.array([float(state.winner == player) for state in states])
    value, before = won, won + 1
    while abs(value - before).max() > 1e-9:
        value, before = won + np.bincount(source, chance * value[target], len(states)), value
    return value[0]


def assert_near(chances, player, exact):
    assert 0.05 < exact < 0.95
    assert abs(chances.p(player) - exact) < 3.5 * math.sqrt(exact * (1 - exact) / chances.games)


def pig_at(scores, pot=0):
    opening = Pig(first="pink").step(0)
    state = PigState(opening.state.board, ("pink", "blue"), scores, "pink", pot, rolling=not pot)
    return Pig.from_steps([opening._replace(state=state)])


def test_pig_agrees_with_the_exact_chance():
    game = pig_at((70, 85))
    exact = exact_chance(game.state, "pink", lambda state: ["hold" if state.pot >= 20 else "roll"])
    assert_near(mnb.win_chances(game, games=2000, seed=1), "pink", exact)


def test_the_muppets_agree_with_the_exact_chance():
    text = TINY_SHOW.split("script")[0] + 'script = [["own 1", "own 2"]]'
    game = mnb.MuppetShow(board=board_from_text(text), first="red")
    homes = dict(zip(game.board.pieces, game.board.finals, strict=True))
    game.arrange({piece: home for piece, home in homes.items() if not piece.endswith("-1")})
    exact = exact_chance(game.state, "red")
    assert_near(mnb.win_chances(game, bots="random", games=2000, seed=1), "red", exact)


def test_a_fraggles_view_agrees_with_the_exact_chance_over_the_cards_that_her_rival_may_hold():
    game = mnb.FraggleRock(board=rock_board("1 P 2 R . 3 4 W"), targets=1, first="mokey", seed=1)
    game.arrange(todo={"gobo": [1], "mokey": [3]})
    game.roll(green=2)
    game.move("d1")  # over target 2, which she would have played

    def holding(card):
        return exact_chance(game.state._replace(hands=(frozenset([1]), frozenset([card]))), "gobo")

    chances = mnb.win_chances(game.view("gobo"), bots="random", games=2000, seed=1)
    assert_near(chances, "gobo", (holding(3) + holding(4)) / 2)
    rng = random.Random(1)
    assert {card for _ in range(50) for card in chances.endings.set_up(0, rng)[0].hands[1]} == {3, 4}


@pytest.mark.parametrize("players", [2, 5])
def test_no_card_that_is_held_is_ever_ruled_out(players):
    game, rng = mnb.FraggleRock(players, seed=players), random.Random(1)
    for _ in range(300):
        act(game, rng)
        ruled_out = cards_ruled_out(game.steps)
        assert not any(map(frozenset.intersection, game.state.hands, ruled_out))
        if game.winner:
            break
    assert any(ruled_out)


def test_all_deals_that_fit_are_equally_likely():
    game = mnb.FraggleRock(board=rock_board("1 P 2 R 5 3 4 W"), seed=1)
    barred, rng = [frozenset(), frozenset([1, 2])], random.Random(1)
    seen = game.state.seen_by(ONLOOKER)
    deals = Counter(deal_unseen(seen, rng, barred).hands for _ in range(4500))
    hands = [frozenset([*cards, "radish"]) for cards in combinations(range(1, 6), 2)]
    fitting = {(a, b) for a, b in product(hands, hands) if a & b == {"radish"} and not b & barred[1]}
    assert deals.keys() == fitting
    assert all(abs(count - 500) < 80 for count in deals.values())


def test_the_games_own_seed_plays_no_part(kind):
    game = kind(seed=1)
    first = mnb.win_chances(game, games=10, seed=1).results
    game.reseed(2)
    assert mnb.win_chances(game, games=10, seed=1).results == first
    assert mnb.win_chances(View.of(game.state, ONLOOKER), games=10, seed=1).results == first


@pytest.fixture(params=[mnb.MuppetShow, mnb.FraggleRock, Pig])
def kind(request):
    return request.param


def test_swings_are_put_down_to_a_roll_or_a_choice():
    game = pig_at((0, 70), pot=90)
    game.choose("roll")
    game.take_chance(1)
    graph = mnb.win_graph(game, games=200, seed=1)
    assert {(swing.step, swing.cause) for swing in graph.swings} == {(1, "choice"), (2, "roll")}
    assert graph.swings[0].after < graph.swings[0].before - 0.4
    assert "Luck took Pink from" in repr(graph)


def test_noise_is_no_swing():
    game = pig_at((80, 80), pot=2)
    for _ in range(8):  # what the bot would choose changes nothing
        game.choose("roll")
        game.add_step(game.step(0))
    graph = mnb.win_graph(game, games=50, seed=1)
    assert graph.swings == []
    assert "by more than noise" in repr(graph)


def test_the_graph_runs_to_the_winner_and_tells_the_dice_chosen_from_the_roll():
    game = mnb.FraggleRock(board=rock_board("1 P 2 R W"), targets=1, seed=1)
    while not game.winner:
        game.move(homeward_move(game)) if game.moves else game.roll()
    points = mnb.win_graph(game, games=10, seed=1).points
    assert [(point.step, point.cause) for point in points[:3]] == [(0, "set-up"), (1, "choice"), (1, "roll")]
    assert points[-1].chances.p(game.winner) == 1
