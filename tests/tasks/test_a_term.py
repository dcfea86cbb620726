"""Thirty pupils, three assignments and a test, with the download checked against a plain count."""

from random import Random

import pytest

from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.pages.teaching import tap
from tests.practice.pupil import right_answer
from tests.tasks.school import School, hand_in, put, table
from tests.widgets.driving import copied, downloaded, fill, press

NAMES = [
    f"{first} {last}"
    for first in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
    for last in ("Lee", "Wu", "Diaz", "Khan", "Ito")
]


def practise(panel, questions):
    for _ in range(questions):
        for part in panel.drill.question.parts:
            panel.book.answer(part.question, right_answer(part.question))
        press(panel, "Next question")


def do_the_quiz(book, rng):
    step, is_right = book.plan.step("red"), rng.random() < 0.6
    book.answer(step, step.solution if is_right else "1/99")
    book.answer(book.plan.step("likelier"), picked := rng.choice(["Green", "Red"]))
    return 2 * is_right + (picked == "Green")


def sit(page, labels, worth, rng):
    """She often changes her mind. Returns what her last answers are worth."""
    marks = 0
    for label in labels:
        is_right = False
        for is_right in rng.choices([True, False], k=rng.choice([0, 1, 1, 2])):
            question = put(page, label).part.question
            if not is_right:
                wrong = [each.id for each in getattr(question, "options", ()) if each.reply]
                put(page, label, wrong[0] if wrong else "" if hasattr(question, "places") else "1/977")
        marks += worth[label] * is_right
    return marks


@pytest.mark.slow
def test_a_term(tmp_path_factory, monkeypatch):
    rng, school = Random(19), School(tmp_path_factory.mktemp("class"), monkeypatch, NAMES)
    did = {name: {} for name in NAMES}
    school.book.learn(school.quiz())
    teacher = school.teacher()

    for title, source in (
        ("Quiz", "A quiz"),
        ("Not", "Skills that I choose"),
        ("Weak", "Each pupil's weakest three skills"),
    ):
        press(teacher, "New assignment")
        fill(
            teacher, On=source, Title=title, **{"To": "A bag"} if title == "Quiz" else {"Right_answers": "2"}
        )
        if title == "Not":
            tap(teacher, "Expected value")
            fill(teacher, Level="Starter")
        press(teacher, "Set the assignment")
        links = {
            each["Name"]: each["Code"] for each in table(downloaded(teacher, "Download one for each")[1])
        }
        press(teacher, "Class")
        for name in rng.sample(NAMES, 24):
            if is_at_home := rng.random() < 0.3:
                page = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home"))), links[name])
                room = page.children[1]
            else:
                press(page := school.pupil(name, f"{name} {title}"), title)
                room = page.room.view if title == "Quiz" else page.room
            if title == "Quiz":
                did[name][title] = do_the_quiz(room.book, rng)
            else:
                practise(room, questions := rng.randint(1, 3))
                did[name][title] = min(questions, 2)
            if is_at_home:
                school.book.add(copied(page, "Copy my code"))
            page.close()
        press(teacher, "Tasks")
        if title == "Not":
            tap(teacher, "Hand back")
            press(teacher, "Hand it back")

    press(teacher, "New test")
    tap(teacher, "The chance of not")
    tap(teacher, "Tree diagrams")
    fill(teacher, Questions="2", Minutes="20", Title="Exam")
    press(teacher, "Set the test")
    task = teacher.tab.task
    tap(teacher, "Open the test")
    teacher.close()
    *present, latecomer, absentee, gone = rng.sample(NAMES, 30)
    first, *rest = task.worth
    for name in present:
        press(page := school.pupil(name), "Start the test")
        did[name]["Exam"] = sit(page, [first], task.worth, rng)
        page.close()
    school.wait(600)
    school.restart()
    school.seconds += 3000
    for name in present:
        did[name]["Exam"] += sit(page := school.pupil(name, f"spare {name}"), rest, task.worth, rng)
        if rng.random() < 0.8:
            hand_in(page)
        page.close()
    press(page := school.pupil(latecomer), "Start the test")
    school.wait(900)
    did[latecomer]["Exam"] = sit(page, task.worth, task.worth, rng)
    assert [row.pupil.name for row in school.book.tasks.rows(task) if row.state.name == "SITTING"] == [
        latecomer
    ]
    tap(teacher := school.teacher(), "End the test")
    press(teacher, "End it")
    tap(teacher, "Open the test")
    press(page := school.pupil(absentee), "Start the test")
    did[absentee]["Exam"] = sit(page, task.worth, task.worth, rng)
    hand_in(page)
    stories = {row.sitting.paper.parts[0].story for row in school.book.tasks.rows(task) if row.sitting.paper}
    assert len(stories) > 10
    assert "Exam" not in did[gone]

    def marks(book):
        rows = table(book.as_file(".csv", "plain"))
        return {
            row["Name"]: {
                title: float(mark)
                for heading, mark in row.items()
                if mark and (title := heading.partition(" (out of")[0]) in ("Quiz", "Not", "Weak", "Exam")
            }
            for row in rows
        }

    assert marks(school.book) == did

    (directory := ClassDirectory()).remember(school.folder)
    backup = make_backup(directory)
    monkeypatch.setenv("MUPPETNB_HOME", str(tmp_path_factory.mktemp("new laptop")))
    restore(directory := ClassDirectory(), read_backup("backup", backup))
    assert marks(of_class(directory.classes()[0].store(), "8B")) == did
    school.restart()
    Store.use(None)
