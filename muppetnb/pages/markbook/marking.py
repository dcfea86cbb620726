"""The tab in which written answers get their marks and comments, a question at a time."""

import threading

import ipywidgets

from muppetnb.classes.class_roll import ClassRoll
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.prose import phrase, plain
from muppetnb.markup import html
from muppetnb.pages.markbook.results import lessons_begun
from muppetnb.pages.markbook.tab import RollTab
from muppetnb.reports.exports import Answered, answers_of
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

AT_A_TIME = 40

_QUESTION = "<b>{{ prompt }}</b><details><summary>A good answer</summary>{{ model }}</details>"
_ANSWER = """<span class="tex2jax_ignore mathjax_ignore">{{ text }}
{%- if first %}<small>Before seeing a good answer: {{ first }}</small>{% endif %}
{%- if earlier is not none %}<mark>Changed since you marked it. It said: {{ earlier }}</mark>
{%- endif %}</span>"""


class MarkingLine(Panel):
    """One answer. What is typed is kept at once, with the answer as it stands on the screen."""

    def __init__(self, book: Markbook, answered: Answered, lock: "threading.RLock") -> None:
        super().__init__(lock)
        self.book, self._answered, self._is_drawing = book, answered, False
        self._answer = styled(ipywidgets.HTML(), "written")
        self.mark, self.comment = styled(TextBox("Mark"), "mark-box"), styled(TextBox("Comment"), "comment")
        self._keep = self.button("Keep this mark", self._save, "small")
        name = Words(answered.row.name, "writer")
        self.show(
            row(name, column(self._answer, self._keep), self.mark, self.comment, classes=["marking-line"])
        )
        self.draw(answered, with_boxes=True)
        for box in (self.mark, self.comment):
            self.watch(box, "value", self._save)

    def draw(self, answered: Answered, with_boxes: bool = False) -> None:
        """The boxes are filled only if somebody else has marked it, since the teacher may be typing."""
        response, marked = answered.response, answered.marked
        if with_boxes or marked != self._answered.marked:
            self._is_drawing = True
            self.mark.value = "" if not marked or marked.mark is None else str(marked.mark)
            self.comment.value = marked.comment if marked else ""
            self._is_drawing = False
        self._answered, first = answered, "".join(response.tries[:1])
        earlier = marked.answer if marked and answered.has_changed else None
        first = "" if first in (response.text, earlier) else first
        self._answer.value = html(_ANSWER, text=response.text, first=first, earlier=earlier)
        set_visible(self._keep, answered.has_changed)

    def _save(self) -> None:
        if self._is_drawing:
            return
        pupil, plan, _, response, _ = self._answered
        where = plan.id, response.question.key
        self.notice.say("")
        self.book.mark(pupil.name, *where, self.mark.value, self.comment.value, as_read=response.text)
        roll = self.book.roll
        self._answered = self._answered._replace(marked=roll.marked(roll.row(pupil.name), *where))
        self.draw(self._answered)


class MarkingTab(RollTab):
    def lay_out(self) -> None:
        self._lines: dict[tuple[str, str, str], MarkingLine] = {}
        self._question, self._progress = styled(ipywidgets.HTML(), "prose"), Words()
        self._list, self._shown = column(classes=["marking"]), AT_A_TIME
        self._more = self.button("Show more answers", self._show_more)
        self._top = row(
            self.chooser("Lesson", "lesson"), self.chooser("Question", "question"), self._progress
        )
        self.show(self._top, self._question, self._list, self._more)

    def draw(self, roll: ClassRoll) -> None:
        lesson = self.choose("lesson", lessons_begun(roll))
        numbered = list(enumerate(roll.plans[lesson].questions, 1)) if lesson else []
        written = {each.key: (number, each) for number, each in numbered if isinstance(each, Explanation)}
        key = self.choose(
            "question", [(f"{n}. {plain(each.prompt)}", key) for key, (n, each) in written.items()]
        )
        answers = [
            each
            for pupil in (roll.rows if key else ())
            for each in answers_of(roll, pupil, lesson)
            if each.response.question.key == key and (each.response.text or each.marked)
        ]
        set_visible(self._top, lesson)
        self._question.value = "There are no written answers here."
        if key:
            question = written[key][1]
            self._question.value = html(
                _QUESTION, prompt=phrase(question.prompt), model=phrase(question.model)
            )
        done, changed = sum(bool(each.marked) for each in answers), sum(each.has_changed for each in answers)
        self._progress.say(f"{done} of {len(answers)} marked" + f", {changed} changed since" * bool(changed))
        self._list_answers({(lesson, key, each.row.name): each for each in answers[: self._shown]})
        set_visible(self._more, answers[self._shown :])

    def _list_answers(self, answers: dict[tuple[str, str, str], Answered]) -> None:
        gone = [self._lines.pop(key) for key in self._lines.keys() - answers.keys()]
        for key, answered in answers.items():
            if key in self._lines:
                self._lines[key].draw(answered)
            else:
                self._lines[key] = MarkingLine(self.book, answered, self._lock)
        self._list.children = [self._lines[key] for key in answers]
        for line in gone:
            line.close()

    def _show_more(self) -> None:
        self._shown += AT_A_TIME
        self.refresh(even_if_unchanged=True)
