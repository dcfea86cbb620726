"""The tab in which written answers get their marks and comments, a question at a time."""

from muppetnb.language import N_, local_numbers, tr, trc, trn
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.prose import plain
from muppetnb.markup import html
from muppetnb.pages.markbook.answers import phrased, solution
from muppetnb.pages.markbook.tab import Chooser, ClassView, Tab
from muppetnb.reports.set_work import WorkSetter
from muppetnb.reports.tally import PupilResult
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

AT_A_TIME = 40

_ANSWER = """{% if numbers %}<small>{{ tr("Asked with {numbers}", numbers=numbers) }}</small>{% endif -%}
{{ text }}{% if first %}
<small>{{ tr("Before seeing a good answer: {answer}", answer=first) }}</small>{% endif %}
{%- if earlier is not none %}
<mark>{{ tr("Changed since you marked it. It said: {answer}", answer=earlier) }}</mark>{% endif %}"""


class MarkingLine(Tab):
    """One pupil's answer. What is typed is kept at once, with the answer as it stands on the screen."""

    keeps_own_inputs = True

    def __init__(self, view: ClassView, pupil: str, question: str) -> None:
        self._pupil, self._question, self._lesson, self._book = pupil, question, view.lesson, view.book
        self._marked: object = None
        self._is_filling = self._has_saved = False
        super().__init__(view)

    def lay_out(self) -> None:
        self._name, self._answer = Words("", "writer"), self.sheet()
        self._mark = styled(TextBox(trc("a score", "Mark")), "mark-box")
        self._comment = styled(TextBox(trc("a teacher's", "Comment")), "comment")
        self._keep = self.button(tr("Keep this mark"), self._save, "small")
        parts = self._name, column(self._answer, self._keep), self._mark, self._comment
        self.show(row(*parts, classes=["marking-line"]))
        for box in (self._mark, self._comment):
            self.watch(box, "value", lambda: self._is_filling or self.guard(self._save)())

    def facts(self) -> PupilResult:
        return self.view.tally.rows[self._pupil]

    def draw(self) -> None:
        result, key = self.facts(), self._question
        attempt, marked = result.attempts[key], result.marks.get(key)
        if marked != self._marked and not self._has_saved:  # marked elsewhere; here she may be typing on
            self._is_filling = True
            self._mark.value = "" if not marked or marked.mark is None else local_numbers(str(marked.mark))
            self._comment.value = marked.comment if marked else ""
            self._is_filling = False
        self._marked, self._text = marked, attempt.text
        earlier = marked.answer if marked and result.has_changed(key) else None
        first = "".join(each.typed for each in attempt.tries[:1] if each.typed not in (attempt.text, earlier))
        self._name.say(result.pupil.name)
        asked = self.view.plan.step(key).for_work(result.work)
        numbers = values_in_words(asked.values) if asked.uses else ""
        self._answer.drawing = html(_ANSWER, numbers=numbers, text=attempt.text, first=first, earlier=earlier)
        set_visible(self._keep, earlier is not None)

    def _save(self) -> None:
        where, self._has_saved = (self._pupil, self._lesson, self._question), True
        try:
            self._book.mark(*where, self._mark.value, self._comment.value, as_read=self._text)
        finally:
            self.view.catch_up()
            self._has_saved = False


class MarkingTab(Tab):
    def lay_out(self) -> None:
        self._lines: dict[tuple[object, ...], MarkingLine] = {}
        self._question, self._progress, self._asked = Chooser(self, tr("Question")), Words(), self.sheet()
        self._list, self._most = column(classes=["marking"]), AT_A_TIME
        self._more = self.button(tr("Show more answers"), self._show_more)
        self._sure = Confirmation(self)
        back = self.button(tr("Hand back this lesson"), self._ask_to_hand_back, "small", "far-end")
        self._top = row(styled(self._question, "wide"), self._progress)
        self.show(row(self._top, back), self._sure.box, self.notice, self._asked, self._list, self._more)

    def draw(self) -> None:
        view, plan = self.view, self.view.plan
        written = {each.key: (plan.label(each), each) for each in plan.questions if each.takes_mark}
        key = self._question.offer(
            [(f"{n}. {plain(each.prompt)}", key) for key, (n, each) in written.items()]
        )
        set_visible(self._top, key)
        self._asked.drawing, results = tr("This lesson has no written answers."), []
        if key:
            question = written[key][1]
            self._asked.drawing = html("<b>{{ asked }}</b>", asked=phrased(question.prompt)) + solution(
                question
            )
            results = [
                each for each in view.tally.rows.values() if each.attempts[key].text or key in each.marks
            ]
        done = sum(key in each.marks for each in results)
        changed = sum(each.has_changed(key) for each in results)
        progress = (
            N_("{done} of {all} marked, {changed} changed since") if changed else N_("{done} of {all} marked")
        )
        self._progress.say(tr(progress, done=done, all=len(results), changed=changed))
        set_visible(self._more, results[self._most :])
        earlier, self._lines = self._lines, {}
        for result in results[: self._most]:
            id = view.book, view.lesson, key, result.pupil.id
            self._lines[id] = earlier.pop(id) if id in earlier else MarkingLine(view, result.pupil.id, key)
            self._lines[id].refresh()
        self._list.children = list(self._lines.values())
        for line in earlier.values():
            line.close()

    def _ask_to_hand_back(self) -> None:
        def hand_back() -> None:
            pupils = trn("{n:,} pupil", "{n:,} pupils", WorkSetter(book).hand_back_lesson(plan))
            self.notice.say(tr("It is back with {pupils}, on their pages in the class.", pupils=pupils))

        book, plan = self.view.book, self.view.plan
        question = tr(
            "Show all who have begun {lesson} their marks, your comments and the solutions?",
            lesson=plan.full_title,
        )
        self._sure.ask(question, tr("Hand it back"), hand_back)

    def _show_more(self) -> None:
        self._most += AT_A_TIME
