"""Each lesson of the course asks, stores and marks the same in every language."""

import pytest

from muppetnb import course
from muppetnb.language import local_numbers, speaking
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn
from tests.lessons.pupils import right_answer, typed

pytestmark = [
    pytest.mark.parametrize("number", course.numbers()),
    pytest.mark.parametrize("tag", ["es", "es-MX"]),
]


def marked(question, answer):
    mark = question.mark(question.with_reading(answer))
    return mark.right, mark.mistake


def facts_of(step):
    """All of a step that must not depend on the language."""
    facts = {"id": step.key, "kind": type(step), "needs": step.needs, "skill": step.skill}
    if isinstance(step, Check):
        facts["answer"] = step.answer, step.kind, step.within
        facts["mistakes"] = [(each.id, each.value) for each in step.misconceptions]
        figures = [step.answer, *(each.value for each in step.misconceptions)]
        facts["marks"] = [marked(step, local_numbers(typed(each, step.kind))) for each in figures]
        assert facts["marks"][0] == (True, ""), step.key
    if isinstance(step, MultipleChoice):
        facts["options"] = [(each.id, step.stored(each.id), marked(step, each.id)) for each in step.options]
        facts["shuffled"] = list(step.in_own_order("Gobo").choices)
    if isinstance(step, BuiltCheck):
        facts["answer"] = step.stored(right_answer(step))
        facts["mistakes"] = [each.id for each in step.usual_mistakes]
        assert marked(step, right_answer(step)) == (True, ""), step.key
    if isinstance(step, FillIn):
        facts["values"] = [(id, slot.value) for id, slot in step.slots.items()]
    if isinstance(step, Collecting):
        facts["outcomes"] = step.outcomes
    return facts


def test_steps_answers_mistakes_and_options_are_those_of_the_english(tag, number):
    english = course.plan(number)
    expected = list(map(facts_of, english.steps))
    with speaking(tag):
        spanish = course.plan(number)
        assert list(map(facts_of, spanish.steps)) == expected
    assert spanish.id == english.id
    assert spanish.title != english.title
    assert [len(page.steps) for page in spanish.pages] == [len(page.steps) for page in english.pages]


def test_a_lesson_has_no_faults(tag, number):
    for language in "en", tag:
        with speaking(language):
            assert course.plan(number).all_faults == []
