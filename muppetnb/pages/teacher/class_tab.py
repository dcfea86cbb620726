"""Setting the class up: its link, its door, its lessons, and pupils who were removed."""

from functools import partial
from pathlib import Path

import ipywidgets

from muppetnb.classes.lessons import lesson_ids, read_own_lesson
from muppetnb.errors import Refusal
from muppetnb.markup import html
from muppetnb.pages.teacher.invitation import invitation_card
from muppetnb.pages.teacher.tab import JOIN, TabContext, TeachersTab, toggle
from muppetnb.pages.teacher.titles import lesson_title
from muppetnb.widgets.parts import TextBox, Words, column, row, styled

_DOOR = """<p class="mnb-chips">{{ door }} {{ project }}</p>
{% if removed %}<h2>Removed pupils</h2><ul class="mnb-writing">{% for pupil in removed %}
<li><span><bdi>{{ pupil.name }}</bdi></span>
<button class="mnb-button mnb-small" data-act="restore {{ pupil.id }}">Bring back</button>
<button class="mnb-button mnb-small" data-act="delete {{ pupil.id }}">Delete for good</button></li>
{% endfor %}</ul>{% endif %}"""
_LESSONS = """<h2>Lessons open to the class</h2><div class="mnb-lesson-switches">{{ buttons | join }}</div>"""


class ClassTab(TeachersTab):
    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._door = self.sheet(door=self._swing_door, restore=self.live.restore, delete=self._delete)
        self._lessons = self.sheet(open=self._open_or_close)
        self._file = TextBox("Your own lesson", placeholder="socks.md")
        where = Words(
            "A file in the class's folder. One with Python beside it needs --lesson and --trust.", "quiet"
        )
        adding = row(self._file, self.button("Open it", self._add_own, "small", "primary"), classes=["form"])
        joining = column(ipywidgets.HTML(invitation_card(context.invitation)), self._door, classes=["note"])
        lessons = column(self._lessons, adding, where, self.notice, classes=["note"])
        self.show(styled(row(joining, lessons), "halves"))

    def catch_up(self) -> None:
        live = self.live
        self._door.drawing = html(
            _DOOR,
            door=toggle("Close the door to newcomers", not live.roster.door_is_open, "door"),
            project=self.projecting("Project the link", JOIN),
            removed=live.roster.removed.values(),
        )
        buttons = [
            toggle(lesson_title(live, self.context.book, id), id in live.pacing.open_lessons, "open", id)
            for id in lesson_ids(live)
        ]
        self._lessons.drawing = html(_LESSONS, buttons=buttons)

    def _swing_door(self) -> None:
        self.live.set_door(not self.live.roster.door_is_open)

    def _open_or_close(self, lesson: str) -> None:
        self.live.set_open(lesson, lesson not in self.live.pacing.open_lessons)

    def _add_own(self) -> None:
        if not (typed := self._file.value.strip().strip('"')):
            raise Refusal("Type the name of the lesson's file first.")
        file = self.live.folder.path / Path(typed).expanduser()
        plan = read_own_lesson(file)
        self.context.book.learn(plan)
        self.live.offer(plan.id, file)
        self.live.set_open(plan.id)
        self._file.value = ""

    def _delete(self, pupil: str) -> None:
        if member := self.live.roster.removed.get(pupil):
            question = f"Delete {member.name} and all the work, for good?"
            self.context.ask(question, "Delete", partial(self.live.delete_pupil, pupil))
