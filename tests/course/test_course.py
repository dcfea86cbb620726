"""Every lesson: its figures, its questions, its board and its notebook."""

import re
from collections import Counter
from fractions import Fraction
from math import comb
from statistics import mean

import nbformat
import pytest

from muppetnb.chance.proportion import wilson
from muppetnb.course import plan, plans
from muppetnb.lessons.file.values import python_names
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.built import BuiltQuestion
from muppetnb.lessons.kinds.diagrams.fill_in import UNEXPLAINED, FillIn
from muppetnb.lessons.kinds.diagrams.shading import Shading
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.standards import GCSE, STANDARDS
from muppetnb.lessons.step import Learned
from tests.lessons.pupils import quick_goes, right_answer, typed
from tools.notebooks import COURSE

# Worked out apart from the package.
FIGURES = {
    1: {"spins": "40", "exact": "3/40", "not": "37/40", "set": "14/40"},
    2: {"first-roll": "1/3", "second-roll": "1/18", "exact": "2/5", "after-turn": "2/5", "given-miss": "1/3"},
    3: {"recall": "2/5", "expected": "40", "exact": "0.610", "margin": "9.5", "halve": "400", "misses": "2"},
    4: {"two": "1/12", "exact": "7/12", "green-mean": "10/3", "both-mean": "13/3"},
    5: {"recall": "2/5", "streak": "27/125", "fourth": "54/625", "exact": "2/5", "one-of-three": "54/125"},
    6: {"if-green": "1/6", "if-both": "1/2", "count": "80", "exact": "3/4", "evens": "1/4"},
    7: {"recall": "2/5", "one-turn": "1/5", "at-the-well": "2.976", "exact": "0.192"},
    8: {"enough": "2500", "race": "6/11"},
    9: {"limit": "0.353"},
}
EXIT_TICKETS = {
    1: {"spinner": 1 - 0.35 - 0.2, "coins": 2 / 4, "pin": 36 / (36 + 24)},
    2: {"lights": 0.3 * 0.6, "cards": mean(card % 2 == 0 for card in range(4, 11))},
    3: {"seeds": 240 * 0.85},
    4: {"alarms": 0.9 + 0.7 - 0.9 * 0.7, "stall": mean([20, 5, 5, 5, 0, 0, 0, 0, 0, 0])},
    5: {"archer": 0.8**2 * 0.2, "penalties": comb(3, 2) * 0.9**2 * 0.1},
    6: {"walkers": 14 / (14 + 10), "test": 0.02 * 0.9 / (0.02 * 0.9 + 0.98 * 0.1)},
    7: {"weather": 1 - (0.8 * 0.2 + 0.2 * 0.7), "route": mean([12, 12, 12, 32])},
    8: {"poll": 1 / 0.05**2},
    9: {"dice": mean(abs(a - b) <= 2 for a in range(6) for b in range(6))},
}
DIAGRAMS = {
    (1, "scale"): "1/2 0 9/10 1/4 1",
    (2, "two-rolls"): "1/6 2/6 3/6 1/6 2/6 3/6",
    (4, "sorted"): "15 15 30 3 3 6 18 18",
    (6, "frequencies"): "120 120 60 60 20 100",
    (6, "timid"): "12 12 24 36 180 216 48 192",
    (7, "first-turn"): "1/6 1/6 1/6 3/6 2/5 3/5",
    (8, "round"): "1/6 5/6 1/6 5/6",
}

each_lesson = pytest.mark.parametrize("lesson", plans(), ids=lambda lesson: lesson.stem)


def each(kind):
    found = [(p.number, step) for p in plans() for step in p.steps if isinstance(step, kind)]
    return pytest.mark.parametrize("step", [pytest.param(step, id=f"{n}-{step.key}") for n, step in found])


@pytest.mark.parametrize("number", FIGURES)
def test_the_answers_are_the_known_figures(number):
    answers = {q.key: float(q.answer) for q in plan(number).questions if isinstance(q, Check)}
    expected = {key: float(Fraction(figure)) for key, figure in FIGURES[number].items()}
    expected |= {f"exit-{key}": figure for key, figure in EXIT_TICKETS[number].items()}
    assert answers == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(("number", "key"), DIAGRAMS)
def test_the_diagrams_hold_the_known_figures(number, key):
    step = plan(number).step(key)
    assert [step.slots[id].value for id in step.places] == list(map(Fraction, DIAGRAMS[number, key].split()))


def test_the_seven_state_chain_and_the_walk():
    figures = python_names(plan(7).source.path, plan(7).source.code)
    turns = list(figures["TURNS_FROM"].values())
    assert turns == [Fraction(n) for n in ["4.176", "4.176", "4.416", "4.656", "4.944", "5.28"]]
    assert round(figures["WALK"], 3) == 10.026


@each(Prediction | Check | MultipleChoice | Explanation | BuiltQuestion)
def test_the_right_answer_is_accepted(step):
    assert step.mark(right_answer(step)).right


@each(Check | MultipleChoice)
def test_each_misconception_gets_its_own_reply(step):
    if isinstance(step, MultipleChoice):
        replies = {letter: option.reply for letter, option in step.lettered.items() if option.reply}
        assert len(replies) == len(step.options) - 1
    else:
        replies = {typed(value, step.kind): reply for value, reply, *_ in step.misconceptions}
        assert len(replies) == len(step.misconceptions)
    assert len(set(replies.values())) == len(replies) > 0
    assert step.hints
    for answer, reply in replies.items():
        assert step.mark(answer) == (False, reply)


@each(FillIn)
def test_each_foreseen_mistake_in_a_diagram_is_wrong_and_explained(step):
    right = {id: step.slots[id].value for id in step.places}
    tries = [right | {id: values[id] for id in right if id in values} for _, values in step.traces]
    if step.kind == "count":  # a box for a frequency takes only whole numbers
        tries = [filling for filling in tries if all(value == int(value) for value in filling.values())]
    mistaken = [filling for filling in tries if not all(step.is_right(id, str(filling[id])) for id in right)]
    assert mistaken
    for filling in mistaken:
        assert step.diagnose(step.as_typed(filling)) not in (None, UNEXPLAINED)


@each(Shading)
def test_each_foreseen_mistake_in_a_shading_is_wrong(step):
    for _, parts in [*step.mistaken, (None, set(step.parts) - step.answer)]:
        if (shaded := parts & set(step.parts)) and shaded != step.answer:
            assert not step.mark(step.as_typed(list(shaded))).right


@each_lesson
def test_a_lesson_ends_with_what_was_learned_and_a_short_exit_ticket(lesson):
    blocks = [
        block for page in lesson.pages for block in page.blocks if isinstance(block, Learned | Question)
    ]
    ticket = [question for question in lesson.questions if question.exit]
    assert len(ticket) in (2, 3)
    assert blocks[-len(ticket) :] == ticket
    assert isinstance(blocks[-len(ticket) - 1], Learned)
    assert sum(lesson.notes.minutes) == 45
    assert len(lesson.notes.minutes) == len(lesson.pages)


@each(SelfCheck)
def test_a_marked_question_says_what_it_practises(step):
    assert step.skill
    assert set(step.standards) <= set(STANDARDS)


def test_marked_questions_cover_the_gcse():
    practised = {
        code for p in plans() for q in p.questions if isinstance(q, SelfCheck) for code in q.standards
    }
    assert set(GCSE.standards) <= practised


def test_the_tree_of_the_jump_is_built_before_its_answer_is_asked_for():
    assert plan(2).step("exact").needs == ("two-rolls",)


@pytest.mark.parametrize("text", ["1/3", "2/6", "33%", "0.333"])
def test_one_third_for_the_jump_asks_about_the_turn_symbol(text):
    assert "What happens on the turn symbol?" in plan(2).step("exact").mark(text).reply


@each(BoardStep)
def test_a_go_ends_in_a_listed_outcome(step):
    assert set(quick_goes(step, 20)) <= set(step.outcomes)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", plans()[:7], ids=lambda lesson: lesson.stem)
def test_goes_on_the_real_board_agree_with_the_exact_chance(lesson):
    hits, tries = lesson.measure.score(Counter(quick_goes(lesson.board, 1500)))
    low, high = wilson(hits, tries)
    assert abs(hits / tries - lesson.measure.exact) < 0.8 * (high - low)  # about 3 standard errors


@each(Simulation)
def test_a_simulation_agrees_with_its_exact_chance(step):
    assert step.experiment.simulate(20_000, 1).p(step.event) == pytest.approx(
        step.experiment.p(step.event), abs=0.012
    )


@each_lesson
def test_a_step_needs_only_earlier_steps(lesson):
    keys = [step.key for step in lesson.steps]
    assert len(set(keys)) == len(keys)
    assert all(set(step.needs) <= set(keys[:place]) for place, step in enumerate(lesson.steps))


@pytest.mark.parametrize("number", FIGURES)
def test_the_board_and_the_simulation_need_the_prediction(number):
    assert "guess" in plan(number).board.needs
    assert "guess" in plan(number).step("simulation").needs


@each_lesson
def test_the_committed_notebook_gives_no_answer_away(lesson):
    cells = nbformat.read(COURSE / f"{lesson.stem}.ipynb", as_version=4).cells
    text = " ".join([*(cell.source for cell in cells), *cells[1].outputs[0].data.values()])
    chances = [Fraction(2, 5)] + [
        q.answer for q in lesson.questions if isinstance(q, Check) and q.kind != "count"
    ]
    for chance in chances:
        for spoiler in (str(chance), f"{float(chance):.3g}", f"{float(chance) * 100:.3g}%"):
            if spoiler not in ("0.5", "50%"):  # these have other uses
                assert not re.search(rf"(?<![\d./]){re.escape(spoiler)}(?![\d/])", text)
    assert not any(q.worked in text for q in lesson.questions if isinstance(q, SelfCheck) and q.worked)


@pytest.mark.parametrize("number", [0, len(plans()) + 1, "2", 2.0, True])
def test_only_a_lessons_number_opens_it(number):
    with pytest.raises(ValueError, match=f"numbered 1 to {len(plans())}"):
        plan(number)


def test_a_mistyped_step_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'guess'"):
        plan(2).step("gess")
