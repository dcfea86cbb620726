"""The animations."""

import random
from itertools import groupby

import pytest

import muppetnb as mnb
from muppetnb.engine.art import FRAME_SECONDS, Marks, frames, picture, space_at
from muppetnb.engine.art.shapes import Text


def film(game):
    return list(frames(game.state, game.recent_transitions))


def visited(game, initials):
    """The spaces that a token is over as the film runs; None between spaces."""
    labels = [
        s for frame in film(game) for s in frame.layers[3] if isinstance(s, Text) and s.text == initials
    ]
    return tuple(space for space, _ in groupby(space_at(game.state.board, s.x, s.y) for s in labels))


@pytest.fixture
def rock():
    return mnb.FraggleRock(players=1, seed=1)


@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock])
def test_every_film_starts_at_once_is_brisk_and_ends_on_the_picture(kind):
    game, rng = kind(players=4, seed=3), random.Random(3)
    for _ in range(60):
        previous = picture(game.state, game.recent_transitions)
        if game.state.options:
            game.choose(rng.choice(game.state.options))
        else:
            game.take_chance()
        marks = Marks(moves=game.moves)
        pictures = list(frames(game.state, game.recent_transitions, marks))
        assert pictures[0] != previous
        assert pictures[-1] == picture(game.state, game.recent_transitions, marks)
        assert 0.4 <= len(pictures) * FRAME_SECONDS <= 1
        assert all(frame.layers[0] is previous.layers[0] for frame in pictures)
        assert max(len(frame.layers[3]) for frame in pictures) <= 150


def test_without_events_there_is_only_the_picture(rock):
    assert film(rock) == [picture(rock.state)]


def test_a_muppet_follows_its_path():
    show = mnb.MuppetShow(first="red", seed=1)
    show.spin(1, 4)
    move = next(move for move in show.moves if (move.piece, move.to) == ("red-1", "f6"))
    show.move(move)
    assert visited(show, "MP") == move.path


def test_a_fraggle_follows_its_path(rock):
    rock.roll(green=6)
    move = rock.moves[-1]
    rock.move(move)
    assert visited(rock, "G") == move.path


def test_a_failed_jump_goes_back_along_the_arrow(rock):
    rock.arrange({"gobo": "p4"})
    rock.jump(green=5)
    assert visited(rock, "G") == ("p4", "q4", "r4", "r3", "r2", "r1")


def test_a_good_jump_rides_the_slide_through_the_rock(rock):
    rock.arrange({"gobo": "p4"})
    rock.jump(green=3)
    first, *ride, last = visited(rock, "G")
    assert (first, last) == ("p4", "a6")
    assert ride.count(None) >= 3
    assert len(film(rock)) * FRAME_SECONDS <= 1.6


def test_the_turn_symbol_at_the_well_wobbles_and_turns_nothing(rock):
    rock.arrange({"gobo": "p4"})
    rock.jump(green="turn")
    assert visited(rock, "G") == ("p4",)
    assert len({frame.layers[1] for frame in film(rock)}) == 1
    assert len({frame.layers[3] for frame in film(rock)}) > 5


def test_the_dice_land_then_the_turntable_turns_then_the_fraggle_flies(rock):
    rock.arrange({"gobo": "d4"}, cave=3)
    rock.roll(green="turn", red="turn")
    *pictures, _ = film(rock)

    def changes(layer):
        return [
            n for n in range(1, len(pictures)) if pictures[n].layers[layer] != pictures[n - 1].layers[layer]
        ]

    assert changes(2)[-1] < changes(1)[0] < changes(1)[-1] < changes(3)[0]
    assert visited(rock, "G")[-1] == rock.board.heap
