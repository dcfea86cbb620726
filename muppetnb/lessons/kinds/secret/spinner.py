"""A spinner for each piece of work, of which only some are rigged."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import Annotated, NamedTuple, Self

from markupsafe import Markup
from msgspec import Meta

from muppetnb.chance import Experiment, Spinner
from muppetnb.chance.formatting import as_fraction
from muppetnb.engine import seeding
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import Key, KeyContext, KeyFault, LessonScope, Written
from muppetnb.lessons.goes import ExperimentStep
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box, blanks
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.step import Title
from muppetnb.work.entries import MAX_SECRET_SPINS, SecretSpins
from muppetnb.work.work import Work


def _chance(written: object, at: KeyContext) -> Fraction:
    if not 0 < (chance := as_fraction(at.scope.number(written)) or Fraction(0)) < 1:
        raise Refusal(tr('{name} is a chance between 0 and 1, such as "1/4" or "5%".', name=at.name))
    return chance


_Chance = Annotated[Fraction, Written("number", str | float, _chance)]


def _is_rigged(seal: str) -> bool:
    """Read the truth from a seal. Only the seal is stored, so no hand-in shows it and no edit changes it."""
    return sha256(seal.encode()).digest()[0] % 2 == 1


class OwnSpins(NamedTuple):
    """The spins of one work's spinner so far: True for each that gave the event."""

    seal: str
    planned: int
    results: list[bool]

    @property
    def hits(self) -> int:
        return sum(self.results)

    @property
    def left(self) -> int:
        return self.planned - len(self.results)

    @property
    def is_rigged(self) -> bool:
        return _is_rigged(self.seal)


@register_kind("secret", panel="muppetnb.lessons.kinds.secret.widgets:SecretSpinnerPanel")
@dataclass(frozen=True, kw_only=True)
class SecretSpinner(ExperimentStep):
    """A spinner of her own for each pupil, which may be rigged. It is dealt at the first spin."""

    prompt: Title = N_("Your secret spinner")
    rigged: Annotated[_Chance, Key("The event's chance on a rigged spinner.")]
    share: Annotated[_Chance, Key("The chance of being dealt a rigged one.")] = Fraction(1, 2)
    goes: Annotated[int, Meta(ge=1, le=MAX_SECRET_SPINS), Key("The spins that each pupil must make.")] = 20
    level: Annotated[_Chance, Key("The significance level of the test.")] = Fraction(1, 20)

    task = N_("all the spins of your secret spinner")

    def prepared(self, scope: LessonScope) -> Self:
        if not 0 < self.fair < 1:
            raise KeyFault("event", tr("This event has to happen on some spins, and not on others."))
        if self.rigged == self.fair:
            raise KeyFault(
                "rigged", tr("A rigged spinner needs another chance than the fair {fair}.", fair=self.fair)
            )
        return self

    @cached_property
    def fair(self) -> Fraction:
        return Fraction(self.experiment.p(self.event))

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return blanks(
            tr("We got {event} on", event=self.event_words), tr("of our {goes} spins", goes=self.goes)
        )

    def printed_solution(self, plan: LessonPlan) -> Markup:
        event, rigged, fair = self.event_words, self.rigged, self.fair
        message = N_("The event {event} has chance {rigged} on those, and {fair} on the fair ones.")
        words = tr(message, event=event, rigged=rigged, fair=fair)
        return answer_box(tr("About {share} of the spinners are rigged.", share=self.share), words)

    def spins(self, work: Work) -> OwnSpins:
        """A pupil's spins. Where merged copies hold a spin twice, or a second spinner, the first counts."""
        entries = work.at_step(self.key, SecretSpins)
        if not entries:
            return OwnSpins("", self.goes, [])
        first, results = entries[0], list[bool]()
        for entry in entries:
            if entry.seal == first.seal and entry.start <= len(results):
                results += entry.results[len(results) - entry.start :]
        return OwnSpins(first.seal, first.planned, results[: first.planned])

    def next_spins(self, work: Work, number: int) -> SecretSpins:
        """The entry for more spins. They follow from the seal, so an earlier code gives the same again."""
        spins = self.spins(work)
        seal, start = spins.seal or self._new_seal(), len(spins.results)
        chance = self.rigged if _is_rigged(seal) else self.fair
        places = range(start, start + min(number, spins.left))
        results = [seeding.stream(int(seal, 16), place).random() < chance for place in places]
        return SecretSpins(self.key, seal, spins.planned, start, results)

    def is_done(self, work: Work) -> bool:
        return not self.spins(work).left

    def is_begun(self, work: Work) -> bool:
        return bool(self.spins(work).results)

    @property
    def expects_more(self) -> bool:
        """Which tail counts against the spinner."""
        return self.rigged > self.fair

    def hits_if_fair(self, goes: int) -> Experiment[int]:
        return Spinner({True: self.fair, False: 1 - self.fair}).count(True, goes)

    def p_value(self, spins: OwnSpins) -> Fraction:
        hits = self.hits_if_fair(spins.planned)
        return Fraction(hits.at_least(spins.hits) if self.expects_more else hits.at_most(spins.hits))

    def _new_seal(self) -> str:
        rigged = secrets.randbelow(self.share.denominator) < self.share.numerator
        seals = (secrets.token_hex(6) for _ in count())
        return next(seal for seal in seals if _is_rigged(seal) == rigged)
