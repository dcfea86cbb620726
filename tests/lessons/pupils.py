"""Pupils who work through a lesson, for the tests."""

from muppetnb.lessons.course import plan
from muppetnb.lessons.questions import Check, Choice, Prediction
from muppetnb.lessons.workbook import Workbook


def right_answer(question):
    if isinstance(question, Choice):
        return next(letter for letter, option in question.lettered.items() if not option.reply)
    if isinstance(question, Check):
        return typed(question.answer, question.kind)
    return "30%" if isinstance(question, Prediction) else "Because the die has no memory."


def typed(value, kind):
    return str(value) if kind == "count" else f"{float(value):.5f}"


def jumper(guess="1/3", tries=("1/3", "2/5"), pool=8, missed=12, name="", folder=None):
    """Lesson 2, as far as the exact answer."""
    book = Workbook(plan(2), folder)
    book.sign(name)
    book.answer(book.plan.step("guess"), guess)
    book.count("board", ["pool"] * pool + ["back 5"] * missed)
    for answer in tries:
        book.answer(book.plan.step("exact"), answer)
    return book
