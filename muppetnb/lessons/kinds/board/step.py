"""The `board` step: goes on a live board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from muppetnb.engine.game import Game
from muppetnb.errors import Refusal
from muppetnb.lessons.file.games import read_start
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.goes import Collecting, Measure
from muppetnb.lessons.kinds.board.endings import Happenings, read_ending
from muppetnb.strategy.bots import bot_move, usual_bot
from muppetnb.text import quoted, suggestion

MOST_ACTIONS = 3_000  # in one go


def bot_step(game: Any, always: str = "") -> None:
    """One action. The game's usual bot makes any choice, unless `always` is among the options."""
    if always in game.state.options:
        game.choose(always)
    elif game.state.options:
        game.choose(bot_move(game, usual_bot(game.board)))
    else:
        game.take_chance()


@dataclass(frozen=True, kw_only=True)
class Trial(Collecting):
    """Goes on the live board. Each begins at `start(seed)`, and ends once `ending` names its outcome."""

    start: Callable[[int], Game[Any]]
    ending: Callable[[Happenings], str | None]
    step: Callable[[Any], None] = bot_step
    """What the computer does next, for a quick go or for one of the `buttons`."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """The label of the one button for a phase. In any other phase the pupil chooses."""
    carry_on: bool = False
    """The next go continues the same game."""
    shows_turns: bool = False

    task = "a go on the board"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        outcomes, by_hand = keys.table("outcomes"), keys.get("by_hand", int | bool, 3)
        labels, start = {id: outcomes.text(id) for id in outcomes}, read_start(keys)
        if not 1 < len(set(labels.values())) == len(labels):
            raise keys.fault(
                "outcomes", 'Give two different outcomes or more, as in { won = "Gobo won", ... }.'
            )
        game, always = start(0), keys.get("always", str, "")
        if always and always not in game.state.options:
            raise keys.fault("always", f"{quoted(always)} is not an option as the go begins.")
        return cls(
            keys.id,
            keys.text("title"),
            start=start,
            ending=read_ending(keys, game, labels),
            step=keys.function("step", partial(bot_step, always=always)),
            shows_turns=keys.get("read") == "turns",
            outcomes={label: id for id, label in labels.items()},
            goes=keys.get("goes", int, 20),
            buttons=keys.get("buttons", dict[str, str], {}),
            carry_on=keys.get("carry_on", bool, False),
            by_hand=None if by_hand is False else by_hand,
            noun=keys.text("noun", "go"),
            measure=_read_measure(keys.table("measure"), [*labels.values()]) if "measure" in keys else None,
        )

    @property
    def has_choices(self) -> bool:
        return self.carry_on or not self.buttons

    def outcome(self, game: Game[Any], begun: int) -> str | None:
        """The outcome of the go that began after so many steps, if it has one yet."""
        return self.ending(happenings(game, begun))

    def finish(self, game: Game[Any], begun: int) -> str:
        while (outcome := self.outcome(game, begun)) is None:
            if game.winner or len(game.steps) > begun + MOST_ACTIONS:
                raise Refusal(f"That {self.noun} never came to one of its outcomes, so it was not counted.")
            self.step(game)
        return outcome


def happenings(game: Game[Any], begun: int) -> Happenings:
    """What has happened after the first so many steps."""
    return [step.transition for step in game.steps[begun:] if step.transition]


def _read_measure(keys: StepKeys, labels: list[str]) -> Measure:
    go = keys.experiment() if "experiment" in keys else None
    for name in ("hit", "among"):
        for label in set(keys.texts(name)).difference(labels):
            raise keys.fault(name, f"{quoted(label)} is not an outcome's label.{suggestion(label, labels)}")
    return Measure(keys.text("name"), keys.text("hit"), keys.texts("among"), go)
