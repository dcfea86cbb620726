"""One test for each rule and each ruling of The Muppet Show Game."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

import muppetnb as mnb
from muppetnb.engine.board_file import board_from_text
from tests.boards import TINY_SHOW

SPINS = {line.code: spin for spin, line in mnb.MuppetShow().board.script.items()}
HOME = {"red-1": "b1", "red-2": "c1"}


def spun(instruction, at=None, players=("red", "blue"), turn="red"):
    show = mnb.MuppetShow(players)
    show.arrange(at, turn=turn)
    show.spin(*SPINS[instruction])
    return show


def ends(show, piece):
    return {move.to for move in show.moves if move.piece == piece}


def movable(show):
    return {move.piece for move in show.moves}


def steps(show, move):
    cells = [show.board.grid.cells[space] for space in move.path]
    return [(abs(x - u), abs(y - v)) for (x, y), (u, v) in pairwise(cells)]


def test_preparation_puts_every_piece_on_its_start():
    positions = mnb.MuppetShow().positions
    assert len(positions) == 12
    assert (positions["red-1"], positions["green-2"], positions["blue-set"]) == ("h8", "c8", "a5")


@pytest.mark.parametrize(
    ("players", "seated"),
    [
        (2, ("red", "yellow")),
        (3, ("red", "blue", "green")),
        (4, ("red", "blue", "green", "yellow")),
        (["Yellow", "blue"], ("blue", "yellow")),
    ],
)
def test_play_goes_round_the_table(players, seated):
    show = mnb.MuppetShow(players, first=seated[0])
    turns = []
    for _ in range(len(seated) + 1):
        turns.append(show.turn)
        show.spin(*SPINS["own 1"])
        show.move(show.moves[0])
    assert turns == [*seated, seated[0]]


@pytest.mark.parametrize("players", [1, 5, ["red"], ["red", "red"], ["red", "pink"], "red", True, 2.5])
def test_two_to_four_different_colours_play(players):
    with pytest.raises(ValueError, match="player"):
        mnb.MuppetShow(players)


def test_the_script_has_forty_scenes():
    counts = {"own 1": 4, "own 2": 2, "own 3": 6, "own 4": 4, "diagonal 3": 4, "diagonal 4": 3}
    counts |= {"set 1": 4, "set 2": 3, "either 1": 2, "either 2": 5, "other 1": 3}
    assert mnb.script().exact() == {line: Fraction(count, 40) for line, count in counts.items()}


def test_rule_1_muppets_go_four_ways_and_may_change_direction():
    assert ends(spun("own 1", {"red-1": "g4"}), "red-1") == {"g5", "g3", "f4", "h4"}
    assert ends(spun("own 2", {"red-1": "g4"}), "red-1") == {"g6", "g2", "e4", "i4", "f5", "h5", "f3", "h3"}


def test_rule_2_sets_never_go_diagonally():
    show = spun("set 2", {"red-set": "g4"})
    assert {step for move in show.moves for step in steps(show, move)} == {(0, 1), (1, 0)}
    assert movable(spun("diagonal 3", {"red-set": "g4"})) == {"red-1", "red-2"}


def test_rule_3_no_jumping_over_or_landing_on_a_piece():
    show = spun("own 2", {"red-1": "g4", "blue-set": "g5", "blue-1": "i4"})
    assert ends(show, "red-1") == {"g2", "e4", "f5", "h5", "f3", "h3"}


def test_rule_4_nobody_moves_a_muppet_at_the_footlights():
    assert movable(spun("own 1", {"red-2": "c1"})) == {"red-1"}
    assert movable(spun("other 1", {"red-2": "c1"}, turn="blue")) == {"red-1"}


def test_rule_5_with_both_muppets_home_the_set_takes_one_step():
    show = spun("own 4", HOME)
    assert {(move.piece, move.to) for move in show.moves} == {("red-set", "a6"), ("red-set", "b7")}


def test_rule_6_a_set_in_final_position_can_be_moved_away():
    show = spun("set 1", {"blue-set": "e3"})
    show.move("blue-set", "e4")
    assert show.positions["blue-set"] == "e4"


def test_winning_needs_both_muppets_and_the_set():
    show = spun("own 1", {"red-1": "b1", "red-2": "c2", "red-set": "c4"})
    show.move("red-2", "c1")
    assert show.winner is None
    show.arrange(turn="red")
    show.spin(*SPINS["set 1"])
    show.move("red-set", "c3")
    assert (show.winner, show.phase, show.moves, show.state.chance) == ("red", "over", (), None)


def test_m1_the_whole_count_is_used_even_to_get_home():
    show = spun("own 2", {"red-1": "b2"})
    assert "b1" not in ends(show, "red-1")
    assert {len(move.path) for move in show.moves} == {3}


def test_m2_no_space_is_entered_twice():
    show = spun("own 4", {"red-1": "g4"})
    assert "g4" not in ends(show, "red-1")
    assert {len(set(move.path)) for move in show.moves} == {5}


def test_m3_every_step_is_diagonal_and_may_pass_between_pieces():
    show = spun("diagonal 3", {"red-1": "a2", "red-2": "c1", "blue-set": "a3", "green-set": "b2"})
    assert {step for move in show.moves for step in steps(show, move)} == {(1, 1)}
    assert {"d5", "b5"} <= ends(show, "red-1")


def test_m4_no_legal_move_passes_the_turn_and_a_legal_one_must_be_made():
    show = spun("own 1", {"blue-set": "h7", "green-set": "i7"})
    assert (show.turn, show.phase) == ("blue", "spin")
    assert "blocked" in show.history[-1]
    assert "turn passes" in show.history[-1]
    with pytest.raises(mnb.IllegalMove, match="make a move first"):
        spun("own 1").spin()


def test_m5_another_pieces_final_position_is_ordinary():
    show = spun("own 1", {"red-1": "c1"})
    assert "b1" in ends(show, "red-1")


def test_m6_a_muppet_is_locked_by_whoever_ends_its_move_but_not_by_passing_over():
    show = spun("other 1", {"blue-1": "e2"})
    show.move("blue-1", "e1")
    show.spin(*SPINS["own 1"])
    assert movable(show) == {"blue-2"}

    show = spun("own 2", {"red-1": "b2", "blue-set": "c2"})
    show.move("red-1", "c1")
    assert show.steps[-1].transition.outcome.path == ("b2", "b1", "c1")
    assert not show.state.is_home("red-1")


def test_m7_diagonal_becomes_one_plain_step_and_either_keeps_its_first_choice():
    at = HOME | {"red-set": "g4"}
    assert ends(spun("diagonal 4", at), "red-set") == {"g5", "g3", "f4", "h4"}
    either = spun("either 2", at)
    assert {"g5", "g6"} <= ends(either, "red-set")
    assert {len(move.path) for move in either.moves if move.piece == "blue-set"} == {3}
    assert max(Counter(move[:2] for move in spun("either 1", at).moves).values()) == 1


def test_m8_unchosen_colours_block_lend_their_sets_and_never_win():
    assert movable(spun("other 1")) == {"blue-1", "blue-2"}
    assert {"green-set", "yellow-set"} <= movable(spun("set 1"))
    assert "b8" not in ends(spun("own 1", {"red-1": "b7"}), "red-1")
    with pytest.raises(mnb.IllegalMove, match="Nobody plays green"):
        mnb.MuppetShow().arrange({"green-1": "h1"})


def test_m9_a_player_can_win_on_anothers_turn():
    show = spun("set 1", HOME | {"red-set": "c4"}, turn="blue")
    show.move("red-set", "c3")
    assert show.winner == "red"


def test_m10_a_set_covers_one_space():
    assert ends(spun("own 1", {"red-1": "g4", "red-set": "g5"}), "red-1") == {"g3", "f4", "h4"}


def test_m11_the_highest_scene_starts_and_ties_spin_again():
    contests = [(show := mnb.MuppetShow(4, seed=seed), show.steps[0].record["contest"]) for seed in range(60)]
    for show, rounds in contests:
        still_in = list(show.players)
        for spins in rounds:
            assert list(spins) == still_in
            still_in = [player for player in spins if spins[player] == max(spins.values())]
        assert still_in == [show.turn]
    assert any(len(rounds) > 1 for _, rounds in contests)


def test_m11_with_one_scene_the_first_player_starts():
    board = mnb.MuppetShow().board.with_rules(script=[["own 1"], ["set 1"]])
    assert mnb.MuppetShow(board=board).turn == "red"


def test_m12_the_spinners_are_fair_and_independent():
    assert mnb.MuppetShow().state.chance.exact() == {
        (act, scene): Fraction(1, 40) for act in range(1, 5) for scene in range(1, 11)
    }


def test_a_board_of_ones_own_has_its_own_colours_and_script():
    show = mnb.MuppetShow(board=board_from_text(TINY_SHOW), first="red")
    assert (show.players, len(show.positions)) == (("red", "blue"), 6)
    show.spin(2, 2)
    assert {(move.piece, move.to) for move in show.moves} == {
        ("red-1", "b2"),
        ("red-2", "a2"),
        ("red-2", "c2"),
    }


@pytest.mark.parametrize(
    ("instruction", "piece", "to", "reason"),
    [
        ("own 1", "red-2", "c2", "Rowlf is at the footlights and can't be moved"),
        ("own 1", "blue-1", "k7", "Fozzie Bear belongs to blue"),
        ("own 1", "green-1", "b7", "Nobody plays green"),
        ("own 1", "red-set", "a6", "is a Set, and this Scene moves a Muppet"),
        ("set 1", "red-1", "g3", "is a Muppet, and this Scene moves a Set"),
        ("other 1", "red-1", "g3", "your own Muppet"),
        ("own 1", "red-1", "g5", "The comedy stage is on g5"),
        ("own 2", "red-1", "g6", "blocked"),
        ("own 2", "red-1", "g4", "can't come back"),
        ("own 2", "red-1", "g3", "exactly 2 steps"),
        ("diagonal 3", "red-1", "g3", "exactly 3 diagonal steps"),
        ("own 1", "red-1", "z9", "no space called 'z9'"),
        ("own 1", "Rolf", "g3", "Did you mean 'rowlf'"),
        ("own 1", "red-1", None, "which piece goes where"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(instruction, piece, to, reason):
    show = spun(instruction, {"red-1": "g4", "red-2": "c1", "blue-set": "g5"})
    before = show.steps
    with pytest.raises(mnb.IllegalMove, match=reason):
        show.move(piece, to)
    assert show.steps == before
