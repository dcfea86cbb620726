"""Whatever happens in a term, the teacher's results, each pupil's page and the download match a model."""

import os
import secrets
import warnings
from contextlib import suppress
from random import Random

import pytest

from muppetnb.classes.task_book import TaskBook
from muppetnb.exercises.drill import Drill, PracticeBook
from muppetnb.language import local_numbers, speaking, tr
from muppetnb.pages.pupil.page import LESSONS, PupilPage
from muppetnb.pages.tasks.pupil import BACK, TASK
from muppetnb.pages.tasks.sitting import time_in_words
from muppetnb.storage import Store
from muppetnb.work.entries import Revealed
from tests.practice.pupil import right_answer
from tests.reports.random_class import NotNow
from tests.tasks.plain_term import QUIZ_WORTH, TARGET, Job, Person, PlainTerm, Try
from tests.tasks.school import School, boxes, put, sent, table
from tests.widgets.driving import press, words


class RandomTerm:
    """Each of ACTIONS is a method, which does it both for real and in the model. Pages stay open."""

    def __init__(self, folder, monkeypatch, seed):
        monkeypatch.setattr(os, "fsync", lambda _: None)
        monkeypatch.setattr(secrets, "randbelow", Random(seed).randrange)
        self.school, self.rng = (
            School(folder, monkeypatch, ["Ann Lee", "Bo Diaz", "Cy Wu", "Di Ito"]),
            Random(seed),
        )
        self.model = PlainTerm([Person(each.id, each.name) for each in self.school.book.register.pupils])
        self.quiz, self.now, self.language = self.school.quiz(), 0, "en"
        self.tasks, self.seats, self.merges = {}, {}, []
        for person in self.model.people:
            self._sign_in(person, person.id)

    def do(self, action):
        self.now += 1
        with suppress(NotNow):
            with speaking(self.language):
                told = getattr(self, action)()
            print(action, told)
            with speaking(self.language):
                self.check_results()
                for device in filter(self.seats.get, self.seats):
                    self.check_page(device)

    # The teacher

    def set_work(self):
        setter, kind = self.school.setter, self.rng.choice(["test", "test", "lesson", "skills"])
        if len(self.tasks) > 3:
            raise NotNow
        only = tuple(self.rng.sample(self.model.pupils, self.rng.choice([0, 0, 0, 2])))
        job = Job(f"Job{self.now}x", kind, self.now, only, 600)
        whom = {"title": job.title, "pupils": [each.id for each in only]}
        if kind == "lesson":
            self.tasks[job] = setter.assign_lesson(self.quiz, (0, 0), **whom)
        elif kind == "skills":
            self.tasks[job] = setter.assign_skills(["complement"], 1, TARGET, **whom)
        elif self.rng.random() < 0.7:
            self.tasks[job] = setter.test_on_lesson(self.quiz, minutes=10, **whom)
        else:
            self.tasks[job] = setter.test_on_skills(["complement"], 1, 2, minutes=10, **whom)
        self.model.jobs.append(job)
        return self.open_or_end(job) if kind == "test" else (job.title, kind)

    def open_or_end(self, job=None):
        job = job or self._one_of(each for each in self.tasks if each.kind == "test")
        self.model.open ^= {job}
        self.school.setter.tasks.set_open(self.tasks[job], job in self.model.open)
        for each, script in self.model.under_way():
            script.is_handed_in = each is job and job not in self.model.open
        return job.title, job in self.model.open

    def pause(self):
        self.school.live.set_paused(True)
        self.model.is_paused = True
        self.wait()
        self.school.live.set_paused(False)
        self.model.is_paused = False

    def give_time(self):
        job, row, script = self._one_row("test")
        if script.back_at or len(self.model.parts(self._person(row))) > 1:
            raise NotNow
        script.extra += 300
        self.school.setter.tasks.give_extra_time(row.task, row.ids, script.extra // 60)
        return job.title, row.pupil.name

    def let_go_on(self):
        job, row, script = self._one_row("test", lambda script: script.is_handed_in)
        self.school.setter.tasks.reopen(row.task, row.ids)
        script.is_handed_in, script.back_at = False, 0
        return job.title, row.pupil.name

    def overrule(self):
        job, row, script = self._one_row("test", lambda script: script.has_begun)
        label, mark = self._one_of(row.task.worth), self.rng.choice([0, 0.5, 1, None])
        self.school.setter.mark(row, label, mark, f"Comment {self.now}")
        script.marks[label] = script.typed(label) if mark is not None else None, mark
        return job.title, row.pupil.name, label, mark

    def mark_paper(self):
        job, row, _ = self._one_row("test", lambda script: not script.has_begun)
        marks = {label: self.rng.randint(0, 2 * worth) / 2 for label, worth in row.task.worth.items()}
        self.school.setter.mark_paper(row, local_numbers(" ".join(map(str, marks.values()))))
        self._script_of(row, job).marks |= {label: ("", mark) for label, mark in marks.items()}
        return job.title, row.pupil.name, marks

    def hand_back(self):
        job, is_back = self._one_of(self.tasks), self.rng.random() < 0.75
        rows = self.school.book.tasks.rows(self.tasks[job])
        due = [row for row in rows if self.model.mark(self._person(row), job) is not None or not is_back]
        self.school.setter.hand_back(rows, is_back)
        for script in (self._script_of(row, job) for row in due):
            script.back_at = (script.back_at or self.now) * is_back
        return job.title, is_back

    def rename(self):
        pupil = self._one_of(self.model.pupils)
        pupil.name = f"Pupil{self.now}x"
        self.school.book.rename(pupil.id, pupil.name)
        return pupil.name

    def merge(self):
        pair = pupil, into = self.rng.sample(self.model.pupils, 2)
        are_partners = any({*pair} <= {each.pupil for each in on} for on in self.seats.values())
        extras = ({self.model.script(each, job).extra for each in pair} for job in self.tasks)
        if are_partners or len(self.merges) > 1 or any(len(each) > 1 for each in extras):
            raise NotNow
        self.school.book.merge(pupil.id, into.id)
        pupil.merged_into = into
        self.merges.append((pupil, self.school.book.undoable()[0][0]))
        return pupil.name, into.name

    def undo_merge(self):
        pupil, change = self._one_of(self.merges[-1:])
        self.school.book.undo_change(change)
        pupil.merged_into, self.merges = None, self.merges[:-1]
        return pupil.name

    # The world

    def wait(self):
        TaskBook.of(self.school.live).tick()
        self.school.wait(seconds := self.rng.choice([30, 120, 400]))
        self.model.wait(seconds)
        return seconds

    def restart(self):
        self.school.restart()
        self.school.seconds += self.rng.choice([10, 3000])

    def switch_language(self):
        self.language = self.rng.choice([each for each in ("en", "es", "es-MX") if each != self.language])
        while self.school.pages:
            self.school.pages.popitem()[1].close()
        return self.language

    # The pupils

    def change_device(self):
        self._sign_in(person := self._one_of(self.model.people), f"device-{self.now}")
        return person.name

    def pair_up(self):
        person = self._one_of(self.model.people)
        device = self._one_of(
            d for d, on in self.seats.items() if len(on) == 1 and on[0].pupil is not person.pupil
        )
        self._sign_in(person, device)
        return [each.name for each in self.seats[device]]

    def start(self):
        page, person, job = self._one_of(
            (self._page(device), on[0], job)
            for device, on in self.seats.items()
            if len(on) == 1 and not self.model.running(on[0])
            for job in self.model.jobs_of(on[0], "test")
            if job in self.model.open and self.model.script(on[0], job).state(job) == "NOT_BEGUN"
        )
        page.enter(TASK + self.tasks[job].id)
        press(page, tr("Start the test"))
        self._script_of(self._row(person, job), job).has_begun = True
        return job.title, person.name

    def answer(self):
        page, job, script = self._one_sitting()
        part = self._one_of(each for screen in page.room.screens for each in screen)
        label, question, is_right = part.asked.label, part.question, self.rng.random() < 0.6
        if self.rng.random() < 0.1 and not question.choices:
            typed, is_right = "", False
        elif not question.is_checked:
            typed, is_right = f"Reason {self.now}", False
        else:
            typed = self._typed(question, is_right)
        put(page, label, typed)
        script.answers[label] = typed, self.tasks[job].worth[label] * is_right
        if not typed:
            del script.answers[label]
        script.tried |= set(script.answers)
        return job.title, page.pupils[0].name, label, typed

    def hand_in(self):
        page, job, script = self._one_sitting()
        press(page, tr("Hand in"), tr("Yes, hand in"))
        script.is_handed_in = True
        return job.title, page.pupils[0].name

    def work(self):
        """At an assignment, alone or with a partner."""
        page, on, job = self._one_of(
            (self._page(device), on, job)
            for device, on in self.seats.items()
            if on and not any(map(self.model.running, on))
            for job in self.model.jobs_of(on[0], "lesson", "skills")
            if not self.model.script(on[0], job).back_at
        )
        page.enter(TASK + self.tasks[job].id)
        is_right = self.rng.random() < 0.6
        if job.kind == "lesson":
            book = page.room.view.book
            question = self._one_of(
                each for each in map(book.plan.step, QUIZ_WORTH) if not book.is_done(each.key)
            )
            if (typed := self._typed(question, is_right)) == book.work.answer(question.key).latest:
                raise NotNow
            book.answer(question, typed)
            key = question.key
        else:
            if page.room.drill.question.is_done(page.room.book.catch_up()):  # on her other device
                page.room.drill.next()
            key = page.room.drill.question.in_english
            for part in page.room.drill.question.parts:
                page.room.book.answer(part.question, self._typed(part.question, is_right))
            page.room.drill.next()
        for person in on:
            person.tries.append(Try(self.now, key, is_right))
        return job.title, [each.name for each in on], key, is_right

    def look(self):
        """At what has come back, with the solutions of what she missed."""
        page, person, job = self._one_of(
            (self._page(device), on[0], job)
            for device, on in self.seats.items()
            if len(on) == 1 and not self.model.running(on[0])
            for job in self.model.jobs_of(on[0])
            if self.model.script(on[0], job).back_at
        )
        page.enter(BACK + self.tasks[job].id)
        assert self._score(person, job) in words(page)
        if job.kind == "lesson":
            rights = self.model.verdicts(person, 0, self.model.script(person, job).back_at)
            person.tries += [Try(self.now, key, None) for key in QUIZ_WORTH if not rights.get(key)]
        return job.title, person.name

    # The checks

    def check_results(self):
        model, expected = self.model, {each.name: {} for each in self.model.pupils}
        for job, task in self.tasks.items():
            rows = self.school.book.tasks.rows(task)
            marks = {each.name: model.mark(each, job) for each in model.pupils if job in model.jobs_of(each)}
            assert {row.pupil.name: row.marks for row in rows} == marks, job.title
            for row in rows:
                script = model.script(self._person(row), job)
                assert bool(row.sitting.back_at) == bool(script.back_at)
                assert job.kind != "test" or row.state.name == script.state(job)
                expected[row.pupil.name][job.title] = marks[row.pupil.name]
        for pupil in model.pupils:
            expected[pupil.name]["A quiz"] = model.lesson_mark(pupil)
        with warnings.catch_warnings(action="ignore"):  # of written answers that have no mark yet
            lines = [list(each.items()) for each in table(self.school.book.as_file(".csv", "plain"))]
        assert {
            line[0][1]: {heading.partition(" (")[0]: float(mark) for heading, mark in line[3:] if mark}
            for line in lines
        } == {name: {k: v for k, v in marks.items() if v is not None} for name, marks in expected.items()}

    def check_page(self, device):
        (page := self._page(device))._poll()
        model, (person, *partners) = self.model, self.seats[device]
        running = [job for each in self.seats[device] for job in model.running(each)]
        assert page.sitting in ([self.tasks[job] for job in running] or [None])
        assert not page.error.text
        if running and not partners:
            script = model.script(person, job := running[0])
            assert time_in_words(script.left(job) * 1000) in words(page)
            assert all((box.input.value or "") == script.typed(label) for label, box in boxes(page).items())
            assert "SECRET" not in sent(page)
        elif not running:
            page.enter(LESSONS)
            back = [
                job for job in model.jobs_of(person) if model.script(person, job).back_at and not partners
            ]
            assert {room for room in page._task_rooms if room.startswith(BACK)} == {
                BACK + self.tasks[job].id for job in back
            }
            assert all(self._score(person, job) in words(page) for job in back)

    def _score(self, person, job):
        out_of = {"lesson": 3, "skills": TARGET, "test": sum(self.tasks[job].worth.values())}[job.kind]
        if (marks := self.model.mark(person, job)) is None:
            return tr("Not marked yet")
        return tr("{marks:g} out of {out_of}", marks=marks, out_of=out_of)

    def _typed(self, question, is_right):
        if question.choices:
            return next(each.id for each in question.options if bool(each.reply) != is_right)
        if not is_right:
            return f"{'1/' * (question.kind == 'chance')}{900 + self.now}"
        is_decimal = question.key == "red" and self.rng.random() < 0.5
        return local_numbers(f"{float(question.exact_answer):.4f}") if is_decimal else right_answer(question)

    def _one_of(self, things):
        if not (things := list(things)):
            raise NotNow
        return self.rng.choice(things)

    def _one_row(self, kind, fits=lambda script: True):
        model = self.model
        pupil, job = self._one_of(
            (each, job)
            for each in model.pupils
            for job in model.jobs_of(each, kind)
            if fits(model.script(each, job))
        )
        return job, self._row(pupil, job), model.script(pupil, job)

    def _one_sitting(self):
        device, [person] = self._one_of(
            (device, on) for device, on in self.seats.items() if len(on) == 1 and self.model.running(on[0])
        )
        job = self.model.running(person)[0]
        return self._page(device), job, self.model.script(person, job)

    def _row(self, person, job):
        return self.school.row(self.tasks[job], person.pupil.name)

    def _person(self, row):
        return next(each for each in self.model.people if each.id == row.pupil.id)

    def _script_of(self, row, job):
        """What is begun while two are merged may be kept under either."""
        account = self._row(self._person(row), job).sitting.account
        return next(each for each in self.model.people if each.id == account).scripts[job]

    def _page(self, device):
        if device not in self.school.pages:
            self.school.pages[device] = PupilPage(self.school.live, device)
        return self.school.pages[device]

    def _sign_in(self, person, device):
        self.school.live.sign_in(device, person.id)
        self.seats = {
            d: [each for each in on if each.pupil is not person.pupil] for d, on in self.seats.items()
        }
        self.seats.setdefault(device, []).append(person)


ACTIONS = {
    **{"set_work": 3, "open_or_end": 1, "pause": 1, "give_time": 1, "let_go_on": 1, "hand_back": 3},
    **{"overrule": 3, "mark_paper": 0.7, "rename": 0.5, "merge": 1.5, "undo_merge": 1.5},
    **{"wait": 3, "restart": 1, "switch_language": 1, "change_device": 2, "pair_up": 1},
    **{"start": 5, "answer": 12, "hand_in": 2, "work": 10, "look": 2},
}
"""With how often each is tried."""


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 4))))
def test_every_mark_agrees_with_the_model(seed, tmp_path, monkeypatch):
    """A failure prints what had happened. For a longer search, set HISTORIES."""
    term = RandomTerm(tmp_path, monkeypatch, seed)
    try:
        for action in ["set_work", "set_work", *term.rng.choices([*ACTIONS], [*ACTIONS.values()], k=90)]:
            term.do(action)
    finally:
        term.school.restart()
        Store.use(None)


def test_practice_does_not_go_on_with_a_question_that_came_back_solved():
    drill = Drill(book := PracticeBook(Store(None)), ["complement"], 1)
    book.answer(check := drill.question.check, "1/997" if check.kind == "chance" else "997")
    assert Drill(book, ["complement"], 1).question.key == drill.question.key
    book.add(Revealed(check.key))
    assert Drill(book, ["complement"], 1).question.key != drill.question.key
