"""The questions that a teacher types in mid-lesson. Each is a `poll` step, answered as in a lesson."""

from collections.abc import Sequence

from muppetnb.classes.live_class import LiveClass
from muppetnb.errors import Refusal
from muppetnb.language import cached_by_language, tr
from muppetnb.lessons.kinds.choice import MAX_OPTIONS
from muppetnb.lessons.kinds.poll import PollKind, typed_poll
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.storage import Entry
from muppetnb.work.entries import Tried
from muppetnb.work.work import Work

OPEN_POLL, CLOSED_POLL = "open-poll", "closed-poll"
"""The projector's views of a poll. Pupils have it for as long as the first is up."""
POLLS = "_polls"
"""A pupil's answers are kept as her work in a lesson with this id, which no file can have."""
LONGEST_QUESTION, LONGEST_OPTION = 300, 100


class PollAsked(Entry, frozen=True):
    prompt: str
    kind: PollKind
    options: tuple[str, ...]


class SentenceAllowed(Entry, frozen=True):
    """It names a try and not a pupil, so nothing that she writes afterwards gets on the wall."""

    answer: str
    is_allowed: bool


class _PollPlan(LessonPlan):
    def heading(self, question: Question) -> str:
        return tr("Your teacher asks")


class ClassPolls:
    def __init__(self, live: LiveClass) -> None:
        self.live = live
        self._journal = live.store.journal("polls", PollAsked | SentenceAllowed, "asked")

    @property
    def steps(self) -> dict[str, Question]:
        """All that were asked, by their keys, the latest last."""
        return {each.id: _step(each) for each in self._journal.entries if isinstance(each, PollAsked)}

    def plan(self, key: str) -> LessonPlan:
        """A lesson of that one step."""
        return _PollPlan(id=POLLS, title=tr("Ask the class"), steps=[self.steps[key]])

    def ask(self, prompt: str, kind: PollKind, options: Sequence[str] = ()) -> None:
        prompt, options = prompt.strip(), tuple(filter(None, map(str.strip, options)))
        if not 0 < len(prompt) <= LONGEST_QUESTION:
            raise Refusal(
                tr("Type your question first, in {most} characters or fewer.", most=LONGEST_QUESTION)
            )
        if kind == "choice" and not 2 <= len(options) <= MAX_OPTIONS:
            raise Refusal(tr("Give from 2 to {most} options, each on a line of its own.", most=MAX_OPTIONS))
        if any(len(option) > LONGEST_OPTION for option in options):
            raise Refusal(tr("An option can have {most} characters at most.", most=LONGEST_OPTION))
        step = _step(asked := PollAsked(prompt, kind, options))
        self._journal.add(asked)
        self.live.put_to_class(OPEN_POLL, step.key)

    def works(self) -> dict[str, Work]:
        """By the pupils' ids."""
        return {id: self.live.work(id, POLLS) for id in self.live.roster.pupils}

    def answers(self, key: str) -> dict[str, Tried]:
        """The last answer of each pupil who gave one, by her id."""
        return {id: last for id, work in self.works().items() for last in work.at_step(key, Tried)[-1:]}

    @property
    def allowed(self) -> set[str]:
        """The ids of the sentences that may go on the wall."""
        entries = (each for each in self._journal.entries if isinstance(each, SentenceAllowed))
        return {id for id, is_allowed in {e.answer: e.is_allowed for e in entries}.items() if is_allowed}

    def allow(self, answer: str, is_allowed: bool) -> None:
        self._journal.add(SentenceAllowed(answer, is_allowed))


@cached_by_language(1000)
def _step(asked: PollAsked) -> Question:
    return typed_poll(asked.id, asked.prompt, asked.kind, asked.options)
