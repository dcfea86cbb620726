"""A spinner for each piece of work, of which only some are rigged."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import count
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from muppetnb.chance import Experiment, Spinner
from muppetnb.chance.events import event_name
from muppetnb.chance.formatting import as_fraction
from muppetnb.engine import seeding
from muppetnb.lessons.file.keys import REQUIRED, StepKeys
from muppetnb.lessons.prose import plain
from muppetnb.lessons.step import LessonStep
from muppetnb.work.entries import MAX_SECRET_SPINS, SecretSpins
from muppetnb.work.work import Work


def _is_rigged(seal: str) -> bool:
    """A hand-in holds only the seal. So it doesn't show the truth, and no edit of the lesson changes it."""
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


@dataclass(frozen=True, kw_only=True)
class SecretSpinner(LessonStep):
    """It is dealt at the first spin. The number of spins is fixed, or a pupil could stop when it suits."""

    event: str
    fair: Fraction
    rigged: Fraction
    share: Fraction
    """The chance of being dealt a rigged one."""
    goes: int
    level: Fraction

    task = "all the spins of your secret spinner"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment = keys.experiment()
        event = keys.event(experiment)
        fair, rigged = Fraction(experiment.p(event)), _chance(keys, "rigged")
        if not 0 < fair < 1:
            raise keys.fault("event", "This event has to happen on some spins, and not on others.")
        if rigged == fair:
            raise keys.fault("rigged", f"A rigged spinner needs another chance than the fair {fair}.")
        return cls(
            keys.id,
            keys.text("title", "Your secret spinner"),
            event=plain(keys.text("name", "")) or event_name(event),
            fair=fair,
            rigged=rigged,
            share=_chance(keys, "share", Fraction(1, 2)),
            goes=keys.get("goes", Annotated[int, Meta(ge=1, le=MAX_SECRET_SPINS)], 20),
            level=_chance(keys, "level", Fraction(1, 20)),
        )

    def spins(self, work: Work) -> OwnSpins:
        """Merged copies may hold the same spin twice, or a second spinner. The first one counts."""
        entries = work.at_step(self.key, SecretSpins)
        if not entries:
            return OwnSpins("", self.goes, [])
        first, results = entries[0], list[bool]()
        for entry in entries:
            if entry.seal == first.seal and entry.start <= len(results):
                results += entry.results[len(results) - entry.start :]
        return OwnSpins(first.seal, first.planned, results[: first.planned])

    def next_spins(self, work: Work, number: int) -> SecretSpins:
        """They follow from the seal, so going back to an earlier code gives the same ones again."""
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


def _chance(keys: StepKeys, name: str, default: Fraction = REQUIRED) -> Fraction:
    if not 0 < (chance := as_fraction(keys.number(name, default)) or Fraction(0)) < 1:
        raise keys.fault(name, f'{name} is a chance between 0 and 1, such as "1/4" or "5%".')
    return chance
