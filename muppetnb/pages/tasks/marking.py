"""Beside a task's grid: one pupil's work, or everybody's answers to one question, with boxes to mark them."""

from collections.abc import Sequence

from muppetnb.classes.sittings import WHOLE
from muppetnb.language import local_numbers, tr, trc
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html
from muppetnb.pages.markbook.tab import ClassView, Tab
from muppetnb.pages.whereabouts import self_storing
from muppetnb.reports.papers import marked_parts, score_of
from muppetnb.reports.set_work import MAX_MINUTES, WorkSetter, whole_number
from muppetnb.reports.task_results import TaskRow, TaskState, goal_of
from muppetnb.text import listed
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

_BRIEFLY = """<details><summary><bdi>{{ words or tr("No answer") }}</bdi></summary>{{ whole }}</details>"""
_CHANGED = """<mark>
{{- tr("The answer has changed since you marked it, so your mark no longer counts.") }}</mark>"""
_CHANGED_AND_COUNTS = """<mark>{{ tr("Changed since it was marked.") }}</mark>"""


class _AboutRow(Tab):
    """What is typed in its boxes is kept at once."""

    def __init__(self, view: ClassView, result: TaskRow, label: str, is_brief: bool) -> None:
        self.result, self.label, self.is_brief = result, label, is_brief
        self.kept_as = result.task.id, result.pupil.id, label
        self.setter, self._is_saving, self._filled = WorkSetter(view.book), False, object()
        self.mark = styled(TextBox(trc("points for an answer", "Mark")), "mark-box")
        self.comment = styled(self_storing(TextBox(tr("Comment"))), "comment")
        super().__init__(view)
        for box in (self.mark, self.comment):
            self.watch(self.own(box), "value", lambda: self._is_saving or self.guard(self._save)())

    def facts(self) -> object:
        return self.result

    def fill_boxes(self) -> None:
        """Only if it was marked elsewhere: here she may be typing on."""
        given = mark, comment = self.result.given(self.label)
        if given != self._filled and not self._is_saving:
            self._is_saving = True
            self.mark.value = "" if mark is None else local_numbers(str(mark))
            self.comment.value = comment
            self._is_saving = False
        self._filled = given

    def _save(self) -> None:
        self._is_saving = True
        try:
            self.setter.mark(self.result, self.label, self.mark.value, self.comment.value)
        finally:
            self.view.catch_up()
            self._is_saving = False


class AnswerLine(_AboutRow):
    """One answer. With the box left empty, the computer's mark stands."""

    keeps_own_inputs = True

    def lay_out(self) -> None:
        self._name, self._answer = Words("", "heading"), self.sheet()
        self.show(
            column(self._name, row(self.mark, self.comment), self.notice, self._answer, classes=["note"])
        )

    def draw(self) -> None:
        result, sitting = self.result, self.result.sitting
        part = result.part(self.label)
        whole = marked_parts(result, self.setter.tasks, self.label, self.is_brief).get(self.label, "")
        drawing = html(_BRIEFLY, words=part.words, whole=whole) if part and self.is_brief else whole
        has_changed = self.label in sitting.marks and not sitting.mark_for(self.label)
        note = _CHANGED if has_changed else _CHANGED_AND_COUNTS if part and part.has_changed else ""
        self._answer.drawing = f"{drawing}{html(note)}"
        pupil, label, marks = result.pupil.name, self.label, result.worth[self.label]
        self._name.say(tr("{pupil}, question {label}, out of {marks}", pupil=pupil, label=label, marks=marks))
        self.mark.placeholder = (
            local_numbers(f"{part.earned:g}") if part and part.earned is not None else "\u200b"
        )
        self.fill_boxes()


class PupilCard(_AboutRow):
    """All of one pupil's work in a task, and what can be done for her alone."""

    def lay_out(self) -> None:
        self._name, self._about, self._work = Words("", "heading"), Words(), self.sheet()
        task, extra = self.result.task, self.result.sitting.extra_minutes
        self._extra = styled(TextBox(tr("Extra minutes"), str(extra or "")), "mark-box")
        self._paper = TextBox(tr("Marks from paper"), "", " ".join(map(str, task.worth.values())))
        timing = single_clicks(self._extra, self.button(tr("Give the time"), self._give_time, "small"))
        typing = single_clicks(self._paper, self.button(tr("Keep the marks"), self._keep_marks, "small"))
        self._reopen = self.button(tr("Let her go on"), self._let_go_on, "small")
        self._back = self.button(tr("Hand back hers"), lambda: self.setter.hand_back([self.result]), "small")
        set_visible(timing, task.minutes)
        set_visible(typing, task.is_test)
        tools = (
            styled(timing, "form"),
            styled(typing, "form"),
            single_clicks(self._reopen, self._back),
            self.notice,
        )
        self.show(column(self._name, self._about, self.comment, *tools, self._work, classes=["note"]))

    def draw(self) -> None:
        result, task = self.result, self.result.task
        about = [f"{tr(result.state.value)}.", "" if result.marks is None else f"{score_of(result)}."]
        if task.is_personal:
            skills = goal_of(task, result.sitting).skills
            about.append(tr("Her skills: {skills}.", skills=listed(tr(SKILLS[each]) for each in skills)))
        if task.minutes and result.sitting.extra_minutes:
            about.append(
                tr("She has {minutes} minutes in all.", minutes=task.minutes + result.sitting.extra_minutes)
            )
        self._name.say(result.pupil.name)
        self._about.say(" ".join(filter(None, about)))
        self._work.drawing = "".join(marked_parts(result, self.setter.tasks).values())
        set_visible(self._reopen, result.state is TaskState.HANDED_IN and not result.sitting.back_at)
        set_visible(self._back, result.can_go_back)
        self.fill_boxes()

    def _give_time(self) -> None:
        minutes = whole_number(self._extra.value or 0, 0, MAX_MINUTES, tr("the extra minutes"))
        self.setter.tasks.give_extra_time(self.result.task, self.setter.settled(self.result), minutes)

    def _let_go_on(self) -> None:
        self.setter.tasks.reopen(self.result.task, self.result.ids)

    def _keep_marks(self) -> None:
        self.setter.mark_paper(self.result, self._paper.value)
        self._paper.value = ""


class TaskMarking(Tab):
    def lay_out(self) -> None:
        self._lines: dict[tuple[object, ...], _AboutRow] = {}
        self._list = column()
        self.show(self._list)

    def turn_to(self, rows: Sequence[TaskRow], label: str, is_one_pupil: bool) -> None:
        """With no `label`, it shows the whole of each row."""
        earlier, self._lines = self._lines, {}
        for result in rows:
            is_answered = (part := result.part(label)) and part.typed
            if label in (WHOLE, *result.worth) and (is_one_pupil or is_answered):
                id = self.view.book, result.task.id, result.pupil.id, label, is_one_pupil
                kind = PupilCard if label == WHOLE else AnswerLine
                line = self._lines[id] = (
                    earlier.pop(id) if id in earlier else kind(self.view, result, label, not is_one_pupil)
                )
                line.result = result
                line.refresh()
        self._list.children = list(self._lines.values())
        for line in earlier.values():
            line.close()
