"""What it costs to open a markbook, as the class grows: python -m benchmarks.markbook

Each pupil is on the class list, and in all 13 lessons has answered every question with a number, often at the
second try, and had ten goes. Opening reads it all from disk, matches it to the list, marks it, and draws the
table by lessons. Times are CPU time. The large class is opened in turn with ten openings of the small one, so
that both meet the same load, and the best of three rounds counts. Reading the lessons' files costs the same
for any class and would flatter the ratio, so it is left out.
"""

import gc
import tempfile
import time
from pathlib import Path
from typing import Literal, get_args

from muppetnb.classes import LiveClass
from muppetnb.course import plans
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook.grids import by_lesson
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.entries import Goes, LessonEntry, Signed, Tried
from muppetnb.work.hand_in import to_code
from muppetnb.work.work import Work

SMALL, LARGE = 30, 300
LAST_YEAR = int(time.time() - 365 * 86_400) * 1000
Way = Literal["By code", "By code, from one copied folder", "Live"]


def done_in(lesson: LessonPlan, pupil: int) -> list[LessonEntry]:
    entries: list[LessonEntry] = []
    for number, check in enumerate(each for each in lesson.questions if isinstance(each, Check)):
        slip = [f"{pupil % 7}/13"] if (pupil + number) % 2 else []
        entries += [Tried(check.key, typed) for typed in (*slip, str(check.answer))]
    if lesson.pools:
        entries += [Goes(lesson.board.key, {next(iter(lesson.board.outcomes)): 1}) for _ in range(10)]
    return entries


def fill(folder: Path, pupils: int, way: Way) -> None:
    """In a copied folder, everybody's work begins with the teacher's."""
    book, live = of_class(Store(Folder(folder)), "8B"), LiveClass(Folder(folder), "8B")
    names = book.set_class_list([f"Pupil {number}" for number in range(pupils)])
    if way == "Live":
        live.found()
        for number, name in enumerate(names):
            store = live.store_of(live.join(f"device-{number}", name)[0].id)
            for lesson in plans():
                Workbook(lesson, store).journal.add(*done_in(lesson, number))
        return
    for lesson in plans():
        start = [] if way == "By code" else [Tried(lesson.questions[0].key, "1/3", at=LAST_YEAR)]
        works = (
            Work.of(lesson.id, [*start, Signed(name), *done_in(lesson, n)]) for n, name in enumerate(names)
        )
        book.add("\n".join(map(to_code, works)))


def seconds_to_open(folder: Path, pupils: int) -> float:
    gc.collect()
    start = time.process_time()
    results = of_class(Store(Folder(folder)), "8B").results()
    by_lesson(results)
    seconds = time.process_time() - start
    assert len(results.tallies["13"].rows) == len(results.register.rows) == pupils
    return seconds


if __name__ == "__main__":
    for way in get_args(Way):
        with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
            fill(Path(few), SMALL, way)
            fill(Path(many), LARGE, way)
            rounds = [
                (
                    sum(seconds_to_open(Path(few), SMALL) for _ in range(10)) / 10,
                    seconds_to_open(Path(many), LARGE),
                )
                for _ in range(3)
            ]
        small, large = map(min, zip(*rounds, strict=True))
        print(f"{way}: {SMALL} pupils {small:.3f} s, {LARGE} pupils {large:.3f} s, ratio {large / small:.1f}")
