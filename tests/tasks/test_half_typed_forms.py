"""What a teacher has begun is still there in another language."""

from datetime import date

from muppetnb.language import speaking
from muppetnb.pages.pupil.page import DEVICE, PupilPage
from muppetnb.pages.tasks.marking import WHOLE
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.whereabouts import bring_back, whereabouts_in
from muppetnb.reports.set_work import date_of
from tests.pages.teaching import tap
from tests.pages.test_home_page import home_page
from tests.widgets.driving import fill, find, on_show, press, words


def in_spanish(old, make):
    kept = whereabouts_in(old)
    with speaking("es"):
        bring_back(new := make(), kept)
    return new


def typed_in(page):
    return [each.value for each in on_show(page) if hasattr(each, "type_in") and each.value]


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
    assert typed_in(new) == ["Who wi", "Sí\nNo"]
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
    old.children[0].add("explain")
    [editor] = in_spanish(old, lambda: type(old)(old.view.directory, old.view.host)).children
    assert editor._here == old.children[0]._here != range(1)
    press(editor, "Deshacer")
    assert "explain" not in editor.draft.text


def test_a_rename_stays_with_its_pupil_through_two_switches(school):
    press(old := school.teacher(), "Markbook", "One pupil", "Next pupil")
    fill(old, Name="Bob D")
    new = in_spanish(in_spanish(old, teachers(school)), teachers(school))
    assert typed_in(new) == ["Bob D"]
    new.tab.tab._tools._rename()
    assert [each.name for each in school.book.register.pupils][:2] == ["Ann Lee", "Bob D"]


def test_rows_of_a_tally_that_are_typed_or_wait_for_her_word(school):
    school.book.school_class.set_open("2")
    press(old := school.teacher(), "Results")
    fill(old, Group="Reds", Successes="30", Tries="20")
    press(old, "Add this group")
    fill(old, Codes_or_a_table="Group,Successes,Tries\nA,3,10\nB,4,10")
    press(old, "Add what I pasted")
    fill(old, Row_2=False, Group="Blues", Successes="7", Tries="")
    press(old, "Progress")
    new = in_spanish(old, teachers(school))
    with speaking("es"):
        press(new, "Resultados")
        assert typed_in(new) == ["Blues", "7"]
        assert "Reds con 30" in words(new)
        press(new, "Añadir las filas seleccionadas")
    assert [each.name for each in school.book.tally("2").groups] == ["B"]


def test_marks_from_paper_and_no_other_pupils(school):
    school.setter.test_on_skills(["scale"], 1, 1)
    old = school.teacher()
    old.guard(old.tab._choose)(school.book.register.pupils[1].id, WHOLE)
    fill(old, Marks_from_paper="1")
    new = in_spanish(old, teachers(school))
    [card] = new.tab._marking._lines.values()
    assert (card.result.pupil.name, typed_in(card)) == ("Bo Diaz", ["1"])


def test_a_hidden_tab_puts_back_no_due_date_or_comment_that_was_changed_elsewhere(school):
    task = school.setter.assign_skills(["complement"])
    old, other = school.teacher(), school.teacher()
    for page, day, comment in [(old, date(2031, 1, 5), "Good"), (other, date(2031, 1, 9), "Very good")]:
        page.guard(page.tab._choose)(school.book.register.pupils[0].id, WHOLE)
        fill(page, Due=day, Comment=comment)
        press(page, "Progress")
    in_spanish(old, teachers(school))
    assert date_of(school.setter.tasks.list.tasks[task.id].due) == date(2031, 1, 9)
    assert school.row(task, "Ann Lee").given(WHOLE)[1] == "Very good"


def test_a_hold_that_was_moved_meanwhile_stays(school):
    school.live.set_open("2")
    school.live.hold("2", 0, 0)
    kept = whereabouts_in(school.teacher())
    school.live.hold("2", 1, 2)
    bring_back(teachers(school)(), kept)
    assert (school.live.pacing.hold.first, school.live.pacing.hold.last) == (1, 2)


def test_a_language_that_the_class_was_given_meanwhile_stays():
    fill(old := home_page(), New_class="9C")
    press(old, "Make it")
    kept, live = whereabouts_in(old), old.view.host.book(old.view.classes[0]).school_class
    live.set_language("es-MX")
    bring_back(type(old)(old.view.directory, old.view.host), kept)
    assert live.pacing.language == "es-MX"


def test_a_device_that_is_no_longer_her_own_stays_so(school):
    (old := school.pupil("Ann Lee", "tablet")).enter(DEVICE)
    school.live.sign_in("tablet", ann := old.pupils[0].id, True)
    find(old, "This is my own device: keep me signed in").value = True
    kept = whereabouts_in(old)
    school.live.sign_in("tablet", ann, False)
    bring_back(PupilPage(school.live, "tablet"), kept)
    assert not school.live.roster.seats["tablet"][0].is_own


def test_her_typing_goes_to_nobody_else_and_over_nothing_newer(school):
    school.book.learn(plan := school.quiz())
    school.live.offer("quiz", plan.source.path)
    school.live.set_open("quiz")
    fill(old := school.pupil("Ann Lee", "tablet"), Your_answer="1/")
    kept = whereabouts_in(old)
    fill(school.pupil("Ann Lee", "phone"), Your_answer="1/3")
    bring_back(new := school.pupil("Ann Lee", "tablet"), kept)
    assert typed_in(new) == ["1/3"]
    school.live.leave("tablet")
    bring_back(new := school.pupil("Bo Diaz", "tablet"), kept)
    assert (find(new, "Your answer").value, typed_in(new)) == ("", [])
