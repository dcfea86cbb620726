"""Which language a browser is shown, from what was chosen and what the browser asks for."""

import re
import time
from contextlib import suppress
from functools import lru_cache

from muppetnb.classes import LiveClass
from muppetnb.classes.languages import choices_of, language_of
from muppetnb.classes.pacing import LanguageSet
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, Language
from muppetnb.language.languages import find_language

SECONDS_TO_JOIN = 30 * 60
MOST_WAITING = 2000
_ACCEPTED = re.compile(r"([a-z]{2,3}(?:-\w+)*)(?: *; *q=(\d(?:\.\d*)?))?")


@lru_cache(maxsize=500)
def language_for(chosen: str, accepted: str) -> Language:
    """`accepted` is an Accept-Language header. Its country gives the numbers, unless the choice names one.

    >>> language_for("", "fr, en;q=0.5, es-AR;q=0.8").tag, language_for("es", "en-MX").tag
    ('es-AR', 'es-MX')
    """
    weights = {tag: float(weight or 1) for tag, weight in _ACCEPTED.findall(accepted.lower())[:20]}
    tags = sorted(filter(weights.get, weights), key=lambda tag: -weights[tag])
    for wanted in filter(None, [chosen, *tags]):
        with suppress(Refusal):  # there is no such language here
            language = find_language(wanted)
            own = [tag for tag in tags if tag.partition("-")[0] == language.code]
            countries = (tag.rpartition("-")[2] for tag in [language.tag, *(own or tags)] if "-" in tag)
            return find_language(f"{language.code}-{next(countries, '')}")
    return ENGLISH


class PupilsChoices:
    """A choice waits on its device until somebody is signed in there. From then on it is hers alone."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[str, float]] = {}

    def note(self, device: str, tag: str) -> None:
        self._waiting[device] = tag, time.monotonic() + SECONDS_TO_JOIN
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def on(self, device: str, live: LiveClass | None) -> str:
        """The tag for a device, if there is any. Of partners, the first one's counts."""
        tag, until = self._waiting.get(device, ("", 0))
        tag = tag if time.monotonic() < until else ""
        if not live or not (pupils := live.roster.on(device)):
            return tag or (live.pacing.language if live else "")
        if self._waiting.pop(device, None) and tag:
            choices_of(live, pupils[0].id).add(LanguageSet(tag))
        return language_of(live, pupils[0].ids)
