"""The top and the bottom of a lesson: where the work is kept, and handing it in."""

from html import escape
from typing import Any

import ipywidgets

from muppetnb.game import SaveError
from muppetnb.lessons.work import MAX_FILE_BYTES, Work
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage.files import decode
from muppetnb.text import listed
from muppetnb.widgets.classroom.looks import stylesheet, text_area, text_box
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import (
    Words,
    column,
    html_code,
    html_download,
    is_visible,
    row,
    set_visible,
    uploaded,
)
from muppetnb.widgets.play.question import Question


class StartPanel(Panel):
    def __init__(self, book: Workbook) -> None:
        super().__init__(book.lock)
        self.book = book
        self._status, self._warning = Words(), Words("", "callout", "live")
        self._rescue = ipywidgets.HTML()
        self.code = text_area("Your code")
        self.upload = ipywidgets.FileUpload(description="Upload your file", icon="", accept=".json")
        self._opener = column(
            self.code, row(self.button("Open the code", self._open_code, "primary"), self.upload)
        )
        self._sure = Question(self)
        tools = row(
            self._status,
            self.button(
                "Go on from a code", lambda: set_visible(self._opener, not is_visible(self._opener)), "small"
            ),
            self.button("Start afresh", lambda: self._change_to(Work(book.plan.number)), "small"),
        )
        set_visible(self._opener, False)
        parts = (tools, self._warning, self._rescue, self._opener, self._sure.box)
        self.show(stylesheet(), column(*parts, classes=["card", "desk"]))
        self.watch(self.upload, "value", self._open_upload)
        self.watch(book, "changes", self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        file = self.book.file
        kept = "Your answers are saved as you go. On Binder, also copy the code at the end before you leave."
        self._status.say("" if file.trouble else kept)
        advice = f"{file.trouble} Copy this code before you leave: it holds all your answers." * bool(
            file.trouble
        )
        self._warning.say(f"{file.remark} {advice}".strip())
        self._rescue.value = html_code(self.book.work.code, "The code of your work") if file.trouble else ""

    def _open_code(self) -> None:
        self._change_to(Work.from_code(self.code.value))

    def _open_upload(self) -> None:
        for name, content in uploaded(self.upload):
            self._change_to(Work.from_json(decode(content, name, MAX_FILE_BYTES, SaveError), name))

    def _change_to(self, work: Work) -> None:
        def change() -> None:
            earlier = self.book.replace(work)
            set_visible(self._opener, False)
            self.notice.say(
                f"Done. The answers that were here are kept in {earlier}." if earlier else "Done."
            )

        self.book.check_lesson(work)
        if self.book.work.revision:
            self._sure.ask("This takes the place of the answers that are here now. Go ahead?", "Yes", change)
        else:
            change()

    def __repr__(self) -> str:
        return "Choose Run > Run All Cells to wake this lesson up."


class HandInPanel(Panel):
    def __init__(self, book: Workbook) -> None:
        super().__init__(book.lock)
        self.book = book
        self.name = text_box("Name or group", book.work.name, "you can leave this empty")
        self.name.continuous_update = True  # so that the code has the name in it before anyone clicks Copy
        self._progress, self._take_away = Words(), ipywidgets.HTML()
        parts = (Words("Hand in", "heading"), self._progress, self.name, self._take_away)
        self.show(stylesheet(), column(*parts, classes=["card", "desk"]))
        self.watch(self.name, "value", self._sign)
        self.watch(book, "changes", self._refresh)
        self._refresh()

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": f"<p>{escape(repr(self))}</p>"}, {}

    def _sign(self) -> None:
        self.notice.say("")
        if self.name.value != self.book.work.name:
            self.book.sign(self.name.value)

    def _refresh(self) -> None:
        plan, work = self.book.plan, self.book.work
        left = [
            number for number, question in enumerate(plan.questions, 1) if not self.book.is_done(question.key)
        ]
        state = f"Questions still to do: {listed(left)}." if left else "All done. Well played!"
        self._progress.say(f"{state} Give your teacher the code or the file. You can hand in again later.")
        self.name.value = work.name
        download = html_download(
            work.to_json(), f"lesson-{plan.number}-{work.id[:4]}.json", "Download the file"
        )
        self._take_away.value = f"{html_code(work.code, 'Your hand-in code')}<p>{download}</p>"

    def __repr__(self) -> str:
        return "Your hand-in code appears here."
