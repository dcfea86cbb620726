"""What a live class adds to a teacher's view: where pupils are, revealing answers, and the projector."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from muppetnb.classes import LiveClass, Projection
from muppetnb.classes.lessons import lesson_ids, plan_of
from muppetnb.classes.task_titles import title_of
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.questions import Question
from muppetnb.lessons.step import LessonStep
from muppetnb.pages.markbook.tab import ClassView, sheet_button
from muppetnb.pages.pupil.page import LESSON, LESSONS
from muppetnb.pages.rooms import Visits, game_rooms
from muppetnb.pages.tasks.pupil import AGAIN, BACK, TASK
from muppetnb.pages.teacher.invitation import Invitation, Inviting, current
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.presence import Lookout
from muppetnb.reports.tally import Tally
from muppetnb.work.entries import Drafted, Tried
from muppetnb.work.work import Work

JOIN, CHARTS, EXPLANATIONS, TABLE, FIGURES = "join", "charts", "explanations", "table", "figures"
"""What the projector can show."""
MOST_SIDE_BY_SIDE = 4

_ROOMS = {LESSONS: N_("the list of lessons"), "practice": N_("practice"), "tables": N_("a game with others")}


def revealed_in(live: LiveClass, lesson: str) -> set[str]:
    return {step for each, step in live.pacing.revealed if each == lesson}


def projected_writing(live: LiveClass, tally: Tally, question: str) -> dict[str, str]:
    """The answers to a question that are on the projector, by their entries' ids, as they were chosen."""
    view, ids = live.pacing.projection.view, live.pacing.projection.ids
    if (view, *ids[:2]) != (EXPLANATIONS, tally.plan.id, question):
        return {}
    texts = {each.id: each.text for work in tally.works.values() for each in _writing(work, question)}
    return {id: texts[id] for id in ids[2:] if id in texts}


def _writing(work: Work, question: str) -> list[Tried | Drafted]:
    texts: list[Tried | Drafted] = [*work.at_step(question, Tried), *work.at_step(question, Drafted)]
    return [each for each in texts if each.text.strip()]


def learn_lesson(book: Markbook, lesson: str) -> None:
    """Have the markbook mark an own lesson as the class runs it, which may be with its Python."""
    if lesson in book.school_class.pacing.own_lessons:
        is_waiting = lesson in book.awaiting_trust  # then the markbook's refusal says what to do
        book.learn(book.plan(lesson) if is_waiting else plan_of(book.school_class, lesson))


def learn_trusted(book: Markbook) -> None:
    """A markbook forgets its trust when the server stops, and would leave those lessons' marks out."""
    for lesson, own in book.school_class.pacing.own_lessons.items():
        if own.trust and lesson not in book.plans:
            with suppress(Refusal):  # its remark tells why
                learn_lesson(book, lesson)


class LiveView(ClassView):
    ask: Callable[[str, str, Callable[[], object]], object]
    """Set by the page. It takes a question, the label of its yes, and what to do then."""

    def __init__(self, book: Markbook, lesson: str, invitation: Inviting) -> None:
        self.live, self._inviting = book.school_class, invitation
        self._lookout: Lookout | None = None
        self._rooms = {id: tr(words) for id, words in _ROOMS.items()}
        self._rooms |= {id: room.title for id, room in game_rooms().items()}
        super().__init__(book, lesson)
        self.actions = {"project": self._project, "reveal": self._reveal, "show": self._show_writing}

    @property
    def invitation(self) -> Invitation:
        return current(self._inviting)

    def refresh(self) -> None:
        self.live.refresh()
        self.live.end_old_sign_ins()
        super().refresh()
        if not self._lookout or self._lookout.plan is not self.plan:
            self._lookout = Lookout(self.live, self.plan, self._elsewhere, self._moved_at)
        self.screens = self._lookout.screens
        self._rooms |= {LESSON + id: tr("lesson {lesson}", lesson=id) for id in lesson_ids(self.live)}
        for id, task in self.book.tasks.book.list.tasks.items():
            self._rooms |= {room + id: tr("“{title}”", title=title_of(task)) for room in (TASK, BACK, AGAIN)}
        self.presence = self._lookout.presence(self.register.rows, self.tally.rows)

    def facts(self) -> tuple[object, ...]:
        return *super().facts(), self.live.changes, self.invitation

    def lesson_titles(self) -> dict[str, str]:
        """Of the lessons that the class can be given. One whose file can't be read goes by that file."""
        plans, own = self.book.plans, self.live.pacing.own_lessons
        return {id: plans[id].full_title if id in plans else own[id].file for id in lesson_ids(self.live)}

    def project_button(self, label: str, view: str, *ids: str) -> Markup:
        return sheet_button(
            label, "project", view, *ids, is_on=self.live.pacing.projection == Projection(view, ids)
        )

    def reveal_button(self, question: Question) -> Markup:
        if not question.solution:
            return Markup()
        what = tr(
            "Show the answer to question {number} to the whole class?", number=self.plan.label(question)
        )
        return self._reveal_button(tr("Reveal the answer"), what, question.key)

    def exact_button(self, step: LessonStep) -> Markup:
        """For the class's chart of a step."""
        if not (exact := step.exact_chance(self.plan)):
            return Markup()
        return self._reveal_button(
            tr("Reveal the exact answer"), tr("Show the exact answer to the whole class?"), *exact.steps
        )

    def written_answer(self, question: Question, pupil: str) -> tuple[str, Markup]:
        """One that is on the projector is listed as it stands there, whatever she has typed since."""
        result, shown = self.tally.rows[pupil], projected_writing(self.live, self.tally, question.key)
        if not result.attempts[question.key].tries:  # she has not sent it yet
            return super().written_answer(question, pupil)
        entry = max(_writing(result.work, question.key), key=lambda each: (each.id in shown, each.at))
        return entry.text, sheet_button(
            trc("on the wall", "Project"), "show", question.key, entry.id, is_on=entry.id in shown
        )

    def _reveal_button(self, label: str, question: str, *steps: str) -> Markup:
        is_on = not revealed_in(self.live, self.lesson).isdisjoint(steps)
        return sheet_button(label, "reveal", question, *steps, is_on=is_on)

    def _reveal(self, question: str, *steps: str) -> None:
        """Or hide them again, which needs no question."""
        if revealed_in(self.live, self.lesson).isdisjoint(steps):
            self.ask(question, tr("Reveal it"), partial(self._set_revealed, self.lesson, steps, True))
        else:
            self._set_revealed(self.lesson, steps, False)

    def _set_revealed(self, lesson: str, steps: tuple[str, ...], is_revealed: bool) -> None:
        for step in steps:
            self.live.set_revealed(lesson, step, is_revealed)

    def _project(self, view: str, *ids: str) -> None:
        is_on = self.live.pacing.projection == Projection(view, ids)
        self.live.project(*(() if is_on else (view, *ids)))

    def _show_writing(self, question: str, entry: str) -> None:
        """The projector is given entries and not pupils, so that nobody can change what the teacher chose."""
        shown = projected_writing(self.live, self.tally, question)
        chosen = [id for id in shown if id != entry] if entry in shown else [*shown, entry]
        if len(chosen) > MOST_SIDE_BY_SIDE:
            raise Refusal(
                tr("The projector has room for {most}. Take one off first.", most=MOST_SIDE_BY_SIDE)
            )
        self.live.project(*((EXPLANATIONS, self.lesson, question, *chosen) if chosen else ()))

    def _moved_at(self, pupil: str) -> int:
        return Visits(self.live.store_of(pupil)).last_entered_at

    def _elsewhere(self, pupil: str) -> str:
        """What she has open, as the end of "She is in ...". Empty if it is this lesson."""
        room = Visits(self.live.store_of(pupil)).latest(self._rooms)
        return self._rooms[room] if room and room != LESSON + self.lesson else ""
