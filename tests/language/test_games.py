"""Both games in other languages: the words change, and nothing that is stored or drawn by lot does."""

import re
from random import Random

import pytest

import muppetnb as mnb
from muppetnb.engine import art, definition_of
from muppetnb.engine.art.shapes import Text
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES
from muppetnb.games.muppet_show.rules import CAST
from muppetnb.language import speaking
from muppetnb.language.languages import TranslatedLanguage
from tests.language.made_up import CODE, write_made_up_language

both_games = pytest.mark.parametrize("kind", [mnb.FraggleRock, mnb.MuppetShow])
MUPPETS = [member.name for member in CAST.values() if not member.is_set]
NAMES = " ".join(["Fraggle Rock The Muppet Show", *FRAGGLE_NAMES.values(), *MUPPETS])


def played(kind, actions=120):
    game, rng = kind(3, seed=4), Random(0)
    game.arrange(turn=game.players[1])
    while not game.winner and game.actions_done < actions:
        game.choose(rng.choice(game.state.options)) if game.state.options else game.take_chance()
    return game


def picture_of(game):
    return art.picture(game.state, game.recent_transitions)


def lettering(*pictures):
    return [shape.text for each in pictures for shape in sum(each.layers, ()) if isinstance(shape, Text)]


@both_games
def test_a_game_is_played_and_stored_alike_in_each_language(kind):
    def stored():
        game = played(kind)
        odds = [(line.id, line.chances) for line in mnb.odds(game)]
        match = definition_of(game.board).match()
        return game.to_json(), game.code, [row | {"words": ""} for row in game.rows()], odds, match.key

    english = stored()
    mnb.set_language("es")
    assert stored() == english


def test_a_change_of_language_rewords_the_whole_history():
    rock = mnb.FraggleRock(["red"])
    rock.arrange({"red": "q4"}, cave=rock.cave, garden=rock.garden)
    rock.roll(green="turn", red=1)
    rock.move("p4")
    english = rock.history
    with speaking("es"):
        assert rock.history == (
            "Empieza Red.",
            "Se preparó el tablero, con Red en q4. A Red le toca tirar.",
            "Red tiró los dos dados: el símbolo de giro y 1. El disco del huerto giró 1 posición.",
            "Red caminó de q4 al pozo (p4).",
        )
    assert rock.history == english


def test_spanish_moves_a_muppet_as_a_person_and_a_set_as_a_thing():
    mnb.set_language("es")
    show = mnb.MuppetShow(first="red")
    show.spin(2, 2)
    show.move("Miss Piggy", "h7")
    show.spin(1, 2)
    show.move("yellow-set", "l7")
    assert show.history[2::2] == (
        "Rojo movió a Miss Piggy de h8 a h7.",
        "Amarillo movió el palco de m7 a l7.",
    )


@pytest.mark.parametrize("typed", ["giro", "G", "Símbolo de giro", "t", "turn"])
def test_real_dice_take_the_languages_names_for_the_turn_symbol(typed):
    mnb.set_language("es")
    rock = mnb.FraggleRock(seed=1)
    definition_of(rock.board).controls.real_dice.use(rock, typed, "2")
    assert rock.last_step.record == ["roll", "turn", 2]


def test_a_refusal_lists_the_faces_as_they_are_shown():
    mnb.set_language("es")
    with pytest.raises(mnb.IllegalMove, match=r"verde no puede salir 9\. Puede salir giro, 2, 3, 4, 5 o 6"):
        mnb.FraggleRock().roll(green=9)


@both_games
def test_no_english_is_left_in_words_or_pictures_and_none_is_lost_to_a_cache(kind, tmp_path):
    game = played(kind)
    english = picture_of(game)
    with speaking(TranslatedLanguage(write_made_up_language(tmp_path) / CODE, CODE)):
        pages = definition_of(game.board).art.printed(game.board)
        texts = [*game.history, game.describe(), *game.words.landmarks(game.state), repr(mnb.odds(game))]
        texts += lettering(picture_of(game), *pages)
    assert set(re.findall(r"[A-Za-z]{3,}", " ".join(texts))) <= set(re.findall(r"\w+", NAMES))
    assert picture_of(game) == english


@both_games
def test_spanish_needs_no_more_paper(kind):
    board = kind().board
    printed = definition_of(board).art.printed
    english = len(printed(board))
    mnb.set_language("es")
    assert len(printed(board)) == english
