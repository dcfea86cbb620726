"""What every question that is answered on a diagram has in common."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.markup import style_sheet
from muppetnb.text import listed, quoted

Filling = Mapping[str, str]
"""What stands in a diagram's places, by their ids. An empty place is left out."""


class Mistake(NamedTuple):
    id: str
    name: str  # for the teacher
    reply: str  # for the pupil


def filling_of(typed: str) -> dict[str, str]:
    try:
        filling = msgspec.json.decode(typed or "{}", type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        raise Unclear("This question is answered on its diagram, place by place.") from None
    return {id: text.strip() for id, text in filling.items() if text.strip()}


def typed_from(filling: Filling) -> str:
    return msgspec.json.encode(filling).decode()


def diagram_styles() -> Markup:
    """For a page that shows `drawn` diagrams, and is not a widget."""
    return style_sheet(Path(__file__).with_name("diagrams.css"))


@dataclass(frozen=True, kw_only=True)
class BuiltQuestion(Question):
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What each place is about, where its id tells only its position."""

    @property
    def places(self) -> Collection[str]:
        """The ids of the places that the pupil fills."""
        raise NotImplementedError

    def drawn(self, typed: str = "", *, live: bool = False) -> Markup:
        """The diagram as HTML: blank, or with a try on it. A `live` one has inputs, named by their ids."""
        raise NotImplementedError

    def drawn_solved(self) -> Markup:
        raise NotImplementedError

    def filling(self, typed: str) -> dict[str, str]:
        """A stored entry follows its meaning if places were reordered, and stays put if they were reworded.

        One whose place the lesson no longer has is passed over.
        """
        by_meaning = {meaning: id for id, meaning in self._digests.items()}
        moved, unmoved = {}, {}
        for key, text in filling_of(typed).items():
            id, _, meaning = key.partition("#") if self.meanings else (key, "", "")
            if meaning in by_meaning:
                moved[id if self._digests.get(id) == meaning else by_meaning[meaning]] = text
            else:
                unmoved[id] = text
        found = unmoved | moved
        return {id: found[id] for id in self.places if id in found}

    def stored(self, typed: str) -> str:
        return typed_from({f"{id}#{self._digests[id]}": text for id, text in self.filling(typed).items()})

    @cached_property
    def _digests(self) -> dict[str, str]:
        """Short, since every try goes into the pupil's code."""
        return {id: sha256(meaning.encode()).hexdigest()[:6] for id, meaning in self.meanings.items()}

    def as_typed(self, answer: object) -> str:
        """From code, an answer is a dict by the places' ids, or a list of the places to shade."""
        if isinstance(answer, list | tuple | set):
            answer = dict.fromkeys(answer, True)
        if not isinstance(answer, Mapping):
            return super().as_typed(answer)
        filling = {
            str(id): str(text) for id, text in answer.items() if text is not None and text is not False
        }
        if unknown := [id for id in filling if id not in self.places]:
            places = listed(map(repr, self.places))
            raise Unclear(f"There is nothing to fill in at {quoted(unknown[0])}. The places are {places}.")
        return typed_from(filling)


@dataclass(frozen=True, kw_only=True)
class BuiltCheck(BuiltQuestion, SelfCheck):
    @property
    def usual_mistakes(self) -> Sequence[Mistake]:
        """Those that can be made on this diagram, for the guide."""
        raise NotImplementedError

    def diagnose(self, typed: str) -> Mistake | None:
        """What is wrong with a try, or None if it is right. Raises Unclear if it can't be marked."""
        raise NotImplementedError

    def mark(self, typed: str) -> Mark:
        mistake = self.diagnose(typed)
        return Mark(False, mistake.reply) if mistake else Mark(True, self.worked)

    def in_words(self, typed: str) -> str:
        """Tries that show the same mistake are counted together."""
        mistake = self.diagnose(typed)
        return mistake.name if mistake else self.solution
