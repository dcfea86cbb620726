"""The `choice` step, and how a stored answer finds its option after the options are reworded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from hashlib import sha256
from random import Random
from string import ascii_uppercase
from typing import Annotated, Self

from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import BlockId, Key, KeyFault, LessonScope, Written, at_key
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box, lettered_list, ring_one_letter
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import TRY_AGAIN, Mark, SelfCheck
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import Unclear, lone_number, read
from muppetnb.work.attempts import MarkedTry
from muppetnb.work.work import Work

MAX_OPTIONS = 8

_AS_WORDS = re.compile(r"(?P<words>.*)\n(?P<sign>[+-])(?P<digests>.*)")


class _Translated(str):
    original: str


def original(words: str) -> str:
    """An option's words as its file has them. Answers are stored and followed by these alone."""
    return words.original if isinstance(words, _Translated) else words


def _with_original(written: object, scope: LessonScope) -> str:
    if scope.translation.changes_nothing:
        return scope.text(written)
    words = _Translated(scope.text(written))
    words.original = scope.original(written)
    return words


OptionWords = Annotated[
    str, Written("markdown", str | int | float, lambda written, at: _with_original(written, at.scope))
]


@dataclass(frozen=True)
class Option:
    id: Annotated[BlockId, Key("What an answer is stored as.")]
    text: Annotated[OptionWords, Key("The option's words.")]
    reply: Annotated[OptionWords, Key("Why it is wrong. The right option has none.")] = ""
    right: Annotated[bool, Key("This is the right one. The others then need no reply.")] = False

    @property
    def told(self) -> str:
        return tr(TRY_AGAIN) if self.reply == TRY_AGAIN else str(self.reply)


@register_kind("choice", panel="muppetnb.lessons.kinds.widgets:ChoicePanel")
@dataclass(frozen=True, kw_only=True)
class MultipleChoice(SelfCheck):
    """Multiple choice: either `answer` and `wrong`, or a list of options with ids."""

    answer: Annotated[OptionWords, Key("The right option.")] = ""
    wrong: Annotated[
        Mapping[str, OptionWords],
        Key("Each wrong option, with the reply to it.", columns=(N_("Wrong option"), N_("Reply"))),
    ] = field(default_factory=dict)
    options: Annotated[
        Sequence[Option], Key("All the options, in their order.", name="option", usual=True)
    ] = ()

    is_tall = False

    def prepared(self, scope: LessonScope) -> Self:
        if "option" in self.written:
            for name in sorted({"answer", "wrong"} & self.written.keys()):
                raise KeyFault(name, tr("A choice has either {name} or [[option]], and not both.", name=name))
            with at_key("option"):
                _check(listed := _with_replies(self.options), scope)
            return replace(self, options=listed)
        if not self.answer:
            key = "answer" if self.wrong else "option"
            raise KeyFault(key, tr("A choice needs an answer and some wrong ones, or a list of options."))
        options = [Option(plain(original(self.answer)), self.answer)]
        for words, reply in self.wrong.items():
            with at_key("wrong", words):
                text = _with_original(words, scope)
                options.append(Option(plain(original(text)), text, reply or TRY_AGAIN))
        with at_key("wrong"):
            _check(options, scope)
        return replace(self, options=_in_no_telling_order(self.key, options))

    def in_own_order(self, seed: object) -> Self:
        return replace(self, options=Random(f"{seed} {self.key}").sample(self.options, len(self.options)))

    @property
    def choices(self) -> dict[str, str]:
        return {option.id: str(option.text) for option in self.options}

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def solution(self) -> str:
        return next(str(option.text) for option in self.options if not option.reply)

    def mark(self, typed: str) -> Mark:
        option = self.option(typed)
        is_known = original(option.reply) not in ("", TRY_AGAIN)
        return Mark(not option.reply, option.told or self.worked, option.id if is_known else "")

    def in_words(self, typed: str) -> str:
        return plain(self.option(typed).text)

    def stored(self, typed: str) -> str:
        """An option's id. If it has none: its words, whether they were right, and digests to find it by."""
        option = self._offered(typed)
        if not self.answer:
            return option.id
        others = sorted(digest_of(each.text) for each in self.options if each is not option)
        sign = "-" if option.reply else "+"
        return f"{option.id}\n{sign}{' '.join([digest_of(option.reply), *others])}"

    def option(self, typed: str) -> Option:
        """The option that an answer means. It may be an id, words, a letter, or as it was stored."""
        if kept := _AS_WORDS.fullmatch(typed):
            return self._followed(kept["words"], kept["sign"] == "+", kept["digests"].split())
        return self._offered(typed)

    def was_picked(self, stored: str) -> Option | None:
        """The option that a stored answer stands for. A deleted option's id is never taken for a letter."""
        is_here = any(stored in (each.id, _bare(each.text)) for each in self.options)
        return self.option(stored) if is_here or _AS_WORDS.fullmatch(stored) else None

    def marked_try(self, work: Work, stored: str) -> MarkedTry | None:
        """A try at an option that has been deleted stays a wrong try."""
        if self.was_picked(stored):
            return super().marked_try(work, stored)
        return None if self.answer else MarkedTry(stored, False, tr(TRY_AGAIN), stored, stored)

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(letter, option.told) for letter, option in self.lettered.items() if option.reply]

    def printed_question(self) -> Markup:
        return super().printed_question() + lettered_list(option.text for option in self.options)

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return Markup(ring_one_letter())

    def printed_solution(self, plan: LessonPlan) -> Markup:
        letter = next(letter for letter, option in self.lettered.items() if not option.reply)
        return answer_box(tr("Answer: {letter}.", letter=letter), self.worked)

    def _offered(self, typed: str) -> Option:
        names = {letter.casefold(): option for letter, option in self.lettered.items()}
        names |= {_bare(str(option.text)): option for option in self.options}
        names |= {_bare(option.text): option for option in self.options}
        names |= {option.id.casefold(): option for option in self.options}
        if option := names.get(typed.strip().casefold()) or names.get(_bare(typed)):
            return option
        raise Unclear(tr("Pick one of the answers first."))

    def _followed(self, words: str, was_right: bool, digests: Sequence[str]) -> Option:
        """Today's option for one that was stored as words, by the first of these rules that finds just one.

        1. It has the same words, or else is the same number.
        2. Of the options with new words that are right if it was right, and are not another number: it is
           the right one, or has the same reply, or is the only one when no other option's words have gone.

        With none, the try stays wrong, under the words that the pupil saw.
        """
        reply, others, size = digests[:1], set(digests[1:]), _size(words)
        sizes = {each: _size(plain(original(each.text))) for each in self.options}
        new = [
            each
            for each in self.options
            if digest_of(each.text) not in others
            and was_right != bool(each.reply)
            and None in (size, sizes[each])
        ]
        alone_has_gone = bool(others) and others <= {digest_of(each.text) for each in self.options}
        for found in (
            [each for each in self.options if _bare(each.text) == _bare(words)],
            [each for each in self.options if size is not None and sizes[each] == size],
            [each for each in new if original(each.reply) != TRY_AGAIN and digest_of(each.reply) in reply],
            new if was_right or alone_has_gone else [],
        ):
            if len(found) == 1:
                return found[0]
        return Option(words, words, TRY_AGAIN)


def _bare(text: str) -> str:
    return plain(original(text)).casefold().rstrip(".")


def digest_of(text: str) -> str:
    """Short, since every try goes into the pupil's code."""
    return sha256(_bare(text).encode()).hexdigest()[:6]


def _size(words: str) -> Fraction | None:
    try:
        return read(words, "chance" if "%" in words else "number").value
    except Unclear:
        return None


def _in_no_telling_order(key: str, options: list[Option]) -> list[Option]:
    """Numbers by size, and anything else shuffled, in the same way each time."""
    if all(_size(option.id) is not None for option in options):
        return sorted(options, key=lambda option: _size(option.id) or 0)
    return sorted(options, key=lambda option: sha256(f"{key} {option.id}".encode()).digest())


def _with_replies(options: Sequence[Option]) -> Sequence[Option]:
    """If one is marked as right, every other gets a reply."""
    if not (right := [each for each in options if each.right]):
        return options
    if len(right) > 1:
        raise Refusal(tr("Only one option can be the right one."))
    if right[0].reply:
        raise Refusal(tr("The right option has no reply. Put those words under worked."))
    return [each if each.right else replace(each, reply=each.reply or TRY_AGAIN) for each in options]


def _check(options: Sequence[Option], scope: LessonScope) -> None:
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise Refusal(
            tr("A choice has from 2 to {most} options: the right one, and some wrong ones.", most=MAX_OPTIONS)
        )
    if sum(not option.reply for option in options) != 1:
        raise Refusal(tr("Mark one option as right, or give a reply to all but the one that is right."))
    for names in ([option.id for option in options], [_bare(option.text) for option in options]):
        if twice := [name for name in names if names.count(name) > 1]:
            raise Refusal(
                tr("Two options are both {option!r}, so a wrong one could be marked right.", option=twice[0])
            )
    if scope.values.used and not scope.is_lenient:  # a draw can make 4/12 of what stands beside 1/3
        right, *others = (plain(original(each.text)) for each in sorted(options, key=lambda each: each.reply))
        for other in others:
            if lone_number(right) is not None and lone_number(other) == lone_number(right):
                message = N_("{value} is listed as wrong, but is right: the answer is {solution}.")
                raise Refusal(tr(message, value=other, solution=right))
