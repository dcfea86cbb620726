"""Adding lessons of her own."""

from functools import partial

from muppetnb.classes.library import MAX_UPLOAD_BYTES, read_upload
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.markup import html
from muppetnb.pages.home.section import Section
from muppetnb.pages.markbook.pupils import lines_with_buttons
from muppetnb.pages.markbook.tab import sheet_button
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.parts import row
from muppetnb.widgets.transfer import UploadButton

MOST_FAULTS = 3

_ABOUT = """<h2>Your own lessons</h2>{{ lines }}{% if not lines %}
<p>A lesson is one text file, or a zip file of that and its pictures.
Once it is added, any class can be given it, and it has a guide and a worksheet.</p>
{% endif %}"""


class LessonsSection(Section):
    def lay_out(self) -> None:
        self._lessons = LiveSheet(self, {"remove": self._ask_to_remove})
        upload = UploadButton(
            self, "Add a lesson's file", self._take, accept=".md,.zip", max_bytes=MAX_UPLOAD_BYTES
        )
        self.show(self._lessons, row(upload), self.notice)

    def draw(self) -> None:
        titles = {
            id: plan.full_title for id, plan in self.view.own_lessons.items()
        } | self.view.library.faults
        lines = [(title, sheet_button("Remove", "remove", id)) for id, title in titles.items()]
        self._lessons.drawing = html(_ABOUT, lines=lines_with_buttons("", lines))

    def _take(self, name: str, content: bytes) -> None:
        plan, text, pictures = read_upload(name, content)

        def keep() -> None:
            self.view.library.keep(plan.id, text, pictures)
            faults = own_lesson(self.view.library.file_of(plan.id)).all_faults
            told = [f"Look at line {fault.line}. {fault}" for fault in faults[:MOST_FAULTS]]
            self.notice.say(" ".join([f"{plan.full_title} is now among every class's lessons.", *told]))

        if (earlier := self.view.own_lessons.get(plan.id)) and earlier.source and earlier.source.text != text:
            question = f"{name} has the same id as {earlier.full_title}. Replace that? Pupils' work is kept."
            self.view.ask(question, "Replace it", keep)
        else:
            keep()

    def _ask_to_remove(self, lesson: str) -> None:
        plan = self.view.own_lessons.get(lesson)
        question = f"Remove {plan.full_title if plan else lesson}? A class that has had it keeps it."
        self.view.ask(question, "Remove it", partial(self.view.library.remove, lesson))
