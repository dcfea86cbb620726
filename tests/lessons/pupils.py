"""Pupils who work through a lesson, for the tests."""

from muppetnb.course import plan
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn
from muppetnb.lessons.kinds.diagrams.shading import Shading
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.verdicts import Verdict
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.attempts import common_mistakes
from muppetnb.work.hand_in import to_code


def right_answer(question):
    if isinstance(question, FillIn):
        return question.as_typed({id: question.slots[id].value for id in question.places})
    if isinstance(question, Shading):
        return question.as_typed(list(question.answer))
    if isinstance(question, Sketch):
        return question.as_typed(dict.fromkeys(question.places, round(1 / len(question.places), 2)))
    if isinstance(question, MultipleChoice):
        return next(option.id for option in question.options if not option.reply)
    if isinstance(question, Check):
        return typed(question.answer, question.kind)
    if isinstance(question, Verdict):
        return "rigged"
    return "30%" if isinstance(question, Prediction) else "Because the die has no memory."


def typed(value, kind):
    return str(value) if kind == "count" else f"{float(value):.5f}"


def quick_goes(trial, goes):
    return [trial.finish(game, len(game.steps)) for game in map(trial.start, range(goes))]


def store_in(folder, notebook="lesson.ipynb"):
    """What a new kernel of that notebook would have."""
    return Store(Folder(folder) if folder else None, notebook=notebook)


def code_of(book):
    return to_code(book.hand_in())


def jumper(guess="1/3", tries=("1/3", "2/5"), pool=8, missed=12, name="", folder=None):
    """Lesson 2, as far as the exact answer."""
    book = Workbook(plan(2), store_in(folder))
    book.sign(name)
    book.answer(book.plan.step("guess"), guess)
    book.count(book.plan.board, ["pool"] * pool + ["back 5"] * missed)
    for answer in tries:
        book.answer(book.plan.step("exact"), answer)
    return book


def progress(tally, question):
    """How many tried it, were right first time and were right in the end, and who made each mistake."""
    attempts = [row.attempts[question.key] for row in tally.rows.values()]
    counts = [sum(getattr(each, how) for each in attempts) for how in ("is_tried", "first_time", "right")]
    return *counts, {each.standard: each.pupils for each in common_mistakes(attempts)}
