import shutil
from pathlib import Path
from unittest import mock

import pytest

from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.live_class import LiveClass
from muppetnb.errors import SaveError
from muppetnb.pages.home.page import HomePage
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports.classes import of_class
from muppetnb.reports.pack.pack import pack_file
from muppetnb.storage.place import Folder
from tests.widgets.driving import copied, downloaded, fill, find, press, upload, words

SOCKS = (Path(__file__).parents[1] / "cases/socks.md").read_bytes()


class PretendHost:
    port, network_address, can_switch_network = 8123, "192.168.1.20", True
    reached_from_network = has_stopped = False

    def __init__(self, directory):
        self.directory, self.set_network, self._books = directory, directory.set_network, {}

    @property
    def is_private(self):
        return not self.directory.lets_network_in

    def book(self, known):
        if known.key not in self._books:
            self._books[known.key] = of_class(known.store(), known.name)
        return self._books[known.key]

    def invitation(self, known):
        return Invitation("http://192.168.1.20:8123/bcdf-ghjk", self.is_private, 50, known.key)

    def stop(self):
        self.has_stopped = True


def home_page(folder=None):
    directory = ClassDirectory(folder)
    return HomePage(directory, PretendHost(directory))


def only_book(page):
    [known] = page.view.classes
    return page.view.host.book(known)


@pytest.fixture
def page():
    page = home_page()
    fill(page, New_class="9C")
    press(page, "Make it")
    return page


def open_lesson(page, lesson):
    find(page, "Today's lesson").value = lesson
    press(page, "Open it")


def test_she_makes_a_class_once_and_gives_it_a_list(page):
    fill(page, New_class=" 9 c")
    press(page, "Make it")
    assert "You already have a class called 9C." in words(page)
    press(page, "Class list")
    fill(page, Names="Ann Lee\nBo Chan")
    press(page, "Save the list")
    assert "2 pupils" in words(home_page())


def test_todays_lesson_lets_go_of_the_last_and_the_next_is_offered_after_its_end(page):
    live = only_book(page).school_class
    open_lesson(page, "2")
    live.hold("2", 0, 1)
    live.set_paused()
    open_lesson(page, "2")
    assert live.pacing.hold
    assert live.pacing.is_paused
    open_lesson(page, "3")
    assert (live.pacing.hold, live.pacing.is_paused, live.pacing.lesson_in_hand) == (None, False, "3")
    live.join("tablet", "Ann")
    live.hold("3", 0, 0)
    press(page, "End the lesson", "End it")
    assert (live.pacing.hold, live.pacing.open_lessons, live.roster.on("tablet")) == (None, [], ())
    assert find(home_page(), "Today's lesson").value == "4"


def test_the_network_is_out_until_she_lets_it_in_and_that_is_remembered(page):
    assert "Only this computer can join" in words(page)
    press(page, "Let the school's network in")
    later = home_page()
    assert "no other device has got through yet" in words(later)
    assert "TCP port 8123, at 192.168.1.20" in copied(later, "Copy the message")
    press(later, "Shut the network out", "Stop", "Stop it")
    assert later.view.host.has_stopped
    assert not ClassDirectory().lets_network_in


def test_an_uploaded_lesson_can_be_opened_printed_corrected_and_removed(page):
    upload(page, "Add a lesson's file", {"notes.md": b"Not a lesson"})
    assert "notes.md" in words(page)
    assert not page.view.own_lessons
    upload(page, "Add a lesson's file", {"socks (1).md": SOCKS})
    [(id, plan)] = page.view.own_lessons.items()
    open_lesson(page, id)
    assert plan.title.encode() in pack_file(page.view.directory.path, f"own-lessons/{plan.stem}-guide.html")
    upload(page, "Add a lesson's file", {"socks (2).md": SOCKS.replace(plan.title.encode(), b"Gloves")})
    assert only_book(page).plan(id).title == plan.title
    press(page, "Replace it")
    assert only_book(page).plan(id).title == "Gloves"
    page.view.library.remove(id)
    assert only_book(home_page()).plan(id).title == "Gloves"


def test_the_served_pack_has_its_own_files_and_no_others(tmp_path):
    front = pack_file(tmp_path, "index.html").decode()
    assert "tally-sheets.pdf" in front
    assert "terminal" not in front
    assert [pack_file(tmp_path, name) for name in ("../links.json", "class-results.ipynb", "")] == [None] * 3


def test_a_backup_takes_everything_to_a_new_computer(page, tmp_path):
    only_book(page).set_class_list(["Ann Lee"])
    with_codes = only_book(page).pupils()
    upload(page, "Add a lesson's file", {"socks.md": SOCKS})
    name, content = downloaded(page, "Download a backup")
    assert "The last was downloaded" in words(page)
    new = home_page(tmp_path)
    upload(new, "Restore one", {name: content[:-9]})
    assert "is damaged" in words(new)
    assert not any(tmp_path.iterdir())
    upload(new, "Restore one", {name: content})
    press(new, "Restore it")
    assert only_book(new).pupils() == with_codes
    assert new.view.own_lessons.keys() == page.view.own_lessons.keys() != set()


def test_a_big_upload_comes_in_pieces(page):
    name, content = downloaded(page, "Download a backup")
    send = find(page, "Restore one")._handle_custom_msg
    send({"start": 0}, [memoryview(b"cut off")])
    send({"start": 0}, [memoryview(content[:40])])
    send({"start": 40, "name": name, "size": len(content), "number": 0, "of": 1}, [memoryview(content[40:])])
    press(page, "Restore it")
    assert "9C already has all that is in the backup." in words(page)


def test_a_class_in_a_folder_is_found_missed_and_found_again(tmp_path):
    (stick := tmp_path / "stick").mkdir()
    LiveClass(Folder(stick), "7A").found()
    page, label = home_page(), "A class that is kept in a folder"
    find(page, label).value = f'"{stick}"'
    press(page, "Find it")
    assert f"Kept in {stick}" in words(page)
    (tmp_path / "far").mkdir()
    moved = shutil.move(stick, tmp_path / "far")
    page.catch_up()
    assert "Plug its drive in" in words(page)
    assert "It will leave out" in words(page)
    find(page, label).value = str(moved)
    press(page, "Find it")
    assert [each.folder for each in page.view.classes] == [str(moved)]


def test_a_deleted_class_leaves_the_page_and_its_projector_invites_nobody(page):
    book, invitation = only_book(page), page.view.host.invitation(page.view.classes[0])
    projector = ProjectorPage(book, invitation)
    assert invitation.link in projector.wall.drawing
    book.delete(for_good=True)
    projector.catch_up()
    page.catch_up()
    assert invitation.link not in projector.wall.drawing + words(projector)
    assert "Welcome" in words(page)


def test_a_class_that_cant_be_written_to_leaves_the_page_working(page):
    page.view.host.invitation = mock.Mock(side_effect=SaveError("The disk is full."))
    assert "9C: The disk is full." in words(HomePage(page.view.directory, page.view.host))
