"""The steps that run any bag, die or spinner."""

from collections import Counter
from random import Random

import pytest

import muppetnb as mnb
from muppetnb.lessons.kinds.play.stages import staged_go
from muppetnb.lessons.widgets.panels import panel_for
from tests.lessons.lesson_files import HEAD, SOCKS, block, saved
from tests.widgets.driving import fill, on_show, press, words


def lesson_of(folder, event, *lines):
    use = ['experiment = "e"', f"event = {event}"]
    steps = block("play", 'id = "p"', *use) + block("simulate", 'id = "s"', *use)
    return mnb.lesson(saved(folder, HEAD + block("experiment", 'id = "e"', *lines) + steps))


def test_socks_come_out_one_by_one_and_the_bag_shrinks(tmp_path):
    lesson = mnb.lesson(saved(tmp_path, SOCKS))
    panel = lesson.show("drawer")
    assert "A bag with 3 × red, 5 × blue" in words(panel)
    press(panel, "Draw")
    assert "0 goes so far" in words(panel)
    press(panel, "Draw again")
    assert "2 × red, 5 × blue" in words(panel) or "3 × red, 4 × blue" in words(panel)
    assert "1 go so far" in words(panel)
    press(panel, *["Draw", "Draw again"] * 4, "10 quick goes")
    assert lesson.book.work.counts("drawer").total() == 15


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("red red, Blue red", (1, 2)),
        ("red, red", (1, 1)),
        ("(red, blue), (blue, blue) x 3; red, red", (4, 5)),
        ("red, blue blue, red", None),
        ("red red, red green", None),
        ("red red x 5000", None),
        ("", None),
    ],
)
def test_real_results_are_all_added_or_none(tmp_path, typed, score):
    lesson = mnb.lesson(saved(tmp_path, SOCKS))
    panel = lesson.show("drawer")
    fill(panel, Real_results=typed)
    press(panel, "Add them")
    assert lesson.book.plan.board.score(lesson.book.work) == (score or (0, 0))
    assert (panel.real.value, bool(panel.notice.text)) == (("", False) if score else (typed, True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "lines", "typed", "score"),
    [
        ("[5, 6]", ["die = 6"], "4 6 1,5", (2, 4)),
        ('"<b>"', ['spinner = { "<b>" = 1, lose = 3 }'], "<b>, lose x2", (1, 3)),
        ('"pool"', ['game = "well_jump"'], "pool, back 4", (1, 2)),
        ('"own 3"', ['game = "script"'], "own 3", (1, 1)),
        ("{ at_most = 2 }", ['game = "rolls_per_jump"'], "1 2 3 yes", (3, 4)),
        ("{ not = 1 }", ["die = 2", "until = 1"], "1 2 3", (2, 3)),
        ("{ has = 6 }", ["die = 6", "repeat = 4"], "1 2 3 6, 1 1 1 1", (1, 2)),
        ("{ at_least = 350 }", ["die = 6", "total = 100"], "351", (1, 1)),
        ("{ same = true }", ["bag = { a = 300, b = 500 }", "hand = 2"], "b a, b b", (1, 2)),
    ],
)
def test_any_experiment_can_be_played_and_simulated(tmp_path, event, lines, typed, score):
    lesson = lesson_of(tmp_path, event, *lines)
    panel, book = lesson.show("p"), lesson.book
    fill(panel, Real_results=typed)
    press(panel, "Add them")
    assert book.plan.board.score(book.work) == score
    button = next(each for each in on_show(panel) if "mnb-primary" in each._dom_classes)
    for _ in range(6):
        button.click()
    assert book.work.counts("p").total() >= score[1] + 2
    assert "<b><b>" not in words(panel)
    press(simulation := lesson.show("s"), "Run 100")
    tomorrow = panel_for(book, book.plan.step("s"))
    assert tomorrow.explorer.sample.counts == simulation.explorer.sample.counts
    assert book.work.simulated("s").tries == 100


@pytest.mark.slow
def test_goes_told_by_stages_have_the_right_chances():
    die, rng = mnb.Die(range(1, 7)), Random(1)
    tangled = mnb.Die([0, 1]).then(lambda n: die.given(6) if n else 0)
    for experiment in (tangled, mnb.well_jump(), mnb.Bag({"r": 1, "b": 3}).take(2)):
        goes = [staged_go(experiment, str, rng) for _ in range(2_000)]
        counts = Counter(go.outcome for go in goes)
        assert all(
            abs(counts[outcome] / 2_000 - chance) < 0.04 for outcome, chance in experiment.exact().items()
        )
    assert all(tuple(drawn.branch.label for drawn in go.stages) == go.outcome for go in goes)
