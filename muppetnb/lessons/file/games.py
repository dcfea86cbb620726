"""A game, or a match between bots, as a lesson file names it."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

import msgspec

from muppetnb.engine.definition import GameDefinition, registered_games
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.file.faults import in_plain_words
from muppetnb.lessons.file.fields import Key, KeyContext, KeyFault, Written, at_key
from muppetnb.strategy.match import Match, match_from
from muppetnb.text import listed, quoted, suggestion


def _game(written: object, at: KeyContext) -> GameDefinition:
    games, id = registered_games(), str(at.scope.values.resolved(written)).strip()
    if id not in games:
        raise Refusal(
            tr("There is no game {id}, only {games}.", id=quoted(id), games=listed(map(repr, games)))
        )
    return games[id]


GameId = Annotated[GameDefinition, Written("game", str, _game)]


@dataclass(frozen=True, kw_only=True)
class MatchKeys:
    """The keys that set up a match between bots."""

    game: Annotated[GameId, Key("The game that the bots play.")]
    settings: Annotated[Mapping[str, Any], Key("Its players, bots and rules.")] = field(default_factory=dict)

    @cached_property
    def match(self) -> Match:
        """The match that they describe. Raises KeyFault."""
        if not (kind := self.game.match):
            raise KeyFault(
                "game", tr("{title} has no matches for bots to play.", title=self.game.game.board_kind.title)
            )
        known = [each.name for each in dataclasses.fields(kind)]  # type: ignore[arg-type]
        for name in sorted(self.settings.keys() - known):
            hint = suggestion(name, known) or " " + tr("The keys here are {keys}.", keys=listed(known))
            raise KeyFault(("settings", name), tr("There is no key {name} here.", name=quoted(name)) + hint)
        with at_key("settings"):
            try:
                return match_from(msgspec.convert(self.settings, kind).key)
            except msgspec.ValidationError as error:
                raise Refusal(tr("settings: {cause}.", cause=in_plain_words(str(error)))) from None
