"""What a pupil who has practice open is doing in it."""

from typing import NamedTuple

from muppetnb.exercises.record import attempt_of
from muppetnb.exercises.variants import question_key
from muppetnb.language import tr
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.work.attempts import WRONG_TRIES_TO_BE_STUCK, Attempt, AttemptState
from muppetnb.work.entries import Tried
from muppetnb.work.work import Work

TRIES_LISTED = 6


class Practising(NamedTuple):
    key: str
    """Of the question on her screen."""
    attempt: Attempt
    lately: tuple[bool, ...]
    """Whether each of her latest tries was right, at this question and at those before it."""

    @classmethod
    def of(cls, work: Work, key: str, since: float) -> "Practising":
        """Earlier questions count if she tried them after `since`, in milliseconds since 1970."""
        tried = (question_key(e.step) for e in work.entries if e.at >= since and isinstance(e, Tried))
        earlier = [each for each in dict.fromkeys(tried) if each != key][-TRIES_LISTED:]
        attempts = [attempt_of(work, each) for each in [*earlier, key]]
        lately = tuple(each.right for attempt in attempts for each in attempt.tries)
        return cls(key, attempts[-1], lately[-TRIES_LISTED:])

    @property
    def skill(self) -> str:
        return tr(SKILLS.get(self.key.split(".")[0], ""))

    @property
    def level(self) -> str:
        return tr(LEVELS[int(self.key.split(".")[1])]).lower()

    @property
    def signs(self) -> str:
        return "".join("✓" if is_right else "✗" for is_right in self.lately)

    def is_stuck(self, is_quiet: bool) -> bool:
        """As in a lesson, except that wrong tries in a row add up from one question to the next."""
        attempt, last = self.attempt, self.lately[-WRONG_TRIES_TO_BE_STUCK:]
        is_held_up = attempt.state is AttemptState.NOT_YET or bool(attempt.hints and not attempt.is_tried)
        return (len(last) == WRONG_TRIES_TO_BE_STUCK and not any(last)) or (is_quiet and is_held_up)
