"""Assignments: in the class, from home, and handed back."""

import shutil
from datetime import date
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from muppetnb.classes.homework import Homework
from muppetnb.classes.tasks import TaskChanged
from muppetnb.course import find_plan
from muppetnb.errors import Refusal
from muppetnb.exercises.variants import remade
from muppetnb.language import speaking
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.reports.task_results import TaskState
from muppetnb.storage import Store, codes
from muppetnb.storage.place import Folder
from muppetnb.work import hand_in
from muppetnb.work.entries import Practised, Signed, TriedVariant
from muppetnb.work.work import Work
from tests.pages.teaching import seen, tap
from tests.practice.pupil import get_right
from tests.tasks.school import CASES, QUIZ, table
from tests.widgets.driving import copied, downloaded, fill, find, press, upload, words


def answer(book, key, typed=None):
    step = book.plan.step(key)
    book.answer(step, typed or step.solution)


def test_some_pages_are_set_for_some_pupils(school):
    school.book.learn(school.quiz())
    teacher = school.teacher()
    press(teacher, "New assignment")
    fill(teacher, On="A quiz", To="A bag", For="Some pupils")
    press(teacher, "Set the assignment")
    assert "Press the names" in seen(teacher)
    tap(teacher, "Ann Lee")
    tap(teacher, "Cy Wu")
    press(teacher, "Set the assignment")
    assert "To do" not in words(school.pupil("Bo Diaz"))
    for name in ("Ann Lee", "Cy Wu"):
        page = school.pupil(name)
        assert "0 of 2 done" in words(page)
        press(page, "Assignment: A quiz")
        answer(book := page.room.view.book, "red", f"{book.plan.values['red']}/10")
    answer(book, "red")
    answer(book, "likelier")
    assert "Finished: 1</b>\n<bdi>Cy Wu" in seen(teacher)
    assert "2×" in seen(teacher)
    assert [each.marks for each in school.book.tasks.rows(teacher.tab.task)] == [0, 3]
    tap(teacher, "Withdraw")
    press(teacher, "Withdraw it")
    assert "Assignment" not in words(page)
    assert not school.book.results().tasks


def test_a_lessons_marks_and_comments_go_back_and_its_solutions_earn_nothing(school):
    plan = school.quiz()
    school.live.offer("quiz", plan.source.path)
    school.live.set_open("quiz")
    book = (ann := school.pupil("Ann Lee")).room.view.book
    answer(book, "red", "1/99")
    answer(book, "why", "There are more of them")
    school.book.mark("Ann Lee", "quiz", "why", 2, "Of which?")
    press(teacher := school.teacher(), "Markbook", "Written answers", "Hand back this lesson", "Hand it back")
    press(ann, "Lessons")
    ann.room.children[0].children[1].children[0].children[0].click()
    assert "Of which?" in words(ann)
    assert "SECRET working" in words(ann)
    ann.enter("lesson/quiz")
    answer(ann.room.view.book, "red")
    assert [each.marks for each in school.book.results().columns] == [{ann.pupils[0].id: 2}]
    assert "It is back with 1 pupil" in seen(teacher)


def test_each_gets_her_own_weakest_skills_also_at_home(school, tmp_path_factory):
    plan = school.quiz()
    school.setter.assign_lesson(plan)
    for name, missed in (("Ann Lee", ("red", "1/99")), ("Bo Diaz", ("likelier", "Red"))):
        press(page := school.pupil(name), "Assignment: A quiz")
        for key, typed in [missed, ("red", None), ("likelier", None)]:
            answer(page.room.view.book, key, typed)
    teacher = school.teacher()
    press(teacher, "New assignment")
    fill(teacher, On="Each pupil's weakest three skills", Right_answers="1")
    press(teacher, "Set the assignment")
    task = teacher.tab.task
    assert [row.sitting.skills[0] for row in school.book.tasks.rows(task)][:2] == ["sample-space", "scale"]
    fill(teacher, Your_site="https://school.example/maths/lab/index.html?path=x")
    link = table(downloaded(teacher, "Download one for each")[1])[1]["Link"]
    assert link.startswith("https://school.example/maths/assignment.html#MNBTASK:")
    home = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home"))), link)
    get_right(practice := home.children[1])
    assert practice.drill.skills[0] == "scale"
    school.book.rename("Bo Diaz", "Robert King")
    school.book.add(copied(home, "Copy my code"))
    assert school.row(task, "Robert King").state is TaskState.FINISHED
    assert not school.book.register.unplaced


def test_an_edited_code_claims_no_mark_and_no_date(school, tmp_path_factory):
    task = school.setter.assign_lesson(school.quiz(), (0, 0), due=date.today())
    code, works = copied(school.teacher(), "Copy one for the class"), {}
    for name, typed in (("Ann Lee", "1/99"), ("Bo Diaz", None), ("Cy Wu", None)):
        home = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home"))))
        fill(home, Your_assignment=code)
        press(home, "Open it")
        fill(home, Name=name)
        answer(home.book, "red", typed)
        answer(home.book, "likelier")
        works[name] = hand_in.from_code(copied(home, "Copy my code"))
    school.setter.tasks.add(TaskChanged(task.id, due=task.at))
    task = school.setter.tasks.list.tasks[task.id]
    claim = [
        replace(e, right=True, values=()) if isinstance(e, TriedVariant) else e
        for e in works["Ann Lee"].entries
    ]
    early = [replace(each, at=each.at - 10**8) for each in works["Bo Diaz"].entries]
    for entries in (claim, early, works["Cy Wu"].entries):
        school.book.add(hand_in.to_code(Work("quiz", tuple(entries))))
    assert [(row.marks, row.state) for row in school.book.tasks.rows(task)] == [
        (1, TaskState.BEGUN),
        (3, TaskState.SAYS_IN_TIME),
        (3, TaskState.LATE),
    ]
    for text in (QUIZ, QUIZ.replace("@red", "@pink").replace("red = [", "pink = [")):
        school.quiz(text)
        assert [list(each.marks.values()) for each in school.book.results().columns] == [[1, 3, 3]] * 2


def test_tries_in_the_first_releases_shape_earn_only_the_stars_that_they_can_show(school):
    keys = ["scale.1.519896.43346c", "scale.1.519897.e68186", "scale.1.519898.db579f"]  # made by that release
    for name, tries in {
        "Ann Lee": {key: str(remade(key, ()).problem.answer) for key in keys},
        "Bo Diaz": dict.fromkeys(keys, "1/977"),
        "Cy Wu": {f"scale.1.{seed}.abcdef": "1/2" for seed in range(3)},
    }.items():
        claims = [Practised(key, typed, right=True) for key, typed in tries.items()]
        school.book.add(hand_in.to_code(Work.of("practice", [Signed(name), *claims])))
    school.restart()
    rows = school.book.skill_rows()
    assert [(each["practice_first_try"], each["level_passed"]) for each in rows] == [(3, 1), (0, 0), (0, 0)]


@pytest.mark.parametrize(
    "data",
    [[], {"format": 2}, {"format": 1}, {"format": 1, "task": {"is": "task", "title": "", "skills": ["x"]}}],
)
def test_a_bad_code_is_refused(data):
    with pytest.raises(Refusal):
        Homework.from_code(codes.pack("MNBTASK", data))


@pytest.fixture
def pictured(school):
    shutil.copy(CASES / "sweets.png", school.folder)
    (school.folder / "key.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>', encoding="utf-8")
    text = QUIZ.replace("## A bag", "## A bag\n\n![Mostly green](sweets.png)")
    return school.quiz(text + "\n```notes\n![The key](key.svg)\n```\n")


def test_the_class_file_gives_her_own_code_its_pictures_for_good(school, pictured, tmp_path_factory):
    other = Homework.of(school.setter.assign_skills(["complement"]), None).file
    assert "as a file" not in seen(school.teacher())
    school.setter.assign_lesson(pictured)
    name, content = downloaded(school.teacher(), "Download it as a file")
    assert (len(pictured.pictures), b"key.svg" in content) == (2, False)
    code = next(each["Code"] for each in table(downloaded(school.teacher(), "Download one for each")[1]))
    home = HomeworkPanel(Store(folder := Folder(tmp_path_factory.mktemp("home"))), code)
    assert "[Mostly green]" in words(home)
    for file, refusal in [
        (other[1], "another assignment"),
        (content[:-9], "cut off"),
        (b"[]", "not an assignment"),
        (content.replace(b'"sweets.png"', b'"../sweets.png"'), "has been changed"),
    ]:
        upload(home, "Open the file", {name: file})
        assert refusal in words(home)
    upload(home, "Open the file", {name: content})
    for each in (home, HomeworkPanel(Store(folder), code)):
        assert [said in words(each) for said in ("image/png", "For Ann Lee", "in a file")] == [
            True,
            True,
            False,
        ]


@pytest.mark.parametrize("has_a_folder", [True, False])
def test_her_own_file_opens_by_itself_and_comes_back_to_her(school, pictured, tmp_path_factory, has_a_folder):
    task = school.setter.assign_lesson(pictured)
    name, content = downloaded(school.pupil("Bo Diaz"), "Download it as a file")
    home = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home")) if has_a_folder else None))
    upload(home, "Open the file", {name: content})
    assert "image/png" in words(home)
    answer(home.book, "red")
    school.book.add(copied(home, "Copy my code"))
    assert school.row(task, "Bo Diaz").marks == 2


def test_a_lesson_that_needs_its_python_is_not_sent_home(school):
    (school.folder / "quiz.py").write_text("GREEN = 10\n", encoding="utf-8")
    (file := school.folder / "quiz.md").write_text(QUIZ.replace("+ 10", "+ @GREEN"), encoding="utf-8")
    task = school.setter.assign_lesson(plan := find_plan(file, trust=True))
    with pytest.raises(Refusal, match="needs its Python"):
        Homework.of(task, plan)


def test_a_link_opens_after_a_mail_filter_has_wrapped_it(school):
    homework = Homework.of(school.setter.assign_lesson(plan := school.quiz()), plan)
    wrapped = (
        f"https://filter.example/?url={quote(homework.link('https://school.example'), safe='')}&data=05%7C"
    )
    assert Homework.from_code(wrapped) == homework


CATALOGUE = 'msgctxt "(head)"\nmsgid "A quiz"\nmsgstr "Año 10"\n'


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (CATALOGUE.replace("\n", "\r").encode(), "Año 10"),
        (CATALOGUE.replace("\n", "\r\n").encode("utf-8-sig"), "Año 10"),
        (CATALOGUE.replace('10"', "10").encode(), "A quiz"),
        (CATALOGUE.replace("msgstr ", "msgstr\xa0").encode(), "A quiz"),
        (CATALOGUE.encode("cp1252"), "A quiz"),
    ],
)
def test_a_translation_is_read_whole_or_named_and_never_costs_a_mark(school, content, title):
    school.setter.assign_lesson(school.quiz())
    press(ann := school.pupil("Ann Lee"), "Assignment: A quiz")
    answer(ann.room.view.book, "red")
    (school.folder / "quiz.es.po").write_bytes(content)
    for _ in range(2):
        school.book.results()
        with speaking("es"):
            assert school.live.plan("quiz").title == title
            assert [list(each.marks.values()) for each in school.book.results().columns] == [[2], [2]]
            assert ("quiz.es.po no se puede leer en la línea 3" in school.book.remark) == (title == "A quiz")
        school.restart()


def test_the_computers_mark_is_overruled_until_she_puts_it_right(school):
    def marks():
        lesson = school.book.tally("quiz").rows[school.row(task, "Ann Lee").pupil.id]
        return school.row(task, "Ann Lee").marks, lesson.earned(plan.step("red"))

    task = school.setter.assign_lesson(plan := school.quiz())
    press(ann := school.pupil("Ann Lee"), task.title)
    answer(book := ann.room.view.book, "red", "1/99")
    tap(teacher := school.teacher(), "Ann Lee, question 1: 0 of 2")
    fill(teacher, Mark="3")
    assert "out of 2, so it can" in seen(teacher)
    fill(teacher, Mark="1.5", Comment="Nearly")
    answer(book, "red", "1/98")
    assert marks() == (1.5, 1.5)
    answer(book, "red")
    assert marks() == (2, 2)
    teacher.catch_up()
    assert find(teacher, "Mark").value == ""
    fill(teacher, Mark="0", Comment="Copied")
    answer(book, "why", "There are more of them")
    tap(teacher, "Question 3")
    fill(teacher, Mark="3")
    assert marks() == (3, 0)
    school.setter.hand_back([school.row(task, "Ann Lee")])
    school.restart()
    press(ann := school.pupil("Ann Lee"), task.title)
    assert ("Copied" in words(ann), "3 out of 6" in words(ann)) == (True, True)
