"""Practice: one question at a time, how she is doing on each skill, and whose work it is."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from muppetnb.charts.deferred import picture_html
from muppetnb.exercises.drill import Drill, Posed, PracticeBook, posed_in
from muppetnb.exercises.record import PRACTICE, RUN_TO_PASS, Goal, SkillRecord, latest_key
from muppetnb.exercises.variants import Exercise
from muppetnb.language import N_, tr
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.markup import html
from muppetnb.pages.lesson.desk import StartPanel, WorkPanel, copy_button, download_button
from muppetnb.storage import Store
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled

MIXED, AUTOMATIC = "mixed", 0
QUESTIONS, MY_SKILLS, DESK = N_("Questions"), N_("My skills"), N_("Name and code")
RECENT = 8
CATCH_UP_SECONDS = 1

_STORY = """<div class="tex2jax_ignore mathjax_ignore">
<p class="mnb-topic">{{ topic }}</p><p>{{ question.story }}</p>{{ question.table_html() }}</div>"""


def _stars(record: SkillRecord) -> str:
    return "★" * record.passed + "☆" * (len(LEVELS) - record.passed)


def _level_name(level: int) -> str:
    return tr(LEVELS[level]).lower()


def _news(question: Exercise, record: SkillRecord, moves: bool) -> str:
    """What this question has changed: a star, and the level of the next one if that `moves` by itself."""
    before, news = SkillRecord(), []
    for asked in record.questions:
        if asked.key != question.key:
            before.add(asked)
    if record.passed > before.passed:
        news.append(tr("★ Level passed: you have the {level} star!", level=_level_name(record.passed)))
    if moves and record.level > question.level:
        news.append(tr("On to {level} questions!", level=_level_name(record.level)))
    elif moves and record.level < question.level:
        news.append(
            tr("Next come some {level} questions, to build up again.", level=_level_name(record.level))
        )
    return " ".join(news)


class _ExercisePanel(Panel):
    """One question, with a lesson's panel for each part. A part opens when those before it are done."""

    def __init__(self, book: PracticeBook, question: Exercise) -> None:
        super().__init__(book.lock)
        self.book, self.question = book, question
        topic = f"{tr(SKILLS[question.skill])}: {_level_name(question.level)}"
        self._parts: list[Panel] = []
        self._story = styled(BareHTML(html(_STORY, question=question, topic=topic)), "live")
        picture = picture_html(question.picture_html) if question.problem.picture else ""
        self._picture = styled(BareHTML(picture), "illustration")
        set_visible(self._picture, question.problem.picture)
        self._words = row(self._story, classes=["asked"])
        self.show(row(self._words, self._picture, classes=["exercise"]))

    def open_parts(self) -> None:
        questions = [part.question for part in self.question.parts]
        for place, question in enumerate(questions):
            if place == len(self._parts) and all(each.is_done(self.book.work) for each in questions[:place]):
                self._parts.append(panel_for(self.book, question))
                self._words.children = [self._story, *self._parts]


class PracticePanel(WorkPanel):
    """Practice on the `skills` that are on offer, or towards a `goal`, which settles the skills and level.

    Without a `desk`, the store alone says whose work it is.
    """

    book: PracticeBook

    def __init__(
        self,
        store: Store,
        skills: Sequence[str] = tuple(SKILLS),
        level: int | None = None,
        desk: bool = True,
        goal: Goal | None = None,
    ) -> None:
        super().__init__(book := store.shared(PRACTICE, lambda: PracticeBook(store)))
        skills, level = (goal.skills, goal.level) if goal else (skills, level)
        self._offered, self._goal = skills, goal
        self._posed = None if desk else posed_in(store)  # for the teacher's page
        mixed = [(tr("A mix of them all"), MIXED)] * (len(skills) > 1)
        names = [(tr(SKILLS[skill]), skill) for skill in skills]
        self._skill = BareDropdown(description=tr("Skill"), options=names + mixed)
        levels = [
            (tr("Move me up as I go"), AUTOMATIC),
            *((tr(name), number) for number, name in LEVELS.items()),
        ]
        self._level = BareDropdown(description=tr("Level"), options=levels, value=level or AUTOMATIC)
        self._level.disabled = bool(goal and level)
        self._score, self._progress = Words("", "quiet"), Words("", "live")
        self._news, self._next = Words("", "news", "live"), self.button(tr("Skip"), self._go_on)
        self._open_her_work()
        self._asking = column()
        onward = styled(single_clicks(self._next, self._news, self._progress), "onward")
        questions = column(row(self._skill, self._level, self._score), self._asking, onward, classes=["body"])
        self._views = {QUESTIONS: questions, MY_SKILLS: self._skills_view()}
        if desk:
            self._views[DESK] = self._desk_view()
        self._tabs = {
            name: self.button(tr(name), partial(self._turn_to, name), "small") for name in self._views
        }
        self._whose = Words("", "quiet")
        top = row(*self._tabs.values(), self._whose)
        self.show(column(top, *self._views.values(), self.notice, classes=["card", "practice"]))
        self.follow_saves(store.followed("lesson-"), book.catch_up, CATCH_UP_SECONDS)
        self.watch(self._skill, "value", self._choose)
        self.watch(self._level, "value", self._choose)
        self.watch(book, "changes", self._refresh)
        with book.lock:
            self._refresh()
            self._turn_to(DESK if desk and book.undecided else QUESTIONS)

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self._skill.value, self._level.value, self.drill.question

    def return_to(self, skill: str, level: int, question: Exercise) -> None:
        self._skill.value, self._level.value = skill, level
        self.drill.question = self.book.posed[question.key] = question
        self._refresh()

    def _skills_view(self) -> ipywidgets.Box:
        self._tiles = {skill: self.button("", partial(self._pick, skill)) for skill in self._offered}
        legend = tr(
            "A star for each level passed, with {run} in a row right first time and no hint. The figures "
            "count those right first time. Pick a skill to practise it.",
            run=RUN_TO_PASS,
        )
        return column(
            Words(legend, "quiet"), row(*self._tiles.values(), classes=["skills"]), classes=["body"]
        )

    def _desk_view(self) -> ipywidgets.Box:
        advice = tr(
            "Your code holds all your practice. Take it to another computer, or give it to your teacher."
        )
        buttons = row(copy_button(self, self.book, tr("Copy my code")), download_button(self, self.book))
        return column(StartPanel(self.book), Words(advice), buttons, classes=["body"])

    def _turn_to(self, view: str) -> None:
        for name, box in self._views.items():
            set_visible(box, name == view)
            set_class(self._tabs[name], "mnb-primary", name == view)

    def _pick(self, skill: str) -> None:
        self._skill.value = skill
        self._turn_to(QUESTIONS)

    def _start_drill(self) -> None:
        skills = self._offered if self._skill.value == MIXED else [self._skill.value]
        self.drill = Drill(self.book, skills, self._level.value or None)

    def _choose(self) -> None:
        self._start_drill()
        self._refresh()

    def _open_her_work(self) -> None:
        """Start at the skill that she was last on, or with a mix of those that are set."""
        self._opened = (self.book.undecided, self.book.journal)
        latest = latest_key(self.book.work).split(".")[0]
        start = latest if latest in self._offered else self._offered[0]
        self._skill.value = MIXED if self._goal and len(self._offered) > 1 else start
        self._start_drill()

    def _go_on(self) -> None:
        self.drill.next()
        self._refresh()

    def _refresh(self) -> None:
        book, was_undecided = self.book, self._opened[0]
        if self._opened != (book.undecided, book.journal):
            self._open_her_work()
            if was_undecided:
                self._turn_to(QUESTIONS)
        question, records = self.drill.question, self.drill.records
        self._ask(question)
        self._next.description = (
            tr("Next question") if (is_done := question.is_done(book.work)) else tr("Skip")
        )
        set_class(self._next, "mnb-primary", is_done)
        self._news.say(_news(question, records[question.skill], self.drill.level is None))
        if goal := self._goal:
            solved = len(goal.solved(book.work))
            done = tr("✓ You have reached your target of {target}.", target=goal.target)
            self._progress.say(
                done
                if solved >= goal.target
                else tr("You have {solved} of {target} right.", solved=solved, target=goal.target)
            )
        self._show_records(records)
        self._whose.say(tr("The work of {name}", name=book.work.name) if book.work.name else "")
        for name in (QUESTIONS, MY_SKILLS):
            self._tabs[name].disabled = book.undecided and DESK in self._tabs

    def _ask(self, question: Exercise) -> None:
        old = self._asking.children
        if not old or old[0].question is not question:
            self._asking.children = [_ExercisePanel(self.book, question)]
            for panel in old:
                panel.close()
            if self._posed:
                self._posed.add(Posed(question.key))
        self._asking.children[0].open_parts()

    def _show_records(self, records: dict[str, SkillRecord]) -> None:
        for skill, tile in self._tiles.items():
            right, asked = records[skill].first_time
            score = ": " + tr("{number} of {count}", number=right, count=asked) if asked else ""
            tile.description = f"{_stars(records[skill])} {tr(SKILLS[skill])}{score}"
            set_class(tile, "mnb-begun", asked)
        record = records[self.drill.question.skill]
        right, asked = record.first_time
        recent = "".join("✓" if each.first_time else "✗" for each in record.questions[-RECENT:])
        score = tr("{right} of {asked} right first time", right=right, asked=asked)
        self._score.say(f"{_stars(record)} {recent} {score}" if asked else "")

    def __repr__(self) -> str:
        return tr("Choose Run > Run All Cells, and your practice questions appear here.")
