"""The frame round one step of a lesson, which stays shut until the pupil is ready for it."""

from typing import Any, Generic, TypeVar

import ipywidgets

from muppetnb.language import tr
from muppetnb.lessons.prose import plain
from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.text import listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, set_visible

StepT = TypeVar("StepT", bound=LessonStep)

_STILL = """<p style="border-inline-start:4px solid #8a70e0;padding:4px 12px"><b>{{ title }}</b>
{%- for line in lines %}<br>{{ line }}{% endfor %}</p>"""


def opens_after(steps: list[str]) -> str:
    return tr("This opens after {steps}.", steps=listed(steps)) if steps else ""


class StepPanel(Panel, Generic[StepT]):
    """Nothing is built while the step is shut, so the page holds no answer and Run All is quick."""

    look = "station"
    always_built = False
    holds_a_game = False
    """It has something in progress that is not stored, so it must outlast a turn of the page."""

    def __init__(self, book: Workbook, step: StepT) -> None:
        super().__init__(book.lock)
        self.book, self.step = book, step
        self._built_for, self._plan = "", book.plan
        self._shut, self._unsaved = Words("", "shut"), Words("", "callout")
        self._body = column(classes=["body"])
        self._heading = Words("", "heading")
        self.show(column(self._heading, self._shut, self._body, self._unsaved, classes=["card", self.look]))
        self.watch(book, "changes", self._update)
        with book.lock:
            self._update()

    @property
    def title(self) -> str:
        return plain(self.step.prompt)

    @property
    def kept_as(self) -> object:
        return self.step.key if self._built_for else None

    def build(self) -> list[ipywidgets.Widget]:
        """The content: when the step first opens, and again if it is edited or other work is opened."""
        raise NotImplementedError

    def leave(self) -> None:
        """Stop whatever is running, since the content is about to go."""

    def reword(self) -> bool:
        """Show an edit of the step in place, which keeps the cursor. False if it has to be built again."""
        return False

    def refresh(self) -> None:
        """Follow a change in the pupil's work."""

    def blank_lines(self) -> list[str]:
        """What a pupil who has done nothing yet may read."""
        return [opens_after([self.book.plan.name(key) for key in self.step.needs])]

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        page = html(_STILL, title=self.title, lines=self.blank_lines())
        return {"text/plain": repr(self), "text/html": str(page)}, {}

    def _update(self) -> None:
        book = self.book
        if self._plan is not book.plan and not self._follow_edit():
            self._shut.say(tr("This step is no longer in the lesson."))
            set_visible(self._body, False)
            self.leave()
            return
        waiting = book.waiting_for(self.step)
        self._heading.say(self.title)
        self._shut.say(opens_after(waiting))
        set_visible(self._body, showing := self.always_built or not waiting)
        if self._built_for not in ("", book.journal.id):
            self.leave()
        if showing:
            if self._built_for != book.journal.id:
                self._built_for = book.journal.id
                self._body.children = [self.own(part) for part in self.build()]
                self.show(self.children[0])  # the content may have a place for the notice
            self.refresh()
        self._unsaved.say(book.unsaved if self.step.is_begun(book.work) else "")

    def _follow_edit(self) -> bool:
        """Take this step from the lesson as it now is. If it is unchanged, a game in progress goes on."""
        plan, old = self.book.plan, self.step
        new: Any = next((each for each in plan.steps if each.key == old.key), None)
        if new is None or new.block_name != old.block_name:
            return False
        is_edited = (new.written, plan.definitions, plan.pictures) != (
            old.written,
            self._plan.definitions,
            self._plan.pictures,
        )
        is_edited |= bool(new.uses) and new.values != old.values
        self._plan, self.step = plan, new
        if self._built_for and is_edited and not self.reword():
            self.leave()
            self._built_for = ""
        return True

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.blank_lines()])
