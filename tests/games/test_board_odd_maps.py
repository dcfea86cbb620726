"""Boards that look nothing like the stock ones."""

import math
import random

import pytest

import muppetnb as mnb
from muppetnb.engine.art import Marks, blank, centre, frames, picture, space_at
from muppetnb.engine.art.shapes import Circle, Rect, Text
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard


def drawn_map(width, height, marks, fill=lambda x, y: "."):
    return "\n".join(" ".join(marks.get((x, y)) or fill(x, y) for x in range(width)) for y in range(height))


def stage(map_text, acts, scenes):
    script = [(["own 1", "either 2", "set 1"] * scenes)[:scenes]] * acts
    return ShowBoard({"format": 1, "game": "muppet-show", "map": map_text, "script": script})


def big_stage(width, height):
    starts = {(x, 0): mark for x, mark in enumerate(["r1", "r2", "rs", "g1", "g2", "gs"])}
    finals = {(width - 1 - x, height - 1): mark.upper() for (x, _), mark in starts.items()}
    return stage(drawn_map(width, height, starts | finals), acts=7, scenes=50)


def caves(map_text, garden_from, arrow=(), cave=((),), garden=((),), green=("turn", 1, 2)):
    return RockBoard(
        {
            "format": 1,
            "game": "fraggle-rock",
            "map": map_text,
            "garden_from": garden_from,
            "arrow": list(arrow),
            "dice": {"green": list(green), "red": ["turn", 9]},
            "well": {"succeeds": [face for face in green if face != "turn" and face > len(arrow)]},
            "turntables": {"cave": [list(s) for s in cave], "garden": [list(s) for s in garden]},
        }
    )


def big_caves(width, height, garden_from):
    right, bottom = width - 1, height - 1
    marks = {(0, 0): "P", (right, 0): "R", (right, bottom): "W", (right, 3): "H", (right - 1, 0): "x"}
    marks |= {(0, bottom): "1", (3, 3): "2", (6, 0): "345", (3, 1): "a", (1, 3): "b", (1, 1): "O"}
    streets = drawn_map(width, height, marks, lambda x, y: "#" if x % 3 and y % 3 else ".")
    long_turntable = [["a"], ["b"], ["a", "b", "heap"], []] * 6
    return caves(streets, garden_from, cave=long_turntable, garden=[["x"], []], green=["turn", 1, 12])


BOARDS = {
    "tiny stage": lambda: stage("r1 r2 rs b1\nb2 . . bs\nR1 R2 RS .\nB1 B2 BS #", acts=1, scenes=3),
    "wide stage": lambda: big_stage(30, 4),
    "huge stage": lambda: big_stage(100, 100),
    "tiny caves": lambda: caves(
        "P a R\n1 # x\n2 . W", "c", ["b1"], [["a"], [], []], [["x"], []], ["turn", 1, 30]
    ),
    "middling caves": lambda: big_caves(16, 10, "k"),
    "long caves": lambda: big_caves(40, 7, "y"),
    "all garden": lambda: caves("P . R\n1 2 W", "a"),
    "huge caves": lambda: big_caves(100, 100, "bk"),
}


def new_game(board):
    if isinstance(board, ShowBoard):
        return mnb.MuppetShow(players=2, seed=1, board=board)
    return mnb.FraggleRock(players=2, targets=1, seed=1, board=board)


def act(game, rng):
    if game.state.options:
        game.choose(rng.choice(game.state.options))
    else:
        game.take_chance()


def anchors(shape):
    if isinstance(shape, Rect):
        return [(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)]
    return [(shape.x, shape.y)] if isinstance(shape, Circle | Text) else shape.points


@pytest.fixture(params=BOARDS, scope="module")
def board(request):
    return BOARDS[request.param]()


@pytest.mark.slow
def test_every_space_is_above_the_tray_and_can_be_clicked(board):
    printed = blank(board)
    for space in board.neighbours:
        x, y = centre(board, space)
        assert 0 < x < printed.width
        assert 0 < y < printed.height
        assert space_at(board, x, y) == space


def test_the_backdrop_stays_light(board):
    assert len(blank(board).layers[0]) <= 1500


def test_play_stays_inside_the_frame(board):
    game, rng = new_game(board), random.Random(1)
    layers = set()
    while len(game.history) < 12 and not game.winner:
        act(game, rng)
        marks = Marks(moves=game.moves, hands=frozenset(game.players))
        for frame in frames(game.state, game.recent_transitions, marks):
            assert (frame.width, frame.height, len(frame.layers)) == (720, 480, 4)
            layers.update(frame.layers[1:])
    points = {point for layer in layers for shape in layer for point in anchors(shape)}
    assert [(x, y) for x, y in points if not (0 <= x <= 720 and 0 <= y <= 480)] == []
    assert all(math.isfinite(x + y) for shape in picture(game.state).layers[0] for x, y in anchors(shape))
