"""The options of a multiple-choice question, and finding an old answer among them after a rewording."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple, Self

from muppetnb.errors import Refusal
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import TRY_AGAIN, Mark, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear, read

MAX_OPTIONS = 8

_WAS_RIGHT, _WAS_WRONG = "\n+", "\n-"


class Option(NamedTuple):
    id: str
    text: str
    reply: str = ""
    """Why it is wrong. The right option has no reply."""

    @property
    def as_words(self) -> str:
        """How it is kept if its author gave it no id: its words, and whether they were right."""
        return self.id + (_WAS_WRONG if self.reply else _WAS_RIGHT)


def read_options(keys: StepKeys) -> list[Option]:
    """From [[option]] tables, or from `answer` and [wrong]."""
    options = [Option(each.id, each.text("text"), each.text("reply", "")) for each in keys.tables("option")]
    if "option" not in keys:
        right, wrong = keys.text("answer"), keys.wrong_answers()
        options = [Option(plain(right), right)]
        for words in wrong:
            with wrong.at(words):
                text = wrong.as_text(words)
                options.append(Option(plain(text), text, wrong.text(words, "") or TRY_AGAIN))
        options = _in_no_telling_order(keys.id, options)
    with keys.at("option" if "option" in keys else "wrong"):
        _check(options)
    return options


def kept_as_words(kept: str, options: Sequence[Option]) -> Option | None:
    """The option that has these words, or is a rewording of them. None if this was not kept as words."""
    words, was_right = kept.removesuffix(_WAS_RIGHT).removesuffix(_WAS_WRONG), kept.endswith(_WAS_RIGHT)
    if words == kept:
        return None
    if same := [option for option in options if bare(option.text) == bare(words)]:
        return same[0]
    alike = {
        option.id: option
        for option in options
        if was_right != bool(option.reply) and len({_size(words), _size(plain(option.text))} - {None}) < 2
    }
    close = get_close_matches(words, alike, 1, 0 if was_right else 0.75)
    return alike[close[0]] if close else Option(words, words, TRY_AGAIN)


def bare(text: str) -> str:
    return plain(text).casefold().rstrip(".")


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


def _check(options: Sequence[Option]) -> None:
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise Refusal(f"A choice has from 2 to {MAX_OPTIONS} options: the answer, and some under [wrong].")
    if sum(not option.reply for option in options) != 1:
        raise Refusal("Every option needs a reply, apart from the one that is right.")
    for names in ([option.id for option in options], [bare(option.text) for option in options]):
        if twice := [name for name in names if names.count(name) > 1]:
            raise Refusal(f"Two options are both {twice[0]!r}, so a wrong one could be marked right.")


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(SelfCheck):
    """Multiple choice. An answer is an option's id, its words or its letter."""

    options: Sequence[Option]
    has_ids: bool = True
    """If its author gave the options none, an answer is kept as its words."""

    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        options, has_ids = read_options(keys), "option" in keys
        hints, worked = keys.texts("hints"), keys.text("worked", "")
        return cls(keys.id, keys.text("ask"), options=options, has_ids=has_ids, hints=hints, worked=worked)

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def solution(self) -> str:
        return next(option.text for option in self.options if not option.reply)

    def mark(self, typed: str) -> Mark:
        reply = self.option(typed).reply
        return Mark(not reply, reply or self.worked)

    def in_words(self, typed: str) -> str:
        return plain(self.option(typed).text)

    def stored(self, typed: str) -> str:
        option = self._offered(typed)
        return option.id if self.has_ids else option.as_words

    def option(self, typed: str) -> Option:
        """The one that an answer means, even if it was given before the options were reworded."""
        return kept_as_words(typed, self.options) or self._offered(typed)

    def _offered(self, typed: str) -> Option:
        names = {letter.casefold(): option for letter, option in self.lettered.items()}
        names |= {bare(option.text): option for option in self.options}
        names |= {option.id.casefold(): option for option in self.options}
        if option := names.get(typed.strip().casefold()) or names.get(bare(typed)):
            return option
        raise Unclear("Pick one of the answers first.")
