"""Writing and adding lessons of her own."""

import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path

import muppetnb.course as course
from muppetnb.classes.library import MAX_UPLOAD_BYTES, read_upload
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.drafts import draft_of
from muppetnb.lessons.file.folder import lesson_text
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.lessons.file.sections import head_of
from muppetnb.lessons.file.writer import with_head
from muppetnb.markup import html
from muppetnb.pages.home.section import Section
from muppetnb.pages.markbook.pupils import lines_with_buttons
from muppetnb.pages.markbook.tab import sheet_button
from muppetnb.reports.pack.authoring import first_text, slug_of
from muppetnb.storage import new_id
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.parts import TextBox, row
from muppetnb.widgets.transfer import UploadButton

MOST_FAULTS = 3

_ABOUT = """<h2>{{ tr("Your own lessons") }}</h2>{{ lines }}{% if not lines %}
<p>{{ tr("Write your own questions, or change one of our lessons.") }}
{{ tr("Any class can then be given it, and it has a guide and a worksheet.") }}</p>
{% endif %}"""


class LessonsSection(Section):
    def lay_out(self) -> None:
        self._lessons = LiveSheet(self, {"edit": self._edit, "remove": self._ask_to_remove})
        self._title = TextBox(tr("Title"))
        ours = [(plan.full_title, plan.number) for plan in course.plans()]
        self._start = BareDropdown(description=tr("Start from"), options=[(tr("An empty lesson"), 0), *ours])
        upload = UploadButton(
            self, tr("Add a lesson's file"), self._take, accept=".md,.zip", max_bytes=MAX_UPLOAD_BYTES
        )
        write = self.button(tr("Write a lesson"), self._write)
        self.show(self._lessons, self._title, self._start, row(write, upload), self.notice)

    def draw(self) -> None:
        library, plans = self.view.library, self.view.own_lessons
        titles = {id: plan.full_title for id, plan in plans.items()}
        titles |= {id: _title_in(library.file_of(id)) for id in library.faults}
        lines = [
            (
                tr("{title} (unfinished)", title=title)
                if id not in plans or draft_of(library.file_of(id)).exists()
                else title,
                sheet_button(tr("Edit"), "edit", id) + " " + sheet_button(tr("Remove"), "remove", id),
            )
            for id, title in titles.items()
        ]
        self._lessons.drawing = html(_ABOUT, lines=lines_with_buttons("", lines))

    def _write(self) -> None:
        """Its id ends at random, since a class may keep the work of a removed lesson with the same title."""
        if self.view.is_editing:  # a double click
            return
        title, number = " ".join(self._title.value.split()), self._start.value or None
        text = first_text(title or ("" if number else tr("My lesson")), number)
        id = f"{slug_of(title)[:30].strip('-') or 'lesson'}-{new_id()[:4]}"
        self.view.library.keep(id, with_head(text, {"id": id}))
        self._title.value = ""
        self._edit(id)

    def _edit(self, lesson: str) -> None:
        for file in self.view.library.files():
            if file.stem == lesson:
                self.view.edit(file)

    def _take(self, name: str, content: bytes) -> None:
        plan, text, pictures, translations = read_upload(name, content)

        def keep() -> None:
            self.view.library.keep(plan.id, text, pictures, translations)
            faults = own_lesson(self.view.library.file_of(plan.id)).all_faults
            told = [
                tr("Look at line {line}. {fault}", line=fault.line, fault=fault)
                for fault in faults[:MOST_FAULTS]
            ]
            self.notice.say(
                " ".join([tr("{lesson} is now among every class's lessons.", lesson=plan.full_title), *told])
            )

        if (earlier := self.view.own_lessons.get(plan.id)) and earlier.source and earlier.source.text != text:
            message = N_("{file} has the same id as {lesson}. Replace that? Pupils' work is kept.")
            question = tr(message, file=name, lesson=earlier.full_title)
            self.view.ask(question, tr("Replace it"), keep)
        else:
            keep()

    def _ask_to_remove(self, lesson: str) -> None:
        plan = self.view.own_lessons.get(lesson)
        question = tr(
            "Remove {lesson}? A class that has had it keeps it.", lesson=plan.full_title if plan else lesson
        )
        self.view.ask(question, tr("Remove it"), partial(self.view.library.remove, lesson))


def _title_in(file: Path) -> str:
    """Of a lesson that doesn't open, such as one with no finished step yet."""
    with suppress(Refusal, ValueError):
        return str(tomllib.loads(head_of(lesson_text(file)).text).get("title") or file.stem)
    return file.stem
