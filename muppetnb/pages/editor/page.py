"""The editor's page: what to add, and under that the outline, one piece's form and the preview."""

from collections.abc import Callable
from functools import partial

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.drafts import LessonDraft
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.folder import ZIP, zipped
from muppetnb.lessons.file.reader import plan_from
from muppetnb.lessons.file.sections import HEAD, HEADING, TEXT
from muppetnb.lessons.file.writer import EXPERIMENT, PICTURE, FilePiece, LessonDocument
from muppetnb.lessons.plan import LessonSource
from muppetnb.pages.editor import outline
from muppetnb.pages.editor.fields import fresh_id
from muppetnb.pages.editor.forms import (
    FormHolder,
    KeysForm,
    LostTyping,
    PictureForm,
    PieceContent,
    PieceForm,
    TextForm,
)
from muppetnb.pages.editor.preview import LessonPreview
from muppetnb.reports.pack.authoring import lesson_files
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton

POLL_SECONDS = 2
DRAWS_AFTER_SECONDS = 1.5

SAVED = N_("Saved.")
HELD_BACK = N_(
    "Saved. Pupils get your changes, except those that are marked “to finish” or that need one of them."
)
BLANK = N_("Saved. Add your first question.")
UNSAVED = N_("Not saved yet. Keep this page open.")
SET_ASIDE = N_(
    "The file was also changed elsewhere, in the same place. That change stands, and yours is in {file}."
)
EXPERIMENT_FIRST = N_("That needs an experiment, so describe one here first. The step is next in the list.")
AS_TEXT = N_("This can't be shown as a form until it is mended, so here it is as the file has it.")


class LessonEditor(Panel):
    """`leave` is called by a button that leads out of the editor, where there is one."""

    def __init__(self, draft: LessonDraft, leave: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.draft, self.preview = draft, LessonPreview(draft)
        self._here = range(1)
        """The places of the pieces that the form holds. Typing may make a text several, or none."""
        self._form: PieceForm | None = None
        self._new_kind = TEXT
        """Of the piece that the form is for, while the lesson doesn't have it."""
        self._shown = draft.text
        self._told_of: object = None
        self._draws: tuple[str, list[LineFault]] = ("", [])
        self._lay_out(leave)
        self.open_piece(0)
        self.every(POLL_SECONDS, self.catch_up)

    def open_piece(self, at: int) -> None:
        """Show the form of the piece at that place."""
        document, pieces = self.draft.document, self._pieces()
        at = min(max(at, 0), len(pieces) - 1)
        if not pieces:
            form = TextForm(self._write_whole, tr("The file"), tr(AS_TEXT), document.text, 16)
            return self._show_form(form, tr("The file"), range(0))
        piece, write = pieces[at], self._writer(lambda edited, content: edited.write(at, content), at, 1)
        self._show_form(self._form_for(piece, write), outline.name_of(piece.kind), range(at, at + 1))

    def add(self, kind: str) -> None:
        """After the piece on show, or from the head at the end. Text is not written until there is some."""
        document = self.draft.document
        after = self._here.stop - 1 if self._here.start else len(document.pieces) - 1
        if kind not in document.declarations:
            write = self._writer(lambda edited, content: edited.insert(after, kind, content), after + 1, 0)
            form = self._form_for(FilePiece(kind, "", 0, 0), write)
            self._new_kind = kind
            styled(form.body, "new")
            return self._show_form(form, outline.name_of(kind), range(after + 1, after + 1))
        keys, last = {"id": fresh_id(kind)}, after
        if outline.needs_experiment(document, kind):
            ids = [
                (at <= after, each.id) for at, each in enumerate(document.pieces) if each.kind == EXPERIMENT
            ]
            keys["experiment"] = max(ids[::-1], key=lambda each: each[0])[1] if ids else fresh_id(EXPERIMENT)
            if not ids:
                document.insert(after, EXPERIMENT, {"id": keys["experiment"]})
                self.notice.say(tr(EXPERIMENT_FIRST))
                last += 1
        document.insert(last, kind, keys)
        self._change(document, after + 1)
        assert self._form
        styled(self._form.body, "new")

    def catch_up(self) -> None:
        """Take in edits that were made elsewhere, and try a failed save again."""
        was_saved = self.draft.is_saved
        try:
            self.draft.save()
        finally:
            if self.draft.text != self._shown:
                self._reopen()
            elif was_saved != self.draft.is_saved:
                self.notice.say("")
                self._refresh()

    @property
    def whereabouts(self) -> tuple[LessonDraft, int]:
        return self.draft, self._here.start

    def return_to(self, earlier: LessonDraft, at: int) -> None:
        self.draft.undoable, self.draft.redoable = earlier.undoable, earlier.redoable
        self.open_piece(at)

    def take_up(self, lost: LostTyping) -> None:
        """Go back to a form that the browser had open, with what it could not send."""
        pieces, was = self._pieces(), lost.place
        same = [at for at, each in enumerate(pieces) if each[:2] == (was.kind, was.text)]
        self.open_piece(min(same, key=lambda at: abs(at - was.at), default=was.at))
        assert self._form
        if self._form.holds(lost.typed):
            return
        if was.text is None and was.kind in (*outline.ABOUT_TEXTS, PICTURE):
            self.open_piece(was.at - 1)
            self.add(was.kind)
        if not ((same or was.text is None) and self._form.fill(lost.typed)):
            self.draft.put_aside("\n\n".join(lost.typed.values()).encode())
            self._refresh()

    def _lay_out(self, leave: Callable[[], object] | None) -> None:
        self._status, self._kind = Words("", "saved", "live"), Words("", "heading")
        self._undo = self.button(tr("Undo"), partial(self._turn_back, self.draft.undo), "small")
        self._redo = self.button(tr("Redo"), partial(self._turn_back, self.draft.redo), "small")
        share = DownloadButton(self, tr("Download to share"), self._zipped, "small")
        out = [self.button(tr("Done"), partial(self._leave, leave), "small", "primary")] if leave else []
        adders = [
            self.button(tr(name), partial(self.add, kind)) for kind, name in outline.USUAL_KINDS.items()
        ]
        others = [(label, kind) for kind, label in outline.other_kinds(self.draft.document).items()]
        self._menu = BareDropdown(description=tr("Add"), options=[(tr("Something else…"), ""), *others])
        self.watch(self._menu, "value", self._add_picked)
        self._outline = styled(LiveSheet(self, {"open": lambda at: self.open_piece(int(at))}), "outline")
        self._up = self.button(tr("Move up"), partial(self._move, up=True), "small")
        self._down = self.button(tr("Move down"), partial(self._move, up=False), "small")
        self._remove = self.button(tr("Remove"), self._remove_here, "small")
        self._tools = row(self._up, self._down, row(self._remove, classes=["once"]))
        self._holder = FormHolder(self.draft.path, self.guard(self.take_up))
        desk = column(
            row(self._kind, self._tools, classes=["piece-top"]), self._holder, classes=["piece-form"]
        )
        self.show(
            row(*out, self._status, self._undo, self._redo, share, classes=["editor-top"]),
            row(Words(tr("Add"), "heading"), *adders, self._menu, classes=["adders", "once"]),
            self.notice,
            row(self._outline, desk, self.preview, classes=["editor-floor"]),
        )
        styled(self, "editor")

    def _pieces(self, text: str | None = None) -> list[FilePiece]:
        """None at all if the file can't be cut into any, as when a block is never closed."""
        try:
            return self.draft.document.with_text(self.draft.text if text is None else text).pieces
        except Refusal:
            return []

    def _form_for(self, piece: FilePiece, write: Callable[[PieceContent, object], None]) -> PieceForm:
        document, name = self.draft.document, outline.name_of(piece.kind)
        if piece.kind == PICTURE:
            return PictureForm(write, self.draft.path, piece.text)
        if piece.kind not in document.declarations:
            rows = 0 if piece.kind == HEADING else 6
            return TextForm(
                write, tr("{name} words", name=name), tr(outline.ABOUT_TEXTS[piece.kind]), piece.text, rows
            )
        if (table := piece.table) is None:
            return TextForm(write, tr("{name} words", name=name), tr(AS_TEXT), piece.text, 6)
        if piece.kind != HEAD and not table.keys() & {"id"}:
            table = {"id": fresh_id(piece.kind), **table}
        return KeysForm(
            write, document.declarations[piece.kind], table, outline.menus_for(document, piece.id)
        )

    def _writer(
        self, edit: Callable[[LessonDocument, PieceContent], None], start: int, count: int
    ) -> Callable[[PieceContent, object], None]:
        """Each change is made to the text as the form found it, so a retyped key keeps its comment."""
        opened = self.draft.document
        others = len(opened.pieces) - count

        def write(content: PieceContent, field: object) -> None:
            edit(edited := opened.with_text(opened.text), content)
            self._shown = edited.text
            try:
                self.draft.change(edited.text, field)
            finally:
                self._here = range(start, start + max(len(self._pieces()) - others, 0))
                self._follow_the_draft()

        return write

    def _write_whole(self, text: PieceContent, field: object) -> None:
        self._shown = f"{text}\n"
        try:
            self.draft.change(self._shown, field)
        finally:
            self._follow_the_draft()

    def _follow_the_draft(self) -> None:
        """A save may have merged in an edit from elsewhere, and then the form is out of date."""
        if self.draft.text == self._shown:
            self._refresh()
        else:
            self._reopen()

    def _show_form(self, form: PieceForm, name: str, here: range) -> None:
        earlier, self._form, self._here, self._shown = self._form, form, here, self.draft.text
        self._kind.say(name)
        self._holder.children = [form]
        if earlier:
            earlier.close()
        self._refresh()

    def _refresh(self) -> None:
        draft, pieces = self.draft, self._pieces()
        plan, faults = draft.read(draft.text)
        faults = (
            [] if len(pieces) == 1 and not any(each.path for each in faults) and pieces[0].table else faults
        )
        if plan and plan.varies:
            if self._draws[0] == draft.text:
                faults = self._draws[1]
            elif not self.later(DRAWS_AFTER_SECONDS, partial(self._try_draws, draft.text)):
                return self._try_draws(draft.text)
        here = pieces[self._here.start : self._here.stop]
        assert self._form
        self._holder.mark(self._here.start, *(here[0][:2] if len(here) == 1 else (self._new_kind, None)))
        self._form.show_faults(outline.faults_in(here, faults) if pieces else faults)
        self._outline.drawing = outline.outline_html(draft.document, pieces, self._here, faults, bool(plan))
        status = SAVED if plan else HELD_BACK if faults else BLANK
        self._status.say(tr(status if draft.is_saved else UNSAVED))
        set_class(self._status, "mnb-held", not (plan and draft.is_saved))
        self._undo.disabled, self._redo.disabled = not draft.undoable, not draft.redoable
        self._up.disabled, self._down.disabled = self._here.start < 2, self._here.stop >= len(pieces)
        set_visible(self._tools, here and self._here.start)
        if draft.set_aside != self._told_of:
            self._told_of = draft.set_aside
            self.notice.say(tr(SET_ASIDE, file=draft.set_aside))
        self.preview.show_piece(here[0] if here else None)

    def _try_draws(self, text: str) -> None:
        """It can take a second or two, so it waits for a pause."""

        def found(faults: list[LineFault]) -> None:
            if self.draft.text == text == self._shown:
                self._draws = text, faults
                self._refresh()

        if self.draft.text == text != self._draws[0]:
            self.in_background(partial(faults_of_draws, self.draft.source_of(text)), found)

    def _change(self, document: LessonDocument, then_open: int) -> None:
        try:
            self.draft.change(document.text)
        finally:
            self.open_piece(then_open)

    def _reopen(self) -> None:
        """After a change that came from elsewhere, find the piece that was on show."""
        before = self._pieces(self._shown)[self._here.start : self._here.start + 1]
        same = (at for at, each in enumerate(self._pieces()) for old in before if _is_same(old, each))
        self.open_piece(next(same, self._here.start))

    def _turn_back(self, action: Callable[[], None]) -> None:
        """Undo or redo, and show the first piece that this changed. A piece that only moves stays on show."""
        before = [each[:2] for each in self._pieces()]
        try:
            action()
        finally:
            now = [each[:2] for each in self._pieces()]
            changed = (at for at, each in enumerate(now) if before[at : at + 1] != [each])
            self._reopen() if sorted(now) == sorted(before) else self.open_piece(next(changed, len(now)))

    def _add_picked(self) -> None:
        if kind := self._menu.value:
            self._menu.value = ""
            self.notice.say("")
            self.add(kind)

    def _move(self, up: bool) -> None:
        document, here = self.draft.document, self._here
        if here and here.start > up and (up or here.stop < len(document.pieces)):
            document.move_after(*((here.start - 1, here.stop - 1) if up else (here.stop, here.start - 1)))
            self._change(document, here.start + (-1 if up else 1))

    def _remove_here(self) -> None:
        if self._here and self._here.start:
            outline.remove(document := self.draft.document, self._here)
            self._change(document, self._here.start - 1)
            self.notice.say(tr("It is removed. Undo brings it back."))

    def _zipped(self) -> tuple[str, bytes]:
        if not (plan := self.draft.read(self.draft.text)[0]):
            raise Refusal(tr("Finish the lesson first: look for “to finish” in the list."))
        return plan.stem + ZIP, zipped(lesson_files(plan))

    def _leave(self, leave: Callable[[], object]) -> None:
        if not self.draft.is_saved and self.draft.path.exists():
            self.draft.save()
        leave()

    def __repr__(self) -> str:
        return f"The editor of {self.draft.path.name}"


def faults_of_draws(source: LessonSource) -> list[LineFault]:
    return plan_from(source).all_faults


def _is_same(one: FilePiece, other: FilePiece) -> bool:
    return one.kind == other.kind and (
        one.text == other.text or (one.kind != TEXT and one.id == other.id != "")
    )
