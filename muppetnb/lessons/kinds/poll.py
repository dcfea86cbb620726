"""The `poll` step: a question with no right answer, whose answers build up on the projector."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from markupsafe import Markup

from muppetnb.charts.deferred import chart_html
from muppetnb.language import N_, tr, trc, trn
from muppetnb.lessons.file.fields import Key, KeyFault, LessonScope
from muppetnb.lessons.kinds.choice import MAX_OPTIONS, OptionWords, digest_of, original
from muppetnb.lessons.kinds.explain import MAX_WRITING
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box, blanks, lettered_list, ring_one_letter
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import PLACEHOLDERS, Unclear, read, written
from muppetnb.markup import bar, html, html_table
from muppetnb.work.attempts import MarkedTry
from muppetnb.work.work import Work

PollKind = Literal["choice", "number", "chance", "sentence"]


def answered_so_far(pupils: int) -> str:
    return trn("{n} pupil has answered.", "{n} pupils have answered.", pupils)


@register_kind("poll", panel="muppetnb.lessons.kinds.widgets:PollPanel")
@dataclass(frozen=True, kw_only=True)
class PollStep(Question):
    """A question with no right answer. A pupil may change her mind, and her last answer counts."""

    options: Annotated[
        Sequence[OptionWords], Key("The options to pick from, in their order.", usual=True)
    ] = ()
    kind: Annotated[PollKind, Key("What pupils give, if there are no options.", usual=True)] = "choice"
    originals: Sequence[str] = ()
    """The options as the file has them, which answers are stored by."""

    heading = N_("Question {number}: what do you think?")
    is_tall = False

    def prepared(self, scope: LessonScope) -> Self:
        return self.checked()

    def checked(self) -> Self:
        if self.kind != "choice" and self.options:
            raise KeyFault(
                "options", tr("A poll that takes a {kind} has no options. Take them out.", kind=self.kind)
            )
        if self.kind == "choice" and not 2 <= len(self.options) <= MAX_OPTIONS:
            cause = tr(
                'A poll has from 2 to {most} options, or a kind: "number", "chance" or "sentence".',
                most=MAX_OPTIONS,
            )
            raise KeyFault("options", cause)
        if len({*map(digest_of, self.options)} - {digest_of("")}) < len(self.options):
            raise KeyFault("options", tr("Each option needs words of its own."))
        originals = tuple(plain(original(each)) for each in self.options)
        return replace(self, options=tuple(map(plain, self.options)), originals=originals)

    @property
    def is_written(self) -> bool:
        return self.kind == "sentence"

    @property
    def takes_number(self) -> bool:
        return self.kind in ("number", "chance")

    @property
    def placeholder(self) -> str:
        return tr(PLACEHOLDERS[self.kind]) if self.kind in PLACEHOLDERS else ""

    def mark(self, typed: str) -> Mark:
        self.in_words(typed)
        return Mark(True, tr("Thank you. You can still change your mind."))

    def stored(self, typed: str) -> str:
        """An option's words, and digests of all the options, by which it is found after a rewording."""
        if not self.options:
            return typed
        return f"{self.picked(typed)}\n{' '.join(map(digest_of, self.originals))}"

    def in_words(self, typed: str) -> str:
        if self.kind == "choice":
            picked = self.picked(typed)
            return self.options[self.originals.index(picked)] if picked in self.originals else picked
        if self.kind != "sentence":
            return written(read(typed, self.kind).value, self.kind)
        if not 0 < len(typed.strip()) <= MAX_WRITING:
            raise Unclear(tr("Write your answer first, in {most:,} characters or fewer.", most=MAX_WRITING))
        return typed.strip()

    def votes(self, works: Iterable[Work]) -> dict[str, int]:
        """How many pupils gave each answer last: options in their order, and numbers by size."""
        last = self._last_tries(works)
        if self.kind in ("number", "chance"):
            kind = self.kind
            last.sort(key=lambda each: read(each.typed, kind).value)
        counts = Counter(each.words for each in last)
        return dict.fromkeys(self.options, 0) | counts if counts else {}

    def class_chart(self, plan: LessonPlan, works: Sequence[Work], revealed: bool) -> Markup:
        from muppetnb.charts.classroom import dot_plot, number_dots

        votes = self.votes(works)
        if votes and (self.kind == "chance" or (self.kind == "number" and len(votes) > MAX_OPTIONS)):
            values = sorted(read(each.typed, self.kind).value for each in self._last_tries(works))
            if self.kind == "chance":
                return chart_html(dot_plot, tr("Each dot is an answer"), tr("Chance"), values, None)
            return chart_html(number_dots, tr("Each dot is an answer"), values)
        return self._counts(votes)

    def _last_tries(self, works: Iterable[Work]) -> list[MarkedTry]:
        return [each for work in works for each in self.attempt(work).tries[-1:]]

    def _counts(self, votes: dict[str, int]) -> Markup:
        if not votes:
            return Markup()
        if self.is_written:
            return html("<p>{{ words }}</p>", words=answered_so_far(sum(votes.values())))
        rows = [(answer, count, bar(count / sum(votes.values()))) for answer, count in votes.items()]
        return html_table([tr("Answer"), tr("Pupils"), trc("a part of the whole", "Share")], rows)

    def summary(self, plan: LessonPlan, works: Mapping[str, Work]) -> Markup:
        return self._counts(self.votes(works.values()))

    def printed_question(self) -> Markup:
        return super().printed_question() + (lettered_list(self.options) if self.options else "")

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return Markup(ring_one_letter()) if self.options else blanks(tr("My answer"))

    def printed_solution(self, plan: LessonPlan) -> Markup:
        return answer_box(tr("There is no right answer."))

    def picked(self, typed: str) -> str:
        """The option with those words, or else new words in its place. Failing both, the words she saw."""
        words, is_stored, rest = typed.partition("\n")
        now, then, picked = list(map(digest_of, self.originals)), rest.split(), digest_of(words)
        if picked in now:
            return self.originals[now.index(picked)]
        if not is_stored:
            if picked in (shown := list(map(digest_of, self.options))):
                return self.originals[shown.index(picked)]
            raise Unclear(tr("Pick one of the answers first."))
        is_reworded = picked in then and len(now) == len(then) and now[then.index(picked)] not in then
        return self.originals[then.index(picked)] if is_reworded else words


def typed_poll(key: str, prompt: str, kind: PollKind, options: Sequence[str]) -> Question:
    """The step for a question that is in no file. It is refused for the same faults."""
    return PollStep(key, prompt, kind=kind, options=options).checked()
