"""How one pupil has got on with one question, and the mistakes that a class has made in it."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from muppetnb.lessons.questions import TRY_AGAIN, Mark, Question, SelfCheck
from muppetnb.work.work import Answer, Work

WRONG_TRIES_TO_BE_STUCK = 3


class QuestionState(Enum):
    """Each has a sign of its own, so that none is told by its colour alone."""

    FIRST_TIME = "✓", "right first time"
    IN_THE_END = "(✓)", "right after tries or hints"
    ANSWERED = "●", "given, not marked"
    SHOWN = "A", "answer shown"
    STUCK = "!", "stuck"
    TRYING = "…", "trying"
    NOT_STARTED = "", "not started"

    def __init__(self, sign: str, words: str) -> None:
        self.sign, self.words = sign, words

    @property
    def look(self) -> str:
        return "mnb-is-" + self.name.lower().replace("_", "-")


class LiveTry(NamedTuple):
    typed: str
    shown: str
    """In a standard form, so that equal answers are counted together."""
    mark: Mark


class MarkedAnswer(NamedTuple):
    state: QuestionState
    tries: list[LiveTry]
    answer: Answer

    @classmethod
    def at(cls, question: Question, work: Work) -> "MarkedAnswer":
        answer, marks = work.answer(question.key), question.marks(work)
        if not isinstance(question, SelfCheck):
            begun = QuestionState.TRYING if answer.draft else QuestionState.NOT_STARTED
            tries = [LiveTry(typed, typed, mark) for typed, mark in marks]
            return cls(QuestionState.ANSWERED if marks else begun, tries, answer)
        tries = [LiveTry(typed, question.shown(typed), mark) for typed, mark in marks]
        return cls(_state([each.mark.right for each in tries], answer), tries, answer)


def _state(rights: list[bool], answer: Answer) -> QuestionState:
    if answer.shown:
        return QuestionState.SHOWN
    if any(rights):
        return QuestionState.FIRST_TIME if rights[0] and not answer.hints else QuestionState.IN_THE_END
    if len(rights) >= WRONG_TRIES_TO_BE_STUCK:
        return QuestionState.STUCK
    return QuestionState.TRYING if rights or answer.hints or answer.draft else QuestionState.NOT_STARTED


class LiveMistake(NamedTuple):
    pupils: int
    shown: str
    reply: str
    """What the lesson says to the misconception behind it. Empty if it knows of none."""


def common_mistakes(attempts: Iterable[MarkedAnswer]) -> list[LiveMistake]:
    """The commonest first. Each counts once for each pupil who made it."""
    counts: Counter[str] = Counter()
    replies: dict[str, str] = {}
    for attempt in attempts:
        wrong = {each.shown: each.mark.reply for each in attempt.tries if not each.mark.right}
        counts.update(list(wrong))
        replies = {shown: reply for shown, reply in wrong.items() if reply != TRY_AGAIN} | replies
    return [LiveMistake(pupils, shown, replies.get(shown, "")) for shown, pupils in counts.most_common()]
