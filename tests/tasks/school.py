"""A class with its teacher's page and its pupils' pages, in one process, with a clock that a test turns."""

import csv
import io
import json
from pathlib import Path

from muppetnb.classes import LiveClass, tasks
from muppetnb.classes.task_book import TaskBook
from muppetnb.course import find_plan
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.tasks.sitting import AnswerPanel
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.reports.classes import of_class
from muppetnb.reports.set_work import WorkSetter
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.practice.pupil import right_answer
from tests.widgets.driving import fill, on_show, press

CASES = Path(__file__).parent.parent / "cases"

QUIZ = """+++
id = "quiz"
title = "A quiz"

[vary]
red = [3, 4, 5, 6, 7]
+++

## A bag

A bag holds @red red sweets and 10 green ones.

```check
id = "red"
ask = "What is the chance of red?"
answer = "@red / (@red + 10)"
marks = 2
skill = "sample-space"
hints = ["SECRET hint"]
worked = "SECRET working"

[wrong]
"@red / 10" = "SECRET reply: compare with all of them."
```

```choice
id = "likelier"
ask = "Which is likelier?"
answer = "Green"
skill = "scale"

[wrong]
Red = "SECRET count them."
Neither = "SECRET they differ."
Blue = "SECRET there is none."
```

SECRET: green was the answer.

## Why

```explain
id = "why"
ask = "Why?"
model = "SECRET model answer"
marks = 3
```
"""


class School:
    def __init__(self, folder, monkeypatch, names):
        self.folder, self.seconds, self.pages = folder, 0.0, {}
        monkeypatch.setattr(tasks, "monotonic", lambda: self.seconds)
        LiveClass(Folder(folder), "8B").found()
        self.restart()
        self.book.set_class_list(list(names))

    def restart(self):
        """As after kill -9: nothing is told to stop, and nothing in memory is left."""
        for page in self.pages.values():
            page.close()
        self.book, self.pages = of_class(Store(Folder(self.folder)), "8B"), {}
        self.live, self.setter = self.book.school_class, WorkSetter(self.book)

    def teacher(self):
        page = self.pages["teacher"] = TeacherPage(self.book, Invitation("http://x/abc", False, 60))
        press(page, "Tasks")
        return page

    def pupil(self, name, device=None):
        device = device or name
        if device in self.pages:
            self.pages[device].close()
        page = self.pages[device] = PupilPage(self.live, device)
        if not page.pupils:
            fill(page, Your_name_or_code=self.book.code_of(name))
            press(page, "Join")
        return page

    def wait(self, seconds):
        for _ in range(seconds // 5):
            self.seconds += 5
            TaskBook.of(self.live).tick()
        for page in self.pages.values():
            if isinstance(page, PupilPage):
                page._poll()

    def row(self, task, name):
        return next(row for row in self.book.tasks.rows(task) if row.pupil.name == name)

    def quiz(self, text=QUIZ):
        (self.folder / "quiz.md").write_text(text, encoding="utf-8")
        return find_plan(self.folder / "quiz.md")


def boxes(page):
    return {each.part.asked.label: each for each in on_show(page) if isinstance(each, AnswerPanel)}


def put(page, label, typed=None):
    """Type in a test. By default, the right answer."""
    page.room.turn_to(next(n for n, s in enumerate(page.room.screens) if label in [p.asked.label for p in s]))
    box = boxes(page)[label]
    box.input.value = right_answer(box.part.question) if typed is None else typed
    assert box.error.text == box.notice.text == ""
    return box


def hand_in(page):
    press(page, "Hand in", "Yes, hand in")


def sent(widget):
    """All that a browser is sent of a page, whether it shows or not."""
    state = json.dumps(widget.get_state(), ensure_ascii=False, default=str)
    return state + "".join(map(sent, getattr(widget, "children", ())))


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
