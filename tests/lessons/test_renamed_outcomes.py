"""Goes and simulated trials, after the lesson that they were made in is edited."""

from collections import Counter
from random import Random

import pytest

import muppetnb as mnb
from muppetnb.work.entries import Goes, Simulated
from muppetnb.work.hand_in import from_code, to_code
from muppetnb.work.work import Work
from tests.lessons.lesson_files import HEAD, block, saved
from tests.widgets.driving import press, words


@pytest.fixture
def edited(tmp_path):
    """The one lesson, opened afresh with another experiment and event."""

    def lesson(event, *lines):
        use = ['experiment = "e"', f"event = {event}"]
        steps = block("play", 'id = "p"', *use) + block("simulate", 'id = "s"', *use)
        return mnb.lesson(saved(tmp_path, HEAD + block("experiment", 'id = "e"', *lines) + steps))

    return lesson


def goes_of(lesson):
    step, work = lesson.book.plan.board, lesson.book.work
    return step.counts(work), step.score(work)


@pytest.mark.parametrize(
    ("event", "bag", "counts"),
    [
        ('"rouge"', "rouge = 3, blue = 5", {"rouge": 2, "blue": 1}),
        ('"rouge"', "rouge = 3, bleu = 5", {"rouge": 2, "bleu": 1}),
        ('"red"', "blue = 5, red = 3", {"red": 2, "blue": 1}),
        ('"rot"', "blau = 5, rot = 3", {"rot": 2, "blau": 1}),
        ('"blue"', "blue = 3, red = 5", {"blue": 2, "red": 1}),
        ('"rouge"', "rouge = 6, bleu = 10", {"rouge": 2, "bleu": 1}),
    ],
)
def test_goes_follow_new_names_in_any_order(edited, event, bag, counts):
    edited('"red"', "bag = { red = 3, blue = 5 }").record("p", ["red", "red", "blue"])
    lesson = edited(event, f"bag = {{ {bag} }}")
    assert goes_of(lesson) == (counts, (2, 3))
    page = words(lesson.show("p"))
    assert "2 in 3" in page
    assert "has changed" not in page


def test_the_event_tells_equal_chances_apart(edited):
    edited('"heads"', 'die = ["heads", "tails"]').record("p", ["heads", "heads", "tails"])
    assert goes_of(edited('"pile"', 'die = ["face", "pile"]')) == ({"pile": 2, "face": 1}, (2, 3))


def test_outcomes_that_are_alike_are_not_guessed_but_still_score(edited):
    edited('"a"', 'die = ["a", "b", "c"]').record("p", ["a", "b", "c", "c"])
    assert goes_of(edited('"a"', 'die = ["a", "z", "b"]')) == ({"a": 1, "b": 1, "z": 2}, (1, 4))
    lesson = edited('"x"', 'die = ["x", "y", "z"]')
    assert goes_of(lesson) == ({"x": 1, "b": 1, "c": 2}, (1, 4))
    page = words(lesson.show("p"))
    assert "4 goes so far" in page
    assert "b × 1 and c × 2. They still count" in page


def test_a_corrected_event_scores_the_same_goes_afresh(edited):
    edited('"red"', "bag = { red = 1, blue = 1 }").record("p", ["red", "red", "blue"])
    assert goes_of(edited('"blue"', "bag = { red = 1, blue = 1 }")) == ({"red": 2, "blue": 1}, (1, 3))


@pytest.mark.parametrize("bag", ["red = 4, blue = 5", "red = 5, blue = 3", "red = 3, blue = 4, green = 1"])
def test_goes_of_another_experiment_are_set_aside_until_it_is_put_back(edited, bag):
    edited('"red"', "bag = { red = 3, blue = 5 }").record("p", ["red", "red", "blue"])
    lesson = edited('"red"', f"bag = {{ {bag} }}")
    assert goes_of(lesson) == ({"red (earlier)": 2, "blue (earlier)": 1}, (0, 0))
    assert "your score leaves out 3 of them" in words(lesson.show("p"))
    assert lesson.book.is_done("p")
    assert goes_of(edited('"red"', "bag = { red = 3, blue = 5 }"))[1] == (2, 3)


def test_goes_with_only_labels_follow_their_spelling_and_no_more(edited):
    step = edited('"Red"', "bag = { Red = 3, bleu = 5 }").book.plan.board
    assert step.counts_in(Goes("p", {"red": 2, "blue": 1})) == {"Red": 2, "blue": 1}
    assert step.counts_in(Goes("p", {"Red": 2, "bleu": 1})) == {"Red": 2, "bleu": 1}


@pytest.mark.parametrize("stage", ["take = 2", "hand = 2", "hand = 3", "repeat = 3", "take = 8"])
def test_any_translation_and_order_keeps_every_go_and_trial(edited, stage):
    rng = Random(stage)

    def plan_with(names):
        items = rng.sample([f'"{name}" = {n}' for name, n in zip(names, (2, 3, 4), strict=True)], 3)
        return edited(f'{{ has = "{names[0]}" }}', f"bag = {{ {', '.join(items)} }}", stage).book.plan

    old = ["red", "blue", "a green sock with a name so long that its outcomes are stored by their digest"]
    first = plan_with(old)
    drawn = Counter(first.board.experiment.draw(rng) for _ in range(60))
    goes = first.board.entry_for(Counter(first.board.id_of(each) for each in drawn.elements()))
    work = from_code(to_code(Work(first.id, (goes,))))
    for _ in range(4):
        new = rng.sample([*old, "azul", "zinc", "mauve"], 3)
        renamed = dict(zip(old, new, strict=True))
        tidy = sorted if "hand" in stage else list
        expected = Counter(tuple(tidy(map(renamed.get, each))) for each in drawn.elements())
        later = plan_with(new)
        assert later.board.counts(work) == Counter(map(later.board.id_of, expected.elements()))
        assert later.board.score(work) == first.board.score(work)
        if first.board.labels:
            assert later.step("s").counts_in(first.step("s").entry_for(drawn)) == expected


def test_trials_follow_a_translation_and_a_new_event_but_not_new_chances(edited):
    panel = edited('"red"', "bag = { red = 3, blue = 5, green = 1 }").show("s")
    press(panel, "Run 100")
    red, blue, green = (panel.explorer.sample.counts[name] for name in ("red", "blue", "green"))
    panel = edited('"rot"', "bag = { gruen = 1, blau = 5, rot = 3 }").show("s")
    assert panel.explorer.sample.counts == Counter(rot=red, blau=blue, gruen=green)
    lesson = edited('"blue"', "bag = { red = 3, blue = 5, green = 1 }")
    assert lesson.book.plan.step("s").simulated(lesson.book.work) == (blue, 100)
    panel = edited('"red"', "bag = { red = 4, blue = 5, green = 1 }").show("s")
    press(panel, "Run 10")
    assert panel.explorer.sample.trials == 10
    assert "leaves out your earlier trials: 100 in all" in words(panel)


def test_trials_that_cannot_be_followed_stay_hits_and_misses(edited):
    run = edited('"a"', 'die = ["a", "b", "c"]').book.plan.step("s").entry_for(Counter(a=3, b=4, c=5))
    step = edited('"x"', 'die = ["x", "y", "z"]').book.plan.step("s")
    assert (
        step.counts_in(run)
        == step.counts_in(Simulated("s", 3, 12, {"b": 4, "c": 5}))
        == {"x": 3, "earlier misses": 9}
    )


@pytest.mark.parametrize("event", ["[5, 6]", "{ at_least = 5 }"])
def test_trials_stored_as_totals_are_given_no_outcomes_that_they_may_not_have_had(edited, event):
    lesson = edited(event, "die = 6")
    lesson.book.add(Simulated("s", 30, 100))
    panel = lesson.show("s")
    assert panel.explorer.sample.counts == {"earlier hits": 30, "earlier misses": 70}
    assert "30 out of 100 trials" in words(panel)
    press(panel, "Run 10")
    lesson.book.reveal(["s"])
    assert "out of 110 trials" in words(panel)
    assert "Exact chance: 1/3" in words(panel)


def test_a_trial_from_the_far_tail_keeps_its_outcome(edited):
    step = edited("1", "die = 2", "until = 1").book.plan.step("s")
    assert step.counts_in(step.entry_for(Counter({1: 3, 90: 1}))) == {1: 3, 90: 1}


def test_stamps_add_little_to_a_code(edited):
    lesson = edited('["red", "red"]', "bag = { red = 3, blue = 5 }", "take = 2")
    rng = Random(1)
    for _ in range(40):
        lesson.record("p", [lesson.book.plan.board.experiment.draw(rng)])
    work = lesson.book.work
    bare = Work(work.lesson, tuple(Goes("p", each.counts, id=each.id, at=each.at) for each in work.entries))
    assert len(to_code(work)) < len(to_code(bare)) + 150
