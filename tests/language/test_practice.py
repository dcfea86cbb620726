import re
from fractions import Fraction
from random import Random

import pytest

import muppetnb as mnb
from muppetnb.course.practice.wording import dec
from muppetnb.exercises.sheets import end_test, for_the_pack, worksheet
from muppetnb.exercises.variants import exercise, remade
from muppetnb.language import speaking
from muppetnb.lessons.templates import TEMPLATES, Draws, Problem
from muppetnb.lessons.typed_numbers import Unclear

EVERY_TEMPLATE = [
    pytest.param(skill, level, kind, id=template.__name__)
    for (skill, level), templates in TEMPLATES.items()
    for kind, template in enumerate(sorted(templates, key=lambda each: each.__name__))
]
ENGLISH_WORDS = re.compile(r"(?i)\b(the(?! Muppet)|and|of|is|that|not|with|for|in|it|to|so|or|from)\b|[{}\[]")


def problems(question):
    return [part for part in question.problem.parts if isinstance(part, Problem)]


def marked(question):
    """All that a mark or a stored try depends on."""
    answers = [
        (each.answer, each.kind, each.within, {value: id for value, (id, _) in each.mistakes.items()})
        for each in problems(question)
    ]
    return question.key, question.numbers, answers, [(each.key, marks) for each, marks in question.parts]


def words(question):
    replies = [reply for each in problems(question) for _, reply in each.mistakes.values()]
    return " ".join([repr(question), question.worked, *(each.hint for each in problems(question)), *replies])


def figures(text, decimal):
    return {each.replace(decimal, ".") for each in re.findall(rf"\d+(?:[{decimal}/]\d+)?", text)}


@pytest.mark.parametrize(("skill", "level", "kind"), EVERY_TEMPLATE)
def test_a_seed_gives_the_same_question_in_every_language(skill, level, kind):
    for seed in range(3):
        english = exercise(skill, level, seed, kind)
        expected, stated = marked(english), figures(repr(english), ".")
        for tag, decimal in [("es", ","), ("es-MX", ".")]:
            with speaking(tag):
                question = exercise(skill, level, seed, kind)
                assert marked(question) == marked(remade(english.key, english.numbers)) == expected
                assert figures(repr(question), decimal) == stated
                assert not ENGLISH_WORDS.search(words(question))
                assert decimal == "." or not re.search(r"\d\.(?!\d{3}\b)\d", words(question))


def test_no_template_draws_a_translated_word():
    for template in (each for templates in TEMPLATES.values() for each in templates):
        template(english := Draws(Random(1)))
        with speaking("es"):
            template(spanish := Draws(Random(1)))
        assert spanish.numbers == english.numbers, template.__name__


def test_a_question_that_pages_share_is_in_each_ones_language():
    question = exercise("trees", 2, 0, everyday=True)
    english = question.story, question.check.worked
    with speaking("es"):
        assert question.story != english[0]
        assert question.check.worked != english[1]
        assert question.in_english != repr(question)
    assert (question.story, question.check.worked) == english


def test_words_agree_with_what_is_done():
    mnb.set_language("es")
    asked = " ".join(exercise("independence", 1, seed).story for seed in range(200))
    assert set(re.findall(r"en (\w+ siguiente \w+)\?", asked)) >= {
        "la siguiente tirada",
        "el siguiente giro",
        "la siguiente extracción",
    }


def test_slips_with_one_answer_are_quoted():
    slips = [(id, Fraction(1, 4), f"{id}.") for id in "abc"]
    [(_, reply)] = Problem("?", Fraction(1, 3), "", "", *slips).mistakes.values()
    assert reply.endswith("“a.” or “b.” or “c.”")


def test_a_sheet_has_the_same_questions_and_room_in_every_language():
    def sheets():
        return worksheet(["trees", "venn"], seed=1), end_test(seed=1, versions=1)

    def shape(sheet):
        keys = [question.key for questions in sheet.versions.values() for question in questions]
        return sheet.name, keys, re.findall(r"--lines: (\d+)", sheet.html())

    expected = [shape(sheet) for sheet in sheets()]
    assert "10" in expected[0][2]
    mnb.set_language("es")
    assert [shape(sheet) for sheet in sheets()] == expected
    assert "<h1>Examen de probabilidad: solucionario" in sheets()[1].html(key=True)


@pytest.mark.slow
def test_the_packs_sheets_follow_the_language():
    english = for_the_pack()
    with speaking("es"):
        assert for_the_pack().keys() == english.keys()
        assert "Solucionario" in for_the_pack()["practice/index.html"]
    assert for_the_pack() is english


def marked_with(template, words):
    """The mark for the size of the right answer, with these words after it."""
    skill, level, kind = next(each.values for each in EVERY_TEMPLATE if each.id == template)
    check = exercise(skill, level, 0, kind).check
    return check.mark(check.with_reading(f"{dec(abs(check.answer))} {words}"))


@pytest.mark.parametrize(
    ("template", "english", "spanish"),
    [
        ("capture_and_recapture", "fish", "peces"),
        ("mark_on_a_scale", "cm", "centímetros"),
        ("spread_of_a_difference", "min", "minutos"),
        ("counters_to_add", "counters", "fichas"),
    ],
)
def test_an_answer_may_have_the_unit_that_the_story_names(template, english, spanish):
    assert marked_with(template, english).right
    with speaking("es"):
        assert marked_with(template, spanish).right
        with pytest.raises(Unclear):
            marked_with(template, "kg")


@pytest.mark.parametrize(
    ("tag", "template", "words"),
    [
        ("en", "forward_or_back", "spaces back"),
        ("en", "takings_at_a_stall", "loss"),
        ("es", "forward_or_back", "casillas de retroceso"),
        ("es", "takings_at_a_stall", "de pérdida"),
    ],
)
def test_a_word_that_stands_for_a_minus_sign_is_not_dropped_as_a_unit(tag, template, words):
    with speaking(tag), pytest.raises(Unclear):
        marked_with(template, words)


def test_a_two_way_table_reads_as_sentences():
    mnb.set_language("es")
    questions = (exercise("two-way-tables", 1, seed, everyday=True) for seed in range(40))
    drawn = " ".join(part.question.blank_diagram() for each in questions for part in each.parts)
    assert "toma té y no toma café" in drawn


def test_no_worked_solution_has_a_coefficient_of_0_or_1():
    kinds = range(len(TEMPLATES["random-variables", 3]))
    questions = (exercise("random-variables", 3, seed, kind, True) for seed in range(20) for kind in kinds)
    worked = {each.parts[0].question.worked for each in questions if each.template == "two_unknown_chances"}
    assert len(worked) > 5
    assert [each for each in worked if re.search(r"(?<![\d.])(?:[01][ab]|[01] ×)|÷ 1\b", each)] == []
