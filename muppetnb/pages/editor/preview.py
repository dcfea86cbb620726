"""The lesson as a pupil will meet it, in its own panels. Nothing that is done here is stored."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.drafts import LessonDraft
from muppetnb.lessons.file.sections import HEAD, HEADING
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.file.writer import EXPERIMENT, FilePiece, LessonDocument
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import prose
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.screens import LessonScreen
from muppetnb.lessons.step import Passage
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.editor.outline import faults_in
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.storage import Store
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled

EMPTY = N_("What pupils will see shows here.")
LEFT_OUT = N_("What is unfinished is left out of the preview.")
MOST_DEALS = 20

_MOST_ROUNDS = 5
_OUTCOMES = {"id": "editor-outcomes", "show": "plot"}


class LessonPreview(Panel):
    def __init__(self, draft: LessonDraft) -> None:
        super().__init__()
        self._draft = draft
        self._plan: LessonPlan | None = None
        self.view: PageView | None = None
        self._numbers, self._about = Words("", "quiet", "live"), Words("", "quiet")
        self._other = self.button(tr("Other numbers"), self._other_numbers, "small")
        self._aside, self._frame = styled(BareHTML(), "passage"), column()
        self._step, self._key = "", Words("", "quiet")
        """The step in the form, and its answer, which may come from an experiment or a name."""
        self._again = self.button(tr("Clear my answers"), self._deal, "small")
        heading = Words(tr("Preview"), "heading")
        top = row(heading, self._numbers, self._key, self._other, self._again, classes=["preview-top"])
        self.show(top, self.notice, self._about, self._aside, self._frame)
        styled(self, "preview")

    def show_piece(self, piece: FilePiece | None) -> None:
        """Show the draft as it is now, at this piece."""
        document = self._draft.document
        if piece and piece.kind == EXPERIMENT:
            keys = {"title": tr("What it gives (pupils don't see this)"), "experiment": piece.id}
            document.insert(len(document.pieces) - 1, "picture", _OUTCOMES | keys)
        before, self._plan, key = self._plan, self._finished(document), ""
        if piece and self._plan:
            wanted = _OUTCOMES["id"] if piece.kind == EXPERIMENT else piece.id
            key = wanted if any(step.key == wanted for step in self._plan.steps) else ""
        self._step = key
        if not (self.view and self._plan and before and _variables(before) == _variables(self._plan)):
            self._deal()
        else:
            self.view.book.plan = self._plan
        is_left_out = piece and piece.kind in document.kinds and not key
        self._about.say(tr(LEFT_OUT) if is_left_out and self.view else "" if self.view else tr(EMPTY))
        self._aside.value = prose(piece.text) if piece and piece.kind in ("notes", "learned") else ""
        self._settle()
        if self.view and key:
            self.view.go_to(key)
        elif self.view and piece and not is_left_out and piece.kind != EXPERIMENT:
            self.view.turn_to(_likest(self.view.screens, piece))

    def _finished(self, document: LessonDocument) -> LessonPlan | None:
        """Without the pieces that have faults, and then without those that needed them."""
        for _ in range(_MOST_ROUNDS):
            plan, faults = self._draft.read(document.text)
            if plan:
                return plan
            try:
                faulty = [at for at, each in enumerate(document.pieces) if faults_in([each], faults)]
            except Refusal:
                return None
            if 0 in faulty or not faulty:
                break
            document.delete(*faulty)
        return None

    def _deal(self) -> None:
        self._put(Workbook(self._plan, Store(None)) if self._plan else None)

    def _put(self, book: Workbook | None) -> None:
        earlier, self.view = self.view, PageView(book, desk=False) if book else None
        self._frame.children = [self.view] if self.view else []
        if earlier:
            if self.view and earlier.screen.id in (ids := [each.id for each in self.view.screens]):
                self.view.turn_to(ids.index(earlier.screen.id))
            earlier.close()
        self._settle()

    def _other_numbers(self) -> None:
        if self.view and (plan := self._plan):
            books = (Workbook(plan, Store(None)) for _ in range(MOST_DEALS))
            shown = self.view.book.plan.values
            if not (book := next((each for each in books if each.plan.values != shown), None)):
                raise Refusal(tr("No other numbers were found that work."))
            self._put(book)

    def _settle(self) -> None:
        """No step waits for another here."""
        values = self.view.book.plan.values if self.view else {}
        self._numbers.say(values_in_words(tuple(values.items())) if values else "")
        set_visible(self._other, values)
        set_visible(self._again, self.view)
        self._key.say("")
        if self.view:
            plan = self.view.book.plan
            self.view.book.do_without(step.key for step in plan.steps)
            for step in plan.steps:
                if step.key == self._step and isinstance(step, SelfCheck) and "answer" in step.written:
                    self._key.say(tr("Answer: {answer}.", answer=step.solution.rstrip(".")))


def _variables(plan: LessonPlan) -> object:
    return plan.variants and plan.variants.variables


def _likest(screens: Sequence[LessonScreen], piece: FilePiece) -> int:
    """The screen with this text. Its @names are filled in there, so the words may differ a little."""

    def likeness(screen: LessonScreen) -> float:
        passages = [each.text for each in screen.blocks if isinstance(each, Passage)]
        texts = [screen.title] if piece.kind == HEADING else passages
        return max((SequenceMatcher(None, piece.text[:80], each[:80]).ratio() for each in texts), default=0)

    return 0 if piece.kind == HEAD else max(range(len(screens)), key=lambda at: likeness(screens[at]))
