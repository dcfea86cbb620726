"""Signing in by name, by code and by asking, on devices that change."""

import time

import pytest

from muppetnb.classes import LiveClass
from muppetnb.classes.class_list import ListedPupil
from muppetnb.classes.codes import new_code, read_code
from muppetnb.classes.entrance import Entrance, NameTaken
from muppetnb.classes.lessons import end_lesson, plan_of
from muppetnb.classes.tables import Tables
from muppetnb.errors import Refusal
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.pupil.seating import OWN_DEVICE, SignInForm
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from tests.classes.test_pupils_and_marks import code, signed
from tests.live.test_live_class import book_of
from tests.live.test_pupil_page import answer, heard, teacher, tries, visit  # noqa: F401
from tests.pages.teaching import seen, states, tap
from tests.widgets.driving import downloaded, fill, find, press, words

LINK = "http://class.example/k7mq-x4pd"


@pytest.fixture
def live(request):
    return request.getfixturevalue("teacher")


@pytest.fixture
def arrive(request):
    return request.getfixturevalue("visit")


@pytest.fixture
def book(live):
    return book_of(live)


@pytest.fixture
def desk(book):
    return TeacherPage(book, Invitation(LINK, False, 50))


def codes(book):
    return {each["name"]: each["code"] for each in book.pupils()}


def on(live, device):
    live.refresh()
    return [each.name for each in live.roster.on(device)]


def add_partner(page, typed):
    find(page, "Partner's name or code").value = typed
    press(page, "Add a partner")


def test_she_is_shown_her_code_and_it_opens_her_work_elsewhere(arrive, book, live):
    first = arrive("laptop", "Ann")
    hers = codes(book)["Ann"]
    assert hers in words(arrive("laptop"))
    press(first, "I have written it down", "Next")
    assert hers not in words(first) + words(arrive("laptop"))
    answer(first, "1/8")
    second = arrive("tablet", hers.lower().replace("-", " "))
    assert ("Right!" in words(second), hers in words(second)) == (True, False)
    assert ("Who is here?" in heard(first), tries(live)) == (True, {"Ann": ["1/8"]})


def test_a_code_with_a_slip_in_it_is_never_a_name():
    plain = new_code().replace("-", "")
    slips = [plain[:at] + key + plain[at + 1 :] for at in range(8) for key in ("", "o", "1", "x7")]
    assert all(read_code(each) for each in slips)
    assert not any(map(read_code, ["Lynn", "Mr Chng", "Pupil 12", "Sam 2010", "Ben 7B", "李小龍", "Nguyễn"]))


@pytest.mark.parametrize(
    ("typed", "who"),
    [("ann", "Ann Lee"), ("LEE, ANN", "Ann Lee"), ("sam w", "Sam Wu"), ("Zed", "Zed")]
    + [(taken, None) for taken in ("Sam", "Lee", "Bo", "bo chen", "Cy", "Di Fox", "Ed")],
)
def test_a_name_lets_in_only_a_newcomer_or_a_listed_pupil_who_has_nothing(book, live, typed, who):
    names = ["Ann Lee", "Sam Wu", "Sam Ito", "Bo Chen", "Cy Roe", "Di Fox", "Di Fox (2)", "Ed Orr"]
    book.enrol([ListedPupil(name) for name in names])
    book.add(code(signed("Bo")))
    book.add_group(2, "Ed Orr", "3", "10")
    Entrance.of(live).enter("phone", "Cy")
    if who:
        Entrance.of(live).enter("laptop", typed)
    else:
        with pytest.raises(NameTaken) as refusal:
            Entrance.of(live).enter("laptop", typed)
        assert not any(word in str(refusal.value) for name in names for word in name.split())
    assert on(live, "laptop") == [who] * bool(who)
    assert list(codes(book)) == names + ["Zed"] * (who == "Zed")


def test_somebody_else_with_the_same_name_gets_a_row_of_her_own(arrive, book, live):
    book.enrol([ListedPupil("Ann Lee")])
    press(ann := arrive("laptop", "Ann Lee"), "Next")
    answer(ann, "1/8")
    other = arrive("tablet", "ann lee")
    press(other, "Join", "Join")
    assert on(live, "tablet") == []
    press(other, "I am somebody else", "Join")
    assert tries(live) == {"Ann Lee": ["1/8"], "ann lee (2)": []}
    assert on(live, arrive("phone", codes(book)["ann lee (2)"]).device) == ["ann lee (2)"]
    assert [len(each.accounts) for each in book.register.pupils] == [1, 1]


def test_the_teacher_lets_in_those_who_ask_but_never_two_as_one(arrive, book, live, desk):
    live.join("old", "Ann", "Bo", "Cy")
    pages = {
        device: arrive(device, name) for device, name in zip("abcd", ["Ann", "Bo", "Cy", "Cy"], strict=True)
    }
    for page in pages.values():
        press(page, "Ask my teacher")
    tap(desk, "Let in all who are not in doubt")
    assert [on(live, device) for device in "abcd"] == [["Ann"], ["Bo"], [], []]
    assert codes(book)["Ann"] in heard(pages["a"])
    number = live.roster.asking["d"].number
    assert f"Your number is {number}" in heard(pages["d"])
    tap(desk, "No")
    assert "You were not let in" in heard(pages["c"])
    tap(desk, "Let in", after=f"Number {number}")
    assert ([on(live, device) for device in "cd"], "Asking" in seen(desk)) == ([[], ["Cy"]], False)


def test_a_request_that_has_changed_is_not_granted(live):
    live.join("old", "Ann", "Bo")
    entrance = Entrance.of(live)
    entrance.ask("laptop", "Ann")
    [request] = entrance.requests()
    entrance.ask("laptop", "Bo")
    entrance.let_in(request.id, request.pupils[0].id)
    assert on(live, "laptop") == []


def test_a_new_code_ends_the_old_one_and_the_cards_have_it(arrive, book, live, desk):
    live.join("phone", "<b>Ann", is_own=True)
    old = codes(book)["<b>Ann"]
    press(desk, "Class")
    fill(desk, Code_of="<b>Ann")
    assert old in seen(desk)
    press(desk, "New code", "Give a new code")
    new = codes(book)["<b>Ann"]
    assert (new in seen(desk), on(live, "phone")) == (True, [])
    assert "nobody&#39;s code" in words(arrive("laptop", old))
    cards = downloaded(desk, "Sign-in cards to print")[1].decode()
    assert [each in cards for each in (new, LINK, "&lt;b&gt;Ann", old)] == [True, True, True, False]


def test_a_scanned_card_takes_the_place_of_the_last_pupil(arrive, book, live):
    live.join("tablet", "Ann"), live.join("laptop", "Bo")
    Entrance.of(live).scan("tablet", codes(book)["Bo"])
    assert (on(live, "tablet"), on(live, "laptop")) == (["Bo"], [])
    Entrance.of(live).scan("tablet", "an old card")
    assert on(live, "tablet") == []


def test_wrong_codes_make_that_device_wait_and_no_other(book, live, monkeypatch):
    live.join("old", "Ann")
    entrance, hers, now = Entrance.of(live), codes(book)["Ann"], time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for expected in ["nobody's"] * 3 + ["too many"]:
        with pytest.raises(Refusal, match=expected):
            entrance.enter("laptop", hers if expected == "too many" else new_code())
    entrance.enter("tablet", hers)
    now += 2
    entrance.enter("laptop", hers)
    assert on(live, "laptop") == ["Ann"]


def test_wrong_codes_from_ever_new_devices_slow_all_codes_and_shut_nobody_out(book, live, monkeypatch):
    live.join("old", "Ann", "Bo")
    entrance, timers, now = Entrance.of(live), [], time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(SignInForm, "later", lambda _, *timer: timers.append(timer))
    for number in range(600):
        entrance.scan(f"guesser-{number}", "BBB2-BBB2" if number % 2 else "no code")
    entrance.scan("phone", codes(book)["Bo"])
    phone, laptop, guesser, newcomer = (PupilPage(live, each) for each in ("phone", "laptop", "x", "y"))
    for page, typed in [(laptop, [codes(book)["Ann"]]), (guesser, [codes(book)["Bo"], "BBB2-BBB2"])]:
        for each in typed:
            fill(page, Your_name_or_code=each)
            press(page, "Join")
    fill(newcomer, Your_name_or_code="Cy")
    press(newcomer, "Join")
    assert all("being checked" in words(each) for each in (phone, laptop, guesser))
    assert [seconds for seconds, _ in timers] == [10] * 3
    timers[0][1](), timers[1][1]()
    with pytest.raises(Refusal, match="nobody's"):
        timers[2][1]()
    assert [on(live, each) for each in ("phone", "laptop", "x", "y")] == [["Bo"], ["Ann"], [], ["Cy"]]
    now += 601
    entrance.enter("x", codes(book)["Bo"])


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_a_sign_in_ends_unless_the_device_is_her_own(arrive, book, live, monkeypatch, by_the_clock):
    arrive("laptop", "Ann")
    find(phone := arrive("phone"), OWN_DEVICE).value = True
    fill(phone, Your_name_or_code="Bo")
    press(phone, "Join", "Bo")
    add_partner(phone, "Cy")
    press(tablet := arrive("tablet", "Di"), "Di")
    find(tablet, OWN_DEVICE).value = True
    start = time.time()
    for hours, expected in ((7.9, ["Ann"]), (8.1, [])) if by_the_clock else ():
        monkeypatch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
        assert on(live, arrive("laptop").device) == expected
    if not by_the_clock:
        end_lesson(live)
    assert [on(live, device) for device in ("laptop", "phone", "tablet")] == [[], ["Bo"], ["Di"]]
    arrive("desk", codes(book)["Bo"])
    assert on(live, "phone") == on(live, "desk") == ["Bo"]


def test_partners_part_and_meet_again_each_with_all_her_work(arrive, book, live):
    find(pair := arrive("laptop"), "Two of us share this device").value = True
    fill(pair, Your_name_or_code="Ann")
    press(pair, "Join")
    add_partner(pair, "Bo")
    press(pair, "Next")
    answer(pair, "1/3")
    answer(arrive("tablet", codes(book)["Bo"]), "1/4")
    heard(pair)
    answer(pair, "1/5")
    press(again := arrive("desk", codes(book)["Ann"]), "Ann")
    add_partner(again, codes(book)["Bo"])
    answer(again, "1/8")
    assert tries(live) == {"Ann": ["1/3", "1/5", "1/8"], "Bo": ["1/3", "1/4", "1/8"]}
    press(again, "Ann and Bo", "Bo is leaving", "Yes", "Ann", "Sign out", "Yes")
    assert [on(live, device) for device in ("laptop", "tablet", "desk")] == [[], [], []]


@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize("mover", [0, 1])
def test_a_seat_stays_with_the_partner_who_stays(live, is_begun, mover):
    pair, tables = live.join("laptop", "Ann", "Bo"), Tables.of(live)
    table = tables.open("laptop", "fraggle-rock", 2)
    if is_begun:
        table.begin("laptop", "random")
    live.sign_in("tablet", pair[mover].id)
    own = tables.open("tablet", "fraggle-rock", 2)
    assert (tables.table_of("laptop"), tables.table_of("tablet")) == (table, own)
    assert table.name_of(table.seats_of("laptop")[0]) == pair[1 - mover].name


def test_placed_work_comes_with_her_and_goes_back_if_that_is_undone(arrive, book, live):
    book.enrol([ListedPupil("Ann Lee")])
    press(annie := arrive("laptop", "Annie"), "Next")
    answer(annie, "1/8")
    shown = codes(book)["Annie"]
    book.place("Annie", "Ann Lee")
    page = arrive("tablet", shown)
    assert (on(live, "tablet"), "Right!" in words(page)) == (["Ann Lee"], True)
    book.undo_change(book.undoable()[0][0])
    assert (on(live, "tablet"), tries(live)) == (["Annie"], {"Ann Lee": [], "Annie": ["1/8"]})


def test_a_nickname_that_the_teacher_has_placed_is_taken(book, live):
    book.enrol([ListedPupil("Ann Lee")])
    book.add(code(signed("Annie")))
    book.place("Annie", "Ann Lee")
    with pytest.raises(NameTaken):
        Entrance.of(live).enter("laptop", "annie")


def test_a_removed_pupils_name_never_leads_to_her_work(book, live):
    book.enrol([ListedPupil("Ann Lee")])
    book.add(code(signed("Ann Lee")))
    book.remove_pupil("Ann Lee")
    Entrance.of(live).enter("laptop", "Ann Lee")
    [stranger] = live.roster.on("laptop")
    book.restore_pupil(book.register.removed[0].id)
    Entrance.of(live).enter("tablet", live.code_of(stranger.ids))
    assert [each.ids for each in live.roster.on("tablet")] == [(stranger.id,)]


def test_a_code_outlasts_a_list_a_new_name_and_a_restart(book, live):
    book.add(code(signed("Ann")))
    hers = codes(book)["Ann"]
    book.enrol([ListedPupil("Ann Lee")])
    book.rename("Ann Lee", "Nan Lee")
    Entrance.of(LiveClass(live.folder, "8B")).enter("laptop", hers)
    assert (on(live, "laptop"), codes(book_of(live))) == (["Nan Lee"], {"Nan Lee": hers})


def test_a_held_latecomer_makes_her_prediction_and_comes_back(arrive, live, desk):
    plan = plan_of(live, "2")
    page = next(n for n, each in enumerate(plan.pages) if plan.board in each.steps)
    live.hold("2", page, page)
    live.set_online("laptop", True)
    late = arrive("laptop", "Ann")
    while plan.board not in late.room.view.screen.steps:
        press(late, "Next")
    assert states(desk, 1) == {"Ann": "Stuck"}
    press(late, "Take me there")
    late.room.view.book.answer(plan.step("guess"), "1/3")
    assert plan.step("guess") in late.room.view.screen.steps
    press(late, "Next")
    assert (plan.board in late.room.view.screen.steps, "opens after" in words(late)) == (True, False)
    assert states(desk, 1) != {"Ann": "Stuck"}
