"""What earlier releases stored opens whole, and gives what they reported themselves.

The `make_` scripts beside this file made the fixtures, by running those releases.
"""

import re

import pytest

import muppetnb as mnb
from muppetnb.classes import LiveClass
from muppetnb.classes.entrance import Entrance
from muppetnb.classes.tables import GameCopy, Tables
from muppetnb.course import plan
from muppetnb.lessons.prose import plain
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import from_code
from tests.released.reporting import markbook_report, unpack

pytestmark = pytest.mark.slow

OWN = ["socks.md", "building.md"]
PUPILS_OF = {
    "Ann and Bo": ["Ann Lee", "Bo Chen"],
    "Ann L.": ["Ann Lee"],
    "cy": ["Cy Díaz"],
    "Dot": ["Di Evans"],
    "Window": ["Sam Fox", "Sam Gray"],
}
"""That release listed goes under a hand-in's signature. Today they are under each pupil whose they are."""
REWORDED = {
    "You found that P(A) =": (1, "not"),
    "So P(pool) =": (3, "expected"),
    "turns with a fair coin. P(": (6, "frequencies"),
    "As before, P(": (6, "timid"),
    "and 45 suspects": (10, "mixed"),
    "Of the 45 suspects": (10, "clue"),
    "Your diagram has 7": (11, "either"),
    "The diagram has 7": (11, "not-both"),
    "in 40, and μ": (12, "sd"),
    "expect to go 10 ×": (12, "sketch"),
    "One spin has σ": (12, "multiple"),
    "One spin has Var": (12, "sum"),
    "nearly normal, with mean": (12, "normal"),
    "still have a mean of": (12, "explain"),
    "Miss Piggy's p-value is about": (13, "meaning"),
}
"""Questions that stated an earlier answer in that release, by some of the words that they had."""


def as_worded_today(cell):
    if cell == "There is only a 10% chance that it is honest.":
        return plan(13).step("meaning").option("chance-honest").text
    asked = (plan(number).step(key).prompt for words, (number, key) in REWORDED.items() if words in str(cell))
    return next(map(plain, asked), cell)


@pytest.fixture
def enter(tmp_path, monkeypatch):
    """Start a new kernel in one of the fixture's folders."""

    def enter(folder, notebook=""):
        (tmp_path / folder).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)
        Store.use(Store(Folder(tmp_path / folder), notebook=notebook))

    return enter


@pytest.fixture
def reported(tmp_path):
    return unpack("bc47f7f", tmp_path)


def opened(lesson):
    return mnb.lesson(int(lesson) if lesson.isdecimal() else f"{lesson}.md")


def assert_same_rows(rows, before):
    """In any order. Today's rows may have more columns."""

    def comparable(rows):
        return sorted(([row.get(key) for key in before[0]] for row in rows), key=str)

    assert comparable(rows) == comparable([{k: as_worded_today(v) for k, v in row.items()} for row in before])


def assert_same_report(book, before):
    now = markbook_report(book, before["pooled"])
    assert (now["pooled"], book.remark) == (before["pooled"], "")
    for lesson, groups in before["groups"].items():
        by_pupil = {pupil: score for name, score in groups.items() for pupil in PUPILS_OF.get(name, [name])}
        assert now["groups"][lesson] == by_pupil
    for key in ("rows", "skill_rows"):
        assert_same_rows(now[key], before[key])
    for title, sheet in before["sheets"].items():
        sheet = list(goes_by_pupil(sheet)) if title == "Goes" else sheet
        assert_same_rows(by_heading(now["sheets"][title]), by_heading(sheet))


def goes_by_pupil(sheet):
    for name, lesson, hits, tries, shared in sheet:
        first, *partners = PUPILS_OF.get(name, [name])
        yield [first, lesson, hits, tries, shared]
        yield from ([partner, lesson, 0, 0, tries + shared] for partner in partners)


def by_heading(sheet):
    return [dict(zip(sheet[0], row, strict=True)) for row in sheet[1:]]


@pytest.mark.parametrize("name", ["Zoë", "Sam", "Uma"])
def test_a_notebook_opens_its_work_in_every_lesson(reported, enter, name):
    enter("pupils", f"{name}.ipynb")
    works = reported["works"][name]
    for id in works.keys() - {"practice"}:
        book = opened(id).book
        assert (book.work.name, len(book.work.entries)) == (name, works[id]["entries"])
        for key, before in works[id]["steps"].items():
            step = book.plan.step(key)
            now = {"done": book.is_done(key)}
            if "rights" in before:
                now["rights"] = [each.right for each in step.attempt(book.work).tries]
            if "goes" in before:
                now["goes"] = step.goes_by_label(book.work)
            if (id, key) == ("9", "design"):  # it took 20 games of the untouched rules for a design
                assert step.totals(step.match, book.work).games == 20
                before = before | {"done": False}
            assert now == before, (id, key)


def test_codes_and_files_give_the_same_results(reported, enter, tmp_path):
    enter("pupils")
    book = mnb.markbook("Hand-ins", OWN)
    for file in sorted((tmp_path / "hand-ins").iterdir()):
        book.add(file)
    assert_same_report(book, reported["hand-ins"])


def test_work_that_is_handed_in_again_today_counts_once(reported, enter, tmp_path):
    codes = []
    for name, works in reported["works"].items():
        enter("pupils", f"{name}.ipynb")
        codes += [opened(id).code for id in works if id != "practice"]
    book = mnb.markbook("Hand-ins", OWN)
    book.add("\n".join(codes))
    book.add(tmp_path / "hand-ins/codes.txt")
    assert_same_report(book, reported["hand-ins"])


@pytest.mark.parametrize("name", ["8B", "9C"])
def test_a_markbook_reports_the_same_and_again_after_a_restart(reported, enter, name):
    for _ in range(2):
        enter("teacher")
        assert_same_report(mnb.markbook(name), reported[name])


def test_a_markbook_has_its_own_lesson_even_if_the_file_is_gone(reported, enter, tmp_path):
    (tmp_path / "teacher/socks.md").unlink()
    enter("teacher")
    assert_same_report(mnb.markbook("8B"), reported["8B"])


def test_what_that_release_got_wrong_is_right_now(reported, enter):
    enter("teacher")
    before, now = (
        {(row["name"], row["question"]): row for row in rows}
        for rows in (reported["7A"]["rows"], mnb.markbook("7A").rows())
    )
    corrections = {
        ("Ed", "exact"): {"first_try": False},  # he took a hint first
        ("Flo", "exact"): {"right": True, "first_try": True, "answer_shown": False},  # before the reveal
        ("Flo", "explain"): {"mark": 3, "comment": "Good."},  # given before she was merged
    }
    pairs_mark = {"mark": 2, "comment": "Both of you."}
    corrections |= {(name, "explain"): pairs_mark for name in ("Cy", "Di")}
    assert_same_rows(now.values(), [row | corrections.get(at, {}) for at, row in before.items()])


def test_a_mark_given_today_replaces_only_that_pupil_s_share_of_a_stored_one(reported, enter):
    enter("teacher")
    mnb.markbook("8B").mark("Bo Chen", 2, "explain", 1, "Say more.")
    enter("teacher")
    marks = {
        row["name"]: (row["mark"], row["comment"])
        for row in mnb.markbook("8B").rows()
        if row["lesson"] == 2 and row["question"] == "explain"
    }
    assert (marks["Ann Lee"], marks["Bo Chen"]) == ((2, "Clear."), (1, "Say more."))


def test_stored_work_is_followed_through_a_translation_or_asked_about(reported, enter, tmp_path):
    enter("teacher")
    file = tmp_path / "teacher/socks.md"
    file.write_text(re.sub(r"\bred\b", "rouge", file.read_text("utf-8")), "utf-8")
    book, before = mnb.markbook("9C"), reported["9C"]
    lost = book.tally("socks").lost_outcomes  # that release kept only their words
    assert sorted(lost) == ["(blue, red)", "(red, blue)", "(red, red)"]
    book.match_outcomes("socks", {id: id.replace("red", "rouge") for id in lost})
    assert list(book.pooled("socks")) == before["pooled"]["socks"]
    assert_same_rows(
        book.rows(), [{key: row[key] for key in row if "answer" not in key} for row in before["rows"]]
    )


@pytest.mark.parametrize("name", ["Zoë", "Sam", "Uma"])
def test_practice_keeps_its_record(reported, enter, name):
    enter("pupils", f"{name}.ipynb")
    records = mnb.practice().drill.records.items()
    now = {skill: [*each.first_time, each.passed, each.level] for skill, each in records if each.questions}
    assert now == reported["works"][name]["practice"]["records"]


def test_what_was_taken_out_can_be_brought_back(reported, enter):
    enter("teacher")
    book = mnb.markbook("8B")
    book.undo(3)
    assert book.pooled(3) == (3, 40)


def test_a_live_class_has_its_seats_its_pacing_and_its_game(reported, enter, tmp_path):
    live, before = LiveClass(Folder(tmp_path / "teacher"), "9C"), reported["9C"]
    seats = {device: [each.name for each in live.roster.on(device)] for device in live.roster.devices}
    assert seats == {device: names for device, names in before["devices"].items() if names}
    assert not live.roster.door_is_open
    pacing = live.pacing
    assert (pacing.open_lessons, pacing.is_paused) == (["socks", "2"], True)
    assert (pacing.revealed, pacing.hold.first, pacing.hold.last) == ({("2", "exact")}, 1, 3)
    [table] = Tables.of(live).all()
    assert list(GameCopy(table, None).game.history) == before["game"]

    enter("teacher")
    book, [removed] = mnb.markbook("9C"), before["removed"]
    book.restore_pupil(removed)
    assert {row["name"] for row in book.rows()} == {"Removed", *(row["name"] for row in before["rows"])}


def test_those_who_joined_keep_their_work_and_get_codes(reported, enter, tmp_path):
    enter("teacher")
    book = mnb.markbook("9C")
    live, rows, pupils = book.school_class, book.rows(), book.pupils()
    assert {each["name"] for each in pupils} >= {row["name"] for row in rows} != set()
    for number, pupil in enumerate(pupils):
        Entrance.of(live).enter(f"new-{number}", pupil["code"])
        [member] = live.roster.on(f"new-{number}")
        works = book.works_of(book.register.find(pupil["name"]), "2").values()
        done_live = set() if pupil["name"] == "Flo" else {id for work in works for id in work.ids}  # by code
        assert live.work(member.id, "2").ids == done_live
    assert (book.rows(), book.pupils()) == (rows, pupils)


def test_the_first_release_s_work_codes_and_tallies(enter, tmp_path):
    for id, before in unpack("01547a4", tmp_path).items():
        for name, notebook in (("Zoë", "zoe.ipynb"), ("Sam", "sam.ipynb")):
            enter("pupils", notebook)
            book, pupil = opened(id).book, before["pupils"][name]
            for work in (book.work, from_code(pupil["code"])):
                assert work.name == name
                assert {key: answer_in(book.plan.step(key), work) for key in pupil["answers"]} == pupil[
                    "answers"
                ]
        enter("teacher")
        markbook = mnb.markbook("8A")
        for pupil in before["pupils"].values():
            markbook.add(pupil["code"])  # each is there already
        tally = markbook.tally(id)
        assert {group.name: list(group.score) for group in tally.groups} == before["groups"]
        assert list(tally.pooled) == before["pooled"]


def answer_in(question, work):
    attempt = question.attempt(work)
    return {"rights": [each.right for each in attempt.tries], "hints": attempt.hints, "shown": attempt.shown}
