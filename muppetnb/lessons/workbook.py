"""A pupil working through a lesson. Every change is saved at once, and announced to the widgets."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import traitlets

from muppetnb.errors import Refusal
from muppetnb.game import SaveError
from muppetnb.lessons.kept_file import KeptFile
from muppetnb.lessons.plan import Plan
from muppetnb.lessons.questions import Explanation, Mark, Prediction, Question, SelfCheck, Step
from muppetnb.lessons.reading import Unclear
from muppetnb.lessons.stations import Score
from muppetnb.lessons.work import MAX_FILE_BYTES, MAX_NAME, MAX_TRIES, Answer, Work


def marks(question: Question, work: Work) -> list[tuple[str, Mark]]:
    """Each try with its mark. Marks are never stored, so a hand-in can't claim any."""
    marked = []
    for typed in work.answers.get(question.key, Answer()).tries:
        try:
            marked.append((typed, question.mark(typed)))
        except Unclear:
            continue
    return marked


def own_score(plan: Plan, work: Work) -> Score:
    counts = work.counts.get("board", {})
    return plan.measure.score({outcome: counts.get(outcome, 0) for outcome in plan.board.outcomes})


class Workbook(traitlets.HasTraits):
    """Observe `changes`. With no `folder`, nothing is read or written."""

    changes = traitlets.Int(0)

    def __init__(self, plan: Plan, folder: Path | None = None) -> None:
        super().__init__()
        self.plan, self.lock = plan, threading.RLock()
        self.file = KeptFile(folder / f"lesson-{plan.number}.json" if folder else None)
        kept = self.file.load(
            lambda text, name: self.check_lesson(Work.from_json(text, name)), MAX_FILE_BYTES
        )
        self.work = kept or Work(plan.number)

    def answer(self, question: Question, typed: str) -> Mark:
        """Mark and record an answer. One that is Unclear is not recorded."""
        with self._changing():
            if isinstance(question, Prediction) and self.is_done(question.key):
                raise Refusal("Your prediction is locked in. A wrong one teaches just as much!")
            mark = question.mark(typed)
            tries = self.work.answers.setdefault(question.key, Answer()).tries
            if isinstance(question, Explanation):
                tries.clear()
            if tries[-1:] != [typed]:
                tries.append(typed)
            if len(tries) > MAX_TRIES:  # the first tries say the most, and a right one must stay
                right = [text for text, old in marks(question, self.work) if old.right][:1]
                tries[MAX_TRIES - 1 - len(right) :] = [*right, typed]
            return mark

    def help_with(self, question: SelfCheck) -> None:
        """Give the next hint, and after the last one the answer."""
        with self._changing():
            answer = self.work.answers.setdefault(question.key, Answer())
            if answer.hints < len(question.hints):
                answer.hints += 1
            elif answer.tries:
                answer.shown = True
            else:
                raise Refusal("Check one answer of your own first. Your best guess will do.")

    def count(self, key: str, outcomes: Iterable[str]) -> None:
        with self._changing():
            self.work.counts[key] = dict(Counter(self.work.counts.get(key, {})) + Counter(outcomes))

    def note_run(self, key: str, score: Score) -> None:
        if score.tries >= max(1, self.work.runs.get(key, score).tries):
            with self._changing():
                self.work.runs[key] = score

    def note_design(self, design: Mapping[str, str]) -> None:
        with self._changing():
            self.work.design = dict(design)

    def sign(self, name: str) -> None:
        if len(name) > MAX_NAME:
            raise Refusal(f"A name can have {MAX_NAME} letters at most.")
        with self._changing():
            self.work.name = name

    def replace(self, work: Work) -> Path | None:
        """Go on with other work. What was here is set aside, at the path returned."""
        with self.lock:
            self.check_lesson(work)
            earlier = self.file.set_aside()
            self.work = work
            self._save()
            return earlier

    def is_done(self, key: str) -> bool:
        step = self.plan.step(key)
        if not isinstance(step, Question):
            return key in self.work.runs or key in self.work.counts
        shown = self.work.answers.get(key, Answer()).shown
        return shown or any(mark.right for _, mark in marks(step, self.work))

    def waiting_for(self, step: Step) -> list[str]:
        """The names of the steps that have to be done first."""
        return [self.plan.name(key) for key in step.needs if not self.is_done(key)]

    def check_lesson(self, work: Work) -> Work:
        if work.lesson != self.plan.number:
            raise SaveError(f"That work is from lesson {work.lesson}, and this is lesson {self.plan.number}.")
        return work

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.work.revision += 1
            self._save()

    def _save(self) -> None:
        self.file.save(self.work.to_json())
        self.changes += 1
