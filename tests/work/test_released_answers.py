"""What the first release stored opens whole. It wrote these fixtures itself: never change them."""

import json
import shutil
from pathlib import Path

import pytest

import muppetnb as mnb
from muppetnb.course import plan, plans
from muppetnb.errors import SaveError
from muppetnb.lessons import progress
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.pages.notebooks import Lesson
from muppetnb.storage import Store
from muppetnb.work.hand_in import from_code, from_json, to_code
from muppetnb.work.lineage import by_pupil
from muppetnb.work.work import Work
from tests.lessons.pupils import store_in
from tests.widgets.driving import fill, press, words

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = FIXTURES / "released-answers"
MEANING = json.loads((RELEASED / "meaning.json").read_text("utf-8"))
FILE = (FIXTURES / "hand-in.json").read_text("utf-8")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(RELEASED / "kept", tmp_path / ".muppetnb")
    yield tmp_path
    for file in (RELEASED / "kept").glob("*/*"):
        assert (tmp_path / ".muppetnb" / file.parent.name / file.name).read_bytes() == file.read_bytes()


def opened(number, folder, notebook=None):
    return Lesson(plan(number), store_in(folder, notebook or f"{plan(number).stem}.ipynb"))


def handed_in(name):
    work = from_code((RELEASED / f"hand-ins/{name}.txt").read_text("utf-8"))
    assert work == from_json((RELEASED / f"hand-ins/{name}.json").read_text("utf-8"), name)
    return work


def changed(**change):
    return from_json(json.dumps(json.loads(FILE) | change), "It")


def rows(works):
    merged = [Work.merged(own) for own in by_pupil(works)]
    return sorted((work.name, progress.own_score(plan(2), work)) for work in merged)


def test_the_first_hand_in():
    work = from_code((FIXTURES / "hand-in-code.txt").read_text("utf-8"))
    assert work == from_json(FILE, "it")
    assert rows([work]) == [("Zoë's table", (8, 20))]
    assert (work.answer("exact").tries, work.answer("given-miss").hints) == (["1/3", "2/5"], 1)
    assert work.simulated("simulation") == (4012, 10_000)


@pytest.mark.slow
@pytest.mark.parametrize("course", plans()[: len(MEANING)], ids=lambda course: course.stem)
def test_each_lesson_means_what_it_meant(course, folder):
    lesson, meaning = opened(course.number, folder), MEANING[course.id]
    work = lesson.book.work
    released = json.loads((FIXTURES / "released-notebook-cells.json").read_bytes())
    cells = str(next(cells for name, cells in released.items() if name.startswith(course.stem)))
    added_since = [step.key for step in course.steps if f'("{step.key}")' not in cells]
    assert len(added_since) < len(course.steps) / 2
    assert (work.name, progress.left_to_do(course, work, added_since)) == ("Zoë", "")
    assert list(progress.own_score(course, work)) == meaning["score"]
    for key, tries in meaning["choices"].items():
        question = course.step(key)
        assert [[each.standard, each.right] for each in question.attempt(work).tries] == tries
    for trial in (step for step in course.steps if isinstance(step, BoardStep)):
        assert list(trial.goes_by_label(work).values()) == list(range(1, len(trial.outcomes) + 1))
    assert ("of 20 games" if course.number > 7 else "out of 100 trials") in words(lesson.show("simulation"))
    assert opened(course.number, folder).book.work == work
    press(lesson.show("simulation"), "Play 20" if course.number > 7 else "Run 10")
    simulated = course.step("simulation").simulated(lesson.book.work)
    assert simulated.tries == (40 if course.number > 7 else 110)


def test_each_notebook_finds_its_own_and_what_was_set_aside_is_listed(folder):
    sam = opened(2, folder, "Sam's copy.ipynb")
    assert (sam.book.work.name, sam.book.work.answer("exact").shown) == ("Sam", True)
    sam.record("board", ["pool"])
    assert rows([opened(2, folder, "Sam's copy.ipynb").book.work]) == [("Sam", (4, 8))]
    assert opened(1, folder, "renamed.ipynb").book.work.name == "Zoë"
    renamed = opened(2, folder, "renamed.ipynb")
    assert renamed.book.undecided
    press(renamed.start(), "Last year: 1 of 10 questions, 0 goes")
    assert renamed.book.work.answer("guess").tries == ["90%"]


def test_a_design_keeps_its_rules_and_its_test(folder):
    rock = opened(9, folder, "Sam's copy.ipynb").show("design").form.match()
    assert (rock.cards, rock.green[-1], rock.succeeds) == (1, 1, (2, 3, 4))
    lesson = opened(9, folder)
    design, report = lesson.show("design"), "own Muppet: always one step. 20 games. Too early to say."
    fill(design, Who_starts="blue")
    assert report not in words(design) + words(lesson.hand_in())
    fill(design, Who_starts="red")
    press(design, "Play 20")
    assert all(report in words(panel) for panel in (design, lesson.hand_in()))
    press(design, "Forget these games")
    assert report not in words(design) + words(lesson.hand_in())


@pytest.mark.parametrize(
    "content", [FILE[:100], FILE.replace('"format": 1', '"format": 3')], ids=["cut", "newer"]
)
def test_a_file_that_can_not_be_opened_is_named_and_left(tmp_path, content):
    file = tmp_path / ".muppetnb/mine.ipynb/lesson-2.json"
    file.parent.mkdir(parents=True)
    file.write_text(content)
    assert "mine.ipynb/lesson-2.json is" in words(opened(2, tmp_path).start())
    assert file.read_text() == content


def test_revisions_count_once_and_partners_are_two():
    earlier, later = handed_in("pair-earlier"), handed_in("pair-later")
    assert rows([later, earlier, later]) == [("Pair", (10, 25))]
    assert rows([handed_in("partner-ann"), handed_in("partner-bo")]) == [("Ann", (9, 25)), ("Bo", (12, 25))]
    lesson = Lesson(plan(2))
    lesson.book.go_on_from(earlier)
    lesson.record("board", ["pool"])
    assert rows([earlier, later, from_code(lesson.code)]) == [("Pair", (11, 26))]


def tallied(works):
    Store.use(Store(None))
    book = mnb.markbook("8B")
    for work in works:
        book.add(to_code(work))
    tally = book.tally("2")
    return len(tally.groups), tally.pooled


@pytest.mark.parametrize("order", [1, -1])
def test_partners_share_just_the_goes_of_their_pairs_code(order):
    pair, *partners = map(handed_in, ["pair-earlier", "partner-ann", "partner-bo"])
    assert tallied([pair, *partners][::order]) == (2, (13, 30))
    assert tallied(partners[::order]) == (2, (12, 28))  # without that code, nothing can count twice


@pytest.mark.parametrize("name", ["", "Table {}"])
def test_copies_of_one_folder_that_predicted_alike_keep_all_their_goes(name):
    counts = [{"board": {"pool": 8, "back 4": n % 13, "back 5": 12 - n % 13}} for n in range(15)]
    works = [
        changed(name=name.format(n), counts=each, runs={"simulation": [n, 100]})
        for n, each in enumerate(counts)
    ]
    assert tallied(works) == (15, (120, 300))


def test_copies_of_one_folder_that_predicted_differently_share_no_goes():
    guesses = [{"guess": {"tries": [f"{n}%"], "hints": 0, "shown": False}} for n in range(15)]
    works = [changed(name="", answers=answers) for answers in guesses]
    assert (len(rows(works)), progress.own_score(plan(2), Work.merged(works))) == (15, (120, 300))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"lesson": 12}, "lesson"),
        ({"name": "x" * 61}, "60"),
        ({"name": "\ud800"}, "has been changed"),
        ({"counts": {"board": {"pool": -1}}}, "counts"),
        ({"runs": {"simulation": [5, 4]}}, "more results than trials"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_changed_hand_in_is_refused_with_its_cause(change, why):
    with pytest.raises(SaveError, match=why):
        changed(**change)
