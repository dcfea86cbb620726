"""The course gives nothing away, and its replies name the mistake that was made."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from muppetnb.chance.formatting import as_fraction
from muppetnb.course import plan, plans
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.prose import plain
from muppetnb.lessons.typed_numbers import Unclear, read
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.reports.pack.worksheets import worksheet_html
from muppetnb.work.entries import Designed, Played
from tests.widgets.driving import fill, press, words

CHOICES = [step for each in plans() for step in each.steps if isinstance(step, MultipleChoice)]
COINCIDENCES = {(3, "misses", "expected")}  # 40 classes, and 40 jumps


def test_the_right_option_has_no_favourite_place():
    places = Counter()
    for choice in CHOICES:
        first, *_, last = choice.options
        places["first" if not first.reply else "last" if not last.reply else "between"] += 1
    assert max(places.values()) - min(places.values()) <= 2
    assert len(places) == 3


@pytest.mark.parametrize("end", [min, max])
def test_the_right_option_is_not_told_by_its_length(end):
    told = 0
    for choice in CHOICES:
        lengths = [len(plain(option.text)) for option in choice.options]
        told += len(plain(choice.solution)) == end(lengths) and lengths.count(end(lengths)) == 1
    assert told <= len(CHOICES) * 2 / 5


def states(text, check):
    answer = as_fraction(check.answer)
    for number in re.findall(r"\d+(?:[./]\d+)?%?", text):
        if check.kind == "chance" and not number.isdigit():
            figure = read(number.rstrip("%"), "number").times(Fraction(1, 100 if "%" in number else 1))
        elif (check.kind != "chance" and "%" not in number and answer > 12) or (
            "." in number and "%" not in number
        ):
            figure = read(number, "number")
        else:
            continue
        if figure.value == answer or (figure.is_precise and figure.rounds(answer) and not number.isdigit()):
            return True
    return False


def test_no_question_states_an_earlier_answer():
    found = set()
    for lesson in plans():
        asked = [question for question in lesson.questions if not question.exit]
        for place, later in enumerate(asked):
            text = plain(" ".join([later.prompt, *(option.text for option in getattr(later, "options", ()))]))
            checks = (each for each in asked[:place] if isinstance(each, Check))
            found |= {(lesson.number, later.key, each.key) for each in checks if states(text, each)}
    assert found == COINCIDENCES


def test_a_tree_that_is_rightly_rounded_is_asked_for_another_digit():
    tree = plan(10).step("tree")
    rough, fine = (
        tree.as_typed({id: round(float(tree.slots[id].value), n) for id in tree.places}) for n in (1, 2)
    )
    with pytest.raises(Unclear, match="another digit"):
        tree.mark(rough)
    assert tree.marked_try(None, tree.stored(rough)).mistake == "rough"
    assert tree.mark(fine).right


def test_a_missed_not_is_named():
    shading = plan(11).step("shade-and-not")
    assert "B′ is everything outside B" in shading.mark(shading.as_typed(["AB"])).reply


def test_a_sketch_has_to_total_about_one():
    sketch = plan(5).step("sketch")
    low = sketch.as_typed(dict.fromkeys(sketch.places, 0.05))
    with pytest.raises(Unclear, match="add up to 35%"):
        sketch.mark(low)
    assert sketch.marked_try(None, low), "one that is locked in already stays"
    assert "overlap by 33%" in sketch.comparison(low)


def test_lesson_2s_own_tree_has_no_boxes_and_no_answer():
    description = plan(2).step("your-tree").chart().description
    assert "1/6" in description
    assert "blank" not in description
    assert "1/18" not in description


def test_lesson_3s_classes_share_one_scale():
    step = plan(3).step("classes")
    assert len({step.chart(label)._figure.axes[0].get_ylim() for label in list(step.settings)[::3]}) == 1


def test_a_design_is_done_only_if_it_is_changed_tested_and_can_be_won():
    step, fair = plan(9).step("design"), plan(9).notes.matches["Fair for two"]

    def after(match, games, wins):
        lesson = Lesson(plan(9))
        lesson.book.add(Designed("design", match.key))
        lesson.book.add(Played("design", match.key, games, {"red": wins}, 50 * games))
        return lesson.book.work

    assert not step.is_done(after(step.match, 2_000, 2_000))
    assert not step.is_done(endless := after(fair, 200, 0))
    assert "most games never end" in step.report(endless)
    assert step.is_done(after(fair, 200, 200))


def test_a_faulty_design_hands_in_no_other_and_earlier_ones_are_listed():
    lesson, fair = Lesson(plan(9)), plan(9).notes.matches["Fair for two"]
    lesson.answer("guess", "30%")
    lesson.book.add(Designed("design", fair.key))
    lesson.book.add(Played("design", fair.key, 12_000, {"red": 6_000, "blue": 6_000}, 500_000))
    design, step = lesson.show("design"), lesson.book.plan.step("design")
    assert "Your earlier designs" not in words(design)
    fill(design, Who_starts="green")
    assert not step.is_done(lesson.book.work)
    assert "none is handed in" in step.report(lesson.book.work)
    assert "Your earlier designs" in words(design)
    assert "red 50%" in words(design)
    press(design, "Go back to it")
    assert step.is_done(lesson.book.work)
    assert design.form.match() == fair
    assert "Your earlier designs" not in words(design)


def test_a_simulation_keeps_its_curve_when_the_page_is_turned():
    lesson = Lesson(plan(2))
    lesson.answer("guess", "30%")
    view = lesson.pages()

    def stretches():
        view.go_to("simulation")
        return len(view._panels["simulation"].explorer.sample._stretches)

    stretches()
    view._panels["simulation"].explorer.run(1_000)
    before = stretches()
    view.turn_to(0)
    assert stretches() == before > 20


def test_lesson_1s_script_is_printed_once():
    assert worksheet_html(plan(1)).count('alt="The Script.') == 1
