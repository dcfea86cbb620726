"""How a pupil did on one question, in words that a teacher can read."""

from typing import Literal, NamedTuple

from muppetnb.chance.formatting import percent
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.secret.verdicts import VERDICTS, Verdict
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.work.work import Work

ResponseState = Literal["none", "first", "later", "shown", "wrong", "given"]


class PupilResponse(NamedTuple):
    question: Question
    tries: list[str]
    """As they are stored: see `in_words`."""
    rights: list[bool]
    """For each try of a self-check. After the answer has been shown, none is right."""
    hints: int
    shown: bool
    text: str
    """What an explanation says now."""

    @property
    def is_checked(self) -> bool:
        return isinstance(self.question, SelfCheck)

    @property
    def right(self) -> bool:
        return any(self.rights)

    @property
    def first_try(self) -> bool:
        return any(self.rights[:1])

    @property
    def state(self) -> ResponseState:
        if self.shown:
            return "shown"
        if not (self.tries or self.text):
            return "none"
        if not self.is_checked:
            return "given"
        return "first" if self.first_try and not self.hints else "later" if self.right else "wrong"

    @property
    def words(self) -> list[str]:
        return [in_words(self.question, typed) for typed in self.tries]


def response_to(question: Question, work: Work) -> PupilResponse:
    answer = work.answer(question.key)
    marks = question.marks(work) if answer.tries else []
    rights = [mark.right and not answer.shown for _, mark in marks] if isinstance(question, SelfCheck) else []
    if isinstance(question, Explanation):
        return PupilResponse(question, answer.tries, [], answer.hints, answer.shown, answer.latest)
    return PupilResponse(question, [typed for typed, _ in marks], rights, answer.hints, answer.shown, "")


class ResponseMemo:
    """A class gives the same few answers again and again, so each is marked once."""

    def __init__(self) -> None:
        self._known: dict[object, PupilResponse] = {}

    def response_to(self, question: Question, work: Work) -> PupilResponse:
        if type(question).mark_in is not Question.mark_in:  # its mark depends on the rest of her work
            return response_to(question, work)
        answer = work.answer(question.key)
        key = id(question), tuple(answer.tries), answer.hints, answer.shown, answer.draft
        if key not in self._known:
            self._known[key] = response_to(question, work)  # which keeps the question, and so its id
        return self._known[key]


def in_words(question: Question, typed: str) -> str:
    """An option by its words, a diagram by its mistake or its bars, and anything else as it was typed."""
    if isinstance(question, MultipleChoice | BuiltCheck):
        return question.shown(typed)
    if isinstance(question, Sketch):
        heights = question.heights(typed).items()
        return "; ".join(f"{question.bars[id].about}: {percent(height)}" for id, height in heights if height)
    return VERDICTS[question.stored(typed)] if isinstance(question, Verdict) else typed
