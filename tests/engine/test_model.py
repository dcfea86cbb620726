"""The observable model: seeds, observers, undo, arranging and copying."""

import subprocess
import sys
import threading

import pytest

import muppetnb as mnb
from tests.boards import play_out
from tests.every_game.playing import after_actions, watch

both_games = pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])


def test_importing_and_playing_load_no_plotting_or_widgets():
    code = "import sys, muppetnb; muppetnb.FraggleRock().roll()\n"
    code += "print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("seed", range(10))
def test_undo_then_the_same_roll_gives_the_same_faces(seed):
    rock = mnb.FraggleRock(seed=seed)
    rolls = []
    for both in (True, False, True):
        rock.roll(both=both)
        rolls.append(rock.steps[-1].transition.outcome)
        rock.undo()
    assert rolls[0] == rolls[2]
    assert rolls[0][0] == rolls[1]


def test_a_face_not_given_is_rolled():
    rock, show = mnb.FraggleRock(seed=1), mnb.MuppetShow(seed=1)
    rock.roll(red="Turn ")
    show.spin(act=3)
    assert rock.steps[-1].transition.outcome in {(face, "turn") for face in rock.board.green.faces}
    assert show.steps[-1].transition.outcome in {(3, scene) for scene in range(1, 11)}


def test_each_action_notifies_once_even_when_the_state_is_equal():
    rock = mnb.FraggleRock()
    changes = watch(rock)
    rock.arrange({"gobo": "p4"})
    rock.jump(green="turn")
    rock.undo()
    rock.redo()
    rock.jump(green=4)
    rock.roll(green=2, red=1)
    assert len(changes) == 6
    assert changes[1].old == changes[1].new
    assert changes[-1].new == rock.state


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (lambda rock: rock.roll(green=1), "green die can't show 1"),
        (lambda rock: rock.roll(green=2, red=True), "red die can't show True"),
        (lambda rock: rock.roll(1), "green=4"),
        (lambda rock: rock.arrange({"gobo", "q4"}), "a colon"),
        (lambda rock: rock.arrange(todo=[3]), "a colon"),
        (lambda rock: rock.jump(), "only at the well"),
        (lambda rock: rock.move("c6"), "Gobo has to roll first"),
        (lambda rock: rock.undo(), "nothing to undo"),
        (lambda rock: rock.redo(), "nothing to redo"),
        (lambda rock: rock.arrange({"gobo": "f6"}), "no space called"),
        (lambda rock: rock.arrange({"red": "c6"}), "not one of the players"),
        (lambda rock: rock.arrange(todo={"gobo": [13]}), "no card 13"),
        (lambda rock: rock.arrange(todo={"gobo": "radish"}), "as a list"),
        (lambda rock: rock.arrange({"gobo": "c6"}, cave=8), "positions 0 to 7"),
        (lambda rock: rock.arrange({"gobo": "p4", "mokey": "p4"}), "at once"),
        (lambda rock: rock.arrange({"gobo": "p4"}, turn="mokey"), "Nobody waits at the well"),
        (lambda rock: rock.arrange(todo={"gobo": [], "mokey": []}), "at once"),
    ],
)
def test_a_refused_action_changes_nothing(action, reason):
    rock = mnb.FraggleRock(first="gobo", seed=1)
    changes = watch(rock)
    with pytest.raises(mnb.IllegalMove, match=reason):
        action(rock)
    assert (rock, changes) == (mnb.FraggleRock(first="gobo", seed=1), [])


@both_games
def test_a_state_refuses_what_is_not_one_of_its_options(kind):
    game = kind(seed=2)
    states = [step.state for step in play_out(game).steps]
    moving = [state for state in states if state.phase == "move"]
    for state in (states[0], moving[0], states[-1]):
        for wrong in (moving[-1].options[0], (9, 99), "sideways"):
            with pytest.raises(mnb.IllegalMove):
                state.after(wrong)
    with pytest.raises(mnb.IllegalMove, match="game is over"):
        game.move(moving[-1].options[0])


def test_a_move_from_another_position_is_refused():
    show = mnb.MuppetShow(first="red")
    show.arrange({"red-1": "g4"})
    show.spin(2, 2)
    stale = next(move for move in show.moves if move.to == "g5")
    show.arrange({"red-1": "g6"})
    show.spin(2, 2)
    with pytest.raises(mnb.IllegalMove, match="another position"):
        show.move(stale)


def test_arranging_keeps_the_rest_restarts_the_turn_and_can_be_undone():
    show = mnb.MuppetShow(first="red")
    show.spin(1, 1)
    before = show.state
    show.arrange({"red-1": "i8", "Rowlf": "H8"})
    assert (show.phase, show.turn) == ("spin", "red")
    assert show.positions == before.positions | {"red-1": "i8", "red-2": "h8"}
    show.undo()
    assert show.state == before


def test_arranging_refuses_shared_spaces_and_two_winners():
    home = {"red-1": "b1", "red-2": "c1", "red-set": "c3"}
    show = mnb.MuppetShow()
    with pytest.raises(mnb.IllegalMove, match="can't share i8"):
        show.arrange({"red-1": "i8"})
    with pytest.raises(mnb.IllegalMove, match="can't all have won"):
        show.arrange(home | {"yellow-1": "k1", "yellow-2": "l1", "yellow-set": "k3"})
    show.arrange(home)
    assert show.winner == "red"


def test_arranging_collects_nothing_and_the_well_means_a_jump():
    rock = mnb.FraggleRock(first="gobo")
    rock.arrange({"gobo": "k11", "mokey": "p4"}, todo={"gobo": [3], "mokey": [3, "radish"]})
    assert rock.todo == {"gobo": {3}, "mokey": {3, "radish"}}
    assert (rock.turn, rock.phase) == ("mokey", "jump")


@both_games
def test_a_new_action_drops_what_could_be_redone(kind):
    game = after_actions(kind(seed=1), 3)
    game.undo()
    game.arrange()
    assert not game.can_redo


def test_the_history_reads_as_sentences():
    rock = mnb.FraggleRock(first="gobo", seed=1)
    rock.arrange({"gobo": "u9"}, cave=0, garden=3)
    rock.roll(green=2, red="turn")
    rock.move("u7")
    assert rock.history[-2:] == (
        "Gobo rolled both dice: 2 and the turn symbol. The garden turntable turned 1 place.",
        "Gobo walked from u9 to u7, collecting a radish.",
    )


def test_actions_from_several_threads_are_atomic():
    rock = mnb.FraggleRock(first="gobo")
    rock.arrange({"gobo": "p4"})
    changes = watch(rock)
    threads = [
        threading.Thread(target=lambda: [rock.jump(green="turn") for _ in range(200)]) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(changes) == len(rock.history) - 2 == 800
