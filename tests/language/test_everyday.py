"""Everyday questions in Spanish, whose settings' words must agree with the sentences that they stand in."""

import pytest

import muppetnb as mnb
from muppetnb.course.practice.everyday import combining, one_go, sets
from muppetnb.exercises.variants import exercise
from muppetnb.language import grammar
from muppetnb.lessons.templates import EVERYDAY, Draws
from tests.practice.test_generated import KINDS


def drawn(template, seed):
    skill, level, kind = KINDS[template.__name__]
    return exercise(skill, level, seed, kind)


def test_every_word_has_the_forms_that_its_sentences_ask_for(monkeypatch):
    monkeypatch.setattr(grammar, "form_of", lambda word, tag: word.forms[tag])
    mnb.set_language("es")
    for template in EVERYDAY:
        for seed in range(6):
            question = drawn(template, seed)
            assert not set("{}[]£") & set(f"{question!r} {question.worked}")


@pytest.mark.parametrize(
    ("template", "numbers", "words"),
    [
        (combining.missing_every_time, ["buses", 20], "ninguno de los tres próximos autobuses llegue tarde?"),
        (combining.missing_every_time, ["flowers", 20], "ninguna de las tres próximas flores sea blanca?"),
        (one_go.count_from_a_chance, ["socks", 2, 3, 4], "Un cajón contiene 20 calcetines."),
        (combining.moved_between_two, ["sweets", 2, 3, 4, 5], "Otra contiene 4 de limón y 5 de menta."),
        (sets.told_that_it_did_not, ["bikes", 10, 60, 20], "Sabiendo que no está averiada"),
        (sets.among_those_who_do, ["sports", 3, 4, 5, 6], "probabilidad de que no juegue al tenis?"),
    ],
)
def test_words_agree_with_their_setting(template, numbers, words):
    mnb.set_language("es")
    assert words in template(Draws(numbers)).ask
