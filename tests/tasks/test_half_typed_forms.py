"""What a teacher has begun is still there in another language."""

from muppetnb.language import speaking
from muppetnb.pages.editor.page import LessonEditor
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.whereabouts import bring_back, whereabouts_in
from tests.pages.teaching import tap
from tests.pages.test_home_page import home_page
from tests.widgets.driving import fill, find, press


def in_spanish(old, make):
    kept = whereabouts_in(old)
    with speaking("es"):
        bring_back(new := make(), kept)
    return new


def teachers(school):
    return lambda: TeacherPage(school.book, Invitation("http://x/abc", False, 60))


def test_a_new_test_and_a_question_for_the_class(school):
    press(old := school.teacher(), "New test")
    fill(old, Minutes="25", Title="Mock", For="Some pupils", Questions="4")
    tap(old, "Bo Diaz")
    old.tab._form.children[0]._pick_skill("scale")
    press(old, "Ask")
    fill(old, Your_question="Who wi")
    new = in_spanish(old, teachers(school))
    assert [each.value for each in new.tab.children[0].children[0].fields] == ["Who wi", "choice", "Sí\nNo"]
    new.turn_to("Tasks")
    new.tab._form.children[0]._set()
    [task] = school.setter.tasks.list.tasks.values()
    assert (task.title, task.minutes, task.skills, len(task.pupils)) == ("Mock", 25, ("scale",), 1)


def test_the_pages_of_a_new_assignment(school):
    press(old := school.teacher(), "New assignment")
    [form] = old.tab._form.children
    form._source.value = "2"
    form._first.index, form._last.index = 1, 2
    assert in_spanish(old, teachers(school)).tab._form.children[0]._pages == (1, 2)


def test_the_page_of_her_classes_and_the_editor():
    old = home_page()
    for name in ("8B", "9C"):
        fill(old, New_class=name)
        press(old, "Make it")
    _, card = old._parts[0]._cards.values()
    press(card, "Class list")
    fill(card, Names="Ann\nB")
    fill(old, New_class="10", Title="Dic")
    new = in_spanish(old, lambda: type(old)(old.view.directory, old.view.host))
    assert [find(new, each).value for each in ("Nueva clase", "Título", "Nombres")] == ["10", "Dic", "Ann\nB"]
    press(old, "Write a lesson")
    [editor] = in_spanish(old, lambda: type(old)(old.view.directory, old.view.host)).children
    assert isinstance(editor, LessonEditor)
