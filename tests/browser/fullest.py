"""Runs in the kernel: takes a lesson through the states in which each screen is at its fullest."""

from contextlib import suppress

from muppetnb.language import tr, trc
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.built import BuiltQuestion
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.picture.step import PictureStep
from muppetnb.lessons.kinds.secret.spinner import SecretSpinner
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.work.entries import Hinted, Shown
from tests.lessons.pupils import right_answer, typed
from tests.widgets.driving import on_show, press

SIGNED, SECOND_TRY = "Annabel Lee and Boris Karloff", "A second try, which shows the first one as well."
PUPILS_WORDS = SIGNED, SECOND_TRY, right_answer(None)


def states(lesson):
    """Yields (the screen's number, what is on show). The view's class tells a browser which state it has."""
    view = lesson.pages()
    for count, state in enumerate(_states(lesson, view)):
        view.add_class(f"state-{count}")
        yield state


def _states(lesson, view):
    lesson.sign(SIGNED)
    for number, screen in enumerate(view.screens):
        view.turn_to(number)
        name = f"{screen.title} ({', '.join(step.key for step in screen.steps)})"
        seen = False
        for step in screen.steps:
            for state in _fill(lesson, view, step):
                seen = True
                yield number + 1, f"{name} {state}"
        if not seen:
            yield number + 1, name


def worked_at(book, step):
    """Without a view: enough to show replies and answers, and to open the steps that wait for this one."""
    if isinstance(step, SelfCheck):
        with suppress(Unclear):
            book.answer(step, step.as_typed(_wrong_at_most_length(step)))
        book.add(Shown(step.key))
    elif isinstance(step, SecretSpinner):
        book.add(step.next_spins(book.work, step.goes))
    elif isinstance(step, Question):
        book.answer(step, right_answer(step))
    elif isinstance(step, Collecting):
        book.count(step, dict.fromkeys(step.outcomes, 7))


def _fill(lesson, view, step):
    book = lesson.book
    if isinstance(step, SelfCheck):
        for _ in step.hints:
            book.add(Hinted(step.key))
        with suppress(Unclear):
            lesson.answer(step.key, _wrong_at_most_length(step))
        yield "wrong, with every hint"
        book.add(Shown(step.key))
        yield "with the answer shown"
    elif isinstance(step, SecretSpinner):
        book.add(step.next_spins(book.work, step.goes))
        yield "spun"
    elif isinstance(step, Question):
        lesson.answer(step.key, right_answer(step))
        if isinstance(step, Explanation):
            lesson.answer(step.key, SECOND_TRY)
        yield "answered"
    elif isinstance(step, Collecting):
        lesson.record(step.key, dict.fromkeys(step.outcomes, 7))
        yield "with goes"
    elif isinstance(step, Simulation | Arena):
        press(
            view,
            f"{trc('trials', 'Run')} 100" if isinstance(step, Simulation) else tr("Play {games:,}", games=20),
        )
        yield "run"
    elif isinstance(step, PictureStep):
        for widget in list(on_show(view)):
            if getattr(widget, "description", None) in map(step.named, step.settings):
                widget.click()
                yield f"at {widget.description}"


def _wrong_at_most_length(step):
    if isinstance(step, MultipleChoice):
        return max(step.options, key=lambda option: len(option.reply)).id
    if isinstance(step, Check) and step.misconceptions:
        return typed(max(step.misconceptions, key=lambda known: len(known.reply)).value, step.kind)
    return dict.fromkeys(step.places, "1") if isinstance(step, BuiltQuestion) else "0"
