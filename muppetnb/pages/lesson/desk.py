"""The top and the bottom of a lesson: whose work is open, and handing it in."""

import re
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.errors import SaveError
from muppetnb.language import N_, tr, trn
from muppetnb.language.dates import date_text
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import design_report, left_to_do
from muppetnb.lessons.workbook import Workbook
from muppetnb.markup import html
from muppetnb.storage.files import decode
from muppetnb.text import listed
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, TextBox, Words, column, is_visible, row, set_visible, styled
from muppetnb.widgets.transfer import CopyButton, DownloadButton, UploadButton
from muppetnb.work import format_1, hand_in
from muppetnb.work.entries import Goes, Signed, Tried
from muppetnb.work.work import Work

SECONDS_TO_TYPE_A_NAME = 15

_CODE = """<textarea readonly rows="2" dir="ltr" aria-label="{{ tr('Your hand-in code') }}">
{{- code }}</textarea>"""
_WHO = N_("This is the work of {name}. Is the new name a correction, or is somebody else working now?")
_NO_CELL = N_("This notebook has no cell for these questions: {numbers}.")


def _how_far(plan: LessonPlan, work: Work) -> str:
    done, last = sum(question.is_done(work) for question in plan.questions), work.entries[-1]
    boards = {entry.step for entry in work.entries if isinstance(entry, Goes)}
    goes = sum(work.counts(board).total() for board in boards)
    moment = datetime.fromtimestamp(last.at / 1000)
    when = f"{date_text(moment, f'{moment.day} {moment:%b}', 'MMMd')}, {moment:%H:%M}"
    parts = [
        tr("{done} of {count} questions", done=done, count=len(plan.questions)),
        trn("{n:,} go", "{n:,} goes", goes),
    ]
    if not plan.steps:  # as in practice, whose questions are made as they are wanted
        tried = len({entry.step for entry in work.entries if isinstance(entry, Tried)})
        parts = [trn("{n:,} question", "{n:,} questions", tried)]
    return ", ".join(parts if format_1.is_converted(last) else [*parts, when])


def whose(book: Workbook) -> str:
    if book.undecided:
        return tr("Who is working? Choose your work, or start afresh.")
    if book.work.name:
        return tr("This is the work of {name}.", name=book.work.name)
    return tr("This is new work.") if book.work.is_blank else tr("This work has no name yet.")


def warning(book: Workbook) -> str:
    """What is wrong with the saved work, if anything."""
    trouble = book.unsaved or book.journal.trouble
    advice = trouble and tr(
        "{trouble} Copy the code before you leave: it holds all your answers.", trouble=trouble
    )
    return " ".join(filter(None, [book.kept.remark, book.journal.remark, advice]))


def copy_button(panel: Panel, book: Workbook, label: str = "") -> CopyButton:
    return CopyButton(panel, label or tr("Copy the code"), lambda: hand_in.to_code(book.hand_in()), "primary")


def download_button(panel: Panel, book: Workbook) -> DownloadButton:
    def file() -> tuple[str, bytes]:
        work = book.hand_in()
        version = [entry.id[-4:] for entry in work.entries[-1:]]
        name = "-".join(["lesson", work.lesson, *re.findall(r"\w+", work.name), *version])
        return f"{name}.json", hand_in.to_json(work).encode()

    return DownloadButton(panel, tr("Download the file"), file)


class WorkPanel(Panel):
    """A panel about a pupil's work. Where no kernel runs, its repr stands for it."""

    def __init__(self, book: Workbook) -> None:
        super().__init__(book.lock)
        self.book = book

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": str(html("<p>{{ words }}</p>", words=repr(self)))}, {}


class NameBox:
    """The box for a work's name. A name that is typed over another changes nothing until she says why.

    While `is_leaving` is true, what is typed is for the work that she is about to open.
    """

    def __init__(self, panel: WorkPanel, is_leaving: Callable[[], bool] = lambda: False) -> None:
        self._book, self._notice, self._is_leaving = panel.book, panel.notice, is_leaving
        self.box = TextBox(tr("Name or group"), self._book.work.name, tr("you can leave this empty"))
        self._words = Words("", "callout", "live")
        self._answers = row(
            panel.button(tr("It is a correction"), lambda: self._answer(self._book.correct_name)),
            panel.button(tr("Somebody else: start new work"), lambda: self._answer(self._start_new)),
            panel.button(tr("A partner: go on from a copy"), lambda: self._answer(self._book.sign_copy)),
            panel.button(tr("Cancel"), self.reset),
        )
        self.question = column(self._words, self._answers)
        self._shown_for = self._book.journal, self._book.work.name
        self._ask(False)
        panel.watch(self.box, "value", self._take_typing)
        panel.watch(self._book, "changes", self._follow_the_work)

    @property
    def is_changed(self) -> bool:
        return bool(self.box.value.split() != self._book.work.name.split())

    def reset(self) -> None:
        """Show the work's own name again."""
        if self.is_changed:
            self.box.value = self._book.work.name
        self._ask(False)

    def _take_typing(self) -> None:
        self._notice.say("")
        work = self._book.catch_up()
        if self._is_leaving() or not self.is_changed:
            self._ask(False)
        elif work.name and not self._is_still_typing(work):
            self._ask(True)
        else:
            self._book.sign(self.box.value)

    def _is_still_typing(self, work: Work) -> bool:
        """The box sends its text at every pause, so the name that was just signed may be half of one."""
        last = work.entries[-1]
        is_recent = isinstance(last, Signed) and time.time() - last.at / 1000 < SECONDS_TO_TYPE_A_NAME
        return is_recent and " ".join(self.box.value.split()).startswith(work.name)

    def _ask(self, is_wanted: bool) -> None:
        self._words.say(tr(_WHO, name=self._book.work.name) if is_wanted else "")
        set_visible(self._answers, is_wanted)

    def _answer(self, action: Callable[[str], None]) -> None:
        if self.is_changed:  # not on the second click of a double click
            action(self.box.value)

    def _start_new(self, name: str) -> None:
        self._book.open(None)
        self.box.value = name

    def _follow_the_work(self) -> None:
        if self._shown_for != (now := (self._book.journal, self._book.work.name)):
            self._shown_for = now
            self.reset()


class StartPanel(WorkPanel):
    """Says whose work is open, and offers other work, a fresh start, or going on from a code."""

    def __init__(self, book: Workbook, needs_name: bool = False) -> None:
        super().__init__(book)
        self._whose, self._status = Words("", "subheading", "live"), Words("", "quiet")
        self._warning = Words("", "callout", "live")
        self._rescue = row(copy_button(self, book))
        self._signing = NameBox(self, lambda: self._sure.is_open)
        self.name, self.code = self._signing.box, TextArea(tr("Your code"))
        if needs_name:
            self.name.description, self.name.placeholder = tr("Name"), "\u200b"
        upload = UploadButton(
            self, tr("Upload your file"), self._open_file, accept=".json", max_bytes=hand_in.MAX_FILE_BYTES
        )
        self._opener = column(
            self.code, row(self.button(tr("Open the code"), self._open_code, "primary"), upload)
        )
        self._others, self._offered = column(classes=["works"]), dict[str, str]()
        self._sure = Confirmation(self, self._signing.reset)
        self._switch = self.button(tr("Other work here"), partial(self._toggle, self._others), "small")
        afresh = self.button(tr("Start afresh"), partial(self._leave_for, lambda: book.open(None)), "small")
        by_code = self.button(tr("Go on from a code"), partial(self._toggle, self._opener), "small")
        set_visible(self._opener, False)
        set_visible(self._others, False)
        top = self._whose, row(self.name, self._switch, by_code, afresh), self._signing.question, self._others
        below = self._status, self._warning, self._rescue, self._opener, self._sure.box
        self.show(column(*top, *below, classes=["card", "desk"]))
        self.watch(book, "changes", self._refresh)
        self._listed_for: tuple[str, bool] | None = None
        self._refresh()

    def _refresh(self) -> None:
        book, work, trouble = self.book, self.book.work, self.book.journal.trouble
        self._whose.say(whose(book))
        kept = tr("Answers are saved as you go. On Binder, also copy the code at the end before you leave.")
        stranger = (tr("Not yours? Start afresh: nothing is deleted.") + " ") * (not work.is_blank)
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
        unnamed = tr("No name")
        labels = {id: f"{work.name or unnamed}: {_how_far(book.plan, work)}" for id, work in others.items()}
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
        advice = tr("If you go on without a partner who shares this code, put your own name in the box.")
        self._leave_for(partial(self.book.go_on_from, work), advice)

    def _leave_for(self, other_work: Callable[[], None], advice: str = "") -> None:
        def change() -> None:
            typed = self.name.value if self._signing.is_changed else ""
            other_work()
            self.name.value = typed or self.name.value
            self.code.value = ""
            set_visible(self._opener, False)
            self.notice.say(advice)

        if not self.book.catch_up().is_blank:
            question = tr('The work that is open now will be kept under "Other work here". Go ahead?')
            self._sure.ask(question, tr("Yes"), change)
        else:
            change()

    def __repr__(self) -> str:
        return tr("Choose Run > Run All Cells to wake this lesson up.")


class HandInPanel(WorkPanel):
    """Says what is left to do, and gives all the work as a code and as a file."""

    def __init__(self, book: Workbook) -> None:
        super().__init__(book)
        signing = NameBox(self)
        self.name, self._progress, self._design = signing.box, Words(), Words()
        self._code = styled(BareHTML(), "hand-in-code")
        buttons = row(copy_button(self, book), download_button(self, book))
        self._take_away = column(self.name, signing.question, self._code, buttons)
        parts = (Words(tr("Hand in"), "heading"), self._progress, self._design, self._take_away)
        self.show(column(*parts, classes=["card", "desk"]))
        self.watch(book, "changes", self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        plan, work, lacking = self.book.plan, self.book.work, self.book.lacking
        state = left_to_do(plan, work, lacking) or tr("All done. Well played!")
        if unseen := [plan.label(q) for q in plan.questions if q.key in lacking and not q.is_done(work)]:
            state = f"{state} {tr(_NO_CELL, numbers=listed(unseen))}"
        self._progress.say(
            tr("First say who is working, at the top of the lesson.")
            if self.book.undecided
            else tr(
                "{state} Give your teacher the code or the file. You can hand in again later.", state=state
            )
        )
        set_visible(self._take_away, not self.book.undecided)
        design = design_report(plan, work)
        self._design.say(tr("Your game: {design}", design=design) if design else "")
        self._code.value = html(_CODE, code=hand_in.to_code(work.without_old_drafts()))

    def __repr__(self) -> str:
        return tr("Your hand-in code appears here.")
