"""A game that strategy has never heard of, typed into a notebook."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest

import muppetnb as mnb
from muppetnb.engine import definition
from muppetnb.strategy import chance_odds
from muppetnb.strategy.bots import bot_names, check_bot

CELL = """
from dataclasses import dataclass, replace

import muppetnb as mnb
from muppetnb.engine import Board, Game, GameDefinition, register_game

DIE = mnb.Die(range(1, 7), name="die")

class Track(Board):
    game, title = "dash", "Dash"

@dataclass(frozen=True)
class Race:
    board: Track
    players: tuple
    turn: str
    scores: tuple
    phase: str = "choose"
    winner: str | None = None

    options = property(lambda self: ("step", "roll") if self.phase == "choose" else ())
    chance = property(lambda self: DIE if self.phase == "roll" else None)

    def seen_by(self, player):
        return self

    def after(self, outcome):
        if outcome == "roll":
            return replace(self, phase="roll")
        seat, gain = self.players.index(self.turn), 1 if outcome == "step" else outcome
        scores = tuple(score + gain * (place == seat) for place, score in enumerate(self.scores))
        if scores[seat] >= 12:
            return replace(self, scores=scores, phase="over", winner=self.turn)
        return replace(self, scores=scores, phase="choose", turn=self.players[(seat + 1) % len(scores)])

class Dash(Game):
    board_kind, seats = Track, tuple("abcdefghij")

    @classmethod
    def start(cls, board, players, first):
        return Race(board, players, first, (0,) * len(players))

policies = {"plodder": lambda view, rng: "step", "Roller": lambda view, rng: "roll"}
register_game(GameDefinition(game=Dash, policies=policies))
"""


@pytest.fixture
def dash(monkeypatch):
    monkeypatch.setattr(definition, "_REGISTERED", definition.registered_games())
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return names["Dash"]


def test_its_bots_go_by_name(dash):
    game = dash()
    assert bot_names(game.board) == ("random", "plodder", "Roller")
    assert [mnb.bot_move(game), mnb.bot_move(game, "plodder")] == ["roll", "step"]
    for stranger in ("expert", check_bot("expert")):
        with pytest.raises(mnb.BotError, match="Use 'random', 'plodder' or 'Roller'"):
            mnb.bot_move(game, stranger)


def test_turns_count_even_when_nothing_is_rolled(dash):
    result = mnb.tournament(dash, ["plodder"] * 2, 4, seed=1)
    assert result.lengths == (23,) * 4
    assert result.by_seat["first"].wins == 4
    assert result.by_colour.heading == "By player"
    assert mnb.tournament(dash, ["plodder"] * 2, 4, turn_limit=22).unfinished == 4
    assert mnb.winning_chances(dash(first="b"), games=5).p("b") == 1


def test_a_big_table_has_a_seat_for_everybody(dash):
    assert len(mnb.tournament(dash, ["roller"] * 10, 10, seed=1).by_seat) == 10


@pytest.mark.parametrize(
    "pool", [lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn")), ThreadPoolExecutor]
)
def test_workers_learn_the_game(dash, pool):
    known, game = definition.definition_of(dash.board_kind), dash(seed=1)
    with pool() as executor:
        chances = mnb.winning_chances(game, "roller", 20, seed=1, executor=executor)
        shared = mnb.tournament(dash, ["roller", "random"], 20, seed=1, executor=executor)
    assert chances.results == mnb.winning_chances(game, "roller", 20, seed=1).results
    assert shared.results == mnb.tournament(dash, ["roller", "random"], 20, seed=1).results
    assert definition.definition_of(dash.board_kind) is known


def test_its_odds_come_from_its_chance(dash):
    game = dash(first="a")
    assert not mnb.odds(game).lines
    game.choose("roll")
    assert [line.chance for line in mnb.odds(game)] == [Fraction(1, 6)] * 6
    far = {"far": ("Far", "A gets past 4", lambda face, after: after.scores[0] > 4)}
    table = chance_odds(game.state, "This roll", far)
    assert table.p("far") == table["far"].experiment().p(True) == Fraction(1, 3)
    assert "2 of 6 equally likely rolls" in table.html()


def test_what_it_lacks_is_refused(dash):
    for ask in (mnb.best_play, mnb.review):
        with pytest.raises(mnb.Refusal, match=r"Only Fraggle Rock can be solved.*Dash"):
            ask(dash())
    with pytest.raises(mnb.Refusal, match="Nobody walks in Dash"):
        mnb.walking_distance(dash().view())
