from fractions import Fraction

import pytest

from muppetnb import FraggleRock, MuppetShow, odds
from tests.strategy.odd_boards import random_board, small_board


def gobo(space, todo, cave=0, garden=0, board=None):
    rock = FraggleRock(targets=1, seed=1, board=board)
    rock.arrange({"gobo": space}, turn="gobo", todo={"gobo": todo}, cave=cave, garden=garden)
    return rock


def outcomes(line, column):
    return {case.outcome for case in line.cases[column]}


@pytest.mark.parametrize(
    ("space", "cave", "green", "both"),
    [("c6", 4, "1/6", "1/2"), ("c6", 3, "0", "1/12"), ("c6", 5, "0", "0"), ("n6", 4, "0", "0")],
)
def test_turn_symbols_and_the_trash_heap(space, cave, green, both):
    table = odds(gobo(space, [], cave))
    assert table["trash heap"].chances == {"green": Fraction(green), "both": Fraction(both)}
    assert table["turn symbol"].chances == {"green": Fraction(1, 6), "both": Fraction(7, 12)}


def test_no_move_counts_no_points_and_closed_traps_but_not_the_trash_heap():
    assert odds(gobo("c6", [], cave=0))["no move"].chances == {
        "green": Fraction(1, 6),
        "both": Fraction(1, 12),
    }
    assert odds(gobo("c6", [], cave=4)).p("no move", "green") == 0
    trapped = odds(gobo("p6", [], garden=0))["no move"]
    assert trapped.chances == {"green": 1, "both": Fraction(5, 12) + Fraction(1, 12)}


def test_winning_by_the_slide_needs_the_jump_to_work():
    table = odds(gobo("r2", []))
    assert outcomes(table["well"], "green") == outcomes(table["can win"], "green") == {4, 5, 6}
    assert table.p("can win", "green") == Fraction(1, 2)
    assert table.p("win", "green") == Fraction(1, 2) * Fraction(2, 5)
    assert odds(gobo("r2", [3])).p("can win", "green") == 0


def test_winning_on_foot_can_collect_on_the_way():
    table = odds(gobo("a9", [4]))  # standing on a target collects nothing
    assert table.p("collect", "green") == table.p("win", "green") == 0
    table = odds(gobo("b8", [4]))
    assert table.p("collect", "green") == Fraction(5, 6)
    assert outcomes(table["win"], "green") == {5, 6}


@pytest.mark.parametrize("seed", range(10))
def test_winning_agrees_with_trying_every_roll_move_and_jump_in_a_game(seed):
    board = random_board(seed)
    rock = gobo(board.neighbours[board.well][0], ["radish"], cave=0, board=board)

    def winning(actions, combine):
        chances = []
        for action in actions:
            action()
            if rock.phase == "move":
                chances.append(winning([lambda m=m: rock.move(m) for m in rock.moves], max))
            elif rock.phase == "jump":
                chances.append(
                    winning([lambda f=f: rock.jump(f) for f in board.green.faces if f != "turn"], mean)
                )
            else:
                chances.append(Fraction(rock.winner == "gobo"))
            rock.undo()
        return combine(chances)

    def mean(chances):
        return sum(chances) / len(chances)

    rolls = [lambda g=g, r=r: rock.roll(green=g, red=r) for g in board.green.faces for r in board.red.faces]
    assert odds(rock).p("win", "both") == winning(rolls, mean)


def test_the_rest_of_a_turn_the_jump_and_the_end():
    rock = gobo("r2", [])
    rock.roll(green=5)
    assert {line.key: line.chance for line in odds(rock)} == {
        "collect": 0,
        "well": 1,
        "can win": 1,
        "win": Fraction(2, 5),
    }
    rock.move("p4")
    assert odds(rock).p("slide") == odds(rock).p("win") == 1 - odds(rock).p("back") == Fraction(2, 5)
    assert outcomes(odds(rock)["back"], "jump") == {4, 5, 6}
    rock.jump(green=3)
    assert repr(odds(rock)) == "Gobo has won, so there is no turn to come"


def test_a_house_rule_changes_the_odds():
    board = FraggleRock().board.with_rules(succeeds=[2, 3, 4, 5], red=[1])
    table = odds(gobo("q4", [], board=board))
    assert table["win"].chances == {"green": Fraction(5, 6) * Fraction(4, 5), "both": Fraction(4, 5)}


def test_public_odds_are_the_same_whatever_the_hidden_card():
    pages = {odds(gobo("c8", [card, "radish"])).html(private=False) for card in range(1, 13)}
    assert len(pages) == 1
    assert len({odds(gobo("c8", [card, "radish"])).html() for card in range(1, 13)}) > 1
    assert not any(line.private for line in odds(gobo("c8", ["radish"])))


def test_the_well_is_private_where_the_way_there_may_cross_the_pool():
    board = small_board([". 1 P W R 2"], green=[3], succeeds=[3])
    assert [odds(gobo("a1", [card], board=board)).p("well", "green") for card in (1, 2)] == [0, 1]
    assert "well" not in odds(gobo("a1", [1], board=board)).public


def test_a_rivals_view_gets_only_the_public_lines():
    rock = gobo("c8", [4, "radish"])
    assert odds(rock.view("mokey")) == odds(rock).public
    assert odds(rock.view("gobo")) == odds(rock)
    rock.roll(green=3)
    assert odds(rock.view("mokey")).lines == ()


def test_the_kinds_of_instruction():
    table = odds(MuppetShow(seed=1))
    scenes = {kind: table.p(kind) * 40 for kind in ("own", "diagonal", "set", "either", "other")}
    assert scenes == {"own": 16, "diagonal": 7, "set": 7, "either": 7, "other": 3}


def test_the_last_piece_home_wins_and_locked_rivals_give_no_move():
    show = MuppetShow(first="red", seed=1)
    finals = dict(zip(show.board.pieces, show.board.finals, strict=True))
    home = {piece: finals[piece] for piece in ("red-1", "red-2", "yellow-1", "yellow-2")}
    taken = {*show.positions.values(), *home.values()}
    beside = next(space for space in show.board.neighbours[finals["red-set"]] if space not in taken)
    show.arrange(home | {"red-set": beside})
    table = odds(show)
    assert table.p("no move") == Fraction(3, 40)
    assert table.p("win") == table.p("home") == Fraction(16 + 7 + 7 + 4, 40)  # rule 5, or any Set 1 space
    show.spin(*table["win"].cases["spin"][0].outcome)
    assert odds(show).p("win") == 1
    show.undo()
    show.arrange({"red-1": show.board.starts[0]})
    assert odds(show).p("win") == 0 < odds(show).p("home")


def test_how_the_odds_show():
    table = odds(gobo("r2", []))
    assert repr(table).splitlines()[:2] == [
        "Gobo's coming turn       Green die     Both dice",
        "A turn symbol            1/6 ≈ 16.7%   7/12 ≈ 58.3%",
    ]
    page = table._repr_html_()
    assert page.count("<details>") == len(table.lines)
    assert "21 of 36 equally likely rolls: 21/36 = 7/12 ≈ 58.3%" in page
    assert "23/36 × 2/5 = 23/90 ≈ 25.6%" in page
    assert "faces are our guess" in page


def test_wrong_names_are_told_the_right_ones():
    table = odds(FraggleRock(seed=1))
    with pytest.raises(KeyError, match="'trash heap'"):
        table["heap"]
    with pytest.raises(KeyError, match="'green' or 'both'"):
        table["win"]["red"]
    with pytest.raises(ValueError, match="Choose a column"):
        table.p("win")
