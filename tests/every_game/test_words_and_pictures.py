import random

import muppetnb as mnb
from muppetnb.engine.art import FRAME_SECONDS, frames, picture
from muppetnb.engine.art.shapes import Circle, Rect, Text
from tests.boards import act
from tests.every_game.playing import finished


def test_every_step_is_told_in_sentences_that_name_the_player(kind):
    game = finished(kind(3, seed=1))
    for step in game.steps:
        assert step.sentence[0].isupper()
        assert step.sentence[-1] in ".!"
        assert game.words.player(step.transition.before.turn if step.transition else step.state.turn) in (
            step.sentence
        )
    assert f"{game.words.player(game.winner)} wins!" in game.history[-1]


def test_the_description_says_what_comes_next_and_how_everybody_stands(kind):
    game = kind(3, seed=1)
    first, *rest = game.describe().splitlines()
    assert f"{game.words.player(game.turn)} to {game.phase}" in first
    assert all(any(game.words.player(player) in line for line in rest) for player in game.players)
    assert f"{game.words.player(finished(game).winner)} has won!" in repr(game)


def test_every_picture_of_a_game_keeps_its_size_and_has_its_words_inside(kind):
    game = finished(kind(4, seed=1))
    pictures = [picture(step.state, [step.transition]) for step in game.steps[1::5]]
    assert len({(each.width, each.height, len(each.layers)) for each in pictures}) == 1
    for each in pictures:
        for shape in (shape for layer in each.layers[1:] for shape in layer):
            if isinstance(shape, Text | Circle | Rect):
                assert 0 <= shape.x <= each.width
                assert 0 <= shape.y <= each.height


def test_every_film_is_brisk_and_ends_on_a_new_picture(kind):
    game, rng = kind(3, seed=3), random.Random(3)
    assert list(frames(game.state, ())) == [picture(game.state)]
    for _ in range(20):
        previous = picture(game.state, game.recent_transitions)
        act(game, rng)
        film = list(frames(game.state, game.recent_transitions))
        assert film[-1] == picture(game.state, game.recent_transitions) != previous
        assert len(film) * FRAME_SECONDS <= 1


def test_a_game_shows_itself_as_a_picture_with_its_description(kind):
    game = mnb.from_code(kind(seed=1).code)
    data, _ = game._repr_mimebundle_()
    assert (set(data), data["text/plain"]) == ({"image/png", "text/plain"}, game.describe())
