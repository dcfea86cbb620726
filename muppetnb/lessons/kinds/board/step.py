"""The `board` step: goes on a live board."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from muppetnb.engine.game import Game
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import Function, Key, KeyFault, LessonScope, Name, at_key
from muppetnb.lessons.file.games import GameId
from muppetnb.lessons.goes import Collecting, Measure
from muppetnb.lessons.kinds.board.endings import Ending, Happenings, ending_from, readings_of
from muppetnb.lessons.registry import register_kind
from muppetnb.strategy.bots import bot_move, usual_bot
from muppetnb.text import listed, quoted, suggestion

MOST_ACTIONS = 3_000  # in one go

_READINGS = ("throw", "space", "turns", "winner")
_Arrangement = dict[str, str | int | dict[str, str | list[str | int]]]


@register_kind("board", panel="muppetnb.lessons.kinds.board.widgets:BoardPanel")
@dataclass(frozen=True, kw_only=True)
class BoardStep(Collecting):
    """A position on a game's board, played again and again to count how each go ends."""

    game: Annotated[GameId | None, Key("The game.")] = None
    players: Annotated[int | list[str], Key("How many play, or their names.")] = 2
    first: Annotated[str | None, Key("Who starts.")] = None
    arrange: Annotated[_Arrangement, Key("The position, as for game.arrange.")] = field(default_factory=dict)
    own_start: Annotated[
        Function | None, Key("Makes the game from a seed, in place of those.", name="start")
    ] = None
    reading: Annotated[
        Any, Key('What is counted: "throw", "space", "turns", "winner" or a function.', name="read")
    ]
    piece: Annotated[str, Key("The piece whose space is read.")] = ""
    turns: Annotated[int, Key("The turns after which it is read.")] = 1
    labels: Annotated[Mapping[str, Name], Key("Each outcome's id, with its label.", name="outcomes")]
    when: Annotated[Mapping[str, list[Any]], Key("The readings that each id stands for.")] = field(
        default_factory=dict
    )
    buttons: Annotated[
        Mapping[str, Name], Key("For a phase, the label of a button that acts for the pupil.")
    ] = field(default_factory=dict)
    always: Annotated[str, Key("The option that buttons and quick goes choose.")] = ""
    own_action: Annotated[Function | None, Key("Does the computer's next action in a game.", name="step")] = (
        None
    )
    carry_on: Annotated[bool, Key("The next go continues the same game.")] = False
    measure: Annotated[Measure | None, Key("What the class pools.")] = None
    ending: Ending = lambda events: None

    task = N_("a go on the board")

    def prepared(self, scope: LessonScope) -> Self:
        if not 1 < len(set(filter(None, self.labels.values()))) == len(self.labels):
            message = N_("Give two different outcomes or more, as in {example}.")
            raise KeyFault("outcomes", tr(message, example='{ won = "Gobo won", ... }'))
        if not (callable(self.reading) or self.reading in _READINGS):
            raise KeyFault(
                "read",
                tr("read is {readings}, or names a function.", readings=listed(map(repr, _READINGS), "or")),
            )
        unused = ["game", "players", "first", "arrange"] * bool(self.own_start) + ["when"] * callable(
            self.reading
        )
        for name in (*unused, *["piece", "turns"] * (self.reading != "space")):
            if name in self.written:
                raise KeyFault(
                    name, tr("{name} has no use with this `read` and `start`. Take it out.", name=name)
                )
        if not self.own_start:
            self._check_position()
        game, ending = self.start(0), self.reading
        if self.always and self.always not in game.state.options:
            raise KeyFault(
                "always", tr("{option} is not an option as the go begins.", option=quoted(self.always))
            )
        if not callable(ending):
            readings = readings_of(self.reading, game, self.piece or game.turn, self.turns)
            ending = ending_from(readings, self.labels, self.when)
        return replace(
            self,
            ending=ending,
            outcomes={label: id for id, label in self.labels.items()},
            by_hand=self.by_hand if "by_hand" in self.written else 3,
            measure=self.measure and self._by_labels(self.measure),
        )

    def start(self, seed: int) -> Game[Any]:
        """A fresh game, in the position from which each go begins."""
        game: Any = self.own_start(seed) if self.own_start else self._game(first=self.first, seed=seed)
        if self.arrange:
            game.arrange(**self.arrange)
        return game  # type: ignore[no-any-return]

    def act(self, game: Any) -> None:
        """The computer's next action, for a quick go or for one of the `buttons`."""
        if self.own_action:
            self.own_action(game)
        elif options := game.state.options:
            game.choose(self.always if self.always in options else bot_move(game, usual_bot(game.board)))
        else:
            game.take_chance()

    def outcome(self, game: Game[Any], begun: int) -> str | None:
        """The outcome of the go that began after so many steps, if it has one yet."""
        return self.ending(happenings(game, begun))

    def finish(self, game: Game[Any], begun: int) -> str:
        while (outcome := self.outcome(game, begun)) is None:
            if game.winner or len(game.steps) > begun + MOST_ACTIONS:
                raise Refusal(
                    tr("That {noun} never came to one of its outcomes, so it was not counted.", **self.nouns)
                )
            self.act(game)
        return outcome

    def _game(self, **options: Any) -> Any:
        assert self.game
        return self.game.game(self.players, **options)

    def _check_position(self) -> None:
        if not self.game:
            raise KeyFault((), tr("The key 'game' is missing here."))
        with at_key("players"):
            self._game(seed=0)
        with at_key("first"):
            game = self._game(first=self.first, seed=0)
        with at_key("arrange"):
            known = inspect.signature(game.arrange).parameters if hasattr(game, "arrange") else {}
            for name in self.arrange.keys() - known:
                message = N_("{game} has no {name} to arrange.{suggestion}")
                raise Refusal(
                    tr(message, game=game.board.title, name=quoted(name), suggestion=suggestion(name, known))
                )
            try:
                self.start(0)
            except (TypeError, AttributeError):
                example = 'arrange = { positions = { gobo = "p4" }, cave = 0 }'
                raise Refusal(tr("Write it like {example}.", example=example)) from None

    def _by_labels(self, measure: Measure) -> Measure:
        """The measure with its outcomes as labels, though the file may give their ids."""
        labels = {**self.labels, **{label: label for label in self.labels.values()}}
        for name, outcomes in [("hit", [measure.hit]), ("among", measure.among)]:
            for each in set(outcomes) - labels.keys():
                message = N_("{outcome} is not an outcome's label or id.{suggestion}")
                cause = tr(message, outcome=quoted(each), suggestion=suggestion(each, labels))
                raise KeyFault(("measure", name), cause)
        return replace(measure, hit=labels[measure.hit], among=[labels[each] for each in measure.among])


def happenings(game: Game[Any], begun: int) -> Happenings:
    """What has happened after the first so many steps."""
    return [step.transition for step in game.steps[begun:] if step.transition]
