"""A game that is only a state gets everything else from the engine."""

import copy
import json
import sys
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import muppetnb as mnb
from muppetnb.engine import Board, Game, GameDefinition, art, definition, register_game
from muppetnb.engine.loading import from_text

STEPS = mnb.Die([1, 2, 3])


class Track(Board):
    game = "race"
    title = "The Race"
    keys = ("length",)
    stock = {"length": 6}  # noqa: RUF012


class RaceState(NamedTuple):
    """Both players push one counter, by one space or by a roll. Whoever pushes it to the end wins."""

    board: Track
    players: tuple
    turn: str
    at: int = 0
    options: tuple = (("walk", 1), "roll")
    winner: str | None = None

    @property
    def phase(self):
        return "over" if self.winner else "choose" if self.options else "roll"

    @property
    def chance(self):
        return STEPS if self.phase == "roll" else None

    def seen_by(self, player):
        return self

    def after(self, outcome):
        if outcome == "roll":
            return self._replace(options=())
        at = self.at + (1 if self.options else outcome)
        if at >= self.board.data["length"]:
            return self._replace(at=at, options=(), winner=self.turn)
        return RaceState(self.board, self.players, self.players[self.players.index(self.turn) - 1], at)


class Race(Game):
    board_kind = Track
    seats = ("ann", "bo")

    @classmethod
    def start(cls, board, players, first):
        return RaceState(board, players, first)


@pytest.fixture
def race(monkeypatch):
    monkeypatch.setattr(definition, "_REGISTERED", definition.registered_games())
    register_game(GameDefinition(game=Race))
    game = Race(first="Bo", seed=1)
    game.choose(("walk", 1))
    game.choose("roll")
    game.take_chance(3)
    return game


def test_it_has_a_history_and_rows(race):
    assert race.history == ("Bo starts.", "Bo chose ('walk', 1).", "Ann chose roll.", "Ann rolled 3.")
    assert [(row["turn"], row["player"], row["outcome"]) for row in race.rows()] == [
        (1, "bo", '["walk", 1]'),
        (2, "ann", "roll"),
        (2, "ann", 3),
    ]


def test_it_is_saved_copied_and_played_on(race):
    for other in (mnb.from_code(race.code), from_text(race.to_json(), "race.json"), copy.deepcopy(race)):
        assert (type(other), other) == (Race, race)
        other.choose(" Roll ")
        other.take_chance("2")
        assert other.history[-1] == "Bo rolled 2. Bo wins!"


def test_a_roll_comes_out_the_same_after_an_undo(race):
    race.undo()
    rolls = set()
    for _ in range(10):
        race.take_chance()
        rolls.add(race.state.at)
        race.undo()
    assert len(rolls) == 1


def test_a_lot_decides_who_starts(race):
    assert {Race(seed=seed).turn for seed in range(10)} == {"ann", "bo"}


def test_what_is_not_possible_is_refused(race):
    with pytest.raises(mnb.IllegalMove, match="Bo has to choose first"):
        race.take_chance()
    race.choose("roll")
    with pytest.raises(mnb.IllegalMove, match="Bo has to roll first"):
        race.choose("roll")
    with pytest.raises(mnb.IllegalMove, match="has to be 1, 2 or 3"):
        race.take_chance(4)
    assert race.actions_done == 4


def test_it_is_drawn_as_its_description_and_has_no_spaces(race):
    (picture,) = art.frames(race.state, race.recent_transitions)
    assert [text.text for text in picture.layers[-1]] == ["The Race. Bo to choose."]
    assert art.space_at(race.board, 10, 10) is art.control_at(race.board, 10, 10) is None
    assert (race.view().positions, race.view().todo, race.moves) == ({}, frozenset(), ())


def test_options_that_a_save_could_not_tell_apart_are_a_bug(race, monkeypatch):
    walk, run = (dataclass(frozen=True)(type(name, (), {}))() for name in ("Walk", "Run"))
    monkeypatch.setattr(Race, "start", lambda *start: RaceState(*start, options=(walk, run)))
    with pytest.raises(TypeError, match="could not tell"):
        Race().choose(run)


@pytest.mark.parametrize(("kind", "method"), [(Track, "read"), (Race, "start"), (RaceState, "after")])
def test_a_bug_in_the_rules_is_not_blamed_on_the_save(race, monkeypatch, kind, method):
    code = race.code
    monkeypatch.setattr(kind, method, lambda *_: max([]))
    with pytest.raises(ValueError, match="empty") as caught:
        mnb.from_code(code)
    assert not isinstance(caught.value, mnb.Refusal)


def test_a_save_of_an_unregistered_game_is_refused_and_nothing_is_imported(race, tmp_path, monkeypatch):
    (tmp_path / "hopscotch.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    save = race.to_data()
    save["board"]["game"] = "hopscotch"
    with pytest.raises(mnb.SaveError, match=r"found 'hopscotch'.*run or imported first"):
        from_text(json.dumps(save), "race.json")
    assert "hopscotch" not in sys.modules
