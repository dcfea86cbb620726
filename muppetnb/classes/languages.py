"""The language that a pupil has chosen. It is kept with her work, and so follows her to any device."""

from collections.abc import Iterable

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.pacing import LanguageSet
from muppetnb.language.languages import languages_offered
from muppetnb.storage import Journal


def language_of(live: LiveClass, ids: Iterable[str]) -> str:
    """The tag that the pupil with these ids last chose, or else the class's default. It may be empty."""
    choices = [each for id in ids for each in choices_of(live, id).entries]
    return max(choices, key=lambda each: each.at).tag if choices else live.pacing.language


def choices_of(live: LiveClass, pupil: str) -> Journal[LanguageSet]:
    return live.folder_of(pupil).journal("app", LanguageSet, "language")


def language_menu() -> dict[str, str]:
    """Names by tags. A language that has countries is there without one too, for the browser's own."""
    menu: dict[str, str] = {}
    for tag, name in languages_offered().items():
        menu.setdefault(tag.partition("-")[0], name.partition(" (")[0])
        menu[tag] = name
    return menu
