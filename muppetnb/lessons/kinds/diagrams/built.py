"""What every question that is answered on a diagram has in common."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import msgspec
from markupsafe import Markup

from muppetnb.language import N_, property_by_language, tr
from muppetnb.lessons.file.fields import LessonScope
from muppetnb.lessons.kinds.diagrams.places import Filling, Meaning, StoredPlaces
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box
from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.markup import style_sheet
from muppetnb.text import listed, quoted

MOST_DRAWINGS_KEPT = 64


class Mistake(NamedTuple):
    id: str
    name: str  # for the teacher
    reply: str  # for the pupil
    part: str = ""  # of the diagram, if the reply names one

    @property
    def told(self) -> str:
        return tr(self.reply, part=self.part)


def filling_of(typed: str) -> dict[str, str]:
    try:
        filling = msgspec.json.decode(typed or "{}", type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        raise Unclear(tr("This question is answered on its diagram, place by place.")) from None
    return {id: text.strip() for id, text in filling.items() if text.strip()}


def typed_from(filling: Filling) -> str:
    return msgspec.json.encode(filling).decode()


@dataclass(frozen=True, kw_only=True)
class BuiltQuestion(Question):
    """A question whose answer is what a pupil puts in the places of a diagram."""

    @property
    def places(self) -> Collection[str]:
        """The ids of the places that the pupil fills."""
        raise NotImplementedError

    @property
    def meanings(self) -> Mapping[str, Meaning]:
        """What each place is, where its id would not outlast an edit of the lesson."""
        return {}

    def draw(self, filling: Filling, live: bool) -> Markup:
        raise NotImplementedError

    def drawn_solved(self) -> Markup:
        raise NotImplementedError

    def drawn(self, typed: str = "", *, live: bool = False) -> Markup:
        """The diagram as HTML: blank, or with a try on it. A `live` one has inputs, named by their ids."""
        if (typed, live) not in (kept := self._drawings):
            if len(kept) == MOST_DRAWINGS_KEPT:
                del kept[next(iter(kept))]
            kept[typed, live] = self._draw_typed(typed, live)
        return kept[typed, live]

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return self.drawn()

    def styles(self) -> Markup:
        return style_sheet(Path(__file__).with_name("diagrams.css"))

    def filling(self, typed: str) -> dict[str, str]:
        """An answer, typed or stored, by the ids of today's places."""
        return self._stored_places.followed(filling_of(typed))

    def blank_diagram(self) -> Markup:
        return self.drawn(live=True)

    def entered(self, typed: str) -> str:
        return "; ".join(f"{id}: {text}" for id, text in self.filling(typed).items())

    def stored(self, typed: str) -> str:
        return typed_from(self._stored_places.keyed(self.filling(typed)))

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
            message = N_("There is nothing to fill in at {place}. The places are {places}.")
            raise Unclear(tr(message, place=quoted(unknown[0]), places=places))
        return typed_from(filling)

    @cached_property
    def _stored_places(self) -> StoredPlaces:
        return StoredPlaces(self.places, self.meanings)

    @property_by_language
    def _drawings(self) -> dict[tuple[str, bool], Markup]:
        """Kept, since a teacher's page asks for a whole class's every second. A dict can go to a worker."""
        return {}

    def _draw_typed(self, typed: str, live: bool) -> Markup:
        with suppress(Unclear):
            return self.draw(self.filling(typed), live)
        return self.draw({}, live)


@dataclass(frozen=True, kw_only=True)
class BuiltCheck(BuiltQuestion, SelfCheck):
    """A diagram that marks itself, and names the mistake in a wrong try."""

    usual_hint: ClassVar[str]
    panel = "muppetnb.lessons.kinds.diagrams.widgets:BuiltCheckPanel"

    @property
    def usual_mistakes(self) -> Sequence[Mistake]:
        """Those that can be made on this diagram, for the guide."""
        raise NotImplementedError

    def diagnose(self, typed: str) -> Mistake | None:
        """What is wrong with a try, or None if it is right. Raises Unclear if it can't be marked."""
        raise NotImplementedError

    def check_keys(self) -> None:
        """Raise KeyFault if the keys make no diagram that a pupil can answer on."""

    def prepared(self, scope: LessonScope) -> Self:
        step = replace(self, hints=self.hints or (tr(self.usual_hint),))
        step.check_keys()
        return step

    def mark(self, typed: str) -> Mark:
        mistake = self.diagnose(typed)
        return Mark(False, mistake.told, mistake.id) if mistake else Mark(True, self.worked)

    def in_words(self, typed: str) -> str:
        """Tries that show the same mistake are counted together."""
        mistake = self.diagnose(typed)
        return tr(mistake.name) if mistake else self.solution

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(tr(mistake.name), mistake.told) for mistake in self.usual_mistakes]

    def printed_solution(self, plan: LessonPlan) -> Markup:
        return self.drawn_solved() + answer_box(tr("The answer is on the diagram."), self.worked)
