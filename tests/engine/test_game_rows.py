from random import Random

import pandas as pd
import pytest

import muppetnb as mnb


def filled(game):
    return [{k: cell for k, cell in row.items() if cell is not None and k != "words"} for row in game.rows()]


def test_a_muppet_turn_is_a_spin_and_a_move():
    show = mnb.MuppetShow(first="red")
    assert show.rows() == []
    show.spin(act=2, scene=2)
    kind, steps = show.instruction
    show.move("red-1", "h7")
    turn = {"turn": 1, "player": "red", "pieces_home": 0}
    assert filled(show) == [
        turn | {"action": 1, "kind": "spin", "act": 2, "scene": 2, "instruction": kind, "steps": steps},
        turn | {"action": 2, "kind": "move", "piece": "red-1", "start": "h8", "end": "h7"},
    ]
    show.undo()
    assert len(show.rows()) == 1


def test_a_jump_belongs_to_the_turn_that_reached_the_well():
    rock = mnb.FraggleRock(1, seed=1)
    rock.arrange({"gobo": "r2"}, todo={"gobo": []}, cave=0, garden=0)
    rock.roll(green=4, red=1)
    rock.move("p4")
    rock.jump("turn")
    rock.jump(2)
    table = {key: [row[key] for row in rock.rows()] for key in rock.rows()[0]}
    assert table["kind"] == ["arrange", "roll", "move", "jump", "jump"]
    assert table["turn"] == [None, 1, 1, 1, 1]
    assert table["green"] == [None, 4, None, "turn", 2]
    assert (table["dice"], table["points"]) == ([None, 2, None, 1, 1], [None, 5, None, 0, 2])
    assert table["end"] == [None, "r2", "p4", "p4", rock.board.pool]
    assert table["winner"] == [None] * 4 + ["gobo"]


def test_a_card_is_in_the_rows_only_once_it_is_collected():
    def played(card, seed):
        rock = mnb.FraggleRock(first="gobo", seed=seed)
        rock.arrange({"gobo": "b8"}, todo={"gobo": [card], "mokey": [card + 1]}, cave=0, garden=0)
        rock.roll(green=2)
        return rock

    assert all(played(card, card).rows()[1:] == played(1, 1).rows()[1:] for card in range(2, 12))
    assert all(played(card, 1).rows() == played(1, 1).rows() for card in range(2, 12))
    rock = played(4, 1)
    rock.move(next(move for move in rock.moves if move.collects))
    assert filled(rock)[-1].items() >= {"collected": "target 4", "targets_left": 0}.items()


@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])
def test_every_roll_or_spin_begins_a_turn(kind):
    game, rng = kind(3, seed=1), Random(1)
    for _ in range(200):
        game.choose(rng.choice(game.state.options)) if game.state.options else game.take_chance()
    table = pd.DataFrame(game.rows())
    assert table.turn.max() == table.kind.isin(["roll", "spin"]).sum()
