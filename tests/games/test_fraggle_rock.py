"""One test for each rule and each ruling of Fraggle Rock."""

from fractions import Fraction

import pytest

import muppetnb as mnb
from tests.boards import rock_board

STOCK = mnb.FraggleRock().board


def at(space, todo=(3, "radish"), cave=0, garden=4, board=STOCK):
    rock = mnb.FraggleRock(2, targets=1, board=board)
    rock.arrange({"gobo": space}, turn="gobo", todo={"gobo": todo}, cave=cave, garden=garden)
    return rock


def ends(rock, **dice):
    rock.roll(**dice)
    return {move.to for move in rock.moves}


@pytest.mark.parametrize("players", range(1, 6))
def test_one_to_five_fraggles_start_at_the_pool_and_take_turns(players):
    rock = mnb.FraggleRock(players, first="gobo")
    assert set(rock.positions.values()) == {"a6"}
    turns = []
    for _ in range(players + 1):
        turns.append(rock.turn)
        rock.arrange(cave=0)
        rock.roll(green="turn")
    assert turns == [*["gobo", "mokey", "wembley", "boober", "red"][:players], "gobo"]


@pytest.mark.parametrize("options", [{"players": 0}, {"players": 6}, {"targets": 0}, {"targets": 3}])
def test_other_numbers_of_players_or_cards_are_refused(options):
    with pytest.raises(ValueError, match=r"1 (to 5|or 2)"):
        mnb.FraggleRock(**options)


def test_rule_the_player_chooses_the_dice_and_the_points_add_up():
    rock = at("n9")
    assert rock.state.options == ("green", "both")
    rock.roll(green=2, red=3)
    assert {len(move.path) - 1 for move in rock.moves} == {5}


def test_rule_only_turn_symbols_mean_no_move():
    rock = at("c6")
    rock.roll(green="turn")
    assert (rock.turn, rock.positions["gobo"]) == ("mokey", "c6")
    assert "no points" in rock.history[-1]


def test_rule_fraggles_share_spaces_and_the_pool_is_one():
    rock = at("c6")
    rock.roll(green=2)
    rock.move("a6")
    assert (rock.positions, rock.winner) == ({"gobo": "a6", "mokey": "a6"}, None)


def test_rule_a_red_hole_is_neither_entered_nor_passed():
    assert "c8" in ends(at("c6", cave=0), green=2)
    assert "c8" not in ends(at("c6", cave=1), green=2)
    assert "c7" not in ends(at("a6", cave=1), green=3)


def test_rule_an_open_trap_can_be_passed_or_stopped_in_and_a_closed_one_cannot():
    assert "p6" in ends(at("n6"), green=2)
    assert "q6" in ends(at("n6"), green=3)
    assert not {"p6", "q6"} & (ends(at("n6", garden=0), green=2) | ends(at("n6", garden=0), green=3))


def test_rule_a_trap_closed_by_a_rival_holds_you():
    rock = at("p6", garden=5)
    rock.arrange({"mokey": "n6"}, turn="mokey")
    rock.roll(green="turn")
    assert ends(rock, green=4) == set()
    assert "trap X at p6 is closed" in rock.history[-1]


def test_rule_after_the_trash_heap_you_move_on_from_it():
    rock = at("c6", cave=4)
    rock.roll(green="turn")
    rock.arrange(turn="gobo")
    rock.roll(green=2)
    assert {move.path[0] for move in rock.moves} == {"n9"}


def test_rule_the_radish_is_taken_once():
    rock = at("u9")
    rock.roll(green=2)
    rock.move("u7")
    assert rock.todo["gobo"] == {3}
    assert rock.state.has_radish("gobo")


def test_f1_the_green_die():
    assert mnb.green_die().exact() == dict.fromkeys(["turn", 2, 3, 4, 5, 6], Fraction(1, 6))


def test_f2_the_red_die():
    assert mnb.red_die().exact() == {"turn": Fraction(1, 2)} | dict.fromkeys([1, 2, 3], Fraction(1, 6))
    assert mnb.both_dice().p(lambda faces: "turn" in faces) == Fraction(7, 12)


@pytest.mark.parametrize(("space", "after"), [("l6", (1, 5)), ("m6", (7, 1))])
def test_f3_only_the_turntable_of_your_half_turns(space, after):
    rock = at(space, cave=7, garden=5)
    rock.roll(green="turn", red="turn")
    assert (rock.cave, rock.garden) == after


@pytest.mark.parametrize(
    ("cave", "dice", "sent"),
    [(4, (6, "turn"), True), (3, ("turn", "turn"), True), (4, ("turn", "turn"), False), (5, (2, 1), False)],
)
def test_f4_the_trash_heap_needs_your_own_roll_to_rest_on_it(cave, dice, sent):
    rock = at("c6", cave=cave)
    rock.roll(green=dice[0], red=dice[1])
    assert rock.positions["gobo"] == ("n9" if sent else "c6")
    assert ("Trash Heap" in rock.history[-1]) == sent


def test_f5_all_points_are_used_without_stepping_straight_back():
    assert ends(at("a6"), green=3) == {"a3", "a9", "b8", "c7", "d6"}


def test_f6_at_a_target_you_stop_go_on_or_turn_round():
    rock = at("a4", todo=[9, "radish"])
    rock.roll(green=4)
    assert {move.to for move in rock.moves if move.collects == {9}} == {"a2", "c2", "a4"}


def test_f7_no_stopping_short_unless_there_is_no_route_at_all():
    assert "k1" not in ends(at("k3"), green=6)
    board = rock_board("P . . x R 1 2 W", garden='[["x"]]', green="[1, 6]")
    assert ends(at("b1", ["radish"], garden=0, board=board), green=6) == {"a1", "c1"}
    assert ends(at("c1", ["radish"], garden=0, board=board), green=6) == {"a1"}
    walled_in = at("a1", ["radish"], garden=0, board=rock_board("P x R 1 2 W", garden='[["x"]]'))
    assert ends(walled_in, green=3) == set()
    assert "every way out is closed" in walled_in.history[-1]


@pytest.mark.parametrize(("face", "lands"), [(2, "a6"), (3, "a6"), (4, "r2"), (5, "r1"), (6, "q1")])
def test_f8_the_well_ends_the_move_and_you_jump_at_once(face, lands):
    rock = at("q4")
    rock.roll(green=6)
    rock.move("p4")
    rock.jump(green="turn")
    assert (rock.turn, rock.phase, rock.cave, rock.garden) == ("gobo", "jump", 0, 4)
    rock.jump(green=face)
    assert (rock.positions["gobo"], rock.turn, rock.winner) == (lands, "mokey", None)


def test_f8_the_jump_works_two_times_in_five():
    assert mnb.well_jump().exact() == {"pool": Fraction(2, 5)} | {
        f"back {n}": Fraction(1, 5) for n in (4, 5, 6)
    }
    assert mnb.rolls_per_jump().mean() == Fraction(6, 5)


def test_f8_a_failed_jump_collects_what_it_lands_on():
    rock = at("e1", ["radish"], garden=0, board=rock_board("P 1 R 2 W", arrow='["d1", "c1", "b1"]'))
    rock.jump(green=2)
    assert (rock.positions["gobo"], rock.todo["gobo"]) == ("c1", frozenset())


def test_f9_home_on_foot_without_an_exact_count_or_by_the_slide():
    walker = at("a8", todo=[4], cave=1)
    walker.roll(green=6)
    walker.move("a6")
    assert (walker.winner, walker.phase, walker.state.options) == ("gobo", "over", ())
    slider = at("p4", todo=[])
    slider.jump(green=2)
    assert slider.winner == "gobo"


def test_f10_you_leave_a_red_hole_but_a_closed_trap_only_when_it_opens():
    assert ends(at("g10", cave=0), green=2)
    assert not ends(at("p6", garden=0), green=2)
    assert ends(at("p6", garden=0), green=2, red="turn") == {"n6", "r6"}


@pytest.mark.parametrize("targets", [1, 2])
def test_f11_cards_are_all_different(targets):
    for seed in range(20):
        hands = mnb.FraggleRock(5, targets=targets, seed=seed).todo.values()
        assert all("radish" in hand for hand in hands)
        assert len(set().union(*hands)) == 5 * targets + 1


def test_f11_nothing_public_depends_on_a_hidden_hand():
    games = [mnb.FraggleRock(2, seed=1), mnb.FraggleRock(2, seed=1)]
    for rock, hand in zip(games, ([9, 1, "radish"], [7, 12, "radish"]), strict=True):
        rock.arrange({"gobo": "a4"}, turn="gobo", todo={"gobo": hand}, cave=0)
        rock.roll(green=4)
    one, other = ((rock.view("mokey"), repr(rock), repr(rock.state), rock.history) for rock in games)
    assert one == other
    assert games[0].view("gobo").todo == {9, 1, "radish"}
    assert not games[0].view("mokey").state.has_radish("gobo")


def test_f12_turntables_start_anywhere_but_the_heap_and_the_highest_roll_starts():
    games = [mnb.FraggleRock(3, seed=seed) for seed in range(400)]
    assert {(rock.cave, rock.garden) for rock in games} == {
        (c, g) for c in range(8) if c != 5 for g in range(6)
    }
    for rock in games:
        contest = rock.steps[0].record["contest"]
        numbers = {p: next(r[p] for r in contest if r.get(p, "turn") != "turn") for p in rock.players}
        assert numbers[rock.turn] == max(numbers.values())
    assert all(100 < sum(rock.turn == player for rock in games) < 167 for player in games[0].players)
    assert mnb.FraggleRock(3, first="Wembley").history == ("Wembley starts.",)


def test_f13_house_rules():
    same_numbers = STOCK.with_rules(green=["turn", 4, 4])
    assert {mnb.FraggleRock(3, board=same_numbers, seed=seed).turn for seed in range(10)} == {"gobo"}
    assert mnb.well_jump(STOCK.with_rules(green=[1, 2, 3, 4], succeeds=[1])).p("pool") == Fraction(1, 4)
    for green, cause in [(["turn"], "at least one number"), ([0], "not a face"), ([7], "arrow has only 6")]:
        with pytest.raises(mnb.BoardError, match=cause):
            STOCK.with_rules(green=green)


def test_a_space_reached_by_two_routes_takes_the_richer_and_refuses_a_tie():
    board = rock_board("P 1 # #\n2 . R W")
    rich, tied = at("a2", [1], garden=0, board=board), at("a2", [1, 2], garden=0, board=board)
    for rock in (rich, tied):
        rock.roll(green=2)
    rich.move("b1")
    assert rich.todo["gobo"] == frozenset()
    with pytest.raises(mnb.AmbiguousMove, match="collects="):
        tied.move("b1")
    tied.move("b1", collects=[2])
    assert tied.todo["gobo"] == {1}


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("c7", "Hole B at c7 is closed, so"),
        ("c9", "Hole B at c7 is closed and blocks"),
        ("k6", "spaces away, and Gobo has only 3 points"),
        ("d5", "must use all 3 points"),
        ("b7", "no space called"),
        ("gobo", "name just the space"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(to, reason):
    rock = at("c6", cave=1)
    rock.roll(green=3)
    before = rock.steps
    with pytest.raises(mnb.IllegalMove, match=reason):
        rock.move(to)
    assert rock.steps == before
