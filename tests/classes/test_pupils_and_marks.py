"""Marks belong to pupils, and changes to pupils can be undone."""

from pathlib import Path

import pytest

from muppetnb.classes import roster
from muppetnb.classes.changes import Listed, Placed
from muppetnb.classes.class_list import ListedPupil
from muppetnb.classes.entrance import Entrance
from muppetnb.classes.lessons import plan_of
from muppetnb.course import find_plan, plan
from muppetnb.errors import Refusal
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import Store
from muppetnb.work.entries import Addressed
from tests.classes.test_class_roll import EXACT, EXPLAIN, hand_in, row_of, waiting, whose, writer
from tests.classes.test_erasing import everything_in
from tests.classes.test_markbook_live import code, live_work, reopened, roll, signed, started
from tests.lessons.lesson_files import SOCKS, saved

LISTS = [[], ["Ann", "Bo"]]


@pytest.fixture
def book(tmp_path):
    return reopened(tmp_path)


@pytest.fixture
def live(tmp_path):
    return started(tmp_path)


def going_on(pair, name, text=None):
    pupil = Workbook(plan(2), Store(None))
    pupil.go_on_from(pair.hand_in())
    pupil.sign(name)
    if text:
        pupil.draft(EXPLAIN, text)
    return pupil


def marks(book):
    rows = [row for row in book.rows() if row["question"] == "explain"]
    return {row["name"]: (row["mark"], row["comment"], row["changed_since_marked"]) for row in rows}


def undo_last(book):
    book.undo_change(book.undoable()[0][0])


@pytest.mark.parametrize("rewrites", [True, False])
def test_partners_with_one_code_have_a_mark_each(book, tmp_path, rewrites):
    book.set_class_list(["Ann", "Bo"])
    book.add(code(pair := writer("Ann and Bo", "What we wrote together.")))
    if rewrites:
        book.add(code(going_on(pair, "Ann", "What Ann wrote later.")))
    book.mark("Ann", 2, "explain", 1, "For Ann")
    book.mark("Bo", 2, "explain", 3, "For Bo")
    assert marks(reopened(tmp_path)) == {"Ann": (1, "For Ann", False), "Bo": (3, "For Bo", False)}


@pytest.mark.parametrize("signature", ["Ann and Bo", "Window table", ""])
def test_a_pairs_mark_goes_to_both_when_they_part(book, signature):
    book.add(code(pair := writer(signature, "What we wrote together.")))
    book.mark(signature or "Unnamed 1", 2, "explain", 2)
    book.add(code(going_on(pair, "Ann")) + code(going_on(pair, "Bo", "What Bo wrote later.")))
    assert marks(book) == {"Ann": (2, "", False), "Bo": (2, "", True)}
    book.mark("Bo", 2, "explain", 3)
    assert marks(book) == {"Ann": (2, "", False), "Bo": (3, "", False)}


def written(book):
    return {row["name"]: row["last_answer"] for row in book.rows() if row["question"] == "explain"}


def place_by_text(book, text, pupil):
    [row] = [name for name, each in written(book).items() if each == text]
    book.place(row, pupil)


@pytest.mark.parametrize(
    ("signature", "one", "other"),
    [
        *((name, name, name) for name in ["Ann", "Ann Lee", "Ann and Bo", ""]),
        ("Table 1", "Annie", "Bobby"),
    ],
)
def test_partners_whose_names_dont_tell_them_apart_are_placed_one_by_one(book, signature, one, other):
    book.set_class_list(["Ann Lee", "Bo Diaz"])
    pair = writer(signature, "What we wrote together.")
    ann, bo = going_on(pair, one, "What Ann wrote."), going_on(pair, other, "What Bo wrote.")
    book.add(code(pair) + code(ann) + code(bo))
    assert len({each.id for each in book.register.unplaced}) == 2
    assert {written(book)[name] for name in waiting(book)} == {"What Ann wrote.", "What Bo wrote."}
    place_by_text(book, "What Ann wrote.", "Ann Lee")
    assert [written(book)[name] for name in waiting(book)] == ["What Bo wrote."]
    place_by_text(book, "What Bo wrote.", "Bo Diaz")
    bo.answer(EXPLAIN, "What Bo wrote last.")
    book.add(code(bo))
    assert written(book) == {"Ann Lee": "What Ann wrote.", "Bo Diaz": "What Bo wrote last."}
    assert [each["name"] for each in book.pupils()] == ["Ann Lee", "Bo Diaz"]


@pytest.mark.parametrize("signature", ["Ann", "Ann Lee", "Ann and Bo"])
@pytest.mark.parametrize("is_placed", [True, False])
def test_deleting_a_partner_who_kept_her_name_leaves_a_pupil_her_work(book, tmp_path, signature, is_placed):
    book.set_class_list(["Ann Lee", "Bo Diaz"])
    book.add(code(pair := writer(signature, "What we wrote together.")))
    book.mark("Ann Lee", 2, "explain", 1)
    book.add("".join(code(going_on(pair, signature, f"What {each} wrote.")) for each in ("Ann", "Bo")))
    if is_placed:
        place_by_text(book, "What Bo wrote.", "Bo Diaz")
    book.delete_pupil(next(name for name, text in written(book).items() if "Bo" in text), for_good=True)
    assert marks(book)["Ann Lee"][0] == 1
    assert "What Ann wrote." in written(book).values()
    assert "what bo wrote" not in everything_in(tmp_path)


def test_a_partner_who_only_rewrote_where_they_had_worked_is_told_apart(book):
    ann = writer("Ann", "What we wrote together.")
    book.add(code(ann))
    bo = going_on(ann, "Ann", "What Bo wrote.")
    ann.draft(EXPLAIN, "What Ann wrote.")
    book.add(code(bo) + code(ann))
    assert sorted(written(book).values()) == ["What Ann wrote.", "What Bo wrote.", "What we wrote together."]


@pytest.mark.parametrize("class_list", LISTS)
def test_a_pupil_who_went_on_two_ways_is_asked_about_and_keeps_her_mark(book, class_list):
    book.set_class_list(class_list)
    ann = writer("Ann", "What she wrote first.")
    at_home = going_on(ann, "Ann")
    ann.answer(EXPLAIN, "What she wrote in class.")
    book.add(code(ann))
    book.mark("Ann", 2, "explain", 2, "Good")
    at_home.answer(EXPLAIN, "What she wrote at home.")
    assert "Several went on from one code as Ann" in repr(book.add(code(at_home)))
    for each in book.register.unplaced:
        book.place(each.id, "Ann")
    assert (marks(book), written(book)) == ({"Ann": (2, "Good", True)}, {"Ann": "What she wrote at home."})


def test_a_partner_who_goes_on_from_work_at_anothers_link_has_his_own_row(book):
    book.set_class_list(["Ann", "Bo"])
    ann = writer("Ann", "What Ann wrote.")
    ann.add(Addressed(book.register.find("Ann").id))
    book.add(code(ann) + code(going_on(ann, "Bo", "What Bo wrote.")))
    assert written(book) == {"Ann": "What Ann wrote.", "Bo": "What Bo wrote."}


def test_a_partner_keeps_the_pairs_work_when_the_other_signs_it_as_her_own(book):
    book.set_class_list(["Ann", "Bo"])
    book.add(code(pair := writer("Ann and Bo", "What we wrote together.")))
    book.mark("Bo", 2, "explain", 2)
    pair.sign("Ann")
    pair.draft(EXPLAIN, "What Ann wrote later.")
    book.add(code(pair))
    assert marks(book) == {"Ann": (None, "", False), "Bo": (2, "", False)}


@pytest.mark.parametrize("class_list", LISTS)
def test_a_merge_keeps_marks_and_first_tries_and_can_be_undone(book, live, class_list):
    book.set_class_list(class_list)
    first, second = live_work(live, "a", "Ann"), live_work(live, "b", "Annie")
    first.answer(EXACT, "2/5")
    second.reveal(["exact"])
    second.answer(EXACT, "2/5")
    second.answer(EXPLAIN, "Written on the second device.")
    book.mark("Annie", 2, "explain", 2, "Good")
    before = book.rows()
    book.merge("Annie", "Ann")
    assert marks(book) == {"Ann": (2, "Good", False)}
    assert (row_of(book, "exact")["first_try"], row_of(book, "exact")["answer_shown"]) == (True, False)
    assert book.undoable()[0][1] == "Annie was merged into Ann."
    undo_last(book)
    assert book.rows() == before


def test_what_is_done_and_marked_during_a_wrong_merge_goes_back_to_its_pupil(book, live):
    live.join("a", "Ann"), live.join("b", "Bo")
    book.merge("Bo", "Ann")
    live.refresh()
    Workbook(plan(2), live.store_on("b")).answer(EXPLAIN, "Bo wrote this while merged.")
    book.mark("Ann", 2, "explain", 3)
    undo_last(book)
    live.refresh()
    assert marks(book) == {"Bo": (3, "", False)}
    assert [[pupil.name for pupil in live.roster.on(device)] for device in "ab"] == [["Ann"], ["Bo"]]


def test_a_hint_first_is_not_right_first_time_in_any_report(book, live):
    pupil = live_work(live, "a", "Ann")
    pupil.help_with(EXACT)
    pupil.answer(EXACT, "2/5")
    [row] = book.tally(2).rows.values()
    assert (row_of(book, "exact")["first_try"], row_of(book, "exact")["right"]) == (False, True)
    assert (row.score.first_try, book.skill_rows()[0]["lessons_first_try"]) == (0, 0)


def test_a_partner_who_comes_after_a_hint_has_seen_it(book, live):
    live_work(live, "a", "Ann").help_with(EXACT)
    live_work(live, "a", "Bo").answer(EXACT, "2/5")
    assert [row_of(book, "exact", name)["first_try"] for name in ("Ann", "Bo")] == [False, False]


@pytest.mark.parametrize("is_removed", [True, False])
def test_deleting_a_live_pupil_takes_her_marks(book, live, tmp_path, is_removed):
    live_work(live, "a", "Xenia").answer(EXPLAIN, "Her secret words.")
    book.mark("Xenia", 2, "explain", 1, "A secret comment")
    if is_removed:
        book.remove_pupil("Xenia")
    book.delete_pupil("Xenia", for_good=True)
    assert not [word for word in ("xenia", "secret") if word in everything_in(tmp_path)]


def test_one_live_lesson_can_be_moved_and_outlasts_its_first_owner(book, live):
    live_work(live, "a", "Ann").answer(EXPLAIN, "Bo wrote this on her device.")
    roll(Workbook(plan(3), live.store_on("a")), 4)
    book.mark("Ann", 2, "explain", 2)
    book.place("Ann", "Bo", lesson=2)
    assert {(row["name"], row["lesson"]) for row in book.rows()} == {("Bo", 2), ("Ann", 3)}
    book.delete_pupil("Ann", for_good=True)
    assert (marks(book), book.pooled(3).tries) == ({"Bo": (2, "", False)}, 0)


def test_renaming_removing_and_placing_can_be_undone(book):
    book.set_class_list(["Ann Lee", "Bo"])
    hand_in(book, "Ann", "Bo", "Visitor")
    states = []
    for change in (
        lambda: book.rename("Ann Lee", "Nan Li"),
        lambda: book.place("Visitor", "Bo"),
        lambda: book.remove_pupil("Bo"),
        lambda: book.set_class_list(["Cy"]),
    ):
        states.append((book.pupils(), whose(book), waiting(book), book.pooled(2)))
        change()
    assert (whose(book), book.pooled(2).tries) == ({"Nan Li": ["Ann"]}, 1)
    for state in reversed(states):
        undo_last(book)
        assert (book.pupils(), whose(book), waiting(book), book.pooled(2)) == state


def test_a_new_list_matches_by_id(book):
    book.enrol([ListedPupil("Ann Lea", "1", "ann@example.org"), ListedPupil("Bo Chen", "2")])
    book.add(code(writer("Ann Lea", "Words of her own.")) + code(signed("Bo")))
    book.mark("Ann Lea", 2, "explain", 2)
    book.enrol([ListedPupil("Bo Chen", "3"), ListedPupil("Nan Lea", "1")])
    assert [(each["name"], each["id"], each["email"]) for each in book.pupils()] == [
        ("Bo Chen", "3", None),
        ("Nan Lea", "1", "ann@example.org"),
        ("Bo Chen (2)", "2", None),
    ]
    assert marks(book) == {"Nan Lea": (2, "", False), "Bo Chen (2)": (None, "", False)}


NUMBERED = "Name,ID\nAnn Lee,1\nCy Wu,2\nDi Fox,3"
CANVAS = 'Student,ID,SIS User ID,Section\n"Lee, Ann",3,S1,8B\n"Wu, Cy",1,S2,8B\n"Fox, Di",2,S3,8B'


@pytest.mark.parametrize(
    ("first", "second", "name", "id"),
    [
        (NUMBERED, "Name,ID\nAnn Lee,1\nBo Diaz,2\nCy Wu,3\nDi Fox,4", "Cy Wu", "3"),
        (NUMBERED, "Name,ID\nCy Wu,1\nDi Fox,2", "Cy Wu", "1"),
        (NUMBERED, "Name,UPN\nAnn Lee,A1\nCy Wu,A2\nDi Fox,A3", "Cy Wu", "A2"),
        (NUMBERED, CANVAS, "Wu, Cy", "1"),
        (NUMBERED, "Name,ID\nCy Wu Day,2", "Cy Wu Day", "2"),
        (NUMBERED, "Ann Lee\nCy Wue\nDi Fox", "Cy Wue", "2"),
        (NUMBERED, "Name,ID\nCy Wu,9\nCy Wu,2", "Cy Wu", "2"),
        (NUMBERED, "Name,ID\nCy Wu,2\nCy Wu,9", "Cy Wu", "2"),
        (CANVAS, "Name,ID\nAnn Lee,S1\nCyril Wu-Day,S2", "Cyril Wu-Day", "S2"),
        ("Name,ID\nAnn Lee,001\nCy Wu,002", "Name,ID\nAnn Lee,1\nCyril Wu,2", "Cyril Wu", "002"),
        ("Name,ID\nAnn Lee,S101\nCy Wu,S102", "Name,ID\nAnn Lee,S101\nTom Day,S102", "Tom Day", "S102"),
    ],
)
def test_a_mark_stays_with_its_pupil_whatever_a_new_list_does_to_the_ids(book, first, second, name, id):
    book.set_class_list(first)
    book.add(code(writer("Cy Wu", "Words of her own.")))
    book.mark("Cy Wu", 2, "explain", 2)
    assert book.set_class_list(second) == [each["name"] for each in book.pupils()]
    assert (marks(book), book.register.find(name).school_id) == ({name: (2, "", False)}, id)


def listed(book, pupils):
    return book.set_class_list("\n".join(["Name,ID,Email", *pupils.split(";")]))


@pytest.mark.parametrize(
    "lists",
    [
        ["Ann Lee,1;Bo Diaz,2;Cy Wu,3", "Ann Lee,1;Cy Wu,2"],
        ["Ann Lee,1;Bo Lee,2", "Ann Lee,1;Ava Lee,2;Bo Lee,3"],
        ["Ann Lee,1;Bo Diaz,2", "Ann Lee,1;Eve Diaz,2"],
        ["Ann Lee,S101;Bo Diaz,S102,bo@x.example", "Ann Lee,S101;Eve Gray,S102,eve@x.example"],
        ["Ann Lee,1;Bo Lee,2;Cy Wu,3;Di Fox,4", *["Bo Lee,1;Cy Wu,2;Di Fox,3"] * 2],
        ["Ann Lee,,mum@home.example;Bo Lee,,mum@home.example", "Bo Lee,,mum@home.example"],
        ["Sam Lee,1;Sam Lee,2", "Sam Lee,2;Sam Lee,1"],
        ["Sam Lee,1;Sam Lee,2", "Sam Lee,2", "Sam Lee"],
        ["Ann Lee,1;Sam Lee,2;Sam Lee,3", "Sam Lee,1;Sam Lee,2"],
        ["Sam Lee,1;Sam Lee,2;Cy Wu,3;Cy Wu,4", "Sam Lee,2;Cy Wu,4"],
    ],
)
def test_nobody_gets_anothers_work_or_name_from_a_new_list(book, lists):
    listed(book, lists[0])
    for pupil in book.register.pupils:
        book.add(code(writer("Somebody", text := f"This is by {pupil.name}")))
        place_by_text(book, text, pupil.id)
    before = written(book)
    names = [listed(book, each) for each in lists[1:]]
    assert written(book) == before == {name: f"This is by {name}" for name in before}
    assert all(set(each) == set(names[0]) for each in names)
    for _ in lists[1:]:
        undo_last(book)
    assert written(book) == before


def test_a_namesake_who_comes_has_a_number_that_is_free(book):
    listed(book, "Sam Lee,S1;Sam Lee,S2")
    assert listed(book, "Sam Lee,S2;Sam Lee,S3") == ["Sam Lee (2)", "Sam Lee"]


def test_a_newcomer_with_the_id_of_one_who_left_earlier_is_not_taken_for_her(book):
    listed(book, "Ann Lee,S101;Bo Diaz,S102")
    book.add(code(writer("Bo Diaz", "Words of his own.")))
    listed(book, "Ann Lee,S101")
    listed(book, "Ann Lee,S101;Eve Gray,S102")
    assert written(book) == {"Bo Diaz": "Words of his own."}


def test_a_pupil_whom_the_teacher_renamed_is_known_by_her_id(book):
    listed(book, "Wang Xiaoming,1")
    book.rename("Wang Xiaoming", "Tom")
    book.add(code(writer("Tom", "Words of his own.")))
    listed(book, "Wang Xiaoming,1")
    assert written(book) == {"Wang Xiaoming": "Words of his own."}


def test_lists_are_undone_from_the_last_so_that_no_id_goes_back_alone(book):
    for each in ("Bo Diaz,1", "Ann Lee,1;Bo Diaz,2", "Ann Lee,1;Bo Diaz,2;Cy Wu,3"):
        listed(book, each)
    for ids in (["1", "2"], ["1"]):
        [(change, _)] = book.undoable()
        book.undo_change(change)
        assert [each["id"] for each in book.pupils()] == ids


@pytest.mark.parametrize(("old", "new"), [("Amy", ["May"]), ("Dan Lee", ["Dana Lee", "Dani Lee"])])
def test_a_name_that_is_only_like_a_leavers_gets_none_of_her_work(book, old, new):
    book.set_class_list([old])
    book.add(code(writer(old, "Words of her own.")))
    book.set_class_list(new)
    assert written(book) == {old: "Words of her own."}


def test_the_wrong_class_s_list_by_mistake_loses_nothing(book):
    book.set_class_list(["Ann Lee", "Bo Chen"])
    book.add(code(writer("Ann and Bo", "What we wrote together.")))
    book.mark("Ann Lee", 2, "explain", 2)
    before = book.rows()
    book.set_class_list(["Cy", "Di"])
    book.set_class_list(["Ann Lee", "Bo Chen"])
    assert (book.rows(), len(book.pupils())) == (before, 2)


def test_a_comment_outlasts_a_mark_that_is_no_number(book):
    book.add(code(writer("Ann", "Words of her own.")))
    with pytest.raises(Refusal, match="A mark is a number"):
        book.mark("Ann", 2, "explain", "B", "Say why.")
    assert marks(book) == {"Ann": (None, "Say why.", False)}


def test_undo_takes_out_only_its_own_lesson_s_codes(book):
    book.add(code(signed("Ann", 2)) + code(signed("Ann", 3)))
    book.undo(2)
    assert (book.pooled(2).tries, book.pooled(3).tries) == (0, 1)
    book.undo(3)
    assert book.pooled(3).tries == 0


def test_each_dot_is_a_pupil_s_own_score(book, live):
    roll(live_work(live, "a", "Ann", "Bo"), 4)
    assert book.tally(2).dots == [(4, 4)]
    live.leave("a", live.roster.on("a")[0].id)
    Workbook(plan(2), live.store_on("a")).count(plan(2).board, ["back 4"])
    assert (book.tally(2).dots, book.pooled(2)) == ([(4, 4), (4, 5)], (4, 5))


def test_a_corrected_lesson_counts_at_once_and_outlasts_its_file(book, live, tmp_path):
    file = saved(tmp_path, SOCKS.replace('answer = "13/28"', 'answer = "1/28"'))
    live.offer("socks", Path(file))
    live.join("a", "Ann")
    Workbook(plan_of(live, "socks"), live.store_on("a")).answer(find_plan(file).step("match"), "13/28")
    assert not row_of(book, "match")["right"]
    saved(tmp_path, SOCKS)
    assert plan_of(live, "socks") is plan_of(live, "socks")
    saved(tmp_path, SOCKS + "\n```check\n")
    assert row_of(book, "match")["right"]
    assert "last good text" in book.remark
    file.unlink()
    assert row_of(reopened(tmp_path), "match")["right"]


def test_goes_that_can_t_be_followed_are_asked_about(book, tmp_path):
    book.learn(lesson := find_plan(saved(tmp_path, SOCKS)))
    pupil = Workbook(lesson, Store(None))
    pupil.count(lesson.board, [("red", "red"), ("blue", "blue"), ("red", "blue")])
    book.add(code(pupil))
    saved(tmp_path, SOCKS.replace("red = 3, blue = 5", "red = 4, blue = 5"))
    lost = book.tally("socks").lost_outcomes
    assert lost.total() == 3
    book.match_outcomes("socks", {id: id.removesuffix(" (earlier)") for id in lost})
    assert (book.pooled("socks"), book.tally("socks").lost_outcomes) == ((2, 3), {})


@pytest.mark.parametrize("names", [("Ann", "Ann"), ("Ann Lee", "Lee Ann")])
def test_two_who_joined_with_like_names_stay_two(book, live, names):
    _, second = (live.join(device, name)[0].id for device, name in zip("ab", names, strict=True))
    book.remove_pupil(second)
    book.restore_pupil(second)
    assert [len(pupil.accounts) for pupil in book.register.pupils] == [1, 1]


def test_a_pair_s_hand_in_goes_back_to_both_when_their_merge_is_undone(book):
    book.set_class_list(["Ann", "Bo"])
    book.add(code(pair := signed("Ann and Bo")))
    book.merge("Ann", "Bo")
    [(merge, _), *_] = book.undoable()
    book.add(code(roll(pair, 2)))
    book.rename("Bo", "Bob")
    book.undo_change(merge)
    assert [group.score.tries for group in book.tally(2).groups] == [3, 3]


def joined(live, name):
    roll(live_work(live, name, name), 1)
    return live.roster.on(name)[0].id


@pytest.mark.parametrize("name", ["Ann", "Ann Lee", "Lee, Ann"])
@pytest.mark.parametrize("had_list", [True, False])
def test_an_account_that_release_0_2_removed_takes_nobody_off_the_list(book, live, name, had_list):
    account = joined(live, name)
    live.note(roster.Removed(account))
    hand_in(book, "Ann Lee")
    if had_list:
        book.note(Listed(("Ann Lee", "Bo Chen")))
        book.note(Placed((account,), ("Bo Chen",)))
        assert whose(book) == {"Ann Lee": ["Ann Lee"]}
    assert book.set_class_list(["Ann Lee", "Bo Chen"]) == ["Ann Lee", "Bo Chen"]
    assert (whose(book), book.pooled(2)) == ({"Ann Lee": ["Ann Lee"]}, (1, 1))


def test_a_list_from_release_0_2_guesses_no_twin(book, live):
    joined(live, "Sam Fox")
    book.note(Listed(("Sam Fox", "Sam Fox (2)")))
    assert (whose(book), waiting(book)) == ({}, ["Sam Fox (3)"])


def test_a_name_that_release_0_2_placed_work_with_is_short_only_for_a_listed_one(book, live):
    hand_in(book, "Ann Lee")
    book.note(Placed((joined(live, "Nan"),), ("Ann",)))
    assert whose(book) == {"Ann": ["Nan"], "Ann Lee": ["Ann Lee"]}


@pytest.mark.parametrize(("removed", "present"), [("Ann Lee", "Ann"), ("Ann", "Bo")])
def test_a_removed_second_account_keeps_nobody_off_the_first_list(book, live, removed, present):
    joined(live, present)
    book.remove_pupil(joined(live, removed))
    assert book.set_class_list(["Ann Lee", "Bo Chen"]) == ["Ann Lee", "Bo Chen"]
    assert (len(whose(book)), waiting(book)) == (1, [])


def test_a_surname_first_is_not_a_pair(book):
    book.set_class_list(["Ann Lee", "Lee Park"])
    book.add(code(work := signed("Lee, Ann")))
    work.sign("Lee Ann")
    book.add(code(roll(work, 1)))
    assert list(whose(book)) == ["Ann Lee"]


def test_a_pupil_who_is_not_on_the_list_stays_placed_when_she_signs_in(book, live):
    book.set_class_list(["Ann Lee"])
    book.place(joined(live, "Ollie"), "Olga")
    Entrance.of(live).enter("new", book.pupils()[-1]["code"])
    assert (list(whose(book)), waiting(book)) == (["Olga"], [])


def test_the_same_list_again_places_nothing_that_waited(book, live):
    book.set_class_list(["Gus Jones"])
    for name in ("Gus Jones", "Gus"):
        joined(live, name)
    hand_in(book, "Gus")
    book.set_class_list(["Gus Jones"])
    assert waiting(book) == ["Gus"]


def test_a_deleted_pupil_s_namesake_does_not_get_her_pair_s_work(book):
    book.set_class_list(["Sam Fox", "Sam Gray", "Cy"])
    hand_in(book, "Sam and Cy")
    book.delete_pupil("Sam Fox", for_good=True)
    assert (whose(book), waiting(book)) == ({}, ["Sam and Cy"])


def test_a_removed_pupil_s_namesake_does_not_get_work_that_may_be_hers(book):
    book.set_class_list(["Sam Fox", "Sam Gray", "Cy"])
    hand_in(book, "Sam and Cy", "Sam")
    book.remove_pupil("Sam Fox")
    assert whose(book) == {}
