"""Everyday questions in Spanish, whose settings' words must agree with the sentences that they stand in."""

import pytest

import muppetnb as mnb
from muppetnb.course.practice.everyday import combining, one_go, sets
from muppetnb.exercises.variants import exercise
from muppetnb.language import grammar, speaking
from muppetnb.lessons.kinds.diagrams.diagrams import DiagramFillIn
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


@pytest.mark.parametrize(
    ("template", "numbers", "label"),
    [
        (combining.fill_a_tree_and_follow_it, ["trains", 10, 60, 20], "a tiempo"),
        (combining.fill_a_tree_of_two_picks, ["socks", 2, 3], "gris"),
        (sets.fill_a_frequency_tree, ["bikes", 10, 60, 20, 200], "no averiada"),
        (sets.fill_a_venn_diagram, ["sports", 3, 4, 5, 6], "fútbol"),
        (sets.fill_a_table, ["shopping", 3, 4, 5, 6], "leche"),
    ],
)
def test_a_diagram_is_shown_in_spanish_and_stored_as_in_english(template, numbers, label):
    def solved() -> tuple[str, str]:
        (step,) = template(Draws(numbers)).before
        assert isinstance(step, DiagramFillIn)
        typed = step.as_typed({id: step.slots[id].value for id in step.places})
        return step.stored(typed), step.drawn_solved()

    with speaking("es"):
        stored, picture = solved()
    assert stored == solved()[0]
    assert label in picture
