"""A class's markbook: whose work counts, and that nothing in it is ever lost."""

import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import muppetnb as mnb
from muppetnb.course import plan
from muppetnb.lessons.workbook import Workbook
from muppetnb.reports import classes
from muppetnb.storage import codes
from muppetnb.work.hand_in import from_code, to_json
from tests.lessons.pupils import code_of, jumper, progress, store_in

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-tallies"
TABLE = "Group,Successes,Tries\nZoë,8,20\nBack row,11,25\n"
GUESS, EXACT, EXPLAIN = map(plan(2).step, ["guess", "exact", "explain"])


@pytest.fixture
def book():
    return mnb.markbook("8B")


def in_new_kernel(folder, name="8B", notebook="results.ipynb"):
    store = store_in(folder, notebook)
    return classes.of_class(store, name) if name else classes.last_used(store)


def names(book, lesson=2):
    return [group.name for group in book.tally(lesson).groups]


def going_on_from(code, name):
    pupil = Workbook(plan(2), store_in(None))
    pupil.go_on_from(from_code(code))
    pupil.sign(name)
    return pupil


def test_a_code_counts_once_and_later_work_adds_to_it(book, tmp_path):
    pupil = jumper(name="Ana")
    early = code_of(pupil)
    assert repr(book.add(f"{early}\n{early}")).splitlines() == [
        "Lesson 2. Added Ana: 8 in 20.",
        "Lesson 2. Ana is already here, and counts once.",
    ]
    pupil.count(plan(2).board, ["pool"])
    (tmp_path / "later.json").write_text(to_json(pupil.hand_in()))
    assert "adds to an earlier hand-in" in repr(book.add(tmp_path / "later.json"))
    assert "already here" in repr(book.add(early))
    assert (names(book), book.pooled(2)) == (["Ana"], (9, 21))


def test_fifteen_copies_of_a_folder_are_fifteen_groups(book, tmp_path):
    (master := tmp_path / "master").mkdir()
    jumper(name="Teacher", folder=master).open(None)
    pairs = [jumper(folder=shutil.copytree(master, tmp_path / f"pair {n}")) for n in range(15)]
    book.add("\n".join(map(code_of, pairs)))
    assert (len(names(book)), book.pooled(2)) == (15, (120, 300))


@pytest.mark.parametrize("order", [1, -1])
def test_two_partners_are_two_rows_whose_shared_goes_count_once(book, order):
    shared = code_of(jumper(name="Ann and Bo"))
    ann, bo = going_on_from(shared, "Ann"), going_on_from(shared, "Bo")
    ann.count(plan(2).board, ["pool", "pool", "back 4"])
    for code in [shared, code_of(ann), code_of(bo)][::order]:
        book.add(code)
    tally = book.tally(2)
    assert {group.name: group.score for group in tally.groups} == {"Ann": (10, 23), "Bo": (8, 20)}
    assert book.pooled(2) == (10, 23)
    assert len(GUESS.guesses(list(tally.works.values()))) == 1

    copy = mnb.markbook("from the download")
    copy.add(tally.csv.decode(), lesson=2)
    book.add(tally.csv.decode(), lesson=2)
    assert copy.pooled(2) == book.pooled(2) == (10, 23)

    book.remove(each.id for group in tally.groups if group.name == "Ann" for each in group.results)
    assert (names(book), book.pooled(2)) == (["Bo"], (8, 20))


def test_going_on_from_an_earlier_code_adds_the_new_answers(book):
    pupil = jumper(name="Ann", tries=[])
    early = code_of(pupil)
    for guess in ("1/2", "1/6", "1/3"):
        pupil.answer(plan(2).step("first-roll"), guess)
    at_home = going_on_from(early, "Ann")
    at_home.answer(EXACT, "2/5")
    book.add(code_of(pupil))
    book.add(code_of(at_home))
    assert [(row["name"], row["question"]) for row in book.rows() if row["right"]] == [
        ("Ann", "first-roll"),
        ("Ann", "exact"),
    ]
    assert book.pooled(2) == (8, 20)


def test_namesakes_with_the_same_results_all_count(book):
    book.add(" ".join(code_of(jumper(name="Sam")) for _ in range(2)))
    for _ in range(2):
        book.add_group(2, "", "8", "20")
    book.add(book.tally(2).csv.decode(), lesson=2)
    assert (names(book), book.pooled(2)) == (["Sam", "Sam (2)", "Unnamed 1", "Unnamed 2"], (32, 80))


def test_a_code_takes_the_place_of_its_own_row(book):
    book.add(code := code_of(jumper(name="Ann")))
    for name, table in [("typed", "ann,8,20"), ("downloaded", book.tally(2).csv.decode())]:
        other = mnb.markbook(name)
        other.add(table, lesson=2)
        assert "takes the place" in repr(other.add(code))
        assert (names(other), other.pooled(2)) == (["Ann"], (8, 20))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("name", ["Ann & Bo", "ann", "Bo Diaz"])
def test_figures_that_were_called_out_before_the_last_goes_count_once(book, name, order):
    pair = jumper(name="Ann and Bo")
    pair.count(plan(2).board, ["pool", "back 4"])
    for text in [f"{name},8,20", code_of(pair)][::order]:
        book.add(text, lesson=2)
    assert (names(book), book.pooled(2), book.tally(2).doubts) == (["Ann and Bo"], (9, 22), [])


@pytest.mark.parametrize("order", [1, -1])
def test_other_figures_under_a_pupils_name_wait_for_the_teacher(book, order):
    ann = jumper(name="Ann Lee")
    *_, last = [book.add(text, lesson=2) for text in ["Ann,7,20", code_of(ann)][::order]]
    assert "Ann with 7 in 20 was typed in, and is not counted yet" in repr(last)
    assert (book.pooled(2), book.tally(2).dots) == ((8, 20), [(8, 20)])
    book.confirm_groups(2, "Ann")
    ann.count(plan(2).board, ["pool"])
    book.add(code_of(ann))
    assert (book.pooled(2), book.tally(2).doubts) == ((16, 41), [])
    book.add(code_of(jumper(name="Ann Wu")))  # whom she had not seen
    assert book.pooled(2) == (17, 41)


def test_codes_of_any_lessons_come_in_one_paste(book):
    spinner = Workbook(plan(1), store_in(None))
    spinner.count(plan(1).board, ["rival's Muppet", "any Set"])
    book.add(f"From Ann:\n{textwrap.fill(code_of(jumper()), 72)}\nand {code_of(spinner)} thanks")
    assert (book.pooled(1), book.pooled("2"), book.pooled(3)) == ((1, 2), (8, 20), (0, 0))


def test_good_codes_are_added_and_bad_ones_named(book):
    unknown = codes.pack("MNBWORK", {"muppetnb": "work", "format": 2, "lesson": "socks", "entries": []})
    pasted = [code_of(jumper())[:60], code_of(jumper(name="Ana")), unknown, code_of(jumper())[3:], "Sam,4,20"]
    with pytest.warns(UserWarning, match="Code 1 of 3"):
        report = book.add("\n".join(pasted))
    rows, headless, cut = report.refusals
    assert "Only the codes were read" in rows
    assert "lost its beginning" in headless
    assert "cut off" in cut
    assert "Work on the lesson 'socks' is kept" in repr(report)
    assert names(book) == ["Ana"]
    with pytest.raises(ValueError, match="cut off"):
        book.add(pasted[0])


def test_rows_tell_how_each_pupil_did_on_each_question(book):
    ann, bo = jumper(name="Ann", tries=["0.4"]), jumper(name="Bo", tries=["1/3"])
    for _ in range(3):
        bo.help_with(EXACT)
    bo.answer(EXACT, "2/5")
    ann.answer(EXPLAIN, "I have no idea at all.")
    ann.draft(EXPLAIN, "The turn symbol is rolled again.")
    book.add(code_of(ann) + code_of(bo) + code_of(jumper(name="Cy")))
    rows = {(row.pop("name"), row.pop("question")): tuple(row.values()) for row in book.rows()}
    assert {row[8:11] for row in rows.values()} == {(None, "", False)}  # no marks yet
    rows = {key: row[:8] for key, row in rows.items()}
    assert len(rows) == 3 * len(plan(2).questions)
    assert rows["Ann", "exact"] == (2, True, True, 1, 0, False, "0.4", "0.4")
    assert rows["Bo", "exact"] == (2, False, False, 2, 2, True, "1/3", "2/5")
    assert rows["Cy", "exact"][:4] == (2, True, False, 2)
    assert rows["Cy", "given-miss"][:4] == (2, False, False, 0)
    assert rows["Ann", "explain"][-2:] == ("I have no idea at all.", "The turn symbol is rolled again.")
    assert rows["Ann", "guess"][1:3] == (None, None)


def test_predictions_and_the_commonest_wrong_answers(book):
    pupils = [
        jumper("50%", ["2/6", "33%", "0.4"]),
        jumper("0,25", ["0.333", "1/2"]),
        jumper("1/2", ["2 in 5"]),
    ]
    book.add("\n".join(map(code_of, pupils)))
    assert sorted(GUESS.guesses(list(book.tally(2).works.values()))) == [0.25, 0.5, 0.5]
    assert progress(book.tally(2), EXACT) == (3, 1, 2, {"1/3 ≈ 33.3%": 2, "1/2 = 50%": 1})


def test_two_kernels_on_one_markbook_lose_nothing(tmp_path):
    one, other = in_new_kernel(tmp_path), in_new_kernel(tmp_path, "8 b")
    code = code_of(jumper())
    for number in range(10):
        (one, other)[number % 2].add(f"Group {number},8,20", lesson=2)
    one.add(code)
    other.add(code)
    assert one.pooled(2) == other.pooled(2) == in_new_kernel(tmp_path).pooled(2) == (88, 220)


def test_classes_live_side_by_side_and_outlast_renames(tmp_path):
    (folder := tmp_path / "maths").mkdir()
    in_new_kernel(folder, "8C").add("A,1,2", lesson=2)
    in_new_kernel(folder).add(TABLE, lesson=2)
    moved = folder.rename(tmp_path / "year 8")
    assert in_new_kernel(moved, "8C", "renamed.ipynb").pooled(2) == (1, 2)
    assert sorted(book.name for book in classes.markbooks(store_in(moved))) == ["8B", "8C"]


def test_what_was_cleared_is_found_again_after_a_restart(tmp_path):
    book = in_new_kernel(tmp_path)
    book.add(TABLE, lesson=2)
    book.add(code_of(jumper()))
    before = book.tally(2).groups
    book.clear(2)
    book.add("Other,1,2", lesson=2)

    book = in_new_kernel(tmp_path)
    [cleared] = book.contents.taken_out("2")
    book.restore(each.id for each in cleared.results)
    assert book.tally(2).groups[:3] == before
    totals = []
    for _ in range(5):
        in_new_kernel(tmp_path).undo(2)
        totals.append(book.pooled(2))
    assert totals == [(1, 2), (0, 0), (27, 65), (19, 45), (0, 0)]
    with pytest.raises(ValueError, match="nothing to undo"):
        book.undo(2)
    assert sum(len(each.results) for each in book.contents.taken_out("2")) == 4


def test_a_removed_code_can_be_handed_in_again(book):
    book.add(code := code_of(jumper()))
    book.clear(2)
    book.add(code)
    assert (book.pooled(2), book.contents.taken_out("2")) == ((8, 20), [])


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_released_tallies_open_whole_and_are_left_alone(tmp_path):
    hidden = shutil.copytree(RELEASED, tmp_path / ".muppetnb")
    old = files_in(hidden)
    for _ in range(2):
        book = in_new_kernel(tmp_path, None, "class-results.ipynb")
        assert [book.pooled(lesson) for lesson in (1, 2, 3, 9)] == [(5, 60), (67, 175), (0, 0), (1, 2)]
        typed, coded = (
            ["Zoë", "=Back row", "Unnamed 2", "Unnamed 3", "Total"],
            ["Ann", "Sam", "Sam (2)", "Unnamed 1"],
        )
        assert names(book) == typed + coded
        assert progress(book.tally(2), EXACT) == (3, 0, 2, {"1/3 ≈ 33.3%": 2, "1/2 = 50%": 1})
        assert ("Ann", "The turn symbol is rolled again.") in [
            (r["name"], r["first_answer"]) for r in book.rows()
        ]

        other = in_new_kernel(tmp_path, None, "8C results.ipynb")
        assert (other.name, other.pooled(2), other.pooled(4)) == ("8C results", (23, 60), (12, 20))
        assert [row.score for row in other.contents.taken_out("2")[0].results] == [(5, 20), (6, 20)]
        assert "tally-4-earlier" in other.remark
    assert old.items() <= files_in(hidden).items()

    book.clear(2)
    everything = files_in(hidden)
    assert in_new_kernel(tmp_path, "class-results").pooled(2) == (0, 0)
    assert files_in(hidden) == everything


def test_a_released_tally_that_was_changed_since_counts_nothing_twice(tmp_path):
    file = shutil.copytree(RELEASED, tmp_path / ".muppetnb") / "8C results.ipynb" / "tally-2.json"
    in_new_kernel(tmp_path, "8C results")
    file.write_text(file.read_text().replace("10,", "11,"))
    assert in_new_kernel(tmp_path, "8C results").pooled(2) == (24, 60)


@pytest.mark.slow
def test_a_plain_script_keeps_a_markbook_with_no_widgets(tmp_path):
    script = f"""
import os, sys
os.environ.pop("MUPPETNB_KEEP_NOTHING", None), os.environ.pop("JPY_SESSION_NAME", None)
import muppetnb as mnb
mnb.markbook("8B").add({TABLE!r}, lesson=2)
assert not {{"ipywidgets", "openpyxl"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert in_new_kernel(tmp_path).pooled(2) == (19, 45)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_oversized_input_is_refused_under_a_cap_on_time_and_memory(tmp_path):
    script = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import muppetnb as mnb
from muppetnb.storage import codes

book, bomb = mnb.markbook("8B"), codes.pack("MNBWORK", "0" * 50_000_000)
tables = ["1,2\\n" * 100_000, "1,2\\n" * 501, "x" * 3_000_000, "1x" * 60_000, "Ann,1," + "(1 " * 40_000]
for text in [*tables, "(" * 100_000 + ",Hits,Tries", "MNBWORK:" * 100_000, bomb * 20]:
    try:
        book.add(text, lesson=2)
    except ValueError as refusal:
        print(str(refusal)[:200])
assert not book.journal.entries
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    causes = [
        "500 rows",
        "500 groups",
        "too long",
        *["1,000 characters"] * 3,
        "too many codes",
        "unpacks to more",
    ]
    for line, cause in zip(run.stdout.splitlines(), causes, strict=True):
        assert cause in line
