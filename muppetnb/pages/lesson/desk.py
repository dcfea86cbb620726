"""The top and the bottom of a lesson: whose work is open, and handing it in."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.errors import SaveError
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import design_report, left_to_do
from muppetnb.lessons.released_notebooks import added_after
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.storage.files import decode
from muppetnb.text import counted
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, TextBox, Words, column, is_visible, row, set_visible, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton, UploadButton
from muppetnb.work import format_1, hand_in
from muppetnb.work.entries import Goes, Tried
from muppetnb.work.work import Work

_CODE = '<textarea readonly rows="2" aria-label="Your hand-in code">{{ code }}</textarea>'


def _how_far(plan: LessonPlan, work: Work) -> str:
    asked = [question for question in plan.questions if question.key not in added_after(work, plan)]
    done = sum(question.is_done(work) for question in asked)
    boards = {entry.step for entry in work.entries if isinstance(entry, Goes)}
    goes, last = sum(work.counts(board).total() for board in boards), work.entries[-1]
    when = f"{datetime.fromtimestamp(last.at / 1000):%d %b, %H:%M}".lstrip("0")
    parts = [f"{done} of {len(asked)} questions", f"{goes:,} go{'es' * (goes != 1)}"]
    if not plan.steps:  # as in practice, whose questions are made as they are wanted
        parts = [counted(len({entry.step for entry in work.entries if isinstance(entry, Tried)}), "question")]
    return ", ".join(parts if format_1.is_converted(last) else [*parts, when])


def whose(book: Workbook) -> str:
    if book.undecided:
        return "Who is working? Choose your work, or start afresh."
    if book.work.name:
        return f"This is the work of {book.work.name}."
    return "This work has no name yet." if book.work.entries else "This is new work."


def warning(book: Workbook) -> str:
    """What is wrong with the saved work, if anything."""
    trouble = book.journal.trouble
    advice = f"{trouble} Copy the code before you leave: it holds all your answers." * bool(trouble)
    return " ".join(filter(None, [book.kept.remark, book.journal.remark, advice]))


class StartPanel(Panel):
    def __init__(self, book: Workbook) -> None:
        super().__init__(book.lock)
        self.book = book
        self._whose, self._status = Words("", "subheading", "live"), Words("", "quiet")
        self._warning = Words("", "callout", "live")
        self._rescue = row(CopyButton(self, "Copy the code", lambda: hand_in.to_code(book.hand_in())))
        self.name, self.code = TextBox("Name or group", "", "you can leave this empty"), TextArea("Your code")
        upload = UploadButton(
            self, "Upload your file", self._open_file, accept=".json", max_bytes=hand_in.MAX_FILE_BYTES
        )
        self._opener = column(
            self.code, row(self.button("Open the code", self._open_code, "primary"), upload)
        )
        self._others, self._offered = column(classes=["works"]), dict[str, str]()
        self._sure = Confirmation(self)
        self._switch = self.button("Other work here", partial(self._toggle, self._others), "small")
        afresh = self.button("Start afresh", partial(self._leave_for, lambda: book.open(None)), "small")
        by_code = self.button("Go on from a code", partial(self._toggle, self._opener), "small")
        set_visible(self._opener, False)
        set_visible(self._others, False)
        parts = [self._whose, row(self.name, self._switch, by_code, afresh), self._others, self._status]
        parts += [self._warning, self._rescue, self._opener, self._sure.box]
        self.show(column(*parts, classes=["card", "desk"]))
        _sign_with(self, self.name, book)
        self.watch(book, "changes", self._refresh)
        self._listed_for: tuple[str, bool] | None = None
        self._refresh()

    def _refresh(self) -> None:
        book, work, trouble = self.book, self.book.work, self.book.journal.trouble
        self._whose.say(whose(book))
        kept = "Answers are saved as you go. On Binder, also copy the code at the end before you leave."
        stranger = "Not yours? Start afresh: nothing is deleted. " * bool(work.entries)
        self._status.say("" if trouble or book.undecided else stranger + kept)
        self._warning.say(warning(book))
        set_visible(self._rescue, trouble)
        set_visible(self.name, not book.undecided)
        if self._listed_for != (now := (book.journal.id, book.undecided)):
            self._listed_for = now
            self._sure.withdraw()
            self._list_other_work()
            set_visible(self._others, book.undecided)

    def _list_other_work(self) -> None:
        book = self.book
        others = {id: work for id, work in book.kept.works().items() if id != book.journal.id}
        labels = {id: f"{work.name or 'No name'}: {_how_far(book.plan, work)}" for id, work in others.items()}
        if labels != self._offered:
            self._offered = labels
            self._others.children = [
                self.button(label, partial(book.open, id)) for id, label in labels.items()
            ]
        set_visible(self._switch, others and not book.undecided)

    def _toggle(self, box: ipywidgets.Box) -> None:
        self._list_other_work()
        set_visible(box, not is_visible(box))

    def _open_code(self) -> None:
        self._go_on_from(hand_in.from_code(self.code.value))

    def _open_file(self, name: str, content: bytes) -> None:
        self._go_on_from(hand_in.from_json(decode(content, name, hand_in.MAX_FILE_BYTES, SaveError), name))

    def _go_on_from(self, work: Work) -> None:
        self.book.check_lesson(work)
        advice = "If you go on without a partner who shares this code, put your own name in the box."
        self._leave_for(partial(self.book.go_on_from, work), advice)

    def _leave_for(self, other_work: Callable[[], None], advice: str = "") -> None:
        def change() -> None:
            other_work()
            self.code.value = ""
            set_visible(self._opener, False)
            self.notice.say(advice)

        if self.book.catch_up().entries:
            question = 'The work that is open now will be kept under "Other work here". Go ahead?'
            self._sure.ask(question, "Yes", change)
        else:
            change()

    def __repr__(self) -> str:
        return "Choose Run > Run All Cells to wake this lesson up."


class HandInPanel(Panel):
    def __init__(self, book: Workbook) -> None:
        super().__init__(book.lock)
        self.book = book
        self.name = TextBox("Name or group", "", "you can leave this empty")
        self._progress, self._design = Words(), Words()
        self._code = styled(ipywidgets.HTML(), "hand-in-code")
        copy = CopyButton(self, "Copy the code", lambda: hand_in.to_code(book.hand_in()), "primary")
        self._take_away = column(
            self.name, self._code, row(copy, DownloadButton(self, "Download the file", self._file))
        )
        parts = (Words("Hand in", "heading"), self._progress, self._design, self._take_away)
        self.show(column(*parts, classes=["card", "desk"]))
        _sign_with(self, self.name, book)
        self.watch(book, "changes", self._refresh)
        self._refresh()

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": str(html("<p>{{ words }}</p>", words=repr(self)))}, {}

    def _file(self) -> tuple[str, bytes]:
        work = self.book.hand_in()
        words = [
            "lesson",
            work.lesson,
            *re.findall(r"\w+", work.name),
            *(e.id[-4:] for e in work.entries[-1:]),
        ]
        return f"{'-'.join(words)}.json", hand_in.to_json(work).encode()

    def _refresh(self) -> None:
        plan, work = self.book.plan, self.book.work
        state = left_to_do(plan, work, self.book.lacking) or "All done. Well played!"
        self._progress.say(
            "First say who is working, at the top of the lesson."
            if self.book.undecided
            else f"{state} Give your teacher the code or the file. You can hand in again later."
        )
        set_visible(self._take_away, not self.book.undecided)
        design = design_report(plan, work)
        self._design.say(f"Your game: {design}" if design else "")
        self._code.value = html(_CODE, code=hand_in.to_code(work.without_old_drafts()))

    def __repr__(self) -> str:
        return "Your hand-in code appears here."


def _sign_with(panel: Panel, box: TextBox, book: Workbook) -> None:
    """Keep the box and the work's name the same, without disturbing whoever is typing in it."""
    shown_for = [book.journal, book.work.name]

    def sign() -> None:
        panel.notice.say("")
        book.sign(box.value)

    def show_name() -> None:
        if shown_for != (now := [book.journal, book.work.name]):
            shown_for[:] = now
            if box.value.split() != book.work.name.split():
                box.value = book.work.name

    box.value = book.work.name
    panel.watch(box, "value", sign)
    panel.watch(book, "changes", show_name)
