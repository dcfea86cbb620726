"""Pupils who work in a live class, each as her own kernel would."""

import random

from muppetnb.classes import LiveClass
from muppetnb.course import plan
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.screens import screens
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.rooms import Visits
from tests.lessons.pupils import right_answer

NAMES = """Ada Amir Ben Cara Chloe Dan Elif Ella Finn Grace Hana Isaac Ivy Jack Kai Lena Leo Maya Mia Nia Noah
Omar Priya Ravi Rosa Sam Tara Theo Yusuf Zoe""".split()  # noqa: SIM905
REASONS = [
    "The turn symbol isn't a miss, you just roll again.",
    "Only five faces can end the jump, and two of them work.",
    "They forgot that he gets another chance after the arrow.",
]


def seat(teacher, *names, lesson=2):
    """The workbook of a new device with these pupils on it. It has `pupil`, the first one's id."""
    live, device = LiveClass(teacher.folder, teacher.name), f"device-{len(teacher.roster.devices)}"
    ids = [pupil.id for pupil in live.join(device, *names)]
    live.set_online(device, True)
    Visits(live.store_of(*ids)).note(f"lesson/{lesson}")
    book = Workbook(plan(lesson), live.store_of(*ids))
    book.pupil = ids[0]
    teacher.refresh()
    return book


def answer(book, key, *tries):
    for typed in tries:
        book.answer(book.plan.step(key), typed)


def turn_to(book, key):
    [screen] = [each for each in screens(book.plan) if book.plan.step(key) in each.steps]
    book.bookmarks.put(book.journal.id, screen.id)


def part_way_through_lesson_2(teacher, names=NAMES):
    rng = random.Random(7)
    for name in names:
        book = seat(teacher, name)
        answer(book, "guess", rng.choice(["1/3", "1/3", "30%", "1/2", "40%", "25%", "35%", "45%"]))
        book.count(
            book.plan.board, rng.choices(["pool", "back 5"], [2, 3], k=rng.choice([20, 20, 20, 25, 30]))
        )
        *done, current = book.plan.questions[1 : rng.choice([4, 5, 5, 5, 6, 6, 7, 8, 9, 9])]
        for question in done:
            _try_wrongly(book, question, rng, rng.choice([0, 0, 0, 1]))
            if rng.random() < 0.15 and book.work.answer(question.key).tries:
                while not question.is_done(book.work):
                    book.help_with(question)
            else:
                is_written = isinstance(question, Explanation)
                answer(book, question.key, rng.choice(REASONS) if is_written else right_answer(question))
        _try_wrongly(book, current, rng, rng.choice([0, 0, 1, 1, 3]))
        turn_to(book, current.key)


def _try_wrongly(book, question, rng, times):
    if isinstance(question, Check):
        wrong = [str(known.value) for known in question.misconceptions]
        answer(book, question.key, *[*wrong[rng.random() < 0.3 :], "0.9", "0.95"][:times])
    elif times and hasattr(question, "slots"):
        answer(book, question.key, question.as_typed(dict.fromkeys(question.places, "1/3")))
