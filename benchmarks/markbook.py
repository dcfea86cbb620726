"""What it costs to open a markbook, as the class grows: python -m benchmarks.markbook

Each pupil has handed in every lesson, and lesson 2 four times more. Times are the best of five, in CPU time.
"""

import tempfile
import time
from pathlib import Path

from muppetnb.classroom.hand_in import to_code
from muppetnb.classroom.markbook.classes import of_class
from muppetnb.classroom.workbook import Workbook
from muppetnb.course import plan, plans
from muppetnb.storage import Store
from muppetnb.storage.place import Folder

SIZES = (30, 300)


def fill(folder: Path, pupils: int, copied: bool) -> None:
    """In a `copied` folder, everybody's work begins with the teacher's."""
    book, works = of_class(Store(Folder(folder)), "8B"), {}
    for lesson in [*plans(), *[plan(2)] * 4]:
        teacher, codes = Workbook(lesson, Store(None)), []
        teacher.answer(lesson.questions[0], "1/3")
        for number in range(pupils):
            if (lesson.id, number) not in works:
                works[lesson.id, number] = Workbook(lesson, Store(None))
                works[lesson.id, number].journal.merge(teacher.work.entries if copied else ())
            pupil = works[lesson.id, number]
            pupil.sign(f"Pupil {number}")
            for _ in range(10):
                pupil.count(lesson.board, [lesson.measure.hit])
            codes.append(to_code(pupil.hand_in()))
        book.add("\n".join(codes))


def seconds_to_open(folder: Path, pupils: int) -> float:
    start = time.process_time()
    book = of_class(Store(Folder(folder)), "8B")
    assert all(len(book.tally(lesson).groups) == pupils for lesson in book.plans)
    return time.process_time() - start


if __name__ == "__main__":
    for copied in (False, True):
        times = []
        for pupils in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                fill(Path(folder), pupils, copied)
                times.append(min(seconds_to_open(Path(folder), pupils) for _ in range(5)))
        figures = ", ".join(
            f"{pupils} pupils {each:.3f} s" for pupils, each in zip(SIZES, times, strict=True)
        )
        print(
            f"{'One copied folder' if copied else 'Own folders'}: {figures}, ratio {times[1] / times[0]:.1f}"
        )
