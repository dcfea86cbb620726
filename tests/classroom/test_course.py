"""Every lesson: its figures, its questions, its board and its notebook."""

import re
from collections import Counter
from fractions import Fraction

import nbformat
import pytest

from muppetnb.chance.intervals import wilson
from muppetnb.classroom.activities import Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_file.values import run_python
from muppetnb.classroom.questions import Check, MultipleChoice, Question, SelfCheck
from muppetnb.course import plan, plans
from tests.classroom.pupils import right_answer, typed
from tools.notebooks import COURSE

# Worked out apart from the package.
FIGURES = {
    1: {"spins": "40", "exact": "3/40", "not": "37/40", "set": "14/40"},
    2: {"first-roll": "1/3", "second-roll": "1/18", "exact": "2/5", "after-turn": "2/5", "given-miss": "1/3"},
    3: {"recall": "2/5", "exact": "0.610", "halve": "400", "misses": "2"},
    4: {"two": "1/12", "exact": "7/12", "green-mean": "10/3", "both-mean": "13/3"},
    5: {"recall": "2/5", "streak": "27/125", "fourth": "54/625", "exact": "2/5", "one-of-three": "54/125"},
    6: {"if-green": "1/6", "if-both": "1/2", "count": "80", "exact": "3/4", "evens": "1/4"},
    7: {"recall": "2/5", "one-turn": "1/5", "at-the-well": "2.976", "exact": "0.192"},
    8: {"enough": "2500", "race": "6/11"},
    9: {"limit": "0.353"},
}

each_lesson = pytest.mark.parametrize("lesson", plans(), ids=lambda lesson: lesson.stem)


def each(kind):
    found = [(p.number, step) for p in plans() for step in p.steps if isinstance(step, kind)]
    return pytest.mark.parametrize("step", [pytest.param(step, id=f"{n}-{step.key}") for n, step in found])


@each_lesson
def test_the_answers_are_the_known_figures(lesson):
    answers = {q.key: float(q.answer) for q in lesson.questions if isinstance(q, Check)}
    expected = {key: float(Fraction(figure)) for key, figure in FIGURES[lesson.number].items()}
    assert answers == pytest.approx(expected, abs=5e-4)


def test_the_seven_state_chain_and_the_walk():
    figures = run_python(plan(7).source.path, plan(7).source.code)
    turns = list(figures["TURNS_FROM"].values())
    assert turns == [Fraction(n) for n in ["4.176", "4.176", "4.416", "4.656", "4.944", "5.28"]]
    assert round(figures["WALK"], 3) == 10.026


@each(Question)
def test_the_right_answer_is_accepted(step):
    assert step.mark(right_answer(step)).right


@each(SelfCheck)
def test_each_misconception_gets_its_own_reply(step):
    if isinstance(step, MultipleChoice):
        replies = {letter: option.reply for letter, option in step.lettered.items() if option.reply}
        assert len(replies) == len(step.options) - 1
    else:
        replies = {typed(value, step.kind): reply for value, reply in step.misconceptions}
        assert len(replies) == len(step.misconceptions)
    assert len(set(replies.values())) == len(replies) > 0
    assert step.hints
    for answer, reply in replies.items():
        assert step.mark(answer) == (False, reply)


@pytest.mark.parametrize("text", ["1/3", "2/6", "33%", "0.333"])
def test_one_third_for_the_jump_asks_about_the_turn_symbol(text):
    assert "What happens on the turn symbol?" in plan(2).step("exact").mark(text).reply


@each(Trial)
def test_a_go_ends_in_a_listed_outcome(step):
    assert {step.quick_go(seed) for seed in range(20)} <= set(step.outcomes)


@pytest.mark.parametrize("lesson", plans()[:7], ids=lambda lesson: lesson.stem)
def test_goes_on_the_real_board_agree_with_the_exact_chance(lesson):
    hits, tries = lesson.measure.score(Counter(map(lesson.board.quick_go, range(1500))))
    low, high = wilson(hits, tries)
    assert abs(hits / tries - lesson.measure.exact) < 0.8 * (high - low)  # about 3 standard errors


@each(Simulation)
def test_a_simulation_agrees_with_its_exact_chance(step):
    assert step.experiment.simulate(20_000, 1).p(step.event) == pytest.approx(
        step.experiment.p(step.event), abs=0.012
    )


@each_lesson
def test_a_step_needs_only_earlier_steps_and_the_board_needs_the_prediction(lesson):
    keys = [step.key for step in lesson.steps]
    assert len(set(keys)) == len(keys)
    assert all(set(step.needs) <= set(keys[:place]) for place, step in enumerate(lesson.steps))
    assert "guess" in lesson.board.needs
    assert "guess" in lesson.step("simulation").needs
    assert sum(lesson.notes.minutes) == 45


@each_lesson
def test_the_notebook_shows_every_step_in_order(lesson):
    cells = nbformat.read(COURSE / f"{lesson.stem}.ipynb", as_version=4).cells
    assert cells[0].source.startswith(f"# Lesson {lesson.number}: {lesson.title}\n")
    first, *steps, hand_in, further = [cell for cell in cells if cell.cell_type == "code"]
    assert f"mnb.lesson({lesson.number})" in first.source
    assert "from muppetnb.rules" not in further.source
    assert hand_in.source == "lesson.hand_in()"
    for cell, step in zip(steps, lesson.steps, strict=True):
        [output] = cell.outputs
        assert cell.source == f'lesson.{"ask" if isinstance(step, Question) else "show"}("{step.key}")'
        assert ("image/png" in output.data) == isinstance(step, Trial)
        assert (step.prompt in output.data["text/plain"]) != bool(isinstance(step, Question) and step.needs)


@each_lesson
def test_the_committed_notebook_gives_no_answer_away(lesson):
    cells = nbformat.read(COURSE / f"{lesson.stem}.ipynb", as_version=4).cells
    outputs = [output for cell in cells[:-2] for output in cell.get("outputs", [])]  # the last are examples
    text = " ".join(
        [cell.source for cell in cells] + [out.get("data", {}).get("text/plain", "") for out in outputs]
    )
    chances = [Fraction(2, 5)] + [
        q.answer for q in lesson.questions if isinstance(q, Check) and q.kind != "count"
    ]
    for chance in chances:
        for spoiler in (str(chance), f"{float(chance):.3g}", f"{float(chance) * 100:.3g}%"):
            if spoiler not in ("0.5", "50%"):  # these have other uses
                assert not re.search(rf"(?<![\d./]){re.escape(spoiler)}(?![\d/])", text)
    assert not any(
        question.worked in text for question in lesson.questions if isinstance(question, SelfCheck)
    )


@pytest.mark.parametrize("number", [0, 10, "2", 2.0, True])
def test_there_are_nine_lessons(number):
    with pytest.raises(ValueError, match="numbered 1 to 9"):
        plan(number)


def test_a_mistyped_step_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'guess'"):
        plan(2).step("gess")
