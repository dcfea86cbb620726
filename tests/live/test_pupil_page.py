"""A pupil's page, with no server. `teacher` is the class as another kernel sees it."""

import shutil
from pathlib import Path

import pytest

from muppetnb.classes import LiveClass
from muppetnb.classes.lessons import lesson_ids, plan_of, read_own_lesson
from muppetnb.errors import Refusal
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.storage.place import Folder
from tests.live.test_live_class import book_of
from tests.widgets.driving import fill, find, on_show, open_widgets, press, words

COINS = Path(__file__).parent.parent / "cases/coins.md"


@pytest.fixture
def teacher(tmp_path):
    live = LiveClass(Folder(tmp_path), "8B")
    live.found()
    live.offer("coins", Path(shutil.copy(COINS, tmp_path)))
    live.set_open("coins")
    return live


@pytest.fixture
def visit(teacher):
    def open_page(device, name=None):
        page = PupilPage(LiveClass(teacher.folder, "8B"), device)
        if name:
            fill(page, Your_name_or_code=name)
            press(page, "Join")
        return page

    return open_page


def heard(page):
    page.live.refresh()
    return words(page)


def answer(page, typed):
    fill(page, Your_answer=typed)
    press(page, "Check")


def tries(teacher):
    teacher.refresh()
    pupils = teacher.roster.pupils.values()
    return {each.name: teacher.work(each.id, "coins").answer("exact").tries for each in pupils}


def labels(page):
    return {getattr(widget, "description", "") for widget in on_show(page)}


def test_a_pupil_comes_back_to_her_room_her_page_and_her_work(visit, teacher):
    ann = visit("laptop", "Ann")
    press(ann, "Next")
    answer(ann, "1/8")
    assert tries(teacher) == {"Ann": ["1/8"]}
    back = visit("laptop")
    assert "Right!" in words(back)
    press(back, "Lessons")
    assert "1 of 3 questions done" in words(back)
    press(back, "Practice", "Fraggle Rock", "Roll both")
    assert visit("laptop").room.game == back.room.game


def test_no_room_offers_a_hand_in_or_the_folders_files(visit):
    ann = visit("laptop", "Ann")
    seen = labels(ann)
    for presses in (["Next", "Next"], ["Practice"], ["The Muppet Show", "Save"], ["Load"]):
        press(ann, *presses)
        seen |= labels(ann)
    assert not seen & {"Hand in", "Add your name", "File", "Save the file", "Open the file"}


def test_a_lesson_appears_when_it_is_opened_and_goes_when_it_is_closed(visit, teacher):
    teacher.set_open("coins", False)
    ann = visit("laptop", "Ann")
    ann.enter("lesson/coins")
    assert "No lesson is open" in words(ann)
    teacher.set_open("coins")
    assert "three heads" in heard(ann)
    teacher.set_open("2")
    assert "three heads" in heard(ann)
    teacher.set_open("coins", False)
    assert "three heads" not in heard(ann)
    assert plan_of(teacher, "2").full_title in labels(ann)


def test_a_hold_fetches_her_from_a_game_and_keeps_her_on_its_pages(visit, teacher):
    ann = visit("laptop", "Ann")
    press(ann, "Fraggle Rock")
    game = ann.room
    page = [each.title for each in plan_of(teacher, "coins").pages].index("Work it out")
    teacher.hold("coins", page, page)
    assert "What is the chance" in heard(ann)
    assert game.closed
    press(ann, "Next", "Fraggle Rock")
    assert "What is the chance" in words(ann)
    assert "keeping the class" in ann.notice.text
    assert "What is the chance" in words(visit("laptop"))
    teacher.set_revealed("coins", "exact")
    assert "Halve it thrice" in heard(ann)
    teacher.release()
    heard(ann)
    press(ann, "Next")
    assert "Why is that?" in words(ann)


def test_a_pause_hides_the_room_and_admits_only_the_last_typing(visit, teacher, monkeypatch):
    ann, newcomer = visit("laptop", "Ann"), visit("tablet")
    teacher.set_paused()
    assert (ann.admits({"event": "click"}), ann.admits({"typed": "1/"})) == (False, True)
    assert not any(ann.admits({"event": "click", key: True}) for key in ("repaint", "typed"))
    assert ("Paused" in words(ann), "three heads" in words(ann)) == (True, False)
    monkeypatch.setattr("muppetnb.pages.pupil.page.SECONDS_TO_FINISH_TYPING", 0)
    assert not ann.admits({"typed": "1/2"})
    assert newcomer.admits({"event": "click"})
    teacher.set_paused(False)
    assert ann.admits({"event": "click"})
    assert "three heads" in words(ann)


def test_a_partner_can_be_added_later_and_practice_counts_for_both(visit, teacher):
    page = visit("laptop", "Ann")
    press(page, "Ann")
    find(page, "Partner's name or code").value = "Bo"
    press(page, "Add a partner", "Practice")
    page.room.book.sign("a mark in the practice")
    teacher.refresh()
    assert [teacher.work(id, "practice").name for id in teacher.roster.pupils] == [
        "a mark in the practice"
    ] * 2


def test_the_door_a_removal_and_the_end_of_the_class(visit, teacher, tmp_path):
    ann = visit("laptop", "<i>Ann</i>")
    press(ann, "<i>Ann</i>")
    assert "&lt;i&gt;Ann" in words(ann)
    teacher.set_door(False)
    late = visit("tablet", "Bo")
    assert "closed to newcomers" in words(late)
    teacher.refresh()
    book_of(teacher).remove_pupil(*teacher.roster.pupils)
    assert "closed to newcomers" in heard(ann)
    book_of(teacher).delete(for_good=True)
    assert "has ended" in heard(ann)
    assert "has ended" in words(visit("desk"))
    assert not [file for file in (tmp_path / ".muppetnb").rglob("*.*") if file.stat().st_size]


@pytest.mark.parametrize("whole_class", [False, True])
def test_what_a_deleted_pupil_adds_before_her_page_hears_goes_too(visit, teacher, tmp_path, whole_class):
    ann = visit("laptop", "Ann")
    press(ann, "Next")
    [pupil] = ann.live.roster.pupils
    teacher.delete() if whole_class else book_of(teacher).delete_pupil(pupil, for_good=True)
    answer(ann, "1/3")
    heard(ann)
    assert not list(tmp_path.rglob(f"*{pupil}*"))


def test_a_faulty_lesson_file_is_explained_to_the_teacher_alone(visit, teacher, tmp_path):
    (tmp_path / "coins.md").write_text(COINS.read_text().replace('"1/8"', '"an eighth, I think"'))
    assert "Tell your teacher" in (said := words(visit("laptop", "Ann")))
    assert "eighth" not in said
    with pytest.raises(Refusal, match=r"coins\.md"):
        plan_of(teacher, "coins")
    (tmp_path / "coins.md").write_text(COINS.read_text().replace('"coins"', '"2"'))
    with pytest.raises(Refusal, match="id"):
        read_own_lesson(tmp_path / "coins.md")
    assert lesson_ids(teacher)[-1] == "coins"


def test_going_from_room_to_room_leaves_no_widgets_behind(visit):
    ann = visit("laptop", "Ann")

    def tour():
        press(ann, "Practice", "Fraggle Rock", "Ann", "Lessons", "Three coins")
        return open_widgets()

    assert tour() == tour()
    assert find(ann, "Next")
