"""Makes fixtures/stored-by-01547a4.zip. Run it with a checkout of that commit (release 0.1) on PYTHONPATH.

It holds two pupils' notebooks' work in all nine lessons, their codes, and a teacher's tallies of them.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from muppetnb.lessons.course import plan
from muppetnb.lessons.stations import Score, Simulation, Trial
from muppetnb.lessons.tally import Tally
from reporting import pack

from muppetnb.lessons.questions import Check, Choice, Explanation, Prediction, SelfCheck
from muppetnb.lessons.workbook import Workbook, marks


def tries_at(question):
    """A wrong try, and a right one."""
    if isinstance(question, Choice):
        options = sorted(question.lettered.items(), key=lambda each: not each[1].reply)
        return options[0][0], options[-1][0]
    assert isinstance(question, Check)
    values = question.slips[0].value if question.slips else 0, question.answer
    return [str(each) if question.kind == "count" else f"{float(each):.5f}" for each in values]


def work_through(book, name, slips):
    book.sign(name)
    for place, step in enumerate(book.plan.steps):
        if isinstance(step, Prediction):
            book.answer(step, "1/3" if slips else "45%")
        elif isinstance(step, Explanation):
            book.answer(step, f"{name} says that dice have no memory.")
        elif isinstance(step, SelfCheck):
            wrong, right = tries_at(step)
            if slips:
                book.answer(step, wrong)
                book.help_with(step)
            while slips and place % 3 == 0 and not book.is_done(step.key):
                book.help_with(step)
            if not book.is_done(step.key):
                book.answer(step, right)
        elif isinstance(step, Trial):
            book.count(step.key, [each for n, each in enumerate(step.outcomes, 2 + slips) for _ in range(n)])
        elif isinstance(step, Simulation):
            book.note_run(step.key, Score(40, 100))


def answers_in(book):
    answers = {}
    for step in book.plan.steps:
        if isinstance(step, SelfCheck):
            answer = book.work.answers[step.key]
            rights = [mark.right for _, mark in marks(step, book.work)]
            answers[step.key] = {"rights": rights, "hints": answer.hints, "shown": answer.shown}
    return answers


def make(folder):
    reported = {}
    for number in range(1, 10):
        tally, pupils = Tally(plan(number), folder / "teacher/.muppetnb/8A.ipynb"), {}
        for name, slips in (("Zoë", False), ("Sam", True)):
            book = Workbook(plan(number), folder / f"pupils/.muppetnb/{'sam' if slips else 'zoe'}.ipynb")
            work_through(book, name, slips)
            tally.add_text(book.work.code)
            pupils[name] = {"code": book.work.code, "answers": answers_in(book)}
        tally.add_text("Group,Successes,Tries\nWindow table,8,20\nDoor table,11,25")
        groups = {group.name: group.score for group in tally.groups}
        reported[number] = {"pupils": pupils, "groups": groups, "pooled": tally.pooled}
    (folder / "reported.json").write_text(json.dumps(reported), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(Path(scratch))
        pack(Path(scratch), "01547a4")
