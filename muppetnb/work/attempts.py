"""What one pupil did about one question. Every grid, chart, sheet and download reads it from here."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from muppetnb.language import N_, tr
from muppetnb.work.entries import DrawnValues, Hinted, Revealed, Shown, StepEntry, Tried
from muppetnb.work.work import Work

WRONG_TRIES_TO_BE_STUCK = 3


class AttemptState(Enum):
    """Each has a sign of its own, so that none is told by its colour alone."""

    FIRST_TIME = "✓", N_("Right first time")
    IN_THE_END = "(✓)", N_("Right after tries or hints")
    NOT_YET = "✗", N_("Not right yet")
    SHOWN = "A", N_("Answer shown")
    ANSWERED = "●", N_("Answered")
    NOT_TRIED = "", N_("Not tried")

    def __init__(self, sign: str, words: str) -> None:
        self.sign, self._words = sign, words

    @property
    def words(self) -> str:
        return tr(self._words)


class MarkedTry(NamedTuple):
    typed: str
    """As it is stored."""
    right: bool
    """Always true where a question has no wrong answer."""
    reply: str = ""
    words: str = ""
    """For a teacher: an option by its words, a diagram by its mistake, and a number as it was typed."""
    standard: str = ""
    """The same for all answers that are equal, or show the same mistake."""
    mistake: str = ""
    """The id of the known misconception that it shows, if any."""
    values: DrawnValues = ()
    """The numbers that she was asked with, if the question uses any."""


class Attempt(NamedTuple):
    state: AttemptState
    tries: tuple[MarkedTry, ...] = ()
    hints: int = 0
    text: str = ""
    """What stands in the question's box: her last try, or what she has typed since, as it is stored."""

    @property
    def right(self) -> bool:
        """She got it right before the answer was shown to her."""
        return self.state in (AttemptState.FIRST_TIME, AttemptState.IN_THE_END)

    @property
    def to_mark(self) -> str:
        """The answer that a teacher's mark is for."""
        return next(each.typed for each in self.tries if each.right) if self.right else self.text

    @property
    def first_time(self) -> bool:
        return self.state is AttemptState.FIRST_TIME

    @property
    def shown(self) -> bool:
        return self.state is AttemptState.SHOWN

    @property
    def is_tried(self) -> bool:
        return self.state is not AttemptState.NOT_TRIED

    @property
    def is_stuck(self) -> bool:
        return self.state is AttemptState.NOT_YET and len(self.tries) >= WRONG_TRIES_TO_BE_STUCK


def attempt_at(
    work: Work, key: str, mark: Callable[[Tried], MarkedTry | None], *, checked: bool, locks: bool = False
) -> Attempt:
    """`mark` gives None for a try that can't be read. Of a question that `locks`, only the first try counts.

    The entries are read in order, so nothing that comes after a right answer takes it away.
    """
    state, tries, is_helped, has_seen = AttemptState.NOT_TRIED, list[MarkedTry](), False, False
    for entry in work.at_step(key, StepEntry):
        is_open = state in (AttemptState.NOT_TRIED, AttemptState.NOT_YET)
        if isinstance(entry, Tried) and not (locks and tries) and (marked := mark(entry)):
            if not checked:
                state = AttemptState.ANSWERED
            elif is_open and has_seen:
                state = AttemptState.SHOWN
            elif is_open and not marked.right:
                state = AttemptState.NOT_YET
            elif is_open:
                state = AttemptState.IN_THE_END if tries or is_helped else AttemptState.FIRST_TIME
            tries.append(marked)
        elif isinstance(entry, Shown) and is_open:
            state = AttemptState.SHOWN
        is_helped |= isinstance(entry, Hinted)
        has_seen |= isinstance(entry, Revealed)
    answer = work.answer(key)
    return Attempt(state, tuple(tries), answer.hints, answer.last_stored)


class CommonMistake(NamedTuple):
    pupils: int
    standard: str
    reply: str
    """What the lesson says to the misconception behind it. Empty if it knows of none."""


def common_mistakes(attempts: Iterable[Attempt]) -> list[CommonMistake]:
    """The commonest first. Each counts once for each pupil who made it."""
    counts: Counter[str] = Counter()
    replies: dict[str, str] = {}
    for attempt in attempts:
        wrong = {each.standard: each for each in attempt.tries if not each.right}
        counts.update(list(wrong))
        replies = {standard: each.reply for standard, each in wrong.items() if each.mistake} | replies
    return [CommonMistake(pupils, each, replies.get(each, "")) for each, pupils in counts.most_common()]
